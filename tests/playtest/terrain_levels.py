"""Small side-view levels that each pose one problem of terrain, as one game."""

from tests.playtest.cast import CAST, area, foe, runner
from tests.playtest.obstacles import ALL_COINS, NEXT, grant, level

TILES = {
    "#": "solid",
    "=": "oneway",
    "/": "slope_up",
    "`": "slope_down",
    "1": "slope_up_low",
    "2": "slope_up_high",
    "3": "slope_down_high",
    "4": "slope_down_low",
    "i": "ice",
    "7": "icy_descent",
    "<": "conveyor_left",
    ">": "conveyor_right",
    "{": "fast_belt",
    "~": "water",
    "x": "thorns",
    "!": "lava",
    "*": "embers",
    "%": "breakable",
}
KINDS = {
    "icy_descent": {"extends": "ice", "slope": [1, 0]},
    "fast_belt": {"extends": "conveyor_left", "push": [-260, 0]},
    "embers": {"extends": "solid", "damage": 1},
}
THINGS = {cell: CAST[cell] for cell in "ECwH"} | {
    "f": ("Fish", foe((24, 14), 1, FlyingAI={"path": [[4, 0]], "speed": 60}, Hitbox={})),
    "S": ("Lever", area((20, 20), Switch={})),
    "T": ("Trap", area((20, 60), TriggerZone={})),
}


def on(event, kind, *cells):
    return {"on": event, "do": [f"set_terrain({column}, {row}, '{kind}')" for column, row in cells]}


LEVELS = {
    "hills": level(
        """
        ......................
        ......................
        ......................
        ......C...............
        ...../#`....C.........
        .P../###`..12#34.../`C
        ######################
        """,
        ALL_COINS,
    ),
    "ledge_from_the_crest": level("""
        ..............
        ...........E..
        ..........###.
        ..............
        ....../`......
        ...../##`.....
        ..../####`....
        .P./######`...
        ##############
    """),
    "slope_to_slope": level("""
        .................
        .................
        .................
        ...............E.
        ..../....`..../##
        .P./#....#`../###
        #####....########
    """),
    "sloping_tunnel": level("""
        ########....
        #######...E.
        ######.../##
        #####.../###
        ......./####
        .P..../#####
        ############
    """),
    "walkers_on_slopes": level("""
        ........................
        ........................
        ........................
        ........................
        ......./#`..............
        ....../###`.....w.......
        .P..w/#####`..12##34...E
        ########################
    """),
    "ice_floes": level("""
        ........................
        ........................
        ........................
        ........................
        .P.....................E
        iiiii....ii...i...ii...i
    """),
    "icy_run_to_thorns": level("""
        ..................
        ..................
        .P................
        ii7...............
        ###7..............
        ####7....xx..x...E
        #####iiiiiiiiiiiii
    """),
    "belts": level(
        """
        ......................
        ......................
        ......................
        ........C.............
        .P..C........C......C.
        ##<<<<..>>>>>>...<<<<<
        """,
        ALL_COINS,
    ),
    "belt_too_fast_to_walk": level("""
        ................
        ................
        ................
        ................
        .P............E.
        ###{{{{{{{{{{###
    """),
    "across_a_lake": level("""
        ....................
        ....................
        ..................E.
        .P...............###
        ###~~~~~~~~~~~~~~###
        ###~~~~~~~~~~~~~~###
        ####################
    """),
    "under_a_wall": level("""
        .......##.......
        .......##.......
        .P.....##.....E.
        ###~~~~##~~~~###
        ###~~~~##~~~~###
        ###~~~~##~~~~###
        ###~~~~~~~~~~###
        ###~~~~##~~~~###
        ################
    """),
    "sunken_coins": level(
        """
        ................
        .........C......
        .P.............C
        ##`~~~~~~~~~~/##
        ###`~~~~~~~~/###
        ####~~####~~####
        ####~~~C~#~~####
        ####xxx###~C~###
        ################
        """,
        ALL_COINS,
    ),
    "fish": level("""
        ....#########....
        .P..#########..E.
        ##~~~~~~~~~~~~~##
        ##~~~~~~~~~~~~~##
        ##~~~~f~~~~~~~~##
        ##~~~~~~~~~~~~~##
        #################
    """),
    "fish_guards_a_coin": level(
        """
        .P............
        ##~~~~~~~~~~##
        ##~~~~f~~~~~##
        ###~~~~~~~C~##
        ##############
        """,
        ALL_COINS,
    ),
    "up_a_waterfall": level("""
        ..........
        ..........
        ..........
        ........E.
        ....~..###
        ....~..###
        ....~..###
        ....~..###
        ....~..###
        .P..~..###
        ##########
    """),
    "ladder_out_of_a_well": level("""
        ...........
        .........E.
        ........H##
        ........H##
        ........H##
        .P......H##
        ##~~~~~~H##
        ##~~~~~~~##
        ###########
    """),
    "thorns_lava_and_embers": level("""
        ......................
        ......................
        ......................
        ......................
        .P..xx...............E
        #########!!!###***####
        ######################
    """),
    "thorns_overhead": level("""
        ###########
        ...xxxxx...
        ...........
        ...........
        .P...x...E.
        ###########
    """),
    "lever_makes_a_bridge": level(
        """
        ................
        ................
        S.P...........E.
        ####........####
        """,
        NEXT,
        on("Lever.switched_on", "ice", *[(column, 3) for column in range(4, 12)]),
    ),
    "floor_goes": level(
        """
        ..............
        ..............
        ..............
        ..............
        .P.T........E.
        ##############
        """,
        NEXT,
        on("Trap.triggered", "empty", (6, 5), (7, 5), (8, 5)),
    ),
    "head_through_a_ceiling": level("""
        .......
        .....E.
        ##%####
        .......
        .P.....
        #######
    """),
    "dash_through_a_sunken_wall": level(
        """
        ....#.....
        .P..#...E.
        ##~~#~~###
        ##~~%~~###
        ##########
        """,
        NEXT,
        grant("dash_speed", 600),
    ),
    "dash_through_a_wall": level(
        """
        ##########
        .....%....
        .P...%..E.
        ##########
        """,
        NEXT,
        grant("dash_speed", 600),
    ),
}


def terrain_game(levels):
    return {
        "name": "Test",
        "genre": "platformer",
        "terrain": KINDS,
        "entities": {"Player": runner()} | dict(THINGS.values()),
        "legend": TILES | {"P": "Player"} | {cell: name for cell, (name, _) in THINGS.items()},
        "levels": [{"name": name, "map": rows, "rules": rules} for name, (rows, rules, _) in levels.items()],
    }
