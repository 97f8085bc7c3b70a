"""Moves a game's win rates toward those of its difficulty, keeping only what holds on seeds it was not chosen on."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from gamekiln.graph.patches import Change
from gamekiln.playtest.runs import PROFILES, Run, by_profile

Path = tuple[str, ...]
Rates = Mapping[str, float]
Tuning = Mapping[Path, Change]

TARGETS: dict[int, Rates] = {
    difficulty: dict(zip(PROFILES, rates, strict=True))
    for difficulty, rates in enumerate(
        [(0.95, 1.0, 1.0), (0.8, 0.95, 1.0), (0.6, 0.85, 1.0), (0.35, 0.65, 0.95), (0.15, 0.4, 0.85)], start=1
    )
}
"""The share of tries at a level that each bot should win."""
CLOSE_ENOUGH = 0.1
_FIRST_SEED = 10_000
"""Clear of the seeds of the playtest and the proof, so that the report is a fair check too."""
_STRENGTHS = ((1, 0, 0), (2, 1, 0), (3, 2, 2))
"""Steps of the aimed, general and last remedies in each candidate, the gentlest first."""


class Knob(NamedTuple):
    kind: str
    entity: str
    path: Path
    original: float
    """The value that the game's author gave it."""
    kinder: float
    """One step toward an easier game."""
    low: float
    high: float

    def turned(self, value: float, steps: int) -> float:
        """`steps` toward easier, or toward harder if negative."""
        moved = round(min(max(value + steps * self.kinder, self.low), self.high), 3)
        return int(moved) if moved == int(moved) else moved


class Advice(NamedTuple):
    knob: Knob
    reason: str


class Remedies(NamedTuple):
    aimed: list[Advice]
    """At the causes that the runs show."""
    general: list[Advice]
    """For when those are not enough."""
    last: list[Advice]


Adviser = Callable[[Sequence[Any], Sequence[Knob], str], Remedies]
"""Reads the bots' runs, and says which of the knobs to turn. Each reason may quote the verdict."""


class Knobs(NamedTuple):
    every: Sequence[Knob]
    to_ease: Adviser
    to_harden: Adviser


class Trials(Protocol):
    def allows(self, tuning: Tuning) -> bool:
        """Whether the game is still valid with it, and the audit finds nothing new."""

    def play(self, tuning: Tuning, seeds: range) -> list[Run]: ...

    def proves(self, tuning: Tuning, runs: Sequence[Run]) -> bool: ...


class Tuned(NamedTuple):
    tuning: Tuning
    log: list[str]
    """What each round found, in words."""


def tune(trials: Trials, knobs: Knobs, targets: Rates, rounds: int, runs_each: int) -> Tuned:
    """Each round chooses on one set of seeds and is judged on the next, which the round after it then chooses on."""
    seed_sets = (range(first, first + runs_each) for first in range(_FIRST_SEED, 2**31, runs_each))
    tuning: Tuning = {}
    seeds = next(seed_sets)
    runs = trials.play(tuning, seeds)
    log = [f"Aiming for {in_words(targets)}. Untuned: {in_words(rates(runs))}."]
    for number in range(1, rounds + 1):
        if distance(runs, targets) <= CLOSE_ENOUGH:
            log.append("That is close enough.")
            break
        chosen = _choose(trials, _candidates(tuning, runs, knobs, targets), seeds, runs, targets)
        if chosen is None:
            log.append(f"Round {number}: no change within the tuner's bounds came closer; that is up to the levels.")
            break
        seeds, seemed_too_hard = next(seed_sets), _is_too_hard(runs, targets)
        runs, changed = trials.play(tuning, seeds), trials.play(chosen, seeds)
        compared = f"on fresh seeds, {in_words(rates(changed), rates(runs))}"
        if distance(changed, targets) >= distance(runs, targets):
            log.append(f"Round {number} dropped, as it is no closer: {compared}.")
        elif _is_too_hard(runs, targets) != seemed_too_hard:  # It pushes the wrong way, so it came closer by luck.
            seemed = "hard" if seemed_too_hard else "easy"
            log.append(f"Round {number} dropped, as the game no longer seems too {seemed}: {compared}.")
        elif not trials.proves(chosen, changed):
            log.append(f"Round {number} dropped, as the game was not proved winnable with it.")
        else:
            log.append(f"Round {number} kept: {compared}.")
            tuning, runs = chosen, changed
    return Tuned(tuning, log)


def rates(runs: Sequence[Run]) -> Rates:
    return {name: tally.win_rate or 0 for name, tally in by_profile(runs).items()}


def distance(runs: Sequence[Run], targets: Rates) -> float:
    """The root mean square of the three bots' misses."""
    return math.sqrt(sum((rate - targets[name]) ** 2 for name, rate in rates(runs).items()) / len(targets))


def in_words(now: Rates, before: Rates | None = None) -> str:
    return ", ".join(f"{name} {f'{before[name]:.0%} -> ' if before else ''}{rate:.0%}" for name, rate in now.items())


def _choose(
    trials: Trials, candidates: Iterator[Tuning], seeds: range, runs: list[Run], targets: Rates
) -> Tuning | None:
    best, least, tried = None, distance(runs, targets), []
    for candidate in candidates:
        values = {path: change.value for path, change in candidate.items()}
        if values in tried or not trials.allows(candidate):
            continue
        tried.append(values)
        played = trials.play(candidate, seeds)
        if (found := distance(played, targets)) < least:
            best, least = candidate, found
        if least <= CLOSE_ENOUGH or _is_too_hard(played, targets) != _is_too_hard(runs, targets):
            break  # A stronger one would only overshoot.
    return best


def _is_too_hard(runs: Sequence[Run], targets: Rates) -> bool:
    return sum(rates(runs).values()) < sum(targets.values())


def _candidates(tuning: Tuning, runs: Sequence[Run], knobs: Knobs, targets: Rates) -> Iterator[Tuning]:
    direction = 1 if _is_too_hard(runs, targets) else -1
    now = rates(runs)
    worst = max(now, key=lambda name: direction * (targets[name] - now[name]))
    verdict = (
        f"too {'hard' if direction > 0 else 'easy'} ({worst} won {now[worst]:.0%}, the aim is {targets[worst]:.0%})"
    )
    movable = [knob for knob in knobs.every if knob.turned(_value(tuning, knob), direction) != _value(tuning, knob)]
    advise = knobs.to_ease if direction > 0 else knobs.to_harden
    groups = [group for group in advise(runs, movable, verdict) if group]
    for strengths in _STRENGTHS:
        candidate = tuning
        for group, steps in zip(groups, strengths, strict=False):
            candidate = _applied(candidate, group, direction * steps)
        if candidate != tuning:
            yield candidate


def _applied(tuning: Tuning, advice: Sequence[Advice], steps: int) -> Tuning:
    changes = dict(tuning)
    for knob, reason in advice if steps else ():
        value = knob.turned(_value(tuning, knob), steps)
        if value == knob.original:
            changes.pop(knob.path, None)
        elif (value - knob.original) * steps * knob.kinder < 0:  # Only part of an earlier change is taken back.
            changes[knob.path] = tuning[knob.path]._replace(value=value)
        else:
            changes[knob.path] = Change(knob.path, value, f"{reason} (it was {knob.original:g})")
    return changes


def _value(tuning: Tuning, knob: Knob) -> float:
    return tuning[knob.path].value if knob.path in tuning else knob.original
