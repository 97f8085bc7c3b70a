"""The map painter and the rules, by pointer and by keyboard, and beside a text editor."""

import json

from playwright.sync_api import expect

from tests.studio.using import button, save, visit
from tests.support.browser import browser  # noqa: F401
from tests.support.games import small_graph
from tests.support.studio import read_json
from tests.support.watching import eventually

COMMENTED = """{
  "name": "Shared", "genre": "platformer", // for now
  "entities": {
    "Player": {"components": {"PlatformerMovement": {}, "PlayerInput": {}}},
    "Exit": {"body": "area", "components": {"TriggerZone": {}}},
  },
  "level": {"legend": {"#": "solid", "P": "Player", "E": "Exit"}, "map": [
    "........", // sky
    "........",
    ".P....E.",
    "########"
  ]},
  "rules": [
    {"on": "Exit.triggered", "do": ["add_score(1)", /* at last */ "win()"]}
  ]
}
"""


def rows(folder):
    return read_json(folder / "graph.json")["level"]["map"]


def cell(column, row, size=32):
    return {"x": (column + 0.5) * size, "y": (row + 0.5) * size}


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def tab_to(page, control):
    for _ in range(25):
        if not control.evaluate("control => control === document.activeElement"):
            page.keyboard.press("Tab")
    expect(control).to_be_focused()


def test_the_painter_stores_strokes_and_pins_findings_to_their_cells(page, studio):
    graph = small_graph()
    graph["level"]["map"][:0] = ["." * 12] * 4
    folder = visit(page, studio, "designer", "painted", graph)
    findings, extent = page.get_by_role("region", name="Findings"), page.locator(".extent")
    expect(findings).to_contain_text("finds nothing wrong")

    def ink_above(column, row):
        read = """(canvas, {x, y}) =>
            [...canvas.getContext("2d").getImageData(x - 8, y - 30 - canvas.closest(".board").scrollTop, 1, 1).data]"""
        return page.locator(".board canvas").evaluate(read, cell(column, row))

    extent.drag_to(extent, source_position=cell(6, 6), target_position=cell(8, 6))
    eventually(lambda: rows(folder)[6] == "......###...")
    page.keyboard.press("Control+z")
    eventually(lambda: rows(folder)[6] == "." * 12)

    button(page, "Coin").click()
    extent.click(position=cell(3, 1))
    expect(findings).to_contain_text("column 3, row 1 cannot be reached")
    assert ink_above(3, 1) == [0xFF, 0xC4, 0x4D, 0xFF] != ink_above(8, 1)
    page.keyboard.press("Delete")
    expect(findings).to_contain_text("finds nothing wrong")

    extent.click(position=cell(1, 7), button="right")
    expect(findings).to_contain_text("Not saved")
    assert rows(folder) == graph["level"]["map"]
    button(page, "Player").click()
    extent.click(position=cell(2, 7))
    eventually(lambda: rows(folder)[7] == "..P..c....E.")
    expect(findings).not_to_contain_text("Not saved")


def test_the_keys_alone_paint_a_box_that_widens_the_map_and_undo_it(page, studio):
    folder = visit(page, studio, "build", "keyed")
    expect(page.get_by_role("region", name="Task graph")).to_be_visible()
    press(page, "? Escape 3 / x Escape 7 3")
    expect(page.get_by_label("Say what to change")).to_have_value("x")
    written, left = rows(folder), page.locator(".extent").bounding_box()["x"]
    tab_to(page, button(page, "Box"))
    press(page, "Enter")
    tab_to(page, page.get_by_role("application"))
    expect(page.locator(".toolbar code")).to_have_text("[1, 3]")

    press(page, "Space ArrowUp Escape ArrowDown Shift+ArrowRight Space ArrowRight ArrowRight ArrowDown Space")
    eventually(lambda: rows(folder) == ["." * 14] * 3 + [".P...c....E###", "#" * 14], lambda: rows(folder))
    expect(page.locator(".extent")).to_have_css("width", f"{18 * 32}px")
    assert page.locator(".extent").bounding_box()["x"] == left
    page.keyboard.press("Control+z")
    eventually(lambda: rows(folder) == written, lambda: rows(folder))


def test_a_large_map_opens_at_the_player_keeps_its_place_when_zoomed_and_takes_a_large_box(page, studio):
    graph, sky = small_graph(), ["." * 400] * 120
    graph["level"]["map"] = [*sky, ".P..E".center(400, "."), "#" * 400]
    page.set_viewport_size({"width": 1800, "height": 900})
    folder = visit(page, studio, "designer", "large", graph)
    extent, board = page.locator(".extent"), page.get_by_role("application")

    def middle_column():
        board.hover()
        return json.loads(page.locator(".toolbar code").inner_text())[0]

    assert abs(middle_column() - 198) <= 2
    for _ in range(2):
        button(page, "Zoom out").click()
    assert abs(middle_column() - 198) <= 2
    button(page, "Box").click()
    extent.drag_to(extent, source_position=cell(50, 0, 4), target_position=cell(349, 109, 4))
    eventually(lambda: rows(folder)[:120] == [("#" * 300).center(400, ".")] * 110 + sky[110:])


def test_a_rule_is_checked_beside_its_field_and_a_double_click_saves_it_once(page, studio):
    folder = visit(page, studio, "designer", "ruled")
    button(page, "Rules").click()
    button(page, "Add a rule").click()
    page.keyboard.type("Cion.collected")
    page.get_by_label("Do", exact=True).fill("add_score(5)")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean 'Coin'")
    page.get_by_label("When").fill("Coin.collected")
    button(page, "Save").evaluate("save => { save.click(); save.click(); }")
    button(page, "Edit the rule on Coin.collected").click()
    assert read_json(folder / "graph.json")["rules"][1:] == [{"on": "Coin.collected", "do": ["add_score(5)"]}]
    page.get_by_label("If", exact=True).fill("lives > 1")
    page.get_by_label("Else").fill("add_lives(1)")
    button(page, "Save").click()
    button(page, "Edit the rule on Coin.collected").click()
    expect(page.get_by_label("Else")).to_have_value("add_lives(1)")
    assert read_json(folder / "graph.json")["rules"][1]["else"] == ["add_lives(1)"]


def test_the_page_and_a_text_editor_take_turns_with_one_graph(page, studio):
    folder = visit(page, studio, "designer", "shared", files={"graph.json": COMMENTED})

    def text():
        return (folder / "graph.json").read_text(encoding="utf-8")

    def retype(old, new):
        assert old in text()
        save(folder, text().replace(old, new))

    page.locator(".extent").click(position=cell(3, 0))
    eventually(lambda: '"...#....", // sky' in text())
    retype('"map": [\n', '"map": [\n    "...#....", // higher\n')

    button(page, "Rules").click()
    button(page, "Edit the rule on Exit.triggered").click()
    page.get_by_label("Do", exact=True).fill("add_score(2)\nwin()")
    theirs = text().replace('"rules": [\n', '"rules": [\n    {"on": "Game.ready", "do": "shake(1)"}, // mine\n')

    def get_in_first(route):
        if route.request.method == "POST":
            save(folder, theirs)
        route.continue_()

    page.route("**/rules", get_in_first)
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("graph.json was changed by something else")
    page.unroute_all(behavior="wait")
    assert text() == theirs
    expect(button(page, "Edit the rule on Game.ready")).to_be_disabled()
    button(page, "Save").click()
    eventually(lambda: text() == theirs.replace("add_score(1)", "add_score(2)"), text)

    button(page, "Edit the rule on Game.ready").click()
    page.get_by_label("Do", exact=True).fill("shake(2)")
    retype("shake(1)", "shake(3)")
    expect(page.get_by_text("This rule has changed in its file")).to_be_visible()
    button(page, "Save").click()
    expect(button(page, "Edit the rule on Game.ready")).to_have_count(2)
    assert '"shake(3)"}, // mine' in text() and "shake(2)" in text()


def test_the_painter_offers_the_kinds_of_terrain_in_the_legend(page, studio):
    graph = small_graph(terrain={"mud": {"speed": 0.5, "color": "#654321"}})
    graph["level"]["map"] = ["." * 12] * 4 + [".P..m.....E.", "#" * 12]
    graph["level"]["legend"] |= {"m": "mud", "/": "slope_up", "w": "Water"}
    folder = visit(page, studio, "designer", "kinds", graph)
    palette = page.get_by_role("group", name="Legend")
    expect(palette.get_by_role("button", name="mud").locator("i")).to_have_css("background-color", "rgb(101, 67, 33)")
    for name, column in (("slope_up", 6), ("water", 7)):
        palette.get_by_role("button", name=name).click()
        page.locator(".extent").click(position=cell(column, 4))
    eventually(lambda: rows(folder)[4] == ".P..m./w..E.")
