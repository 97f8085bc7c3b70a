extends Node
## Autoload `GameState`: the score, the lives and everything else that rules read and change.
## @api_name GameState

signal phase_changed(phase: String)
## The score has changed. @api
signal score_changed(score: int)
## A life was lost or gained. @api
signal lives_changed(lives: int)
## A variable was given another value. @api
signal var_changed(name: String, value: Variant)
signal items_changed
## The player now holds another number of this kind of item. @api
signal item_changed(kind: String, count: int)
## Sent once for each second of play in the level. @api
signal second_passed(seconds: int)
signal timer_finished(name: String)
## A level has begun. @api
signal level_started(name: String)
signal action_pressed(action: String, player: int, by: Node)
signal action_released(action: String, player: int, by: Node)
signal pointer_clicked(column: int, row: int, x: float, y: float, entity: Node)
signal pointer_released(column: int, row: int, x: float, y: float, entity: Node)
## `option` counts from 0 in the graph's list, with one for each row of a table.
signal menu_chosen(menu: String, option: int)
signal menu_closed(menu: String)
signal terrain_broken(column: int, row: int, kind: String, by: Node)
## The game has been won. @api
signal game_won
## The game has been lost. @api
signal game_lost

const MAX_COUNT: int = 1_000_000_000_000_000

## One of title, playing, paused, won and lost. @api
var phase: String = "title":
	set(value):
		if value != phase:
			phase = value
			phase_changed.emit(value)
## The name of the level in play. @api
var level: String = ""
## Read it here, and change it with add_score(). @api
var score: int = 0
## Read it here, and change it with add_lives(). @api
var lives: int = 0
## The variables that rules read as `vars.NAME`. Change them with set_var(). @api
var vars: Dictionary = {}
## How many of each kind of item the player holds, by kind. Change them with add_items(). @api
var items: Dictionary = {}
## All that the kit carries from room to room, as JSON can hold it. It is replaced, and never changed in place.
## It has an `arrival` if the level was entered from another room.
var rooms: Dictionary = {}
## Seconds of play in this level. @api
var time: float:
	get:
		return World.ticks / 60.0


## Adds to the score, or takes from it. @api
func add_score(points: int) -> void:
	if points != 0:
		score = clampi(score + points, -MAX_COUNT, MAX_COUNT)
		score_changed.emit(score)


## Adds or takes lives. The game is lost when none are left, unless a rule on lives_changed gives one back. @api
func add_lives(extra: int) -> void:
	if extra != 0:
		lives = clampi(lives + extra, 0, MAX_COUNT)
		lives_changed.emit(lives)
		if lives == 0:
			Game.lose()


## Sets `vars.NAME`. Setting a variable to the value that it has is not a change. @api
func set_var(var_name: String, value: Variant) -> void:
	if not (vars.has(var_name) and is_same(vars[var_name], value)):
		vars[var_name] = value
		var_changed.emit(var_name, value)


## Gives items, or takes them if the amount is negative. The count stops at none. @api
func add_items(kind: String, amount: int) -> void:
	var before: int = items.get(kind, 0)
	var count: int = clampi(before + amount, 0, MAX_COUNT)
	items[kind] = count
	items_changed.emit()
	if count != before:
		item_changed.emit(kind, count)


## What is carried from one level to the next, as plain values. Variables that hold an entity stay behind.
func carried() -> Dictionary:
	var plain: Dictionary = {}
	for var_name: String in vars:
		if typeof(vars[var_name]) != TYPE_OBJECT:
			plain[var_name] = vars[var_name]
	var found: Dictionary = {"score": score, "lives": lives, "vars": plain, "items": items.duplicate()}
	return found.merged({"rooms": rooms}) if rooms else found


## Sets everything from carried(), or to its starting value where that has none. No signal is sent.
func carry(state: Dictionary) -> void:
	score = int(state.get("score", 0))
	lives = int(state.get("lives", Game.main.lives))
	vars = state.get("vars", {}).duplicate()
	rooms = state["rooms"] if state.get("rooms") is Dictionary else {}
	items = {}
	for kind: String in state.get("items", {}):
		items[kind] = int(state["items"][kind])
