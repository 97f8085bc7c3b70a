extends Node2D
## Plays the world's shots one after another: the flight, the landing, what pops and falls, and the ceiling.

const Art := preload("art.gd")
const Bursts := preload("bursts.gd")
const LauncherView := preload("launcher.gd")
const Well := preload("well.gd")
const DOTS := Art.DOTS
const ENTRANCE := 0.9
## Seconds between one pop and the next, and that all the pops of a shot may take.
const POP_GAP := 0.055
const ALL_POPS := 0.45
const CEILING_WAIT := 0.25
const ENDING_TIME := 1.5
const BEHIND_TITLE := Color(0.42, 0.42, 0.58)
## How many bubbles one shot must clear for each word of praise.
const PRAISE := {"praise_3": 18, "praise_2": 11, "praise_1": 6}

## The state that is on the screen.
var board: Dictionary = World.shooter.copy(World.board)
var art := Art.new()
var presentation: KilnPresentation
## Seconds since the level was opened, and since it was seen to end.
var age := 0.0
var ended := -1.0
## How far the ceiling is down, in rows.
var lowered: float = board.lowered

var _shooter: KilnShooter = World.shooter
var _bursts := Bursts.new(self)
var _launcher := LauncherView.new(self)
## Shots that have not landed yet, each with the state `after` it and how far it has `flown`.
var _flights: Array[Dictionary] = []
var _ceiling_speed := 0.0
var _ceiling_wait := 0.0
## Where the last shot landed, and when.
var _ripple := Vector3(0, 0, -INF)


func _init(owner_presentation: KilnPresentation) -> void:
	presentation = owner_presentation
	scale = Vector2.ONE * Game.main.tile_size / DOTS
	z_index = 4
	age = ENTRANCE if World.ticks > 0 or is_calm() else 0.0
	var well := Well.new(self)
	well.show_behind_parent = true
	for part: Node in [well, _launcher, _bursts]:
		add_child(part)
	World.fired.connect(_on_fired)


func _process(delta: float) -> void:
	if GameState.phase == "paused":
		return
	age += delta
	ended += delta if ended >= 0 else 0.0
	if _flights:
		_fly(_flights[0], delta * 60 * World.SHOT_SPEED * _flights.size())
	_lower(delta)
	queue_redraw()


func _draw() -> void:
	var cells: PackedByteArray = board.cells
	for cell in cells.size():
		if cells[cell]:
			_draw_bubble(cell, name_of(cells[cell]))
	for flight: Dictionary in _flights.slice(0, 1):
		var kind := name_of(flight.kind)
		for ghost in range(3, 0, -1):
			var behind := along(flight.way, maxf(flight.flown - ghost * 0.4, 0))
			draw_circle(behind + _top(flight.lowered), 7.0 - ghost * 1.3, Color(art.color(kind), 0.55 - ghost * 0.13))
		art.draw(self, kind, along(flight.way, flight.flown) + _top(flight.lowered))


func is_busy() -> bool:
	return is_flying() or _bursts.is_busy() or lowered != board.lowered or age < ENTRANCE


func is_flying() -> bool:
	return not _flights.is_empty()


func is_calm() -> bool:
	return presentation.save.calm or not Game.main.own.juice


## How many more rows fit above the line.
func spare_rows() -> int:
	return _shooter.room(board) - _shooter.rows_in(board.cells)


## Of the score, what has not been seen yet.
func points_to_come() -> int:
	return World.board.score - board.score + _bursts.points_to_come()


func name_of(kind: int) -> String:
	return _shooter.kinds[kind].name


func middle_of(cell: int) -> Vector2:
	return KilnHexes.middle(_shooter.hexes.place_of(cell)) * DOTS + _top(lowered)


## The point so far along a way, from the ceiling.
static func along(way: KilnHexes.Way, distance: float) -> Vector2:
	for index in way.corners.size() - 1:
		var length := way.corners[index].distance_to(way.corners[index + 1])
		if distance <= length:
			return way.corners[index].move_toward(way.corners[index + 1], distance) * DOTS
		distance -= length
	return way.corners[-1] * DOTS


func sound(sound_name: String, pitch := 1.0, level := 1.0) -> void:
	presentation.speakers.play(sound_name, 0.03, pitch, level)


func shake(amount: float) -> void:
	if Game.main.own.juice:
		presentation.camera.shake(amount)


func _top(rows: float) -> Vector2:
	return Vector2(0, rows * Art.ROW)


func _draw_bubble(cell: int, kind: String) -> void:
	var at := middle_of(cell)
	var size := Vector2.ONE * _springy((age - 0.022 * at.y / Art.ROW - 0.001 * at.x) / 0.25 if age < ENTRANCE else 1.0)
	var tint := BEHIND_TITLE if GameState.phase == "title" else Color.WHITE
	var from := at - Vector2(_ripple.x, _ripple.y)
	var since := age - _ripple.z - from.length() * 0.002
	if since > 0 and since < 0.5 and from.length() < 44:
		var swing := sin(since * 26) * exp(-since * 9)
		at += from.normalized() * swing * (4.5 - from.length() / 12)
		size += Vector2(0.3, -0.3) * swing if from.length() < 4 else Vector2.ZERO
	if _shooter.level.descend_after and board.misses == _shooter.level.descend_after - 1 and not is_calm():
		at.x += roundf(sin(age * 34) * 0.7) if fmod(age, 1.1) < 0.45 and ended < 0 else 0.0
	if ended >= 0 and board.outcome == KilnTurnGame.Outcome.LOST:
		var grey := clampf(ended * 3 - (_shooter.level.depth * Art.ROW - at.y) / 70, 0, 1)
		tint = Color.WHITE.lerp(Color(0.36, 0.36, 0.48), grey)
	var glint := fmod(age, 5.0) - 2.0 - (at.x + at.y) * 0.003
	var shines := glint > 0 and glint < 0.19 and art.has_clip(kind, "shine")
	art.draw(self, kind, at, size, tint, "shine" if shines else "idle", glint if shines else age)


## From 0 to 1, and a little beyond on the way.
static func _springy(share: float) -> float:
	var left := clampf(share, 0, 1) - 1
	return 1 + left * left * (2.7 * left + 1.7)


func _on_fired(shot: Dictionary, before: Dictionary) -> void:
	var after: Dictionary = _shooter.copy(World.board)
	_flights.append(shot.merged({"after": after, "lowered": before.lowered, "flown": 0.0, "bounces": 0}))
	_launcher.recoil()
	sound("launch")
	# A replay holds its last button for as long as it wants the end to be seen.
	if after.outcome != KilnTurnGame.Outcome.PLAYING and not Game.options.has("driver"):
		Game.hit_stop(shot.distance / World.SHOT_SPEED / 60 + ENDING_TIME + ALL_POPS)


func _fly(flight: Dictionary, distance: float) -> void:
	flight.flown = minf(flight.flown + distance, flight.distance)
	var corners: PackedVector2Array = flight.way.corners
	var passed := 0.0
	for index in range(1, corners.size() - 1):
		passed += corners[index].distance_to(corners[index - 1])
		if index > flight.bounces and passed < flight.flown:
			flight.bounces = index
			var wall := Vector2(signf(corners[index].x - corners[0].x) * DOTS / 2, 0)
			_bursts.sparks(corners[index] * DOTS + wall + _top(flight.lowered), Color.WHITE, 5)
			sound("bounce")
	if flight.flown >= flight.distance:
		_land(_flights.pop_front())


func _land(shot: Dictionary) -> void:
	var at := middle_of(shot.landed)
	var gap := minf(POP_GAP, ALL_POPS / maxi(shot.popped.size(), 1))
	var pops_end: float = gap * shot.popped.size()
	_ripple = Vector3(at.x, at.y, age)
	sound("stick")
	for index: int in shot.popped.size():
		var cell: int = shot.popped[index]
		var kind: Dictionary = _shooter.kinds[shot.cells[cell]]
		_bursts.pop(kind, middle_of(cell), index * gap, index, cell in shot.went_off)
	for cell: int in shot.fell:
		_bursts.drop(_shooter.kinds[shot.cells[cell]], middle_of(cell), pops_end, KilnShooter.FALL_BONUS)
	var cleared: int = shot.popped.size() + shot.fell.size()
	for word: String in PRAISE:
		if cleared >= PRAISE[word] and shot.after.outcome == KilnTurnGame.Outcome.PLAYING:
			_bursts.praise(KilnUi.word(word), at, pops_end)
			_launcher.cheer()
			break
	_ceiling_wait = CEILING_WAIT if shot.after.lowered > board.lowered else _ceiling_wait
	board = shot.after
	if board.outcome != KilnTurnGame.Outcome.PLAYING:
		_end(pops_end)


func _end(delay: float) -> void:
	ended = 0.0
	if board.outcome == KilnTurnGame.Outcome.LOST:
		sound("hurt")
		shake(0.45)
		return
	for cell: int in board.cells.size():
		if board.cells[cell]:
			_bursts.drop(_shooter.kinds[board.cells[cell]], middle_of(cell), delay, 0)
			board.cells[cell] = 0
	_bursts.celebrate(delay)


func _lower(delta: float) -> void:
	_ceiling_wait -= delta
	if lowered == board.lowered or _ceiling_wait > 0:
		return
	_ceiling_speed += 70 * delta
	lowered = minf(lowered + _ceiling_speed * delta, board.lowered)
	if lowered == board.lowered:
		_ceiling_speed = 0.0
		sound("thud")
		shake(0.5)
		for column in _shooter.hexes.width + 1:
			_bursts.sparks(Vector2(column * DOTS, 0) + _top(lowered), Color("d9c7ae"), 3)
