class_name KilnGunner
extends RefCounted
## Aims the player's weapon, and fires when a shot would land.

const MAX_RANGE: float = 380.0
## Only a player with Melee needs it, so it is compiled then.
const FENCER: String = "res://addons/gamekiln/kits/action/bots/verbs/fencer.gd"

## Null if the player has none, or lacks the item that it needs.
var weapon: Weapon:
	get:
		return _weapon if _weapon and _weapon.is_armed() else null
## Whether shots go where they are aimed, rather than the way the player faces or moves.
var aims_freely: bool = false
var shot_range: float:
	get:
		return _shot_range if weapon else 0.0
## The enemy that it would shoot at now, or null.
var mark: Entity
## What fights with the player's Melee. Null if it has none.
var fencer: RefCounted

var _profile: KilnProfile
var _goals: KilnGoals
var _weapon: Weapon
var _shot_range: float = 0.0
var _shot_speed: float = 1.0
var _shot_radius: float = 0.0
var _wobble: float = 0.0


func _init(goals: KilnGoals, profile: KilnProfile) -> void:
	_goals = goals
	_profile = profile
	if KilnTraits.part(World.player, "melee") is Melee:
		fencer = load(FENCER).new(KilnTraits.part(World.player, "melee"), goals, profile)
	_weapon = World.player.component(&"Weapon")
	if not _weapon:
		return
	var aim: Aim = World.player.component(&"Aim")
	aims_freely = aim and aim.mode != "movement"
	var shot: Entity = Game.main.instantiate(_weapon.projectile)
	var flight: Projectile = shot.get_node_or_null(^"Projectile")
	_shot_radius = minf(shot.size.x, shot.size.y) / 2.0
	_shot_speed = maxf(flight.speed, 1.0) if flight else 1.0
	_shot_range = minf(
		_weapon.muzzle_distance + _shot_radius + (flight.speed * flight.lifetime if flight else 0.0), MAX_RANGE
	)
	shot.free()


## Whether it can swing now.
func has_blade() -> bool:
	return fencer != null and fencer.melee.is_armed()


## Picks the closest enemy in sight, with a bias for the one that the bot is after.
func choose_mark(lookout: KilnLookout, quarry: int) -> void:
	mark = null
	if fencer:
		fencer.look(lookout, quarry)
	if not weapon:
		return
	var from: Vector2 = World.player.position
	var best: float = INF
	for threat: KilnThreat in lookout.threats.values():
		var foe: Entity = threat.entity
		var distance: float = from.distance_to(foe.position)
		if distance > shot_range + foe.motion.half.x or not KilnTraits.part(foe, "hurtbox") or _goals.is_protected(foe):
			continue
		if foe.team != "enemy" and foe.id != quarry:
			continue
		if not aims_freely and Game.main.side_view:
			distance += absf(foe.position.y - from.y) * 4.0
		distance *= 0.6 if foe.id == quarry else 1.0
		if distance < best and World.terrain.line_is_clear(from, foe.position):
			best = distance
			mark = foe
	_wobble = _profile.rng.randfn(0.0, _profile.aim_error)


func fill(frame: KilnInputFrame) -> void:
	if is_instance_valid(mark) and mark.alive:
		if aims_freely:
			frame.aim = (_intercept(mark) - World.player.position).rotated(_wobble)
		frame.fire = frame.fire or aims_freely or is_lined_up(mark, 1.5)
	if has_blade():
		fencer.fill(frame)


## Whether a shot fired the way the weapon points would pass through the enemy, made larger by a factor.
func is_lined_up(foe: Entity, factor: float) -> bool:
	var offset: Vector2 = foe.position - World.player.position
	var width: float = foe.motion.half.y * factor + _shot_radius
	return offset.dot(weapon.aim_direction) > 0.0 and absf(offset.cross(weapon.aim_direction)) < width


## Whether a level shot from this height would hit the enemy.
func is_level_with(foe: Entity, height: float) -> bool:
	return absf(foe.position.y - height) < foe.motion.half.y * 0.85 + _shot_radius


func _intercept(foe: Entity) -> Vector2:
	var point: Vector2 = foe.position
	var weakest: float = 1.0
	for zone: Dictionary in foe.zones:
		if zone["factor"] > weakest:
			weakest = zone["factor"]
			point = foe.pose() * KilnHull.of_polygon(zone["polygon"]).bounds.get_center()
	return point + foe.velocity * minf(World.player.position.distance_to(point) / _shot_speed, 0.5)
