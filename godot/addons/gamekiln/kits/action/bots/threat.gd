class_name KilnThreat
extends RefCounted
## Something that hurts or can be stomped on, and where a bot expects it to go.

## Ticks that a forecast covers. Beyond them the thing is taken to stand still.
const HORIZON: int = 90
const LIBRARY: String = "res://addons/gamekiln/"
## Pixels a tick. Whatever seems faster has been put somewhere else.
const FASTEST: float = 20.0
## The share of its speed at which a pursuer is expected to get round a wall.
const BEHIND_WALL: float = 0.4
## The share of its size that a pursuer is taken to need, so that coarse steps miss no gap that it fits through.
const SQUEEZE: float = 0.8
## Round shapes are polygons, and not all of them are circles.
const ROUNDNESS: float = 0.8
const STRIDES: int = 10
## Shots a second up to which there is time to close in between two of them.
const SLOW_GUN: float = 1.5

var entity: Entity
var id: int
var first_seen: int = World.ticks
## It never moves, and cannot be got rid of by shooting it.
var is_fixed: bool = false
var hurts: bool = false
## It does no harm, but touching it now would spoil something.
var is_shunned: bool = false
var can_be_stomped: bool = false
## The box, around its position, in which the player's centre is hurt.
var offset: Vector2
var reach: Vector2
## Pixels a tick at which it comes after the player, along each axis that it can move on.
var pursuit: Vector2 = Vector2.ZERO
## Ticks until its next shot, if it has a slow gun and means to use it.
var fires_in: int = KilnLookout.NEVER
## Its position now and on each tick after.
var path: PackedVector2Array = PackedVector2Array()

## The pixels a tick of a chaser on a plane, and the distance within which it comes after the player.
var _pace: float = 0.0
var _notices_within: float = 0.0
var _rounding: float = 1.0
var _path_tick: int = 0
var _walker: KilnMotion
var _direction: int = 0
var _since_hop: int = 0


func _init(thing: Entity, hurt_half: Vector2) -> void:
	entity = thing
	id = thing.id
	var bounds: Rect2 = hull_of(thing, "hitbox").bounds
	hurts = KilnTraits.part(thing, "hitbox") != null
	offset = Vector2(0, bounds.get_center().y)
	reach = Vector2(maxf(-bounds.position.x, bounds.end.x), bounds.size.y / 2.0) + hurt_half
	if World.player.motion.rounded:
		_rounding += minf(hurt_half.x, hurt_half.y) * ROUNDNESS
	if thing.motion and thing.motion.rounded:
		_rounding += minf(bounds.size.x, bounds.size.y) / 2.0 * ROUNDNESS
	path.append(thing.position)
	is_fixed = true
	for kind: StringName in [&"walk", &"roam", &"fly", &"projectile", &"carry", &"hurtbox"]:
		is_fixed = is_fixed and not KilnTraits.part(thing, kind)
	for part: Component in thing.components:
		is_fixed = is_fixed and part.get_script().resource_path.begins_with(LIBRARY)  # A game's own may do anything.


func at(ticks_ahead: int) -> Vector2:
	return path[mini(ticks_ahead, path.size() - 1)]


## On a plane: where it gets to in some `ticks` from a point, ending `ticks_ahead` from now, with the player at `prey`.
func follow(from: Vector2, prey: Vector2, ticks_ahead: int, ticks: int) -> Vector2:
	if _pace == 0.0:
		return from.move_toward(prey, pursuit.x * ticks) if pursuit else at(ticks_ahead)
	if from.distance_to(prey) > _notices_within:
		return from
	var to: Vector2 = from.move_toward(prey, _pace * ticks)
	var half: Vector2 = entity.motion.half * SQUEEZE
	var flies: bool = entity.motion.flies
	if World.terrain.is_free(to, half, flies):
		return to
	if World.terrain.is_free(Vector2(to.x, from.y), half, flies):
		return Vector2(to.x, from.y)
	return Vector2(from.x, to.y) if World.terrain.is_free(Vector2(from.x, to.y), half, flies) else from


## The room between it and a player who is `apart` from its position, with round bodies taken as round.
func gap_to(apart: Vector2) -> float:
	return ((apart - offset).abs() - reach + Vector2.ONE * _rounding).maxf(0.0).length() - _rounding


## Where the player's centre may not be, while it stays where it is.
func area() -> Rect2:
	return Rect2(entity.position + offset - reach, reach * 2.0)


func forecast() -> void:
	var passed: int = World.ticks - _path_tick
	if passed == 0 and path.size() > 1:
		return
	var held: bool = passed < path.size() and path.size() > 1 and path[passed].distance_to(entity.position) < 0.1
	var before: Vector2 = path[0]
	path = path.slice(passed) if held else PackedVector2Array([entity.position])
	_path_tick = World.ticks
	pursuit = _pursuit()
	_size_up_chaser()
	if pursuit and not World.terrain.line_is_clear(entity.position, World.player.position):
		pursuit *= BEHIND_WALL
	var gun: Weapon = entity.component(&"Weapon")
	if gun and gun.fire_rate <= SLOW_GUN:
		fires_in = gun.ready_tick - World.ticks if gun.auto_fire or gun.trigger_held else KilnLookout.NEVER
	if pursuit:
		path.resize(1)
		return
	var flier: FlyingAI = entity.component(&"FlyingAI")
	var router: Component = flier if flier and flier.state == "patrol" else KilnTraits.part(entity, "carry")
	if router:
		for ahead: int in range(path.size(), HORIZON):
			path.append(router.call(&"position_at", World.ticks + ahead))
	elif entity.component(&"PatrolAI"):
		_patrol(held)
	elif entity.velocity:
		_drift(entity.velocity * Component.DELTA)
	elif before.distance_to(entity.position) < passed * FASTEST and before != entity.position and passed < STRIDES * 3:
		_drift((entity.position - before) / maxi(passed, 1))


func _pursuit() -> Vector2:
	var flier: FlyingAI = entity.component(&"FlyingAI")
	if flier and flier.state == "chase":
		return Vector2.ONE * flier.speed * Component.DELTA
	var chaser: ChaseAI = entity.component(&"ChaseAI")
	if not chaser or chaser.state != "chase" or chaser.keep_distance > 0.0:
		return Vector2.ZERO
	var runner: PlatformerMovement = entity.component(&"PlatformerMovement")
	var roamer: TopDownMovement = entity.component(&"TopDownMovement")
	return (Vector2.RIGHT * runner.max_speed if runner else Vector2.ONE * (roamer.max_speed if roamer else 0.0)) / 60.0


func _size_up_chaser() -> void:
	var chaser: ChaseAI = entity.component(&"ChaseAI")
	var roamer: TopDownMovement = entity.component(&"TopDownMovement")
	if chaser and roamer and chaser.keep_distance == 0.0:
		_pace = roamer.max_speed * Component.DELTA
		_notices_within = maxf(chaser.detect_radius, chaser.lose_radius if pursuit else 0.0)


func _drift(stride: Vector2) -> void:
	var terrain: KilnTerrain = World.terrain
	var is_shot: bool = KilnTraits.part(entity, "projectile") != null
	var point: Vector2 = path[-1]
	while path.size() < (HORIZON if is_shot else HORIZON / 3) and point.is_finite():
		point += stride
		var cell: Vector2i = Vector2i(floori(point.x / terrain.tile_size), floori(point.y / terrain.tile_size))
		if terrain.tile(cell.x, cell.y) == KilnTerrain.SOLID and (not terrain.present or terrain.stops_shot(point)):
			if not is_shot:
				return
			point = Vector2.INF
		path.append(point)


## Skips ahead over level ground, where stepping its movement tick by tick would tell nothing new.
func _strides_on(terrain: KilnTerrain, toes: Vector2, hop: int) -> bool:
	var stride: Vector2 = Vector2(_walker.velocity.x * Component.DELTA, 0)
	var is_steady: bool = (
		path.size() > 2 and absf(path[-2].x - path[-3].x - stride.x) < 0.01 and stride.x * _direction > 0.0
	)
	is_steady = is_steady and not terrain.present & (KilnTerrain.SLOPE | KilnTerrain.FELT)
	if not is_steady or not _walker.on_floor or _walker.ground or (hop > 0 and _since_hop + STRIDES + 1 >= hop):
		return false
	var end: Vector2 = _walker.position + stride * STRIDES
	if not (terrain.supports(end + Vector2(toes.x * _direction, toes.y)) and terrain.is_free(end, _walker.half)):
		return false
	for _tick: int in STRIDES:
		_walker.position += stride
		path.append(_walker.position)
	_since_hop += STRIDES
	return true


## Walks a copy of it to and fro, in the rhythm that anyone watching would pick up.
func _patrol(carry_on: bool) -> void:
	var patrol: PatrolAI = entity.component(&"PatrolAI")
	var runner: PlatformerMovement = entity.component(&"PlatformerMovement")
	var terrain: KilnTerrain = World.terrain
	if not carry_on or not _walker:
		path.resize(1)
		_walker = entity.motion.copy()
		_direction = patrol.direction
		_since_hop = patrol.since_hop
	var hop: int = Component.to_ticks(patrol.jump_interval)
	var toes: Vector2 = _walker.half + Vector2(2, 2)
	while path.size() < HORIZON:
		if _strides_on(terrain, toes, hop):
			continue
		var at_ledge: bool = patrol.turn_at_ledges and _walker.on_floor
		at_ledge = at_ledge and not terrain.supports_step(_walker, toes.x * _direction)
		if at_ledge or _walker.wall_side == _direction:
			_direction = -_direction
		_walker.move.x = _direction * patrol.speed_scale
		_since_hop += 1
		if hop > 0 and _walker.on_floor and _since_hop >= hop:
			_since_hop = 0
			_walker.jump_requested = true
			_walker.jump_held = true
		runner.step(_walker, terrain)
		path.append(_walker.position)


## The shape of an entity's "hitbox" or "hurtbox", or else its own.
static func hull_of(entity: Entity, kind: StringName) -> KilnHull:
	var own: Variant = KilnTraits.argument(entity, kind, "hull")
	return own if own is KilnHull else entity.hull
