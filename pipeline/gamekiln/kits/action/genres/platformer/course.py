"""Joins chunks into a platformer level, and gives it a roof, floating ground or filled pits as the brief asks."""

import itertools
from random import Random

from gamekiln.graph.model import EMPTY, ONEWAY, SOLID
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import Brief, Layout
from gamekiln.kits.action.design.sketch import SPRING_TILES, Cell, Fixture, Sketch, trails_among
from gamekiln.kits.action.genres.platformer.chunks import Chunk, choose_chunks

_FIXTURES = {"J": names.SPRING, "H": names.LADDER, "~": names.LEDGE, "F": names.CHECKPOINT, "+": names.HEALING}
_SKY_ROWS, _GROUND_ROWS, _SCREEN_ROWS = 6, 3, 17
_SAFE_COLUMNS = 9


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
    sketch.perches += marks.get("t", ())
    sketch.airways += marks.get("f", ())
    sketch.nests += marks.get("N", ())
    sketch.start = marks.get("P", [sketch.start])[0]
    sketch.exit = marks.get("E", marks.get("N", [sketch.exit]))[-1]
    sketch.throne = marks.get("B", marks.get("e", [sketch.throne]))[-1]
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
