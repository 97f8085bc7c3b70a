"""A level before its cast arrives: terrain, fixtures, and the places where things could go."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gamekiln.assets.art.sprites.source import Section
from gamekiln.graph.model import EMPTY, Components

TILE = 32

Cell = tuple[int, int]
"""Column and row."""


class Jump(NamedTuple):
    gap: int
    rise: int

    def is_within(self, reach: tuple[int, ...]) -> bool:
        return self.rise < len(reach) and self.gap <= reach[self.rise]


class Fixture(NamedTuple):
    entity: str
    components: Components | None = None


class Trail(NamedTuple):
    """Places for pickups that belong together, such as the arc of a jump."""

    cells: tuple[Cell, ...]
    section: int


@dataclass
class Sketch:
    grid: list[list[str]]
    start: Cell = (0, 0)
    exit: Cell = (0, 0)
    throne: Cell = (0, 0)
    """Where a boss stands."""
    fixtures: dict[Cell, Fixture] = field(default_factory=dict)
    trails: list[Trail] = field(default_factory=list)
    posts: list[Cell] = field(default_factory=list)
    """For foes that move about. Like the next three, from the start of the level to its end."""
    perches: list[Cell] = field(default_factory=list)
    """For foes that stay put."""
    airways: list[Cell] = field(default_factory=list)
    spare: list[Cell] = field(default_factory=list)
    """Plain floor, for whatever finds no better place."""
    nests: list[Cell] = field(default_factory=list)
    jumps: set[Jump] = field(default_factory=set)
    hover: int = 0
    """How many cells above a post a flying foe can still be stomped."""

    def is_empty(self, column: int, row: int) -> bool:
        return 0 <= row < len(self.grid) and 0 <= column < len(self.grid[0]) and self.grid[row][column] == EMPTY


def drawings(text: str) -> Iterator[Section]:
    """The `[name] settings` sections of a file of maps. Comments start with `;`, since `#` is a wall."""
    for block in ("\n" + text.replace("\r", "")).split("\n[")[1:]:
        heading, *lines = block.split("\n")
        title, _, settings = heading.partition("]")
        yield Section([title], settings.split(), [line for line in lines if line and line[0] != ";"])


def trails_among(cells: list[Cell], section: int) -> list[Trail]:
    """Cells that are at most two apart form one trail."""
    groups: list[list[Cell]] = []
    for x, y in sorted(cells):
        near = next((group for group in groups if any(abs(x - a) <= 2 and abs(y - b) <= 2 for a, b in group)), None)
        if near is None:
            groups.append([(x, y)])
        else:
            near.append((x, y))
    return [Trail(tuple(group), section) for group in groups]
