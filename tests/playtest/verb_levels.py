"""Levels that each take one verb. Those of one view are one game, so that one engine start plays them all."""

from tests.playtest.cast import SHOTS, area, foe, runner, static

NEXT = {"on": "Exit.triggered", "do": "next_level()"}
HOLD = {"target": "Door", "mode": "hold", "by": "anything", "combine": "all"}


def defeat(kind):
    return {"on": f"{kind}.died", "if": f"count('{kind}') == 0", "do": "next_level()"}


def level(picture, *rules, armed=True):
    rules = [*(rules or [NEXT]), *[{"on": "Game.ready", "do": "add_item('sword', 1)"}] * armed]
    return {"map": picture.split(), "rules": rules}


def cast(movement):
    def walker(speed):
        return {movement: {"max_speed": speed}}

    def pot(*drops):
        return static((28, 28), Health={"max_health": 1}, Hurtbox={}, Drops={"entities": list(drops)})

    ogre = foe((52, 52), 8, **walker(70), ChaseAI={}, Hitbox={}, Boss={}, Melee={"reach": 48, "arc_deg": 170})
    ogre["components"]["Hurtbox"]["knockback_scale"] = 0
    return {
        "E": ("Exit", area((28, 28), TriggerZone={})),
        "D": ("Door", static((32, 32), Gate={})),
        "L": ("Padlock", static((32, 32), Lock={})),
        "B": ("Block", static((32, 32), Pushable={})),
        "x": ("Plate", area((28, 10) if movement == "PlatformerMovement" else (28, 28), Switch=HOLD)),
        "b": ("Button", area((12, 12), Switch={"target": "Door"})),
        "c": ("Crystal", area((20, 20), Switch={"target": "Door", "by": "blow"})),
        "t": ("Eye", area((20, 20), Switch={"target": "Door", "by": "shot"})),
        "K": ("Key", area((14, 14), Collectible={"kind": "key", "score": 0})),
        "+": ("Heart", area((14, 14), Collectible={"kind": "heart", "score": 0, "heal": 2})),
        "S": ("Sword", area((14, 14), Collectible={"kind": "sword", "score": 0})),
        "o": ("Pot", pot("Heart")),
        "u": ("Urn", pot("Key")),
        "z": ("Slime", foe((24, 24), 2, **walker(100), ChaseAI={}, Hitbox={})),
        "k": ("Knight", foe((26, 28), 3, **walker(90), ChaseAI={}, Melee={}, Drops={"entities": "Key"})),
        "O": ("Ogre", ogre),
    }


FROM_ABOVE = {
    "slimes": level(
        """
        ......z...
        .P......z.
        ..........
        ..z.......
        ..........
        """,
        defeat("Slime"),
    ),
    "knight_has_key": level("""
        ........#..
        .P....k.L.E
        ........#..
    """),
    "boss": level(
        """
        ............
        ............
        .P.......O..
        ............
        ............
        ............
        """,
        defeat("Ogre"),
    ),
    "sword_first": level(
        """
        S#....#..
        ..P.u.L.E
        .#....#..
        """,
        armed=False,
    ),
    "three_blocks": level("""
        ##.....#..
        #x.B.#.#..
        #x.PB..D.E
        ##.#B#.#..
        #x.....#..
    """),
    "corner_trap": level("""
        x....#..
        .##.##..
        PB...D.E
        .....#..
    """),
    "blocked_way": level("""
        ...#...#...
        .P.B...B..E
        ...#..B#...
        ...#...#...
    """),
    "icy_block": level("""
        ......#..#..
        .P.B___..#..
        ...____..D.E
        ...____..#..
        .....x...#..
    """),
    "wall_button": level("""
        #####..
        .P..D.E
        ....#..
    """),
    "crystal": level("""
        c...#..
        &&P.D.E
        ....#..
    """),
    "bushes": level("""
        ..%%#...
        .P%%%%.E
        ..%%#...
    """),
    "block_behind_bushes": level("""
        .%%%%%.#..
        P%%B.x.D.E
        .%%%%%.#..
    """),
    "thorns_ice_belts": level("""
        P.!!!!!!!!!!
        ..______!!!!
        !!!!!!__!..E
        !!!!!!__!..!
        !!!!!!vvvvv!
        !!!!!!.....!
    """),
    "hearts": level(
        """
        o.......
        .P.....E
        ........
        """,
        NEXT,
        {"on": "Game.ready", "do": "Player.Health.damage(4)"},
    ),
}
FROM_THE_SIDE = {
    "slimes": level(
        """
        .............
        .............
        .............
        .P....z....z.
        #############
        """,
        defeat("Slime"),
    ),
    "knight_has_key": level("""
        #########..
        ........#..
        ........#..
        .P....k.L.E
        ###########
    """),
    "boss": level(
        """
        ..................
        ..................
        ..................
        ..................
        ..................
        .P...........O....
        ##################
        """,
        defeat("Ogre"),
    ),
    "crate_on_plate": level("""
        ........#..
        ........#..
        ........#..
        .P.x.B..D.E
        ###########
    """),
    "crate_as_step": level("""
        ...........
        ...........
        .........E.
        ........###
        ........###
        ........###
        .P.B....###
        ###########
    """),
    "wall_button": level("""
        ....#..
        ....#..
        ....#..
        #.P.D.E
        #######
    """),
    "crystal": level("""
        ....#..
        c...#..
        ....#..
        ..P.D.E
        #######
    """),
    "bushes": level("""
        ########
        ..%%....
        .P%%%..E
        ########
    """),
}


def verbs_game(levels, side_view, **more):
    """`more` are components for the player."""
    movement = "PlatformerMovement" if side_view else "TopDownMovement"
    parts = {"Health": {"max_health": 6}, "Melee": {"needs_item": "sword"}} | more
    player = runner(**parts)
    if not side_view:
        del player["components"]["PlatformerMovement"]
        player["components"]["TopDownMovement"] = {"four_way": True, "max_speed": 170}
        player["shape"] = {"size": [22, 22]}
    things = cast(movement)
    legend = {"#": "solid", "P": "Player", "%": "breakable"} | {mark: name for mark, (name, _) in things.items()}
    legend |= {} if side_view else {"_": "ice", "!": "thorns", "v": "conveyor_down", "&": "deep_water"}
    button = {"entity": "Button", "at": [0, 3] if side_view else [2, 0]}
    return {
        "name": "Verbs",
        "genre": "platformer" if side_view else "topdown",
        "entities": {"Player": player, "Bullet": SHOTS["Bullet"], **dict(things.values())},
        "legend": legend,
        "levels": [
            {"name": name, **each} | ({"placements": [button]} if name == "wall_button" else {})
            for name, each in levels.items()
        ],
    }
