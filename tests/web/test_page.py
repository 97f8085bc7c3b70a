import io
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

from gamekiln.engine.toolchain.home import FILES
from gamekiln.web.export import build_id, move_engine
from gamekiln.web.serve import serving
from gamekiln.web.share import itch_zip, single_file
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.packs import write_files
from tests.web.conftest import TITLE

COUNT_SOUNDS = """
window.sounds = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) { window.sounds++; return start.apply(this, when); };
"""
NOTE_LOADING = """
window.seen = [];
new MutationObserver(() => {
  const bar = document.querySelector("progress");
  if (bar?.value && !cover.hidden) seen.push([bar.value, window.gamekiln.state()]);
}).observe(document, { subtree: true, attributes: true });
"""


@contextmanager
def plain_host(folder):
    """A static host that sends no header of use, not even the type of a .wasm file."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        extensions_map = {".wasm": "application/octet-stream"}  # noqa: RUF012

        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", asked
        finally:
            server.shutdown()


def canvas_size(game):
    return game.page.evaluate("[canvas.width, canvas.height]")


def test_the_shared_zip_is_played_to_a_win_with_the_keyboard(browser, site, tmp_path):  # noqa: F811
    zipfile.ZipFile(io.BytesIO(itch_zip(site))).extractall(tmp_path / "my games")
    with (
        plain_host(tmp_path) as (url, asked),
        GamePage.open(browser, url + "my games/", init_script=NOTE_LOADING) as game,
    ):
        title = game.state()
        assert (title["phase"], title["score"], title["build"]) == ("title", 0, build_id(site["index.pck"]))
        assert f"/my%20games/index.pck?v={title['build']}" in asked
        assert game.page.title() == TITLE
        seen = game.page.evaluate("seen")
        assert seen and all(0 < progress <= 1 and state is None for progress, state in seen)

        start = game.start()
        assert game.hold("ArrowRight", until="s.score > 0")["player"]["x"] > start["player"]["x"] + 64
        game.hold("ArrowRight", until="s.phase == 'won'")
        assert len(Image.open(io.BytesIO(game.screenshot())).getcolors(1 << 20)) > 8

        assert canvas_size(game) == [480, 270]
        game.page.set_viewport_size({"width": 300, "height": 400})
        game.frames()
        assert canvas_size(game) == [300, 400]
        assert game.errors == []


def test_a_phone_on_plain_http_has_sound_with_the_engine_in_another_folder(browser, site, tmp_path):  # noqa: F811
    files = {f"engine/{name}": site[name] for name in FILES}
    files |= {"one/index.html": move_engine(site["index.html"], "../engine"), "one/index.pck": site["index.pck"]}
    phone = {"viewport": {"width": 240, "height": 420}, "device_scale_factor": 2, "is_mobile": True, "has_touch": True}
    with plain_host(write_files(tmp_path, files)) as (url, _):
        address = url.replace("127.0.0.1", "plain.test") + "one/"
        with GamePage.open(browser, address, init_script=COUNT_SOUNDS, **phone) as game:
            assert game.page.evaluate("isSecureContext") is False
            assert canvas_size(game) == [480, 840]
            assert game.page.evaluate("document.documentElement.scrollHeight") == 420
            game.start()
            game.hold("ArrowRight", until="s.score > 0 && sounds > 1")
            assert game.errors == []


def test_the_single_file_plays_from_disk_with_sound_and_asks_for_nothing(browser, site, tmp_path):  # noqa: F811
    path = write_files(tmp_path, {"my game.html": single_file(site)}) / "my game.html"
    with GamePage.open(browser, path.as_uri(), init_script=COUNT_SOUNDS, offline=True) as game:
        assert game.page.title() == TITLE
        game.start()
        game.hold("ArrowRight", until="s.phase == 'won' && sounds > 1")
        assert "Godot Engine contributors" in game.page.text_content("#licenses")
        assert game.errors == []


def test_a_page_that_cannot_start_says_why(browser, site, tmp_path):  # noqa: F811
    whole = {name: data for name, data in site.items() if name != "index.wasm"}
    write_files(tmp_path, whole | {"index.wasm": site["index.wasm"][:1000]})
    with serving(tmp_path) as url:
        for address, reason in ((url, "engine could not start"), ((tmp_path / "index.html").as_uri(), "web server")):
            with GamePage.open(browser, address, wait=False) as game:
                assert reason in game.page.inner_text("#cover.failed p")
                assert game.state() is None
