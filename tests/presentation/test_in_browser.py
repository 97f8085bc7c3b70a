"""Gamepad, touch, the window's shape, saves, music and other scripts, in real Chromium."""

import io
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image

from gamekiln.engine.toolchain import find_web_runtime
from gamekiln.system.files import Files
from gamekiln.web.export import page_files
from gamekiln.web.serve import serving
from gamekiln.web.share import single_file
from tests.presentation.games import arena, keep
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.games import write_game
from tests.support.packs import build, write_files
from tests.support.watching import Watching

A, START = 0, 9
# Chromium cannot be given a gamepad, so the page gets one through the API that a real one would use.
GAMEPAD = """
window.pad = {id: 'Test pad', index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0],
              buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))};
navigator.getGamepads = () => [window.pad];
"""
LISTENERS = """
window.heard = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
    window.heard.push({seconds: this.buffer.duration, loop: this.loop});
    return start.apply(this, when);
};
window.written = [];
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, ...at) {
    window.written.push(text);
    return fillText.call(this, text, ...at);
};
"""
STORED_SAVE = """async () => {
    const result = (request) => new Promise((done) => { request.onsuccess = () => done(request.result); });
    const database = await result(indexedDB.open('/userfs'));
    const files = await result(database.transaction('FILE_DATA').objectStore('FILE_DATA').getAll());
    database.close();
    const texts = files.map((file) => new TextDecoder().decode(file.contents));
    return texts.find((text) => text.includes('best_score')) ?? '';
}"""


def site_of(graph, folder):
    built, runtime = build(graph, folder, art=True), find_web_runtime()
    engine = {name: path.read_bytes() for name, path in runtime.files.items()}
    return page_files(built.game, Files(built.folder), built.pack.read_bytes(), runtime) | engine


@contextmanager
def served(graph, folder):
    with serving(write_files(folder / "web", site_of(graph, folder))) as url:
        yield url


@contextmanager
def as_one_file(graph, folder):
    yield (write_files(folder, {"game.html": single_file(site_of(graph, folder))}) / "game.html").as_uri()


@contextmanager
def watched(graph, folder):
    with Watching(write_game(folder, graph)) as watching:
        yield watching.url


def pixel_shape(game):
    """The width and height that all of the picture's pixels share on the screen. Uneven ones give 1."""
    picture = np.array(Image.open(io.BytesIO(game.screenshot(clip=game.canvas_box()))).convert("RGB"), int)
    edges = (np.flatnonzero(np.diff(picture, axis=along).any(axis=(1 - along, 2))) for along in (1, 0))
    return tuple(np.gcd.reduce(np.diff(each)) for each in edges)


def press(game, button):
    for value in (1, 0):
        game.page.evaluate(f"pad.buttons[{button}] = {{pressed: {value} > 0, value: {value}}}")
        game.frames(3)


class Thumbs:
    def __init__(self, game):
        self.game = game
        self.session = game.page.context.new_cdp_session(game.page)
        self.top = game.canvas_box()["y"]

    def send(self, kind, *points, frames=2):
        touches = [{"x": x, "y": self.top + y, "id": index} for index, (x, y) in enumerate(points)]
        self.session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
        self.game.frames(frames)

    def tap(self, point):
        self.send("Start", point)
        self.send("End")


def test_a_gamepad_plays_from_the_title_and_the_game_continues_after_a_reload(browser, tmp_path):  # noqa: F811
    with served(keep(), tmp_path) as url, GamePage.open(browser, url, init_script=GAMEPAD + LISTENERS) as game:
        game.frames(3)
        press(game, A)
        game.wait("s.phase == 'playing'")
        press(game, START)
        game.wait("s.phase == 'paused'")
        press(game, A)
        game.wait("s.phase == 'playing'")
        game.page.evaluate("pad.axes[0] = 1")
        game.wait("s.level == 'hall'")
        game.page.evaluate("pad.axes[0] = 0")

        heard = game.page.evaluate("heard")
        assert {sound["loop"] for sound in heard if sound["seconds"] > 20} == {True}
        assert {sound["loop"] for sound in heard if sound["seconds"] < 2} == {False}
        assert game.page.evaluate("written") == ["שלום"]

        for _ in range(600):
            if '"hall"' in game.page.evaluate(STORED_SAVE):
                break
            game.frames()
        game.page.reload()
        assert game.wait("s.phase == 'title'")["level"] == "yard"
        state = game.start()
        assert (state["level"], state["score"]) == ("hall", 5)
        assert game.errors == []


def test_two_thumbs_run_and_jump_at_once_and_every_pixel_is_the_same_size(browser, tmp_path):  # noqa: F811
    phone = {"viewport": {"width": 801, "height": 451}, "has_touch": True}
    with served(keep(), tmp_path) as url, GamePage.open(browser, url, **phone) as game:
        thumbs = Thumbs(game)
        picture = np.array(Image.open(io.BytesIO(game.screenshot())).convert("RGB"))
        assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 20
        # Pixels are 2 by 2, and the odd row that is left over may be at the top or at the foot.
        assert np.array_equal(picture[1::2], picture[:-1:2]) or np.array_equal(picture[1::2], picture[2::2])
        assert np.array_equal(picture[:, 1::2], picture[:, :-1:2])
        thumbs.tap((400, 205))
        start = game.wait("s.phase == 'playing' && s.tick > 5")["player"]
        thumbs.send("Start", (95, 355))
        thumbs.send("Move", (40, 355))
        thumbs.send("Start", (40, 355), (725, 375))
        game.wait(f"s.player.x < {start['x'] - 20} && s.player.y < {start['y'] - 20}")
        thumbs.send("End")
        thumbs.tap((765, 112))
        game.wait("s.phase == 'paused'")
        assert game.errors == []


def test_the_right_thumb_aims_and_fires_on_an_upright_phone(browser, tmp_path):  # noqa: F811
    phone = {"viewport": {"width": 300, "height": 600}, "has_touch": True}
    with served(arena(), tmp_path) as url, GamePage.open(browser, url, **phone) as game:
        thumbs = Thumbs(game)
        thumbs.tap((150, 248))
        start = game.wait("s.phase == 'playing'")["player"]
        thumbs.send("Start", (237, 537))
        thumbs.send("Move", (237, 500))
        assert game.wait("s.score == 1")["player"] == start
        thumbs.send("End")
        thumbs.send("Start", (63, 537))
        thumbs.send("Move", (95, 505))
        game.wait(f"s.player.x > {start['x'] + 20} && s.player.y < {start['y'] - 20}")
        assert game.errors == []


@pytest.mark.parametrize("opened", [served, as_one_file, watched])
def test_a_phone_that_is_turned_keeps_square_pixels_and_its_controls(browser, tmp_path, opened):  # noqa: F811
    phone = {"viewport": {"width": 660, "height": 1000}, "has_touch": True, "is_mobile": True}
    with opened(keep(), tmp_path) as url, GamePage.open(browser, url, **phone) as game:
        thumbs = Thumbs(game)
        game.resize(1000, 480)
        assert pixel_shape(game) == (2, 2)
        thumbs.tap((500, 216))
        start = game.wait("s.phase == 'playing' && s.tick > 5")["player"]
        game.resize(660, 1000)
        assert pixel_shape(game) == (2, 2)
        thumbs.send("Start", (548, 888))
        game.wait(f"s.player.y < {start['y'] - 20}")
        thumbs.send("End")
        thumbs.tap((52, 642))
        game.wait("s.phase == 'paused'")
        assert game.errors == []


def test_a_framed_game_that_goes_full_screen_refits_and_the_mouse_still_aims(browser, tmp_path):  # noqa: F811
    frame = '<link rel="icon" href="data:,"><iframe src="index.html" width="500" height="700" allowfullscreen></iframe>'
    window = {"viewport": {"width": 1001, "height": 563}}
    with served(arena(), tmp_path) as url:
        write_files(tmp_path / "web", {"host.html": frame})
        with GamePage.open(browser, url + "host.html", wait=False, **window) as game:
            game.page.evaluate("Object.defineProperty(window, 'gamekiln', {get: () => frames[0].gamekiln}), null")
            game.wait("s.phase == 'title'")
            game.page.evaluate("document.querySelector('iframe').requestFullscreen()")
            game.page.wait_for_function("frames[0].canvas.width == 1001 && frames[0].canvas.height == 563")
            game.frames()
            assert pixel_shape(game) == (3, 3)
            game.page.mouse.click(500, 240)
            game.wait("s.phase == 'playing'")
            game.page.mouse.move(500, 200)
            game.page.mouse.down()
            game.wait("s.score == 1")
            assert game.errors == []
