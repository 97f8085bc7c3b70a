"""A brief's entities: each archetype as a tuned bundle of components, with a look that follows its name."""

import math
from collections.abc import Collection
from typing import Any

from gamekiln.assets.art import catalog
from gamekiln.graph.model import Components, SpriteFacts
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import Brief, Enemy
from gamekiln.kits.action.design.builtin.vocabulary import trait
from gamekiln.kits.action.design.names import words_in
from gamekiln.kits.action.design.recipe import Recipe
from gamekiln.kits.action.design.sketch import SPRING_TILES, TILE
from gamekiln.kits.action.entities import sprite_facts

Entity = dict[str, Any]

_PACE = {"slow": 0.7, "normal": 1.0, "fast": 1.4}
_SHARE_OF_UNARMED_SPEED = 0.55
"""A player who cannot fight must be able to get away."""
_TOUGHNESS = {"walker": 2, "hopper": 2, "chaser": 2, "shooter": 3, "turret": 4}
JUICE: dict[str, dict[str, float]] = {
    "subtle": {"squash_amount": 0.12, "shake_on_hurt": 0.15, "shake_on_death": 0.15, "shake_on_fire": 0},
    "wild": {"squash_amount": 0.5, "shake_on_hurt": 0.6, "shake_on_death": 0.7, "hitstop_on_death": 0.08},
}
_FIXTURES: dict[str, tuple[str, str, Components]] = {
    names.EXIT: ("exit", "area", {"TriggerZone": {"once": False}}),
    names.SPIKES: ("spikes", "area", {"Hitbox": {"size_scale": 0.75}}),
    names.HEALING: ("heart", "area", {"Collectible": {"kind": "health", "score": 0, "heal": 2}}),
    names.CHECKPOINT: ("checkpoint", "area", {"Checkpoint": {}}),
    names.LIFT: ("platform", "static", {"MovingPlatform": {"speed": 70, "pause": 0.7}}),
    names.LEDGE: ("crumble", "static", {"CrumblingPlatform": {"delay": 0.7, "respawn_time": 2, "one_way": True}}),
    names.LOCK: ("lock", "static", {"Lock": {"key": "door_key"}}),
    names.KEY: ("key", "area", {"Collectible": {"kind": "door_key", "score": 0}}),
    names.LADDER: ("ladder", "area", {"Ladder": {}}),
}
_LARGEST, _BOSS = (18, 16), (30, 26)
"""In art pixels: what fits through a gap of one tile, and what can still be jumped on."""


def cast_of(brief: Brief, genre: Recipe, placed: Collection[str], pickup_score: int) -> dict[str, Entity]:
    """The entities that are placed, and those that they make."""
    cast = _player(brief, genre)
    for enemy in brief.enemies:
        cast |= _enemy(enemy, brief, genre)
        if (nest := enemy.name + names.NEST) in placed:
            spawner = {
                "entity": enemy.name,
                "interval": 6.5 - 0.7 * brief.difficulty,
                "max_alive": 1 + brief.difficulty,
            }
            cast[nest] = _prop("spawner", "area", {"Spawner": spawner | {"start_delay": 3}})
    if (name := brief.collectible.name) in placed:
        components: Components = {"Collectible": {"kind": name.lower(), "score": pickup_score}}
        cast[name] = {
            "body": "area",
            "sprite": look_of(name, _facts(components, "area", "neutral", genre)),
            "components": components,
        }
    cast |= {name: _prop(*parts) for name, parts in _FIXTURES.items() if name in placed}
    if names.EXIT in cast and (brief.scenery == "space" or brief.palette in ("neon", "night", "candy")):
        cast[names.EXIT]["sprite"] = {"generate": {"kind": "portal"}}
    if names.SPRING in placed:
        gravity = genre.facts.gravity * cast[names.PLAYER]["components"][genre.facts.movement]["gravity_scale"]
        cast[names.SPRING] = _prop("spring", "area", {"Spring": {"launch_speed": spring_speed(gravity)}})
    for entity in cast.values():
        if brief.juice in JUICE and "Health" in entity["components"]:
            entity["juice"] = dict(JUICE[brief.juice])
    return cast


def projectile(look: dict[str, Any], is_players: bool) -> Entity:
    """A foe's shots are slow enough to dodge."""
    flight = {"speed": 520, "lifetime": 0.7} if is_players else {"speed": 180, "lifetime": 2.2}
    return {"body": "area", "sprite": look, "components": {"Projectile": flight, "Hitbox": {"knockback": 140}}}


def _player(brief: Brief, genre: Recipe) -> dict[str, Entity]:
    hero, shot = brief.player.character, names.PLAYER + names.SHOT
    components: Components = {"PlayerInput": {}, **genre.player(brief)}
    components |= {
        "Health": {"max_health": brief.player.health, "invincibility_time": 1.2},
        "Hurtbox": {"size_scale": 0.75},
    }
    look = look_of(hero, _facts(components, "character", "player", genre))
    cast = {names.PLAYER: {"sprite": look, "components": components}}
    if "shoot" in brief.player.abilities:
        components["Weapon"] = {"projectile": shot, "fire_rate": 4, "spread_deg": 2, "muzzle_distance": 14}
        cast[shot] = projectile(shot_look(hero, is_players=True), is_players=True)
    return cast


def _enemy(enemy: Enemy, brief: Brief, genre: Recipe) -> dict[str, Entity]:
    pace = _PACE[enemy.speed] * (0.8 + 0.1 * brief.difficulty) * (0.7 if enemy.boss else 1)
    components = genre.enemy(enemy, pace)
    if not brief.is_armed and (movement := components.get(genre.facts.movement)):
        escape = genre.player(brief)[genre.facts.movement]["max_speed"] * _SHARE_OF_UNARMED_SPEED
        movement["max_speed"] = min(movement["max_speed"], round(escape))

    if enemy.boss:
        health = 3 + brief.difficulty if "shoot" not in brief.player.abilities else 12 + 5 * brief.difficulty
    else:
        health = 1 if genre.facts.side_view else _TOUGHNESS[enemy.archetype] + (brief.difficulty > 3)
    components |= {
        "Health": {"max_health": health, "invincibility_time": 0.15 * enemy.boss},
        "Hitbox": {"size_scale": 0.85},
    }
    components["Hurtbox"] = {"size_scale": 1} | (
        {"knockback_scale": 0} if enemy.boss or enemy.archetype == "turret" else {}
    )
    shoots = enemy.archetype in ("shooter", "turret")
    if shoots:
        weapon = {"projectile": enemy.name + names.SHOT, "fire_rate": round(0.3 + 0.08 * brief.difficulty, 2)}
        components["Weapon"] = weapon | ({"projectile_count": 3, "spread_deg": 60} if enemy.boss else {})
    if enemy.boss:
        components["Boss"] = {"title": f"The {names.spaced(enemy.name)}", "speed_up": 1.2}
    look = look_of(enemy.name, _facts(components, "character", "enemy", genre))
    cast = {enemy.name: {"sprite": look, "components": components}}
    if shoots:
        cast[enemy.name + names.SHOT] = projectile(shot_look(enemy.name, is_players=False), is_players=False)
    return cast


def _prop(kind: str, body: str, components: Components) -> Entity:
    copied = {name: dict(values) for name, values in components.items()}
    return {"body": body, "sprite": {"generate": {"kind": kind}}, "components": copied}


def _facts(components: Components, body: str, team: str, genre: Recipe) -> SpriteFacts:
    return sprite_facts(frozenset(components), body, team, genre.facts.side_view)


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


def spring_speed(gravity: float) -> int:
    return round(math.sqrt(2 * gravity * SPRING_TILES * TILE))
