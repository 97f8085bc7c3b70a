"""The values that the tuner may change, and how far."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game
from gamekiln.graph.suggest import match

Path = tuple[str, ...]
Kind = Literal["coyote", "jump", "hurtbox", "health", "lives", "speed", "fire rate"]

_HARD = 4
_SPEEDS = (("PlatformerMovement", "max_speed"), ("TopDownMovement", "max_speed"), ("FlyingAI", "speed"))


class Knob(NamedTuple):
    kind: Kind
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


def find_knobs(game: Game, manifest: Manifest, overridden: Sequence[Path]) -> list[Knob]:
    """Bounds are set around the untuned game, so tuning again never drifts further."""
    knobs = []
    for knob in _candidates(game):
        if knob.path[0] == "entities":
            parameter = manifest[knob.path[3]].parameters[knob.path[4]]
            low, high = parameter.minimum or 0, parameter.maximum or math.inf
            knob = knob._replace(low=max(knob.low, low), high=min(knob.high, high))
        if knob.low < knob.high and not any(_covers(path, knob.path) for path in overridden):
            knobs.append(knob)
    return knobs


def _candidates(game: Game) -> Iterator[Knob]:
    lives, share_kept = game.settings.lives, 1 / 3 if game.settings.difficulty >= _HARD else 1 / 2
    yield Knob("lives", game.player, ("settings", "lives"), lives, 1, math.ceil(lives * share_kept), min(lives + 3, 99))
    for path, value in _values(game, game.player, ("PlatformerMovement", "coyote_time")):
        yield Knob("coyote", game.player, path, value, 0.03, value * 0.7, max(value, 0.22))
    # Never lower: a level is built around its jump.
    for path, value in _values(game, game.player, ("PlatformerMovement", "jump_velocity")):
        yield Knob("jump", game.player, path, value, round(value * 0.03), value, round(value * 1.09))
    for path, value in _values(game, game.player, ("Hurtbox", "size_scale")):
        yield Knob("hurtbox", game.player, path, value, -0.1, min(value, 0.55), max(value, 1))
    for path, value in _values(game, game.player, ("Health", "max_health")):
        step = max(1, round(value / 4))
        yield Knob("health", game.player, path, value, step, math.ceil(value * share_kept), value + 3 * step)
    for name, entity in game.entities.items():
        if entity.team != "enemy":
            continue
        for path, value in _values(game, name, *_SPEEDS):
            yield Knob("speed", name, path, value, -value * 0.15, value * 0.5, value * 1.5)
        for path, value in _values(game, name, ("Weapon", "fire_rate")):
            yield Knob("fire rate", name, path, value, -value * 0.15, value * 0.5, value * 1.5)


def _values(game: Game, entity: str, *parameters: tuple[str, str]) -> Iterator[tuple[Path, float]]:
    components = game.entities[entity].components
    for component, parameter in parameters:
        if component in components:
            yield ("entities", entity, "components", component, parameter), components[component][parameter]


def _covers(override: Path, path: Path) -> bool:
    """Overrides may spell a name loosely, and may create or replace a whole entity."""
    return all(match(written.removeprefix("+"), [name]) for written, name in zip(override, path, strict=False))
