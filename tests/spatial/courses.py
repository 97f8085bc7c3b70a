"""3D games for the bots, made of the obstacles in course_script.py."""

import random
from pathlib import Path

from gamekiln.assets.models.bake import Opened, bake
from gamekiln.assets.models.request import ModelRequest
from gamekiln.engine.pack import write_pack
from gamekiln.engine.project import project_files
from gamekiln.generators.runner import Runner
from gamekiln.kits.registry import kit_of
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.playtest.play import Playable
from tests.support.packs import write_files

SCRIPT = Path(__file__).with_name("course_script.py").read_text(encoding="utf-8")
WAYS = "gap ledges stairs steps slope drop pillars beam spring ferry ferries lift spikes squeeze storeys hills".split()  # noqa: SIM905
ERRANDS = ["locked", "button", "riddle", "portal", "coins", "pit"]
FIGHTS = ["slimes", "saws", "arena", "golem"]
ARMS = {"stomp": {"Stomp": {}}, "sword": {"Melee": {}}, "gun": {"Weapon": {"projectile": "Shot"}}, "none": {}}


def area(**components):
    return {"body": "area", "components": components}


def foe(health=1, **components):
    return {"components": {"Health": {"max_health": health, "invincibility_time": 0.2}, "Hurtbox": {}} | components}


def cast(arms, **player):
    hero = {"PlayerInput": {}, "Movement": {}, "Health": {}, "Hurtbox": {}} | ARMS[arms] | player
    slow = {"max_speed": 2, "turn_speed": 90}
    armoured = {"weak_spots": ["weak"], "body_factor": 0, "knockback_scale": 0}
    return {
        "Knight": {"components": hero},
        "Slime": foe(Movement={"max_speed": 1.6}, PatrolAI={}, Hitbox={}),
        "Skeleton": foe(2, Movement={"max_speed": 3}, ChaseAI={"keep_distance": 1.2}, Melee={}),
        "Turret": foe(2, ChaseAI={}, Weapon={"projectile": "Pellet", "fire_rate": 0.7}),
        "Golem": foe(6, Movement=slow, ChaseAI={"keep_distance": 2}, Melee={}, Hurtbox=armoured),
        "Saw": {"components": {"Movement": {"max_speed": 3}, "PatrolAI": {"turn_at_ledges": False}, "Hitbox": {}}},
        "Shot": area(Projectile={}, Hitbox={}),
        "Pellet": area(Projectile={"speed": 8}, Hitbox={}),
        "Spikes": area(Hitbox={}),
        "Gem": area(Collectible={}),
        "Key": area(Collectible={"kind": "key", "score": 0}),
        "Lantern": area(Checkpoint={}),
        "Spring": area(Spring={}),
        "Button": area(TriggerZone={}),
        "Portal": area(TriggerZone={"once": False}),
        "Marker": {"body": "area", "model": "none"},
        "Guard": area(Dialogue={"text": "Friend or foe?", "choices": ["Foe", "Friend"], "opens": "interact"}),
        "Platform": {"body": "static", "size": [2.6, 0.4, 2.6], "components": {"MovingPlatform": {}}},
        "Flag": area(TriggerZone={}),
    }


def level(name, obstacles, seed, arms):
    """It is won at the flag, with every gem, and if the player is armed, with nothing left to defeat."""
    needed = ["Gem"] + ["Slime", "Skeleton", "Turret"] * (arms != "none") + ["Golem"] * (arms in ("sword", "gun"))
    rules = [{"on": "Flag.triggered", "if": " and ".join(f"count('{x}') == 0" for x in needed), "do": "next_level()"}]
    if "button" in obstacles:
        rules.append({"on": "Button.triggered", "do": "barred.open()"})
    if "portal" in obstacles:
        rules.append({"on": "Portal.triggered", "do": "teleport_to(Knight, beyond)"})
    if "riddle" in obstacles:
        rules.append({"on": "Guard.chosen", "if": "event.choice == 'Friend'", "do": "guarded.unlock()"})
    return {"name": name, "script": "course.py", "args": {"obstacles": obstacles, "seed": seed}, "rules": rules}


def course(levels, arms="stomp", seed=0, **player):
    """`levels` are lists of obstacles, by name."""
    made = [level(name, obstacles, seed + at, arms) for at, (name, obstacles) in enumerate(levels.items())]
    return {"name": "Course", "genre": "3d", "entities": cast(arms, **player), "levels": made}


def mixed(seeds, arms, length=5):
    """For trying a change to the bots on many levels."""
    pool = WAYS + ERRANDS + FIGHTS
    return course({f"mix{seed}": random.Random(seed).sample(pool, length) for seed in seeds}, arms, seeds[0])


def resolved(graph, folder, script=SCRIPT):
    files = Files(write_files(folder, {"course.py": script}))
    game, diagnostics = validate_data(graph, files, run_generators=True)
    assert game is not None, [each.message for each in diagnostics if each.severity == "error"]
    return kit_of(game).playtester(game, files)


def playable(graph, folder, script=SCRIPT):
    """With its levels and models baked, and no sounds."""
    tester = resolved(graph, folder, script)
    game, files, scenes = tester.game, tester.files, kit_of(tester.game).scenes()
    assets = {}
    for name, given in scenes.levels(game).items():
        assets |= {path.removeprefix("assets/"): data for path, data in scenes.bake_level(name, given, files).items()}
    for key, given in scenes.models(game).items():
        opened = Opened(ModelRequest.model_validate(given["model"]), files, print)
        assets |= bake(opened, files, Runner()).files(key)
    return Playable(game, [], tester.plan(), write_pack(project_files(game, assets, files, scenes)))
