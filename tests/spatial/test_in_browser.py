"""A 3D game in real Chromium: every way of steering it, saves that swap in, rewind, and a replay."""

import io
import json
import math
import re

import numpy as np
from PIL import Image
from pytest import approx

from gamekiln.engine import layout
from gamekiln.engine.pack import read_pack, with_extras
from gamekiln.graph.model import Game
from gamekiln.playtest.replay import load_replay, replay_pack
from gamekiln.system.atomic import write_atomic
from gamekiln.web.serve import serving
from tests.presentation.test_in_browser import GAMEPAD, Thumbs
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.games import doit, write_game
from tests.support.packs import reports, run_pack
from tests.support.watching import Watching

HERO = {"PlayerInput": {}, "Movement": {}, "Health": {}, "Hurtbox": {}, "Melee": {}}
FOE = {"Movement": {"max_speed": 2}, "ChaseAI": {}, "Health": {"max_health": 1}, "Hurtbox": {}, "Hitbox": {}}
LEVEL = """from gamekiln.generators.level3d import Level


def generate():
    level = Level()
    {}
    return level
"""
SPY = """extends Component
## Tells the page which way the camera looks.


func _process(_delta: float) -> void:
	if Game.presentation and OS.has_feature("web"):
		JavaScriptBridge.eval("window.yaw = %f" % rad_to_deg(Game.presentation.view.rig.yaw))
"""
TELLS_THE_DIGEST = b"""extends Node


func _ready() -> void:
	Engine.physics_ticks_per_second = 600
	Engine.max_physics_steps_per_frame = 40
	GameState.game_won.connect(func() -> void: print("REPORT ", JSON.stringify(Game.digest())))
"""


def script(*lines):
    return LEVEL.format("\n    ".join(lines))


def test_keys_pad_touch_and_mouse_steer_it_and_saves_swap_in_and_rewind(browser, tmp_path):  # noqa: F811
    lines = ["level.slab((0, 0, 0), (400, 400), 'grass')", "level.spawn((0, 0, 0))"]
    hero = {"model": {"kind": "fox"}, "components": HERO | {"Spy": {}, "Camera": {"follow": 0}}}
    graph = {"name": "Field", "genre": "3d", "settings": {"music": "none"}, "entities": {"Hero": hero}}
    graph["level"] = {"script": "field.py"}
    folder = write_game(tmp_path, graph, {"field.py": script(*lines), "components/spy.gd": SPY})
    with (
        Watching(folder) as watching,
        GamePage.open(browser, watching.url, init_script=GAMEPAD, has_touch=True) as game,
    ):
        page, thumbs = game.page, Thumbs(game)

        def at_rest():
            while True:
                before = game.state()
                if game.wait(f"s.tick > {before['tick'] + 5}")["player"] == before["player"]:
                    return before["player"] | {"yaw": page.evaluate("yaw")}

        def runs_where_it_looks(push, let_go):
            start = at_rest()
            push()
            game.wait(f"Math.hypot(s.player.x - {start['x']}, s.player.z - {start['z']}) > 1")
            let_go()
            end = at_rest()
            astray = math.degrees(math.atan2(start["x"] - end["x"], start["z"] - end["z"])) - start["yaw"]
            assert (astray + 180) % 360 == approx(180, abs=2)

        def turned(since):
            return f"Math.abs(yaw - {since}) > 10"

        game.start()
        game.hold("Space", until="s.player.y > 0.5")
        game.hold("q", until=turned(0))
        runs_where_it_looks(lambda: page.keyboard.down("w"), lambda: page.keyboard.up("w"))

        since = page.evaluate("[yaw, pad.axes[2] = 1][0]")
        game.wait(turned(since))
        page.evaluate("pad.axes[2] = 0")
        runs_where_it_looks(lambda: page.evaluate("pad.axes[1] = -1"), lambda: page.evaluate("pad.axes[1] = 0"))

        since = page.evaluate("yaw")
        thumbs.tap((300, 60))
        thumbs.send("Start", (300, 100))
        thumbs.send("Move", (360, 100))
        thumbs.send("End")
        game.wait(turned(since))
        runs_where_it_looks(
            lambda: (thumbs.send("Start", (130, 130)), thumbs.send("Move", (130, 80))), lambda: thumbs.send("End")
        )

        page.mouse.click(240, 130)
        game.wait("document.pointerLockElement")
        since = page.evaluate("yaw")
        page.evaluate("canvas.dispatchEvent(new PointerEvent('pointermove', {movementX: 90, bubbles: true}))")
        game.wait(turned(since))
        game.hold("p", until="s.phase == 'paused' && !document.pointerLockElement")
        game.hold("p", until="s.phase == 'playing'")
        page.evaluate("document.exitPointerLock()")

        end = at_rest()
        page.keyboard.press("F4")
        page.get_by_role("textbox").fill("stroll")
        page.keyboard.press("Enter")
        page.locator("#stretch p.bad").or_(page.locator("body:not(:has(#stretch))")).wait_for()
        expected = " ".join(json.loads((folder / "checks/stroll.json").read_bytes())["expect"])
        assert all(re.search(rf"Hero.{axis} . {abs(round(end[axis], 1)):g}\) <= 0.5", expected) for axis in "xyz")

        def saved(name, text):
            before, build = at_rest(), game.state()["build"]
            write_atomic(folder / name, text.encode())
            game.wait(f"s.build != '{build}'")
            assert at_rest() == approx(before, abs=0.01) and game.loads == 1

        saved("field.py", script(lines[0].replace("grass", "#ff00ff"), lines[1]))
        hero["model"] = {"kind": "robot", "color": "#00ffff"}
        saved("graph.json", json.dumps(graph))
        red, green, blue = np.asarray(Image.open(io.BytesIO(game.screenshot())).convert("RGB"), int).transpose(2, 0, 1)
        assert ((red > green + 100) & (blue > green + 100)).mean() > 0.2, "the floor"
        assert ((green > red + 60) & (blue > red + 60))[100:220, 200:280].sum() > 50, "the robot"
        assert page.evaluate("gamekiln.entityAt(240, canvas.getBoundingClientRect().bottom * 0.64)?.entity") == "Hero"

        # A rewind opens 150 ticks back, which must be in this build.
        game.wait(f"s.tick > {game.state()['tick'] + 200}")
        game.hold("Space", until="s.player.y > 0.5")
        at_rest()
        page.keyboard.press("F8")
        page.get_by_text("As you played").wait_for()
        hero["components"]["Movement"] = {"jump_velocity": 14}
        write_atomic(folder / "graph.json", json.dumps(graph).encode())
        page.get_by_text("Now").wait_for()
        page.get_by_role("button", name="Play on").click()
        game.hold("Space", until="s.player.y > 2.5")
        assert game.errors == []


def test_the_proof_wins_in_the_browser_with_the_digest_that_it_has_headless(browser, tmp_path):  # noqa: F811
    level = script(
        "level.slab((0, 0, 0), (8, 14), 'grass')",
        "level.spawn((0, 0, 5), turn=20)",
        "level.place('Slime', (1, 0, -2))",
        "level.ramp((0, 0, -4), (0, 1, -7), 3)",
        "level.place('Star', level.frame((1, 1, -11), turn=25).slab((0, 0, 0), (4, 4)))",
    )
    star = {"body": "area", "components": {"Collectible": {}}}
    entities = {"Fox": {"components": HERO}, "Slime": {"components": FOE}, "Star": star}
    graph = {"name": "Hop", "genre": "3d", "settings": {"music": "none"}, "entities": entities}
    graph |= {"level": {"script": "hop.py"}, "rules": [{"on": "Star.collected", "do": "win()"}]}
    folder = write_game(tmp_path, graph, {"hop.py": level})
    doit(folder, "web", "playtest")
    resolved = Game.model_validate_json((folder / "build/graph.json").read_bytes())
    pack = replay_pack((folder / "build/web/index.pck").read_bytes(), load_replay("win.json", folder, resolved))
    settings = read_pack(pack)[layout.SETTINGS] + b'\n[autoload]\nDigest="*res://digest.gd"\n'
    pack = with_extras(pack, (), {layout.SETTINGS: settings, "digest.gd": TELLS_THE_DIGEST})
    (folder / "replay.pck").write_bytes(pack)
    (headless,) = reports(run_pack(folder / "replay.pck"))

    listen = "const log = console.log; console.log = (line) => { log(line); window.said = (window.said ?? '') + line; }"
    with serving(folder / "build/web", 0, pack) as url, GamePage.open(browser, url, init_script=listen) as game:
        game.wait("s.phase == 'won'")
        assert f'REPORT "{headless}"' in game.page.evaluate("said") and game.errors == []
