"""Where the shared cache keeps its entries: a folder, or anything that fsspec reaches."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError

# An unreachable bucket should cost seconds, not botocore's minutes.
_S3_OPTIONS = {"config_kwargs": {"connect_timeout": 3, "read_timeout": 15, "retries": {"max_attempts": 1}}}
_ENTRY = re.compile(r"(blobs|traces/[0-9a-f]{32})/[0-9a-f]{64}")


class StoreError(GamekilnError):
    pass


class Entry(NamedTuple):
    name: str
    size: int
    used: float


class Store(Protocol):
    def get(self, names: list[str]) -> list[bytes | None]: ...
    def put(self, contents: dict[str, bytes]) -> None: ...
    def touch(self, name: str) -> None: ...
    def remove(self, names: list[str]) -> None: ...

    def entries(self, folder: str) -> list[Entry]:
        """Only what is named like our own, so that pruning a mistyped folder removes nothing else."""


def open_store(address: str) -> Store:
    return RemoteStore(address) if "://" in address else FolderStore(os.path.abspath(os.path.expanduser(address)))


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except Exception as problem:  # Each fsspec backend has errors of its own.
        reason = re.sub(r"://[^/@\s]*@", "://", str(problem)) or type(problem).__name__
        hint = "check GAMEKILN_CACHE; a URL needs Gamekiln's `s3` extra, or fsspec's package for that protocol"
        raise StoreError(reason, hint) from None


class FolderStore:
    def __init__(self, top: str) -> None:
        self._top = top

    def get(self, names: list[str]) -> list[bytes | None]:
        with _as_store_error():
            return [self._read(name) for name in names]

    def put(self, contents: dict[str, bytes]) -> None:
        with _as_store_error():
            for name, data in contents.items():
                if self._read(name) != data:
                    write_atomic(Path(self._top, name), data)

    def touch(self, name: str) -> None:
        with suppress(OSError):
            os.utime(f"{self._top}/{name}")

    def remove(self, names: list[str]) -> None:
        with _as_store_error():
            for name in names:
                Path(self._top, name).unlink(missing_ok=True)
                with suppress(OSError):
                    Path(self._top, name).parent.rmdir()

    def entries(self, folder: str) -> list[Entry]:
        found: list[Entry] = []
        with _as_store_error(), suppress(FileNotFoundError), os.scandir(f"{self._top}/{folder}") as listing:
            for item in listing:
                name = f"{folder}/{item.name}"
                if item.is_dir(follow_symlinks=False):
                    found += self.entries(name)
                elif _ENTRY.fullmatch(name):
                    found.append(Entry(name, item.stat().st_size, item.stat().st_mtime))
        return found

    def _read(self, name: str) -> bytes | None:
        try:
            with open(f"{self._top}/{name}", "rb", buffering=0) as stream:
                return stream.readall()
        except FileNotFoundError:
            return None


class RemoteStore:
    """Object stores replace an object whole; on others, a half-written entry fails its digest and is passed over."""

    def __init__(self, address: str) -> None:
        with _as_store_error():
            import fsspec

            options: dict[str, Any] = _S3_OPTIONS if address.startswith("s3") else {}
            self._fs, top = fsspec.core.url_to_fs(address, use_listings_cache=False, **options)
        self._top = str(top).rstrip("/")
        self._has_folders = not getattr(self._fs, "async_impl", False)
        self._sent: set[str] = set()
        if address.startswith("s3"):
            self._fs.retries = 1

    def get(self, names: list[str]) -> list[bytes | None]:
        if not names:
            return []
        with _as_store_error():
            paths = [f"{self._top}/{name}" for name in names]
            results = self._fs.cat_ranges(paths, None, None, on_error="return")
            for result in results:
                if isinstance(result, Exception) and not isinstance(result, FileNotFoundError):
                    raise result
            return [result if isinstance(result, bytes) else None for result in results]

    def put(self, contents: dict[str, bytes]) -> None:
        fresh = {f"{self._top}/{name}": data for name, data in contents.items() if name not in self._sent}
        with _as_store_error():
            for folder in {path.rpartition("/")[0] for path in fresh if self._has_folders}:
                self._fs.makedirs(folder, exist_ok=True)
            if fresh:
                self._fs.pipe(fresh)
        self._sent.update(contents)

    def touch(self, name: str) -> None:
        """Not worth a request: in a bucket, entries age from when they were written."""

    def remove(self, names: list[str]) -> None:
        self._sent.difference_update(names)
        with _as_store_error(), suppress(FileNotFoundError):
            if names:
                self._fs.rm([f"{self._top}/{name}" for name in names])

    def entries(self, folder: str) -> list[Entry]:
        with _as_store_error(), suppress(FileNotFoundError):
            details = self._fs.find(f"{self._top}/{folder}", detail=True)
            named = {path.removeprefix(f"{self._top}/"): info for path, info in details.items()}
            return [
                Entry(name, info["size"], _modified(info)) for name, info in named.items() if _ENTRY.fullmatch(name)
            ]
        return []


def _modified(info: dict[str, Any]) -> float:
    when = info.get("LastModified") or info.get("mtime") or info.get("last_modified") or 0
    return float(when.timestamp() if hasattr(when, "timestamp") else when)
