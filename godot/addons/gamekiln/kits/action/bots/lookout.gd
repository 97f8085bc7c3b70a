class_name KilnLookout
extends RefCounted
## Keeps track of the threats in a level, and says where a course first runs into one.

const NEVER: int = 1 << 20
const SIGHT: Vector2 = Vector2(300, 240)
## The distance that it keeps from a gun about to fire, as a multiple of its caution.
const POINT_BLANK: float = 16.0
## A stomp is counted on only with this much of the feet over the target.
const STOMP_GRIP: float = 5.0
## What may do something unwanted when it is touched.
const TRAPS: Array[String] = ["trigger", "switch", "door"]

var threats: Dictionary[int, KilnThreat] = {}
## Those that the last look found close enough to matter.
var near: Array[KilnThreat] = []
## What the course last checked stomps on before anything hurts it, and on which tick.
var stomped: KilnThreat
var stomp_tick: int = NEVER
## From 1 down to 0, as a bot that makes no progress takes more risks.
var wariness: float = 1.0
## False when the only way on leads over spikes.
var minds_fixed: bool = true
## The id of an entity that the bot means to touch, whatever it does.
var spared: int = 0
## The id of a foe that the bot will hit before it is touched.
var parried: int = 0
## By how much the last look misjudged where moving things are.
var blur: Vector2 = Vector2.ZERO

var _goals: KilnGoals
var _profile: KilnProfile
var _hurt_half: Vector2
var _can_be_hurt: bool
var _stomps: bool
var _last_id: int = 0
## The swings that the last look saw under way.
var _swings: Array[Melee] = []


func _init(goals: KilnGoals, profile: KilnProfile) -> void:
	_goals = goals
	_profile = profile
	var bounds: Rect2 = KilnThreat.hull_of(World.player, "hurtbox").bounds
	_hurt_half = bounds.end.max(-bounds.position)
	_can_be_hurt = KilnTraits.part(World.player, "hurtbox") != null
	_stomps = KilnTraits.part(World.player, "stomp") != null
	_meet_newcomers()


func look() -> void:
	_meet_newcomers()
	near = []
	_swings = []
	var player: Entity = World.player
	for threat: KilnThreat in threats.values():
		if not is_instance_valid(threat.entity) or not threat.entity.alive:
			threats.erase(threat.id)
			continue
		var apart: Vector2 = (threat.entity.position - player.position).abs() - threat.reach
		var is_noticed: bool = threat.entity.placed or World.ticks - threat.first_seen >= _profile.reaction / 2
		if apart.x < SIGHT.x and apart.y < SIGHT.y and is_noticed and threat.id != spared:
			threat.is_shunned = _goals.is_best_avoided(threat.entity) and not _is_in(threat)
			var melee: Melee = KilnTraits.part(threat.entity, "melee") as Melee
			if melee and melee.is_swinging and _can_be_hurt:
				_swings.append(melee)
			if threat.hurts or threat.can_be_stomped or threat.is_shunned or melee or KilnTraits.part(threat.entity, "weapon"):
				threat.forecast()
				near.append(threat)
	if near:
		blur = Vector2(_profile.rng.randfn(0.0, _profile.misjudgement), _profile.rng.randfn(0.0, _profile.misjudgement))


## Brings the forecasts of what it has already noticed up to now.
func refresh() -> void:
	near = near.filter(
		func(threat: KilnThreat) -> bool: return is_instance_valid(threat.entity) and threat.entity.alive
	)
	for threat: KilnThreat in near:
		threat.forecast()


func sees_swing() -> bool:
	return not _swings.is_empty()


## The boxes of the hazards that never move, for the player's centre.
func fixed_areas() -> Array[Rect2]:
	var areas: Array[Rect2] = []
	for threat: KilnThreat in threats.values():
		if threat.is_fixed and threat.hurts and is_instance_valid(threat.entity) and threat.entity.alive:
			areas.append(threat.area())
	return areas


## The boxes of the ways to other rooms, for the player's centre.
func door_areas() -> Array[Rect2]:
	var areas: Array[Rect2] = []
	for threat: KilnThreat in threats.values():
		if is_instance_valid(threat.entity) and _goals.is_door(threat.entity):
			areas.append(threat.entity.rect().grow(World.player.motion.half.length()))
	return areas


## The first tick on which a course is hurt, or NEVER. `points[first]` is the position one tick from now; the last
## point is held for `linger` ticks more.
func first_hit(points: PackedVector2Array, first: int, linger: int) -> int:
	var hit: int = NEVER
	stomped = null
	stomp_tick = NEVER
	if points.size() <= first:
		return hit
	for threat: KilnThreat in near:
		if threat.id != parried:
			hit = mini(hit, _meet(threat, points, first, mini(points.size() - first + linger, hit)))
		# A shot from close up cannot be dodged, so it keeps its distance when one is due.
		if threat.fires_in > 0 and threat.fires_in < mini(points.size() - first + linger, hit) and _can_be_hurt:
			var point: Vector2 = points[mini(first + threat.fires_in, points.size() - 1)]
			if point.distance_to(threat.at(threat.fires_in)) < POINT_BLANK * _profile.caution * wariness:
				hit = threat.fires_in
	for index: int in _swings.size() if wariness > 0.0 else 0:
		if is_instance_valid(_swings[index]) and _swings[index].host.alive and _swings[index].is_swinging:
			hit = mini(hit, _meet_swing(_swings[index], points, first, points.size() - first + linger))
	if stomp_tick < hit:
		return NEVER  # The bounce changes the course from there on.
	stomped = null
	return hit


func _meet(threat: KilnThreat, points: PackedVector2Array, first: int, ticks: int) -> int:
	var is_exact: bool = threat.is_fixed and threat.hurts
	if (not minds_fixed) if is_exact else (wariness <= 0.0 and not threat.can_be_stomped):
		return NEVER
	var reach: Vector2 = threat.reach + Vector2.ONE * (0.5 if is_exact else _profile.caution * wariness)
	var shift: Vector2 = threat.offset + (Vector2.ZERO if is_exact else blur)
	var path: PackedVector2Array = threat.path
	var last_known: int = path.size() - 1
	var last_point: int = points.size() - 1
	var at: Vector2 = path[0]
	var pursuit: Vector2 = threat.pursuit
	var tick: int = 0
	while tick < ticks:
		var index: int = mini(first + tick, last_point)
		var point: Vector2 = points[index]
		at = at + at.direction_to(point) * pursuit if pursuit else path[mini(tick + 1, last_known)]
		var gap: Vector2 = (point - at - shift).abs() - reach
		tick += 1
		if gap.x > 0.0 or gap.y > 0.0:
			if not pursuit:
				tick += int(minf(maxf(gap.x, gap.y) / 30.0, 30.0))  # Nothing closes in faster than that.
		elif threat.can_be_stomped and index > 0 and index == first + tick - 1 and _falls_on(threat, points, index, at):
			if _has_feet_on(threat, point, at + blur):
				if tick < stomp_tick:
					stomped = threat
					stomp_tick = tick
				return NEVER
		elif (threat.hurts or threat.is_shunned) and (wariness > 0.0 or is_exact):
			return tick
	return NEVER


## The first tick on which a course is inside a blow, or NEVER.
func _meet_swing(melee: Melee, points: PackedVector2Array, first: int, ticks: int) -> int:
	var begins: int = melee.blow_tick - World.ticks
	var body: float = _hurt_half.length() + _profile.caution * wariness
	for tick: int in range(maxi(begins, 1), mini(begins + Component.to_ticks(melee.duration) + 1, ticks + 1)):
		var offset: Vector2 = points[mini(first + tick - 1, points.size() - 1)] - melee.host.position - blur
		var spread: float = deg_to_rad(melee.arc_deg) / 2.0 + asin(minf(body / maxf(offset.length(), 1.0), 1.0))
		var is_in_arc: bool = offset.length() < body or absf(melee.direction.angle_to(offset)) < spread
		if is_in_arc and offset.length() < melee.radius() + body:
			return tick
	return NEVER


func _falls_on(threat: KilnThreat, points: PackedVector2Array, index: int, at: Vector2) -> bool:
	var feet_before: float = points[index - 1].y + World.player.motion.half.y
	return points[index].y > points[index - 1].y and feet_before < at.y + threat.offset.y - 1.0


func _has_feet_on(threat: KilnThreat, point: Vector2, at: Vector2) -> bool:
	var both: Vector2 = World.player.motion.half + threat.entity.motion.half
	return absf(point.x - at.x) < both.x - STOMP_GRIP and at.y - point.y < both.y + Stomp.FEET_REACH


func _is_in(threat: KilnThreat) -> bool:
	return threat.area().grow(_profile.caution).has_point(World.player.position)


func _meet_newcomers() -> void:
	var player: Entity = World.player
	var index: int = World.entities.size() - 1
	while index >= 0 and World.entities[index].id > _last_id:
		index -= 1
	for entity: Entity in World.entities.slice(index + 1):
		var is_foe: bool = entity.team != player.team
		var is_trap: bool = _goals.is_fatal(entity)
		for kind: String in TRAPS:
			is_trap = is_trap or KilnTraits.part(entity, kind)
		var fights: bool = KilnTraits.part(entity, "hitbox") or KilnTraits.part(entity, "melee")
		if (is_foe and (fights or KilnTraits.part(entity, "hurtbox"))) or is_trap:
			var threat: KilnThreat = KilnThreat.new(entity, player.motion.half if is_trap else _hurt_half)
			threat.hurts = (threat.hurts and _can_be_hurt) or _goals.is_fatal(entity)
			threat.can_be_stomped = _stomps and KilnTraits.part(entity, "hurtbox") and not _goals.is_protected(entity)
			threats[entity.id] = threat
	_last_id = World.last_id
