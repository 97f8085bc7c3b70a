"""A row of the map as the bits of one integer, so that a whole row is searched in a few operations."""

from collections.abc import Iterator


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


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def runs(bits: int) -> Iterator[tuple[int, int]]:
    """The first and last bit of each run of ones."""
    while bits:
        first = lowest(bits)
        rest = bits + (1 << first)
        yield first, lowest(rest) - 1
        bits &= rest
