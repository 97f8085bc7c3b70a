"""Reads the bots' runs, and says which knobs to turn and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamekiln.playtest.knobs import Kind, Knob
from gamekiln.playtest.runs import Run

_DOMINANT = 0.35
"""A cause with this share of the harm is worth a change of its own."""
_LEAST_EVIDENCE = 3
_FALL = "fall"


class Advice(NamedTuple):
    knob: Knob
    reason: str


class Remedies(NamedTuple):
    aimed: list[Advice]
    """At the causes that the runs show."""
    general: list[Advice]
    """For when those are not enough."""
    last: list[Advice]


def to_ease(runs: Sequence[Run], knobs: Sequence[Knob], verdict: str) -> Remedies:
    deaths = Counter(death.cause for run in runs for death in run.deaths)
    fell = f"{deaths[_FALL]} of {deaths.total()} deaths were falls"
    aimed = list(_for_harm(runs, knobs)) if deaths[_FALL] <= (1 - _DOMINANT) * deaths.total() else []
    if deaths[_FALL] and deaths[_FALL] >= _DOMINANT * deaths.total():
        missed = [jump.late for run in runs for jump in run.missed_jumps]
        late, short = missed.count(True), missed.count(False)
        if late and late >= _DOMINANT * len(missed):
            aimed += _turn(knobs, "coyote", f"{fell}, and {late} jumps came after the ledge: more coyote time")
        if short and short >= _DOMINANT * len(missed):
            aimed += _turn(knobs, "jump", f"{fell}, and {short} jumps fell short: a little more jump")
    # Health is no help against a pit.
    health = _turn(knobs, "health", f"{verdict}: more health") if 2 * deaths[_FALL] < deaths.total() else []
    lives = _turn(knobs, "lives", f"{verdict}: more lives") if deaths else []
    return Remedies(aimed, health or lives, lives if health else [])


def to_harden(runs: Sequence[Run], knobs: Sequence[Knob], verdict: str) -> Remedies:
    aimed = [
        *_turn(knobs, "speed", f"{verdict}: a faster enemy"),
        *_turn(knobs, "fire rate", f"{verdict}: an enemy that fires more often"),
    ]
    health, lives = [], _turn(knobs, "lives", f"{verdict}: fewer lives")
    if any(run.hits or any(death.cause != _FALL for death in run.deaths) for run in runs):
        aimed += _turn(knobs, "hurtbox", f"{verdict}: a stricter hurtbox")
        health = _turn(knobs, "health", f"{verdict}: less health")
    if any(jump.late for run in runs for jump in run.missed_jumps):
        aimed += _turn(knobs, "coyote", f"{verdict}: less coyote time")
    return Remedies(aimed, health or lives, lives if health else [])


def _for_harm(runs: Sequence[Run], knobs: Sequence[Knob]) -> Iterator[Advice]:
    harm = Counter(
        event.cause for run in runs for event in (*run.hits, *run.deaths) if event.cause not in (_FALL, "rule")
    )
    for cause, count in harm.most_common():
        if count < max(_LEAST_EVIDENCE, _DOMINANT * harm.total()):
            return
        share = f"{cause} dealt {count} of {harm.total()} hits"
        own = [knob for knob in knobs if knob.entity == cause]
        calmer = [
            *_turn(own, "speed", f"{share}: it is slower"),
            *_turn(own, "fire rate", f"{share}: it fires less often"),
        ]
        yield from calmer or _turn(knobs, "hurtbox", f"{share}: a kinder hurtbox")


def _turn(knobs: Sequence[Knob], kind: Kind, reason: str) -> list[Advice]:
    return [Advice(knob, reason) for knob in knobs if knob.kind == kind]
