"""Swings, blocks, plates and drops through rewind."""

import pytest

from tests.live.rewinding import run
from tests.playtest.verb_levels import verbs_game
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
