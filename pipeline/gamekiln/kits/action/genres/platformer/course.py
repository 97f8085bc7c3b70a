"""A platformer level: chunks from chunks.txt, gentle at first and harder later, joined along a line of hills."""

import itertools
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple, get_args

from gamekiln.graph.model import EMPTY, ONEWAY, SOLID
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import Brief, Hazard, Layout
from gamekiln.kits.action.design.sketch import SPRING_TILES, Cell, Fixture, Jump, Sketch, drawings, trails_among

_FIXTURES = {"J": names.SPRING, "H": names.LADDER, "~": names.LEDGE, "F": names.CHECKPOINT, "+": names.HEALING}
_SKY_ROWS, _GROUND_ROWS, _SCREEN_ROWS = 6, 3, 17
_SAFE_COLUMNS = 9
_SECTIONS = {"short": 4, "medium": 7, "long": 11}
_SKYLINES = (
    (0, 4, 9, 4, 7),
    (0, 6, 1, 7, 10),
    (0, -4, -7, -2, 3),
    (0, 3, -3, 2, 8),
    (0, 7, 10, 3, -1),
)
"""The heights, in tiles, that a level tries to follow from its start to its end."""
_CLIMB_PER_SECTION = 4


class Chunk(NamedTuple):
    name: str
    role: str
    """`start`, `finish`, `lair`, `rest`, `arena`, or empty for an ordinary stretch."""
    tier: int
    jumps: tuple[Jump, ...]
    uses: str
    path: tuple[int, int]
    """Where its moving platforms go."""
    rows: tuple[str, ...]

    def ground(self, column: int) -> int:
        """The row of the top of the solid ground that the column stands on."""
        return len("".join(row[column] for row in self.rows).rstrip(SOLID))

    @property
    def climb(self) -> int:
        return self.ground(0) - self.ground(-1)

    @property
    def hazards(self) -> set[str]:
        marks = {"spikes": any("^" in row for row in self.rows), "pits": self.rows[-1].strip(SOLID)}
        return {name for name, is_there in marks.items() if is_there}

    def mirrored(self) -> "Chunk":
        return self._replace(rows=tuple(row[::-1] for row in self.rows), path=(-self.path[0], self.path[1]))

    def suits(self, reach: tuple[int, ...]) -> bool:
        return all(jump.is_within(reach) for jump in self.jumps)


def sketch_course(brief: Brief, layout: Layout, rng: Random) -> Sketch:
    roughness = Random(rng.random())
    course = choose_chunks(brief, layout, rng)
    heights = [0, *itertools.accumulate(chunk.climb for chunk in course)]
    tops = [-height - chunk.ground(0) for chunk, height in zip(course, heights, strict=False)]
    bottom = max(top + len(chunk.rows) for chunk, top in zip(course, tops, strict=True))
    bottom += _GROUND_ROWS + 2 * (brief.terrain == "islands") - 1
    rows = max(_SCREEN_ROWS, bottom - min(tops) + max(_SKY_ROWS, len(layout.reach) + 2))
    width = sum(len(chunk.rows[0]) for chunk in course)
    sketch = Sketch([[EMPTY] * width for _ in range(rows)], hover=min(1, max(0, len(layout.reach) - 3)))
    left, highest, lowest = 0, [], []
    for section, (chunk, top) in enumerate(zip(course, tops, strict=True)):
        top += rows - bottom
        _draw(sketch, chunk, (left, top), section, brief)
        left += len(chunk.rows[0])
        highest += _highest_footing(chunk, top)
        lowest += [top + len(chunk.rows) - 1] * len(chunk.rows[0])
    if brief.terrain == "islands" and "pits" in brief.hazards and not layout.arena:
        _undercut(sketch, lowest, roughness)
    if brief.terrain in ("cave", "halls"):
        _roof(sketch, highest, max(4, len(layout.reach)) + 1, roughness if brief.terrain == "cave" else None)
    far = [cell for cell in sketch.spare if abs(cell[0] - sketch.start[0]) > _SAFE_COLUMNS // (1 + layout.arena)]
    stops = [cell for cell, fixture in sketch.fixtures.items() if fixture.entity == names.CHECKPOINT]
    sketch.spare = [cell for cell in far if all(abs(cell[0] - stop[0]) > 3 for stop in stops)]
    _add_posts(sketch)
    sketch.nests = sketch.nests or sketch.posts[:2]
    return sketch


def _add_posts(sketch: Sketch) -> None:
    """Wherever there is a clear stretch of floor with no foe near."""
    floor = set(sketch.spare) - sketch.fixtures.keys()
    for x, y in sketch.spare:
        if all((x + step, y) in floor for step in range(-2, 3)) and all(
            abs(x - other) > 5 for other, _ in sketch.posts
        ):
            sketch.posts.append((x, y))
    sketch.posts.sort()


def _draw(sketch: Sketch, chunk: Chunk, corner: Cell, section: int, brief: Brief) -> None:
    left, top = corner
    marks: dict[str, list[Cell]] = {}
    for x in range(len(chunk.rows[0])):
        for y, row in enumerate(chunk.rows):
            if row[x] in (SOLID, ONEWAY):
                sketch.grid[top + y][left + x] = row[x]
            elif row[x] != EMPTY:
                marks.setdefault(row[x], []).append((left + x, top + y))
            elif y + 1 < len(chunk.rows) and chunk.rows[y + 1][x] == SOLID and chunk.role in ("", "arena"):
                sketch.spare.append((left + x, top + y))
        # A game with no pits has a shallow trench in place of each.
        if chunk.rows[-1][x] == SOLID or "pits" not in brief.hazards:
            for cells in sketch.grid[top + len(chunk.rows) :]:
                cells[left + x] = SOLID
    if "pits" not in brief.hazards:
        _fill_pits(sketch, chunk, corner)
    for mark, entity in (_FIXTURES | ({"^": names.SPIKES} if "spikes" in brief.hazards else {})).items():
        sketch.fixtures |= dict.fromkeys(marks.get(mark, ()), Fixture(entity))
    sketch.fixtures |= dict.fromkeys(
        marks.get("M", ()), Fixture(names.LIFT, {"MovingPlatform": {"path": [[*chunk.path]]}})
    )
    sketch.trails += trails_among(marks.get("o", []), section)
    sketch.posts += marks.get("e", ())
    sketch.turret_spots += marks.get("t", ())
    sketch.flyer_spots += marks.get("f", ())
    sketch.nests += marks.get("N", ())
    sketch.start = marks.get("P", [sketch.start])[0]
    sketch.exit = marks.get("E", marks.get("N", [sketch.exit]))[-1]
    sketch.boss_spot = marks.get("B", marks.get("e", [sketch.boss_spot]))[-1]
    sketch.jumps.update(chunk.jumps)


def _fill_pits(sketch: Sketch, chunk: Chunk, corner: Cell) -> None:
    """Up to one tile below the lower bank, which any player can climb."""
    left, top = corner
    for is_ground, run in itertools.groupby(range(len(chunk.rows[0])), lambda x: chunk.rows[-1][x] == SOLID):
        if not is_ground:
            columns = list(run)
            bank = max(chunk.ground(columns[0] - 1), chunk.ground(columns[-1] + 1))
            for row, x in itertools.product(sketch.grid[top + bank + 1 :], columns):
                row[left + x] = SOLID


def _highest_footing(chunk: Chunk, top: int) -> list[int]:
    """For each column, the highest row that the player can set off from."""
    tops = []
    for column in zip(*chunk.rows, strict=True):
        footing = next((y for y, mark in enumerate(column) if mark in "#=~MHJ"), chunk.ground(0))
        bounce = SPRING_TILES - 3 if "J" in column else -chunk.path[1] if "M" in column else 0
        tops.append(top + footing - max(0, bounce))
    return tops


def _roof(sketch: Sketch, highest: list[int], clearance: int, rough: Random | None) -> None:
    """It never comes within a jump of any footing nearby. Halls have level stretches, and caves have fangs."""
    span = 1 if rough else 6
    lift = 0
    for left in range(0, len(highest), span):
        if rough and left % 2 == 0:
            lift = max(0, min(2, lift + rough.choice((-1, 0, 1))))
        ceiling = min(highest[max(0, left - 4) : left + span + 4]) - clearance - lift
        for row in sketch.grid[: max(1, ceiling)]:
            row[left : left + span] = [SOLID] * len(row[left : left + span])


def _undercut(sketch: Sketch, lowest: list[int], rough: Random) -> None:
    """Leaves the ground floating: each piece is deepest in its middle."""
    floor, phase = sketch.grid[-1], rough.randrange(11)
    for is_ground, run in itertools.groupby(range(len(floor)), lambda x: floor[x] == SOLID):
        columns = list(run) if is_ground else []
        for x in columns:
            inward = min(x - columns[0], columns[-1] - x)
            base = max(lowest[max(columns[0], x - 1) : min(columns[-1], x + 1) + 1])
            depth = min(1 + (inward + 1) // 2, 3) - (inward > 4 and (x + phase) % 11 < 4)
            for row in sketch.grid[base + depth : -1]:
                row[x] = EMPTY
    floor[:] = [EMPTY] * len(floor)


@cache
def chunks() -> tuple[Chunk, ...]:
    found = []
    for section in drawings(Path(__file__).with_name("chunks.txt").read_text(encoding="utf-8")):
        tags = dict(setting.split("=") for setting in section.arguments)
        jumps = tuple(Jump(*map(int, jump.split("x"))) for jump in tags.get("jumps", "0x0").split(","))
        x, y = map(int, tags.get("path", "0,0").split(","))
        role, tier, uses = tags.get("role", ""), int(tags.get("tier", 0)), tags.get("uses", "")
        found.append(Chunk(section.title[0], role, tier, jumps, uses, (x, y), tuple(section.lines)))
    return tuple(found)


def choose_chunks(brief: Brief, layout: Layout, rng: Random) -> list[Chunk]:
    usable = [chunk for chunk in chunks() if chunk.suits(layout.reach) and chunk.uses in ("", *brief.mechanics)]

    def with_role(role: str) -> list[Chunk]:
        return [chunk for chunk in usable if chunk.role == role]

    if layout.arena:
        return [rng.choice(with_role("arena"))]
    stretches = [each for chunk in with_role("") for each in (chunk, chunk.mirrored())]
    count = _SECTIONS[brief.length] + layout.extra
    skyline = rng.choice(_SKYLINES)
    between_rests = 3 if layout.difficulty < 4 else 4
    course, height = with_role("start"), 0
    for section in range(count):
        progress = section / (count - 1)
        rested = section > 0 and section % between_rests == 0
        if rested and (section < count - 1 or not brief.boss):
            course.append(rng.choice(with_role("rest")))
        tier = _tier(layout.difficulty, progress) - 0.5 * rested
        wanted = _CLIMB_PER_SECTION * (section + 1) if brief.terrain == "climb" else _height_at(skyline, progress)
        mechanic = _mechanic_due(brief.mechanics, course, section, count)
        # Whatever the brief's hazards, there is a place for each, so that adding one later changes no terrain.
        lacking = set(get_args(Hazard)).difference(*(chunk.hazards for chunk in course))
        costs = [
            _cost(chunk, course, tier, wanted - height, mechanic)
            + 12 * progress * len(lacking - chunk.hazards)
            + 2.5 * rng.random()
            for chunk in stretches
        ]
        course.append(stretches[costs.index(min(costs))])
        height += course[-1].climb
    return [*course, *with_role("lair" if brief.boss else "finish")]


def _mechanic_due(mechanics: tuple[str, ...], course: list[Chunk], section: int, count: int) -> str | None:
    """They take turns, between plainer stretches, and each has its turn before the end."""
    every = 3 if count > 4 else 2
    unseen = [each for each in mechanics if all(chunk.uses != each for chunk in course)]
    if mechanics and (section % every == 1 or len(unseen) >= count - section):
        return unseen[0] if unseen else mechanics[section // every % len(mechanics)]
    return None


def _tier(difficulty: int, progress: float) -> float:
    first, last = 0.3 * difficulty, 0.8 + 0.7 * difficulty
    return first + (last - first) * progress


def _height_at(skyline: tuple[int, ...], progress: float) -> float:
    place = (0.15 + 0.85 * progress) * (len(skyline) - 1)
    before = min(int(place), len(skyline) - 2)
    return skyline[before] + (skyline[before + 1] - skyline[before]) * (place - before)


def _cost(chunk: Chunk, course: list[Chunk], tier: float, climb: float, mechanic: str | None) -> float:
    too_hard, too_easy = max(0, chunk.tier - tier), max(0, tier - chunk.tier)
    repeats = sum(earlier.name == chunk.name for earlier in course) + (course[-1].name == chunk.name)
    off_topic = mechanic is not None and chunk.uses != mechanic
    return 2 * too_hard + 1.2 * too_easy + 0.35 * abs(chunk.climb - climb) + 4 * repeats + 50 * off_topic
