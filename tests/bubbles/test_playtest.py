"""The bots, the proof and the tuner, on bubble shooters."""

import json

from gamekiln.graph.text import parse_json
from gamekiln.system.bundled import EXAMPLES
from tests.support.bubbles import shooter
from tests.support.games import write_game
from tests.support.playtests import read_report, run_stage


def test_the_expert_wins_more_often_than_the_novice(tmp_path):
    graph = parse_json((EXAMPLES / "bubbles/graph.json").read_bytes(), "graph.json")
    nests = next(each for each in graph["levels"] if each["name"] == "nests") | {"theme": "flat", "music": "none"}
    run_stage(write_game(tmp_path, graph | {"levels": [nests]}), runs=6)
    report = read_report(tmp_path)
    wins = {name: each["wins"] for name, each in report["profiles"].items()}
    assert (report["winnable"], wins["expert"]) == (True, 6)
    assert wins["novice"] <= 3 and wins["novice"] <= wins["average"]
    assert {run["outcome"] for run in report["levels"][0]["runs"]} == {"won", "out of shots"}
    assert (tmp_path / "build/playtest/heatmap.png").exists()


def test_a_level_with_too_few_shots_is_unproved_until_the_tuner_gives_it_more(tmp_path):
    write_game(tmp_path, shooter("RR.BB.GG", "RBG", shots=2, descend_after=0))
    run_stage(tmp_path)
    report = read_report(tmp_path)
    assert (report["winnable"], [each["code"] for each in report["diagnostics"]]) == (None, ["W_UNPROVED"])
    run_stage(tmp_path, "tune", seeds=2, rounds=1)
    assert json.loads((tmp_path / "build/graph.json").read_bytes())["levels"][0]["own"]["shots"] > 2
    assert read_report(tmp_path)["winnable"] is True
