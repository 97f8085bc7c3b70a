"""A game is proved winnable by a replay that wins it from the title screen, in a fresh engine with no bot in it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from pydantic import Field

from gamekiln.graph.model import Resolved
from gamekiln.playtest.engine_run import PATIENCE, Cancelled, play, with_player
from gamekiln.playtest.jobs import Job, run_job
from gamekiln.playtest.replay import Carried, Replay, Segment
from gamekiln.playtest.runs import EXPERT, Attempt, Plan, Run
from gamekiln.playtest.trail import Trail, full_trails, plain_values, thinned
from gamekiln.playtest.words import Inputs
from gamekiln.system.files import digest

FIRST_EXTRA_SEED = 1000
MOST_LEVEL_VISITS = 200


class Entry(NamedTuple):
    level: str
    carried: Carried


class Verdict(NamedTuple):
    won: bool
    entered: tuple[Entry, ...]
    """The levels that the replay got into, in order."""
    ticks: int
    detail: str
    broken: bool = False
    """The engine hung or failed, so the replay was not judged."""
    score: int = 0
    replay: Replay | None = None
    """As much of it as was played, with trails: the form in which to keep it."""
    trails: tuple[Trail, ...] = ()
    """For each level entered, a mark for every tick."""

    @property
    def levels_finished(self) -> int:
        return len(self.entered) if self.won else max(0, len(self.entered) - 1)


class Proof(Resolved):
    replay: Replay | None
    detail: str
    reused: bool = False
    """The replay from before the edit still wins."""
    starts: dict[str, Carried] = Field(default_factory=dict)
    """What the player brought into each level that was reached."""
    broken: bool = False
    """The engine hung or failed on the way, so another try may end differently."""
    pack: str = ""
    """The SHA-256 of the pack that was played."""
    engine: str = ""
    """The version of the Godot that played it."""


def verify(
    replay: Replay, pack: bytes, godot: Sequence[str], cancelled: Cancelled = None, patience: float = PATIENCE
) -> Verdict:
    played = play(with_player(pack), godot, [], patience, cancelled, orders=replay.for_engine())
    entries = [each for each in played.reports if each.get("type") == "entered"]
    entered = tuple(Entry(each["level"], _carried(each["carried"])) for each in entries)
    ending = next((each for each in played.reports if each.get("type") == "replayed"), None)
    if ending is None or not entered:
        detail = played.problem or ("the engine hung" if played.hung else "the engine quit during the replay")
        return Verdict(False, entered, 0, detail, broken=True)
    if played.problem:
        return Verdict(False, entered, ending["ticks"], played.problem, broken=True)
    how = {"won": "wins", "lost": "loses"}.get(ending["phase"], "runs out")
    detail, trails = f"the replay {how} in {entered[-1].level}", tuple(full_trails(entries, ending))
    segments = tuple(
        Segment(level=each.level, inputs=_cut(each.inputs, trail[-1].tick), trail=thinned(trail))
        for each, entry, trail in zip(replay.segments, entered, trails, strict=False)
        if each.level == entry.level
    )
    used = Replay(segments=segments, start=replay.start) if segments else None
    return Verdict(ending["phase"] == "won", entered, ending["ticks"], detail, False, ending["score"], used, trails)


def _carried(reported: dict[str, Any]) -> Carried:
    """A game's own script may put anything in a variable."""
    return Carried.model_validate(reported | {"vars": plain_values(reported["vars"])})


def _cut(inputs: Inputs, ticks: int) -> Inputs:
    starts = accumulate((count for _, count in inputs), initial=0)
    return tuple(
        (frame, min(count, ticks - at)) for (frame, count), at in zip(inputs, starts, strict=False) if at < ticks
    )


def prove(
    plan: Plan,
    pack: bytes,
    godot: Sequence[str],
    *,
    runs: Sequence[Run] = (),
    previous: Replay | None = None,
    cancelled: Cancelled = None,
    patience: float = PATIENCE,
    play_more: Callable[[Sequence[Attempt]], Sequence[Run]] | None = None,
) -> Proof:
    """Tries what is known for each level first, and has the expert play a level only when all of that fails."""
    if not plan.has_goal():
        return Proof(replay=None, detail="no rule wins the game")
    known = _Candidates(plan, runs, previous)
    segments = list(previous.segments) if previous and previous.start is None else known.after([])
    while True:
        replay = Replay(segments=tuple(segments))
        verdict = verify(replay, pack, godot, cancelled, patience)
        starts = dict(reversed(verdict.entered))
        if verdict.won:
            replay = Replay(segments=replay.segments[: len(verdict.entered)])
            return Proof(replay=replay, detail=verdict.detail, reused=replay == previous, starts=starts)
        if verdict.broken or len(verdict.entered) > MOST_LEVEL_VISITS:
            return Proof(replay=None, detail=verdict.detail, starts=starts, broken=verdict.broken)
        here, good = verdict.entered[-1], segments[: verdict.levels_finished]
        known.rule_out(segments[len(good) : len(good) + 1], here.level)
        while not known.has(here.level):
            attempts = known.further_attempts(here)
            if not attempts:
                fault = known.faults.get(here.level)
                detail = f"no bot finished the level {here.level}" + (f": {fault}" if fault else "")
                return Proof(replay=None, detail=detail, starts=starts, broken=fault is not None)
            job = Job(pack_hash=digest(pack), plan=plan, attempts=attempts, timeout=patience)
            known.add(play_more(attempts) if play_more else run_job(job, pack, godot, cancelled))
        segments = known.after(good, here.level)


class _Candidates:
    """For each level, the inputs that may finish it, the most promising first."""

    def __init__(self, plan: Plan, runs: Sequence[Run], previous: Replay | None) -> None:
        self._order, self._retries = list(plan.levels), plan.retries
        self._segments: dict[str, list[Segment]] = defaultdict(list)
        self._batches: dict[str, int] = defaultdict(int)
        self.faults: dict[str, str] = {}
        for segment in previous.segments if previous else ():
            self._segments[segment.level].append(segment)
        self.add(runs)

    def add(self, runs: Sequence[Run]) -> None:
        for run in sorted(runs, key=lambda run: run.rank()):
            if run.won:
                self._segments[run.level].append(run.segment())
            elif run.is_broken:
                self._batches[run.level] = len(self._retries)
                self.faults[run.level] = run.detail

    def has(self, level: str) -> bool:
        return bool(self._segments[level])

    def rule_out(self, failed: Sequence[Segment], level: str) -> None:
        self._segments[level] = [each for each in self._segments[level] if each not in failed]

    def further_attempts(self, entry: Entry) -> tuple[Attempt, ...]:
        batch = self._batches[entry.level]
        self._batches[entry.level] += 1
        seeds = range(sum(self._retries[:batch]), sum(self._retries[: batch + 1]))
        return tuple(
            Attempt(level=entry.level, profile=EXPERT, seed=FIRST_EXTRA_SEED + seed, carried=entry.carried)
            for seed in seeds
        )

    def after(self, good: list[Segment], level: str | None = None) -> list[Segment]:
        """The segments that are known to work, then a guess for this level and for each one after it."""
        ahead = self._order[self._order.index(level) if level else 0 :]
        return good + [self._segments[name][0] if self.has(name) else Segment(level=name, inputs=()) for name in ahead]
