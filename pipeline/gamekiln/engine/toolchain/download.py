"""HTTP for large files: whole and checked against a checksum, or a part at a time. Passing failures are retried."""

import hashlib
import http.client
import io
import re
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path

import truststore

from gamekiln import __version__
from gamekiln.engine.toolchain.home import UnavailableError

Advance = Callable[[float, float], None]

_TIMEOUT_SECONDS = 20
_PROBE_SECONDS = 3
_PAUSES = (0.5, 1.5, 4.0)
_PATIENCE_SECONDS = 30
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_FAILURES = (OSError, http.client.HTTPException)
_CHUNK = 256 * 1024


class NoRangesError(UnavailableError):
    """The server sends whole files only."""


class _Retries:
    """Decides, after each failure in a row, whether to pause and try again or to give up."""

    def __init__(self, url: str) -> None:
        self._url = url.partition("?")[0]
        self.reset()

    def reset(self) -> None:
        self._pauses, self._deadline = iter(_PAUSES), time.monotonic() + _PATIENCE_SECONDS

    def pause(self, error: Exception) -> None:
        reason, pause = getattr(error, "reason", None) or error, next(self._pauses, None)
        passing = not isinstance(reason, ssl.SSLCertVerificationError)
        asked = ""
        if isinstance(error, urllib.error.HTTPError):
            passing, asked = error.code in _PASSING_STATUSES, error.headers.get("Retry-After", "")
            error.close()
        if passing and pause is not None:
            pause = max(pause, float(asked) if asked.isdecimal() else 0)
            if time.monotonic() + pause < self._deadline:
                return time.sleep(pause)
        raise UnavailableError(f"{self._url} cannot be fetched: {reason}") from None


def _open(url: str, byte_range: str, timeout: float) -> http.client.HTTPResponse:
    headers = {"User-Agent": f"gamekiln/{__version__}"} | ({"Range": f"bytes={byte_range}"} if byte_range else {})
    request, context = urllib.request.Request(url, headers=headers), truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    response: http.client.HTTPResponse = urllib.request.urlopen(request, timeout=timeout, context=context)
    return response


def probe(url: str) -> None:
    """Raise unless the file can be had right now. One short try."""
    try:
        _open(url, "0-0", _PROBE_SECONDS).close()
    except _FAILURES as error:
        raise UnavailableError(f"{url} cannot be fetched: {getattr(error, 'reason', error)}") from None


def _chunks(url: str, advance: Advance, start: int = 0, end: int = 0) -> Iterator[bytes]:
    """The whole file, or the part before `end`. A connection that breaks is picked up where it stopped."""
    retries, done = _Retries(url), start
    while True:
        wanted = f"{done}-{end - 1}" if end else f"{done}-" if done else ""
        try:
            with _open(url, wanted, _TIMEOUT_SECONDS) as response:
                if end and response.status != 206:
                    raise NoRangesError("the server stopped sending parts of the file")
                position = done if response.status == 206 else 0
                total = position + response.length - start if response.length else 0
                while chunk := response.read(_CHUNK):
                    position += len(chunk)
                    if position > done:  # A server without ranges begins again at the top.
                        yield chunk[done - position :]
                        done = position
                        advance(done - start, total)
                        retries.reset()
                if response.length:
                    raise ConnectionError("the download broke off")
                return
        except _FAILURES as error:
            retries.pause(error)


def download(url: str, target: Path, sha512: str, advance: Advance) -> None:
    checksum = hashlib.sha512()
    with target.open("wb") as stream:
        for chunk in _chunks(url, advance):
            checksum.update(chunk)
            stream.write(chunk)
    if checksum.hexdigest() != sha512:
        raise UnavailableError(f"{target.name} does not match its published SHA-512 checksum, and was discarded")


class RemoteFile(io.RawIOBase):
    """A file on a server, read by HTTP range: enough for `zipfile` to take one member out of a huge archive."""

    def __init__(self, url: str, advance: Advance) -> None:
        self._advance = advance
        self._position = 0
        retries = _Retries(url)
        while True:
            try:
                response = _open(url, "0-0", _TIMEOUT_SECONDS)
                break
            except _FAILURES as error:
                retries.pause(error)
        with response:
            size = re.fullmatch(r"bytes 0-0/(\d+)", response.headers.get("Content-Range", ""))
            if response.status != 206 or not size:
                raise NoRangesError("the server does not send parts of a file")
            self._size = int(size[1])
            self._url = response.geturl()

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def read(self, size: int = -1) -> bytes:
        end = self._size if size < 0 else min(self._size, self._position + size)
        if end <= self._position:
            return b""
        data = b"".join(_chunks(self._url, self._advance, self._position, end))
        self._position += len(data)
        return data
