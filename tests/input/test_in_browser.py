"""One sitting under `doit watch`, in Chromium, with a keyboard, a mouse, two gamepads and a finger."""

import json

from tests.presentation.test_in_browser import STORED_SAVE, Thumbs
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.games import small_graph, write_game
from tests.support.watching import Watching, eventually

PADS = """
window.pads = [0, 1].map((index) => ({id: 'Test pad', index, connected: true, mapping: 'standard', axes: [0, 0, 0, 0],
                                      buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))}));
navigator.getGamepads = () => window.pads;
"""
WINDOW = {"viewport": {"width": 480, "height": 270}, "has_touch": True}


def hall():
    """The map is as large as the view, so a cell is 16 pixels of the window."""
    graph = small_graph(actions={"plant": {"keys": "F"}})
    graph["entities"]["Twin"] = {"components": {"PlayerInput": {"player": 2}, "PlatformerMovement": {}}}
    graph["level"]["map"] = [*["." * 30] * 7, ".P.Q......c...".ljust(29, ".") + "E", *["#" * 30] * 9]
    graph["level"]["legend"]["Q"] = "Twin"
    graph["rules"] += [
        {"on": "Input.plant.pressed", "do": "add_score(1)"},
        {"on": "Pointer.clicked", "if": "is_a(event.entity, 'Coin')", "do": "add_score(event.column * 10)"},
    ]
    return graph


def type_keys(game, *keys):
    for key in keys:
        game.page.keyboard.press(key)
        game.frames(3)


def test_every_device_plays_and_bindings_last_through_a_swap_and_a_reload(browser, tmp_path):  # noqa: F811
    graph = hall()
    write_game(tmp_path, graph)
    with Watching(tmp_path) as watching, GamePage.open(browser, watching.url, init_script=PADS, **WINDOW) as game:
        game.resize(480, 270)
        start = game.start()
        type_keys(game, "f")
        game.wait("s.score == 1")
        game.page.mouse.click(168, game.canvas_box()["y"] + 123)
        game.wait("s.score == 101")
        Thumbs(game).tap((168, 123))
        game.wait("s.score == 201")
        Thumbs(game).tap((374, 235))  # The button beside that for jump.
        game.wait("s.score == 202")
        game.page.evaluate("pads[1].axes[0] = -1")
        assert game.wait("s.second_player.x < 60")["player"]["x"] == start["player"]["x"]
        game.page.evaluate("pads[1].axes[0] = 0")

        # Pause, Controls, Plant, and its new key.
        type_keys(game, "Escape", *["ArrowUp"] * 3, "Enter", *["ArrowDown"] * 6, "Enter", "g", "Escape", "Escape")
        type_keys(game, "f", "g")
        game.wait("s.score == 203")

        graph["actions"]["water"] = "H"
        graph["rules"].append({"on": "Input.water.pressed", "do": "add_score(1000)"})
        (tmp_path / "graph.json").write_text(json.dumps(graph), encoding="utf-8")
        game.wait(f"s.build != '{start['build']}'")
        type_keys(game, "g", "h")
        game.wait("s.score == 1204")
        assert game.loads == 1

        eventually(lambda: '"G"' in game.page.evaluate(STORED_SAVE))
        game.page.reload()
        game.wait("true")
        score = game.start()["score"]
        type_keys(game, "f", "g", "h")
        game.wait(f"s.score == {score + 1001}")
        assert game.errors == []
