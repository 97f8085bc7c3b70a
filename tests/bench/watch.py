"""`doit watch`, timed from outside: from the start of a save until the pack is on disk, and until Chromium shows it."""

import json
import statistics
import time
from contextlib import contextmanager

import psutil

from tests.bench.measure import at_least, at_most
from tests.bench.subject import bench_graph
from tests.support.browser import GamePage, launch
from tests.support.games import write_game
from tests.support.watching import Watching

EDITS_OF_EACH_KIND = 10
SWAPS = 500

# A build counts as playing once the engine reports it and has then run a whole frame of it.
NOTE_PLAYING = """
window.shown = {};
addEventListener("gamekiln:playing", () => {
  const { build } = gamekiln.state();
  requestAnimationFrame(() => (shown[build] = performance.timeOrigin + performance.now()));
});
"""
NOTE_ENGINE_MEMORY = """
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (...given) => {
  const result = await instantiate(...given);
  window.engineMemory = Object.values(result.instance.exports).find((each) => each instanceof WebAssembly.Memory);
  return result;
};
"""


def edit_parameter(graph, n):
    graph["entities"]["Player"]["components"]["PlatformerMovement"]["max_speed"] = 200 + n


def edit_map(graph, n):
    row = graph["level"]["map"][3]
    graph["level"]["map"][3] = f"{n:012b}".replace("0", ".").replace("1", "#") + row[12:]


def edit_rule(graph, n):
    graph["rules"][1]["do"] = [f"add_score({5 + n})"]


def edit_sprite(graph, n):
    graph["entities"]["Slime"]["sprite"]["generate"]["color"] = f"#{n * 37 % 256:02x}c0{n * 11 % 251:02x}"


def edit_sound(graph, n):
    graph["sounds"] = {"coin": {"preset": "coin", "frequency": 700 + n}}


EDITS = {"parameter": edit_parameter, "map": edit_map, "rule": edit_rule, "sprite": edit_sprite, "sound": edit_sound}


class Editor:
    """Saves edits, each one new, so that nothing is answered from an earlier build."""

    def __init__(self, folder, watching):
        self.folder, self.watching = folder, watching
        self.graph = bench_graph()
        self.count = 0

    def save(self, edit):
        self.count += 1
        edit(self.graph, self.count)
        text = json.dumps(self.graph, indent=2)
        self.said = len(self.watching.output)
        started = time.time()
        (self.folder / "graph.json").write_text(text, encoding="utf-8")
        return started

    def seconds_to_pack(self, edit):
        pack = self.folder / "build/web/index.pck"
        before = pack.stat().st_mtime_ns
        started = self.save(edit)
        while pack.stat().st_mtime_ns == before:
            assert time.time() - started < 60, self.watching.output
            time.sleep(0.001)
        return time.time() - started

    def seconds_to_playing(self, edit, game):
        game.page.evaluate("window.shown = {}")
        started = self.save(edit)
        shown = game.page.wait_for_function("Object.values(shown)[0]", polling=100).json_value()
        assert game.loads == 1, "the page was loaded again"
        return shown / 1000 - started

    def medians(self, measure):
        """As a person works: the last save's smoke run has ended before the next save."""
        seconds = {kind: [] for kind in EDITS}
        for _ in range(EDITS_OF_EACH_KIND):
            for kind, edit in EDITS.items():
                seconds[kind].append(measure(edit))
                self.watching.wait_for("smoke", self.said)
        return {kind: statistics.median(values) for kind, values in seconds.items()}


@contextmanager
def editing(folder):
    write_game(folder, bench_graph())
    with Watching(folder) as watching:
        watching.wait_for("smoke")
        yield Editor(folder, watching)


@contextmanager
def playing(editor):
    with launch() as browser:
        script = NOTE_PLAYING + NOTE_ENGINE_MEMORY
        with GamePage.open(browser, editor.watching.url, init_script=script, paint=True) as game:
            game.start()
            yield game


def _against_peer(name, medians, peer, goal):
    for kind, seconds in medians.items():
        detail = f"{seconds * 1000:.0f} ms against {peer.rebuild_and_share:.1f} s"
        yield at_least(f"{name}: {kind}", peer.rebuild_and_share / seconds, goal, detail)


def save_to_pack(folder, peer):
    with editing(folder) as editor:
        medians = editor.medians(editor.seconds_to_pack)
    yield from _against_peer("Save to new pack on disk", medians, peer, 150)


def save_to_playing(folder, peer):
    with editing(folder) as editor, playing(editor) as game:
        medians = editor.medians(lambda edit: editor.seconds_to_playing(edit, game))
    yield from _against_peer("Save to playing in Chromium", medians, peer, 30)


def memory_mib(editor, game):
    """Resident memory of the watcher, and of the tab's process and the graphics process after a collection."""
    game.page.request_gc()
    game.frames(10)
    session = game.page.context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    tab = [each["id"] for each in processes if each["type"] in ("renderer", "GPU")]
    return {
        "watcher": psutil.Process(editor.watching.process.pid).memory_info().rss / 2**20,
        "tab": sum(psutil.Process(pid).memory_info().rss for pid in tab) / 2**20,
        "engine's heap": game.page.evaluate("engineMemory.buffer.byteLength") / 2**20,
    }


def memory_over_swaps(folder, peer):
    """Level means that the last 250 swaps add at most 5%."""
    edits, samples = list(EDITS.values()), []
    with editing(folder) as editor, playing(editor) as game:
        for swap in range(1, SWAPS + 1):
            editor.seconds_to_playing(edits[swap % len(edits)], game)
            if swap % (SWAPS // 10) == 0:
                samples.append(memory_mib(editor, game))
    for part in samples[0]:
        course = [sample[part] for sample in samples]
        detail = f"MiB every {SWAPS // 10} swaps: " + " ".join(f"{mib:.0f}" for mib in course)
        yield at_most(f"Memory of the {part}, swap {SWAPS} over {SWAPS // 2}", course[-1] / course[4], 1.05, detail)
