"""Walking in any direction: how the player and the foes move."""

from gamekiln.graph.model import Components
from gamekiln.kits.action.design.brief import Brief, Enemy
from gamekiln.kits.action.design.recipe import Recipe
from gamekiln.kits.action.genres.topdown import GENRE
from gamekiln.kits.action.genres.topdown.rooms import sketch_rooms

_WALK_SPEED = {"slow": 180, "normal": 220, "fast": 275}
_GRIP = {"snappy": (2600, 3000), "floaty": (1000, 600), "heavy": (1200, 2200)}
_DASH_SPEED = 640


def _player(brief: Brief) -> Components:
    acceleration, friction = _GRIP[brief.feel]
    speed = round(_WALK_SPEED[brief.player.speed] * brief.player.speed_scale)
    movement = {"max_speed": speed, "acceleration": acceleration, "friction": friction}
    if "dash" in brief.player.abilities:
        movement["dash_speed"] = _DASH_SPEED
    # Aiming by itself works alike with keys, a gamepad and a touch screen.
    aim: Components = {"Aim": {"mode": "nearest_enemy", "rotate_visual": False}}
    return {GENRE.movement: movement} | (aim if "shoot" in brief.player.abilities else {})


def _enemy(enemy: Enemy, pace: float) -> Components:
    def walk(speed: float) -> Components:
        return {GENRE.movement: {"max_speed": round(speed * pace)}}

    if enemy.archetype == "turret":
        return walk(0) | {"ChaseAI": {"detect_radius": 300, "fire_range": 300, "wander": False}}
    if enemy.archetype == "shooter":
        return walk(65) | {"ChaseAI": {"detect_radius": 300, "keep_distance": 170, "fire_range": 300}}
    return walk(115 if enemy.flies else 95) | {"ChaseAI": {"detect_radius": 270, "lose_radius": 420}}


RECIPE = Recipe(
    facts=GENRE,
    abilities=("dash", "shoot"),
    usual_abilities=("shoot",),
    hazards=("spikes",),
    mechanics=("locked_door",),
    stand_ins={"walker": "chaser", "hopper": "chaser"},
    usual_terrains=("open", "cave", "halls"),
    usual_health=5,
    dash_speed=_DASH_SPEED,
    player=_player,
    enemy=_enemy,
    reach=lambda brief, share: (),
    sketch=sketch_rooms,
)
