"""HTTP for large files: whole and checked against a checksum, or a part at a time."""

import hashlib
import http.client
import io
import re
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gamekiln import __version__
from gamekiln.engine.toolchain.home import UnavailableError

Advance = Callable[[float, float], None]

_TIMEOUT_SECONDS = 20
_CHUNK = 256 * 1024
_ATTEMPTS = 3


class NoRangesError(UnavailableError):
    """The server sends whole files only."""


class _CutShortError(UnavailableError):
    pass


@contextmanager
def _request(url: str, byte_range: str = "") -> Iterator[http.client.HTTPResponse]:
    headers = {"User-Agent": f"gamekiln/{__version__}"} | ({"Range": f"bytes={byte_range}"} if byte_range else {})
    try:
        response = urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=_TIMEOUT_SECONDS)
    except (OSError, http.client.HTTPException) as error:
        raise UnavailableError(
            f"{url.partition('?')[0]} cannot be fetched: {getattr(error, 'reason', error)}"
        ) from None
    with response:
        yield response


def _chunks(response: http.client.HTTPResponse) -> Iterator[bytes]:
    try:
        while chunk := response.read(_CHUNK):
            yield chunk
    except (OSError, http.client.HTTPException) as error:
        raise _CutShortError(f"the download broke off: {error}") from None
    if response.length:
        raise _CutShortError("the download broke off")


def download(url: str, target: Path, sha512: str, advance: Advance) -> None:
    """Fetch a whole file. A connection that breaks is picked up where it stopped."""
    checksum, done = hashlib.sha512(), 0
    with target.open("wb") as stream:
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                with _request(url, f"{done}-" if done else "") as response:
                    if response.status != 206:
                        checksum, done = hashlib.sha512(), stream.seek(stream.truncate(0))
                    total = done + response.length if response.length else 0
                    for chunk in _chunks(response):
                        checksum.update(chunk)
                        done += stream.write(chunk)
                        advance(done, total)
                break
            except _CutShortError:
                if attempt == _ATTEMPTS:
                    raise
    if checksum.hexdigest() != sha512:
        raise UnavailableError(f"{target.name} does not match its published SHA-512 checksum, and was discarded")


class RemoteFile(io.RawIOBase):
    """A file on a server, read by HTTP range: enough for `zipfile` to take one member out of a huge archive."""

    def __init__(self, url: str, advance: Advance) -> None:
        self._advance = advance
        self._position = 0
        with _request(url, "0-0") as response:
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
        data = bytearray()
        with _request(self._url, f"{self._position}-{end - 1}") as response:
            if response.status != 206:
                raise NoRangesError("the server stopped sending parts of the file")
            for chunk in _chunks(response):
                data += chunk
                self._advance(len(data), end - self._position)
        self._position += len(data)
        return bytes(data)
