"""Rewind back over a room's edge and a cut bush."""

from tests.live.rewinding import run
from tests.rooms.games import house, level


def test_play_goes_the_same_way_from_before_an_edge_and_before_a_cell_broke(tmp_path):
    graph = house()
    graph["entities"]["Hero"]["components"]["Melee"] = {}
    graph["legend"] |= {"B": "breakable", ">": "conveyor_right"}
    level(graph, "hall")["map"][1] = "#D..PBc>>"
    steps = """
Game.new_run()
for leg in [[["right", "fire"], 30], [[], 70], [["left"], 90], [[], 10], [["right"], 70]]:
	for tick in leg[1]:
		hold(leg[0], 1)
		digests.get_or_add(Game.tick, Game.digest())
var status = ask("open")
seen.merge({"levels": {}, "cells": {}, "strays": []})
for choice in status.back.size():
	var first = ask("seek", {"to": choice})
	seen.levels[GameState.level] = true
	seen.cells[World.terrain.kind_at(5, 1)] = true
	if first.digest != digests.get(first.state.tick, first.digest) or watch().digest != digests[Game.tick]:
		seen.strays.append(first.state.tick)
"""
    seen = run(tmp_path, graph, steps, "--present")
    assert (sorted(seen["levels"]), seen["strays"]) == (["cellar", "hall", "yard"], [])
    assert "breakable" in seen["cells"]
