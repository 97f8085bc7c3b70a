"""The one way in which the studio changes a file: try the edit, check that nobody else has saved, write atomically."""

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from gamekiln.design.folder import graph_of, validate_game
from gamekiln.design.origin import GRAPH
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error
from gamekiln.graph.patches import OVERRIDES
from gamekiln.graph.paths import Path as Place
from gamekiln.graph.paths import is_within
from gamekiln.graph.suggest import match
from gamekiln.graph.text import load_document
from gamekiln.studio.guard import Body, Refusal, inside
from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import ABSENT, Files, digest, normalize
from gamekiln.system.saves import Save, Saves
from gamekiln.tasks.discovery import writer_of
from gamekiln.validation.reading import Reading, read_graph

_BROKEN_ALREADY = error("", "", "the game has an error already, so this was not stored", "mend that first")

Versions = dict[str, str]
"""Each file as the page saw it, by a digest."""

Written = Mapping[str, bytes | None]
"""Files by their paths. None deletes one."""


class Edit(Body):
    seen: Versions


@dataclass(frozen=True)
class Stored:
    versions: Versions
    problems: list[Diagnostic]
    """The warnings that the game has now."""
    notes: list[str] = field(default_factory=list)
    """What was kept, dropped or repaired. The page shows them, and the history keeps them."""


@dataclass
class Account:
    """What one request has written, and what the history is to call that."""

    label: str = ""
    saves: Saves = field(default_factory=dict)


class PendingFiles(Files):
    """A folder as it would be with some files written or deleted."""

    def __init__(self, root: Path, written: Written) -> None:
        super().__init__(root)
        self._written = {path: data for path, data in written.items() if data is not None}
        self._deleted = {normalize(path) for path in written.keys() - self._written.keys()}
        self.seen |= {f"kind:{path}": ABSENT for path in self._deleted}
        for path, data in self._written.items():
            self.note_saved(path, data)

    def kind(self, path: str) -> str:
        return "folder" if self._written_in(path) else super().kind(path)

    def names(self, folder: str, *suffixes: str) -> list[str]:
        added = (name for name in self._written_in(folder) if name.lower().endswith(suffixes or ""))
        found = {*super().names(folder, *suffixes), *added}
        return sorted(name for name in found if normalize(posixpath.join(folder, name)) not in self._deleted)

    def _written_in(self, folder: str) -> list[str]:
        return [posixpath.basename(path) for path in self._written if posixpath.dirname(path) == normalize(folder)]


class Sources:
    """A game's files for the length of one request. `top` is the folder that no write may leave."""

    def __init__(self, folder: Path, top: Path, seen: Mapping[str, str] | None = None) -> None:
        self.files = Files(folder)
        self.top = top
        self.is_hand_written = self.files.kind(GRAPH) == "file"
        self.account = Account()
        self._seen = seen or {}

    @property
    def label(self) -> str:
        """An edit sets it, to say what it is in the history."""
        return self.account.label

    @label.setter
    def label(self, text: str) -> None:
        self.account.label = text

    def read(self, name: str) -> bytes | None:
        return self.files.read(name) if self.files.kind(name) == "file" else None

    def versions(self, *names: str) -> Versions:
        return {name: _version(self.read(name)) for name in names}

    def open(self, name: str) -> bytes:
        """A file that is about to be edited, if it is still the one that the page showed. A missing one is empty."""
        inside(self.top, self.files.root / name)
        self.must_be_as_seen(name)
        return self.read(name) or b""

    def must_be_as_seen(self, *names: str) -> None:
        for name in names:
            if _version(self.read(name)) != self._seen.get(name):
                raise _changed_meanwhile(name)

    @cached_property
    def patched(self) -> Reading:
        """The graph with tuning and overrides laid over it. Raises why its files cannot be read."""
        return read_graph(self.files, *graph_of(self.files)).sound()

    @cached_property
    def unpatched(self) -> Reading:
        """As written, or as assembled from the brief."""
        return read_graph(self.files, *graph_of(self.files), patched=False)

    def graph_files(self) -> list[str]:
        return [GRAPH, *self.patched.files[1:], OVERRIDES]

    def why_read_only(self, file: str, verb: str, what: str) -> str:
        """Of a file that the graph names. Empty if the studio may write to it."""
        try:
            inside(self.top, self.files.root / file)
        except (Refusal, ValueError):
            return f"{file} lies outside {self.top.name}, so it cannot be {verb}. Use a text editor."
        if task := writer_of(self.files.root / file, [self.files.root, self.top]):
            return (
                f"Your task {task} makes {file}, so it cannot be {verb}. Edit what that task reads, and {what} follows."
            )
        return ""

    def overrides(self) -> Any:
        return load_document(self.read(OVERRIDES) or b"{}", OVERRIDES).value

    def store(self, written: Written, target: str = "") -> Stored:
        """Writes the files if the game is valid with them, or if they only take away some of its errors.

        `target` is the path in the graph that a patch is meant to set.
        """
        found = self._tried(written)
        if missed := [each for each in found if each.code == "W_PATCH_TARGET" and is_within(target, each.path)]:
            raise GamekilnError(missed[0].message, "it may have been renamed or removed")
        if errors := _errors(found):
            before = _errors(self._tried({}))
            if errors == before:
                raise DiagnosticError([_BROKEN_ALREADY, *found])
            if errors - before:
                raise DiagnosticError(sorted(found, key=lambda each: (each.code, each.message) in before))
        return Stored(self.write(written).versions, found)

    def new_errors(self, written: Written) -> list[Diagnostic]:
        """Those that the game would have with these files, and has not now."""
        errors = [each for each in self._tried(written) if each.severity == "error"]
        before = _errors(self._tried({})) if errors else set()
        return [each for each in errors if (each.code, each.message) not in before]

    def write(self, written: Written) -> Stored:
        """In their order. Trying the edit took time, so the files are looked at once more."""
        on_disk = Sources(self.files.root, self.top)
        for name in written:
            inside(self.top, self.files.root / name)
            if on_disk.read(name) != self.read(name):
                raise _changed_meanwhile(name)
        for name, data in written.items():
            before = self.account.saves[name].before if name in self.account.saves else self.read(name)
            _delete(self.files.root, name) if data is None else write_atomic(self.files.root / name, data)
            self.account.saves[name] = Save(before, data)
        return Stored({name: _version(data) for name, data in written.items()}, [])

    def _tried(self, written: Written) -> list[Diagnostic]:
        return validate_game(PendingFiles(self.files.root, written), run_generators=True).diagnostics


def _delete(root: Path, name: str) -> None:
    """With the folders that it leaves empty."""
    (root / name).unlink(missing_ok=True)
    with suppress(OSError):
        for folder in Path(name).parents[:-1]:
            (root / folder).rmdir()


def _errors(found: list[Diagnostic]) -> set[tuple[str, str]]:
    return {(each.code, each.message) for each in found if each.severity == "error"}


def _version(data: bytes | None) -> str:
    return ABSENT if data is None else digest(data)[:16]


def _changed_meanwhile(name: str) -> Refusal:
    message = f"{name} was changed by something else since the page read it, so this edit was not stored"
    return Refusal(409, message, "look at what it holds now, and make the edit again")


def member(holder: Any, name: str) -> Any:
    """In a graph as it is written, which may not be a valid one. As for its reader, letter case does not matter."""
    return holder.get(match(name, holder) or name) if isinstance(holder, dict) else None


def items(holder: Any, name: str) -> list[Any]:
    found = member(holder, name)
    return found if isinstance(found, list) else []


def levels(graph: Any) -> Iterator[tuple[str, Place, Any]]:
    """Each level's name, its path, and itself."""
    for at, level in enumerate(items(graph, "levels")):
        yield str(member(level, "name") or f"level{at + 1}"), ("levels", at), level
    if level := member(graph, "level"):
        yield str(member(level, "name") or "main"), ("level",), level
