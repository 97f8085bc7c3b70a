extends KilnDriver
## Solves each level that it is asked for, and then plays the solution as a player would, to record it.

const Errand: GDScript = preload("errand.gd")
const Survival: GDScript = preload("survival.gd")
## Ticks for which a replay waits before its first move, after each, and on the solved board.
const FIRST_PAUSE: int = 40
const PAUSE: int = 2
const LAST_PAUSE: int = 45
const MOST_ANSWERS: int = 1000

## The board was solved, or a rule went on to a later level. Being sent back to an earlier one is no win.
var _finished: bool = false


class Presser:
	extends KilnInputSource

	var move: String = ""
	var answers: int = 0

	func fill(frame: KilnInputFrame) -> void:
		# A menu that a rule opens is got out of the way, by trying each choice in turn.
		if World.dialogue:
			frame.choice = answers % (World.dialogue.offered.size() + 1)
			answers += 1
		elif move.begins_with("click") and frame.pointer.was_pressed:
			frame.pointer.pressed = true
		elif move.begins_with("click"):
			frame.pointer.click(move.get_slice(",", 0).to_int(), move.get_slice(",", 1).to_int())
		elif move:
			frame.hold(move)


func _init() -> void:
	Game.level_finished.connect(func(_level: String) -> void: _finished = true)


func play(plan: Dictionary, attempt: Dictionary) -> Dictionary:
	Game.input = Presser.new()
	Game.new_run(attempt["level"], null, attempt["carried"])
	if plan["endless"] and attempt["profile"] != "solver":
		return _survive(attempt)
	var search: KilnSearch = KilnSearch.new(Errand.new(World.puzzle, plan["seeks"]) if plan["seeks"] else World.puzzle)
	search.on_progress = heartbeat
	World.puzzle.turn.traced = false
	var found: Dictionary = search.solve(int(plan["budget"]))
	World.puzzle.turn.traced = true
	var run: Dictionary = {"outcome": found["result"], "expansions": found["expansions"], "states": found["states"]}
	run.merge({"moves": found["moves"], "shortest": found["shortest"]})
	if found["result"] == "fault":
		return run.merged({"detail": found["fault"]["message"], "fault": found["fault"]})
	return run.merged(_perform(attempt["level"], found["moves"]), true) if found["result"] == "solved" else run


## Plays for a score until the game is over, no move is left, the level changes or starts again, or the limit.
func _survive(attempt: Dictionary) -> Dictionary:
	var level: String = attempt["level"]
	var limit: int = attempt["limit"] * 60
	var chooser: Survival = Survival.new(attempt)
	var board: int = World.level.get_instance_id()
	var outcome: String = "survived"
	var score: int = GameState.score
	_inputs = []
	_hold(level, "", FIRST_PAUSE)
	while outcome == "survived" and Game.tick < limit:
		var move: String = chooser.choose() if _is_playing(level) else ""
		_hold(level, move, 1)
		_hold(level, "", mini(Survival.PACE, limit - Game.tick))
		if GameState.phase == "won" or GameState.level != level:
			outcome = "won"
		elif World.level.get_instance_id() != board:
			outcome = "lost"
			break  # The restart has wiped the score.
		elif GameState.phase == "lost":
			outcome = "lost"
		elif not move:
			outcome = "stuck"
		score = GameState.score
	var run: Dictionary = {"outcome": outcome, "score": score, "ticks": Game.tick, "inputs": _inputs}
	return run.merged({"outcome": "error", "detail": Game.diagnostic["message"]} if Game.halted else {}, true)


## Event rules have their say here, and may stop what the patterns allow.
func _perform(level: String, moves: Array) -> Dictionary:
	var routes: Dictionary[int, Dictionary] = {}
	var noting: Callable = _note_move.bind(routes)
	for thing: KilnThing in World.pieces.things.values():
		routes[thing.id] = {"entity": thing.kind, "cells": [[thing.cell.x, thing.cell.y]]}
	World.played.connect(noting)
	_inputs = []
	_finished = false
	_hold(level, "", FIRST_PAUSE)
	var made: int = 0
	while made < moves.size() and _is_playing(level):
		_hold(level, moves[made], 1)
		if made == moves.size() - 1:
			_hold(level, moves[made], World.show_ticks + LAST_PAUSE)
		_hold(level, "", World.show_ticks + PAUSE)
		made += 1
	World.played.disconnect(noting)
	var ended: bool = _finished and not Game.halted and (GameState.phase == "won" or GameState.level != level)
	return {
		"outcome": "won" if ended else "error" if Game.halted else "overruled",
		"detail": Game.diagnostic["message"] if Game.halted else "",
		"moves": moves.slice(0, made) if ended else moves,
		"ticks": Game.tick,
		"inputs": _inputs,
		"routes": routes.values().filter(func(route: Dictionary) -> bool: return route["cells"].size() > 1),
	}


func _hold(level: String, move: String, ticks: int) -> void:
	Game.input.move = move
	while ticks > 0 and _is_playing(level):
		ticks -= int(World.dialogue == null or Game.input.answers >= MOST_ANSWERS)
		Game.step()
		_note_input(Game.frame.pack())
	heartbeat()


func _is_playing(level: String) -> bool:
	return GameState.phase == "playing" and GameState.level == level


func _note_move(_move: String, beats: Array[Dictionary], _counted: bool, routes: Dictionary) -> void:
	_finished = _finished or World.history.outcome() == KilnTurnGame.Outcome.WON
	for beat: Dictionary in beats:
		for each: Array in beat.get("appeared", []):
			routes[each[0]] = {"entity": World.pieces.thing_of(each[0]).kind, "cells": [[each[1].x, each[1].y]]}
		for id: int in beat.get("moved", {}):
			routes[id]["cells"].append([beat["moved"][id].x, beat["moved"][id].y])
