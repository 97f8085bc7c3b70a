"""Running and jumping: how the player and the foes move, and how far a level may ask the player to jump."""

import math
from typing import NamedTuple

from gamekiln.graph.model import Components
from gamekiln.kits.action.design.brief import Brief, Enemy, Feel
from gamekiln.kits.action.design.recipe import Recipe
from gamekiln.kits.action.design.sketch import TILE
from gamekiln.kits.action.genres.platformer import GENRE
from gamekiln.kits.action.genres.platformer.course import sketch_course


class Handling(NamedTuple):
    gravity_scale: float
    fall_gravity_multiplier: float
    acceleration: int
    air_acceleration: int


_HANDLING: dict[Feel, Handling] = {
    "snappy": Handling(1, 1.7, 2400, 1800),
    "floaty": Handling(0.6, 1.25, 1500, 1300),
    "heavy": Handling(1.3, 1.9, 1500, 1300),
}
_RUN_SPEED = {"slow": 190, "normal": 235, "fast": 290}
_DASH_SPEED = 620
_HEADROOM_TILES = 0.3
_SECOND_JUMP_SHARE = 0.6
"""Few players time a second jump at the very top of the first."""


def _player(brief: Brief) -> Components:
    movement: dict[str, float] = {"max_speed": _run_speed(brief), "jump_velocity": round(_jump_velocity(brief))}
    movement |= _HANDLING[brief.feel]._asdict()
    if "double_jump" in brief.player.abilities:
        movement["air_jumps"] = 1
    if "dash" in brief.player.abilities:
        movement["dash_speed"] = _DASH_SPEED
    return {GENRE.movement: movement} | ({"Stomp": {}} if "stomp" in brief.player.abilities else {})


def _enemy(enemy: Enemy, pace: float) -> Components:
    def walk(speed: float, **more: float) -> Components:
        return {GENRE.movement: {"max_speed": round(speed * pace), **more}}

    if enemy.flies and enemy.archetype != "turret":
        mode = {"chaser": "swoop"}.get(enemy.archetype, "patrol")
        wave = 18 if enemy.archetype == "hopper" else 8
        return {"FlyingAI": {"mode": mode, "speed": round(65 * pace), "wave_height": wave, "detect_radius": 220}}
    match enemy.archetype:
        case "walker":
            return walk(55) | {"PatrolAI": {}}
        case "hopper":
            return walk(40, jump_velocity=430) | {"PatrolAI": {"jump_interval": round(2 / pace, 1)}}
        case "chaser":
            return walk(95) | {"ChaseAI": {"detect_radius": 190, "lose_radius": 260}}
        case "shooter":
            return walk(45) | {"ChaseAI": {"detect_radius": 280, "keep_distance": 110, "fire_range": 280}}
        case "turret":
            return walk(0) | {"ChaseAI": {"detect_radius": 280, "fire_range": 280, "wander": False}}


def _reach(brief: Brief, share: float) -> tuple[int, ...]:
    handling = _HANDLING[brief.feel]
    gravity = GENRE.gravity * handling.gravity_scale / TILE
    second = _SECOND_JUMP_SHARE if "double_jump" in brief.player.abilities else 0
    top = brief.player.jump_tiles * (1 + second)
    rising = math.sqrt(2 * brief.player.jump_tiles / gravity) * (1 + second)

    def gap(rise: int) -> int:
        falling = math.sqrt(2 * (top - rise) / (gravity * handling.fall_gravity_multiplier))
        return int((rising + falling) * _run_speed(brief) / TILE * share)

    return tuple(gap(rise) for rise in range(int(top - _HEADROOM_TILES * (share < 1)) + 1))


def _run_speed(brief: Brief) -> int:
    return round(_RUN_SPEED[brief.player.speed] * brief.player.speed_scale)


def _jump_velocity(brief: Brief) -> float:
    return math.sqrt(2 * GENRE.gravity * _HANDLING[brief.feel].gravity_scale * brief.player.jump_tiles * TILE)


RECIPE = Recipe(
    facts=GENRE,
    abilities=("double_jump", "dash", "stomp", "shoot"),
    usual_abilities=("stomp",),
    hazards=("spikes", "pits"),
    mechanics=("springs", "moving_platforms", "crumbling_platforms", "ladders"),
    stand_ins={},
    usual_terrains=("open", "open", "open", "islands", "islands", "climb", "cave"),
    usual_health=3,
    dash_speed=_DASH_SPEED,
    player=_player,
    enemy=_enemy,
    reach=_reach,
    sketch=sketch_course,
)
