"""The shared cache, GAMEKILN_CACHE: task outputs stored under the inputs that made them.

`traces/KEY/DIGEST` says what one run of a task read and wrote, and `blobs/DIGEST` is one output. Both are named by
their own digest and checked against it when read, so writers cannot conflict and damage cannot pass.
"""

import json
import os
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Protocol

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.system.files import Outputs, digest
from gamekiln.tasks.cache_stores import Entry, Store, StoreError, open_store
from gamekiln.tasks.folder import GameFolder, Record
from gamekiln.tasks.pipeline import Stage

_FORMAT = 1
_MOST_TRACES_TRIED = 32
_MOST_BYTES_HELD = 16 * 2**20


class Cacheable(Protocol):
    folder: GameFolder
    stage: Stage
    part: str

    def answer(self, question: str) -> str: ...


class _DamagedError(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


class SharedCache:
    def __init__(self, address: str, read_only: bool) -> None:
        self.warn: Callable[[str], None] = print
        self._address, self._read_only = address, read_only
        self._store: Store | None = None
        self._given_up = False
        self._held: OrderedDict[str, bytes] = OrderedDict()
        self._bytes_held = 0

    def restore(self, job: Cacheable) -> tuple[Record, Outputs] | None:
        """A stored run whose inputs are today's, with those of its outputs that are not on disk already."""
        if self._given_up:
            return None
        try:
            for name in _newest_first(self._opened().entries(_traces_folder(job)))[:_MOST_TRACES_TRIED]:
                try:
                    record = _parse_trace(name, self._fetch([name])[name], job)
                    if all(job.answer(question) == answer for question, answer in record.inputs.items()):
                        return record, self._outputs(name, record, job)
                except _DamagedError as damaged:
                    self._discard(damaged.name)
        except StoreError as problem:
            self._give_up(problem)
        return None

    def store(self, job: Cacheable, record: Record, contents: Outputs) -> None:
        if self._given_up or self._read_only:
            return
        trace = json.dumps([record.inputs, record.outputs, record.warnings], sort_keys=True).encode()
        try:
            self._opened().put({f"blobs/{record.outputs[path]}": data for path, data in contents.items()})
            self._opened().put({f"{_traces_folder(job)}/{digest(trace)}": trace})  # Last, so that its blobs are there.
        except StoreError as problem:
            self._give_up(problem)

    def _outputs(self, trace: str, record: Record, job: Cacheable) -> Outputs:
        on_disk = job.folder.present(record.outputs)
        wanted = {path: f"blobs/{found}" for path, found in record.outputs.items() if on_disk.get(path) != found}
        blobs = self._fetch(sorted(set(wanted.values())))
        if not self._read_only:
            self._opened().touch(trace)
        return {path: blobs[name] for path, name in wanted.items()}

    def _fetch(self, names: list[str]) -> dict[str, bytes]:
        # The games of a workspace share most of their files, so the most recently used are held.
        while self._bytes_held > _MOST_BYTES_HELD:
            self._bytes_held -= len(self._held.popitem(last=False)[1])
        held = self._held
        missing = [name for name in names if name not in held]
        for name, data in zip(missing, self._opened().get(missing), strict=True):
            if data is None or digest(data) != name.rpartition("/")[2]:
                raise _DamagedError(name)
            held[name] = data
            self._bytes_held += len(data)
        for name in names:
            held.move_to_end(name)
        return {name: held[name] for name in names}

    def _discard(self, name: str) -> None:
        self.warn(f"warning: the cache entry {name[:24]}... is damaged or missing, so its task runs here")
        if not self._read_only:
            with suppress(StoreError):
                self._opened().remove([name])

    def _opened(self) -> Store:
        self._store = self._store or open_store(self._address)
        return self._store

    def _give_up(self, problem: StoreError) -> None:
        self._given_up = True
        self.warn(f"warning: building without the shared cache (GAMEKILN_CACHE): {problem.message}")


def shared_cache(warn: Callable[[str], None]) -> SharedCache | None:
    address = os.environ.get("GAMEKILN_CACHE", "")
    if not address:
        return None
    found = _connection(address, is_read_only(), os.getpid())
    found.warn = warn
    return found


def is_read_only() -> bool:
    return os.environ.get("GAMEKILN_CACHE_READ_ONLY", "").lower() not in ("", "0", "false", "no")


@cache
def _connection(address: str, read_only: bool, process: int) -> SharedCache:
    """One per process: a connection does not survive a fork."""
    return SharedCache(address, read_only)


def _newest_first(entries: list[Entry]) -> list[str]:
    return [entry.name for entry in sorted(entries, key=lambda entry: -entry.used)]


def _traces_folder(job: Cacheable) -> str:
    stage = job.stage
    questions = [f"code:{stage.name}", *(stage.cached_by or ())]
    if stage.name != "validate":
        questions.append(f"graph:{stage.name}:{job.part}")
    key = json.dumps([_FORMAT, stage.name, job.part, *map(job.answer, questions)])
    return f"traces/{digest(key.encode())[:32]}"


def _parse_trace(name: str, data: bytes, job: Cacheable) -> Record:
    try:
        inputs, outputs, warnings = json.loads(data)
        sound = f"code:{job.stage.name}" in inputs and all(isinstance(answer, str) for answer in inputs.values())
        sound = sound and all(job.stage.owns(path) and found.isalnum() for path, found in outputs.items())
        if sound and all(Diagnostic(**warning).severity == "warning" for warning in warnings):
            return Record(inputs=inputs, outputs=outputs, warnings=warnings)
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise _DamagedError(name)


def prune(address: str, most_bytes: int) -> tuple[int, int]:
    """Drop the least recently used runs until the rest fit. Returns the bytes removed and the bytes kept."""
    store = open_store(address)
    blobs, traces = store.entries("blobs"), store.entries("traces")
    sizes = {entry.name: entry.size for entry in (*blobs, *traces)}
    names = _newest_first(traces)
    keep: set[str] = set()
    kept = 0
    for name, data in zip(names, store.get(names), strict=True):
        try:
            needs = {name, *(f"blobs/{found}" for found in json.loads(data or b"")[1].values())} - keep
            size = sum(sizes[needed] for needed in needs)
        except (ValueError, TypeError, AttributeError, LookupError):
            continue
        if kept + size <= most_bytes:
            keep |= needs
            kept += size
    store.remove([entry.name for entry in (*traces, *blobs) if entry.name not in keep])
    return sum(sizes.values()) - kept, kept
