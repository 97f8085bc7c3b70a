"""Plays many small 3D levels in one start of the real engine, and tells what happened in each."""

import json
import textwrap
from dataclasses import dataclass, field

from gamekiln.engine.pack import with_extras
from gamekiln.playtest.words import read_words
from tests.support.games import doit, write_game
from tests.support.packs import reports, run_pack

DRIVER = """extends Node

var events := []


class Tape:
	extends KilnInputSource
	var frames := []

	func fill(frame: KilnInputFrame) -> void:
		frame.unpack(frames[Game.tick])


func _ready() -> void:
	World.happened.connect(func(what, who, details): events.append([Game.tick, what, who.kind, details.get("zone")]))
	var trials: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://trials.txt"))
	for level in trials:
		Game.input = Tape.new()
		Game.input.frames = trials[level]
		Game.new_run(level)
		events = []
		var path := []
		var strays := 0.0
		for frame in trials[level]:
			var hero: Entity = World.player
			var twin := hero.motion.copy()
			var steers: bool = frame is float and int(frame) >> 14 == 0
			if steers:
				var pressed := KilnInputFrame.new()
				pressed.decode(frame)
				hero.component(&"Movement").simulate(twin, pressed.move.limit_length(), pressed.jump)
			Game.step()
			strays = maxf(strays, twin.position.distance_to(hero.position) if steers else 0.0)
			path.append([hero.position.x, hero.position.y, hero.position.z, hero.motion.on_floor])
		var others := {}
		for each in World.entities:
			others.get_or_add(each.kind, []).append([each.position.x, each.position.y, each.position.z])
		var found := {"path": path, "events": events, "others": others, "strays": strays, "phase": GameState.phase}
		print("REPORT ", JSON.stringify(found.merged(GameState.carried()), "", false, true))
	get_tree().quit()
"""
FLOOR = "level.slab((0, 0, 0), (60, 60))\nlevel.spawn((0, 0, 0))\n"


@dataclass
class Trial:
    """`script` is the body of a level's `generate`, in which `level` is made already."""

    script: str
    words: str
    rules: list = field(default_factory=list)


@dataclass
class Played:
    path: list
    """The player after each tick: x, y, z, and whether on a floor."""
    events: list
    others: dict
    strays: float
    """The furthest that one simulated tick came out from the real one."""
    phase: str
    carried: dict

    @property
    def end(self):
        return self.path[-1][:3]

    @property
    def top(self):
        return max(y for _, y, _, _ in self.path)

    def ticks(self, what, kind=None):
        return [tick for tick, name, who, _ in self.events if name == what and kind in (None, who)]


def write_trials(folder, entities, trials, **more):
    head = "from gamekiln.generators.level3d import Level\n\n\n"
    bodies = (f"level = Level()\n{textwrap.dedent(each.script).strip()}\nreturn level" for each in trials.values())
    script = head + "".join(
        f"def {name}():\n{textwrap.indent(body, '    ')}\n\n\n" for name, body in zip(trials, bodies, strict=True)
    )
    script += "def generate(name):\n    return globals()[name]()\n"
    levels = [
        {"name": name, "script": "trials.py", "args": {"name": name}, "rules": each.rules}
        for name, each in trials.items()
    ]
    settings = {"music": "none", "endless": True}
    graph = {"name": "Trials", "genre": "3d", "settings": settings, "entities": entities, "levels": levels} | more
    return write_game(folder, graph, {"trials.py": script})


def drive(folder, driver, files=None, extras=()):
    """What a driver reports of the game that was built in a folder."""
    pack = (folder / "build" / "web" / "index.pck").read_bytes()
    (folder / "driven.pck").write_bytes(with_extras(pack, extras, {"driver.gd": driver.encode(), **(files or {})}))
    return reports(run_pack(folder / "driven.pck", "--driver=res://driver.gd", timeout=300))


def frames_of(words):
    packed = (
        (each if isinstance(each, int) else each.model_dump(exclude_defaults=True), n) for each, n in read_words(words)
    )
    return [frame for frame, ticks in packed for _ in range(ticks)]


def play_trials(folder, entities, trials, **more):
    doit(write_trials(folder, entities, trials, **more), "web")
    tapes = json.dumps({name: frames_of(each.words) for name, each in trials.items()})
    told = drive(folder, DRIVER, {"trials.txt": tapes.encode()})
    own = ("path", "events", "others", "strays", "phase")
    return {name: Played(*(each.pop(key) for key in own), each) for name, each in zip(trials, told, strict=True)}
