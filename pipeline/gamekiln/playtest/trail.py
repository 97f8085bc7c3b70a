"""Where the player went in one level and what changed on the way, so that a later play can be compared with it."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from pydantic import Field

Value = bool | int | float | str | None
_Whole = Annotated[int, Field(ge=-(2**31), lt=2**31)]

_SLACK = 2
"""Pixels by which the straight lines between a stored trail's marks may miss the path."""
_MOST_CHANGES = 100
"""Of one value in one level. A script's timer would otherwise fill the trail."""


class Mark(NamedTuple):
    tick: _Whole
    """From the start of the level."""
    x: _Whole
    y: _Whole
    changes: dict[str, Value] = {}  # noqa: RUF012
    """By the names that rules use: `score`, `vars.n`. The first mark has every value, and the last may have
    the next `level` or the `phase` in which the game ended."""


Trail = tuple[Mark, ...]


def plain_values(values: Mapping[str, Any]) -> dict[str, Value]:
    return {name: value for name, value in values.items() if not isinstance(value, list | dict)}


def full_trails(entries: Sequence[Mapping[str, Any]], ending: Mapping[str, Any]) -> Iterator[Trail]:
    """From what bots/replay_player.gd reported: for each level entered, a mark for every tick."""
    path: list[tuple[int, int]] = list(zip(ending["path"][::2], ending["path"][1::2], strict=True))
    states = dict(ending["states"])
    for entry, following in zip(entries, [*entries[1:], None], strict=True):
        first, last = entry["tick"], following["tick"] if following else len(path) - 1
        values, counts = _named(entry["carried"]), Counter[str]()
        x, y = path[first]
        marks = [Mark(0, x, y, values)]
        for tick in range(first + 1, last + 1):
            state, place = states.get(tick), path[tick]
            if following and tick == last:  # By the end of this tick the player is in the next level.
                state, place = following["carried"], path[tick - 1]
            before, values = values, _named(state) if state else values
            changed = [name for name in values if values[name] != before.get(name)] if state else []
            counts.update(changed)
            changes = {name: values[name] for name in changed if counts[name] <= _MOST_CHANGES}
            marks.append(Mark(tick - first, *place, changes))
        if following or ending["phase"] != "playing":
            end = {"level": following["level"]} if following else {"phase": ending["phase"]}
            marks[-1] = marks[-1]._replace(changes=marks[-1].changes | end)
        yield tuple(marks)


def thinned(full: Trail) -> Trail:
    """The marks with changes, and those at which the path bends: the swinging door algorithm."""
    kept, low, high = [full[0]], [-math.inf] * 2, [math.inf] * 2
    for previous, mark in pairwise(full):
        slopes = _slopes(kept[-1], mark)
        if previous is not kept[-1] and (previous.changes or any(not low[i] <= slopes[i] <= high[i] for i in (0, 1))):
            kept.append(previous)
            slopes, low, high = _slopes(previous, mark), [-math.inf] * 2, [math.inf] * 2
        slack = _SLACK / (mark.tick - kept[-1].tick)
        low, high = [max(low[i], slopes[i] - slack) for i in (0, 1)], [min(high[i], slopes[i] + slack) for i in (0, 1)]
    return (*kept, full[-1]) if full[1:] else full


def first_step_aside(recorded: Trail, full: Trail) -> tuple[Mark, Mark] | None:
    """Where the player was, and where it is, at the first tick at which the two are clearly not the same."""
    for start, end in pairwise(recorded):
        for now in full[max(start.tick, 0) : max(end.tick + 1, 0)] if end.tick > start.tick else ():
            x, y = (
                at + slope * (now.tick - start.tick) for at, slope in zip(start[1:3], _slopes(start, end), strict=True)
            )
            if max(abs(now.x - x), abs(now.y - y)) > _SLACK + 1:
                return Mark(now.tick, round(x), round(y)), now
    return None


def _slopes(start: Mark, end: Mark) -> tuple[float, float]:
    return (end.x - start.x) / (end.tick - start.tick), (end.y - start.y) / (end.tick - start.tick)


def _named(carried: Mapping[str, Any]) -> dict[str, Value]:
    found: dict[str, Value] = {"score": carried["score"], "lives": carried["lives"]}
    for group in ("vars", "items"):
        for name, value in plain_values(carried[group]).items():
            is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
            if not isinstance(value, float) or math.isfinite(value):
                found[f"{group}.{name}"] = int(value or 0) if is_whole else value
    return found
