"""The playtest of a game with actions of its own and two players."""

import json

from tests.support.games import doit, small_graph, write_game


def test_bots_tap_what_the_rules_wait_for_and_the_report_says_what_they_leave_out(tmp_path):
    graph = small_graph(actions={"pull": "F", "shout": "G", "surrender": "H"})
    graph["entities"] |= {
        "Twin": {"components": {"PlayerInput": {"player": 2}, "PlatformerMovement": {}}},
        "Lever": {"body": "area"},
        "Door": {"body": "static", "shape": {"size": [24, 320]}, "components": {"Gate": {}}},
    }
    graph["level"]["map"][3] = "L..Q..P.D.c."
    graph["level"]["legend"] |= {"Q": "Twin", "L": "Lever", "D": "Door"}
    graph["rules"] = [
        {"on": "Input.pull.pressed", "if": "distance(Player, Lever) < 32", "do": "Door.open()"},
        {"on": "Input.shout.released", "if": "count('Coin') == 0", "do": "win()"},
        {"on": "Input.surrender.pressed", "do": "lose()"},
        {"on": "Pointer.clicked", "do": "Door.open()"},
    ]
    printed = doit(write_game(tmp_path, graph), "playtest", "--runs", "1")

    report = json.loads((tmp_path / "build/playtest/report.json").read_bytes())
    [segment] = json.loads((tmp_path / "build/playtest/replays/win.json").read_bytes())["segments"]
    assert report["winnable"] is True
    assert [word in segment["input"] for word in ("pull", "shout", "surrender", "p2.")] == [True, True, False, False]
    written = (tmp_path / "build/playtest/report.md").read_text(encoding="utf-8")
    for note in ("The bots play Player alone", "The bots do not use the pointer"):
        assert note in printed and note in written
