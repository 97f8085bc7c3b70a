"""All that a running task can read. Each read is noted with the digest of what it got: those notes are its key."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import ABSENT, Files, Outputs, digest
from gamekiln.system.saves import Save, announce, contents
from gamekiln.system.terminal import Progress, no_progress
from gamekiln.tasks.folder import GameFolder, tree_digest
from gamekiln.tasks.outcome import BuildResult
from gamekiln.tasks.pipeline import ASSET_STAGES

if TYPE_CHECKING:
    from gamekiln.graph.model import Game

ASSETS = "assets/"
Builder = Callable[..., BuildResult]
"""Handed to a task by whoever started it, since what runs tasks stands above them."""


def never() -> bool:
    return False


class CancelledError(Exception):
    """A newer save, or the user, has made this work pointless."""


class GameChangedError(GamekilnError):
    def __init__(self, sign: str) -> None:
        super().__init__(f"the game changed while this task ran: {sign}", "run it again")


@dataclass
class Work:
    folder: GameFolder
    stage: str
    part: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    progress: Progress = no_progress
    cancelled: Callable[[], bool] = never
    builder: Builder | None = None

    def __post_init__(self) -> None:
        self.files = Files(self.folder.root)
        """The game's sources."""
        self.diagnostics: list[Diagnostic] = []
        """An error here fails the task, after its outputs are written."""
        self.notes: list[str] = []
        self.copies: dict[str, tuple[Path, str]] = {}
        """Outputs too large to hold in memory: each one's source file and digest."""
        self.retry = ""
        """Set to a reason when the result is a stopgap, which the next build should try to better."""
        self.shareable = True
        self.slice_read: dict[str, Any] = {}
        self._asked: dict[str, str] = {}

    @property
    def inputs(self) -> dict[str, str]:
        sources = self.files.seen
        # A file's digest already says that it is a file.
        implied = {f"kind:{question[5:]}" for question in sources if question.startswith("file:")}
        return self._asked | {question: found for question, found in sources.items() if question not in implied}

    def depend_on(self, question: str, answer: str | None = None) -> None:
        self._asked.setdefault(question, self.folder.answer(question) if answer is None else answer)

    def slice(self) -> dict[str, Any]:
        """This task's part of the graph, by graph path: see slices.py."""
        self.depend_on(f"graph:{self.stage}:{self.part}")
        self.slice_read = self.folder.slice(self.stage, self.part)
        return self.slice_read

    def game(self, *, as_input: bool = True) -> "Game":
        """The whole resolved graph. With `as_input` off, the task vouches that its slice holds all that matters."""
        if as_input:
            return _parse_game(self.require("graph.json"))
        self.slice()
        data, record = self.folder.read_built("graph.json"), self.folder.record("validate")
        if data is None or record is None or record.outputs.get("graph.json") != digest(data):
            raise _vanished("graph.json")
        return _parse_game(data)

    def option(self, name: str, default: Any = None) -> Any:
        self.depend_on(f"option:{name}", option_answer(self.options, name))
        return self.options.get(name, default)

    def built(self, path: str) -> bytes | None:
        """An earlier task's output, by its path under build/."""
        data = self.folder.read_built(path)
        self.depend_on(f"built:{path}", ABSENT if data is None else digest(data))
        return data

    def require(self, path: str) -> bytes:
        data = self.built(path)
        if data is None:
            raise _vanished(path)
        return data

    def made(self, stage: str, under: str = "", *, as_input: bool = True) -> Outputs:
        """Everything that an earlier stage made, by its path below `under`."""
        contents = {path: self.folder.read_built(path) for path in sorted(self.folder.outputs(stage))}
        found = {path: data for path, data in contents.items() if data is not None}
        for path in contents.keys() - found.keys():
            raise _vanished(path)
        if as_input:
            self.depend_on(f"made:{stage}", tree_digest({path: digest(data) for path, data in found.items()}))
        return {path.removeprefix(under): data for path, data in found.items()}

    def assets(self) -> Mapping[str, bytes]:
        return _Assets(self)

    def save_source(self, path: str, data: bytes) -> None:
        """For results that cost money or cannot be made again. Saving one does not make this task stale."""
        before = contents(self.folder.root / path)
        write_atomic(self.folder.root / path, data)
        announce(self.folder.root, {path: Save(before, data)})
        self.files.note_saved(path, data)
        self.shareable = False

    def build(self, stages: Sequence[str], **how: Any) -> BuildResult:
        """Brings other stages up to date from within this one. `how` is as for `Session.run`, or its `top`."""
        assert self.builder
        result = self.builder(self.folder.root, stages, cancelled=self.cancelled, progress=self.progress, **how)
        self.stop_if_cancelled()
        return result

    def stop_if_cancelled(self) -> None:
        if self.cancelled():
            raise CancelledError


class _Assets(Mapping[str, bytes]):
    """Sounds, pictures and models. A task depends only on those that it looks at."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._read: dict[str, bytes | None] = {}

    def __getitem__(self, name: str) -> bytes:
        if name not in self._read:
            self._read[name] = self._work.built(ASSETS + name)
        data = self._read[name]
        if data is None:
            raise KeyError(name)
        return data

    def __iter__(self) -> Iterator[str]:
        for stage in ASSET_STAGES:
            self._work.depend_on(f"made:{stage}")
            made = sorted(self._work.folder.outputs(stage))
            yield from (path.removeprefix(ASSETS) for path in made if path.startswith(ASSETS))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def as_assets(contents: Outputs) -> Outputs:
    return {ASSETS + name: data for name, data in contents.items()}


@lru_cache(maxsize=1)
def _parse_game(data: bytes) -> "Game":
    from gamekiln.graph.model import Game

    return Game.model_validate_json(data)


def option_answer(options: Mapping[str, Any], name: str) -> str:
    return json.dumps(options.get(name))


def _vanished(path: str) -> GamekilnError:
    return GameChangedError(f"build/{path} was replaced or removed")
