"""Chooses sprites by name, at sizes that fit the levels."""

from typing import Any

from gamekiln.assets.art import catalog
from gamekiln.design.builtin.vocabulary import trait
from gamekiln.design.names import words_in
from gamekiln.graph.model import SpriteFacts
from gamekiln.kits.action.entities import sprite_facts

_LARGEST, _BOSS = (18, 16), (30, 26)
"""In art pixels: what fits through a gap of one tile, and what can still be jumped on."""


def look_of(name: str, facts: SpriteFacts) -> dict[str, Any]:
    sprite = catalog.infer(name, facts)
    kind = catalog.kinds()[sprite.kind]
    if kind.role != "creature" and facts.body == "character" and kind.fills_tiles:
        sprite = catalog.infer("", facts)
        kind = catalog.kinds()[sprite.kind]
    is_boss = "Boss" in facts.components
    room = _BOSS if is_boss else _LARGEST
    scale = min(room[0] / kind.size[0], room[1] / kind.size[1])
    look: dict[str, Any] = {
        "kind": sprite.kind,
        "color": sprite.color,
        "features": list(sprite.features),
        "seed": sprite.seed,
    }
    if scale < 1 and not is_boss:
        look["size"] = [2 * int(side * scale) for side in kind.size]
    elif is_boss and scale > 1.2:
        look["size"] = 2 if scale >= 1.6 else 1.5
    # Empty features are written out, or the entity's own name would add some.
    return {"generate": {key: value for key, value in look.items() if value or key == "features"}}


def shot_look(shooter: str, is_players: bool) -> dict[str, Any]:
    """A ninja throws stars and a dragon breathes fire."""
    thrown = next(filter(None, (trait("throws", word) for word in words_in(shooter))), None)
    return projectile_look(thrown or ("GoldBullet" if is_players else "RedOrb"))


def projectile_look(name: str) -> dict[str, Any]:
    sprite = catalog.infer(name, sprite_facts(frozenset({"Projectile"}), "area"))
    return {"generate": {"kind": sprite.kind} | ({"color": sprite.color} if sprite.color else {})}
