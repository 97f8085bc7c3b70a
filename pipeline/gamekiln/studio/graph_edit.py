"""Several changes by path in the graph, stored as one edit.

In a hand-written game each goes to the file that holds that part, with its comments and layout kept. A game from a
prompt is edited as if it were one such file, and the difference goes to overrides.json.
"""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from gamekiln.design.folder import graph_of
from gamekiln.design.origin import GRAPH
from gamekiln.graph import edit, patches
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.genre import Genre
from gamekiln.graph.manifest.load import load_library
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game
from gamekiln.graph.patches import OVERRIDES, TUNING
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.suggest import match
from gamekiln.graph.text import load_document
from gamekiln.graph.tidy import tidy
from gamekiln.kits.registry import kits
from gamekiln.studio.as_overrides import as_overrides
from gamekiln.studio.sources import PendingFiles, Sources, Stored, levels, member
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import beside
from gamekiln.validation.reading import format_for, read_graph
from gamekiln.validation.validate import validate


class Draft:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.notes: list[str] = []
        self.written: dict[str, bytes | None] = {}
        self.keeps_levels = False
        """In a game from a prompt, the whole list of levels becomes the user's."""
        self._view: Sources | None = None
        self.format = format_for(sources.patched.graph)
        self.editor = kits()[self.format.kit].editor()
        if not sources.is_hand_written:
            self.written[GRAPH] = tidy(sources.patched.graph).encode()

    @property
    def genre(self) -> Genre:
        genres = self.format.genres
        return genres[match(str(self.get(("genre",))), genres) or min(genres)]

    @cached_property
    def manifest(self) -> Manifest:
        return load_library(self.format.kit, self.sources.files).offered

    @cached_property
    def game(self) -> Game:
        """As it was before any change."""
        name, text = graph_of(self.sources.files)
        game, found = validate(self.sources.files, name, graph_text=text, run_generators=True, audited=False)
        if game is None:
            raise DiagnosticError(found)
        return game

    @cached_property
    def game_if_valid(self) -> Game | None:
        try:
            return self.game
        except DiagnosticError:
            return None

    @property
    def view(self) -> Sources:
        """The game as it is with the changes so far."""
        if self._view is None:
            self._view = view = Sources(self.sources.files.root, self.sources.top)
            view.files = PendingFiles(view.files.root, self.written)
            view.patched = read_graph(view.files, patched=self.sources.is_hand_written).sound()
        return self._view

    @property
    def graph(self) -> Any:
        return self.view.patched.graph

    @property
    def patch_files(self) -> list[str]:
        return [name for name in patches.IN_ORDER if self.sources.is_hand_written and self.read(name).strip()]

    def read(self, file: str) -> bytes:
        return (self.written[file] if file in self.written else self.sources.read(file)) or b""

    def write(self, file: str, data: bytes | None) -> None:
        """None deletes the file."""
        self.written[file], self._view = data, None

    def go_back(self, written: dict[str, bytes | None]) -> None:
        """To a copy of `written` from earlier."""
        self.written, self._view = written, None

    def change(self, file: str, how: Callable[..., bytes], place: Path, *arguments: Any) -> None:
        """`how` is a function of `graph.edit`."""
        self.write(file, how(self.read(file), place, *arguments, file=file))

    def document(self, file: str) -> Any:
        return load_document(self.read(file), file).value

    def get(self, path: Path) -> Any:
        return value_at(self.graph, path)

    def home(self, path: Path) -> tuple[str, Path]:
        return self.view.patched.locator.home(path)

    def set(self, path: Path, value: Any) -> None:
        """What is new at the top of the graph, such as an entity, goes to the graph's own file."""
        is_new = len(path) == 2 and path[0] != "level" and self.get(path) is None
        file, place = (GRAPH, path) if is_new else self.home(path)
        if file == TUNING:
            change = patches.Change(tuple(map(str, place)), value)
            self.write(OVERRIDES, patches.with_changes(self.read(OVERRIDES) or None, [change]))
            return
        self.change(file, edit.set_value, place, value)
        for patch, at in list(self.patched_at(path)):
            if value_at(self.document(patch), at) is None:  # It would take the value away again.
                self.unpatch(patch, at)

    def append(self, path: Path, value: Any) -> None:
        file, place = self.home(path)
        if len(path) == 1 and file not in patches.IN_ORDER:
            file, place = GRAPH, path
        self.change(file, edit.set_value, (*place, len(value_at(self.document(file), place) or ())), value)

    def remove(self, path: Path) -> None:
        """With what the patches say of it. What an entity inherits is refused with a null."""
        is_item = isinstance(path[-1], int)
        entry = self.entry(path) if is_item else None
        for patch, place in list(self.patched_at(path)):
            self.unpatch(patch, place)
        file, place = entry or self.home(path)
        self.change(file, edit.remove_value, place)
        if not is_item and path[0] == "entities" and self.get(path) is not None:
            self.change(file, edit.set_value, place, None)

    def move(self, path: Path, past: Path) -> None:
        """To the place of a neighbour."""
        (file, place), (other_file, other) = self.entry(path), self.entry(past)
        if (file, place[:-1]) != (other_file, other[:-1]):
            raise GamekilnError(f"one is written in {file} and the other in {other_file}, so they keep their order")
        holder = value_at(self.document(file), place[:-1])
        self.change(file, edit.move_value, place, list(holder).index(other[-1]) if is_key(other) else other[-1])

    def entry(self, path: Path) -> tuple[str, Path]:
        """As `home`; but for a level with a file of its own, the place where that file is named."""
        file, place = self.home(path)
        if place:
            return file, place
        for holder in (*self.view.patched.files, *self.patch_files):
            document = self.document(holder)
            appended = [(("+levels", at), each) for at, each in enumerate(document.get("+levels", ()))]
            for at, each in [*((at, each) for _, at, each in levels(document)), *appended]:
                if isinstance(each, str) and self.view.files.find(beside(holder, each)) == file:
                    return holder, at
        raise GamekilnError(f"nothing names {file}")

    def patched_at(self, path: Path) -> Iterator[tuple[str, Path]]:
        """Where tuning and overrides speak of a path. There a level or a row goes by its name."""
        for file in self.patch_files:
            holder, place = self.document(file), []
            for at, step in enumerate(path):
                names = [str(step), f"+{step}"]
                if isinstance(step, int):
                    names += [str(member(self.get(path[: at + 1]), "name") or f"level{step + 1}")]
                spelled = (match(name, holder) if len(name) > 2 else name for name in names if isinstance(holder, dict))
                if (key := next((each for each in spelled if each and each in holder), None)) is None:
                    break
                holder = holder[key]
                place.append(key)
            else:
                yield file, tuple(place)

    def copy_patches(self, path: Path, name: str) -> None:
        """What tuning and overrides say of an entity or a level, they now say of its copy too."""
        for file, place in list(self.patched_at(path)):
            if not str(place[-1]).startswith("+"):
                self.change(file, edit.set_value, (*place[:-1], name), value_at(self.document(file), place))

    def unpatch(self, file: str, place: Path) -> None:
        """Takes an entry out of a patch, with the notes on what it held."""
        self.write(file, patches.without_change(self.read(file), tuple(map(str, place))))
        for notes in ("reasons", patches.WAS):
            for key in member(self.document(file), notes) or ():
                if key.startswith(f"{spell(place)}."):
                    self.change(file, edit.remove_value, (notes, key))

    def outputs(self) -> dict[str, bytes | None]:
        written = {file: data for file, data in self.written.items() if data != self.sources.read(file)}
        if not self.sources.is_hand_written:
            del written[GRAPH]
            written[OVERRIDES] = as_overrides(self.sources, self.graph, self.keeps_levels, self.notes)
        return written

    def store(self) -> Stored:
        written = self.outputs()
        for file in written:
            if why := self.sources.why_read_only(file, "changed", "the game"):
                raise GamekilnError(why)
        stored = self.sources.store(written)
        return replace(stored, notes=[*stored.notes, *self.notes])


def must_be_new(name: str, others: Collection[str] | None, kind: str) -> None:
    if not re.fullmatch(r"[\w-]{1,64}", name, re.ASCII):
        raise GamekilnError(f"{name!r} cannot be a name", "use English letters, digits and _, with no spaces")
    if taken := match(name, others or ()):
        raise GamekilnError(f"the game has the {kind} {taken} already", "choose another name")


def is_key(path: Path) -> bool:
    return isinstance(path[-1], str)


def value_at(holder: Any, path: Path) -> Any:
    for at, step in enumerate(path):
        if isinstance(step, int):
            holder = holder[step] if isinstance(holder, list) and step < len(holder) else None
        else:
            is_exact = path[at - 1 : at] == ("legend",) and isinstance(holder, dict)
            holder = holder.get(step) if is_exact else member(holder, step)
    return holder
