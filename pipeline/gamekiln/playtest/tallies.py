"""What a set of runs adds up to."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from gamekiln.graph.model import Resolved
from gamekiln.playtest.profiles import PROFILES
from gamekiln.playtest.runs import Run, Spot

_Z_95 = 1.96
_SPOT_CELLS = 2
"""Events within this many cells of one another count as one place."""


class Tally(Resolved):
    runs: int
    wins: int
    deaths: int
    win_rate: float | None
    interval: tuple[float, float]
    """Wilson's 95% interval of the win rate."""
    seconds_to_win: float | None
    """The mean over the runs that won."""


class Place(Resolved):
    """Where the same thing happened, perhaps many times."""

    what: str
    column: int
    row: int
    count: int


def is_broken(run: Run) -> bool:
    """The engine hung or failed, so the run says nothing about how hard the level is."""
    return run.outcome in ("hung", "error")


def tally(runs: Sequence[Run]) -> Tally:
    times = [run.seconds for run in runs if run.won]
    return Tally(
        runs=len(runs),
        wins=len(times),
        deaths=sum(len(run.deaths) for run in runs),
        win_rate=round(len(times) / len(runs), 3) if runs else None,
        interval=wilson_interval(len(times), len(runs)),
        seconds_to_win=round(sum(times) / len(times), 1) if times else None,
    )


def by_profile(runs: Sequence[Run]) -> dict[str, Tally]:
    return {name: tally([run for run in runs if run.profile == name and not is_broken(run)]) for name in PROFILES}


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    spread = _Z_95 * math.sqrt(wins * (runs - wins) / runs + _Z_95**2 / 4) if runs else _Z_95**2 / 2
    middle, weight = wins + _Z_95**2 / 2, runs + _Z_95**2
    return round(max(0.0, (middle - spread) / weight), 3), round(min(1.0, (middle + spread) / weight), 3)


def places(events: Iterable[tuple[str, Spot]], tile_size: int) -> list[Place]:
    """The busiest first. Each is named by its busiest cell."""
    cells = Counter((what, spot.x // tile_size, spot.y // tile_size) for what, spot in events)
    merged: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
    for (what, column, row), count in sorted(cells.items(), key=lambda item: (-item[1], item[0])):
        near = (cell for cell in merged[what] if max(abs(cell[0] - column), abs(cell[1] - row)) <= _SPOT_CELLS)
        merged[what][next(near, (column, row))] += count
    found = [
        Place(what=what, column=column, row=row, count=count)
        for what, counts in merged.items()
        for (column, row), count in counts.items()
    ]
    return sorted(found, key=lambda place: (-place.count, place.column, place.row, place.what))
