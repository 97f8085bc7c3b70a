"""The studio with a 3D game. Picking in the running game is in test_view.py and test_in_browser.py."""

from playwright.sync_api import expect

from tests.studio.conftest import page, studio  # noqa: F401
from tests.studio.using import button, visit, without_the_engine
from tests.support.browser import browser  # noqa: F401
from tests.support.studio import read_json
from tests.support.watching import eventually

LEVEL = """from gamekiln.generators.level3d import Level


def generate():
    level = Level()
    level.room("hall", (0, 0, 0), (8, 3, 8)).north.door()
    level.slab((0, 0, -6), (8, 3.2))
    level.spawn((0, 0, 0))
    return level
"""
GRAPH = {
    "name": "Hall",
    "genre": "3d",
    "settings": {"music": "none", "endless": True},
    "entities": {"Fox": {"components": {"PlayerInput": {}, "Movement": {}}}},
    "level": {"script": "hall.py"},
}
INKED = """(image) => {
    const pen = new OffscreenCanvas(32, 32).getContext("2d");
    pen.drawImage(image, 0, 0, 32, 32);
    return pen.getImageData(0, 0, 32, 32).data.filter((value, at) => at % 4 == 3 && value).length / 1024;
}"""


def test_it_shows_models_and_edits_parameters_and_offers_nothing_that_is_only_for_2d(page, studio):  # noqa: F811
    without_the_engine(page)
    folder = visit(page, studio, "developer", "hall", GRAPH, {"hall.py": LEVEL})
    page.get_by_label("Max speed", exact=True).fill("9")
    page.keyboard.press("Enter")
    overrides = eventually(lambda: read_json(folder / "overrides.json"))
    assert overrides["entities"]["Fox"]["components"] == {"Movement": {"max_speed": 9}}
    expect(page.locator(".roster button")).to_have_text(["Add entity", "Settings", "Fox"])
    button(page, "Settings").click()
    expect(page.get_by_label("Gravity", exact=True)).to_be_visible()
    expect(page.get_by_label("Zoom", exact=True)).to_have_count(0)

    page.get_by_role("link", name="Artist").click()
    expect(page.get_by_text("the model “fox”")).to_be_visible()
    expect(page.get_by_text("Drop or choose a picture")).to_have_count(0)
    eventually(lambda: 0.1 < page.locator(".easel img").evaluate(INKED) < 0.8)
