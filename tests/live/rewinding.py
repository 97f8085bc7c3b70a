"""Rewind with no browser: a driver that has the watch page's side of the engine, and other builds to swap in."""

import json

from gamekiln.engine import layout
from gamekiln.engine.imported import source_of
from gamekiln.engine.pack import patch_pack, read_pack
from tests.support.packs import build, reports

DRIVER = """
extends Node

const ScriptedRun = preload("res://addons/gamekiln/runtime/scripted_run.gd")
const PATCHES = %s

var live = load("res://addons/gamekiln/live/live.gd").new()
var rewind = live.rewind
var digests = {}
var seen = {}

class Held:
	extends KilnInputSource
	var actions = []
	func fill(frame):
		for action in actions:
			frame.hold(action)

func _ready():
	add_child(live)
	await run()
	print("REPORT ", JSON.stringify(seen))
	get_tree().quit()

func hold(actions, ticks):
	Game.input = Held.new()
	Game.input.actions = actions
	for tick in ticks:
		Game.step()

func ask(step, more = {}):
	return settled(live._handle({"do": "rewind", "step": step}.merged(more)))

func settled(status):
	while rewind.mode == "trying":
		rewind._process(0)
	return rewind.status().merged({"state": Game.state(), "digest": Game.digest()})

func swap(name):
	return settled(live._handle({"do": "swap"}.merged(PATCHES[name])))

func watch():
	ask("watch")
	while rewind.mode == "watching":
		rewind.watch_on()
	return ask("status")

## Plays at random, and then again from every few moments: the ticks in which it went another way.
func try_moments(ticks, every):
	Game.input = ScriptedRun.Fidget.new()
	Game.new_run()
	for tick in ticks:
		Game.step()
		digests.get_or_add(Game.tick, Game.digest())
	var status = ask("open")
	seen.merge({"strays": [], "compared": 0, "paths": []})
	for choice in range(0, status.back.size(), every):
		var first = ask("seek", {"to": choice})
		ask("watch")
		var right = first.digest == digests[first.state.tick]
		while rewind.mode == "watching" and right:
			rewind.watch_on()
			right = Game.digest() == digests[Game.tick]
			seen.compared += 1
		seen.paths.append(ask("status").same)
		if not right:
			seen.strays.append([first.state.tick, Game.tick])

func run():
%s
"""


def run(folder, graph, steps, *arguments, edits=None, files=None, art=False):
    """What `steps` put in `seen`. `edits` are graphs, or a graph and its files, by the name that `swap` takes."""
    built = build(graph, folder / "game", art=art, extras=["live"], files=files)
    have, patches = read_pack(built.pack.read_bytes()), {}
    for name, edit in (edits or {}).items():
        edited, own = edit if isinstance(edit, tuple) else (edit, files)
        now = read_pack(build(edited, folder / name, art=art, extras=["live"], files=own).pack.read_bytes())
        changed = [path for path in {*have, *now} if have.get(path) != now.get(path)]
        written = {path: now[path] for path in changed if path in now}
        (folder / f"{name}.pck").write_bytes(patch_pack(written, [path for path in changed if path not in now]))
        resources = sorted({layout.res(source_of(path)) for path in changed})
        patches[name], have = {"patch": str(folder / f"{name}.pck"), "resources": resources}, now
    body = "\n".join("\t" + line for line in steps.strip().splitlines())
    finished = built.run(DRIVER % (json.dumps(patches), body), *arguments)
    assert "ERROR" not in finished.log, finished.log[:4000]
    (seen,) = reports(finished)
    return seen
