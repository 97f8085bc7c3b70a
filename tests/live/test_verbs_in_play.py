"""Swings, blocks, plates and drops through rewind, and on the screen."""

import pytest

from tests.live.rewinding import run
from tests.playtest.verb_levels import level, verbs_game
from tests.support.graphs import changed

ABOVE = [".x.o.B..", "xBoBo..k", ".B.P.Bx.", "..oBo..D", "z..x...."]
SIDE = ["...B.....", "oB.k.PoBx", "#######.#", "#######x#", "#########"]


@pytest.mark.parametrize(("rows", "side_view"), [(ABOVE, False), (SIDE, True)], ids=["above", "side"])
def test_play_goes_the_same_way_from_any_moment(tmp_path, rows, side_view):
    rules = [{"on": "GameState.second_passed", "if": "event.seconds > 99", "do": "win()"}]
    graph = verbs_game({"main": {"map": rows, "rules": rules}}, side_view, Melee={"arc_deg": 360})
    graph = changed("entities/Block/components/Pushable/delay", 0, graph)
    graph = changed("entities/Pot/components/Drops/chances", [0.5], graph)
    steps = """
World.happened.connect(func(what, _entity, _details): seen[what] = true)
try_moments(480, 6)
"""
    seen = run(tmp_path, graph, steps)
    assert (seen["strays"], seen["compared"] > 400) == ([], True)
    assert {"swung", "pushed", "died"} <= seen.keys()


def test_the_hint_and_the_touch_button_come_with_the_sword(tmp_path):
    graph = verbs_game({"main": level("P.S..E", armed=False)}, False)
    steps = """
Game.new_run()
var view = Game.presentation.view
seen.before = view.touch_buttons()
hold(["right"], 30)
seen.after = [view.touch_buttons(), view.hints()[-1]]
"""
    assert run(tmp_path, graph, steps, "--present") == {
        "before": {},
        "after": [{"fire": "sword"}, ["attack", "X", "X"]],
    }
