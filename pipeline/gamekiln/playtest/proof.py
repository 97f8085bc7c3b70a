"""A game is proved winnable by a replay that wins it from the title screen, in a fresh engine with no bot in it."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from pydantic import Field

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.model import Resolved
from gamekiln.playtest.engine_run import PATIENCE, Cancelled, cores, play, with_player
from gamekiln.playtest.jobs import Job, run_job
from gamekiln.playtest.own_wins import Recording, how_astray, where_it_began
from gamekiln.playtest.replay import Carried, Replay, Segment
from gamekiln.playtest.report import Astray, RecordingReport
from gamekiln.playtest.route import Entry, Search, Step
from gamekiln.playtest.runs import Attempt, Plan, Run
from gamekiln.playtest.trail import Trail, full_trails, thinned
from gamekiln.playtest.words import cut_inputs
from gamekiln.system.files import digest

_HUNG = "the engine hung"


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
    hindsight: list[str] = Field(default_factory=list, exclude=True)
    """Where recordings with no trail part from that replay. A clean build could not tell, so no file holds it."""
    starts: dict[str, Carried] = Field(default_factory=dict)
    """What the player brought into each level that was reached."""
    held_up_in: str = ""
    """The level beyond which the search did not get."""
    broken: bool = False
    """The engine hung or failed on the way, so another try may end differently."""
    pack: str = ""
    """The SHA-256 of the pack that was played."""
    engine: str = ""
    """The version of the Godot that played it."""
    route: list[tuple[str, str | None]] = Field(default_factory=list)
    """Each level that was finished, as far as the search got, and the recording that did it, if no bot did."""
    recordings: list[RecordingReport] = Field(default_factory=list)
    warnings: list[Diagnostic] = Field(default_factory=list)
    """Of the recordings."""
    may_differ: bool = False
    """A recording hung the engine, which may not happen again."""


def verify(
    replay: Replay, pack: bytes, godot: Sequence[str], cancelled: Cancelled = None, patience: float = PATIENCE
) -> Verdict:
    played = play(with_player(pack), godot, [], patience, cancelled, orders=replay.for_engine())
    entries = [each for each in played.reports if each.get("type") == "entered"]
    entered = tuple(Entry(each["level"], Carried.reported(each["carried"])) for each in entries)
    ending = next((each for each in played.reports if each.get("type") == "replayed"), None)
    if ending is None or not entered:
        detail = played.problem or (_HUNG if played.hung else "the engine quit during the replay")
        return Verdict(False, entered, 0, detail, broken=True)
    if played.problem:
        return Verdict(False, entered, ending["ticks"], played.problem, broken=True)
    how = {"won": "wins", "lost": "loses"}.get(ending["phase"], "runs out")
    detail, trails = f"the replay {how} in {entered[-1].level}", tuple(full_trails(entries, ending))
    # A level that a rule leaves at once plays none of its input, but a replay stops at a level that has none.
    segments = tuple(
        Segment(level=each.level, inputs=cut_inputs(each.inputs, trail[-1].tick or 1), trail=thinned(trail))
        for each, entry, trail in zip(replay.segments, entered, trails, strict=False)
        if each.level == entry.level
    )
    used = Replay(segments=segments, start=replay.start) if segments else None
    return Verdict(ending["phase"] == "won", entered, ending["ticks"], detail, False, ending["score"], used, trails)


def prove(
    plan: Plan,
    pack: bytes,
    godot: Sequence[str],
    *,
    runs: Sequence[Run] = (),
    previous: Replay | None = None,
    recordings: Sequence[Recording] = (),
    cancelled: Cancelled = None,
    patience: float = PATIENCE,
    play_more: Callable[[Sequence[Attempt]], Sequence[Run]] | None = None,
) -> Proof:
    """Tries the recordings, then the bots' known wins, and has the expert play a level only when all of those fail."""
    if plan.endless or not (plan.has_goal() or recordings):
        return Proof(replay=None, detail="no rule wins the game")

    def play_here(attempts: Sequence[Attempt]) -> Sequence[Run]:
        job = Job(pack_hash=digest(pack), plan=plan, attempts=tuple(attempts), timeout=patience)
        return run_job(job, pack, godot, cancelled)

    prover = _Prover(plan, recordings, lambda replay: verify(replay, pack, godot, cancelled, patience))
    # A segment with a trail was a recording's. It counts only for as long as that is there.
    prover.search.add([each for each in previous.segments if not each.trail] if previous else [])
    prover.search.add_runs(runs)
    proof = prover.proof(*prover.find(play_more or play_here))
    if previous is None:
        return proof
    reused = proof.replay == previous and not recordings
    return proof.model_copy(update={"reused": reused, "hindsight": list(prover.hindsight(previous))})


class _Prover:
    def __init__(self, plan: Plan, recordings: Sequence[Recording], verify: Callable[[Replay], Verdict]) -> None:
        self.search, self._plan, self._levels, self._verify = Search(plan), plan, list(plan.levels), verify
        self._recordings = {each.file: each for each in recordings}
        self._steps = {each.file: self.search.add(each.replay.segments, each.file) for each in recordings}
        self._alone: dict[Step, Verdict] = {}
        """How each step's recording went by itself, if it got as far as that step."""
        self._failures: dict[Step, Verdict] = {}
        """The first play from the title screen that ended in each step."""
        self._joined: set[Step] = set()
        """The steps that finished their levels in such a play."""

    def find(self, play_more: Callable[[Sequence[Attempt]], Sequence[Run]]) -> tuple[Sequence[Step], Verdict]:
        """The steps of the last play, which won or broke the engine if any did."""
        steps, verdict = self._play([], self.search.guess())
        used = {step.file for step in steps[: verdict.levels_finished]} if verdict.won else set()
        whole = self._play_alone([file for file in self._steps if file not in used])
        if whole and not verdict.won:
            return whole
        while not verdict.won and not _is_fatal(steps, verdict) and (move := self.search.next_move()):
            place, step = move
            if step:
                steps, verdict = self._play(place.route, self.search.guess([*place.route, step]))
            else:
                self.search.add_runs(play_more(self.search.attempts(place)))
        return steps, verdict

    def proof(self, steps: Sequence[Step], verdict: Verdict) -> Proof:
        replay, detail, broken, entered = None, verdict.detail, _is_fatal(steps, verdict), list(verdict.entered)
        route = steps[: verdict.levels_finished]
        if verdict.won and verdict.replay:
            played = zip(route, verdict.replay.segments, strict=False)
            replay = Replay(segments=tuple(cut if step.file else step.segment for step, cut in played))
        elif not broken:
            place = self.search.furthest()
            route, entered, fault = place.route, list(place.entered), self.search.faults.get(place.entry.level)
            who = "no recording or bot" if self._recordings else "no bot"
            in_region = self._plan.region_of(place.entry.level)[1:]
            goes_round = in_region or any(step.finishes.get(place.entry.key) for step in place.tried)
            did = "found a way to a win from" if goes_round else "finished"
            detail = f"{who} {did} the level {place.entry.level}" + (f": {fault}" if fault else "")
            broken = fault is not None
        reports, warnings = [], []
        for file, recording in self._recordings.items():
            strayed = list(self._strayed(recording, route, is_proved=replay is not None))
            levels = [step.segment.level for step in route if step.file == file]
            reports.append(RecordingReport(file=file, levels=levels, astray=[each for _, each in strayed]))
            warnings += [recording.astray_warning(index, each) for index, each in strayed]
        return Proof(
            replay=replay,
            detail=detail,
            starts=dict(reversed(entered)),
            held_up_in="" if replay or not entered else entered[-1].level,
            broken=broken,
            route=[(step.segment.level, step.file or None) for step in route],
            recordings=reports,
            warnings=warnings,
            may_differ=any(each.detail == _HUNG for each in (*self._alone.values(), *self._failures.values())),
        )

    def hindsight(self, previous: Replay) -> Iterator[str]:
        for step, failure in self._failures.items():
            if step.file and not (step.segment.trail or step in self._joined or failure.broken):
                for seen in previous.segments:
                    is_same = (seen.level, seen.inputs) == (
                        step.segment.level,
                        cut_inputs(step.segment.inputs, seen.ticks),
                    )
                    ruler = self._recordings[step.file].ruler
                    if is_same and seen.trail and (found := how_astray(seen, failure.trails[-1], ruler)):
                        where = f"at tick {found.tick} of the level {found.level}"
                        yield f"{step.file} parts from the last proof {where}: {found.detail}."

    def _play(self, route: Sequence[Step], steps: Sequence[Step]) -> tuple[Sequence[Step], Verdict]:
        """`steps` begin with the route, which is known to work."""
        verdict = self._verify(Replay(segments=tuple(step.segment for step in steps)))
        ahead = steps[len(route) :]
        if verdict.broken and ahead[1:] and any(step.file for step in ahead):
            return self._play(route, steps[: len(route) + 1])  # To learn whose fault it is.
        entered = verdict.entered[: len(steps)] if verdict.broken else verdict.entered
        finished = len(entered) - 1 if verdict.broken else verdict.levels_finished
        self.search.learn(steps, entered, finished)
        self._joined.update(steps[: max(finished, 0)])
        if 0 <= finished < min(len(steps), len(entered)) and steps[finished].segment.level == entered[-1].level:
            self._failures.setdefault(steps[finished], verdict)
        return steps, verdict

    def _play_alone(self, files: Sequence[str]) -> tuple[Sequence[Step], Verdict] | None:
        """Plays each recording as it was made. Gives the first that wins from the title screen, if any does."""
        replays = {file: self._recordings[file].replay for file in files}
        replays = {
            file: each if each.start or level == self._levels[0] else Replay(segments=each.segments, start=Carried())
            for file, each in replays.items()
            if (level := each.segments[0].level) in self._levels
        }
        with ThreadPoolExecutor(cores()) as pool:
            verdicts = dict(zip(replays, pool.map(self._verify, replays.values()), strict=True))
        for file, verdict in verdicts.items():
            for at, (step, entry) in enumerate(zip(self._steps[file], verdict.entered, strict=False)):
                # A script error does not stop the engine, so it could have been in any of several levels.
                if step.segment.level == entry.level and not (verdict.broken and self._steps[file][1:]):
                    step.finishes.setdefault(entry.key, at < verdict.levels_finished and not verdict.broken)
                    self._alone[step] = verdict
        won = (file for file, verdict in verdicts.items() if verdict.won and replays[file].start is None)
        return next(((self._steps[file], verdicts[file]) for file in won), None)

    def _strayed(self, recording: Recording, route: Sequence[Step], is_proved: bool) -> Iterator[tuple[int, Astray]]:
        """By segment. One that works by itself is told of only if that leaves its level to the bots, or unproved."""
        recorded = {step.segment.level for step in route if step.file}
        for index, step in enumerate(self._steps[recording.file]):
            level, alone, failure = step.segment.level, self._alone.get(step), self._failures.get(step)
            if step in self._joined or step in route or not step.segment.inputs:
                continue
            segment = step.segment
            if alone and (alone.broken or index >= alone.levels_finished):
                failure = alone
            elif alone and alone.replay:
                segment = alone.replay.segments[index]
                failure = None if is_proved and level in recorded else failure
            if failure and failure.broken:
                yield index, Astray(level=level, tick=None, detail=failure.detail)
            elif failure and (found := how_astray(segment, failure.trails[-1], recording.ruler)):
                if step.is_bound and failure is alone:
                    began = where_it_began(recording.replay.segments[: index + 1], failure.trails)
                    found = found.model_copy(update={"detail": found.detail + began})
                yield index, found


def _is_fatal(steps: Sequence[Step], verdict: Verdict) -> bool:
    """A recording that breaks the engine is only set aside."""
    return verdict.broken and not (verdict.entered and steps[-1].file)
