"""Real Chromium for tests. Run as a module, it makes sure that there is one."""

import functools
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import sync_playwright

from gamekiln.engine.toolchain.home import UnavailableError
from tests.support import debian

TIMEOUT_MS = 60_000
ARGUMENTS = (
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--autoplay-policy=no-user-gesture-required",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    # Each window would draw its unseen toolbar as a web page, for a second of CPU. This replaces Playwright's own list.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "PreloadTopChromeWebUI,HttpsUpgrades,PaintHolding,Translate,MediaRouter,OptimizationHints",
    # No name leads off this machine. plain.test is loopback without the trust that browsers give to localhost.
    "--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
)
# A test is over before optimizing the engine's code pays for itself.
QUICK_START = ("--disable-gpu-compositing", "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering")
# Painting in software takes nine tenths of a frame's time. The engine runs as ever; only its last step is left out.
PAINT_ON_REQUEST = """
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced", "blitFramebuffer"]) {
  const paint = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...given) { if (top.painting) paint.apply(this, given); };
}
"""


@functools.cache
def chromium_path():
    """CHROMIUM_BIN, else one on PATH, else Debian's package, else Playwright's own download."""
    if chosen := os.environ.get("CHROMIUM_BIN"):
        return chosen
    for name in ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"):
        if found := shutil.which(name):
            return found
    try:
        return str(debian.chromium())
    except UnavailableError as error:
        print(f"Debian's Chromium is not available ({error.message}); trying Playwright's", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=True)
    with sync_playwright() as playwright:
        return playwright.chromium.executable_path


@contextmanager
def launch(*arguments):
    path = chromium_path()
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=[*ARGUMENTS, *arguments], timeout=TIMEOUT_MS)
        try:
            yield chromium
        finally:
            chromium.close()


@pytest.fixture(scope="module")
def browser():
    with launch(*QUICK_START) as chromium:
        yield chromium


class GamePage:
    """One tab with a game in it. Conditions are JavaScript over `s`, the game's state."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        self.loads = 0
        page.set_default_timeout(TIMEOUT_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("domcontentloaded", self._count_load)

    @classmethod
    def open(cls, browser, url, wait=True, init_script=None, paint=False, **context_options):
        """Without a graphics card every pixel costs time, so the window is small, and painted only for `screenshot`."""
        context = browser.new_context(**{"viewport": {"width": 480, "height": 270}, **context_options})
        for script in filter(None, [init_script, not paint and PAINT_ON_REQUEST]):
            context.add_init_script(script)
        game = cls(context.new_page())
        game.page.goto(url)
        if wait:
            game.wait("true")
        return game

    def state(self):
        return self.page.evaluate("window.gamekiln.state()")

    def wait(self, condition, timeout=TIMEOUT_MS):
        """The first state that meets the condition."""
        check = f"() => {{ const s = window.gamekiln?.state(); return s && ({condition}) && s; }}"
        try:
            return self.page.wait_for_function(check, timeout=timeout).json_value()
        except PlaywrightTimeout:
            raise AssertionError(f"never saw {condition}; state: {self.state()}; errors: {self.errors}") from None

    def frames(self, count=2):
        self.page.evaluate("async n => { while (n--) await new Promise(requestAnimationFrame); }", count)

    def start(self):
        return self.hold("Enter", until="s.phase == 'playing'")

    def hold(self, *keys, until):
        for key in keys:
            self.page.keyboard.down(key)
        try:
            return self.wait(until)
        finally:
            for key in keys:
                self.page.keyboard.up(key)

    def resize(self, width, height):
        """Makes the canvas this large. Under watch the window also holds the toolbar."""
        toolbar = self.page.evaluate("innerHeight - canvas.clientHeight")
        self.page.set_viewport_size({"width": width, "height": height + toolbar})
        self.page.wait_for_function(f"canvas.width == {width} && canvas.height == {height}")
        self.frames()

    def canvas_box(self):
        """The whole window, if the game is in a frame."""
        box = "window.canvas?.getBoundingClientRect() ?? {x: 0, y: 0, width: innerWidth, height: innerHeight}"
        return self.page.evaluate(f"(({{x, y, width, height}}) => ({{x, y, width, height}}))({box})")

    def screenshot(self, path=None, clip=None):
        self.page.evaluate("window.painting = true")
        self.frames()
        picture = self.page.screenshot(path=path and Path(path), clip=clip)
        self.page.evaluate("window.painting = false")
        return picture

    def close(self):
        self.page.context.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _count_load(self, _):
        self.loads += 1


if __name__ == "__main__":
    print(chromium_path())
