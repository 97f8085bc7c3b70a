class_name KilnCamera
extends Camera2D
## Follows the player with a look ahead, keeps to the level, shakes, and moves the backdrop. It rests on whole pixels.
##
## A room, a fixed view and a scrolling view are each a smaller area for it to keep to.

const LOOK_AHEAD := 0.09
const LOOK_AHEAD_RATE := 1.8
const FOLLOW_RATE := Vector2(9, 5)
## In a jump the view stays level until the player is this share of its height from the middle.
const JUMP_ROOM := 0.2
## In a side view the player stands this share of the height below the middle.
const HEADROOM := 0.06
const SHAKE_PIXELS := 9.0
const SHAKE_FADE := 1.9
const CALM_SHAKE := 0.15
const OUTSIDE_SHADE := 0.55
const SLIDE_TIME := 0.4
## A jump that pokes out of the top of a room by fewer tiles than this does not change the room.
const JUMP_TILES := 2.0

## What is on the screen, in world pixels.
var view := Rect2()
var trauma := 0.0

var _presentation: KilnPresentation
var _backdrop: Array[Node] = []
## The map is seen from above, with the game's own pictures round it.
var _lies_on_pictures := false
var _centre := Vector2.ZERO
var _ahead := Vector2.ZERO
var _ground := 0.0
## The level's camera, as the graph declares it. Empty for one that only follows.
var _declared := {}
var _room := Rect2()
var _slid_from := Vector2.ZERO
var _slide := 1.0
var _dice := RandomNumberGenerator.new()


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	anchor_mode = ANCHOR_MODE_FIXED_TOP_LEFT
	zoom = Vector2.ONE / presentation.grid.pixel
	z_index = 60
	_dice.seed = 0  # A screenshot is the same each time.
	add_to_group("camera")


## In step with the game, or the player would tremble against it on a fast screen.
func _physics_process(delta: float) -> void:
	var player := _followed()
	_slide = minf(_slide + delta / SLIDE_TIME, 1)
	if player and player.visible:
		if _declared.get("mode") == "rooms":
			_change_room(_presentation.view.followed().position)
		_ahead = _ahead.lerp(_look_ahead(), 1 - exp(-LOOK_AHEAD_RATE * delta))
		var follow := Vector2(1 - exp(-FOLLOW_RATE.x * delta), 1 - exp(-FOLLOW_RATE.y * delta))
		_centre += (_inside_level(_target(player)) - _centre) * follow
		# However fast the player goes, the view is never left behind.
		_centre = _centre.clamp(player.position - view.size * 0.38, player.position + view.size * 0.38)
	trauma = maxf(trauma - SHAKE_FADE * delta, 0)
	_place()


## Dims what lies beyond the walls of a map, or the edges of an area, that is smaller than the screen.
func _draw() -> void:
	if not World.bounds.has_area() or (_lies_on_pictures and area() == World.bounds):
		return
	var level := Rect2(_presentation.grid.snap(area().position) - position, area().size)
	var shade := KilnUi.color("shadow", OUTSIDE_SHADE)
	draw_rect(Rect2(0, 0, maxf(level.position.x, 0), view.size.y), shade)
	draw_rect(Rect2(level.end.x, 0, maxf(view.size.x - level.end.x, 0), view.size.y), shade)
	draw_rect(Rect2(level.position.x, level.end.y, level.size.x, maxf(view.size.y - level.end.y, 0)), shade)
	if not _is_under_sky():
		draw_rect(Rect2(level.position.x, 0, level.size.x, maxf(level.position.y, 0)), shade)


func shake(amount: float) -> void:
	trauma = maxf(trauma, minf(trauma * 0.4 + amount, 1))


## The part of the level that it keeps to.
func area() -> Rect2:
	match _declared.get("mode"):
		"rooms":
			var room := Rect2(_slid_from.lerp(_room.position, smoothstep(0, 1, _slide)), _room.size)
			return _presentation.pair.stretched(room) if _presentation.pair else room
		"fixed":
			var middle: Vector2 = _declared.at if _declared.at else World.bounds.get_center()
			return _fitted(middle - _declared.size / 2)
		"scroll" when Game.scroll:
			return Game.scroll.frame
	return World.bounds


## The size of that area in the level that is open.
func extent() -> Vector2:
	var declared := World.level.camera if World.level else {}
	return World.bounds.size.min(declared.size) if declared else World.bounds.size


## How much of it every window must show, so that nothing is hidden from a player who cannot move the view.
func must_show() -> Vector2:
	if not World.level or World.level.camera.is_empty():
		return Vector2.ZERO
	var most := extent().min(_presentation.grid.design * _presentation.grid.pixel)
	return most * Game.scroll.direction.abs() if Game.scroll else most


func enter(level: KilnLevel) -> void:
	_declared = level.camera
	_backdrop = []
	if level.has_node("Backdrop"):
		_backdrop = level.get_node("Backdrop").find_children("*", "Parallax2D", true, false)
	_lies_on_pictures = false
	for layer: Parallax2D in _backdrop:
		if layer.has_meta("anchor") and layer.z_index == 0:
			_lies_on_pictures = not Game.main.side_view
		# Left to follow the camera, a layer is misplaced at any zoom but 1.
		layer.ignore_camera_scroll = true
	view.size = Vector2(_presentation.grid.canvas) * _presentation.grid.pixel
	_centre = World.bounds.get_center()
	var player := _followed()
	if _declared.get("mode") == "rooms":
		_room = _room_at(_presentation.view.followed().position if player else Vector2.ZERO)
		_slide = 1
	if _presentation.pair:
		_presentation.pair.follow()
		view.size = Vector2(_presentation.grid.canvas) * _presentation.grid.pixel
	if player:
		_ahead = _look_ahead()
		_ground = player.position.y
		_centre = _inside_level(_target(player))
	_place()


func _followed() -> Node2D:
	return _presentation.pair if _presentation.pair else _presentation.view.followed()


## An area of the declared size, moved inside the level.
func _fitted(corner: Vector2) -> Rect2:
	return Rect2(corner.clamp(World.bounds.position, World.bounds.end - extent()), extent())


func _room_at(point: Vector2) -> Rect2:
	return _fitted((point / _declared.size).floor() * _declared.size)


func _change_room(point: Vector2) -> void:
	var jumps := Game.main.side_view and _presentation.view.is_airborne()
	var reach := _room.grow_side(SIDE_TOP, JUMP_TILES * Game.main.tile_size if jumps else 0.0)
	var next := _room_at(point)
	if next != _room and not reach.has_point(point):
		_slid_from = area().position
		# To a room that is not next door, as after a death, it cuts.
		_slide = 0.0 if _room.grow(1).intersects(next) else 1.0
		_room = next


func _is_under_sky() -> bool:
	return Game.main.side_view and area().size.y >= World.bounds.size.y


func _look_ahead() -> Vector2:
	return _presentation.view.heading() * view.size * LOOK_AHEAD


func _target(player: Node2D) -> Vector2:
	if player == _presentation.pair:
		return player.position + Vector2(0, _hidden_height() / 2)
	if not Game.main.side_view:
		return player.position + _ahead + Vector2(0, _hidden_height() / 2)
	var room := view.size.y * JUMP_ROOM
	var settled := not _presentation.view.is_airborne()
	_ground = player.position.y if settled else clampf(_ground, player.position.y, player.position.y + room)
	return Vector2(player.position.x + _ahead.x, _ground - view.size.y * HEADROOM + _hidden_height() / 2)


## The height, in world pixels, that the touch controls cover at the foot of an upright screen.
func _hidden_height() -> float:
	return _presentation.touch_controls.covered_share() * view.size.y if _presentation.touch_controls else 0.0


func _inside_level(centre: Vector2) -> Vector2:
	var level := area().grow_side(SIDE_BOTTOM, _hidden_height())
	var first := level.position + view.size / 2
	var last := level.end - view.size / 2
	var middle := level.get_center()
	# Above a low side view there is sky to show. Below it there is nothing.
	var low_map := last.y if _is_under_sky() else middle.y
	return Vector2(
		clampf(centre.x, first.x, last.x) if first.x < last.x else middle.x,
		clampf(centre.y, first.y, last.y) if first.y < last.y else low_map
	)


## One of the game's own pictures meets the view at its anchor when the view is at that part of the level.
func _anchored(layer: Parallax2D) -> Vector2:
	var anchor: Vector2 = layer.get_meta("anchor")
	var seen := view.size - Vector2(0, _hidden_height())
	var rest := World.bounds.position + (World.bounds.size - seen) * anchor
	var placed: Vector2 = (seen - layer.get_meta("size")) * anchor + layer.get_meta("offset")
	return _presentation.grid.snap(placed) + rest * layer.scroll_scale


func _place() -> void:
	var grid := _presentation.grid
	view.size = Vector2(grid.canvas) * grid.pixel
	var wanted := _inside_level(_centre) - view.size / 2
	var corner := grid.snap(wanted)
	var player := _followed()
	if player:
		# Rounding the gap between them, not each by itself, keeps a running player from trembling on the screen.
		var along := grid.snap(player.position) + grid.snap(wanted - player.position)
		var moved := (wanted - view.position).abs()
		corner = Vector2(
			along.x if moved.x > grid.pixel / 2 else corner.x, along.y if moved.y > grid.pixel / 2 else corner.y
		)
		corner = grid.snap(_inside_level(corner + view.size / 2) - view.size / 2)
		if Game.scroll and Game.scroll.edge == "carry" and Game.scroll.step:
			corner[Game.scroll.axis] = along[Game.scroll.axis]
	view.position = wanted
	var reach := pow(trauma, 1.5) * SHAKE_PIXELS * grid.pixel * (CALM_SHAKE if _presentation.save.calm else 1.0)
	position = corner + grid.snap(Vector2.from_angle(_dice.randf() * TAU) * reach)
	# Layers are painted for the designed height. In a taller view they drop, to keep their foot at its foot.
	var drop := snappedf(view.size.y - _hidden_height() - grid.design.y * grid.pixel, grid.pixel)
	for layer: Parallax2D in _backdrop:
		layer.screen_offset = position
		if layer.has_meta("anchor"):
			layer.scroll_offset = _anchored(layer)
		elif layer.repeat_size.y == 0:
			layer.scroll_offset.y = drop
	force_update_scroll()
	queue_redraw()
