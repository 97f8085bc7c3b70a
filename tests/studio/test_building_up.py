"""A game is built up in Chromium, by the page alone, in a window as narrow as one beside an editor."""

from playwright.sync_api import expect

from gamekiln.graph.text import parse_json
from tests.studio.test_structure import EXAMPLES
from tests.studio.using import button, running_game, visit, wait, without_the_engine
from tests.support.browser import browser  # noqa: F401
from tests.support.games import small_graph
from tests.support.studio import sources
from tests.support.watching import eventually


def fits(page):
    outside = """() => [...document.querySelectorAll("main *, dialog *")].filter((each) =>
        each.matches("button, input, select, .side") && !each.closest(".cells, [inert]")
        && each.getBoundingClientRect().right > innerWidth + 1).map((each) => each.outerHTML.slice(0, 90))"""
    assert page.evaluate(outside) == [] and page.evaluate("document.documentElement.scrollWidth") <= 800


def answer(page, name, yes):
    page.get_by_role("dialog").get_by_label("Name").fill(name)
    button(page, yes).last.click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_level_an_enemy_and_a_table_are_added_and_played(studio, page):
    folder = studio.add_game("grown", files={"graph.json": (EXAMPLES / "platformer/graph.json").read_bytes()})

    def graph():
        return parse_json((folder / "graph.json").read_bytes(), "graph.json")

    page.set_viewport_size({"width": 800, "height": 640})
    without_the_engine(page)
    page.goto(f"{studio.url}#designer/grown")
    button(page, "Add level").click()
    answer(page, "cave", "Add")
    expect(page.get_by_label("Level", exact=True)).to_have_value("cave")
    button(page, "Add entity").click()
    button(page, "Flying enemy").click()
    fits(page)
    answer(page, "Wasp", "Add")
    button(page, "Wasp").click()
    board = page.get_by_role("application")
    board.focus()
    page.mouse.move(0, 0)
    for key in ("Shift+ArrowRight", "Space"):
        page.keyboard.press(key)
    eventually(lambda: graph()["levels"][1]["map"][14][13] == "w")

    button(page, "Select").click()
    board.press("Enter")
    health = page.get_by_label("Max health", exact=True)
    health.fill("1,000")
    health.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Write 1000, or 1.")
    assert "placements" not in graph()["levels"][1]
    health.fill("4")
    health.press("Enter")
    expect(page.get_by_text("its own")).to_be_visible()
    for key in ("Space", "ArrowUp", "Space"):
        board.press(key)
    moved = [{"at": [13, 13], "components": {"Health": {"max_health": 4}}}]
    eventually(lambda: graph()["levels"][1]["placements"] == moved)
    fits(page)

    button(page, "This level").click()
    expect(page.get_by_label("Title")).to_have_value("Cave")
    button(page, "Resize").click()
    page.get_by_label("Left").fill("2")
    button(page, "Resize").click()
    eventually(lambda: graph()["levels"][1]["placements"][0]["at"] == [15, 13])
    button(page, "Edit legend").click()
    page.get_by_label("What o stands for").select_option("ice")
    eventually(lambda: graph()["levels"][1]["legend"]["o"] == "ice")
    button(page, "Add a kind of terrain").click()
    page.get_by_role("dialog").last.get_by_role("button", name="Add", exact=True).click()
    page.get_by_text("a kind of terrain", exact=True).click()
    fits(page)
    page.keyboard.press("Escape")

    before = sources(folder)
    board.focus()
    page.locator(".extent").hover(position={"x": 25.5 * 16, "y": 14.5 * 16})
    page.keyboard.press("p")
    game = running_game(page, "dialog iframe")
    wait(game, "s.level === 'cave' && s.phase === 'playing'")
    assert game.evaluate("gamekiln.state().player.x") == 25.5 * 32
    assert sources(folder) == before
    button(page, "Close").click()

    button(page, "Tables").click()
    button(page, "Add table").click()
    answer(page, "waves", "Add")
    button(page, "Add column").click()
    page.get_by_label("It holds").select_option("entity")
    answer(page, "foe", "Add")
    page.get_by_label("Foe", exact=True).select_option("Wasp")
    eventually(lambda: graph()["tables"]["waves"]["rows"][0].get("foe") == "Wasp")
    fits(page)

    page.goto(f"{studio.url}#developer/grown")
    button(page, "Wasp").click()
    button(page, "Rename").click()
    answer(page, "Hornet", "Rename")
    expect(page.get_by_role("heading", name="Hornet")).to_be_visible()
    fits(page)
    button(page, "Delete").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("1 on the map of cave")
    page.get_by_role("alertdialog").get_by_role("button", name="Delete").click()
    eventually(lambda: "Hornet" not in str(graph()))


def test_a_refused_stroke_shows_its_error_first_and_its_own_reach(studio, page):
    graph = small_graph()
    graph["level"]["map"] = ["############", "#.c.c.c.c..#", "############", "#P.......E.#", "############"]
    page.set_viewport_size({"width": 800, "height": 640})
    visit(page, studio, "designer", "walled", graph)
    page.get_by_label("Show where the player can go").check()
    with page.expect_response("**/walled/reach") as reached:
        page.locator(".extent").click(position={"x": 5.5 * 32, "y": 3.5 * 32})
    assert reached.value.json()[3][3] == "*" and "*" not in reached.value.json()[3][6:]
    expect(page.locator(".findings .problem").first).to_contain_text("cannot be won")
    expect(page.locator(".findings .problem").first).to_be_in_viewport(ratio=1)
