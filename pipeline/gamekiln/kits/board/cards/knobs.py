"""What the tuner may change in a deckbuilder: each enemy's health and power."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from gamekiln.graph.model import Game
from gamekiln.graph.suggest import fold
from gamekiln.kits.board.cards.columns import MOST
from gamekiln.playtest.tuner import Advice, Knob, Knobs, Path, Remedies

_STEP = 0.1
_STRIDE, _ALIKE = 2, 0.05
_LEAST, _MOST = 0.4, 2.5
"""As multiples of what the author wrote."""


def knobs(game: Game, overridden: Sequence[Path]) -> Knobs:
    taken = {tuple(fold(step.removeprefix("+")) for step in path) for path in overridden}
    every = []
    for at, row in enumerate(game.tables["enemies"].rows):
        name, health, power = row["name"], row["health"], row["power"]
        ranges = {
            "health": (-max(1, round(health * _STEP)), max(1, round(health * _LEAST)), min(int(health * _MOST), MOST)),
            "power": (-power * _STEP, power * _LEAST, min(power * _MOST, 100)),
        }
        for column, (step, low, high) in ranges.items():
            if taken.isdisjoint(("tables", "enemies", "rows", key, column) for key in (fold(name), str(at))):
                every.append(
                    Knob(column, name, ("tables", "enemies", "rows", name, column), row[column], step, low, high)
                )
    return Knobs(every, _to_ease, _to_harden)


def _shares(runs: Sequence[Any]) -> dict[str, float]:
    """Of all the health that the bots lost, by enemy."""
    harm: dict[str, float] = defaultdict(float)
    for run in runs:
        for name, lost in run.harm.items():
            harm[name] += lost
    return {name: lost / sum(harm.values()) for name, lost in harm.items()}


def _remedies(runs: Sequence[Any], movable: Sequence[Knob], verdict: str, eases: bool) -> Remedies:
    """Those who do most harm are eased first. To harden, all hit harder before they last longer."""
    shares, remedies = _shares(runs), Remedies([], [], [])
    # While every run ends alike, a small step shows nothing, and the tuner would give up.
    wins = sum(run.won for run in runs) / max(len(runs), 1)
    stride = _STRIDE if (wins if eases else 1 - wins) <= _ALIKE else 1
    for knob in movable:
        share = shares.get(knob.entity, 0)
        is_aimed = share * len(shares) >= 1 if eases else knob.kind == "power"
        reason = f"{verdict}, and {knob.entity} did {share:.0%} of the harm"
        (remedies.aimed if is_aimed else remedies.general).append(
            Advice(knob._replace(kinder=knob.kinder * stride), reason)
        )
    return remedies


def _to_ease(runs: Sequence[Any], movable: Sequence[Knob], verdict: str) -> Remedies:
    return _remedies(runs, movable, verdict, True)


def _to_harden(runs: Sequence[Any], movable: Sequence[Knob], verdict: str) -> Remedies:
    return _remedies(runs, movable, verdict, False)
