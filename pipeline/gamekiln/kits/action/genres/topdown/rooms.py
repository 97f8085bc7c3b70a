"""A top-down level: rooms on a grid, joined by a winding route and a few loops, with cover in each."""

import itertools
import math
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from gamekiln.graph.model import EMPTY, SOLID
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import Brief, Layout
from gamekiln.kits.action.design.sketch import Cell, Fixture, Sketch, Trail, drawings, trails_among

_ROOMS = {"short": 4, "medium": 6, "long": 9}
_PLOT = (19, 14)
_ARENAS = {"short": (32, 21), "medium": (36, 23), "long": (44, 27)}
_LOOP_CHANCE = {"open": 0.8, "cave": 0.35}
_SAFE_STEPS = 11
_ROOMS_BETWEEN_RESTS = 3
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Room(NamedTuple):
    x: int
    y: int
    half_width: int
    half_height: int

    @property
    def centre(self) -> Cell:
        return self.x, self.y


def sketch_rooms(brief: Brief, layout: Layout, rng: Random) -> Sketch:
    sketch = _arena(brief, rng) if layout.arena else _dungeon(brief, layout, rng)
    steps = _steps_from(sketch, sketch.start)
    for y, row in enumerate(sketch.grid):
        row[:] = [mark if (x, y) in steps else SOLID for x, mark in enumerate(row)]
    far = {cell for cell, count in steps.items() if count >= _SAFE_STEPS - 3 * layout.arena}
    roomy = (
        cell
        for cell in steps
        if sum(cell) % 2 == 0 and all(sketch.is_empty(cell[0] + x, cell[1] + y) for x, y in _SIDES)
    )
    sketch.spare = [cell for cell in roomy if cell in far]
    sketch.posts = sorted(far.intersection(sketch.posts), key=lambda cell: (steps[cell], cell))
    sketch.turret_spots = sorted(far.intersection(sketch.turret_spots), key=lambda cell: (steps[cell], cell))
    sketch.trails = [trail for trail in sketch.trails if all(cell in steps for cell in trail.cells)]
    sketch.fixtures = {cell: fixture for cell, fixture in sketch.fixtures.items() if cell in steps}
    sketch.nests = sketch.nests or sketch.posts[:3]
    return sketch


def _dungeon(brief: Brief, layout: Layout, rng: Random) -> Sketch:
    plots, doors = _floor_plan(_ROOMS[brief.length] + layout.extra, _LOOP_CHANCE.get(brief.terrain, 0.25), rng)
    columns, rows = (max(plot[axis] for plot in plots) + 1 for axis in (0, 1))
    sketch = Sketch([[SOLID] * (columns * _PLOT[0] + 2) for _ in range(rows * _PLOT[1] + 3)])
    rooms = []
    for index, (column, row) in enumerate(plots):
        is_end = index == 0 or (index == len(plots) - 1 and not brief.boss)
        size = (rng.randint(4, 5), rng.randint(3, 4)) if is_end else (rng.randint(7, 8), rng.randint(5, 6))
        rooms.append(Room(column * _PLOT[0] + _PLOT[0] // 2 + 1, row * _PLOT[1] + _PLOT[1] // 2 + 1, *size))
        _hollow(sketch, rooms[-1], brief.terrain, rng)
    for first, second in doors:
        is_last, is_locked = second == len(rooms) - 1, "locked_door" in brief.mechanics
        half_width = 2 if brief.terrain == "open" and not (is_last and is_locked) else 1
        threshold = _join(sketch, rooms[first], rooms[second], half_width, second, rng)
        if is_last and is_locked:
            sketch.fixtures |= dict.fromkeys(threshold, Fixture(names.LOCK))
        elif second == first + 1 and (second % _ROOMS_BETWEEN_RESTS == 0 or (is_last and brief.boss)):
            sketch.fixtures[threshold[half_width]] = Fixture(names.CHECKPOINT)
            sketch.fixtures[threshold[0]] = Fixture(names.HEALING)
    covers = rng.sample(_covers(), len(_covers()))
    covers.insert(2, covers.pop(next(at for at, rows in enumerate(covers) if "^" in "".join(rows))))
    for section, room in enumerate(rooms[1:-1], 1):
        _furnish(sketch, room.centre, covers[section % len(covers)], section, brief, rng)
    last = rooms[-1]
    if "locked_door" in brief.mechanics:
        # Off the way to the lock if a room is, so that the key is something to look for.
        hideout = max(
            rooms[1:-1], key=lambda room: math.dist(room.centre, last.centre) + math.dist(room.centre, rooms[0].centre)
        )
        sketch.fixtures[hideout.x - 1, hideout.y - hideout.half_height + 1] = Fixture(names.KEY)
    sketch.start, sketch.exit, sketch.boss_spot = rooms[0].centre, (last.x, last.y - 2), (last.x, last.y + 1)
    sketch.trails.append(Trail(tuple((last.x + x, last.y) for x in (-3, 3)), len(rooms)))
    sketch.posts += [(last.x - 2, last.y + 2), (last.x + 2, last.y + 2)]
    if brief.boss:
        for x, y in itertools.product((-5, -4, 4, 5), (-2, 2)):
            sketch.grid[last.y + y][last.x + x] = SOLID
        sketch.fixtures[last.x, last.y + 4] = Fixture(names.HEALING)
    return sketch


def _floor_plan(count: int, loop_chance: float, rng: Random) -> tuple[list[Cell], list[tuple[int, int]]]:
    """Plots in the order of the route, and the pairs of them that have a door."""
    columns = math.ceil(math.sqrt(count * 1.5))
    rows = math.ceil(count / columns) + (count > 4 and rng.random() < 0.5)
    plots, doors = [(0, rng.randrange(rows))], []
    while len(plots) < count:
        for parent in reversed(range(len(plots))):
            around = [(plots[parent][0] + x, plots[parent][1] + y) for x, y in _SIDES]
            if free := [(x, y) for x, y in around if 0 <= x < columns and 0 <= y < rows and (x, y) not in plots]:
                doors.append((parent, len(plots)))
                plots.append(rng.choice(free))
                break
    for first, second in itertools.combinations(range(count - 1), 2):
        if math.dist(plots[first], plots[second]) == 1 and (first, second) not in doors and rng.random() < loop_chance:
            doors.append((first, second))
    top = min(y for _, y in plots)
    return [(x, y - top) for x, y in plots], doors


def _arena(brief: Brief, rng: Random) -> Sketch:
    width, height = _ARENAS[brief.length]
    sketch = Sketch([[SOLID] * (width + 1) for _ in range(height)])
    room = Room(width // 2, height // 2, width // 2 - 1, height // 2 - 1)
    _hollow(sketch, room, brief.terrain, rng)
    across, down = width // 4 - 1, height // 4 - 1
    for section, ((x, y), cover) in enumerate(
        zip(itertools.product((-1, 1), repeat=2), rng.sample(_covers(), 4), strict=True)
    ):
        _furnish(sketch, (room.x + x * across, room.y + y * down), cover, section, brief, rng)
    sketch.start, sketch.exit, sketch.boss_spot = room.centre, (room.x, 2), (room.x, height - 4)
    sketch.nests = [(2, room.y), (width - 2, room.y), (room.x, 2), (room.x, height - 2)]
    sketch.fixtures |= {(room.x, room.y + side * 3): Fixture(names.HEALING) for side in (-1, 1)}
    for x, y in (sketch.start, *sketch.nests):
        sketch.grid[y][x] = EMPTY
    return sketch


def _hollow(sketch: Sketch, room: Room, terrain: str, rng: Random) -> None:
    """Built rooms have square or cut corners; natural ones are round, with uneven walls."""
    natural = terrain in ("cave", "open")
    cut, is_notched = rng.choice((0, 2, 2, 3)), rng.random() < 0.5
    lobes, phase = rng.randint(3, 5), rng.random() * math.tau
    for y, x in itertools.product(
        range(-room.half_height, room.half_height + 1), range(-room.half_width, room.half_width + 1)
    ):
        inset_x, inset_y = room.half_width - abs(x), room.half_height - abs(y)
        if natural:
            power = 2.6 if terrain == "cave" else 4
            distance = abs(x / (room.half_width + 0.6)) ** power + abs(y / (room.half_height + 0.6)) ** power
            is_floor = round(distance - 0.2 * math.sin(lobes * math.atan2(y, x) + phase), 6) < 1
        else:
            is_floor = max(inset_x, inset_y) >= min(cut, 2) if is_notched else inset_x + inset_y >= cut
        if is_floor or min(abs(x), abs(y)) <= 1:
            sketch.grid[room.y + y][room.x + x] = EMPTY


def _join(sketch: Sketch, first: Room, second: Room, half_width: int, section: int, rng: Random) -> list[Cell]:
    """A straight passage, with a trail of pickups that shows the way. Returns the cells across its middle."""
    shift = rng.randint(-1, 1)
    if first.y == second.y:
        line = [(x, first.y + shift) for x in range(min(first.x, second.x), max(first.x, second.x) + 1)]
    else:
        line = [(first.x + shift, y) for y in range(min(first.y, second.y), max(first.y, second.y) + 1)]
    sideways = range(-half_width, half_width + 1)
    for (x, y), across, down in itertools.product(line, sideways, sideways):
        sketch.grid[y + down][x + across] = EMPTY
    middle = len(line) // 2
    sketch.trails.append(Trail(tuple(line[middle - 2 : middle + 3 : 2]), section))
    x, y = line[middle]
    return [(x, y + step) if first.y == second.y else (x + step, y) for step in sideways]


def _furnish(sketch: Sketch, centre: Cell, cover: list[str], section: int, brief: Brief, rng: Random) -> None:
    rows = [row[::way] for way in [rng.choice((1, -1))] for row in cover[:: rng.choice((1, -1))]]
    left, top = centre[0] - len(rows[0]) // 2, centre[1] - len(rows) // 2
    marks: dict[str, list[Cell]] = {}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            marks.setdefault(mark, []).append((left + x, top + y))
            sketch.grid[top + y][left + x] = SOLID if mark == SOLID else EMPTY
    if "spikes" in brief.hazards:
        sketch.fixtures |= dict.fromkeys(marks.get("^", ()), Fixture(names.SPIKES))
    sketch.trails += trails_among(marks.get("o", []), section)
    sketch.posts += marks.get("e", ())
    sketch.turret_spots += marks.get("t", ())


def _steps_from(sketch: Sketch, start: Cell) -> dict[Cell, int]:
    steps, queue = {start: 0}, [start]
    for x, y in queue:
        for across, down in _SIDES:
            if (cell := (x + across, y + down)) not in steps and sketch.is_empty(*cell):
                steps[cell] = steps[x, y] + 1
                queue.append(cell)
    return steps


@cache
def _covers() -> list[list[str]]:
    return [section.lines for section in drawings(Path(__file__).with_name("cover.txt").read_text(encoding="utf-8"))]
