extends RefCounted
## Takes whole moments of play, and goes back to them. One of these serves one build.
##
## KilnSnapshot keeps what a player would miss in a swap. This keeps all that the next tick depends on, so in the same
## build the same input then gives the same play.

const Members := preload("members.gd")
const WorldMoment := preload("world_moment.gd")
const FRAME: Array[StringName] = [&"_code", &"_code_before", &"_own", &"_own_before"]
const POINTER: Array[StringName] = [&"position", &"pressed", &"clicked", &"was_pressed"]

var world: WorldMoment

var _members: Members
## The variables and the timers as the level began.
var _start := {}
var _begun_level := 0


func _init() -> void:
	var kits_own: String = World.get_script().resource_path.get_base_dir().path_join("live/moment.gd")
	world = load(kits_own).new() if ResourceLoader.exists(kits_own) else WorldMoment.new()
	_members = world.members


## Call it when the rules on Game.ready have run.
func note_start() -> void:
	_begun_level = World.level.get_instance_id()
	_start = {"vars": _members.plain(GameState.vars), "timers": Game.clock.timers.duplicate()}
	if Game.scroll:
		_members.note_start(Game.scroll)
	world.note_start()


func note_added(entity: Node) -> void:
	if World.level.get_instance_id() == _begun_level:
		world.note_added(entity)


## Between two ticks, as plain values.
func take() -> Dictionary:
	var frames := [Game.frame] + ([Game.frame.of_player(2)] if Game.main.second_player else [])
	return {
		"level": GameState.level,
		"level_start": Game.level_start,
		"start": _start,
		"carried": GameState.carried().merged({"vars": {}}, true),
		"vars": _members.plain(GameState.vars),
		"starting_lives": Game.main.lives,
		"ticks": [World.ticks, Game.tick, Game.run_ticks],
		"dice": World.rng.state,
		"timers": Game.clock.timers.duplicate(),
		"rules": Game.rulebook.take(),
		"menus": Game.menus.take(),
		"dialogue": _members.plain(World.dialogue) if World.dialogue != Game.menus else null,
		"stood_still": Game._stood_still,
		"scroll": [Game.scroll.take(), _members.take(Game.scroll)] if Game.scroll else [],
		"frames": frames.map(_values_of.bind(FRAME)),
		"pointer": _values_of(Game.frame.pointer, POINTER),
		"world": world.take(),
	}


## The moment's level must be one of the game's.
func restore(saved: Dictionary) -> void:
	Game.set_block_signals(true)
	Game.new_run(saved.level, null, saved.level_start)
	note_start()
	if not Game.halted:
		Game._change = Callable()
		Game.rulebook.muted = true
		GameState.phase = "playing"
		_restore_state(saved)
		world.restore(saved.world)
		_restore_rules(saved)
		# Again, since what the world has just set up may have had a go at them.
		_restore_state(saved)
		_restore_input(saved)
		Game.rulebook.muted = false
	Game.set_block_signals(false)
	if Game.halted:
		Game.halted_with.emit(Game.diagnostic)
	Game.level_loaded.emit(World.level)
	world.show()


func _restore_state(saved: Dictionary) -> void:
	GameState.carry(saved.carried)
	GameState.lives = maxi(GameState.lives + Game.main.lives - saved.starting_lives, mini(GameState.lives, 1))
	GameState.vars = _members.revived(Members.merged(saved.start.vars, saved.vars, _start.vars))
	World.ticks = saved.ticks[0]
	Game.tick = saved.ticks[1]
	Game.run_ticks = saved.ticks[2]
	World.rng.state = saved.dice


func _restore_rules(saved: Dictionary) -> void:
	Game.rulebook.restore(saved.rules)
	Game.clock.timers.assign(saved.timers)
	for timer: String in _start.timers:
		var fresh: Vector2i = _start.timers[timer]
		var old: Variant = saved.start.timers.get(timer)
		if old == null:
			Game.clock.timers.get_or_add(timer, fresh)
		elif old != fresh and saved.timers.has(timer) and saved.timers[timer].y == old.y:
			# It has run for as long as it had, towards its new length.
			Game.clock.timers[timer] = Vector2i(maxi(saved.timers[timer].x + fresh.x - old.x, 1), fresh.y)
	Game.menus.cancel()
	World.dialogue = _members.revived(saved.dialogue)
	Game.menus.restore(saved.menus)
	if Game.scroll:
		var was := Members.unpacked(saved.scroll[1]) if saved.scroll else {}
		if was and was.start.direction == Game.scroll.direction and was.start.frame.size == Game.scroll.frame.size:
			_members.put(Game.scroll, _members.wanted(Game.scroll, was))
		else:
			Game.scroll.restore(saved.scroll[0] if saved.scroll else {})


func _restore_input(saved: Dictionary) -> void:
	Game._stood_still = saved.stood_still
	for index: int in saved.frames.size():
		_members.put(Game.frame.of_player(index + 1), saved.frames[index])
	_members.put(Game.frame.pointer, saved.pointer)


func _values_of(object: Object, keys: Array[StringName]) -> Dictionary:
	var values := {}
	for key in keys:
		values[key] = _members.plain(object.get(key))
	return values
