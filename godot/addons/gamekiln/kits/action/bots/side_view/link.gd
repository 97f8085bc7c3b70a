class_name KilnLink
extends RefCounted
## A move that may lead from one footing to another, or past something to touch.
## It is rehearsed only when a route needs it.

## Only a leap can fail. A walk touches something on the same footing; an arrival is the place to fight from.
enum Kind { LEAP, WALK, RIDE, ARRIVAL }

## A landing closer than this to the end of a footing is taken only if no other style does better.
const MARGIN: float = 5.0
## In pixels, however little grip there is.
const LONGEST_RUN_UP: float = 160.0

var kind: Kind = Kind.LEAP
## The move in outline; styles() fills in the timing.
var outline: KilnLeap
## An x beside the ledge that is in the way, or NAN.
var aside: float = NAN
## What it is thought to take, in ticks.
var cost: float = 0.0
## Once rehearsed: the style that works, or null, and where it ends.
var leap: KilnLeap
var end: KilnFooting
var landing: Vector2
var is_tried: bool = false
## For a link that was found by chance, the places that it passes.
var points: PackedVector2Array


func _init(from: KilnFooting, to: KilnFooting, takeoff: Vector2, goal: Vector2) -> void:
	outline = KilnLeap.new()
	outline.from = from
	outline.to = to
	outline.takeoff = takeoff
	outline.goal = goal
	end = to
	landing = goal


## Where to be for it.
func start() -> Vector2:
	return outline.goal if kind == Kind.WALK else outline.takeoff


func rehearse(ghost: KilnGhost) -> void:
	var needs_more: bool = false
	var height: float = outline.takeoff.y - (outline.via.end.y if outline.via else outline.goal.y)
	var speed: float = ghost.movement.jump_velocity
	var coasting: float = (
		(speed * ghost.movement.jump_cut) ** 2 / maxf(2.0 * World.terrain.gravity * ghost.movement.gravity_scale, 1.0)
	)
	for style: KilnLeap in styles(ghost.movement):
		var is_weak: bool = style.hold > 0 and style.hold < KilnLeap.FULL
		if is_weak and (needs_more or style.hold * speed * Component.DELTA + coasting < height - MARGIN):
			continue
		var flight: KilnFlight = ghost.rehearse(style)
		# A full jump that fell short with nothing in its way is not mended by a smaller one.
		needs_more = needs_more or (style.hold == KilnLeap.FULL and not outline.via and flight.fell_short())
		if flight.succeeds():
			var footing: KilnFooting = flight.footing if flight.footing else outline.from
			var at: Vector2 = flight.end.position
			var is_sound: bool = footing.kind != KilnFooting.Kind.GROUND or absf(footing.nearest(at, MARGIN).x - at.x) < 1.0
			is_sound = is_sound and not (flight.skids_off or flight.is_close_shave)
			if is_sound or not leap:
				leap = style
				end = outline.to if outline.to and outline.to.is_moving() and footing.stands_for(outline.to) else footing
				landing = at
			if is_sound or style.ends_at_via:
				return


## Ways to time it, the plainest first.
func styles(movement: PlatformerMovement) -> Array[KilnLeap]:
	if outline.sinks:
		return [outline]
	var from: KilnFooting = outline.from
	var base: KilnLeap = outline
	var found: Array[KilnLeap] = []
	var is_ground: bool = from.kind == KilnFooting.Kind.GROUND
	var has_via: bool = outline.via.has_area()
	if is_ground and outline.heading != 0:
		var room: float = maxf(movement.max_speed ** 2 / maxf(movement.acceleration, 1.0), 16.0)
		var grip: float = KilnGhost.grip_at(outline.takeoff)
		room = maxf(room, minf(room * 0.55 / grip, LONGEST_RUN_UP)) if grip < 1.0 else room
		base = outline.but({&"run_up": from.nearest(outline.takeoff - Vector2(outline.heading * room, 0), 4.0).x})
		base.limit = KilnGhost.MAX_TICKS if grip < 1.0 else base.limit
	for hold: int in _holds():
		found.append(base.but({&"hold": hold}))
		if not is_nan(aside) and (hold == 0 or outline.goal.y < outline.takeoff.y or has_via):
			found.append(base.but({&"hold": hold, &"aside": aside}))
	var strong: KilnLeap = base.but({&"hold": 0 if from.kind == KilnFooting.Kind.SPRING else KilnLeap.FULL})
	if is_ground and outline.heading != 0:
		strong.takeoff = from.nearest(base.takeoff + Vector2(outline.heading * 14.0, 0))
		found.append_array(_boosted(base.but({&"hold": KilnLeap.FULL}), movement).slice(0, 2))
		found.append(strong)
		found.append(strong.but({&"late": 3}))
		for back: float in [28.0, 56.0, 84.0] if has_via else [28.0]:
			var earlier: Vector2 = from.nearest(base.takeoff - Vector2(outline.heading * back, 0))
			var start: float = from.nearest(Vector2(base.run_up - outline.heading * back, 0), 4.0).x
			for hold: int in [KilnLeap.FULL, 9] if has_via else [KilnLeap.FULL]:
				found.append(base.but({&"hold": hold, &"takeoff": earlier, &"run_up": start}))
		for late: int in [0, 3, 5] if has_via else [0] if base.goal.y < base.takeoff.y + 48.0 else []:
			for hold: int in [KilnLeap.FULL, 12, 8, 6, 4, 2] if has_via else [12, 6, 2, 1]:
				found.append(strong.but({&"hold": hold, &"late": late}))
		found.append_array([base.but({&"hold": 1}), base.but({&"hold": 2})])
	elif is_ground and not is_nan(aside):
		# Out from under a ledge, and back onto it.
		var brink: Vector2 = from.nearest(Vector2(aside, 0))
		var outward: Dictionary = {&"takeoff": brink, &"aside": aside, &"heading": int(signf(aside - base.takeoff.x))}
		found.append_array([strong.but(outward), strong.but(outward.merged({&"late": 2}))])
	elif from.kind == KilnFooting.Kind.LADDER:
		for lower: float in [24.0, -48.0, 56.0, 96.0]:
			found.append(strong.but({&"takeoff": from.nearest(base.takeoff + Vector2(0, lower))}))
	found.append_array(_boosted(strong, movement))
	return found


func _holds() -> Array:
	var from: KilnFooting = outline.from
	var to: KilnFooting = outline.to
	var target_y: float = outline.via.end.y if outline.via.has_area() else outline.goal.y
	if from.kind == KilnFooting.Kind.SPRING:
		return [0]
	if from.kind == KilnFooting.Kind.WATER:
		return [KilnLeap.FULL, 0, 9] if target_y < outline.takeoff.y else [0, KilnLeap.FULL]
	if from.kind == KilnFooting.Kind.WALL:
		return [KilnLeap.FULL] if target_y < outline.takeoff.y else [KilnLeap.FULL, 0]
	var may_walk: bool = target_y > outline.takeoff.y + 1.0 or from.kind == KilnFooting.Kind.LADDER
	may_walk = may_walk or (to != null and to.kind != KilnFooting.Kind.GROUND and to.kind != KilnFooting.Kind.WALL)
	if outline.via.has_area() and outline.takeoff.y - target_y < 48.0:
		return [0, 5, 10, KilnLeap.FULL, 2] if may_walk else [5, 10, KilnLeap.FULL, 2]
	return [0, KilnLeap.FULL, 6] if may_walk else [KilnLeap.FULL, 9, 3]


## The same leap with air jumps and dashes: at the top of the arc, at the goal's height, and from below it.
func _boosted(plain: KilnLeap, movement: PlatformerMovement) -> Array[KilnLeap]:
	var found: Array[KilnLeap] = []
	var level: float = plain.goal.y - 24.0
	if movement.air_jumps > 0:
		found.append(plain.but({&"boost_y": -INF}))
		if not is_nan(aside):
			found.append(plain.but({&"boost_y": -INF, &"aside": aside}))
		found.append(plain.but({&"boost_y": level}))
		found.append(plain.but({&"boost_y": level + 64.0}))
	if movement.dash_speed > 0.0:
		found.append(plain.but({&"dash_y": -INF, &"boost_y": -INF}))
		found.append(plain.but({&"dash_y": -INF, &"boost_y": level}))
		found.append(plain.but({&"dash_y": level, &"boost_y": level}))
	return found
