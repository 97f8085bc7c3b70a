"""The HUD and an open menu change around a player, under `doit watch` in Chromium."""

import io

import numpy as np
from PIL import Image

from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.games import drawn_graph, write_game
from tests.support.watching import Watching


def has_color(game, rgb):
    picture = np.array(Image.open(io.BytesIO(game.screenshot())).convert("RGB"))
    return bool((picture == rgb).all(axis=2).any())


def test_a_hud_appears_and_an_open_menu_takes_its_new_price(browser, tmp_path):  # noqa: F811
    graph = drawn_graph() | {"settings": {"language": "fr", "scenery": "flat"}}
    graph["menus"] = {"shop": {"currency": "score", "options": [{"text": "Life", "price": 50, "do": "add_lives(1)"}]}}
    graph["rules"].append({"on": "Coin.collected", "do": "open_menu('shop')"})
    with Watching(write_game(tmp_path, graph)) as watching, GamePage.open(browser, watching.url) as game:

        def save():
            before = game.state()["build"]
            write_game(tmp_path, graph)
            return game.wait(f"s.build != '{before}'")

        assert game.page.evaluate("document.documentElement.lang") == "fr"
        game.start()
        graph["hud"] = [{"bar": "score", "max": 1, "color": "#fe01fd", "icon": "Coin"}]
        save()
        assert not has_color(game, (254, 1, 253))
        paid_in = game.hold("ArrowRight", until="s.score > 0")["score"]
        graph["menus"]["shop"]["options"][0]["price"] = paid_in
        graph["hud"][0]["bar"] = "lives - 3"
        game.wait(f"s.tick > {save()['tick'] + 40}")
        assert game.hold("Enter", until="s.lives == 4")["score"] == 0
        assert has_color(game, (254, 1, 253))
        assert (game.loads, game.errors) == (1, [])
