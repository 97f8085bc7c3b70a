"""Where a game's undo history is kept: a list of steps, and each version of a file that they name, by its hash."""

import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from gamekiln.design.tweaks.history import Difference
from gamekiln.system.atomic import put_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import digest
from gamekiln.system.saves import Save, Saves

FOLDER = "build/undo"
MOST_STEPS = 500
MOST_BYTES = 128 * 2**20
_INDEX = "steps.json"

Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Step(BaseModel):
    id: int
    label: str
    time: float
    files: dict[str, tuple[Hash | None, Hash | None]] = {}
    """Each one before and after. None: there was no such file."""
    notes: list[str] = []
    differences: list[Difference] = []
    gesture: str = ""
    """Edits in a row that share it are one step."""
    tweak: Hash | None = None
    """Its entry in history.json."""


class Index(BaseModel):
    done: list[Step] = []
    undone: list[Step] = []
    """The last of them is the next to be redone."""
    tweaks: list[Hash] = []
    """The entries of history.json, when it was last looked at."""
    tweaks_version: str = ""
    last_id: int = 0


class Journal:
    """Read afresh for each use, since build/ may be deleted at any time."""

    def __init__(self, game_folder: Path) -> None:
        self._game_folder, self._folder = game_folder, game_folder / FOLDER
        self.index = Index()
        with suppress(OSError, ValidationError):
            self.index = Index.model_validate_json((self._folder / _INDEX).read_bytes())
        self._as_read = self.index.model_dump_json()

    def add(self, label: str) -> Step:
        self.index.last_id += 1
        self.index.done.append(Step(id=self.index.last_id, label=label, time=time.time()))
        self.index.undone.clear()
        return self.index.done[-1]

    def extend(self, step: Step, saves: Saves) -> None:
        for name, save in saves.items():
            before = step.files[name][0] if name in step.files else self.put(save.before)
            step.files[name] = before, self.put(save.after)
            if step.files[name][1] == before:
                del step.files[name]

    def continues(self, step: Step, saves: Saves) -> bool:
        """Whether nobody else has saved these files since the step."""
        return all(step.files[name][1] == hash_of(saves[name].before) for name in saves.keys() & step.files.keys())

    def saves(self, step: Step) -> Saves:
        return {name: Save(self.get(before), self.get(after)) for name, (before, after) in step.files.items()}

    def put(self, data: bytes | None) -> str | None:
        if data is not None and not (path := self._folder / digest(data)).exists():
            put_atomic(path, zlib.compress(data, 1))
        return hash_of(data)

    def get(self, name: str | None) -> bytes | None:
        try:
            return zlib.decompress((self._folder / name).read_bytes()) if name else None
        except (OSError, zlib.error):
            raise GamekilnError(f"what {FOLDER} kept of it is missing or damaged") from None

    def save(self) -> None:
        """Forgets the oldest steps beyond the limits, but never the newest."""
        if self.index.model_dump_json() == self._as_read or not self._game_folder.is_dir():
            return
        sizes = {path.name: path.stat().st_size for path in self._folder.glob("[0-9a-f]" * 64)}
        kept = {name for step in self.index.undone for name in _hashes(step)}
        size = sum(sizes.get(name, 0) for name in kept)
        for count, step in enumerate(reversed(self.index.done)):
            new = set(_hashes(step)) - kept
            size += sum(sizes.get(name, 0) for name in new)
            if count and (count >= MOST_STEPS or size > MOST_BYTES):
                del self.index.done[:-count]
                break
            kept |= new
        put_atomic(self._folder / _INDEX, self.index.model_dump_json().encode())
        for name in sizes.keys() - kept:
            (self._folder / name).unlink(missing_ok=True)


def hash_of(data: bytes | None) -> str | None:
    return None if data is None else digest(data)


def _hashes(step: Step) -> Iterator[str]:
    return filter(None, [step.tweak, *(name for pair in step.files.values() for name in pair)])
