"""Busy games, and a component that plays one the same way in the engine and in a browser."""

import json

from gamekiln.engine.toolchain import find_web_runtime
from gamekiln.system.files import Files
from gamekiln.web.export import page_files
from gamekiln.web.serve import serving
from tests.support.browser import GamePage
from tests.support.packs import build, write_files

PROBE = """
extends Component
## Plays the scripted run as soon as the game opens, and reports its digest and the cost of a tick.

const ScriptedRun: GDScript = preload("res://addons/gamekiln/runtime/scripted_run.gd")

@export_range(1, 10000) var ticks: int = 1


func _setup() -> void:
	if not Game.has_meta("probed") and not Game.options.has("driver"):
		Game.set_meta("probed", true)
		_play.bind(ticks).call_deferred()


static func _play(count: int) -> void:
	Game.manual = true
	Game.input = ScriptedRun.Fidget.new()
	Game.new_run()
	var costs: Array[float] = []
	for tick: int in count:
		var started: int = Time.get_ticks_usec()
		Game.step()
		costs.append((Time.get_ticks_usec() - started) / 1000.0)
	costs.sort()
	var found: Dictionary = {"digest": Game.digest(), "entities": World.entities.size(), "state": Game.state()}
	print("REPORT ", JSON.stringify(found.merged({"tick_ms": costs[count >> 1], "least_ms": costs[0]})))
	Game.manual = false
	if not OS.has_feature("web"):
		Game.get_tree().quit()
"""
FIGHTER = {"Health": {"max_health": 2}, "Hurtbox": {}, "Hitbox": {}}
SHARED = {
    "Bullet": {"body": "area", "shape": {"size": [8, 8]}, "components": {"Projectile": {}, "Hitbox": {}}},
    "Coin": {"body": "area", "sprite": "auto", "components": {"Collectible": {}}},
}


def _hero(movement, ticks):
    parts = {movement: {"dash_speed": 500}, "PlayerInput": {}, "Health": {"max_health": 999}, "Hurtbox": {}}
    return {"sprite": "auto", "components": parts | {"Weapon": {}, "Aim": {}, "Probe": {"ticks": ticks}}}


def _graph(genre, entities, rows):
    legend = {"#": "solid", "=": "oneway", "c": "Coin"} | {name[0]: name for name in entities}
    rules = [
        {"on": "Coin.collected", "if": "randf() < 0.5", "do": ["freeze(0.1)", "wait(0.2)", "add_score(2)"]},
        {"on": "GameState.second_passed", "if": "event.seconds > 600", "do": "win()"},
    ]
    level = {"map": rows, "legend": legend}
    return {"name": "Crowd", "genre": genre, "entities": SHARED | entities, "level": level, "rules": rules}


def platformer(count, ticks):
    """Shelves of walkers, hoppers and flyers, 25 to a shelf."""
    walker = {"PlatformerMovement": {"max_speed": 60}, "PatrolAI": {}} | FIGHTER
    entities = {
        "Player": _hero("PlatformerMovement", ticks),
        "Slime": {"sprite": "auto", "components": walker},
        "Frog": {"sprite": "auto", "components": walker | {"PatrolAI": {"jump_interval": 1.5}}},
        "Wasp": {"sprite": "auto", "components": {"FlyingAI": {"mode": "swoop"}} | FIGHTER},
    }
    shelf = ["." * 60, "." * 60, "..c.." + "S.F.S.W.S.c" * 5, "#" * 30 + "=" * 30]
    rows = shelf * (count // 25)
    rows[-2] = "P" + rows[-2][1:]
    return _graph("platformer", entities, rows)


def arena(count, ticks):
    """Chasers and shooters among pillars, who all know where the player is."""
    chase = {"detect_radius": 5000, "lose_radius": 5000}
    chaser = {"TopDownMovement": {"max_speed": 50}, "ChaseAI": chase} | FIGHTER
    shooter = chaser | {"ChaseAI": chase | {"keep_distance": 200}, "Weapon": {"fire_rate": 0.5, "spread_deg": 20}}
    entities = {
        "Player": _hero("TopDownMovement", ticks),
        "Slime": {"sprite": "auto", "components": chaser},
        "Robot": {"sprite": "auto", "components": shooter},
    }
    rows = ["..c.." + "S.S.S.R.S.c" * 5, ".........#" * 6] * (count // 25)
    middle = len(rows) // 2 | 1
    rows[middle] = rows[middle][:30] + "P" + rows[middle][31:]
    return _graph("topdown", entities, rows)


def build_crowd(graph, folder):
    return build(graph, folder, art=True, files={"components/probe.gd": PROBE})


def play_in_browser(browser, built, afterwards=None):
    """The probe's report, and under "afterwards" what that function makes of the page."""
    runtime = find_web_runtime()
    engine = {name: path.read_bytes() for name, path in runtime.files.items()}
    site = write_files(
        built.folder / "web", page_files(built.game, Files(built.folder), built.pack.read_bytes(), runtime) | engine
    )
    listen = (
        "{ const log = console.log; console.log = (line) => /^REPORT /.test(line) ? window.report = line : log(line); }"
    )
    with serving(site) as url, GamePage.open(browser, url, init_script=listen) as game:
        line = game.page.wait_for_function("window.report").json_value()
        assert game.errors == []
        return json.loads(line.removeprefix("REPORT ")) | {"afterwards": afterwards and afterwards(game)}
