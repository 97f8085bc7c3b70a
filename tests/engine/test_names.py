"""Names that mean something else to Windows or to the rule language, or that are spelled oddly."""

import re

from tests.support.games import doit, ran, small_graph, write_game
from tests.support.packs import build, reports

NAMES = ["Aux", "Con", "Com1", "Not", "And", "Vars"]
DRIVER = """extends Node
func _ready() -> void:
	Game.new_run()
	Game.step()
	print("REPORT ", JSON.stringify(GameState.score))
	get_tree().quit()
"""


def awkward_graph():
    graph = small_graph()
    graph["entities"] |= {name: {"sprite": "auto", "components": {"Health": {"max_health": 7}}} for name in NAMES}
    actions = [f"spawn({name})" for name in NAMES] + ["set_var('current', 100)"]
    sure = "not Not.current == 0 and And.current == 7"
    graph["rules"] += [
        {"on": "Game.ready", "do": actions},
        {"on": "Game.ready", "if": sure, "do": "add_score(Vars.current + vars.current + count(Aux))"},
    ]
    return graph


def test_they_build_into_files_that_windows_can_hold(tmp_path):
    write_game(tmp_path, awkward_graph())
    doit(tmp_path, "godot")
    stems = {path.name.partition(".")[0] for path in tmp_path.rglob("*")}
    assert "Aux-" in stems and not [stem for stem in stems if re.fullmatch("aux|con|com1", stem.lower())]
    assert ran(tmp_path, "godot") == set()


def test_rules_tell_them_from_their_own_words(tmp_path):
    assert reports(build(awkward_graph(), tmp_path, art=True).run(DRIVER)) == [108]


def test_a_script_whose_extension_is_in_capitals_is_a_component_like_any_other(tmp_path):
    script = "class_name Bonus\nextends Component\nfunc _setup() -> void:\n\tGameState.score = Helper.POINTS\n"
    files = {
        "components/bonus.GD": script.encode("utf-16"),
        "components/helper.Gd": "class_name Helper\nconst POINTS = 9\n",
    }
    graph = small_graph()
    graph["entities"]["Player"]["components"]["Bonus"] = {}
    assert reports(build(graph, tmp_path, files=files).run(DRIVER, timeout=20)) == [9]
