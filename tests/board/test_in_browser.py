"""A puzzle under `doit watch`, in Chromium: keys, a pad and swipes, and edits that keep the moves made."""

import json

from tests.presentation.test_in_browser import GAMEPAD, Thumbs, press
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.games import write_game
from tests.support.packs import write_files
from tests.support.puzzles import SOKOBAN
from tests.support.watching import Watching

GRAPH = SOKOBAN | {"settings": {"scenery": "flat", "music": "none"}, "levels": ["pack.xsb"]}
PACK = "########\n#@$   .#\n#      #\n########\n\n#####\n#@$.#\n#####\n"
PAD_RESTART, PAD_DOWN = 8, 13
UNDO_BUTTON = (480 - 46, 270 - 46)


def test_a_sitting(browser, tmp_path):  # noqa: F811
    write_game(tmp_path, GRAPH, {"pack.xsb": PACK})
    with (
        Watching(tmp_path) as watching,
        GamePage.open(browser, watching.url, init_script=GAMEPAD, has_touch=True) as game,
    ):

        def reaches(moves, column, row):
            return game.wait(f"s.board.moves == {moves} && s.board.cell.join() == '{column},{row}'")

        def saved(files):
            before = game.state()["build"]
            write_files(tmp_path, files)
            game.wait(f"s.build != '{before}'")

        game.resize(480, 270)
        game.start()
        for key in ("ArrowRight", "d", "ArrowDown"):
            game.page.keyboard.press(key)
        reaches(3, 3, 2)

        # The same three moves, from another start and then under other rules.
        saved({"pack.xsb": PACK.replace("#@$   .#", "# @$  .#")})
        reaches(3, 4, 2)
        game.page.keyboard.press("z")
        reaches(2, 4, 1)
        saved({"graph.json": json.dumps(GRAPH | {"patterns": []})})
        reaches(0, 2, 1)
        saved({"graph.json": json.dumps(GRAPH)})

        thumbs = Thumbs(game)
        thumbs.send("Start", (100, 100))
        thumbs.send("Move", (125, 104))
        reaches(1, 3, 1)
        thumbs.send("Move", (170, 104))
        thumbs.send("End")
        reaches(2, 4, 1)
        for moves in (1, 0):
            thumbs.send("Start", UNDO_BUTTON, frames=0)  # Held for long, it would repeat.
            thumbs.send("End")
            reaches(moves, 2 + moves, 1)

        game.page.evaluate("window.dispatchEvent(Object.assign(new Event('gamepadconnected'), {gamepad: pad}))")
        game.page.evaluate("pad.axes[0] = -1")
        reaches(1, 1, 1)
        game.page.evaluate("pad.axes[0] = 0")
        press(game, PAD_DOWN)
        reaches(2, 1, 2)
        press(game, PAD_RESTART)
        reaches(0, 2, 1)

        # An edit that would solve the level leaves the last move to the player.
        for _ in range(2):
            game.page.keyboard.press("ArrowRight")
        reaches(2, 4, 1)
        saved({"pack.xsb": PACK.replace("#@$   .#", "# @$ . #")})
        assert reaches(1, 3, 1)["level"] == "level1"
        game.page.keyboard.press("ArrowRight")
        game.wait("s.level == 'level2'")
        assert (game.errors, game.loads) == ([], 1)
