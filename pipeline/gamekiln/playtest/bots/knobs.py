"""The values that the tuner may change and how far, and which of them the bots' runs call for."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game
from gamekiln.graph.suggest import match
from gamekiln.playtest.bots.runs import BotRun
from gamekiln.playtest.tuner import Advice, Knob, Knobs, Path, Remedies

_DOMINANT = 0.35
"""A cause with this share of the harm is worth a change of its own."""
_LEAST_EVIDENCE = 3
_FALL = "fall"
_HARD = 4
_WHOLE_FROM = 100
"""A speed in pixels is kept whole, and one in metres is not."""


def find_knobs(game: Game, manifest: Manifest, overridden: Sequence[Path]) -> Knobs:
    """Bounds are set around the untuned game, so tuning again never drifts further."""
    knobs = []
    for knob in _candidates(game, manifest):
        if knob.path[0] == "entities":
            parameter = manifest[knob.path[3]].parameters[knob.path[4]]
            low, high = parameter.minimum or 0, parameter.maximum or math.inf
            knob = knob._replace(low=max(knob.low, low), high=min(knob.high, high))
        if knob.low < knob.high and not any(_covers(path, knob.path) for path in overridden):
            knobs.append(knob)
    return Knobs(knobs, to_ease, to_harden)


def _candidates(game: Game, manifest: Manifest) -> Iterator[Knob]:
    lives, share_kept = game.settings.lives, 1 / 3 if game.settings.difficulty >= _HARD else 1 / 2
    yield Knob("lives", game.player, ("settings", "lives"), lives, 1, math.ceil(lives * share_kept), min(lives + 3, 99))

    def tagged(entity: str, kind: str) -> Iterator[tuple[Path, float]]:
        for component, values in game.entities[entity].components.items():
            for parameter in (name for name, each in manifest[component].tuned.items() if each == kind):
                yield ("entities", entity, "components", component, parameter), values[parameter]

    for path, value in tagged(game.player, "coyote"):
        yield Knob("coyote", game.player, path, value, 0.03, value * 0.7, max(value, 0.22))
    # Never lower: a level is built around its jump.
    for path, value in tagged(game.player, "jump"):
        digits = 0 if value >= _WHOLE_FROM else 2
        yield Knob("jump", game.player, path, value, round(value * 0.03, digits), value, round(value * 1.09, digits))
    for path, value in tagged(game.player, "hurtbox"):
        yield Knob("hurtbox", game.player, path, value, -0.1, min(value, 0.55), max(value, 1))
    for path, value in tagged(game.player, "health"):
        step = max(1, round(value / 4))
        yield Knob("health", game.player, path, value, step, math.ceil(value * share_kept), value + 3 * step)
    for name, entity in game.entities.items():
        for kind in ("speed", "fire_rate") if entity.team == "enemy" else ():
            for path, value in tagged(name, kind):
                yield Knob(kind, name, path, value, -value * 0.15, value * 0.5, value * 1.5)


def _covers(override: Path, path: Path) -> bool:
    """Overrides may spell a name loosely, and may create or replace a whole entity."""
    return all(match(written.removeprefix("+"), [name]) for written, name in zip(override, path, strict=False))


def to_ease(runs: Sequence[BotRun], knobs: Sequence[Knob], verdict: str) -> Remedies:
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


def to_harden(runs: Sequence[BotRun], knobs: Sequence[Knob], verdict: str) -> Remedies:
    aimed = [
        *_turn(knobs, "speed", f"{verdict}: a faster enemy"),
        *_turn(knobs, "fire_rate", f"{verdict}: an enemy that fires more often"),
    ]
    health, lives = [], _turn(knobs, "lives", f"{verdict}: fewer lives")
    if any(run.hits or any(death.cause != _FALL for death in run.deaths) for run in runs):
        aimed += _turn(knobs, "hurtbox", f"{verdict}: a stricter hurtbox")
        health = _turn(knobs, "health", f"{verdict}: less health")
    if any(jump.late for run in runs for jump in run.missed_jumps):
        aimed += _turn(knobs, "coyote", f"{verdict}: less coyote time")
    return Remedies(aimed, health or lives, lives if health else [])


def _for_harm(runs: Sequence[BotRun], knobs: Sequence[Knob]) -> Iterator[Advice]:
    harm = Counter(
        event.cause
        for run in runs
        for event in (*run.hits, *run.deaths)
        if event.cause not in (_FALL, "rule", "scroll")
    )
    for cause, count in harm.most_common():
        if count < max(_LEAST_EVIDENCE, _DOMINANT * harm.total()):
            return
        share = f"{cause} dealt {count} of {harm.total()} hits"
        own = [knob for knob in knobs if knob.entity == cause]
        calmer = [
            *_turn(own, "speed", f"{share}: it is slower"),
            *_turn(own, "fire_rate", f"{share}: it fires less often"),
        ]
        yield from calmer or _turn(knobs, "hurtbox", f"{share}: a kinder hurtbox")


def _turn(knobs: Sequence[Knob], kind: str, reason: str) -> list[Advice]:
    return [Advice(knob, reason) for knob in knobs if knob.kind == kind]
