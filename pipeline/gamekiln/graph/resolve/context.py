"""What every part of resolving needs to hand."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Protocol

from gamekiln.graph.diagnostics import DiagnosticError, FixThereError
from gamekiln.graph.extends import Family
from gamekiln.graph.genre import Genre
from gamekiln.graph.locate import Locator, named_file
from gamekiln.graph.manifest.load import Library
from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.model import (
    PLAIN_TERRAIN,
    Entity,
    GeneratedSprite,
    Generator,
    OwnLook,
    Settings,
    Shape,
    SpriteFacts,
    SpriteRequest,
    Table,
    TerrainKind,
)
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Place, Report
from gamekiln.graph.resolve.editor_level import EditorLevel
from gamekiln.graph.resolve.map_data import Legend, LevelNotes, MapData
from gamekiln.graph.rules.vocabulary import Ability
from gamekiln.graph.skin import Doubt, Font, OwnTileset, PictureFacts
from gamekiln.graph.source import MappingSource
from gamekiln.graph.suggest import closest, did_you_mean, match, quote
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

Warn = Callable[[GamekilnError], None]


class Media(Protocol):
    """What the art and audio stages know. The checks raise GamekilnError."""

    def sprite_kinds(self) -> Collection[str]: ...
    def sprite_features(self) -> Collection[str]: ...
    def infer_sprite(self, name: str, facts: SpriteFacts, kind: str | None) -> GeneratedSprite: ...
    def measure(self, sprite: SpriteRequest, settings: Settings, moving: bool, files: Files, warn: Warn) -> Shape: ...
    def icons(self) -> Collection[str]: ...
    def check_cell_picture(self, path: str, tile_size: int, files: Files) -> None: ...
    def sound_presets(self) -> Collection[str]: ...
    def sound_parameters(self) -> Mapping[str, Parameter]: ...
    def check_audio(self, path: str, files: Files, warn: Warn) -> None: ...
    def check_tileset(self, tileset: OwnTileset, tile_size: int, files: Files) -> Doubt | None: ...
    def check_font(self, font: Font, said: str, files: Files) -> list[Doubt]: ...
    def check_colors(self, colors: Mapping[str, str]) -> list[Doubt]: ...
    def picture_facts(self, path: str, files: Files) -> PictureFacts: ...
    def read_script(self, path: str, files: Files) -> None: ...
    def generate(self, generator: Generator, expected: type[Any], files: Files) -> Any: ...
    def model_facts(self, request: Any, files: Files, run_generators: bool) -> Any: ...
    def map_sources(self) -> list["MapSource"]: ...


@dataclass
class Context:
    files: Files
    locator: Locator
    family: Family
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
    terrain: dict[str, TerrainKind] = field(default_factory=PLAIN_TERRAIN.copy)
    """Every kind that the graph may name, by its character. Filled in before any legend is read."""
    listed_terrain: set[str] = field(default_factory=set)
    """The names of those that the graph's `terrain` lists."""
    facts: dict[str, SpriteFacts] = field(default_factory=dict)
    """Of each entity, for choosing a drawing."""
    without_own_sprite: set[str] = field(default_factory=set)
    """The entities that leave their picture to us, and so may take it from a map."""
    looks: dict[str, OwnLook] = field(default_factory=dict)
    level_notes: dict[str, LevelNotes] = field(default_factory=dict)
    """By the name of each level that has a map."""
    mapping: MappingSource | None = None
    """What all Tiled and LDtk maps share."""
    editor_levels: dict[Path, EditorLevel] = field(default_factory=dict)
    """By the path of each one's map."""
    doubtful: set[str] = field(default_factory=set)
    """Entities whose set of components is not known for sure, because of an error."""
    abilities: Collection[Ability] = ()
    lost_names: bool = False
    """A level that names its own placements could not be read, so any unknown name may be one of those."""
    kit_vars: Collection[str] = ()
    kit_spawns: set[str] = field(default_factory=set)
    """The variables that the kit itself sets and the entities that it creates, which rules may count on."""
    tables: dict[str, Table] = field(default_factory=dict)
    """Filled in before any entity is read."""
    doubtful_tables: set[str] = field(default_factory=set)
    """`tables.NAME` for each whose columns or row names are not known for sure, or `tables` for all."""
    tags: dict[str, str] = field(default_factory=dict)
    placement_names: dict[str, str] = field(default_factory=dict)
    """These and the tags that have been met so far, by their folded spelling."""
    templates: dict[str, Entity] = field(default_factory=dict)
    """Entities that only others start from, and which are therefore no part of the game."""
    named: set[str] = field(default_factory=set)
    """The entities that something other than `extends` was found to name."""
    group_references: list[tuple[str, Parameter, Path, AbstractContextManager[None]]] = field(default_factory=list)
    """Names in parameters that can only be tags or placements, to be checked once all of those are known."""
    own: dict[str, Any] = field(default_factory=dict)
    """What the kit remembers from one entity or level to the next."""

    def choose(self, word: str, choices: Collection[str], what: str, path: Path, code: str) -> str | None:
        """The name that `word` spells. A near miss is reported, and then taken as what was meant."""
        name = match(word, choices)
        if name is None and choices:  # With none at all, the place that should define them has its own error.
            self.report.error(code, path, f"there is no {what} {quote(word)}", did_you_mean(word, choices))
            name = closest(word, choices)
        if name and what.startswith("entity"):
            self.named.add(name)
        return name

    def existing_file(self, name: str, path: Path) -> str | None:
        """The path from the game's folder of a file or folder that the graph names."""
        return named_file(self.locator, name, path, self.report)

    def warning_at(self, path: Path) -> Warn:
        """Another stage's doubt about a file becomes a warning at the line that names it."""
        return lambda doubt: self.report.warning("W_ASSET", path, doubt.message, doubt.hint)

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
