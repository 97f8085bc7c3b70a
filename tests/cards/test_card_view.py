"""A deckbuilder on the screen: played in Chromium with the mouse, keys, a pad and a finger, and painted with none."""

import json

import numpy as np
from PIL import Image

from tests.presentation.test_in_browser import GAMEPAD, press
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.card_table import Table
from tests.support.decks import duel
from tests.support.games import doit, gamekiln, write_game
from tests.support.packs import write_files
from tests.support.watching import Watching

A, B, Y, UP, RIGHT = 0, 1, 3, 12, 15
ABOVE_THE_HAND = (0.45, 0.3)


def two_rats(damage=1):
    """Every card is in every hand, so that no deal differs."""
    cards = [
        {"name": "jab", "title": "[b]Jab[/b] %s {n}", "type": "attack", "rarity": "starter", "cost": 0},
        {"name": "blast", "type": "attack", "do": "damage(99, enemies)", "upgraded_cost": 0},
    ]
    cards[0]["do"] = f"damage({damage})"
    level = {"floors": 2, "health": 99, "energy": 2, "hand": 7, "deck": {"jab": 4, "guard": 2, "blast": 1}}
    graph = duel(level, cards=cards)
    graph["tables"]["encounters"]["rows"][0]["enemies"] = ["rat", "rat"]
    return graph


def healths(run):
    return [each["health"] for each in run["enemies"]]


def test_a_run_by_mouse_keys_pad_and_finger(browser, tmp_path):  # noqa: F811
    write_game(tmp_path, two_rats())
    with (
        Watching(tmp_path) as watching,
        GamePage.open(browser, watching.url, init_script=GAMEPAD, has_touch=True) as game,
    ):
        game.resize(480, 270)
        table = Table(game)
        game.start()
        table.settled()
        assert table.click("offer:")["screen"] == "fight"

        assert healths(table.drag(table.card("jab"), "enemy:1")) == [20, 19]
        assert len(table.drag(table.card("jab"), ABOVE_THE_HAND)["hand"]) == 6
        assert table.click(table.card("jab"))["view"]["aiming"]
        assert not table.click("enemy:0", button="right")["view"]["aiming"]
        table.click(table.card("jab"))
        assert healths(table.click("enemy:0")) == [19, 19]
        assert table.drag(table.card("guard"), ABOVE_THE_HAND)["hero"]["block"] == 5
        assert "look:jab" in table.click("discard_pile")["view"]["places"]
        assert "hero" in table.keys("Escape")["view"]["places"] and game.state()["phase"] == "playing"

        # The edit reaches the cards in hand.
        before = game.state()["build"]
        write_files(tmp_path, {"graph.json": json.dumps(two_rats(damage=2))})
        game.wait(f"s.build != '{before}'")
        digit = str([each["name"] for each in table.settled()["hand"]].index("jab") + 1)
        assert healths(table.keys(digit, "ArrowRight", "Enter")) == [19, 17]
        run = table.keys("e")
        assert (run["hero"]["health"], len(run["hand"])) == (99 - 14 + 5, 7)
        assert run["view"]["focus"].startswith("card:")

        game.page.evaluate("window.dispatchEvent(Object.assign(new Event('gamepadconnected'), {gamepad: pad}))")
        for _ in range([each["name"] for each in run["hand"]].index("jab")):
            press(game, RIGHT)
        for button in (A, B, A, A):
            press(game, button)
        assert healths(table.settled()) == [17, 17]
        press(game, UP)
        assert not table.settled()["view"]["focus"].startswith("card:")
        press(game, Y)
        table.settled("c.hand.length == 7")

        # A first tap only raises a card.
        assert len(table.tap(table.card("jab"))["hand"]) == 7
        assert healths(table.tap("enemy:1")) == [17, 15]
        assert healths(table.swipe(table.card("jab"), "enemy:0")) == [15, 15]
        assert table.swipe(table.card("blast"), ABOVE_THE_HAND)["screen"] == "reward"
        assert table.tap("offer:0")["screen"] == "reward"
        assert table.tap("offer:0")["deck"].count("blast") == 2
        table.tap("bar:pause")
        assert game.state()["phase"] == "paused"
        assert (game.errors, game.loads) == ([], 1)


def test_a_screenshot_and_the_cover_show_the_game_s_own_picture(tmp_path):
    graph = duel(
        cards=[{"name": "own", "art": "own.png", "innate": True, "do": "block(1)"}], level={"deck": {"own": 1}}
    )
    write_game(tmp_path, graph)
    Image.new("RGB", (8, 8), (1, 254, 3)).save(tmp_path / "own.png")
    output = gamekiln(tmp_path, "run", ".", "--input", "choose(0)", "--screenshot", "fight.png", "--json")
    doit(tmp_path, "cover")
    assert "lacks" not in output.stdout + output.stderr
    for name, least in (("fight.png", 15_000), ("build/cover.png", 3_000)):
        assert (np.asarray(Image.open(tmp_path / name).convert("RGB")) == (1, 254, 3)).all(axis=2).sum() > least
