"""How the bots did in each level, and what the tuner may do about it."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from gamekiln.graph.model import Game, Level
from gamekiln.playtest.report import LevelReport, RunSummary, literal, rates_table, replay_path, table
from gamekiln.playtest.runs import Plan, Run, Tally, by_profile
from gamekiln.playtest.tuner import Advice, Knob, Knobs, Path, Remedies

_LOSSES = {"descend_after": "reached the line", "shots": "out of shots"}
"""The outcome that each knob bears on."""


class Shooting(Run):
    """Its outcome is `won`, `reached the line`, `out of shots`, `stopped by a rule` or `gave up`."""

    shots: int = 0
    left: int = 0

    @property
    def lives_lost(self) -> int:
        return int(self.outcome in _LOSSES.values())


class ShootingPlan(Plan):
    run_type: ClassVar[type[Run]] = Shooting
    retries: ClassVar[tuple[int, ...]] = (4, 12)


class ShotsSummary(RunSummary):
    shots: int
    left: int
    """Bubbles that were still to be cleared."""


class BubblesReport(LevelReport):
    profiles: dict[str, Tally]
    shots_to_win: float | None
    """The median over the runs that won."""
    runs: list[ShotsSummary]

    def markdown(self, alone: bool) -> Iterator[str]:
        yield f"## {'Runs' if alone else literal(self.label)}"
        if not alone:
            yield rates_table(self.profiles)
        if self.shots_to_win is not None:
            yield f"Shots to win, at the median: {self.shots_to_win:g}."
        rows = (
            (x.profile, x.seed, x.outcome, x.shots, x.left, x.score, f"`{x.replay}`" * bool(x.replay))
            for x in self.runs
        )
        yield table(("Bot", "Seed", "Outcome", "Shots", "Left", "Score", "Replay"), rows)


def level_report(level: Level, runs: Sequence[Shooting]) -> BubblesReport:
    summaries = [
        ShotsSummary(
            **run.model_dump(include=set(ShotsSummary.model_fields)),
            seconds=round(run.seconds, 2),
            replay=replay_path(run) if run.inputs else None,
        )
        for run in runs
    ]
    wins = [run.shots for run in runs if run.won]
    median = statistics.median(wins) if wins else None
    return BubblesReport(
        name=level.name, title=level.title, profiles=by_profile(runs), shots_to_win=median, runs=summaries
    )


def knobs(game: Game, overridden: Sequence[Path]) -> Knobs:
    """Each level's patience and its shots, where it has them. A knob's `entity` is its level."""
    every = []
    for level in game.levels:
        place = ("level",) if level.path == "level" else ("levels", level.name)
        misses, shots = level.own["descend_after"], level.own["shots"]
        if misses:
            bounds = max(1, misses // 3), min(30, misses * 3)
            every.append(Knob("descend_after", level.name, (*place, "descend_after"), misses, 1, *bounds))
        if shots:
            bounds = max(1, shots // 2), min(300, shots * 2)
            every.append(Knob("shots", level.name, (*place, "shots"), shots, max(1, shots // 10), *bounds))
    free = [knob for knob in every if not any(knob.path[: len(path)] == path for path in overridden)]
    return Knobs(free, _to_ease, _to_harden)


def _to_ease(runs: Sequence[Shooting], movable: Sequence[Knob], verdict: str) -> Remedies:
    ends = Counter((run.level, run.outcome) for run in runs)
    aimed = [
        Advice(knob, f"{verdict}: {count} runs ended with '{_LOSSES[knob.kind]}'")
        for knob in movable
        if (count := ends[knob.entity, _LOSSES[knob.kind]])
    ]
    return Remedies(aimed, [], [])


def _to_harden(runs: Sequence[Shooting], movable: Sequence[Knob], verdict: str) -> Remedies:
    """Never a level that the expert already fails, since the game must stay winnable."""
    hard = {run.level for run in runs if run.profile == "expert" and not run.won}
    return Remedies([Advice(knob, verdict) for knob in movable if knob.entity not in hard], [], [])
