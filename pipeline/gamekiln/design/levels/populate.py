"""Puts the cast in a sketch. Places are taken in a fixed order, so a new count moves nothing that was there."""

import itertools
from collections.abc import Iterable, Sequence
from typing import TypeVar

from gamekiln.design import names
from gamekiln.design.brief import Brief, Enemy
from gamekiln.design.levels.sketch import Cell, Fixture, Sketch

T = TypeVar("T")
_GOLDEN = 0.6180339887
_LONGEST_FLIGHT = 4


class CrowdedError(Exception):
    """The level has too few places for the cast."""


def populate(sketch: Sketch, brief: Brief, is_last: bool, side_view: bool) -> dict[Cell, Fixture]:
    placed = {**sketch.fixtures, sketch.start: Fixture(names.PLAYER)}
    if brief.goal in ("reach_exit", "collect_all_then_exit"):
        placed[sketch.exit] = Fixture(names.EXIT)
    if brief.boss and is_last:
        placed[sketch.throne] = _foe(sketch, brief.boss, sketch.throne, side_view)
    troops = [enemy for enemy in brief.enemies if not enemy.boss]
    if brief.goal == "survive":
        nests = [Fixture(enemy.name + names.NEST) for enemy in troops if enemy.archetype != "turret"]
        placed |= zip((cell for cell in sketch.nests if cell not in placed), itertools.cycle(nests))
    marked = {*sketch.posts, *sketch.perches, *sketch.airways, *(cell for each in sketch.trails for cell in each.cells)}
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
    posts, perches = _spread(sketch.posts), _spread(sketch.perches)
    if enemy.archetype == "turret":
        return [perches, posts]
    if not (enemy.flies and side_view):
        return [posts, perches]
    low = [(x, y - sketch.hover if sketch.is_empty(x, y - sketch.hover) else y) for x, y in posts]
    # A foe that must be defeated stays over the ground.
    return [low] if brief.goal in ("defeat_all", "score_target") else [_spread(sketch.airways), low]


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
