"""Checks under `doit watch` give way to a save."""

import json

import psutil

from tests.support.games import small_graph, write_game
from tests.support.watching import PaperTab, Watching, eventually

STALL = """extends Component
## Never gets past a tick that only a long check reaches.

func _tick(_delta: float) -> void:
	if Game.tick == 5000:
		FileAccess.open(%s, FileAccess.WRITE).store_string(str(OS.get_process_id()))
		while true:
			Game.report("playing", {})
			OS.delay_msec(200)
"""


def test_a_save_is_swapped_in_while_a_check_runs_and_ends_it(tmp_path):
    graph, marker = small_graph(settings={"scenery": "flat", "music": "none"}), tmp_path / "engine.txt"
    graph["entities"]["Exit"]["components"]["Stall"] = {}
    files = {
        "components/stall.gd": STALL % json.dumps(str(marker)),
        "checks/long.json": json.dumps({"input": "wait:6000", "expect": ["score == 0"]}),
    }
    folder = write_game(tmp_path / "game", graph, files)
    with Watching(folder) as watching, PaperTab.open(watching.url) as tab:
        tab.until(lambda: tab.files)
        engine = int(eventually(lambda: marker.exists() and marker.read_text(), lambda: watching.output))
        del graph["entities"]["Exit"]["components"]["Stall"]
        write_game(folder, graph)
        tab.until(lambda: tab.patches)
        eventually(lambda: not psutil.pid_exists(engine))
        watching.wait_for(r"check +[\d.]+ s +long\n")
        assert "FAILED" not in watching.output
