"""What `gamekiln dataset eval` needs to know of action games. The cases are the .jsonl files beside this one."""

from collections import Counter
from pathlib import Path
from typing import Any

from gamekiln.graph.model import Game
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.assemble import assemble
from gamekiln.kits.action.design.brief import Brief
from gamekiln.kits.design import Check, Fields, Scoring, fields_of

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


def _games(check: Check) -> list[tuple[str, bool, Fields]]:
    side, above = Brief.model_validate(_SIDE), Brief.model_validate(_ABOVE)
    written = assemble(check, side).graph
    return [("side", True, fields_of(side)), ("above", True, fields_of(above)), ("written", False, written)]


def _is_named(name: str, noun: str) -> bool:
    """A FireBat is a Bat."""
    wanted = names.words_in(noun)
    return names.words_in(name)[-len(wanted) :] == wanted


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


SCORING = Scoring(Path(__file__).parent, _games, _is_named, measures)
