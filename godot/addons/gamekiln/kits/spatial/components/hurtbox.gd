class_name Hurtbox
extends Component
## Where the entity can be hurt. A shot is tested against its model as it is posed, and tells which hit zone it met.
## @needs Health
## @role hurtbox
## @audit

## A hit took some health. `zone` is "body" where the model has no other. @audit defeat
signal hurt(amount: int, zone: String)
## A hit did no harm because of where it landed.
signal deflected(zone: String)

const BODY: String = "body"
## The upward part of a knockback, as a share of its speed.
const KNOCKBACK_LIFT: float = 0.55

## Its size for a touch, as a share of the entity's. Below 1 forgives near misses. @audit @tune hurtbox
@export_range(0.1, 2, 0.01) var size_scale: float = 0.85
## Multiplies the knockback that it receives. @audit
@export_range(0, 5, 0.01) var knockback_scale: float = 1.0
## The hit zones of its model in which a hit does more harm. @audit
@export var weak_spots: PackedStringArray = PackedStringArray()
## Multiplies the damage there. @audit
@export_range(0, 100, 0.1) var weak_factor: float = 3.0
## The hit zones in which a hit does none. @audit
@export var armor: PackedStringArray = PackedStringArray()
## Multiplies the damage everywhere else. With 0, only a weak spot can be hurt. @audit
@export_range(0, 100, 0.1) var body_factor: float = 1.0

## The name of the entity that hit it last. For a projectile, the shooter's.
var last_hit_by: String = ""
## The hit zone that was hit last.
var last_zone: String = ""


func _setup() -> void:
	if host.team == "neutral":
		World.contacts.watch(host)
	if _has_surface():
		host.reach = maxf(host.reach, host.pose.radius)
	_retune()


func _retune() -> void:
	host.extend_reach(size_scale)


## What a hit there is multiplied by. @internal
func factor_of(zone: String) -> float:
	return 0.0 if zone in armor else weak_factor if zone in weak_spots else body_factor


## The middle of its first weak spot as it is posed now, or of its body. @internal
func aim_point() -> Vector3:
	if not _has_surface():
		return host.centre()
	return host.pose.zone_center(host.position, host.yaw, weak_spots[0] if weak_spots else "")


## Where a shot of this radius first meets it: `at` and `zone`, or nothing. @internal
func cast(from: Vector3, to: Vector3, radius: float) -> Dictionary:
	if not _has_surface():
		return _cast_at_box(from, to, radius)
	var hit: Dictionary = host.pose.cast(host.position, host.yaw, from, to)
	if not hit and radius > 0.0:
		# Of a shot's width, the side towards the target's middle is what would graze it.
		var inward := (host.centre() - from).slide(from.direction_to(to)).limit_length(radius) if from != to else Vector3.ZERO
		hit = host.pose.cast(host.position, host.yaw, from + inward, to + inward)
	return {"at": hit["point"], "zone": hit["zone"]} if hit else {}


## The zone that a blow from there lands on: the best of those that it can get at. @internal
func zone_from(point: Vector3) -> String:
	if not _has_surface():
		return BODY
	for target: Vector3 in [aim_point(), host.centre()] if weak_spots else [host.centre()]:
		var way := point.direction_to(target)
		var hit: Dictionary = host.pose.cast(host.position, host.yaw, point - way * 0.5, target + way * host.reach)
		if hit and (hit["zone"] in weak_spots or target == host.centre()):
			return hit["zone"]
	return BODY


## Takes a blow. False if it passed through, because the entity is invincible. @internal
func receive(damage: int, knockback: float, attacker: Entity, zone: String, at: Vector3) -> bool:
	var health: Health = sibling(&"Health")
	if health.is_invincible():
		return false
	last_zone = zone if zone else BODY
	last_hit_by = attacker.shooter_kind if attacker.shooter_kind else attacker.kind
	var factor := factor_of(last_zone)
	var amount := ceili(damage * factor)
	if factor == 0.0:
		World.happened.emit(&"deflected", host, {"at": at})
		deflected.emit(last_zone)
		return true
	_knock_back(knockback * knockback_scale, attacker)
	if health.wound(amount, last_hit_by, {"zone": last_zone, "factor": factor, "at": at}):
		hurt.emit(amount, last_zone)
		if health.current == 0:
			host.die(last_hit_by)
	return true


## The player is hit as a box, so that what can be dodged does not depend on a model or its clips.
func _has_surface() -> bool:
	return host.model_key != "" and not host.player_number


func _cast_at_box(from: Vector3, to: Vector3, radius: float) -> Dictionary:
	var into_own := host.turn().transposed()
	var start := into_own * (from - host.centre())
	var box := AABB(-host.size * size_scale / 2.0, host.size * size_scale).grow(radius)
	var met: Variant = start if box.has_point(start) else box.intersects_segment(start, into_own * (to - host.centre()))
	return {} if met == null else {"at": host.centre() + host.turn() * (met as Vector3), "zone": BODY}


func _knock_back(speed: float, attacker: Entity) -> void:
	var mover: Movement = sibling(&"Movement")
	if mover and speed > 0.0:
		var away := attacker.motion.direction if attacker.shooter_id else attacker.way_to(host.position).normalized()
		mover.apply_knockback(Vector3(away.x, KNOCKBACK_LIFT, away.y) * speed)
