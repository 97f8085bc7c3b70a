"""Entities and a short way to write a game around a map, for the audit's and the bots' tests."""

import copy


def area(size, team=None, **components):
    return {"body": "area", "shape": {"size": list(size)}, "components": components} | ({"team": team} if team else {})


def static(size, **components):
    return {"body": "static", "shape": {"size": list(size)}, "components": components}


def foe(size, health, **components):
    body = {"Health": {"max_health": health, "invincibility_time": 0.1}, "Hurtbox": {"size_scale": 1}}
    return {"team": "enemy", "shape": {"size": list(size)}, "components": body | components}


def runner(size=(20, 30), movement=None, **components):
    basics = {"PlayerInput": {}, "PlatformerMovement": movement or {}, "Health": {}, "Hurtbox": {}}
    return {"shape": {"type": "capsule", "size": list(size)}, "components": basics | components}


def gunner(size=(24, 24), movement=None, aim="mouse", health=5):
    components = {
        "PlayerInput": {},
        "TopDownMovement": movement or {},
        "Health": {"max_health": health},
        "Hurtbox": {},
        "Aim": {"mode": aim},
        "Weapon": {},
    }
    return {"shape": {"type": "circle", "size": list(size)}, "components": components}


def _slow_gun(rate, **more):
    return {"projectile": "Pellet", "fire_rate": rate} | more


CAST = {
    "E": ("Exit", area((28, 48), TriggerZone={})),
    "C": ("Coin", area((14, 14), Collectible={})),
    "K": ("Key", area((14, 14), Collectible={"kind": "key", "score": 0})),
    "+": ("Heart", area((14, 14), Collectible={"kind": "heart", "score": 0, "heal": 1})),
    "D": ("Door", static((24, 64), Gate={})),
    "d": ("Hatch", static((32, 32), Gate={})),
    "G": ("Portcullis", static((24, 64), Gate={})),
    "L": ("Padlock", static((32, 64), Lock={})),
    "l": ("Latch", static((32, 32), Lock={})),
    "S": ("Lever", area((20, 20), Switch={"target": "Portcullis"})),
    "^": ("Spikes", area((30, 14), "enemy", Hitbox={})),
    "J": ("Pad", area((28, 12), Spring={})),
    "H": ("Rungs", area((24, 32), Ladder={})),
    "M": ("Raft", static((64, 16), MovingPlatform={"path": [[7, 0]], "speed": 100})),
    "V": ("Lift", static((64, 16), MovingPlatform={"path": [[0, -6]], "speed": 100})),
    "~": ("Rubble", static((32, 32), CrumblingPlatform={})),
    "F": ("Flag", area((20, 40), Checkpoint={})),
    "Q": ("Sage", area((24, 30), Dialogue={"text": "Go on?", "choices": ["No", "Yes"], "opens": "interact"})),
    "w": ("Walker", foe((26, 18), 1, PlatformerMovement={"max_speed": 60}, PatrolAI={}, Hitbox={})),
    "h": (
        "Hopper",
        foe(
            (24, 22),
            2,
            PlatformerMovement={"max_speed": 70, "jump_velocity": 460},
            PatrolAI={"jump_interval": 1.5},
            Hitbox={},
        ),
    ),
    "b": ("Bat", foe((24, 18), 1, FlyingAI={"path": [[3, 0]], "speed": 70}, Hitbox={})),
    "B": (
        "Ogre",
        foe((56, 48), 6, PlatformerMovement={"max_speed": 70}, PatrolAI={"jump_interval": 3}, Hitbox={}, Boss={}),
    ),
    "t": ("Turret", foe((26, 26), 2, Weapon=_slow_gun(0.6, auto_fire=True), Aim={"mode": "nearest_enemy"})),
    "z": ("Chaser", foe((24, 24), 2, TopDownMovement={"max_speed": 130}, ChaseAI={}, Hitbox={})),
    "x": (
        "Shooter",
        foe((26, 26), 3, TopDownMovement={"max_speed": 90}, ChaseAI={"keep_distance": 200}, Weapon=_slow_gun(1.2)),
    ),
    "O": ("Nest", area((36, 36), Spawner={"entity": "Chaser", "interval": 2.5, "max_alive": 3})),
}
SHOTS = {
    "Bullet": area((8, 8), Projectile={}, Hitbox={"knockback": 120}),
    "Pellet": area((10, 10), "enemy", Projectile={"speed": 260, "lifetime": 2}, Hitbox={"knockback": 200}),
}

EXIT_WINS = {"on": "Exit.triggered", "do": "win()"}
KEY_OPENS = {"on": "Key.collected", "do": "Door.open()"}
SAGE_OPENS = {"on": "Sage.chosen", "if": "event.index == 1", "do": "Door.open()"}


def game(rows, rules=(EXIT_WINS,), player=None, genre="platformer", **more):
    """`rows` is one map, or a dict of maps by level name. Only the entities that are used are defined."""
    maps = rows if isinstance(rows, dict) else {"main": rows}
    used = {cell for lines in maps.values() for line in lines for cell in line}
    entities = {"Player": player or (runner() if genre == "platformer" else gunner())}
    entities |= dict(CAST[cell] for cell in CAST if cell in used or (cell == "z" and "O" in used))
    guns = [entity["components"]["Weapon"] for entity in entities.values() if "Weapon" in entity["components"]]
    entities |= {name: SHOTS[name] for name in sorted({gun.get("projectile", "Bullet") for gun in guns})}
    legend = {"#": "solid", "=": "oneway", "P": "Player"} | {cell: CAST[cell][0] for cell in CAST if cell in used}
    graph = {"name": "Test", "genre": genre, "entities": entities, "rules": list(rules)}
    if isinstance(rows, dict):
        graph |= {"legend": legend, "levels": [{"name": name, "map": list(lines)} for name, lines in maps.items()]}
    else:
        graph["level"] = {"map": list(rows), "legend": legend}
    return copy.deepcopy(graph | more)
