"""The core runs with a kit that adds nothing, and a released game's own scripts still find the built-in ones."""

import pytest

from gamekiln.engine.kit import Scenes
from gamekiln.engine.log import runtime_reports
from gamekiln.engine.pack import read_pack, write_pack
from gamekiln.engine.project import project_files
from gamekiln.engine.smoke import smoke
from gamekiln.engine.toolchain import find_godot
from gamekiln.graph.model import Entity, Game, Level, Rule
from gamekiln.system.files import Files
from tests.support.packs import Built, build, make_assets, reports, small_graph

EVERYTHING = """extends Node
func _ready() -> void:
	_compile("res://addons/gamekiln")
	Input.parse_input_event(InputEventScreenTouch.new())
	await _show()
	Game.play()
	for tick in 70:
		Game.step()
	KilnSnapshot.restore(KilnSnapshot.take())
	World.happened.emit(&"dialogue_shown", null, {"speaker": "", "text": "Hi", "choices": [], "modal": true})
	await _show()
	Game.set_paused(true)
	await _show()
	Game.set_paused(false)
	Game.win()
	await _show()
	print("REPORT ", JSON.stringify([Game.state(), World.ticks, Game.presentation.view.pick(Vector2.ZERO)]))
	get_tree().quit()
func _show() -> void:
	for frame in 3:
		await get_tree().process_frame
func _compile(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		load(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		_compile(folder.path_join(inner))
"""


@pytest.fixture
def bare(tmp_path):
    """A game with no avatar, no map and no components, whose kit is one line."""
    actions = ("spawn('Rock')", "spawn_at('Rock', 1, 1)", "destroy('Rock')", "add_score(count('Rock') + 5)")
    game = Game(
        name="Bare",
        kit="bare",
        genre="bare",
        entities={"Rock": Entity()},
        levels=(Level(name="main", theme="flat"),),
        rules=(Rule(path="rules[0]", on="GameState.second_passed", do=actions),),
    )
    files, pack = Files(tmp_path), tmp_path / "game.pck"
    assets = make_assets(game, files, art=False)
    project = project_files(game, assets, files, Scenes())
    project["addons/gamekiln/kits/bare/world.gd"] = b"extends KilnWorld\n"
    pack.write_bytes(write_pack(project, ["live"]))
    return Built(game, [], assets, project, pack, tmp_path)


def test_the_core_is_played_and_shown_with_none_of_another_kits_files(bare):
    assert not [path for path in read_pack(write_pack(bare.project, ["bots", "live"])) if "kits/action" in path]
    [[state, ticks, picked]] = reports(bare.run(EVERYTHING, "--present"))
    assert state == {"phase": "won", "level": "main", "score": 5, "lives": 3, "player": {"x": 0, "y": 0}, "tick": 70}
    assert (ticks, picked) == (70, {})


def test_the_cores_drivers_need_nothing_of_a_kit(bare):
    assert smoke(find_godot(), bare.pack.read_bytes(), bare.game) == []
    toured = bare.run("res://addons/gamekiln/runtime/scripted_run.gd", "--tour")
    assert runtime_reports(toured.log)[-1]["type"] == "finished"
    assert Scenes().cover(bare.game, bare.assets).size == (640, 360)


def test_an_own_script_may_name_a_built_in_one_by_its_first_path(tmp_path):
    graph = small_graph()
    graph["entities"]["Coin"]["components"] |= {"Tough": {"max_health": 7}, "Plain": {}}
    files = {
        "components/tough.gd": 'extends "res://addons/gamekiln/components/health.gd"\n## Lasts.\n',
        "components/plain.gd": 'extends "res://addons/gamekiln/runtime/component.gd"\n## Rests.\n',
    }
    built = build(graph, tmp_path, files=files)
    assert smoke(find_godot(), built.pack.read_bytes(), built.game) == []
