"""Bots and the smoke run get past menus and keep up with a scrolling view, and their wins replay."""

import pytest

from tests.playtest.play import playable
from tests.support.packs import build, small_graph

WIN = {"on": "Exit.triggered", "do": "win()"}


def market():
    """The gold is behind the player, the shop stands between, and all but one option is a waste or a trap."""
    graph = small_graph(hud=[{"value": "vars.gold"}])
    graph["entities"] |= {
        "Stall": {"body": "area", "components": {"TriggerZone": {"once": False}}},
        "Door": {"body": "static", "shape": {"size": [32, 128]}, "components": {"Gate": {}}},
    }
    graph["level"]["map"] = ["." * 20] * 3 + ["c.c.c..S.P....D...E.", "#" * 20]
    graph["level"]["legend"] |= {"S": "Stall", "D": "Door"}
    options = [
        {"text": "Poison", "do": "lose()"},
        {"text": "Sweets", "price": 1, "do": "add_score(1)"},
        {"text": "Ticket", "price": 3, "do": ["wait(0.5)", "Door.open()"]},
    ]
    gifts = [{"text": "Trap", "do": "lose()"}, *({"text": "Gift", "do": "add_score(randi(1, 9))"} for _ in range(3))]
    graph["menus"] = {
        "shop": {"currency": "vars.gold", "stay": True, "options": options},
        "gifts": {"pick": 2, "options": gifts},
    }
    graph["rules"] = [
        {"on": "Coin.collected", "do": ["add_var('gold', 1)", "open_menu('gifts')"]},
        {"on": "Stall.triggered", "do": "open_menu('shop')"},
        WIN,
    ]
    return graph


def chase():
    """Pits, in a view that is slower than the player: a jump into its leading edge would fall short."""
    graph = small_graph(settings={"camera": {"mode": "scroll", "speed": 70, "edge": "kill"}, "lives": 1})
    graph["level"]["map"] = ["." * 60] * 4 + ["..P" + "." * 55 + "E.", "#" * 20 + "....###" * 5 + "#" * 5]
    return graph


def flight():
    graph = small_graph(genre="topdown", settings={"camera": {"mode": "scroll", "direction": "up", "edge": "carry"}})
    graph["entities"]["Player"]["components"] = {"PlayerInput": {}, "TopDownMovement": {}}
    graph["level"]["map"] = [
        "....E.....",
        *(["." * 10] * 4 + ["######...."] + ["." * 10] * 4 + ["....######"]) * 3,
        "." * 10,
        "....P.....",
    ]
    return graph


@pytest.mark.parametrize("graph", [market, chase, flight])
def test_the_bots_win_and_the_win_replays(graph, tmp_path):
    game = playable(graph(), tmp_path)
    assert game.findings == []
    assert [run.outcome for run in game.play(seeds=3)] == ["won"] * 3
    assert game.prove().replay is not None


def test_fixed_input_gets_out_of_a_shop_whose_first_option_is_greyed(tmp_path):
    graph = market()
    graph["menus"]["shop"]["options"][0]["if"] = "false"
    graph["rules"] = [{"on": "Game.ready", "do": "open_menu('shop')"}, {"on": "Menu.shop.closed", "do": "win()"}]
    log = build(graph, tmp_path).run("res://addons/gamekiln/runtime/scripted_run.gd", "--ticks=40").log
    assert '"phase":"won"' in log
