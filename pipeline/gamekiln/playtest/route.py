"""Which recordings and bots' wins to join next, in the search for a way from the title screen to the end.

A level plays the same however it was reached, given what is brought into it. So the search is over such entries, and
each input for a level leads from one entry to another, or nowhere. Within a region, an input suits only the entry that
it was played from, so the steps of a journey stay together.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from gamekiln.playtest.replay import Carried, Segment
from gamekiln.playtest.runs import EXPERT, Attempt, Plan, Run

FIRST_EXTRA_SEED = 1000
MOST_LEVEL_VISITS = 500
_MOST_LONG_SHOTS = 24
_MOST_ENTRIES_FOR_EXPERT = 3
"""Of one level."""


class Entry(NamedTuple):
    level: str
    carried: Carried

    @property
    def key(self) -> str:
        return json.dumps([self.level, self.carried.model_dump()], sort_keys=True)


@dataclass(eq=False)
class Step:
    """An input for one level: a segment of the recording `file`, or a bot's."""

    segment: Segment
    file: str = ""
    following: "Step | None" = None
    """What came after it when it was played."""
    is_bound: bool = False
    """It goes on with a journey through a region, and is meant to follow the step before it."""
    is_futile: bool = False
    """It is part of a journey that did not win. That may still lead to where a recording starts."""
    finishes: dict[str, bool] = field(default_factory=dict)
    """Whether it finished the level, by the key of each entry from which it has been played."""

    @property
    def is_stale(self) -> bool:
        return bool(self.finishes) and not any(self.finishes.values())

    @property
    def goes_on(self) -> bool:
        """It is a bot's, and not the last of its journey."""
        return not self.file and self.following is not None and self.following.is_bound


@dataclass(eq=False)
class Place:
    """An entry that has been reached from the title screen."""

    entered: tuple[Entry, ...]
    """On the way there, and itself."""
    route: tuple[Step, ...]
    is_new: bool
    """No place before it was the same but for the score and the lives."""
    tried: set[Step] = field(default_factory=set)
    is_passed: bool = False
    batches: int = 0

    @property
    def entry(self) -> Entry:
        return self.entered[-1]


class _Promise(IntEnum):
    ONWARD = 0
    OTHER_RECORDING = 1
    """Of a level that has been passed. It may leave what a later level needs."""
    EXPERT = 2
    OUT_OF_TURN = 3
    """From the middle of a recorded journey."""
    OTHER_BOT = 4
    OTHER_SCORE = 5


class Search:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._steps: dict[str, list[Step]] = defaultdict(list)
        self._places: dict[str, Place] = {}
        self._outlines: set[str] = set()
        self._long_shots = 0
        self._known: set[tuple[Segment, ...]] = set()
        self._played: set[str] = set()
        self.faults: dict[str, str] = {}
        """By level, why the engine could not play a bot's run."""

    def add(self, segments: Sequence[Segment], file: str = "") -> list[Step]:
        steps = [Step(segment, file) for segment in segments]
        for step, following in zip(steps, [*steps[1:], None], strict=False):
            step.following, level = following, step.segment.level
            self._steps[level].append(step)
            if following and following.segment.level != level:
                following.is_bound = following.segment.level in self._plan.region_of(level)
        return steps

    def add_runs(self, runs: Sequence[Run]) -> None:
        self._played.update(run.level for run in runs)
        for run in sorted(runs, key=lambda run: run.rank()):
            segments = run.segments()
            is_known = segments in self._known or any((step.segment,) == segments for step in self._steps[run.level])
            if run.won and not is_known:
                self._known.add(segments)
                self.add(segments)
            elif run.is_broken:
                self.faults[run.level] = run.detail
        for level in sorted({run.level for run in runs if run.visits} - {run.level for run in runs if run.won}):
            self._add_futile([run for run in runs if run.level == level and not run.is_broken])

    def _add_futile(self, runs: Sequence[Run]) -> None:
        """Of journeys that did not win, the one that saw the most, if that includes a level that is recorded."""
        recorded = {level for level, steps in self._steps.items() if any(step.file for step in steps)}
        useful = [run for run in runs if any(level in recorded for level, _ in run.visits[1:])]
        if widest := max(useful, key=lambda run: (len(dict(run.visits)), run.profile == EXPERT), default=None):
            for step in self.add(widest.segments()):
                step.is_futile = True

    def guess(self, route: Sequence[Step] = ()) -> list[Step]:
        """The route, and then the most promising step for each level after it."""
        order, steps = list(self._plan.levels), list(route)
        while True:
            last = steps[-1] if steps else None
            at = max(map(order.index, self._plan.region_of(last.segment.level))) + 1 if last else 0
            if last and last.following and last.following.segment.level in order and last.following not in steps:
                level = last.following.segment.level
            elif at < len(order):
                level = order[at]
            else:
                return steps
            steps += self._choices(level, steps)[:1] or [Step(Segment(level=level, inputs=()))]
            if len(steps) > len(order) + MOST_LEVEL_VISITS:
                return steps

    def learn(self, steps: Sequence[Step], entered: Sequence[Entry], finished: int) -> None:
        """The steps were played from the title screen, and the first `finished` of them finished their levels."""
        keys = [entry.key for entry in entered]
        for at, entry in enumerate(entered):
            place = self._place(keys[at], entered[: at + 1], steps[:at])
            if at == len(steps) or steps[at].segment.level != entry.level:
                return
            place.tried.add(steps[at])
            steps[at].finishes[keys[at]] = at < finished
            end = next((each for each in range(at, len(steps)) if not steps[each].goes_on), len(steps))
            goes_round = steps[at].is_futile or {*keys[at + 1 : at + 2]} & {*keys[:at]}
            place.is_passed |= end < finished and not goes_round

    def next_move(self) -> tuple[Place, Step | None] | None:
        """A step to try from a place. With no step, the expert is to play there."""
        # Bots' other wins matter if the search is held up in a level that a recording wins from another start.
        hopeful = any(step.file and not step.is_stale for step in self._steps[self.furthest().entry.level])
        moves = [(place, *move) for place in self._places.values() for move in self._moves(place, hopeful)]
        ranked = []
        for place, promise, step in moves:
            repeats = max(Counter([*place.route, step]).values()) - 1
            is_long_shot = promise > _Promise.EXPERT or (repeats > 0 and promise > _Promise.ONWARD)
            if not is_long_shot or self._long_shots < _MOST_LONG_SHOTS:
                ranked.append(
                    ((promise + repeats, -len(place.route), -place.entry.carried.score), is_long_shot, place, step)
                )
        if not ranked:
            return None
        _, is_long_shot, place, step = min(ranked, key=lambda each: each[0])
        self._long_shots += is_long_shot
        place.tried |= {step} if step else set()
        return place, step

    def attempts(self, place: Place) -> tuple[Attempt, ...]:
        retries, (level, carried) = self._plan.retries, place.entry
        place.batches += 1
        seeds = range(sum(retries[: place.batches - 1]), sum(retries[: place.batches]))
        varies = level in self._played  # A first try that dithered on purpose would be the run that is filmed.
        return tuple(
            Attempt(level=level, profile=EXPERT, seed=FIRST_EXTRA_SEED + seed, carried=carried, varies=varies)
            for seed in seeds
        )

    def furthest(self) -> Place:
        order = list(self._plan.levels)

        def progress(place: Place) -> tuple[int, ...]:
            levels = {place.entry.level, *(step.segment.level for step in place.route)}
            return len(levels), not place.is_passed, order.index(place.entry.level)

        return max(self._places.values(), key=progress)

    def _place(self, key: str, entered: Sequence[Entry], route: Sequence[Step]) -> Place:
        if key not in self._places:
            entry = entered[-1]
            visit = sum(step.segment.level == entry.level for step in route)
            outline = json.dumps([entry.level, visit, entry.carried.vars, entry.carried.items], sort_keys=True)
            self._places[key] = Place(tuple(entered), tuple(route), outline not in self._outlines)
            self._outlines.add(outline)
        return self._places[key]

    def _choices(self, level: str, route: Sequence[Step], key: str = "") -> list[Step]:
        """The steps for a level, the most promising first."""
        following = route[-1].following if route else None

        def doubts(step: Step) -> tuple[bool, ...]:
            in_turn = step is following or bool(step.finishes.get(key))
            goes_on = step is following and step.is_bound and not step.is_futile
            is_stale, is_astray = step.is_stale and not key, step.is_bound and step is not following
            return (
                is_stale,
                not goes_on,
                is_astray,
                not step.file,
                step.is_futile,
                step in route,
                not in_turn,
                step.is_stale,
            )

        def may_follow(step: Step) -> bool:
            if step.file or step is following:
                return True
            # A futile journey could else take turns with a recording for ever.
            is_again = step.is_futile and step in route
            return not (step.is_bound or is_again or (route and route[-1].goes_on))

        return sorted((x for x in self._steps[level] if x.finishes.get(key, True) and may_follow(x)), key=doubts)

    def _moves(self, place: Place, other_bots: bool) -> Iterator[tuple[_Promise, Step | None]]:
        if len(place.route) >= len(self._plan.levels) + MOST_LEVEL_VISITS:
            return
        level, least = place.entry.level, _Promise.ONWARD if place.is_new else _Promise.OTHER_SCORE
        for step in self._choices(level, place.route, place.entry.key):
            if step in place.tried:
                continue
            if step.is_bound and not (place.route and place.route[-1].following is step):
                yield max(least, _Promise.OUT_OF_TURN), step
            elif not place.is_passed:
                yield least, step
            elif step.file:
                yield max(least, _Promise.OTHER_RECORDING), step
            elif other_bots:
                yield max(least, _Promise.OTHER_BOT), step
        can_play = self._plan.has_goal() and place.batches < len(self._plan.retries) and level not in self.faults
        if can_play and not place.is_passed and not (place.route and place.route[-1].goes_on):
            others = sum(each.batches > 0 for each in self._places.values() if each.entry.level == level)
            if place.batches or others < _MOST_ENTRIES_FOR_EXPERT:
                yield max(least, _Promise.EXPERT), None
