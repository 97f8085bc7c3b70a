class_name KilnCamera
extends Camera2D
## Follows the player with a look ahead, keeps to the level, and shakes. It always rests on whole canvas pixels.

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

## What is on the screen, in world pixels.
var view := Rect2()
var trauma := 0.0

var _stage: KilnPresentation
var _backdrop: KilnBackdrop
var _centre := Vector2.ZERO
var _ahead := Vector2.ZERO
var _ground := 0.0
var _dice := RandomNumberGenerator.new()


func _init(stage: KilnPresentation) -> void:
	_stage = stage
	anchor_mode = ANCHOR_MODE_FIXED_TOP_LEFT
	zoom = Vector2.ONE / stage.grid.pixel
	z_index = 60
	add_to_group("camera")


## In step with the game, or the player would tremble against it on a fast screen.
func _physics_process(delta: float) -> void:
	if is_instance_valid(World.player) and World.player.visible:
		var player := World.player
		_ahead = _ahead.lerp(_look_ahead(player), 1 - exp(-LOOK_AHEAD_RATE * delta))
		var follow := Vector2(1 - exp(-FOLLOW_RATE.x * delta), 1 - exp(-FOLLOW_RATE.y * delta))
		_centre += (_inside_level(_target(player)) - _centre) * follow
		# However fast the player goes, the view is never left behind.
		_centre = _centre.clamp(player.position - view.size * 0.38, player.position + view.size * 0.38)
	trauma = maxf(trauma - SHAKE_FADE * delta, 0)
	_place()


## Dims what lies beyond the walls of a map that is smaller than the screen.
func _draw() -> void:
	var level := Rect2(World.bounds.position - position, World.bounds.size)
	var shade := KilnUi.color("ink", OUTSIDE_SHADE)
	draw_rect(Rect2(0, 0, maxf(level.position.x, 0), view.size.y), shade)
	draw_rect(Rect2(level.end.x, 0, maxf(view.size.x - level.end.x, 0), view.size.y), shade)
	draw_rect(Rect2(level.position.x, level.end.y, level.size.x, maxf(view.size.y - level.end.y, 0)), shade)
	if not Game.main.side_view:
		draw_rect(Rect2(level.position.x, 0, level.size.x, maxf(level.position.y, 0)), shade)


func shake(amount: float) -> void:
	trauma = maxf(trauma, minf(trauma * 0.4 + amount, 1))


func enter(level: KilnLevel) -> void:
	_backdrop = KilnBackdrop.new(level)
	view.size = Vector2(_stage.grid.canvas) * _stage.grid.pixel
	if is_instance_valid(World.player):
		_ahead = _look_ahead(World.player)
		_ground = World.player.position.y
		_centre = _inside_level(_target(World.player))
	_place()


func _look_ahead(player: Entity) -> Vector2:
	var heading := Vector2(player.motion.facing, 0) if Game.main.side_view else player.motion.move
	return heading * view.size * LOOK_AHEAD


func _target(player: Entity) -> Vector2:
	if not Game.main.side_view:
		return player.position + _ahead + Vector2(0, _hidden_height() / 2)
	var room := view.size.y * JUMP_ROOM
	var settled := player.motion.on_floor or player.motion.climbing
	_ground = player.position.y if settled else clampf(_ground, player.position.y, player.position.y + room)
	return Vector2(player.position.x + _ahead.x, _ground - view.size.y * HEADROOM + _hidden_height() / 2)


## The height, in world pixels, that the touch controls cover at the foot of an upright screen.
func _hidden_height() -> float:
	return _stage.touch_controls.covered_share() * view.size.y if _stage.touch_controls else 0.0


func _inside_level(centre: Vector2) -> Vector2:
	var level := World.bounds.grow_side(SIDE_BOTTOM, _hidden_height())
	var first := level.position + view.size / 2
	var last := level.end - view.size / 2
	var middle := level.get_center()
	# Above a low side view there is sky to show. Below it there is nothing.
	var low_map := last.y if Game.main.side_view else middle.y
	return Vector2(
		clampf(centre.x, first.x, last.x) if first.x < last.x else middle.x,
		clampf(centre.y, first.y, last.y) if first.y < last.y else low_map
	)


func _place() -> void:
	var grid := _stage.grid
	view.size = Vector2(grid.canvas) * grid.pixel
	var wanted := _inside_level(_centre) - view.size / 2
	var corner := grid.snap(wanted)
	if is_instance_valid(World.player):
		# Rounding the gap between them, not each by itself, keeps a running player from trembling on the screen.
		var along := grid.snap(World.player.position) + grid.snap(wanted - World.player.position)
		var moved := (wanted - view.position).abs()
		corner = Vector2(
			along.x if moved.x > grid.pixel / 2 else corner.x, along.y if moved.y > grid.pixel / 2 else corner.y
		)
		corner = grid.snap(_inside_level(corner + view.size / 2) - view.size / 2)
	view.position = wanted
	var reach := pow(trauma, 1.5) * SHAKE_PIXELS * grid.pixel * (CALM_SHAKE if _stage.save.calm else 1.0)
	position = corner + grid.snap(Vector2.from_angle(_dice.randf() * TAU) * reach)
	if _backdrop:
		_backdrop.follow(position, snappedf(view.size.y - _hidden_height() - grid.design.y * grid.pixel, grid.pixel))
	force_update_scroll()
	queue_redraw()
