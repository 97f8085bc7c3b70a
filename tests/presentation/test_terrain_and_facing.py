"""In the real engine: tiles laid again as cells change, sprites that turn, and swings."""

import json

import numpy as np
import pytest
from PIL import Image

from gamekiln.assets.art.scenery.dress import dress
from gamekiln.graph.resolve.terrain import built_in_kinds
from tests.support.packs import build, reports

RELAYING = """extends Node
const STEPS = %s

func _ready() -> void:
	Game.new_run()
	await show_tiles()
	for step: Array in STEPS:
		for change: Array in step:
			World.terrain.set_kind(change[0], change[1], change[2])
		await show_tiles()
	var play := KilnSnapshot.take()
	var scene: PackedScene = load(Game.main.scene_file_path)
	Game.main.free()
	get_tree().root.add_child(scene.instantiate())
	KilnSnapshot.restore(play)
	await show_tiles()
	World.terrain.apply_changes([], true)
	await show_tiles()
	get_tree().quit()

func show_tiles() -> void:
	await get_tree().process_frame
	await get_tree().process_frame
	var layers := []
	for layer in World.level.get_children().filter(func(child): return child is TileMapLayer):
		var cells := []
		for cell: Vector2i in layer.get_used_cells():
			cells.append([cell.y, cell.x, layer.get_cell_atlas_coords(cell).y, layer.get_cell_atlas_coords(cell).x])
			assert(layer.get_cell_tile_data(cell) != null)
		layers.append([layer.name, layer.z_index, cells])
	var kinds := range(World.terrain.cells.size()).map(func(at): return World.terrain.kind_of(at).name)
	print("REPORT ", JSON.stringify({"layers": layers, "kinds": kinds}))
"""
WIDTH, HEIGHT = 30, 17
ONLY_FROM_ABOVE = {"pit", "deep_water", "conveyor_up", "conveyor_down"}


@pytest.mark.parametrize(("genre", "movement"), [("platformer", "PlatformerMovement"), ("topdown", "TopDownMovement")])
def test_changed_cells_look_as_if_the_map_had_been_so_also_after_a_swap_and_an_undoing(genre, movement, tmp_path):
    side = genre == "platformer"
    names = [kind.name for kind in built_in_kinds(side).values() if side or not kind.slope]
    names = [name for name in names if not (side and name in ONLY_FROM_ABOVE)] + ["red"]
    dice = np.random.default_rng(3)
    steps = [
        [[int(dice.integers(4, WIDTH)), int(dice.integers(HEIGHT)), str(dice.choice(kinds))] for _ in range(count)]
        for kinds, count in ((["empty", "solid"], 12), (names, 160))
    ]
    graph = {
        "name": "Relaid",
        "genre": genre,
        "settings": {"scenery": "forest"},
        "terrain": {name: {} for name in names[3:]} | {"red": {"extends": "solid", "color": "#cc3333"}},
        "entities": {"Player": {"components": {"PlayerInput": {}, movement: {}}}},
        "level": {
            "map": [*["." * WIDTH] * 7, ".P".ljust(WIDTH, "."), *["#" * WIDTH] * 9],
            "legend": {"#": "solid", "P": "Player"},
        },
        "rules": [{"on": "GameState.second_passed", "if": "time > 99", "do": "win()"}],
    }
    # With a script of its own, a game may put any of its kinds anywhere.
    built = build(graph, tmp_path, art=True, files={"components/own.gd": "class_name Own\nextends Component\n"})
    seen = reports(built.run(RELAYING % json.dumps(steps), "--present"))
    assert len(seen) == 5
    assert seen[0]["kinds"] == seen[4]["kinds"] != seen[2]["kinds"] == seen[3]["kinds"]
    codes = {kind.name: code for code, kind in built.game.terrain.items()}
    for report in seen:
        kinds = np.array(report["kinds"]).reshape(HEIGHT, WIDTH)
        level = built.game.levels[0].model_copy(update={"rows": tuple("".join(map(codes.get, row)) for row in kinds)})
        dressing = dress(built.game, level, built.assets)
        columns, decoration = dressing.tileset.columns, ("Floor", "Props", "Details", "Surround")
        shown = {
            name: {(y, x): row * columns + column for y, x, row, column in cells} for name, _, cells in report["layers"]
        }
        wanted = {
            each.name: {(y, x): each.cells[y, x] for y, x in np.argwhere(each.cells >= 0)} for each in dressing.layers
        }
        assert [(name, tiles) for name, tiles in shown.items() if tiles and name not in decoration] == [
            (name, tiles) for name, tiles in wanted.items() if name not in decoration
        ]
        assert all((depth > 2) == (name == "Front") for name, depth, _ in report["layers"])
        assert wanted.get("Floor", {}).keys() <= shown.get("Floor", {}).keys()
        assert shown["Props"]
        assert all(kinds[cell] == "empty" for cell in shown["Props"])
        assert all(kinds[cell] == "solid" for cell in shown["Details"])
        assert not side or all(kinds[y + 1, x] == "solid" or (y + 1, x) in shown["Props"] for y, x in shown["Props"])


TURNING = """extends Node

func _ready() -> void:
	Game.manual = false
	Game.new_run()
	var seen := {}
	for keys: String in %s:
		for word: String in keys.split("+"):
			press(word, true)
		var clips := {}
		for frame in 14:
			await get_tree().physics_frame
			await get_tree().process_frame
			if frame > 3:
				for entity: Entity in World.entities:
					var sprite: AnimatedSprite2D = entity.get_node("Visual/Sprite")
					var look := "%%s%%s" %% ["-" if entity.visual.scale.x < 0 else "", sprite.animation]
					clips.get_or_add(entity.kind, {})[look] = true
			for swing in Game.presentation.view.actors.get_children():
				clips["swing"] = {str(roundi(swing.rotation_degrees)): true}
		print("REPORT ", JSON.stringify(clips))
		for word: String in keys.split("+"):
			press(word, false)
	get_tree().quit()

func press(word: String, down: bool) -> void:
	if word != "wait":
		Input.call("action_press" if down else "action_release", KilnBindings.mapped(word))
"""


def test_sprites_turn_four_ways_and_keep_their_way_on_a_diagonal(tmp_path):
    Image.new("RGB", (16, 16), "red").save(tmp_path / "twin.png")
    clips = {name: {"frames": [[0, 0]]} for name in ("idle", "walk_up", "walk_down", "walk_left")}
    (tmp_path / "twin.sprite.json").write_text(
        json.dumps({"image": "twin.png", "frame_size": [16, 16], "animations": clips})
    )
    moves = {"PlayerInput": {}, "TopDownMovement": {"acceleration": 9000, "friction": 9000}}
    graph = {
        "name": "Turning",
        "genre": "topdown",
        "settings": {"directions": 4},
        "entities": {"Knight": {"sprite": "auto", "components": moves | {"Melee": {}}}},
        "level": {"map": [*["." * 20] * 7, "P".center(20, "."), *["." * 20] * 7], "legend": {"P": "Knight"}},
        "rules": [{"on": "GameState.second_passed", "if": "time > 99", "do": "win()"}],
    }
    steps = ["wait", "up", "up+left", "left", "left+down", "down", "right", "up", "wait", "fire"]
    drawn = reports(build(graph, tmp_path / "drawn", art=True).run(TURNING % json.dumps(steps), "--present"))
    wanted = ["idle_down", "run_up", "run_up", "-run", "-run", "run_down", "run", "run_up", "idle_up"]
    assert [list(each["Knight"]) for each in drawn[:-1]] == [[clip] for clip in wanted]
    assert "attack_up" in drawn[-1]["Knight"]
    assert list(drawn[-1]["swing"]) == ["-90"]

    graph["entities"]["Knight"]["sprite"] = "twin.sprite.json"
    del graph["settings"]
    own = reports(build(graph, tmp_path, art=True).run(TURNING % json.dumps(steps[:-1]), "--present"))
    wanted = ["idle_down", "run_up", "run_up", "run_left", "run_left", "run_down", "run_right", "run_up"]
    assert [list(each["Knight"]) for each in own] == [[clip] for clip in [*wanted, "idle_up"]]


RETURNING = """extends Node

func _ready() -> void:
	Game.manual = false
	Game.new_run()
	World.terrain.set_kind(3, 0, "empty")
	for room: String in ["cave", "yard"]:
		Game.goto_level(room)
		for frame in 120:
			await get_tree().process_frame
		print("REPORT ", JSON.stringify([GameState.level, World.level.get_node("Terrain").get_used_cells().size()]))
	get_tree().quit()
"""


def test_a_room_that_is_entered_again_is_drawn_as_it_was_left(tmp_path):
    graph = {
        "name": "Returning",
        "genre": "topdown",
        "entities": {"Player": {"components": {"PlayerInput": {}, "TopDownMovement": {}}}},
        "legend": {"#": "solid", "P": "Player"},
        "levels": [
            {"name": "yard", "edges": {"right": "cave"}, "map": ["######", "#.P...", "######"]},
            {"name": "cave", "map": ["######", ".....#", "######"]},
        ],
        "rules": [{"on": "GameState.second_passed", "if": "time > 99", "do": "win()"}],
    }
    assert reports(build(graph, tmp_path).run(RETURNING, "--present")) == [["cave", 13], ["yard", 12]]
