"""Slopes, water and belts that run over the edge of a room, and a save whose rooms have been edited."""

import pytest

from gamekiln.playtest.replay import Replay
from gamekiln.playtest.scripted import dismiss_engines
from tests.rooms.games import area, hero, house, level, play, route, tower
from tests.support.packs import build

TERRAIN = {"/": "slope_up", "`": "slope_down", "~": "water", ">": "conveyor_right", "<": "conveyor_left"}


def pair(name, first, second, side="right"):
    return [{"name": name, "edges": {side: f"{name}2"}, "map": first}, {"name": f"{name}2", "map": second}]


@pytest.fixture(scope="module")
def land(tmp_path_factory):
    graph = tower()
    graph["legend"] |= TERRAIN
    graph["levels"] = [
        *pair("hill", ["....", ".P..", "###`", "####"], ["....", "....", "....", "`..E", "####"]),
        *pair("belt", [".P..", "#>>>"], ["...E", ">>##"]),
        *pair("tug", [".P..", "#>>>"], ["...E", "<<##"]),
        *pair("lake", ["#~~#", "#P~#", "####"], ["#E.#", *["#~~#"] * 8], "up"),
    ]
    yield build(graph, tmp_path_factory.mktemp("land"))
    dismiss_engines()


def test_a_slope_goes_on_over_an_edge_with_no_hop(land):
    result = play(land, "right:32 left:35")
    assert route(result) == ["hill", "hill2", "hill"]
    assert "landed" not in [event["event"] for event in result.state["events"]]


def test_a_belt_carries_into_the_next_room_and_two_that_meet_do_not_take_turns(land):
    carried = play(land, "wait:120", level="belt")
    assert (route(carried), hero(carried)["column"]) == (["belt", "belt2"], 2)
    assert route(play(land, "wait:120", level="tug")) == ["tug", "tug2"]
    assert route(play(land, "wait:120 left:2", level="tug"))[:3] == ["tug", "tug2", "tug"]


def test_a_swimmer_comes_up_through_the_floor_at_a_swimmers_pace(land):
    crossing = play(land, "up:40", level="lake").entered[1].tick
    before, after = (hero(play(land, f"up:{ticks}", level="lake")) for ticks in (crossing - 2, crossing + 2))
    assert after["velocity"] == before["velocity"]


def test_a_save_yields_to_a_new_opening_and_to_a_shot_that_has_gone(tmp_path):
    def armed(shot):
        graph = house()
        graph["entities"]["Hero"]["components"]["Weapon"] = {"projectile": "Pea"}
        graph["entities"] |= dict.fromkeys(["Pea", shot], area(Projectile={}, Hitbox={}))
        changes = [f"set_param(Hero.Weapon.projectile, '{shot}')", "set_terrain(2, 2, 'empty')"]
        level(graph, "yard")["rules"] = [{"on": "Game.ready", "do": changes}]
        level(graph, "hall")["map"][2:] = ["#........", "#########"]
        level(graph, "yard")["map"][2:] = ["#########", "#########"]
        return graph

    saved = play(build(armed("Bean"), tmp_path / "old"), "right:50 left:25").entered[2].carried
    edited = armed("Lentil")
    level(edited, "yard")["map"][1:3] = ["#.c..L.E#", "..#######"]
    built = build(edited, tmp_path / "new")
    inputs = play(built, "left:10 down:20 fire:5 right:60").replay.segments[:1]
    assert route(play(built, replay=Replay(segments=inputs, start=saved)))[:2] == ["hall", "yard"]
