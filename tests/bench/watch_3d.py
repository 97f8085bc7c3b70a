"""A saved level script against a saved 2D map, each from the start of the save until Chromium is playing it."""

import shutil
import statistics
import time
from contextlib import ExitStack
from pathlib import Path

from tests.bench.measure import at_most
from tests.bench.watch import EDITS_OF_EACH_KIND, NOTE_PLAYING, edit_map, editing
from tests.support.browser import GamePage, launch
from tests.support.games import DODO
from tests.support.watching import Watching

EXAMPLE = Path(__file__).parents[2] / "examples" / "3d"


def script_to_playing(folder, peer):
    """The engine runs as ever but paints nothing: without a graphics card, that would be timed and not the swap."""
    deep = shutil.copytree(EXAMPLE, folder / "deep", ignore=shutil.ignore_patterns("build"))
    (deep / "dodo.py").write_bytes(DODO)
    script = deep / "levels" / "tower.py"
    text, flat_seconds, deep_seconds = script.read_text(encoding="utf-8"), [], []
    with ExitStack() as stack:
        editor, watching = stack.enter_context(editing(folder / "flat")), stack.enter_context(Watching(deep))
        watching.wait_for("smoke")
        browser = stack.enter_context(launch())
        urls = editor.watching.url, watching.url
        flat, game = (stack.enter_context(GamePage.open(browser, url, init_script=NOTE_PLAYING)) for url in urls)
        flat.start(), game.start()
        first = len(watching.output)
        for n in range(EDITS_OF_EACH_KIND):
            flat_seconds.append(editor.seconds_to_playing(edit_map, flat))
            editor.watching.wait_for("smoke", editor.said)
            edited = text.replace(
                "    return level", f"    level.box((-6, 0, 10), (1, {1 + n / 10}, 1))\n    return level"
            )
            game.page.evaluate("window.shown = {}")
            said, started = len(watching.output), time.time()
            script.write_text(edited, encoding="utf-8")
            shown = game.page.wait_for_function("Object.values(shown)[0]", polling=100).json_value()
            deep_seconds.append(shown / 1000 - started)
            watching.wait_for("smoke", said)
        assert game.loads == 1 and "models" not in watching.output[first:], watching.output
    in_3d, in_2d = statistics.median(deep_seconds), statistics.median(flat_seconds)
    detail = f"{in_3d * 1000:.0f} ms against {in_2d * 1000:.0f} ms"
    yield at_most("Save to playing in Chromium: a 3D level's script, over a 2D map", in_3d / in_2d, 5, detail)
