class_name KilnStride
extends RefCounted
## Takes a body through one tick's worth of space: along walls, up slopes and steps, and down onto floors.

## Feet that fall this far short of a ledge still get onto it.
const LEDGE_SLACK: float = 0.2
## Keeps what slides along a face from meeting it again through rounding.
const CLEARANCE: float = 0.0001

## The least `y` of a floor's normal.
var least_up: float = 0.69
var step_height: float = 0.4

var _blocks: Array[KilnBlock]
var _shape: Vector2
## What the last _slide() met, and what it left of the velocity.
var _floor: KilnBlock
var _met_wall: bool = false
var _velocity: Vector3


## Moves it by its velocity, and with whatever carries or pushes it.
func take(motion: KilnMotion, seconds: float) -> void:
	var space: KilnSpace = World.space
	var at := motion.centre()
	var by := motion.velocity * seconds
	var carried := motion.ground.shift if motion.ground else Vector3.ZERO
	_shape = motion.shape
	_blocks = space.near(KilnSpace.around(_shape, at, at + by + carried).grow(step_height + LEDGE_SLACK))
	if carried:
		at = _slide_past(motion.ground, at, carried)
	for block: KilnBlock in _blocks.duplicate():
		if block.shift and block.way_out(_shape, at):
			at = _slide_past(block, at, block.way_out(_shape, at))
	_velocity = motion.velocity
	var to := _slide(at, by)
	if _met_wall and by.y <= 0.0:
		to = _step_up(at, to, Vector3(by.x, 0, by.z), motion)
	if _met_wall:
		motion.events |= KilnMotion.Event.BUMPED
	if motion.on_floor:
		to = _keep_to_floor(to, step_height + by.length() / least_up)
	elif not _floor and by.y < -0.05 and to.y > at.y - CLEARANCE * 10.0:
		_floor = space.block  # Wedged between two steep faces, it could otherwise never jump out.
	motion.position = to - Vector3(0, _shape.y, 0)
	motion.on_floor = _floor != null and by.y <= 0.0
	motion.ground = _floor if motion.on_floor else null
	motion.velocity = Vector3(_velocity.x, 0.0 if motion.on_floor else _velocity.y, _velocity.z)


## A push cannot force it into anything else, so nothing is ever pressed through a floor.
func _slide_past(block: KilnBlock, from: Vector3, by: Vector3) -> Vector3:
	var all := _blocks
	_blocks = all.duplicate()
	_blocks.erase(block)
	var to := _slide(from, by)
	_blocks = all
	return to


func _slide(from: Vector3, by: Vector3) -> Vector3:
	var space: KilnSpace = World.space
	var last_wall := Vector3.ZERO
	_floor = null
	_met_wall = false
	for _face in 5:
		var share := space.sweep_among(_blocks, _shape, from, from + by) if by else 1.0
		from += by * share
		if share == 1.0:
			break
		by *= 1.0 - share
		var normal := space.normal
		if normal.y >= least_up:
			_floor = space.block
			by.y = CLEARANCE - (normal.x * by.x + normal.z * by.z) / normal.y
		elif normal.y < -least_up and by.y > 0.0:
			by.y = 0.0
			_velocity.y = minf(_velocity.y, 0.0)
		else:
			# A steep slope stops the walk as an upright wall would, and only a fall slides along it.
			var wall := Vector3(normal.x, 0, normal.z).normalized()
			_met_wall = _met_wall or by.dot(wall) < 0.0
			by -= wall * minf(by.dot(wall), 0.0)
			_velocity -= wall * minf(_velocity.dot(wall), 0.0)
			if by.dot(last_wall) < -CLEARANCE:
				by = Vector3(0, by.y, 0)
				_velocity = Vector3(0, _velocity.y, 0)
			last_wall = wall
			by += normal * (CLEARANCE - minf(by.dot(normal), 0.0))
	return from


## The same move from a step higher, if that gets further and ends on a floor.
func _step_up(from: Vector3, blocked: Vector3, by: Vector3, motion: KilnMotion) -> Vector3:
	var space: KilnSpace = World.space
	var was: Array = [_floor, _velocity]
	var lift := Vector3(0, step_height + KilnSpace.SKIN if motion.on_floor else minf(step_height, LEDGE_SLACK), 0)
	lift *= space.sweep_among(_blocks, _shape, from, from + lift)
	_velocity = motion.velocity
	var to := _slide(from + lift, by)
	if (to - from).dot(by) > (blocked - from).dot(by) + CLEARANCE * by.length():
		var share := space.sweep_among(_blocks, _shape, to, to - lift)
		if space.block and space.normal.y >= least_up:
			_floor = space.block
			return to - lift * share
	_floor = was[0]
	_velocity = was[1]
	_met_wall = true
	return blocked


func _keep_to_floor(at: Vector3, depth: float) -> Vector3:
	var space: KilnSpace = World.space
	var share := space.sweep_among(_blocks, _shape, at, at - Vector3(0, depth, 0))
	_floor = space.block if space.normal.y >= least_up else null
	# Less than this is rounding, and would keep a body at rest from ever settling.
	return at - Vector3(0, depth * share, 0) if _floor and depth * share > CLEARANCE * 5.0 else at
