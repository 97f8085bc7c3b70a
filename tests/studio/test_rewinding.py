"""Rewind in Chromium, in the studio's game, which is the page of `doit watch`. The rest is in live/test_rewind.py."""

from playwright.sync_api import expect

from tests.studio.test_desks import hold, running_game, wait
from tests.studio.using import button, save, visit
from tests.support.browser import browser  # noqa: F401
from tests.support.games import small_graph

STATUS = "gamekilnSwap.call({do: 'rewind', step: 'status'})"


def test_a_slider_or_a_save_plays_the_same_input_again_from_the_same_moment(page, studio):
    graph = small_graph(settings={"lives": 1})
    graph["level"]["map"][-2:] = [".P........E.", "####..######"]
    folder = visit(page, studio, "developer", "rewound", graph)
    game = running_game(page)
    legend = game.locator("#captions")
    button(game, "Rewind").click()
    expect(game.get_by_text("Play a little first")).to_be_visible()
    hold(page, game, "Enter", until="s.phase == 'playing'")
    hold(page, game, "ArrowRight", until="s.phase == 'lost'")

    page.keyboard.press("F8")
    expect(legend).to_contain_text("As you played: died after")
    page.keyboard.press("Home")
    page.keyboard.press("r")
    moment, height = game.evaluate("[gamekiln.state(), innerHeight]")
    assert (moment["phase"], moment["tick"], moment["lives"]) == ("playing", 1, 1)

    def shows(text):
        expect(legend).to_contain_text(text)
        assert game.evaluate("gamekiln.state()") | {"build": ""} == moment | {"build": ""}

    page.get_by_label("Max speed slider").fill("330")
    shows("Now: survived")
    assert moment["player"]["x"] < game.evaluate(STATUS)["new"]["ends"][0][0] < 4 * 32 + 10
    expect(page.get_by_text("Swapped in")).to_be_visible()
    assert game.evaluate("innerHeight") == height
    (folder / "overrides.json").unlink()
    shows("Now: the same")

    save(folder, "{")
    expect(game.get_by_role("alert")).to_contain_text("error")
    shows("Now: the same")

    game.evaluate("window.sameTab = true")
    graph["level"]["map"][-1] = "#" * 12
    save(folder, graph | {"name": "Renamed"})
    shows("Now: survived")
    assert not game.evaluate("window.sameTab")

    ending = game.evaluate(STATUS)["new"]
    button(game, "Watch").click()
    expect(game.get_by_text("Watched to here")).to_be_visible()
    page.keyboard.press("Enter")
    expect(game.get_by_text("Press a key or click to play on.")).to_be_visible()
    assert game.evaluate("gamekiln.state()")["tick"] == 1 + ending["ticks"]
    hold(page, game, "ArrowRight", until="s.phase == 'won'")

    button(game, "Rewind").click()
    wait(game, "s.phase == 'playing'")
    page.keyboard.press("Escape")
    wait(game, "s.phase == 'won'")
    expect(legend).to_be_empty()
