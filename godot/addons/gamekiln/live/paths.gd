extends Node2D
## Draws the way that the players went and the way that they go now, and holds the camera on both.

const OLD := Color("b9b3cc")
const NEW: Array[Color] = [Color("ffd23f"), Color("5ee6ff")]
const OUTLINE := Color("14121c")
## In real time, a step of more tiles than this is a portal or a respawn, and is not drawn.
const LONGEST_STEP := 2.0
## Tiles that are kept in view round the paths.
const MARGIN := 1.5
const MOST_ZOOM_OUT := 3

## Ticks as the timeline has them, beginning with how things stood at the moment.
var old: Array[Dictionary] = []
var fresh: Array[Dictionary] = []
## How many ticks after the moment the level on show is.
var shown := 0

## The part of the level that the camera is held on; or nothing.
var _framed := Rect2()
## In a world with depth, where the two ends of the way were seen when it was last drawn.
var _ends_seen := []


func _init() -> void:
	z_index = 70


func _physics_process(_delta: float) -> void:
	if visible and _framed.has_area() and is_instance_valid(Game.presentation):
		Game.presentation.camera._centre = _framed.get_center()
		Game.presentation.camera.trauma = 0
		Game.presentation.camera._place()


## In a world with depth, the way moves on the screen with the camera.
func _process(_delta: float) -> void:
	if visible and _has_depth() and is_instance_valid(Game.presentation):
		var ends := [_as_seen([old[0]])[0].places, _as_seen([old[-1]])[0].places]
		if ends != _ends_seen:
			_ends_seen = ends
			queue_redraw()


## Brings the paths into view, in a presentation that has just been made. It moves no more than it must, so that the
## picture stands still from one edit to the next. Where the player must be seen, it gives up on paths that do not fit.
func frame(player_moves: bool) -> void:
	var before := _framed
	var box := _box()
	var presentation: Node = Game.presentation
	_framed = Rect2()
	if _has_depth() or not (box.has_area() and is_instance_valid(presentation)):
		return
	var camera: Camera2D = presentation.camera
	var usual: Vector2 = camera.view.size / presentation.grid.zoom_out
	if presentation.grid.zoom_out == 1 and camera.view.encloses(box) and not before.encloses(box):
		before = camera.view
	if before.encloses(box) and before.size.x <= camera.area().size.max(usual).x * MOST_ZOOM_OUT:
		box = before.grow(-1)
	var times := ceili(maxf(box.size.x / usual.x, box.size.y / usual.y))
	if times > MOST_ZOOM_OUT and player_moves:
		return
	times = mini(times, MOST_ZOOM_OUT)
	var size := usual * times
	var start: Vector2 = old[0].places[0] if old[0].places and old[0].places[0].is_finite() else box.get_center()
	var reach := (size / 2 - Vector2.ONE * MARGIN * Game.main.tile_size).maxf(0)
	var is_whole := box.size.x <= size.x and box.size.y <= size.y
	var centre := box.get_center() if is_whole else box.get_center().clamp(start - reach, start + reach)
	_framed = Rect2(centre - size / 2, size)
	if not camera.area().grow(1).encloses(_box()):
		camera._declared = {}  # A room or a scrolling view would hide the rest.
	camera.set_physics_process(false)
	if presentation.pair:
		presentation.pair.set_physics_process(false)
	presentation.grid.zoom_out = times
	presentation.fit_window()
	_physics_process(0)


func forget_frame() -> void:
	_framed = Rect2()


## Each unbroken part of one player's way.
static func lines(ticks: Array[Dictionary], player: int) -> Array[PackedVector2Array]:
	var found: Array[PackedVector2Array] = []
	var last := Vector2.INF
	for tick in ticks:
		var at: Vector2 = tick.places[player] if player < tick.places.size() else Vector2.INF
		if at.is_finite() and at != last:
			var is_far := tick.turn == null and at.distance_to(last) > LONGEST_STEP * Game.main.tile_size
			if is_far or not last.is_finite():
				found.append(PackedVector2Array())
			found[-1].append(at)
		last = at
	return found


func _draw() -> void:
	if not is_instance_valid(Game.presentation):
		return
	var pixel: float = Game.presentation.grid.pixel * Game.presentation.grid.ui_scale
	if fresh:
		# On a board both may run through the very same points, so they lie side by side.
		draw_set_transform(Vector2.ONE * pixel * (-3 if old[0].turn != null else 0))
		_draw_way(_as_seen(old), [OLD, OLD], pixel, true)
		draw_set_transform(Vector2.ZERO)
	_draw_way(_as_seen(fresh if fresh else old), NEW, pixel, false)


func _has_depth() -> bool:
	return not old.is_empty() and old[0].has("heights")


## With depth, the places become points of the screen. A leap is a gap, and a death is at the last place that was seen.
func _as_seen(ticks: Array[Dictionary]) -> Array[Dictionary]:
	if not _has_depth():
		return _past_obstacles(ticks)
	var seen: Array[Dictionary] = []
	var last := Vector2.INF
	for index in ticks.size():
		var tick := ticks[index]
		var places := PackedVector2Array()
		for player: int in tick.places.size():
			var at: Vector2 = tick.places[player]
			var step := at.distance_to(ticks[maxi(index - 1, 0)].places[player])
			var is_shown := at.is_finite() and step <= LONGEST_STEP * Game.main.tile_size
			places.append(Game.presentation.view.seen_at(at, tick.heights[player]) if is_shown else Vector2.INF)
			last = places[-1] if places[-1].is_finite() else last
		var deaths := PackedVector2Array([last] if tick.get("deaths") and last.is_finite() else [])
		seen.append({"places": places, "deaths": deaths, "turn": 0})
	return seen


## In a runner the player stays put and the obstacles come. The way is then drawn past them, as they stand on show.
func _past_obstacles(ticks: Array[Dictionary]) -> Array[Dictionary]:
	var ways := _drifted(ticks)
	if ways.is_empty():
		return ticks
	var on_show := _drifted(fresh.slice(0, shown + 1))
	var moved: Array[Dictionary] = []
	for index in ticks.size():
		var shift := Transform2D(0, (on_show[-1] if on_show else Vector2.ZERO) - ways[index])
		var deaths: PackedVector2Array = ticks[index].get("deaths", PackedVector2Array())
		var places: PackedVector2Array = ticks[index].places
		moved.append(ticks[index].merged({"places": shift * places, "deaths": shift * deaths}, true))
	return moved


## How far the obstacles had come by each tick. Nothing if none did, or if the player moved that way too.
func _drifted(ticks: Array[Dictionary]) -> PackedVector2Array:
	var first := old.find_custom(func(tick: Dictionary) -> bool: return tick.drift != Vector2.ZERO)
	var ways := PackedVector2Array()
	if first < 0:
		return ways
	var step: Vector2 = old[first].drift
	for line: PackedVector2Array in lines(old, 0).slice(0, 1):
		for point in line:
			if absf((point - line[0]).dot(step.normalized())) > Game.main.tile_size:
				return ways
	for tick in ticks:
		step = tick.drift if tick.drift else step
		ways.append(ways[-1] + step if ways else Vector2.ZERO)
	return ways


func _draw_way(ticks: Array[Dictionary], colours: Array[Color], pixel: float, is_dim: bool) -> void:
	var outline := Color(OUTLINE, 0.45 if is_dim else 0.9)
	for layer: Array in [[outline, 3.0 if is_dim else 4.0], [null, 1.0 if is_dim else 2.0]]:
		var width: float = layer[1] * pixel
		for player in _players(ticks):
			var colour: Color = colours[player % 2] if layer[0] == null else layer[0]
			var parts := lines(ticks, player)
			for line in parts:
				if line.size() > 1:
					draw_polyline(line, colour, width)
			if parts and parts[-1].size() > 1 and not _ends_in_death(ticks, parts[-1][-1]):
				draw_circle(_on_map(parts[-1][-1], pixel), 4 * pixel, colour, false, width)
		for tick in ticks:
			for death: Vector2 in tick.get("deaths", []):
				var colour: Color = (OLD if is_dim else Color("ff6b5e")) if layer[0] == null else layer[0]
				for arm: Vector2 in [Vector2(4, 4) * pixel, Vector2(4, -4) * pixel]:
					draw_line(_on_map(death, pixel) - arm, _on_map(death, pixel) + arm, colour, width + pixel / 2)


func _ends_in_death(ticks: Array[Dictionary], end: Vector2) -> bool:
	var is_near := func(death: Vector2) -> bool: return death.distance_to(end) < Game.main.tile_size
	return ticks.any(func(tick: Dictionary) -> bool: return Array(tick.get("deaths", [])).any(is_near))


func _players(ticks: Array[Dictionary]) -> int:
	return ticks.reduce(func(most: int, tick: Dictionary) -> int: return maxi(most, tick.places.size()), 0)


## A fall ends below the map, where the camera does not go.
func _on_map(point: Vector2, pixel: float) -> Vector2:
	var inside := World.bounds.grow(-7 * pixel)
	return Vector2(point.x, minf(point.y, inside.end.y)) if inside.has_area() else point


## Round each path, as far as its first break: the way from a distant checkpoint is not what is being tuned.
func _box() -> Rect2:
	var box := Rect2()
	var is_first := true
	for ticks: Array[Dictionary] in [old, fresh]:
		for player in _players(ticks):
			for line: PackedVector2Array in lines(ticks, player).slice(0, 1):
				for point in line:
					box = Rect2(point, Vector2.ZERO) if is_first else box.expand(point)
					is_first = false
	if is_first:
		return Rect2()
	box = box.grow(MARGIN * Game.main.tile_size)
	return box.intersection(World.bounds) if World.bounds.has_area() else box
