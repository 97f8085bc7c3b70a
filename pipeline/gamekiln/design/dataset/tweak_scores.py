"""Scores tweaks by what they do to the resolved game, so that any way of making the change counts alike."""

import math
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from gamekiln.design.assemble import assemble
from gamekiln.design.brief import Brief, Part, fields_of
from gamekiln.design.model.patcher import ask_for_patch
from gamekiln.design.model.rounds import DroppedError
from gamekiln.design.model.server import Server
from gamekiln.design.origin import BRIEF, GRAPH
from gamekiln.design.tweaks.draft import Draft
from gamekiln.design.tweaks.tweak import revise
from gamekiln.graph.model import Game
from gamekiln.graph.paths import is_within
from gamekiln.graph.tidy import tidy
from gamekiln.system.errors import GamekilnError

_SIDE = {
    "player": {"character": "Fox", "abilities": ["stomp"]},
    "enemies": [{"name": "Slime", "count": 4}, {"name": "Bat", "count": 2, "flies": True}],
    "hazards": ["spikes", "pits"],
}
_ABOVE = {
    "genre": "topdown",
    "palette": "desert",
    "goal": "survive",
    "target": 40,
    "player": {"character": "Cowboy", "abilities": ["shoot"], "health": 5},
    "enemies": [
        {"name": "Zombie", "archetype": "chaser", "count": 6},
        {"name": "Robot", "archetype": "shooter", "count": 2},
    ],
    "collectible": {"name": "Gem", "count": 10},
}
_TOLERANCE = 0.02


class TweakCase(Part):
    game: str
    """`side` or `above`, two briefs; or `written`, the first of them as a hand-written graph."""
    request: str
    entity: str = ""
    asked: dict[str, Any]
    """By a key of `measures`: its new value, {"times": factor}, or `more`, `less` or `other`."""
    follows: tuple[str, ...] = ()
    """What may change as a result."""


class TweakScore(NamedTuple):
    request: str
    missed: list[str]
    unasked: list[str]
    first_try: bool
    repairs: int


def write_games(folder: Path) -> None:
    side, above = Brief.model_validate(_SIDE), Brief.model_validate(_ABOVE)
    for name, file, value in (
        ("side", BRIEF, fields_of(side)),
        ("above", BRIEF, fields_of(above)),
        ("written", GRAPH, assemble(side).graph),
    ):
        (folder / name).mkdir()
        (folder / name / file).write_bytes(tidy(value).encode())


def score_tweak(server: Server | None, folder: Path, case: TweakCase) -> TweakScore:
    """With a server, the model is asked even where the built-in reader would do."""
    before = Draft.of(folder / case.game)
    try:
        after, _, _, calls = (
            ask_for_patch(server, before, case.request, case.entity)
            if server
            else (revise(before, case.request, case.entity, None), 0, 0, 1)
        )
        game = after.check().game
    except GamekilnError as problem:
        if server and not isinstance(problem, DroppedError):
            raise
        game, calls = None, 3 if server else 1
    old, new = measures(before.game), measures(game or before.game)
    missed = [key for key, wanted in case.asked.items() if not _is_met(wanted, old.get(key), new.get(key))]
    allowed = (*case.asked, *case.follows)
    unasked = [
        key
        for key in {**old, **new}
        if old.get(key) != new.get(key) and not any(is_within(key, each) for each in allowed)
    ]
    return TweakScore(case.request, missed, unasked, game is not None and calls == 1, calls - 1)


def measures(game: Game) -> dict[str, Any]:
    found: dict[str, Any] = game.settings.model_dump(mode="json") | {"name": game.name, "theme": game.levels[0].theme}
    found["terrain"] = [level.rows for level in game.levels]
    rules = [*game.rules, *(rule for level in game.levels for rule in level.rules)]
    found["rules"] = [(rule.on, rule.condition, rule.do) for rule in rules]
    counts = Counter(placement.entity for level in game.levels for placement in level.placements)
    for name, entity in game.entities.items():
        found |= {f"{name}.count": counts[name] or None, f"{name}.look": (entity.sprite, entity.shape)}
        for component, values in entity.components.items():
            found[f"{name}.{component}"] = True
            found |= {f"{name}.{component}.{key}": value for key, value in values.items()}
        if (movement := entity.components.get("PlatformerMovement")) and movement["gravity_scale"]:
            del found[f"{name}.PlatformerMovement.jump_velocity"]
            found[f"{name}.jump"] = round(movement["jump_velocity"] ** 2 / movement["gravity_scale"] / 3200)
    return found


def _is_met(wanted: Any, old: Any, new: Any) -> bool:
    if isinstance(wanted, dict):
        return new is not None and math.isclose(new, old * wanted["times"], rel_tol=_TOLERANCE)
    if wanted in ("more", "less"):
        return bool((new or 0) > (old or 0) if wanted == "more" else (new or 0) < (old or 0))
    return bool(new != old if wanted == "other" else new == wanted)
