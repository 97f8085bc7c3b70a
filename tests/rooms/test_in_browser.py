"""Rooms in real Chromium: the music goes on, and a reload continues in the same world."""

from tests.presentation.test_in_browser import LISTENERS, STORED_SAVE, served
from tests.rooms.games import house
from tests.support.browser import GamePage, browser  # noqa: F401


def test_the_game_continues_in_the_same_room_at_the_same_entry(browser, tmp_path):  # noqa: F811
    graph = house()
    graph["rules"][0]["if"] = "vars.returns > 2"
    graph["entities"]["Exit"]["components"]["TriggerZone"]["once"] = False
    graph["levels"][0]["rules"] = [{"on": "Game.ready", "do": "add_var('returns', 1)"}]
    graph["levels"][0]["map"][1] = "#D..P.c" + "." * 23
    graph["levels"][0]["map"][::2] = ["#" * 30] * 2
    with served(graph, tmp_path) as url, GamePage.open(browser, url, init_script=LISTENERS) as game:
        game.start()
        game.hold("ArrowLeft", until="s.level == 'cellar' && s.player.x < 60")
        game.hold("ArrowRight", until="s.level == 'yard' && s.score == 3")
        game.hold("ArrowLeft", until="s.level == 'hall'")
        assert sum(sound["loop"] for sound in game.page.evaluate("heard")) == 1

        for _ in range(600):
            if '"from": "yard"' in game.page.evaluate(STORED_SAVE):
                break
            game.frames()
        game.page.reload()
        game.wait("s.phase == 'title'")
        state = game.start()
        assert (state["level"], state["score"], state["player"]["x"] > 600) == ("hall", 3, True)
        assert game.hold("ArrowRight", until="s.phase == 'won'")["score"] == 3
        assert game.errors == []
