"""Wherever play at random gets to in the real engine, on maps of every kind of terrain, the audit must expect it to."""

import random

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.kits.action.reach.world import LevelWorld
from tests.support.packs import build, reports

LEVELS, TICKS = 12, 1500
LEGEND = {"#": "solid", "=": "oneway", "/": "slope_up", "`": "slope_down", "(": "slope_up_low", "]": "slope_down_high"}
LEGEND |= {"i": "ice", ">": "conveyor_right", "~": "water", "B": "breakable", "f": "fan", "r": "rush", "g": "grate"}
TABLE = {"fan": {"push": [60, -500]}, "rush": {"solid": True, "speed": 2}, "grate": {"stops_feet": True}}
DRIVER = """
extends Node

class Whim:
	extends KilnInputSource
	var random = RandomNumberGenerator.new()
	var held = {}
	func fill(frame):
		for action in ["left", "right", "up", "jump"]:
			if random.randf() < (0.1 if action == "jump" else 0.03):
				held[action] = not held.get(action, false)
			if held.get(action, false):
				frame.hold(action)

func _ready():
	var seen = {}
	Game.input = Whim.new()
	Game.input.random.seed = 1
	for level in Game.main.levels:
		Game.new_run(level)
		var cells = {}
		for tick in %d:
			Game.step()
			var cell = World.cell_at(World.player.position)
			cells[[cell.x, cell.y]] = true
		seen[level] = cells.keys()
	print("REPORT ", JSON.stringify(seen))
	get_tree().quit()
"""


def random_level(seed):
    chance = random.Random(seed)
    marks = "." * 12 + "###" + "".join(chance.sample([*LEGEND], 3)) * 2
    rows = ["".join(chance.choices(marks, k=12)) for _ in range(11)]
    rows[-2:] = [row[:4] + middle + row[7:] for row, middle in zip(rows[-2:], ("...", ".P."), strict=True)]
    return {"map": [*rows, "#" * 12]}


def test_the_audit_expects_the_player_wherever_it_really_gets(tmp_path):
    player = {"components": {"PlayerInput": {}, "PlatformerMovement": {"jump_velocity": 420}}}
    graph = {
        "name": "Scree",
        "genre": "platformer",
        "settings": {"endless": True},
        "terrain": TABLE,
        "entities": {"Player": player},
        "legend": LEGEND | {"P": "Player"},
        "levels": [random_level(seed) for seed in range(LEVELS)],
    }
    built = build(graph, tmp_path)
    (seen,) = reports(built.run(DRIVER % TICKS))
    ruled_out = 0
    for level in built.game.levels:
        world = LevelWorld(built.game, level, load_manifest("action"))
        likely = world.reach(frozenset(), world.mover)
        for reach in (likely, world.reach(frozenset(), world.sure_mover)):
            missed = [cell for cell in seen[level.name] if not reach.touches(world.cell_box(*cell))]
            assert not missed, "\n".join(graph["levels"][int(level.name[5:]) - 1]["map"])
        cells = [(column, row) for column in range(12) for row in range(11) if not world.is_solid(column, row)]
        ruled_out += sum(not likely.touches(world.cell_box(*cell)) for cell in cells)
    assert sum(map(len, seen.values())) > LEVELS * 15
    assert ruled_out > LEVELS * 10
