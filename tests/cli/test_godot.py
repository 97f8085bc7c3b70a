"""gamekiln godot"""

from gamekiln.engine.log import runtime_reports
from tests.support.games import doit, gamekiln, small_graph, write_game

DRIVER = "--driver=res://addons/gamekiln/runtime/scripted_run.gd"


def test_arguments_reach_godot_and_the_game_as_they_were_typed(tmp_path):
    doit(write_game(tmp_path / "my game", small_graph()), "web")
    start = ("godot", "--headless", "--main-pack", "my game/build/web/index.pck", "--", DRIVER)
    assert runtime_reports(gamekiln(tmp_path, *start, "--ticks=7").stdout)[-1]["state"]["tick"] == 7
    gamekiln(tmp_path, *start, "--inputs=missing.json", fails=True)
