extends RefCounted
## Fights with the player's Melee: closes in, faces, swings, and backs off until it can swing again.

## It takes notice of a foe within this many pixels beyond its reach.
const GUARD: float = 56.0
## It counts on this share of its reach, so that a foe who moves a little is still hit.
const SURE_REACH: float = 0.85
## Ticks before it can swing at which it stops backing off.
const POISE: int = 4
const TURN_TILT: float = 0.125

var melee: Melee
## The foe that it is dealing with, or null.
var foe: Entity

var _goals: KilnGoals
var _profile: KilnProfile
var _near: Array[Entity] = []
var _blur: Vector2 = Vector2.ZERO
var _delay: int = 0
var _in_reach_for: int = 0
var _way: Vector2 = Vector2.ZERO
var _pressed_tick: int = -2


func _init(blade: Melee, goals: KilnGoals, profile: KilnProfile) -> void:
	melee = blade
	_goals = goals
	_profile = profile


## Picks the foe: the nearest that threatens, or the one that the bot is after.
func look(lookout: KilnLookout, quarry: int) -> void:
	foe = null
	_near = []
	var best: float = INF
	for threat: KilnThreat in lookout.threats.values() if melee.is_armed() else []:
		var other: Entity = threat.entity
		var gap: float = _gap_to(other)
		var is_fair_game: bool = (other.team == "enemy" or other.id == quarry) and not _goals.is_protected(other)
		# What it sees coming, it can hit before the next look.
		if is_fair_game and gap < melee.reach + GUARD + _profile.reaction * 6.0 and other.component(&"Hurtbox"):
			_near.append(other)
			var is_worth_it: bool = other.id == quarry or threat.pursuit != Vector2.ZERO or Game.main.side_view
			if is_worth_it and gap < best and World.terrain.line_is_clear(World.player.position, other.position):
				foe = other
				best = gap
	if _near:
		_blur = lookout.blur * 0.5
		_delay = absi(_profile.slip())


func has_foe() -> bool:
	return is_instance_valid(foe) and foe.alive and _gap_to(foe) < melee.reach + GUARD


## The id of the foe that it expects to hit before it is touched, or 0.
func parried() -> int:
	if not is_instance_valid(foe) or not foe.alive or not is_ready(foe):
		return 0
	var offset: Vector2 = foe.position - World.player.position
	if Game.main.side_view and (absf(offset.y) > melee.radius() or offset.x * World.player.motion.facing < 0.0):
		return 0
	return 0 if _worth(foe, foe.position - offset.limit_length(_distance_for(foe)), _way_to(offset)) == 0.0 else foe.id


func is_ready(other: Entity) -> bool:
	var health: Health = other.component(&"Health")
	var from_tick: int = maxi(melee.ready_tick, health._safe_until - melee.ticks_to_blow() if health else 0)
	return World.ticks + POISE >= from_tick


## Whether a blow from where it stands, turned the right way, would hurt it.
func reaches(other: Entity) -> bool:
	var from: Vector2 = World.player.position
	var way: Vector2 = _way_to(other.position - from)
	return _worth(other, from - way * melee.reach * (1.0 - SURE_REACH), way) > 0.0


## Where to be for its next blow: at arm's length on a side that has no armour, or further off while it has to wait.
func station(other: Entity) -> Vector2:
	var from: Vector2 = World.player.position
	var away: Vector2 = -_way_to(other.position - from) if Game.main.side_view else other.position.direction_to(from)
	var distance: float = _distance_for(other)
	if not is_ready(other) and (KilnTraits.part(other, "hitbox") or KilnTraits.part(other, "melee")):
		return other.position + away * (distance + GUARD / 2.0)
	var best: Vector2 = away
	var highest: float = -INF
	for eighth: int in ([0, 4] if Game.main.side_view else [0, 1, -1, 2, -2, 3, -3, 4]) if other.zones else []:
		var side: Vector2 = away.rotated(eighth * TAU / 8.0)
		var spot: Vector2 = other.position + side * distance
		var worth: float = _worth(other, spot, _way_to(-side))
		if worth > highest and (Game.main.side_view or World.terrain.is_free(spot, World.player.motion.half)):
			highest = worth
			# It goes round, and not through.
			best = side if Game.main.side_view else away.rotated(signi(eighth) * TAU / 8.0)
	return other.position + best * distance


## Comes after the pilot. From above it turns the player; from the side that is left to the pilot, who plans ahead.
func fill(frame: KilnInputFrame) -> void:
	var is_winding_up: bool = melee.is_swinging and World.ticks < melee.blow_tick
	if not is_winding_up:
		_way = _opening() if World.ticks + 1 >= melee.ready_tick else Vector2.ZERO
		_in_reach_for = _in_reach_for + 1 if _way else 0
		if _in_reach_for <= _delay:
			_way = Vector2.ZERO
			return
		press(frame)
	if _way and melee.sibling(&"Aim"):
		frame.aim = _way
	if _way and not Game.main.side_view:
		frame.move = _way * TURN_TILT
		frame.dash = false


func press(frame: KilnInputFrame) -> void:
	if World.ticks + 1 >= melee.ready_tick and World.ticks > _pressed_tick + 1:
		_pressed_tick = World.ticks
		frame.hold(melee.action)
	elif World.ticks + 1 >= melee.ready_tick and melee.action == "fire":
		frame.fire = false  # A gun on the same button must let go, or there is no press.


## The way in which a blow begun now would land, or zero.
func _opening() -> Vector2:
	var player: Entity = World.player
	var seconds: float = (melee.ticks_to_blow() + 1) * Component.DELTA
	for index: int in _near.size():
		if not is_instance_valid(_near[index]) or not _near[index].alive or not is_ready(_near[index]):
			continue
		var other: Entity = _near[index]
		var drift: Vector2 = ((player.velocity if Game.main.side_view else Vector2.ZERO) - other.velocity) * seconds
		var from: Vector2 = player.position + drift - _blur
		var way: Vector2 = melee.pointing() if Game.main.side_view else _way_to(other.position - from)
		if _gap_to(other) < melee.reach + GUARD and _worth(other, from - way * 2.0, way) > 0.0:
			return way
	return Vector2.ZERO


## By how much a blow's damage would be multiplied. Zero is a miss, or armour.
func _worth(other: Entity, from: Vector2, way: Vector2) -> float:
	var zone: int = melee.zone_of(other, from, way)
	return 0.0 if zone == Hurtbox.MISS else 1.0 if zone == Hurtbox.BODY else other.zones[zone]["factor"]


func _way_to(offset: Vector2) -> Vector2:
	if Game.main.side_view:
		return Vector2.RIGHT if offset.x >= 0.0 else Vector2.LEFT
	if KilnTraits.argument(World.player, "roam", "four_way") or not offset:
		return TopDownMovement.nearest_way(offset, Vector2.ZERO) if offset else Vector2.RIGHT
	return (offset / offset.abs()[offset.abs().max_axis_index()]).round().normalized()


func _distance_for(other: Entity) -> float:
	return melee.radius() - melee.reach * (1.0 - SURE_REACH) * 2.0 + minf(other.size.x, other.size.y) * 0.35


func _gap_to(other: Entity) -> float:
	var apart: Vector2 = (other.position - World.player.position).abs() - other.motion.half - World.player.motion.half
	return apart.maxf(0.0).length()
