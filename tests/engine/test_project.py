import copy
import json
import re
from pathlib import Path

import pytest

from gamekiln.engine.pack import read_pack, with_extras, write_pack
from gamekiln.engine.project import level_files
from gamekiln.kits.action.scenes import ActionScenes
from gamekiln.system.files import Files
from tests.support.packs import build, reports, small_graph

GAMES = Path(__file__).parents[2] / "games"
OWN_COMPONENT = """\ufeffextends Component
## Has a parameter of every type.
@export var flag: bool = false
@export var whole: int = 1
@export var real: float = 1.0
@export var text: String = "x"
@export var tint: Color = Color("#ffffff")
@export var place: Vector2 = Vector2(1, 1)
@export var words: PackedStringArray = PackedStringArray()
@export var route: PackedVector2Array = PackedVector2Array()
@export var shares: PackedFloat32Array = PackedFloat32Array()
""".replace("\n", "\r\n")
VALUES = {
    "flag": True,
    "whole": -7,
    "real": 1e-07,
    "text": 'a "b" \\ é\n',
    "tint": "#12345678",
    "place": [0.5, -2],
    "words": ["a,b", '"'],
    "route": [[1, 2], [3.25, 4]],
    "shares": [0.25, 3],
}
INSPECTOR = """extends Node
func _ready() -> void:
	Game.new_run()
	var found := {"title": Game.main.title, "setting": ProjectSettings.get("application/config/name"), "things": []}
	for thing: Entity in World.all("Thing"):
		var it: Variant = thing.component("Everything")
		found.things.append({
			"flag": it.flag, "whole": it.whole, "real": it.real, "text": it.text, "tint": "#" + it.tint.to_html(),
			"place": [it.place.x, it.place.y], "words": it.words, "shares": it.shares,
			"route": Array(it.route).map(func(point: Vector2) -> Array: return [point.x, point.y]),
		})
	found.rows = []
	for row: int in World.terrain.rows:
		found.rows.append("".join(range(World.terrain.columns).map(func(x): return ".#="[World.terrain.tile(x, row)])))
	found.player = [World.player.position.x, World.player.position.y]
	var level: Node = load("res://levels/main.tscn").instantiate()
	var layer: TileMapLayer = level.get_node("Terrain")
	level.remove_child(layer)
	level.free()
	layer.owner = null
	layer.position.y = 1000
	add_child(layer)
	layer.update_internals()
	await get_tree().physics_frame
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = RectangleShape2D.new()
	query.shape.size = Vector2(12 * 32, 8)
	query.transform.origin = Vector2(6 * 32, 1000 + 4.5 * 32)
	found.floor_shapes = layer.get_world_2d().direct_space_state.intersect_shape(query).size()
	print("REPORT ", JSON.stringify(found, "", true, true))
	get_tree().quit()
"""
NAME = '50% "Off" \\ </script> é🦊'


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    graph = small_graph(name=NAME)
    graph["entities"]["Thing"] = {"body": "area", "components": {"Everything": VALUES}}
    graph["level"]["map"][1] = "..===...##.."
    graph["level"]["legend"]["="] = "oneway"
    graph["level"]["placements"] = [
        {"at": [3, 3], "entity": "Thing"},
        {"at": [7, 3], "entity": "Thing", "components": {"Everything": {"text": "x", "route": [], "whole": 2}}},
    ]
    built = build(graph, tmp_path_factory.mktemp("game"), files={"components/everything.gd": OWN_COMPONENT})
    return reports(built.run(INSPECTOR))[0]


def test_parameters_of_every_type_reach_the_component_and_a_placement_overrides_them(found):
    assert found["things"] == [VALUES, VALUES | {"text": "x", "route": [], "whole": 2}]


def test_the_name_stays_text(found):
    assert found["title"] == found["setting"] == NAME


def test_the_engine_sees_the_map_with_the_player_standing_on_it(found):
    assert found["rows"] == ["." * 12, "..===...##..", "." * 12, "." * 12, "#" * 12]
    assert found["player"] == [48, 128 - 15]


def test_a_floor_of_twelve_tiles_is_one_shape_to_godots_physics(found):
    assert found["floor_shapes"] == 1


def test_scenes_hold_only_parameters_that_differ_from_the_default(tmp_path):
    graph = small_graph()
    graph["entities"]["Player"]["components"]["PlatformerMovement"] = {"max_speed": 230, "air_jumps": 1}
    scene = build(graph, tmp_path).project["entities/Player.tscn"].decode()
    assert "air_jumps = 1\n" in scene and "max_speed" not in scene and "coyote_time" not in scene


def two_levels():
    graph = small_graph()
    level = graph.pop("level")
    rules = [{"on": "Coin.collected", "do": ["sound('jump')", "Player.heal(1)", "goto_level('two')"]}]
    return graph | {"levels": [level | {"name": "one", "rules": rules}, copy.deepcopy(level) | {"name": "two"}]}


def test_a_level_depends_on_no_other_level_parameter_or_rule(tmp_path):
    graph = two_levels()
    before = build(graph, tmp_path)
    graph["levels"][1]["map"][1] = "....##..c..."
    graph["entities"]["Player"]["components"]["Health"] = {"max_health": 9}
    graph["entities"]["Coin"]["shape"]["color"] = "#ff0000"
    graph["rules"].append({"on": "Game.ready", "do": "message('hi')"})
    after = build(graph | {"name": "Other", "settings": {"lives": 9}}, tmp_path)
    views = [[ActionScenes().level_view(built.game, level) for level in built.game.levels] for built in (before, after)]
    assert [old == new for old, new in zip(*views, strict=True)] == [True, False]
    view = views[0][0]
    assets = {name: data for name, data in before.assets.items() if name.startswith(("tiles/", "backdrops/"))}
    alone = level_files(view, view.levels[0], assets, Files(tmp_path), ActionScenes())
    assert alone == {path: data for path, data in after.project.items() if path.startswith("levels/one.")}
    assert sorted(alone) == ["levels/one.gd", "levels/one.tscn"]


def test_the_same_game_gives_the_same_bytes_wherever_it_is_and_however_it_is_ordered(tmp_path):
    graph = two_levels()
    first = build(graph, tmp_path / "a")
    second = build(graph | {"entities": dict(reversed(graph["entities"].items()))}, tmp_path / "b é")
    assert first.project == second.project
    assert first.pack.read_bytes() == second.pack.read_bytes()


def test_tools_join_a_pack_only_on_request(tmp_path):
    built = build(small_graph(), tmp_path)
    plain = built.pack.read_bytes()
    fuller = with_extras(plain, ["bots", "live"])
    added = read_pack(fuller).keys() - read_pack(plain).keys()
    assert {re.sub(r"^addons/gamekiln/(kits/\w+/)?", "", path).split("/")[0] for path in added} == {
        "bots",
        "live",
    }
    assert not [path for path in [*read_pack(plain), *built.project] if "/bots/" in path or "/live/" in path]
    assert fuller == write_pack(built.project, ["live", "bots"])


@pytest.mark.parametrize("name", ["starlight-fox", "scrapyard-siege"])
def test_a_finished_game_has_no_diagnostics_and_a_pack_under_two_megabytes(name, tmp_path):
    built = build(json.loads((GAMES / name / "graph.json").read_bytes()), tmp_path, art=True)
    assert built.diagnostics == []
    assert built.pack.stat().st_size < 2_000_000
