extends KilnFlatObjective
## Something to do from one spot: lean on a block or a button, or hit a thing. A pilot gets the player there.

## How far it may be from the spot as it begins, and off its line as it goes on, in tiles.
const NEAR: float = 0.3
const ASTRAY: float = 0.7
## Ticks after which it is not working, and more for each tile that a block has to go.
const PATIENCE: int = 150
const TICKS_A_TILE: int = 60

## The same for the same chore, whenever it is thought of.
var key: Array
var spot: Vector2
## The way to lean or to face.
var way: Vector2
var is_done: Callable
## What to hit, if anything, and with what: "melee", "shot", "dash" or "head".
var box: Rect2
var blow: String = ""
## The block to push, and where its centre should come to rest.
var block: Entity
var block_goal: Vector2
## Called as the work begins.
var on_start: Callable
var has_failed: bool = false

var _began: int = -1
var _allowed: int = PATIENCE


## `about` names it in reports.
func _init(about: String, at: Vector2, toward: Vector2, done: Callable) -> void:
	var marker: Entity = Entity.new()
	marker.kind = about
	marker.position = at
	marker.alive = true
	super(marker, false)
	key = [about, at.round(), toward]
	id = (1 << 32) + hash(key)
	is_chore = true
	spot = at
	way = toward
	is_done = done


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		target.free()


func is_open() -> bool:
	return not has_failed and not is_done.call()


func is_begun() -> bool:
	return _began >= 0


func touch_area(_half: Vector2) -> Rect2:
	return Rect2(spot, Vector2.ZERO).grow(World.terrain.tile_size * NEAR / 2.0)


func is_in_place() -> bool:
	var offset: Vector2 = World.player.position - spot
	var tile: float = World.terrain.tile_size
	if not Game.main.side_view:
		return absf(offset.cross(way)) < tile * ASTRAY if is_begun() else offset.length() < tile * NEAR
	if is_begun():
		return offset.dot(way) > -tile * ASTRAY
	var is_steady: bool = World.player.motion.on_floor or World.player.motion.swimming or not (blow or block)
	return is_steady and absf(offset.x) < tile * NEAR and absf(offset.y) < tile * NEAR


## Drops the work, to be taken up again from the spot.
func pause() -> void:
	_began = -1


func work(frame: KilnInputFrame, gunner: KilnGunner) -> void:
	if not is_begun():
		_began = World.ticks
		if block:
			_allowed += roundi(block.position.distance_to(block_goal) / World.terrain.tile_size * TICKS_A_TILE)
		if on_start:
			on_start.call()
	has_failed = World.ticks > _began + _allowed
	frame.jump = false
	frame.dash = false
	if blow:
		_hit(frame, gunner)
	else:
		frame.move = way + _back_in_line() if _should_lean() else Vector2.ZERO
		frame.jump = Game.main.side_view and way.y < 0.0


## From above a block finishes its step by itself, and leaning on would begin another.
func _should_lean() -> bool:
	if not block or not is_instance_valid(block):
		return true
	if Game.main.side_view:
		return (block_goal - block.position).dot(way) > 0.5
	return not KilnTraits.part(block, "push").get(&"is_moving")


func _back_in_line() -> Vector2:
	if Game.main.side_view:
		return Vector2.ZERO
	var across: Vector2 = way.orthogonal()
	var off: float = (spot - World.player.position - World.player.velocity * 0.1).dot(across)
	return across * clampf(off / 8.0, -0.5, 0.5)


func _hit(frame: KilnInputFrame, gunner: KilnGunner) -> void:
	var player: Entity = World.player
	var beat: int = World.ticks - _began
	var is_level: bool = not Game.main.side_view or (player.position.y > box.position.y and player.position.y < box.end.y)
	var facing: Vector2 = Vector2(player.motion.facing, 0) if Game.main.side_view else player.motion.direction
	var aims: bool = gunner.aims_freely and blow in ["shot", "melee"]
	var is_turned: bool = aims or facing.dot(way) > 0.99
	frame.move = Vector2.ZERO if is_turned or blow == "head" else way * 0.375
	frame.aim = box.get_center() - player.position if aims else Vector2.ZERO
	var lands: bool = is_turned and (is_level or aims)
	if blow == "melee":
		lands = is_turned and gunner.fencer.melee.meets(box, player.position, gunner.fencer.melee.pointing())
	if Game.main.side_view and (blow == "head" or (box.end.y < spot.y and not lands)):
		frame.jump = not player.motion.on_floor or beat % 2 == 1
	if lands and beat > 0:
		frame.fire = frame.fire or blow == "shot"
		frame.dash = blow == "dash" and beat % 2 == 0
		if blow == "melee":
			gunner.fencer.press(frame)
