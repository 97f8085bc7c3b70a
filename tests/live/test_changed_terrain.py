"""Cells that play has changed, through rewind and through an edit of the game."""

from tests.graph.test_terrain import world
from tests.live.rewinding import run
from tests.support.graphs import changed

ROWS = ["BBBBBBBBBBBB", "............", "...B...B....", ".B..@.B.../#", "##~~###^####", "############"]
RULES = [
    {"on": "Terrain.broken", "if": "event.row == 3", "do": "set_terrain(event.column, 4, pick('ice', 'water'))"},
    {"on": "Terrain.broken", "do": ["wait(0.7)", "set_terrain(event.column, event.row, event.kind)"]},
    {"on": "Game.ready", "do": "set_terrain(9, 4, 'conveyor_left')"},
    {"on": "GameState.second_passed", "if": "event.seconds == 2", "do": "set_terrain(9, 4, 'solid')"},
    {"on": "GameState.second_passed", "if": "terrain(0, 5) != 'solid'", "do": "win()"},
]


def test_play_goes_the_same_way_from_any_moment_and_a_swap_keeps_the_cells(tmp_path):
    hero = {"Weapon": {"fire_rate": 10}, "PlatformerMovement": {"dash_speed": 600}}
    graph = world(ROWS, hero=hero, rules=RULES, terrain={"breakable": {"hit_points": 2}})
    del graph["rules"][0]
    steps = """
try_moments(360, 4)
ask("leave")
seen.before = World.terrain.changes()
swap("softer")
seen.after = World.terrain.changes()
seen.hit_points = World.terrain.kind_of(0).hit_points
"""
    seen = run(tmp_path, graph, steps, "--present", edits={"softer": changed("terrain/breakable/hit_points", 3, graph)})
    assert (seen["strays"], all(seen["paths"]), seen["compared"] > 500) == ([], True, True)
    assert len(seen["before"]) > 2
    assert (seen["after"], seen["hit_points"]) == (seen["before"], 3)
