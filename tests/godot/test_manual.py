"""The component that docs/mechanics.md shows works as it is printed."""

import re
from pathlib import Path

from tests.support.packs import build, reports, small_graph

MANUAL = Path(__file__).parents[2] / "docs" / "mechanics.md"
STAND_STILL = """
extends Node

func _ready():
	Game.new_run()
	for tick in 21:
		Game.step()
	print("REPORT ", JSON.stringify(Game.state()))
	get_tree().quit()
"""


def test_the_conveyor_drags_the_player_and_takes_orders(tmp_path):
    (script,) = re.findall(r"```gdscript\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    graph = small_graph()
    graph["entities"]["Belt"] = {"body": "static", "shape": {"size": [96, 32]}, "components": {"Conveyor": {}}}
    graph["level"]["map"][-1] = ".b.#########"
    graph["level"]["legend"]["b"] = "Belt"
    graph["rules"].append({"on": "Belt.boarded", "do": ["Belt.reverse()", "add_score(1)"]})

    (state,) = reports(build(graph, tmp_path, files={"components/conveyor.gd": script}).run(STAND_STILL))

    assert (state["player"]["x"], state["score"]) == (48 + 1 - 20, 1)
