"""What a kit's driver is asked to play, what comes of it, and what a set of runs adds up to."""

import math
import statistics
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, ClassVar

from gamekiln.graph.model import Resolved
from gamekiln.playtest.replay import TICKS_PER_SECOND, Carried, Replay, Segment
from gamekiln.playtest.words import Inputs, cut_inputs

PROFILES = ("novice", "average", "expert")
"""The bots of a kit that has win rates."""
EXPERT = PROFILES[-1]
LIMIT = 60
_Z_95 = 1.96


class Attempt(Resolved):
    level: str
    profile: str = "solver"
    seed: int = 0
    """Seeds the bot's mistakes. The game always runs with its own seed, so that any win is a win of the real game."""
    carried: Carried = Carried()
    limit: int = LIMIT
    """Seconds after which a run of an endless game is stopped."""
    varies: bool = False
    """It is a further try for the proof, so the bot should not make the same choices as before."""


class Run(Attempt):
    outcome: str
    """`won`, `survived` (an endless game, to the limit), `hung`, `error`, or one of the kit's own."""
    detail: str = ""
    ticks: int = 0
    score: int = 0
    inputs: Inputs = ()
    visits: tuple[tuple[str, int], ...] = ()
    """In a region, each level that the run was in, and for how many ticks."""

    @property
    def won(self) -> bool:
        """The level or its region was finished: the game went on beyond it, or was won."""
        return self.outcome == "won"

    @property
    def is_broken(self) -> bool:
        """The engine hung or failed, so the run says nothing about the level."""
        return self.outcome in ("hung", "error")

    @property
    def lives_lost(self) -> int:
        return 0

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    def segments(self) -> tuple[Segment, ...]:
        if not self.visits:
            return (Segment(level=self.level, inputs=self.inputs),)
        starts = accumulate((ticks for _, ticks in self.visits), initial=0)
        # A level that a rule leaves at once plays no input, but a replay stops at a level that has none.
        return tuple(
            Segment(level=level, inputs=cut_inputs(self.inputs, ticks, start) or ((0, 1),))
            for (level, ticks), start in zip(self.visits, starts, strict=False)
        )

    def replay(self) -> Replay:
        return Replay(segments=self.segments(), start=self.carried)

    def rank(self) -> tuple[float, ...]:
        """Of a level's wins, the proof tries the lowest first."""
        return (self.ticks,)


class Plan(Resolved):
    """What `kits/KIT/bots/driver.gd` is told of a game. It writes one line of JSON for each attempt."""

    run_type: ClassVar[type[Run]] = Run
    """What it takes to hold such a line."""
    retries: ClassVar[tuple[int, ...]] = ()
    """The sizes of the batches of further expert runs that the proof asks for, of a level with no win yet."""
    kit: str
    levels: dict[str, Any]
    """In the order of play."""
    endless: bool = False
    """The game says that it has no end. Bots play for a score, and no proof is looked for."""
    regions: tuple[tuple[str, ...], ...] = ()
    """See `Playtester.regions`."""

    def region_of(self, level: str) -> tuple[str, ...]:
        return region_of(level, self.regions)

    def has_goal(self) -> bool:
        return not self.endless


def region_of(level: str, regions: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    """The levels that are played with this one, starting with that in which a run begins."""
    return next((region for region in regions if level in region), (level,))


class Tally(Resolved):
    runs: int
    wins: int
    deaths: int
    win_rate: float | None
    interval: tuple[float, float]
    """Wilson's 95% interval of the win rate."""
    seconds_to_win: float | None
    """The mean over the runs that won."""


def tally(runs: Sequence[Run]) -> Tally:
    times = [run.seconds for run in runs if run.won]
    return Tally(
        runs=len(runs),
        wins=len(times),
        deaths=sum(run.lives_lost for run in runs),
        win_rate=round(len(times) / len(runs), 3) if runs else None,
        interval=wilson_interval(len(times), len(runs)),
        seconds_to_win=round(sum(times) / len(times), 1) if times else None,
    )


def by_profile(runs: Sequence[Run]) -> dict[str, Tally]:
    return {name: tally([run for run in runs if run.profile == name and not run.is_broken]) for name in PROFILES}


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    spread = _Z_95 * math.sqrt(wins * (runs - wins) / runs + _Z_95**2 / 4) if runs else _Z_95**2 / 2
    middle, weight = wins + _Z_95**2 / 2, runs + _Z_95**2
    return round(max(0.0, (middle - spread) / weight), 3), round(min(1.0, (middle + spread) / weight), 3)


class Spread(Resolved):
    least: float
    median: float
    most: float


class Survival(Resolved):
    runs: int
    survived: int
    """The runs that were still going at the limit."""
    score: Spread
    seconds: Spread


def survival_by_profile(runs: Sequence[Run]) -> dict[str, Survival]:
    """A bot whose every run was broken is left out."""
    played = {name: [run for run in runs if run.profile == name and not run.is_broken] for name in PROFILES}
    return {
        name: Survival(
            runs=len(own),
            survived=sum(run.outcome == "survived" for run in own),
            score=_spread([run.score for run in own]),
            seconds=_spread([run.seconds for run in own]),
        )
        for name, own in played.items()
        if own
    }


def best_run(runs: Sequence[Run]) -> Run | None:
    """Of an endless game: the highest score, and then the longest life."""
    whole = (run for run in runs if run.inputs and not run.is_broken)
    return max(whole, key=lambda run: (run.score, run.ticks, -run.lives_lost), default=None)


def _spread(values: Sequence[float]) -> Spread:
    return Spread(least=round(min(values), 1), median=round(statistics.median(values), 1), most=round(max(values), 1))
