class_name TopDownMovement
extends KilnMovement
## Moving in any direction, without gravity. PlayerInput or an AI steers it.
## @traversal roam
## @audit

## Pixels by which a box slips round a wall's corner. A round body gets most of its radius.
const CORNER_SLACK: float = 6.0
const ROUND_SLACK_SHARE: float = 0.75
## Ticks with little steering after a knockback.
const KNOCKBACK_STUN: int = 9

## Top speed. @audit @tune speed
@export_range(0, 2000) var max_speed: float = 240.0
## How fast it gains speed. @audit
@export_range(0, 20000) var acceleration: float = 2400.0
## How fast it stops. @audit
@export_range(0, 20000) var friction: float = 2800.0
## Speed of a dash. Zero turns dashing off. @audit
@export_range(0, 3000) var dash_speed: float = 0.0
## Seconds that a dash lasts. @audit
@export_range(0.02, 1, 0.01) var dash_duration: float = 0.12
## Seconds from the end of one dash to the next. @audit
@export_range(0, 5, 0.01) var dash_cooldown: float = 0.5
## Whether it faces only up, down, left or right, as its shots and blows then go. It still moves any way. @audit added
@export var four_way: bool = false
## Whether it passes over pits, water and whatever else is underfoot. @audit added
@export var flies: bool = false

## The direction in which it last moved.
var facing_dir: Vector2:
	get:
		return host.motion.direction

var _search_wait: int = 0


func _setup() -> void:
	super()
	_search_wait = host.id % KilnClearance.ROOM_INTERVAL
	_retune()


func _retune() -> void:
	host.motion.flies = flies


func _tick(_delta: float) -> void:
	_motion.position = host.get_position()
	step(_motion, _terrain)
	var arrived: Vector2 = _motion.position
	host.set_position(arrived)
	if _motion.events:
		_announce()
	_search_wait -= 1
	if _search_wait < 0:
		_search_wait = KilnClearance.ROOM_INTERVAL
		if not _motion.clear.has_point(arrived) or _motion.clear_revision != _terrain.revision:
			_motion.clear = KilnClearance.room(_motion, _terrain)
			_motion.clear_revision = _terrain.revision
		if arrived.y > _terrain.height + World.FALL_DEPTH:
			host.die("fall")


## Throws it with this velocity. Steering is weak for a moment. @audit
func apply_knockback(impulse: Vector2) -> void:
	host.motion.knock_back(impulse, KNOCKBACK_STUN)


## Up, down, left or right. On a diagonal it keeps to `before` if it can, and so does not flicker. @internal
static func nearest_way(move: Vector2, before: Vector2) -> Vector2:
	if before.x * before.y == 0.0 and move.dot(before) > move.length() * 0.6:
		return before
	return Vector2(signf(move.x), 0) if absf(move.x) >= absf(move.y) else Vector2(0, signf(move.y))


## Advances a motion by one tick and touches nothing else, so bots can try moves on a copy. @internal
func step(motion: KilnMotion, terrain: KilnTerrain) -> void:
	motion.events = 0
	motion.wall_side = 0
	var move: Vector2 = motion.move.limit_length()
	var dashing: bool = motion.dash_left > 0
	if move and not dashing:
		# A dash goes the way it moves, whichever way it faces.
		var is_steady: bool = four_way and not (motion.dash_requested and dash_speed > 0.0 and motion.dash_wait <= 1)
		motion.direction = nearest_way(move, motion.direction) if is_steady else move.normalized()
		if move.x != 0.0:
			motion.facing = 1 if move.x > 0.0 else -1
	elif four_way and not dashing:
		motion.direction = nearest_way(motion.direction, motion.direction)
	if motion.dash_requested or motion.dash_wait > 0:
		motion.time_dash(dash_speed > 0.0, dash_duration, dash_cooldown, max_speed)
		dashing = motion.dash_left > 0
	var rate: float = acceleration if move else friction
	if motion.stun_left > 0:
		motion.stun_left -= 1
		rate *= KilnMotion.STUNNED_CONTROL
	if terrain.present:
		var felt: KilnTileKind = _feel_tiles(motion, terrain)
		if felt:
			rate *= felt.grip
			move *= felt.speed
	var velocity: Vector2 = motion.velocity.move_toward(move * max_speed, rate * DELTA)
	if dashing:
		velocity = motion.direction * dash_speed
	motion.velocity = velocity
	var at: Vector2 = motion.position
	var travel: Vector2 = velocity * DELTA
	var clear: Rect2 = motion.clear if motion.clear_revision == terrain.revision else Rect2()
	if clear.has_point(at) and clear.has_point(at + travel):
		motion.position = at + travel
	else:
		_travel(motion, terrain, travel, clear)


func _announce() -> void:
	if _motion.events & KilnMotion.DASHED:
		_announce_dash()
	if _motion.events & KilnMotion.SPLASHED:
		_announce_splash()


## Lets a belt or a current carry it, and gives the kind that changes how it moves, or null.
func _feel_tiles(motion: KilnMotion, terrain: KilnTerrain) -> KilnTileKind:
	var felt: KilnTileKind = KilnTileEffects.felt_by(motion, terrain) if terrain.present & KilnTerrain.FELT else null
	KilnTileEffects.note_water(motion, felt)
	if felt and felt.push.x != 0.0 and KilnSweep.horizontally(motion, terrain, felt.push.x * DELTA):
		_slip(motion, terrain, Vector2(signf(felt.push.x), 0))
	if felt and felt.push.y != 0.0 and KilnSweep.vertically(motion, terrain, felt.push.y * DELTA, false):
		_slip(motion, terrain, Vector2(0, signf(felt.push.y)))
	return felt


## One axis at a time. Along a wall, only the axis that points into it needs a sweep.
func _travel(motion: KilnMotion, terrain: KilnTerrain, travel: Vector2, clear: Rect2) -> void:
	var flush: Rect2 = clear.grow(KilnClearance.FLUSH)
	var start: Vector2 = motion.position
	var at: Vector2 = start
	var pressed: Vector2 = Vector2.ZERO
	if flush.has_point(at) and at.x + travel.x > clear.position.x and at.x + travel.x < clear.end.x:
		motion.position = Vector2(at.x + travel.x, at.y)
	elif travel.x != 0.0 and KilnSweep.horizontally(motion, terrain, travel.x):
		if motion.move.y != 0.0 or not _slip(motion, terrain, Vector2(signf(travel.x), 0)):
			motion.wall_side = int(signf(travel.x))
			motion.velocity.x = 0.0
			pressed = Vector2(signf(travel.x), 0)
	at = motion.position
	if flush.has_point(at) and at.y + travel.y > clear.position.y and at.y + travel.y < clear.end.y:
		motion.position = Vector2(at.x, at.y + travel.y)
	elif travel.y != 0.0 and KilnSweep.vertically(motion, terrain, travel.y, false):
		if motion.move.x != 0.0 or not _slip(motion, terrain, Vector2(0, signf(travel.y))):
			motion.velocity.y = 0.0
			pressed = Vector2.ZERO if pressed else Vector2(0, signf(travel.y))
	if pressed and pressed.dot(motion.move) > 0.0:
		var slid: Vector2 = motion.position - start
		_turn_in(motion, terrain, pressed, Vector2(0, slid.y) if pressed.x else Vector2(slid.x, 0))


## Sliding along a wall, one step can carry it past the only place at which it fits a doorway. It goes back to there.
func _turn_in(motion: KilnMotion, terrain: KilnTerrain, onward: Vector2, slid: Vector2) -> void:
	var along: Vector2 = slid.sign()
	var past_edge: float = fposmod((motion.position - motion.half * along).dot(along), terrain.tile_size)
	if past_edge >= slid.length():
		return
	var inside: Vector2 = motion.position - along * past_edge + onward
	if KilnSweep.fits(motion, terrain, inside) and not KilnSweep.fits(motion, terrain, motion.position + onward):
		motion.position = inside


func _slip(motion: KilnMotion, terrain: KilnTerrain, onward: Vector2) -> bool:
	var slack: float = CORNER_SLACK
	if motion.rounded:
		slack = maxf(slack, minf(motion.half.x, motion.half.y) * ROUND_SLACK_SHARE)
	for across: Vector2 in [onward.orthogonal(), -onward.orthogonal()]:
		if KilnSweep.round_corner(motion, terrain, onward, across, slack):
			return true
	return _line_up(motion, terrain, onward, slack)


## A doorway with less play than the slack is entered flush with one of its sides, which no hand could aim for.
func _line_up(motion: KilnMotion, terrain: KilnTerrain, onward: Vector2, slack: float) -> bool:
	var across: Vector2 = onward.orthogonal().abs()
	for side: float in [-1.0, 1.0]:
		var edge: float = (motion.position + motion.half * side).dot(across)
		var shift: float = snappedf(edge, terrain.tile_size) - edge
		var aside: Vector2 = motion.position + across * shift
		if (
			absf(shift) <= slack
			and KilnSweep.fits(motion, terrain, aside + onward)
			and KilnSweep.fits(motion, terrain, aside)
		):
			motion.position = aside + onward
			return true
	return false
