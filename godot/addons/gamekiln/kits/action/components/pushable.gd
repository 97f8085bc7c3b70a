class_name Pushable
extends Component
## A block that a player moves by walking into it: a cell at a time from above, and sliding and falling from the side.
## @body static
## @traversal push
## @audit

## A player began to move it. @audit touch
signal pushed(by: Node)
## It came to rest in a new place. @audit touch
signal stopped

## A pusher may trail this far behind it, and must overlap its face by this much.
const SLACK: float = 4.0
const MAX_FALL_SPEED: float = 900.0
const HAIR: float = 0.5
## From above, it slides on over terrain with less grip than this.
const SLIPPERY: float = 0.3

## Its speed. @audit
@export_range(10, 1000) var speed: float = 110.0
## Seconds for which a player must lean on it first. @audit
@export_range(0, 2, 0.01) var delay: float = 0.15
## Whether it can be moved at all. @audit
@export var enabled: bool = true
## When a room keeps it where it was left. "solved" is while it holds a door's plate, or all plates are on. @audit
@export_enum("solved", "always", "never") var remembered: String = "solved"

## Whether it is on its way.
var is_moving: bool = false
## Where it was placed. @internal
var home: Vector2

## From above: the two ends of the step that it is taking.
var _from: Vector2
var _to: Vector2
var _leaned: int = 0


func _setup() -> void:
	home = host.position
	_rest()
	host.relocated.connect(func(_shift: Vector2) -> void: _rest())


func _tick(_delta: float) -> void:
	if not host.block:
		return
	var way: Vector2 = Vector2.ZERO
	var pusher: Entity = null
	for player: Entity in World.players:
		if enabled and player.alive and not way:
			way = _lean_of(player)
			pusher = player
	_leaned = _leaned + 1 if way else 0
	way = way if _leaned > to_ticks(delay) else Vector2.ZERO
	var was_moving: bool = is_moving
	var start: Vector2 = host.position
	host.block.enabled = false  # Or it would be in its own way.
	if Game.main.side_view:
		_slide(way.x)
	else:
		_step(way)
	host.block.enabled = true
	if way and (host.position - start).dot(way) > 0.0:
		_keep_pace(pusher, way)
	if is_moving and way and not was_moving:
		World.happened.emit(&"pushed", host, {"direction": way})
		pushed.emit(pusher)
	elif was_moving and not is_moving:
		stopped.emit()
	if host.position.y > World.terrain.height + World.FALL_DEPTH:
		reset()


func _save() -> Dictionary:
	if host.placed and host.position == home and _to == home:
		return {}
	return {"at": [host.position.x, host.position.y], "from": [_from.x, _from.y], "to": [_to.x, _to.y]}


func _load(saved: Dictionary) -> void:
	var at: Vector2 = Vector2(saved["at"][0], saved["at"][1])
	var to: Vector2 = Vector2(saved["to"][0], saved["to"][1])
	# Other blocks may not have been put back yet, so only the map is asked.
	if _is_on_map(at) and (Game.main.side_view or _is_on_map(to)):
		host.teleport(at)
		_from = Vector2(saved["from"][0], saved["from"][1])
		_to = to
		is_moving = not Game.main.side_view and at != to


## Puts it back where it was placed, unless another block is there. Whoever stands there is moved aside. @audit pushes
func reset() -> void:
	var there: KilnBlock = World.terrain.block_at(_box_at(home), KilnBlock.Kind.SOLID)
	if not there or there == host.block:
		host.teleport(home)
		World.push_aside(host)
		_rest()


## From above: whether a block goes on, having come to this point. @internal
static func slides_at(point: Vector2) -> bool:
	var kind: KilnTileKind = World.terrain.kind_at_point(point)
	return kind.grip < SLIPPERY and not kind.swim


## Whether its room should keep it where it is. One that goes back cannot be lost in a corner for good. @internal
func is_kept() -> bool:
	if remembered != "solved":
		return remembered == "always"
	var plates: Array = World.entities.map(func(each: Entity) -> Switch: return each.component(&"Switch") as Switch)
	plates = plates.filter(func(plate: Switch) -> bool: return plate and plate.yields_to(host))
	for plate: Switch in plates:
		if plate.target and plate.is_under(host, host.position) and plate.is_complete():
			return true
	return not plates.is_empty() and plates.all(func(plate: Switch) -> bool: return plate.is_on)


func _rest() -> void:
	_from = host.position
	_to = host.position
	is_moving = false
	host.velocity = Vector2.ZERO


## The way in which a player is leaning on it, or zero.
func _lean_of(player: Entity) -> Vector2:
	var offset: Vector2 = host.get_position() - player.get_position()
	var gap: Vector2 = offset.abs() - host.motion.half - player.motion.half
	if gap.x > SLACK or gap.y > SLACK:
		return Vector2.ZERO
	var move: Vector2 = player.motion.move
	var axis: int = gap.max_axis_index()
	if Game.main.side_view:
		if axis == Vector2.AXIS_Y or not player.motion.on_floor or gap.y > -SLACK:
			return Vector2.ZERO
	elif absf(offset[1 - axis]) > host.motion.half[1 - axis] or absf(move[1 - axis]) >= absf(move[axis]):
		return Vector2.ZERO  # Brushing past it, or sliding along it, is no push.
	var way: Vector2 = Vector2.ZERO
	way[axis] = signf(offset[axis])
	return way if move.dot(way) > 0.3 else Vector2.ZERO


## A pusher who kept catching up with it would stop dead each time, and stutter.
func _keep_pace(pusher: Entity, way: Vector2) -> void:
	var mover: Component = pusher.component(&"PlatformerMovement" if Game.main.side_view else &"TopDownMovement")
	if mover and pusher.motion.dash_left == 0:
		var excess: float = pusher.velocity.dot(way) - maxf(speed - mover.get(&"acceleration") * DELTA - HAIR, 0.0)
		pusher.velocity -= way * maxf(excess, 0.0)


func _step(way: Vector2) -> void:
	if not is_moving:
		if not way or not _set_out(way):
			return
	var next: Vector2 = host.position.move_toward(_to, speed * DELTA)
	if not World.terrain.is_free(next, host.motion.half):
		_to = _from  # A gate has shut ahead of it.
	elif not _has_character(next):
		host.position = next
	if host.position == _to:
		var onward: Vector2 = (_to - _from).sign()
		_leaned = mini(_leaned, to_ticks(delay) / 2)
		is_moving = onward != Vector2.ZERO and slides_at(_to) and _set_out(onward)


func _set_out(way: Vector2) -> bool:
	var to: Vector2 = host.position + way * World.terrain.tile_size
	var half: Vector2 = host.motion.half
	if not World.terrain.is_free(to, half) or _has_character(to) or _is_promised(to):
		return false
	_from = host.position
	_to = to
	is_moving = true
	return true


func _slide(side: float) -> void:
	var motion: KilnMotion = host.motion
	var terrain: KilnTerrain = World.terrain
	var start: Vector2 = host.position
	motion.position = start
	if motion.ground:
		KilnSweep.ride(motion, terrain)
	var carried: Vector2 = motion.position
	if side and motion.on_floor:
		# It pauses in the middle of each cell, so that it drops into a gap that it only just fits.
		var to_middle: float = fposmod((terrain.tile_size / 2.0 - carried.x) * side - 0.01, terrain.tile_size) + 0.01
		KilnSweep.horizontally(motion, terrain, side * minf(speed * DELTA, to_middle))
	if motion.position != start and _has_character(motion.position):
		motion.position = start
		carried = start
	var above: Vector2 = motion.position
	motion.velocity.y = minf(motion.velocity.y + terrain.gravity * DELTA, MAX_FALL_SPEED)
	motion.on_floor = KilnSweep.vertically(motion, terrain, maxf(motion.velocity.y * DELTA, 0.1), true)
	var is_held_up: bool = motion.position != above and _has_character(motion.position)
	if is_held_up:
		motion.position = above
	if motion.on_floor or is_held_up:
		motion.velocity.y = 0.0
	host.position = motion.position
	is_moving = motion.position.distance_to(carried) > KilnTerrain.SKIN or (is_moving and not motion.on_floor)


## Whether someone would be inside it there. Its riders move with it.
func _has_character(at: Vector2) -> bool:
	var box: Rect2 = _box_at(at)
	for other: Entity in World.entities:
		if other.body == "character" and other.alive and box.intersects(other.rect()):
			if not other.motion.flies and not (Game.main.side_view and other.motion.ground == host.block):
				return true
	return false


## Whether another block is on its way there.
func _is_promised(at: Vector2) -> bool:
	for block: KilnBlock in World.terrain.blocks:
		var other: Pushable = block.entity.component(name) as Pushable
		if other and other.is_moving and other != self and other._box_at(other._to).intersects(_box_at(at)):
			return true
	return false


func _is_on_map(at: Vector2) -> bool:
	var span: Rect2i = World.terrain.cells_under(_box_at(at))
	for row: int in range(span.position.y, span.end.y):
		for column: int in range(span.position.x, span.end.x):
			if World.terrain.tile(column, row) == KilnTerrain.SOLID:
				return false
	return World.bounds.has_point(at)


func _box_at(at: Vector2) -> Rect2:
	return Rect2(at - host.motion.half, host.size).grow(-KilnTerrain.SKIN * 2.0)
