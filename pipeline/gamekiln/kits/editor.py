"""What the studio needs of a kit to build a game up: things to start from, and which of its keys get a form."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Entity, Game, Level
from gamekiln.graph.paths import Path
from gamekiln.graph.source import Source


@dataclass(frozen=True)
class Template:
    """An entity to start from. In any of its texts, `$NAME` stands for the name that it is given."""

    title: str
    name: str
    doc: str
    entity: dict[str, Any]
    brings: dict[str, list[Any]] = field(default_factory=dict)
    """What it adds to lists at the top of the graph, such as `rules`."""
    player_needs: tuple[str, ...] = ()
    """Components without which the player would not notice it."""


class Editor:
    """As it stands here, a kit offers an empty entity, and new levels are copies."""

    entity_keys: ClassVar[tuple[str, ...]] = ()
    """Keys of its `entity_source` that get a form. Likewise of its `level_source` and its `graph_source`."""
    level_keys: ClassVar[tuple[str, ...]] = ("title", "theme")
    game_keys: ClassVar[tuple[str, ...]] = ()
    lists: ClassVar[Mapping[str, tuple[type[Source], dict[str, Any]]]] = {}
    """Lists at the top of the graph whose items get a form: the model of an item, and a new one."""
    phrases: ClassVar[tuple[str, ...]] = ()
    """Keys, at any depth under its own top-level ones or in a level, whose texts name entities as bare words."""
    pack_keys: ClassVar[tuple[str, ...]] = ()
    """The keys that make one entry of `levels` stand for many."""
    stacks: ClassVar[bool] = False
    """A character of the legend may stand for a list of entities."""
    is_staggered: ClassVar[bool] = False
    """The map is hexagonal: every second row is one cell shorter, and lies half a cell to the right."""
    counts: ClassVar[Mapping[str, str]] = {}
    """Keys of a level that give a number for each row of a table, with that table."""
    has_sprites: ClassVar[bool] = True
    """If not, its entities are shown by `portrait`, and a picture cannot be dropped on one."""
    idle_settings: ClassVar[tuple[str, ...]] = ()
    """Settings that do nothing in its games, and so get no form."""

    def keys_of(self, name: str, game: Callable[[], Game | None]) -> tuple[str, ...]:
        """Those of `entity_keys` that this entity may have. `game` validates, which takes time."""
        return self.entity_keys

    def is_implied(self, entity: Entity) -> bool:
        """The kit made it, so the graph has nothing of it to edit."""
        return False

    def look(self, entity: Entity) -> tuple[str, str]:
        """For an entity with no sprite: what it is shown as, in words, and the asset that `portrait` needs, if any."""
        return "", ""

    def portrait(self, entity: Entity, assets: Mapping[str, bytes]) -> bytes:
        """A square PNG."""
        return b""

    def new_row(self, table: str, game: Game) -> dict[str, Any]:
        """A row to start from, for one of the tables that the kit brings. Its `name` gets a number if it is taken."""
        return {"name": "new"}

    def summary(self, table: str, row: str, game: Game) -> str:
        """What such a row does, in a line."""
        return ""

    def renamed(self, graph: Mapping[str, Any], table: str, old: str, new: str) -> Iterable[tuple[Path, str]]:
        """The kit's texts that name a row, with its new name in them. Cells of `row of TABLE` and `counts` follow."""
        return ()

    def templates(self, genre: Genre) -> list[Template]:
        return [Template("Empty", "Thing", "A picture that does nothing yet.", {"sprite": "auto"})]

    def choices(self, graph: Mapping[str, Any]) -> Mapping[str, list[str]]:
        """By key, for those whose values depend on the game."""
        return {}

    def new_map(self, game: Game, like: Level, enders: list[str]) -> list[list[str]] | None:
        """Rows of words, as in a legend, for a small level that can be finished.

        `enders` are the entities of the level `like` that the rules which end it name.
        """
        return None

    def starting_at(self, game: Game, level: Level, column: int, row: int) -> Level:
        """The level with the player in that cell."""
        placed = list(level.placements)
        for at in [at for at, each in enumerate(placed) if each.entity == game.player][:1]:
            placed[at] = placed[at].model_copy(update={"column": column, "row": row})
        return level.model_copy(update={"placements": tuple(placed)})
