extends KilnWorld
## Autoload `World` in a bubble shooter: the level's state, and where the launcher points.
##
## A shot happens whole in the tick in which its button goes down. The view shows it in its own time.

## `shot` is as KilnShooter describes it, and `before` the state that it was made in.
signal fired(shot: Dictionary, before: Dictionary)
signal swapped

const Thing: GDScript = preload("thing.gd")
const FOLDER: String = "res://addons/gamekiln/kits/board/bubbles/"
## A held key turns the launcher slowly at first, for fine aim, and reaches its full speed after so many ticks.
const FASTEST_TURN: float = 5.0
const TICKS_TO_FASTEST: float = 14.0
## Bubbles' widths a tick.
const SHOT_SPEED: float = 0.62
const SMOKE_SHOTS: int = 12
const COUNTS: Array[String] = ["shots", "misses", "lowered", "score", "luck"]

var shooter: KilnShooter
var board: Dictionary
var angle: int = 0
var launcher: Thing

## By cell.
var _things: Dictionary[int, Thing] = {}
var _retired: Array[Thing] = []
var _last_id: int = 0
var _ticks_turning: int = 0


func open(new_level: KilnLevel, random_seed: int) -> void:
	super(new_level, random_seed)
	var own: Dictionary = Game.main.own
	shooter = KilnShooter.new(own["kinds"], own["levels"][GameState.level], rng.randi())
	var corner: Vector2 = Vector2(-0.5, -1.0)
	var foot: Vector2 = Vector2(shooter.hexes.width + 0.5, floor_height() + 0.75)
	bounds = Rect2(corner * Game.main.tile_size, (foot - corner) * Game.main.tile_size)
	launcher = _add(own["launcher"], shooter.hexes.launcher(shooter.level["depth"]) * Game.main.tile_size)
	_become(shooter.start())


func close() -> void:
	super()
	_things = {}
	_retired = []
	launcher = null
	angle = 0
	_last_id = 0
	_ticks_turning = 0


func advance() -> void:
	var frame: KilnInputFrame = Game.frame
	if board["outcome"] != KilnTurnGame.Outcome.PLAYING:
		# A replay holds the button for as long as it wants the last shot to be seen.
		if not (frame.fire or frame.pointer.pressed):
			_finish()
		return
	_aim(frame)
	var is_click: bool = frame.pointer.clicked
	if frame.just_pressed(&"swap") or (is_click and is_on_launcher(frame.pointer.position)):
		swap()
		is_click = is_click and not is_on_launcher(frame.pointer.position)
	if frame.just_pressed(&"fire") or is_click:
		fire()


func end_tick() -> void:
	for thing: Thing in _retired:
		thing.free()
	_retired.clear()


func swap() -> void:
	if shooter.apply(board, KilnShooter.SWAP):
		_publish()
		swapped.emit()
		launcher.announce(&"swapped")
		progress_made.emit()


func fire() -> void:
	var before: Dictionary = board
	board = shooter.copy(before)
	shooter.apply(board, angle)
	var shot: Dictionary = shooter.shot
	_place(shot["landed"], shot["kind"])
	var news: Array = [] if shot["popped"] else [[_things[shot["landed"]], &"stuck"], [launcher, &"missed"]]
	for what: String in ["popped", "fell"]:
		for cell: int in shot[what]:
			news.append_array([[_things[cell], what], [_things[cell], &"removed"]])
			_retired.append(_things[cell])
			_things.erase(cell)
	if board["lowered"] > before["lowered"]:
		news.append([launcher, &"descended"])
		_become(board)
	fired.emit(shot, before)
	GameState.add_score(board["score"] - before["score"])
	_publish()
	for each: Array in news:
		each[0].announce(each[1])
	launcher.announce(&"fired", shot["popped"].size(), shot["fell"].size())
	progress_made.emit()


## From the top of the level down to the ground, in bubbles' widths.
func floor_height() -> float:
	return shooter.hexes.launcher(shooter.level["depth"]).y + 2.125


## A press down there swaps, since no shot can go that way.
func is_on_launcher(point: Vector2) -> bool:
	var from: Vector2 = (point - launcher.position) / Game.main.tile_size
	return from.length() < 0.7 or (from.y > 0.0 and absf(from.x) < 3.5)


func cell_at(point: Vector2) -> Vector2i:
	var at: Vector2 = point / Game.main.tile_size
	return shooter.hexes.nearest(at.x, at.y - board["lowered"] * KilnHexes.ROW_HEIGHT, shooter.room(board) + 2)


func middle_of(cell: Vector2i) -> Vector2:
	return (KilnHexes.middle(cell) + Vector2(0, board["lowered"] * KilnHexes.ROW_HEIGHT)) * Game.main.tile_size


func coordinate(entity: Node, axis: String) -> float:
	return super(entity, axis) if axis.length() == 1 else cell_at(entity.position)[int(axis == "row")]


func entity_at(point: Vector2) -> Node:
	for thing: Thing in _things.values() + [launcher]:
		if thing.position.distance_to(point) <= Game.main.tile_size / 2.0:
			return thing
	return null


func is_entity(value: Object) -> bool:
	return value is Thing


func count(kind: String) -> int:
	return targets(kind).size()


func targets(target: Variant) -> Array:
	if typeof(target) == TYPE_OBJECT:
		return [target] if is_instance_valid(target) and target is Thing else []
	var kinds: Array = kinds_of(KilnValue.text(target))
	var cells: Array = _things.keys()
	cells.sort()
	var things: Array = cells.map(func(cell: int) -> Thing: return _things[cell]) + [launcher]
	return things.filter(func(thing: Thing) -> bool: return thing.kind in kinds)


func person_input() -> KilnPersonInput:
	return load(FOLDER + "person_input.gd").new()


func view_script() -> String:
	return FOLDER + "view/view.gd"


func facts() -> Array:
	return [board, angle]


func state() -> Dictionary:
	var told: Dictionary = {"outcome": ["playing", "cleared", "failed"][board["outcome"]], "left": shooter.left(board)}
	told.merge({"angle": snappedf(angle * 360.0 / KilnInputFrame.AIM_STEPS, 0.1), "shots": board["shots"]})
	told.merge({"loaded": _name_in("loaded"), "next": _name_in("next"), "lowered": board["lowered"]})
	return super().merged({"board": told})


## Bubbles go by their names, since another build may number them otherwise.
func take() -> Dictionary:
	var saved: Dictionary = {"drawn": shooter.level["bubbles"], "bubbles": shooter.bubbles_in(board["cells"])}
	saved.merge({"loaded": _name_in("loaded"), "next": _name_in("next"), "angle": angle, "turning": _ticks_turning})
	saved["opening"] = shooter.level["opening"]
	for key: String in COUNTS:
		saved[key] = board[key]
	return {"board": saved}


func restore(saved: Dictionary) -> void:
	if not _go_on_from(saved["board"]):
		GameState.score -= int(saved["board"]["score"])
		GameState.vars.merge(_variables(), true)


func progress() -> Dictionary:
	return take()["board"] if board["shots"] and board["outcome"] == KilnTurnGame.Outcome.PLAYING else {}


func resume(saved: Dictionary) -> bool:
	var is_number: Callable = func(value: Variant) -> bool: return value is float or value is int
	var is_bubble: Callable = func(each: Variant) -> bool:
		return each is Array and each.size() == 3 and each[0] is String and each.slice(1).all(is_number)
	var is_whole: bool = saved.get("loaded") is String and saved.get("next") is String
	for key: String in COUNTS + ["angle", "turning"]:
		is_whole = is_whole and is_number.call(saved.get(key))
	for key: String in ["drawn", "bubbles"]:
		is_whole = is_whole and saved.get(key) is Array and saved[key].all(is_bubble)
	return is_whole and _go_on_from(saved)


func smoke_trials() -> Dictionary[String, Callable]:
	var wander: Callable = func() -> void:
		for index: int in SMOKE_SHOTS:
			if board["outcome"] == KilnTurnGame.Outcome.PLAYING and not Game.halted:
				angle = rng.randi_range(-KilnHexes.MOST_ANGLE, KilnHexes.MOST_ANGLE)
				swap()
				fire()
	return {GameState.level: wander}


## Cells that were redrawn on the map are as the map has them, and the rest as they were left. False, with the
## board unchanged, if the level would then be over.
func _go_on_from(old: Dictionary) -> bool:
	angle = clampi(int(old["angle"]), -KilnHexes.MOST_ANGLE, KilnHexes.MOST_ANGLE)
	_ticks_turning = int(old["turning"])
	var next: Dictionary = shooter.copy(board)
	var drawn: PackedByteArray = shooter.cells_of(shooter.level["bubbles"])
	var was_drawn: PackedByteArray = shooter.cells_of(old["drawn"])
	var left: PackedByteArray = shooter.cells_of(old["bubbles"])
	for cell: int in drawn.size():
		next["cells"][cell] = left[cell] if drawn[cell] == was_drawn[cell] else drawn[cell]
	for key: String in COUNTS:
		next[key] = maxi(int(old[key]), 0)
	# Before the first shot, a new `opening` is dealt.
	if old["shots"] or old.get("opening") == shooter.level["opening"]:
		next.merge({"loaded": shooter.kind_of(old["loaded"]), "next": shooter.kind_of(old["next"])}, true)
	shooter.settle(next)
	if next["outcome"] != KilnTurnGame.Outcome.PLAYING:
		return false
	_become(next)
	return true


func _aim(frame: KilnInputFrame) -> void:
	_ticks_turning = _ticks_turning + 1 if frame.move.x else 0
	if frame.aim:
		angle = KilnHexes.angle_of(frame.aim)
	elif (frame.pointer.moved or frame.pointer.clicked) and not is_on_launcher(frame.pointer.position):
		angle = KilnHexes.angle_of(frame.pointer.position - launcher.position)
	elif frame.move.x:
		var speed: float = FASTEST_TURN * minf(_ticks_turning / TICKS_TO_FASTEST, 1.0) * absf(frame.move.x)
		angle = clampi(angle + ceili(speed) * int(signf(frame.move.x)), -KilnHexes.MOST_ANGLE, KilnHexes.MOST_ANGLE)


func _finish() -> void:
	if board["outcome"] == KilnTurnGame.Outcome.WON:
		Game.next_level()
	else:
		Game.lose()


## Makes the nodes those of this state.
func _become(next: Dictionary) -> void:
	board = next
	var cells: PackedByteArray = board["cells"]
	for cell: int in cells.size():
		if _things.has(cell) and _things[cell].kind != shooter.kinds[cells[cell]]["name"]:
			_things[cell].free()
			_things.erase(cell)
		if _things.has(cell):
			_things[cell].position = middle_of(shooter.hexes.place_of(cell))
		elif cells[cell]:
			_place(cell, cells[cell])
	GameState.vars.merge(_variables(), true)


func _place(cell: int, kind: int) -> void:
	_things[cell] = _add(shooter.kinds[kind]["name"], middle_of(shooter.hexes.place_of(cell)))
	entity_added.emit(_things[cell])


func _add(kind: String, at: Vector2) -> Thing:
	var thing: Thing = Game.main.instantiate(kind)
	_last_id += 1
	thing.id = _last_id
	thing.position = at
	level.get_node(^"Entities").add_child(thing)
	var parts: Array[Node] = thing.get_children().filter(func(child: Node) -> bool: return child.has_method(&"_setup"))
	for part: Node in parts:
		part.host = thing
	for part: Node in parts:
		part._setup()
	return thing


func _variables() -> Dictionary:
	var found: Dictionary = {"shots": float(board["shots"]), "left": float(shooter.left(board))}
	return found.merged({"loaded": _name_in("loaded"), "next": _name_in("next")})


func _publish() -> void:
	var now: Dictionary = _variables()
	for variable: String in now:
		GameState.set_var(variable, now[variable])


func _name_in(hand: String) -> String:
	return shooter.kinds[board[hand]]["name"]
