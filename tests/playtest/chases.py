"""Top-down levels for a player who has no weapon, with chasers that cannot be killed."""

from tests.playtest.cast import game
from tests.playtest.obstacles import ALL_COINS, NEXT

LEVELS = {
    "guarded_doorway": (
        [
            "###################",
            "#........#........#",
            "#........#........#",
            "#.P......z......E.#",
            "#........#........#",
            "#........#........#",
            "###################",
        ],
        NEXT,
    ),
    "pantries": (
        [
            "#######################",
            "#.C...#.........#...C.#",
            "#..z.......P.......z..#",
            "#.....#.........#.....#",
            "###.#######.#######.###",
            "#.....#.........#.....#",
            "#.....#....z..........#",
            "#.C...#.C.......#...C.#",
            "#######################",
        ],
        ALL_COINS,
    ),
    "no_room_to_pass": (["############", "#P.....z..E#", "############"], NEXT),
}


def chases(speed=120, size=(24, 24), **movement):
    components = {"PlayerInput": {}, "TopDownMovement": movement, "Health": {}, "Hurtbox": {}}
    player = {"shape": {"type": "capsule", "size": list(size)}, "components": components}
    graph = game({name: rows for name, (rows, _) in LEVELS.items()}, [], player, "topdown")
    graph["entities"]["Chaser"]["components"] = {
        "TopDownMovement": {"max_speed": speed},
        "ChaseAI": {"detect_radius": 150, "lose_radius": 220},
        "Hitbox": {},
    }
    for level in graph["levels"]:
        level["rules"] = [LEVELS[level["name"]][1]]
    return graph
