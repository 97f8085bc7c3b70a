extends Node
## Autoload `Game`: the loop, and the way from the title through the levels to the end.
## @api_name Game

## The level's entities are set up. It may still be standing behind the title screen.
signal level_loaded(level: KilnLevel)
## The player has gone on from it to a later level, or has won in it. Going from room to room does not count.
signal level_finished(name: String)
## `frame` holds the input of the tick that is about to be played.
signal input_read
## Sent after every tick. @api
signal ticked
## Emit it to shake the camera, by 0 to 1. @api
signal shake_requested(amount: float)
## Emit it to play one of the game's sounds. @api
signal sound_requested(name: String)
## Emit it to show a line of text. Zero seconds allows the time that it takes to read. @api
signal message_requested(text: String, seconds: float)
signal halted_with(diagnostic: Dictionary)

const PRESENTATION: String = "res://addons/gamekiln/presentation/presentation.gd"
const PAGE_BRIDGE: String = "res://addons/gamekiln/web/page_bridge.gd"
## This many levels in a row that end as they begin are taken for a loop.
const MAX_INSTANT_LEVELS: int = 64

var main: KilnMain
## The KilnPresentation, when there is one. Naming the class here would compile it in every run.
var presentation: Node
## The command line's user arguments: `--a=b` is {"a": "b"} and `--a` is {"a": ""}.
var options: Dictionary[String, String] = {}
## Whether anything is shown or heard. Play is the same either way. @api
var presenting: bool = false
## When true, the game ticks only when step() is called.
var manual: bool = false
## True once a guard has stopped the run.
var halted: bool = false
## Why it was stopped.
var diagnostic: Dictionary = {}
## Ticks since the run began. Pauses and hit-stop do not count. @api
var tick: int = 0
## The same, but it starts again when a game that was won is played again.
var run_ticks: int = 0
## Where the input of each tick comes from. A driver sets it. @api
var input: KilnInputSource = World.person_input()
## The input of the current tick. @api
var frame: KilnInputFrame = KilnInputFrame.new()
var clock: KilnClock = KilnClock.new()
var rulebook: KilnRulebook
## The graph's tables. @api
var tables: KilnTables = KilnTables.new()
## @internal
var menus: KilnMenus = KilnMenus.new()
## The view of a level whose camera scrolls, or null.
var scroll: KilnScroll
var run_seed: int = 0
## GameState.carried() as it was when the level began.
var level_start: Dictionary = {}
## False while a swap opens the main scene, if it has a level of its own to open.
var opens_on_title: bool = true

var _frozen_frames: int = 0
var _stepping: bool = false
var _stood_still: bool = false
var _change: Callable
var _instant_levels: int = 0
var _driver: Node


func _init() -> void:
	for argument: String in OS.get_cmdline_user_args():
		var parts: PackedStringArray = argument.trim_prefix("--").split("=", true, 1)
		options[parts[0]] = parts[1] if parts.size() > 1 else ""
	presenting = options.has("present") or DisplayServer.get_name() != "headless"
	manual = options.has("driver")
	add_child(menus)


func _ready() -> void:
	Input.joy_connection_changed.connect(_on_pads_changed.unbind(2))
	if OS.has_feature("web"):
		add_child(load(PAGE_BRIDGE).new())


func _physics_process(_delta: float) -> void:
	if manual or not main:
		return
	if _frozen_frames > 0:
		_frozen_frames -= 1
	else:
		step()


func _input(event: InputEvent) -> void:
	input.notice(event)


func _unhandled_input(event: InputEvent) -> void:
	if main and event.is_action_pressed(&"restart") and GameState.phase != "title" and input is KilnPersonInput:
		restart()


## The main scene calls this when it is ready.
func open(new_main: KilnMain) -> void:
	close(main)
	main = new_main
	tables = KilnTables.new(main.tables)
	KilnBindings.install()
	if presenting and ResourceLoader.exists(PRESENTATION):
		presentation = load(PRESENTATION).new()
		main.add_child(presentation)
	if not opens_on_title:
		return
	show_title()
	if options.has("driver") and not _driver:
		_driver = load(options["driver"]).new()
		get_tree().root.add_child.call_deferred(_driver)
	elif not presenting and not manual:
		play()


func close(old_main: KilnMain) -> void:
	if main and old_main == main:
		_drop_rules()
		# The level is a child of the main scene, and goes with it.
		World.level = null
		World.close()
		World.forget()
		main = null


## Shows the first level, standing still.
func show_title() -> void:
	_reset(main.random_seed, {})
	_load_level(main.levels.keys()[0])
	GameState.phase = "title"


## Leaves the title screen.
func play() -> void:
	if GameState.phase == "title":
		_begin_level()


## Starts afresh, exactly as a new process would. By default: the first level, with the game's own seed. @api
func new_run(level: String = "", random_seed: Variant = null, carried: Dictionary = {}) -> void:
	_reset(main.random_seed if random_seed == null else int(random_seed), carried)
	_enter_level(level if level else main.levels.keys()[0])


## Plays the level again as it began; after a loss with all lives; after a win from the first level. @api
func restart() -> void:
	var carried: Dictionary = {} if GameState.phase == "won" else level_start.duplicate()
	var again: Dictionary = {"level": GameState.level, "carried": carried}
	if GameState.phase == "lost":
		carried.erase("lives")
		again = World.retry(carried)
	elif GameState.phase == "won":
		run_ticks = 0
		again["level"] = main.levels.keys()[0]
	_change_level(again["level"], again["carried"])


func set_paused(paused: bool) -> void:
	if GameState.phase == ("playing" if paused else "paused"):
		GameState.phase = "paused" if paused else "playing"


## Plays one tick. Only a driver calls it. @api
func step() -> void:
	if halted or GameState.phase == "title" or GameState.phase == "paused":
		return
	_stepping = true
	rulebook.firings = 0
	if GameState.phase != "playing":
		clock.advance()  # Rules on game_won and game_lost may wait.
	elif not _change:
		_play_tick()
	World.end_tick()
	if not _change:
		menus.open_next()
	_stepping = false
	if _change and not halted:
		_make_change()
	ticked.emit()


## Holds the picture for a moment. No tick is lost or added. @api
func hit_stop(seconds: float) -> void:
	if presenting:
		_frozen_frames = maxi(_frozen_frames, roundi(minf(seconds, 5.0) * 60.0))


## Answers the open dialogue: the index of a choice, or 0 for the next page.
func answer(index: int) -> void:
	input.answer(index)


## Ends the game with a win. @api
func win() -> void:
	_finish("won", GameState.game_won)


## Ends the game with a loss. @api
func lose() -> void:
	_finish("lost", GameState.game_lost)


## Goes to the next level at the end of the tick. Rooms with no player are skipped. After the last level, wins. @api
func next_level() -> void:
	var names: Array = main.levels.keys()
	var later: Array = names.slice(names.find(GameState.level) + 1).filter(main.has_start)
	if later:
		_go_on(later[0], {"next": true})
	else:
		win()


## Goes to the level of this name at the end of the tick; in a room, to the placement that is named `entry`. @api
func goto_level(level: String, entry: String = "") -> void:
	if not main.levels.has(level):
		halt(rulebook.path, "There is no level named '%s'." % level, "Use a name from the graph's levels.")
	elif entry and not entry_named(level, entry):
		var hint: String = "Name a placement of a room: a level that a door, an edge or a rule with an entry leads to."
		halt(rulebook.path, "The level '%s' has no entry named '%s'." % [level, entry], hint)
	elif entry or (main.rooms.has(level) and main.rooms.has(GameState.level)):
		travel(level, {"entry": entry_named(level, entry)})
	else:
		_go_on(level, {})


## Goes to a room at the end of the tick. `way` is for the kit's World.leave().
func travel(room: String, way: Dictionary) -> void:
	_change_level(room, null, way)


## Whether this is a room that was entered by a door, an edge or an entry.
func came_in() -> bool:
	return GameState.rooms.has("arrival")


## Whether the level will be left at the end of this tick.
func is_leaving() -> bool:
	return _change.is_valid()


## The entry of the room that a name spells, as loosely as in the graph; or nothing.
func entry_named(room: String, spelled: String) -> String:
	var entries: Array = main.rooms.get(room, {}).get("entries", [])
	var folded: Array = entries.map(func(entry: String) -> String: return entry.to_lower().remove_chars("_"))
	var index: int = folded.find(spelled.to_lower().remove_chars("_- "))
	return entries[index] if index >= 0 else ""


## What window.gamekiln.state() reports. @api
func state() -> Dictionary:
	var found: Dictionary = {"phase": GameState.phase, "level": GameState.level, "score": GameState.score}
	return found.merged({"lives": GameState.lives}).merged(World.state()).merged({"tick": tick})


## A hash of the state of play: two runs that agree on it went the same way.
func digest() -> String:
	var facts: Array = [tick, GameState.phase, GameState.level, GameState.carried(), World.rng.state]
	return var_to_bytes(facts + World.facts()).hex_encode().sha256_text()


## Prints one line for the program that started the engine.
func report(type: String, fields: Dictionary) -> void:
	print("GAMEKILN ", JSON.stringify({"type": type}.merged(fields), "", false))


## Stops the run for good, with one diagnostic at a place in the graph.
func halt(path: String, message: String, hint: String = "") -> void:
	if halted:
		return
	halted = true
	diagnostic = {"severity": "error", "code": "E_RUNTIME", "path": path, "message": message, "hint": hint}
	report("diagnostic", diagnostic)
	GameState.phase = "lost"
	halted_with.emit(diagnostic)


func _play_tick() -> void:
	# Presses and releases go unseen while the world stands still, and are told when it goes on.
	if not _stood_still:
		frame.remember()
	frame.clear()
	input.fill(frame)
	frame.settle()
	input_read.emit()
	tick += 1
	run_ticks += 1
	_stood_still = World.dialogue != null
	if _stood_still:
		if frame.choice >= 0:
			World.dialogue.call(&"answer", frame.choice)
		return
	World.ticks += 1
	_fix_luck(World.ticks)
	if rulebook.listens_to_input:
		frame.announce()
	if scroll:
		scroll.advance()
	World.advance()
	clock.advance()
	if World.ticks % 60 == 0:
		GameState.second_passed.emit(roundi(GameState.time))


## For bots and replays, a script's randf() depends on the level's tick alone, so a tick plays the same each time.
## A user's own driver may draw its input from the same numbers, so they are left alone for it.
func _fix_luck(level_tick: int) -> void:
	if options.has("replay") or options.get("driver", "").begins_with("res://addons/gamekiln/"):
		seed(GameState.level.hash() + level_tick)


func _on_pads_changed() -> void:
	if main:
		KilnBindings.install()


func _finish(phase: String, announcement: Signal) -> void:
	if GameState.phase == "playing" and not _change:
		clock.cancel()
		menus.cancel()
		if phase == "won":
			level_finished.emit(GameState.level)
		GameState.phase = phase
		announcement.emit()


func _reset(random_seed: int, carried: Dictionary) -> void:
	halted = false
	tick = 0
	run_ticks = 0
	run_seed = random_seed
	_instant_levels = 0
	GameState.carry(carried)


func _go_on(level: String, way: Dictionary) -> void:
	var names: Array = main.levels.keys()
	if GameState.phase == "playing" and not _change and names.find(level) > names.find(GameState.level):
		level_finished.emit(GameState.level)
	_change_level(level, null, way)


## Rules ask for this in the middle of a tick, so it waits for the end of one.
func _change_level(level: String, carried: Variant, way: Dictionary = {}) -> void:
	if _change and not halted:
		return
	_instant_levels = _instant_levels + 1 if World.ticks <= 1 and rulebook.depth > 0 else 0
	if _instant_levels > MAX_INSTANT_LEVELS:
		halt(rulebook.path, "This rule changes the level as soon as it starts, for ever.", "Give the rule an 'if'.")
		return
	_change = func() -> void:
		halted = false
		if carried == null:
			World.leave(level, way)
		GameState.carry(GameState.carried() if carried == null else carried)
		GameState.lives = maxi(GameState.lives, 1)
		_enter_level(level)
	if not _stepping and rulebook.depth == 0:
		_make_change()


func _make_change() -> void:
	var change: Callable = _change
	_change = Callable()
	change.call()


func _enter_level(level: String) -> void:
	_load_level(level)
	_begin_level()


func _load_level(level: String) -> void:
	_drop_rules()
	World.close()
	scroll = null
	_change = Callable()
	_frozen_frames = 0
	frame.reset()
	GameState.level = level
	level_start = GameState.carried()
	_fix_luck(0)
	# Each level has its own stream of random numbers, so it plays the same however it was reached.
	World.open(main.instantiate_level(level), run_seed * 1_000_003 + level.hash())
	if World.level.camera.get("mode") == "scroll":
		scroll = KilnScroll.new(World.level.camera)
	rulebook = KilnRulebook.new([main.rules, World.level.rules])
	level_loaded.emit(World.level)


func _begin_level() -> void:
	GameState.phase = "playing"
	GameState.level_started.emit(GameState.level)
	World.begin()


func _drop_rules() -> void:
	menus.cancel()
	clock.cancel()
	if rulebook:
		rulebook.close()
