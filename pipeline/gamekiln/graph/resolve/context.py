"""What every part of resolving needs to hand."""

import posixpath
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Protocol

from gamekiln.graph.diagnostics import DiagnosticError, FixThereError
from gamekiln.graph.genre import Genre
from gamekiln.graph.locate import letter_case_warning
from gamekiln.graph.manifest.load import Library
from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.model import Entity, GeneratedSprite, Settings, Shape, SpriteFacts, SpriteRequest, Table
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Place, Report
from gamekiln.graph.resolve.map_data import Legend, MapData
from gamekiln.graph.rules.vocabulary import Ability
from gamekiln.graph.source import MappingSource
from gamekiln.graph.suggest import closest, did_you_mean, match, quote
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside, is_relative


class Media(Protocol):
    """What the art and audio stages know. The checks raise GamekilnError."""

    def sprite_kinds(self) -> Collection[str]: ...
    def sprite_features(self) -> Collection[str]: ...
    def infer_sprite(self, name: str, facts: SpriteFacts, kind: str | None) -> GeneratedSprite: ...
    def measure(self, sprite: SpriteRequest, settings: Settings, moving: bool, files: Files) -> Shape: ...
    def sound_presets(self) -> Collection[str]: ...
    def sound_parameters(self) -> Mapping[str, Parameter]: ...
    def check_audio(self, path: str, files: Files) -> None: ...
    def check_tileset(self, path: str, tile_size: int, files: Files) -> None: ...
    def read_script(self, path: str, files: Files) -> None: ...
    def map_sources(self) -> list["MapSource"]: ...


@dataclass
class Context:
    files: Files
    source: str
    """The graph's file, which other paths are relative to."""
    media: Media
    library: Library
    report: Report
    genre: Genre
    run_generators: bool = False
    settings: Settings = field(default_factory=Settings)
    defined: dict[str, Collection[str]] = field(default_factory=dict)
    """The names of each `entity`, `sound`, `level` and `table`, known before any of them is resolved."""
    entities: dict[str, Entity] = field(default_factory=dict)
    """Filled in before any level is read."""
    mapping: MappingSource | None = None
    """What all Tiled and LDtk maps share."""
    doubtful: set[str] = field(default_factory=set)
    """Entities whose set of components is not known for sure, because of an error."""
    abilities: Collection[Ability] = ()
    tables: dict[str, Table] = field(default_factory=dict)
    """Filled in before any entity is read."""
    doubtful_tables: set[str] = field(default_factory=set)
    """`tables.NAME` for each whose columns or row names are not known for sure, or `tables` for all."""
    tags: dict[str, str] = field(default_factory=dict)
    placement_names: dict[str, str] = field(default_factory=dict)
    """These and the tags that have been met so far, by their folded spelling."""

    def choose(self, word: str, choices: Collection[str], what: str, path: Path, code: str) -> str | None:
        """The name that `word` spells. A near miss is reported, and then taken as what was meant."""
        if name := match(word, choices):
            return name
        if choices:  # With none at all, the place that should define them has its own error.
            self.report.error(code, path, f"there is no {what} {quote(word)}", did_you_mean(word, choices))
        return closest(word, choices)

    def existing_file(self, name: str, path: Path) -> str | None:
        """The path from the game's folder of a file or folder that the graph names."""
        if not is_relative(name):
            hint = "copy the file into the game's folder, and write its path from there with forward slashes"
            self.report.error("E_ASSET", path, f"{quote(name)} is not a path relative to the graph", hint)
            return None
        file = beside(self.source, name)
        if file.lower().startswith("build/"):
            message = f"{quote(file)} is in build/, which is not committed and may be deleted"
            self.report.error("E_ASSET", path, message, "move the file to assets/, and name it there")
            return None
        if self.files.kind(real := self.files.find(file)) != "absent":
            if real != file:
                self.report.add(letter_case_warning(file, real, spell(path)))
            return real
        folder, base = posixpath.split(file)
        near = closest(base, self.files.names(folder or "."))
        hint = f"did you mean {quote(posixpath.join(folder, near))}?" if near else "paths start at the graph's folder"
        self.report.error("E_ASSET", path, f"there is no file {quote(file)}", hint)
        return None

    @contextmanager
    def blaming(self, path: Path, code: str = "E_ASSET") -> Iterator[None]:
        """Another stage's refusal of a file becomes an error at the line that names it."""
        try:
            yield
        except DiagnosticError as failure:
            first = failure.diagnostics[0]
            if isinstance(failure, FixThereError):
                with self.report.pointing_at(partial(Place, first.file or "", first.line or 1, first.column or 1)):
                    self.report.error(first.code, path, first.message, first.hint)
                return
            place = f"{first.file}, line {first.line}: " if first.line else ""
            self.report.error(code, path, place + first.message, first.hint)
        except GamekilnError as failure:
            self.report.error(code, path, failure.message, failure.hint)


class MapSource(NamedTuple):
    takes: Callable[[Any], bool]
    read: Callable[[Any, Legend, Path, Context], MapData | None]
    """Reports its own problems, at the map's path or at (*path, row, column), and gives None if it has no map."""
