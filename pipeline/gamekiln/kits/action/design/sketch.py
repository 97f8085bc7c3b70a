"""A level before its cast arrives, with the places where things could go, and putting the cast there."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from gamekiln.assets.art.sprites.source import Section
from gamekiln.graph.model import EMPTY, Components
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import Brief, Enemy

TILE, SPRING_TILES = 32, 7

Cell = tuple[int, int]
"""Column and row."""
T = TypeVar("T")
_GOLDEN = 0.6180339887
_LONGEST_FLIGHT = 4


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
    boss_spot: Cell = (0, 0)
    fixtures: dict[Cell, Fixture] = field(default_factory=dict)
    trails: list[Trail] = field(default_factory=list)
    posts: list[Cell] = field(default_factory=list)
    """For foes that move about. Like the next three, from the start of the level to its end."""
    turret_spots: list[Cell] = field(default_factory=list)
    flyer_spots: list[Cell] = field(default_factory=list)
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


class CrowdedError(Exception):
    """The level has too few places for the cast."""


def populate(sketch: Sketch, brief: Brief, is_last: bool, side_view: bool) -> dict[Cell, Fixture]:
    """Places are taken in a fixed order, so a new count moves nothing that was there."""
    placed = {**sketch.fixtures, sketch.start: Fixture(names.PLAYER)}
    if brief.goal in ("reach_exit", "collect_all_then_exit"):
        placed[sketch.exit] = Fixture(names.EXIT)
    if brief.boss and is_last:
        placed[sketch.boss_spot] = _foe(sketch, brief.boss, sketch.boss_spot, side_view)
    troops = [enemy for enemy in brief.enemies if not enemy.boss]
    if brief.goal == "survive":
        nests = [Fixture(enemy.name + names.NEST) for enemy in troops if enemy.archetype != "turret"]
        placed |= zip((cell for cell in sketch.nests if cell not in placed), itertools.cycle(nests))
    marked = {cell for each in sketch.trails for cell in each.cells}
    marked.update(sketch.posts, sketch.turret_spots, sketch.flyer_spots)
    spare = [cell for cell in _spread(sketch.spare) if cell not in marked]
    for kind, enemy in enumerate(troops):
        # Each kind has its own share of the places.
        shares = [places[kind :: len(troops)] for places in (*_places_for(sketch, enemy, brief, side_view), spare)]
        cells = itertools.chain(*shares, spare)
        for _ in range(enemy.count):
            cell = _first_free(cells, placed)
            placed[cell] = _foe(sketch, enemy, cell, side_view)
    places = iter([*_pickup_order(sketch), *reversed(spare)])
    for _ in range(brief.collectible.count):
        placed[_first_free(places, placed)] = Fixture(brief.collectible.name)
    return placed


def _first_free(cells: Iterable[Cell], placed: dict[Cell, Fixture]) -> Cell:
    for cell in cells:
        if cell not in placed:
            return cell
    raise CrowdedError


def _places_for(sketch: Sketch, enemy: Enemy, brief: Brief, side_view: bool) -> list[list[Cell]]:
    """The best first."""
    posts, turret_spots = _spread(sketch.posts), _spread(sketch.turret_spots)
    if enemy.archetype == "turret":
        return [turret_spots, posts]
    if not (enemy.flies and side_view):
        return [posts, turret_spots]
    low = [(x, y - sketch.hover if sketch.is_empty(x, y - sketch.hover) else y) for x, y in posts]
    # A foe that must be defeated stays over the ground.
    return [low] if brief.goal in ("defeat_all", "score_target") else [_spread(sketch.flyer_spots), low]


def _foe(sketch: Sketch, enemy: Enemy, cell: Cell, side_view: bool) -> Fixture:
    if not (enemy.flies and side_view) or enemy.archetype == "turret":
        return Fixture(enemy.name)
    x, y = cell

    def room(way: int) -> int:
        steps = range(way, way * (_LONGEST_FLIGHT + 1), way)
        return way * len(list(itertools.takewhile(lambda step: sketch.is_empty(x + step, y), steps)))

    return Fixture(enemy.name, {"FlyingAI": {"path": [[max(room(1), room(-1), key=abs), 0]]}})


def _pickup_order(sketch: Sketch) -> list[Cell]:
    """One in each section first, so that few pickups still span the level; then whole trails, which show the way."""
    by_section = itertools.groupby(sorted(sketch.trails, key=lambda trail: trail.section), lambda trail: trail.section)
    sections = _spread([sorted(trails, key=lambda trail: -len(trail.cells)) for _, trails in by_section])
    firsts = [trails[0].cells[len(trails[0].cells) // 2] for trails in sections]
    rounds = itertools.zip_longest(*sections)
    return firsts + [cell for trails in rounds for trail in trails if trail for cell in trail.cells]


def _spread(items: Sequence[T]) -> list[T]:
    """An order in which any first few are evenly spread, leaning toward the end of the level."""
    left = list(items)
    return [left.pop(int((0.8 + turn * _GOLDEN) % 1 * len(left))) for turn in range(len(items))]
