"""A row of the map as the bits of one integer, so that a whole row is searched in a few operations."""

import re
from collections.abc import Iterable

_ONES = re.compile("1+")


def span(first: int, last: int) -> int:
    """Bits `first` to `last`, both included; those below zero are left out."""
    first = max(first, 0)
    return (2 << last) - (1 << first) if last >= first else 0


def spread(seeds: int, room: int) -> int:
    """The runs of `room` that hold a seed."""
    seeds &= room
    seeds |= ((room + seeds) ^ room) & room  # The carry runs up to the end of each run.
    step, passable = 1, room
    while seeds >> 1 & room & ~seeds:
        seeds |= seeds >> step & passable
        passable &= passable >> step
        step *= 2
    return seeds


def under_body(cells: int, width: int) -> int:
    """The places for a body's left edge at which it covers one of these cells."""
    covered = 1
    while covered < width:
        step = min(covered, width - covered)
        cells |= cells >> step
        covered += step
    return cells


def widened(bits: int, by: int) -> int:
    """Each run, longer by this much at both ends."""
    return under_body(bits << by, 2 * by + 1)


# Runs are found and joined as text: taking them off the integer one by one would cost the row's width for each.


def runs(bits: int) -> list[tuple[int, int]]:
    """The first and last bit of each run of ones."""
    return [(run.start(), run.end() - 1) for run in _ONES.finditer(f"{bits:b}"[::-1])]


def from_runs(ascending: Iterable[tuple[int, int]]) -> int:
    digits, length = [], 0
    for first, last in ascending:
        digits.append("0" * (first - length) + "1" * (last + 1 - first))
        length = last + 1
    return int("".join(digits)[::-1] or "0", 2)
