"""A slider's change against a saved edit, each timed until the studio's own running game shows it."""

import json
import statistics
import time

from tests.bench.measure import at_most
from tests.bench.subject import bench_graph
from tests.bench.watch import NOTE_PLAYING, edit_parameter
from tests.support.browser import GamePage, launch
from tests.support.games import write_game
from tests.support.studio import RunningStudio
from tests.support.watching import Watching

EDITS = 30
# The page's clock starts at the key press that moves the slider.
NOTE_KEY = 'addEventListener("keydown", (event) => (top.pressed = performance.timeOrigin + event.timeStamp), true);'
# A game that was held still first makes up for the lost time.
CAUGHT_UP = "async () => { for (let n = 0; n < 20; n++) await new Promise(requestAnimationFrame); window.shown = {}; }"
HOLDABLE = """
const requestFrame = requestAnimationFrame;
const kept = [];
window.holdStill = () => void (requestAnimationFrame = (callback) => kept.push(callback));
window.playOn = () => void kept.splice(0).forEach((window.requestAnimationFrame = requestFrame).bind(window));
"""


def _shown_at(frame, change, server):
    frame.evaluate(CAUGHT_UP)
    said = len(server.output)
    started = change()
    shown = frame.wait_for_function("Object.values(shown)[0]", polling=100).json_value()
    server.wait_for("smoke", said)
    return shown / 1000 - started


def slider_to_playing(folder, peer):
    """The two take turns, in windows of one size, and the game that is not being timed is held still."""
    graph = bench_graph()
    saved, slid = write_game(folder / "saved", graph), write_game(folder / "slid", graph)
    with Watching(saved) as watching, RunningStudio(slid) as studio, launch() as browser:
        size = {"width": 1366, "height": 768}
        tab = GamePage.open(browser, f"{studio.url}#developer", False, NOTE_PLAYING + NOTE_KEY, viewport=size)
        framed = tab.page.locator(".game-frame iframe").element_handle()
        framed.content_frame().wait_for_function("window.gamekiln?.state()")
        tab.page.keyboard.press("g")
        tab.page.keyboard.down("Enter")
        framed.content_frame().wait_for_function("gamekiln.state().phase == 'playing'")
        tab.page.keyboard.up("Enter")
        tab.page.get_by_label("Hold still").click()
        window = {side: int(framed.bounding_box()[side]) for side in size}
        plain = GamePage.open(browser, watching.url, init_script=NOTE_PLAYING + HOLDABLE, viewport=window)
        plain.start()

        def save():
            text, started = json.dumps(graph, indent=2), time.time()
            (saved / "graph.json").write_text(text, encoding="utf-8")
            return started

        def slide():
            tab.page.get_by_label("Max speed slider").press("ArrowRight")
            return tab.page.evaluate("pressed") / 1000

        saves, slides = [], []
        for count in range(EDITS):
            edit_parameter(graph, count)
            saves.append(_shown_at(plain.page, save, watching))
            plain.page.evaluate("holdStill()")
            tab.page.get_by_label("Play on").click()
            slides.append(_shown_at(framed.content_frame(), slide, studio))
            tab.page.get_by_label("Hold still").click()
            plain.page.evaluate("playOn()")
    slider, saving = statistics.median(slides), statistics.median(saves)
    detail = f"{slider * 1000:.0f} ms against {saving * 1000:.0f} ms"
    yield at_most("A slider's change to playing, over a saved edit under watch", slider / saving, 1.0, detail)
