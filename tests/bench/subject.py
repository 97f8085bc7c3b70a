"""The game that Gamekiln and the peer are both timed on: 52x14 cells, eight entity types, all with sprites."""

MAP = [
    "..............................................#.....",
    "..............................................#.....",
    "..............................................#.....",
    "..............................................#.....",
    "..............................................#.....",
    "...............................K..............#.....",
    "..............................===.............#.....",
    "..............c.c.............................#.....",
    ".............=====........===.........c.c.....#.....",
    ".......c.............................#####....#.....",
    ".....................c...###.........#####..........",
    ".P....###......s........####..^^..h..#####..s.D...E.",
    "###########..#######..##############################",
    "###########..#######..##############################",
]


def _entity(kind, components, body="character"):
    return {"body": body, "sprite": {"generate": {"kind": kind}}, "components": components}


def _enemy(kind, **patrol):
    fighter = {"Health": {"max_health": 1}, "Hurtbox": {}, "Hitbox": {}}
    return _entity(kind, {"PlatformerMovement": {"max_speed": 60, "jump_velocity": 420}, "PatrolAI": patrol} | fighter)


def bench_graph(rows=MAP):
    hero = {"PlatformerMovement": {}, "PlayerInput": {}, "Health": {}, "Hurtbox": {}, "Stomp": {}}
    legend = {
        "P": "Player",
        "s": "Slime",
        "h": "Hopper",
        "c": "Coin",
        "K": "Gem",
        "^": "Spikes",
        "D": "Door",
        "E": "Exit",
    }
    return {
        "name": "Bench Hills",
        "genre": "platformer",
        "entities": {
            "Player": _entity("hero", hero),
            "Slime": _enemy("slime"),
            "Hopper": _enemy("hopper", jump_interval=2),
            "Coin": _entity("coin", {"Collectible": {}}, "area"),
            "Gem": _entity("gem", {"Collectible": {"kind": "key", "score": 10}}, "area"),
            "Spikes": _entity("spikes", {"Hitbox": {}}, "area"),
            "Door": _entity("door", {"Gate": {}}, "static"),
            "Exit": _entity("exit", {"TriggerZone": {}}, "area"),
        },
        "level": {"map": list(rows), "legend": {"#": "solid", "=": "oneway"} | legend},
        "rules": [
            {"on": "Gem.collected", "do": ["Door.open()", "message('The door is open')"]},
            {"on": "Slime.died", "do": ["add_score(5)"]},
            {"on": "Exit.triggered", "do": ["win()"]},
        ],
    }


def long_graph(repeats):
    """The same level, with its first 44 columns repeated."""
    return bench_graph([row[:44] + row[:44].replace("P", ".") * (repeats - 1) + row[44:] for row in MAP])
