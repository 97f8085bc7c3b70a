extends RefCounted
## Picks a foe, shoots or swings at it, and says where to stand for that: on the side of its weak spot.

const Leap := preload("ways/leap.gd")
const Lookout := preload("lookout.gd")
const Router := preload("ways/router.gd")
const BEARINGS: int = 12
const MOST_RANGE: float = 14.0
## The gaps at which it stands to shoot, and within which it takes on a foe hand to hand.
const SHOOTING_GAP: float = 4.5
const ENGAGE: float = 3.5
## Ticks for which it goes by what it last saw of a foe's weak side.
const RECHECK: int = 240


class Flank:
	## Where a foe is best hit from, as an angle from its front; what a hit there is multiplied by; and whether it is
	## less from anywhere else.
	var angle: float
	var factor: float = 0.0
	var matters: bool
	var until: int


## What it is fighting, or null.
var mark: Entity
## Whether to hold jump, after stance().
var jump: bool = false

var _goals: KilnGoals
var _profile: KilnProfile
var _lookout: Lookout
var _router: Router
var _blade: Melee
var _gun: Weapon
var _stomps: bool
var _shot_speed: float = 1.0
var _shot_range: float = 0.0
var _is_quarry: bool = false
## What a hit from where it stood at the last look is multiplied by.
var _worth: float = 1.0
var _wobble: Vector2 = Vector2.ZERO
var _blur: Vector3 = Vector3.ZERO
## By the foe's id.
var _sides: Dictionary[int, Flank] = {}
var _is_pouncing: bool = false


func _init(goals: KilnGoals, profile: KilnProfile, lookout: Lookout, router: Router) -> void:
	_goals = goals
	_profile = profile
	_lookout = lookout
	_router = router
	_blade = World.player.component(&"Melee") as Melee
	_gun = World.player.component(&"Weapon") as Weapon
	_stomps = KilnTraits.part(World.player, "stomp") != null and router != null
	if _gun and Game.main.entities.has(_gun.projectile):
		var shot: Entity = Game.main.instantiate(_gun.projectile)
		var flight := shot.get_node_or_null(^"Projectile") as Projectile
		_shot_speed = maxf(flight.speed, 1.0) if flight else 1.0
		_shot_range = minf(flight.speed * flight.lifetime if flight else 1.0, MOST_RANGE)
		shot.free()


## How far from a foe it can fight.
func fighting_range() -> float:
	return _shot_range if _has_gun() else _blade.reach + 0.3 if _has_blade() else 2.5


func has_mark() -> bool:
	return is_instance_valid(mark) and mark.alive


## Picks the closest foe in sight, with a bias for the one that the bot is after.
func look(quarry: Entity) -> void:
	var player := World.player
	var least := INF
	mark = null
	for foe: Entity in _lookout.foes if _has_gun() or _has_blade() or _stomps else []:
		var gap := foe.gap_to(player.position) + maxf(absf(foe.centre().y - player.centre().y) - 3.0, 0.0)
		if gap > (_shot_range if _has_gun() else ENGAGE) or (foe.team != "enemy" and foe != quarry):
			continue
		gap = gap * 0.4 - 1.0 if foe == quarry else gap
		if gap < least and not _goals.is_protected(foe) and World.sees(player, foe):
			least = gap
			mark = foe
	_is_quarry = mark != null and mark == quarry
	if mark:
		var rng := _profile.rng
		_worth = _factor_from(player.position)
		_wobble = Vector2(rng.randfn(), rng.randfn() / 2.0) * _profile.aim_error
		_blur = Vector3(rng.randfn(), 0, rng.randfn()) * _profile.misjudgement / 2.0


## Presses the buttons that attack. Gives the way to look for that, or zero.
func fight(frame: KilnInputFrame) -> Vector2:
	if not has_mark():
		return Vector2.ZERO
	var player := World.player
	var way := player.way_to(mark.position).normalized()
	var is_in_reach := _has_blade() and _blade.would_hit(mark, way, 1.0 + _profile.misjudgement / _blade.reach + 0.1)
	if is_in_reach and _worth > 0.0 and World.ticks >= _blade.ready_tick - 2 and World.ticks % 2 == 0:
		frame.hold(_blade.action)
	if not _has_gun():
		return way.rotated(_wobble.x) if player.motion.look else Vector2.ZERO
	var point: Vector3 = mark.component(&"Hurtbox").call(&"aim_point")
	point += mark.velocity * Vector3(1, 0, 1) * minf(point.distance_to(_gun.muzzle()) / _shot_speed, 0.6)
	way = player.way_to(point)
	frame.pitch = (atan2(point.y - _gun.muzzle().y, way.length()) + _wobble.y) / (PI / 2.0)
	if _worth > 0.0 and not (is_in_reach and _blade.action == _gun.action):
		frame.hold(_gun.action)
	return way.normalized().rotated(_wobble.x)


## Whether the fight decides where it goes: with what it is after, or with what stands in its way.
func is_engaged(obstacle: Entity) -> bool:
	var player := World.player
	_is_pouncing = _is_pouncing and not player.motion.on_floor and has_mark()
	if _is_pouncing or not has_mark() or not player.motion.on_floor:
		return _is_pouncing
	if not _is_quarry and (obstacle != mark or _has_gun() or not _can_hurt()):
		return false
	var way := player.way_to(mark.position)
	var gap := mark.gap_to(player.position)
	if _has_gun() and not _side().matters:
		return gap < SHOOTING_GAP * 1.5
	var near := way.normalized() * maxf(gap - 0.8, 0.0)
	var rise := mark.position.y - player.position.y
	var jump_to := rise + mark.size.y * 0.75 if means_to_close() else 0.0 if _has_gun() else rise - player.size.y - 0.3
	var is_level := rise + mark.size.y > -0.5 and (jump_to <= 0.0 or _router.linker.reach(jump_to + 0.2) >= 0.0)
	return is_level and gap < SHOOTING_GAP * 1.5 and _router.is_straight(player.position, player.position + _up(near), 9.0)


## The way to go while it is engaged.
func stance() -> Vector2:
	jump = false
	if means_to_close():
		return _pounce()
	var player := World.player
	var from_it := -player.way_to(mark.position + _blur)
	var edge := from_it.length() - mark.gap_to(player.position - _blur)
	var gap := minf(SHOOTING_GAP, _shot_range * 0.6) if _has_gun() else _blade.reach * 0.75 + player.size.x / 2.0
	var turn := 0.0
	if _side().matters and (_worth == 0.0 or _lookout.wariness > 0.0):
		turn = from_it.angle_to(mark.motion.direction.rotated(_side().angle))
		# Close in, it gets round faster than the foe can turn.
		gap = minf(gap, 1.0 + player.size.x / 2.0)
	var along := -from_it.normalized().orthogonal() * clampf(turn * 4.0, -1.0, 1.0)
	if turn and not _can_go(along):
		along = -along
	jump = not _has_gun() and mark.position.y > player.position.y + player.size.y + _blade.reach * 0.8
	jump = jump and from_it.length() < edge + gap + 0.5 and (player.motion.velocity.y > 0.0 or not player.motion.jump_held)
	return (along + from_it.normalized() * clampf((edge + gap - from_it.length()) * 2.0, -1.0, 1.0)).limit_length(1.0)


## Whether it is going for the foe's body, which must then not be dodged.
func means_to_close() -> bool:
	return _stomps and (_is_pouncing or not (_has_gun() or _has_blade()) or (_side().factor == 0.0 and not _has_gun()))


func _pounce() -> Vector2:
	var player := World.player
	var motion := player.motion
	var way := player.way_to(mark.position + _blur)
	var gap := mark.gap_to(player.position - _blur) - motion.shape.x
	var below := mark.position.y + mark.size.y - player.position.y
	var closing := maxf(-Vector2(mark.velocity.x, mark.velocity.z).dot(way.normalized()), 0.0)
	if motion.on_floor:
		jump = gap < 1.0 + closing * 0.3 and not motion.jump_held
		_is_pouncing = false
		return way.normalized()
	_is_pouncing = true
	jump = motion.velocity.y > 0.0
	if below > 0.0 and (not jump or gap < 0.5 + closing * 0.15):
		return -way.normalized() * 0.3 if jump or below > mark.size.y / 2.0 else way.normalized()
	return Leap.steering(_router.legs, motion, mark.position + _blur, mark.velocity)


func _can_hurt() -> bool:
	var above := mark.position + Vector3(0, mark.size.y, 0)
	return _factor_from(above) > 0.0 if means_to_close() else _side().factor > 0.0


## It has just jumped at its mark.
func take_off() -> void:
	_is_pouncing = means_to_close()


func _side() -> Flank:
	if _sides.has(mark.id) and _sides[mark.id].until > World.ticks:
		return _sides[mark.id]
	var side := Flank.new()
	var ways: Array[Vector2] = []
	var away := maxf(mark.size.x, mark.size.z) / 2.0 + (_blade.reach if _has_blade() and not _has_gun() else 1.5)
	for index in BEARINGS:
		var way := Vector2.from_angle(TAU * index / BEARINGS)
		var at := mark.position + _up(mark.motion.direction.rotated(way.angle())) * away
		var factor := _factor_from(Vector3(at.x, World.player.position.y, at.z))
		if factor > side.factor:
			ways.clear()
		if factor >= side.factor:
			side.factor = factor
			ways.append(way)
	var middle: Vector2 = ways.reduce(func(sum: Vector2, way: Vector2) -> Vector2: return sum + way)
	side.angle = (middle if middle.length() > 0.5 else ways[0]).angle()
	side.matters = ways.size() < BEARINGS
	side.until = World.ticks + RECHECK
	_sides[mark.id] = side
	return side


## What an attack by a player whose feet are there would be multiplied by.
func _factor_from(feet: Vector3) -> float:
	var hurtbox: Hurtbox = mark.component(&"Hurtbox")
	if not (hurtbox.weak_spots or hurtbox.armor):
		return hurtbox.body_factor
	if not _has_gun():
		return hurtbox.factor_of(hurtbox.zone_from(feet + Vector3(0, World.player.size.y / 2.0, 0)))
	var muzzle := feet + _gun.muzzle() - World.player.position
	var point := hurtbox.aim_point()
	return hurtbox.factor_of(hurtbox.cast(muzzle, point + muzzle.direction_to(point) * mark.reach, 0.0).get("zone", ""))


func _can_go(way: Vector2) -> bool:
	return _router.is_straight(World.player.position, World.player.position + _up(way.normalized() * 0.8), 9.0)


func _has_gun() -> bool:
	return _gun != null and _gun.is_armed()


func _has_blade() -> bool:
	return _blade != null and _blade.is_armed()


static func _up(way: Vector2) -> Vector3:
	return Vector3(way.x, 0, way.y)
