"""One sitting under `doit watch`, in Chromium: the player collects a coin, and then the game changes around them."""

import io
import json
import wave

import numpy
import pytest
from PIL import Image

from gamekiln.web.export import build_id
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.games import drawn_graph, write_game
from tests.support.packs import write_files
from tests.support.watching import PaperTab, Watching, eventually

SOUND_LENGTHS = """
window.lengths = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
  lengths.push(this.buffer.duration);
  return start.apply(this, when);
};
"""
BASE = """class_name Worth
extends Component
## Knows a score.

const WORTH := %d
"""
COMPONENT = """extends Worth
## Sets the score.

func _tick(_delta: float) -> void:
	%s
"""
ROOF = ["." * 16] * 3


class Sitting:
    def __init__(self, folder, chromium):
        self.folder = folder
        self.graph = drawn_graph()
        self.graph["level"]["map"] = [*ROOF, ".P.c#.c.......E.", "#" * 16]
        write_game(folder, self.graph)
        self.watching = Watching(folder)
        self.game = GamePage.open(chromium, self.watching.url, init_script=SOUND_LENGTHS)
        self.game.start()
        # The wall makes the place where the player stops the same on a machine of any speed.
        self.game.hold("ArrowRight", until="s.score > 0 && s.player.x > 112")
        self.come_to_rest()

    def come_to_rest(self):
        def resting():
            before = self.game.state()
            after = self.game.wait(f"s.tick > {before['tick'] + 5}")
            return after["player"] == before["player"] and after

        return eventually(resting)

    def save(self, files=None, loads=0):
        """The state once the save is playing."""
        before, loads = self.game.state(), self.game.loads + loads
        write_files(self.folder, (files or {}) | {"graph.json": json.dumps(self.graph, indent=2)})
        self.game.wait(f"s.build != '{before['build']}'")
        eventually(lambda: self.game.state()["build"] == build_id((self.folder / "build/web/index.pck").read_bytes()))
        assert self.game.loads == loads, self.watching.output
        return self.game.state()

    def play(self):
        state = self.game.state()
        return state["phase"], state["score"], state["lives"], round(state["player"]["x"]), round(state["player"]["y"])

    def entities_in_view(self):
        scan = """() => {
            const found = {};
            for (let x = 0; x < innerWidth; x += 8) for (let y = 0; y < innerHeight; y += 8) {
                const hit = gamekiln.entityAt(x, y);
                if (hit) found[hit.placement] = hit;
            }
            return found;
        }"""
        return self.game.page.evaluate(scan)

    def picture(self):
        return Image.open(io.BytesIO(self.game.screenshot())).convert("RGB")

    def green_pixels_of(self, placement):
        left, top, width, height = self.entities_in_view()[placement]["box"]
        picture = self.picture()
        box = (
            left * picture.width,
            top * picture.height,
            (left + width) * picture.width,
            (top + height) * picture.height,
        )
        return sum(count for count, (r, g, b) in picture.crop(box).getcolors(1 << 16) if g > 180 and g > r + b)


@pytest.fixture(scope="module")
def sitting(browser, tmp_path_factory):  # noqa: F811
    sitting = Sitting(tmp_path_factory.mktemp("swapping"), browser)
    yield sitting
    sitting.game.close()
    sitting.watching.stop()


def test_a_parameter_takes_effect_in_every_tab_and_play_goes_on(sitting):
    before = sitting.play()
    with PaperTab.open(sitting.watching.url) as other:
        other.until(lambda: other.files)
        sitting.graph["entities"]["Player"]["components"]["PlatformerMovement"]["max_speed"] = 1
        sitting.save()
        other.until_file_has("entities/Player.tscn", "max_speed = 1.0")
    assert sitting.play() == before
    start = sitting.game.state()
    moved = start["player"]["x"] - sitting.game.hold("ArrowLeft", until=f"s.tick > {start['tick'] + 30}")["player"]["x"]
    assert 0 < moved < 16
    sitting.come_to_rest()
    found = sitting.entities_in_view()
    assert "Coin_3_3" not in found
    assert found["Coin_6_3"]["entity"] == "Coin"
    assert sitting.game.errors == []


def test_a_sprite_changes_on_the_screen(sitting):
    assert sitting.green_pixels_of("Coin_6_3") == 0
    sitting.graph["entities"]["Coin"]["sprite"]["generate"]["color"] = "#10e020"
    sitting.save()
    eventually(lambda: sitting.green_pixels_of("Coin_6_3") > 4)


def test_a_wall_drawn_over_the_player_moves_them_out_of_it(sitting):
    score = sitting.game.state()["score"]
    sitting.graph["level"]["map"][3] = ".P.##.c.......E."
    state = sitting.save()
    assert state["score"] == score
    assert state["player"]["x"] < 96 or state["player"]["y"] < 96
    sitting.come_to_rest()


def test_a_changed_rule_replaces_the_old_one_even_in_mid_wait(sitting):
    for score in (1000, 100000):
        sitting.graph["rules"][1:] = [
            {"on": "GameState.second_passed", "do": [f"add_score({score})", "wait(30)", "lose()"]}
        ]
        before = sitting.save()["score"]
        assert (sitting.game.wait(f"s.score > {before}")["score"] - before) % score == 0


def test_a_changed_sound_is_heard(sitting):
    sitting.graph["rules"][1:] = [{"on": "GameState.second_passed", "do": "sound('beep')"}]
    sitting.graph["sounds"] = {"beep": "assets/beep.wav"}
    for seconds in (0.25, 0.75):
        sitting.save({"assets/beep.wav": silence(seconds)})
        sitting.game.wait(f"lengths.some(length => Math.abs(length - {seconds}) < 0.002)")


def test_a_component_is_swapped_and_so_is_one_that_extends_it(sitting):
    sitting.graph["entities"]["Player"]["components"]["Scorer"] = {}
    sitting.save({"components/worth.gd": BASE % 41, "components/scorer.gd": COMPONENT % "GameState.score = WORTH"})
    sitting.game.wait("s.score == 41")
    sitting.save({"components/worth.gd": BASE % 42})
    sitting.game.wait("s.score == 42")
    assert sitting.game.errors == []


def test_a_script_that_does_not_compile_is_not_swapped_in(sitting):
    before = sitting.game.state()
    write_files(sitting.folder, {"components/scorer.gd": COMPONENT % "GameState.score = mistyped"})
    assert "components/scorer.gd:5" in sitting.game.page.inner_text("#overlay")
    after = sitting.game.wait(f"s.tick > {sitting.game.state()['tick'] + 5}")
    assert (after["build"], after["score"]) == (before["build"], 42)
    sitting.save({"components/scorer.gd": COMPONENT % "GameState.score = WORTH + 1"})
    sitting.game.wait("s.score == 43 && !document.getElementById('overlay')")


def test_an_error_in_the_browser_reaches_the_terminal_once(sitting):
    sitting.save({"components/scorer.gd": COMPONENT % 'if OS.has_feature("web"): push_error("only on the web")'})
    sitting.watching.wait_for(r"(?s)in the browser:.*scorer.gd:5.*only on the web")
    del sitting.graph["entities"]["Player"]["components"]["Scorer"]
    sitting.save()
    assert sitting.watching.output.count(": only on the web") == 1


def test_a_broken_save_shows_an_overlay_over_the_last_good_game(sitting):
    page, before = sitting.game.page, sitting.game.state()
    page.wait_for_selector("#overlay", state="detached")
    text = json.dumps(sitting.graph, indent=2)
    write_files(sitting.folder, {"graph.json": text.replace('"Hurtbox"', '"<b>Hurtbox"')})
    shown = page.inner_text("#overlay")
    assert "graph.json:" in shown and "<b>Hurtbox" in shown
    assert sitting.game.wait(f"s.tick > {before['tick'] + 5}")["build"] == before["build"]
    write_files(sitting.folder, {"graph.json": text})
    page.wait_for_selector("#overlay", state="detached")


def test_smoke_runs_after_the_swap(sitting):
    since = len(sitting.watching.output)
    sitting.graph["settings"] = {"gravity": 1500}
    sitting.save()
    sitting.watching.wait_for(r"(?s)playing \d+ ms after the save.*smoke", since)


def test_the_tab_outlives_a_restart_and_catches_up_without_a_page_load(sitting):
    before, build, loads = sitting.play(), sitting.game.state()["build"], sitting.game.loads
    sitting.watching.stop()
    sitting.game.page.wait_for_selector("#offline")
    sitting.graph["settings"] = {"gravity": 1400}
    write_game(sitting.folder, sitting.graph)
    sitting.watching = Watching(sitting.folder, "--port", sitting.watching.port)
    sitting.game.wait(f"s.build != '{build}'")
    assert (sitting.play(), sitting.game.loads) == (before, loads)


def test_a_project_setting_reloads_the_page_into_just_what_all_the_swaps_led_to(sitting):
    sitting.graph["settings"] = {"tile_size": 48, "pixel_palette": "pico8"}
    sitting.save()
    sitting.come_to_rest()
    before, swapped = sitting.play(), sitting.picture()
    sitting.graph["name"] = "Renamed"
    sitting.save(loads=1)
    assert (sitting.play(), sitting.game.page.title()) == (before, "Renamed")
    # Only what is animated may differ.
    assert (numpy.asarray(sitting.picture()) != numpy.asarray(swapped)).any(axis=2).mean() < 0.02


def silence(seconds):
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(int(seconds * 16000)))
    return buffer.getvalue()
