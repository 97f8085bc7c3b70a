class_name Hurtbox
extends Component
## Where the entity can be hurt. Hit zones on its sprite multiply the damage that lands on them.
## @needs Health
## @role hurtbox
## @audit

## A hit took some health. @audit defeat
signal hurt(amount: int)

## The zone of a blow that landed on no named zone, and of one that missed.
const BODY: int = -1
const MISS: int = -2
## In a side view, the least upward part of a knockback, as a share of its speed.
const KNOCKBACK_LIFT: float = 0.5

## Its size as a share of the entity's shape. Below 1 forgives near misses. @audit @tune hurtbox
@export_range(0.1, 2, 0.01) var size_scale: float = 0.85
## Multiplies the knockback that it receives. @audit
@export_range(0, 5, 0.01) var knockback_scale: float = 1.0

## The name of the entity that hit it last. For a projectile, the shooter's.
var last_hit_by: String = ""
## The hit zone that was hit last, or "" for the rest of the body.
var last_zone: String = ""
## @internal
var hull: KilnHull

var _health: Health
var _zone_hulls: Array[KilnHull] = []


func _setup() -> void:
	_health = sibling(&"Health")
	for zone: Dictionary in host.zones:
		var zone_hull: KilnHull = KilnHull.of_polygon(zone["polygon"])
		_zone_hulls.append(zone_hull)
		host.extend_reach(zone_hull.bounds.end.max(-zone_hull.bounds.position))
	if host.team == "neutral":
		World.contacts.watch(host)
	_retune()


func _retune() -> void:
	hull = host.scaled_hull(size_scale)


## Where a shape touches it: the index of the weakest zone that it touches, BODY or MISS. @internal
func zone_under(other: KilnHull, other_pose: Transform2D) -> int:
	var pose: Transform2D = host.pose()
	var weakest: int = MISS
	for index: int in _zone_hulls.size():
		if weakest == MISS or host.zones[index]["factor"] > host.zones[weakest]["factor"]:
			if _zone_hulls[index].overlaps(pose, other, other_pose):
				weakest = index
	return BODY if weakest == MISS and hull.overlaps(pose, other, other_pose) else weakest


## Takes a blow. False if it passed through, because the entity is invincible. @internal
func receive(damage: int, knockback: float, attacker: Entity, zone: int) -> bool:
	if _health.is_invincible():
		return false
	var factor: float = host.zones[zone]["factor"] if zone >= 0 else 1.0
	var amount: int = ceili(damage * factor)
	var cause: String = attacker.shooter_kind if attacker.shooter_kind else attacker.kind
	last_zone = host.zones[zone]["name"] if zone >= 0 else ""
	last_hit_by = cause
	if factor > 0.0:
		_knock_back(knockback * knockback_scale, attacker)
	else:
		World.happened.emit(&"deflected", host, {})
	if _health.wound(amount, cause):
		hurt.emit(amount)
		if _health.current == 0:
			host.die(cause)
	return true


func _knock_back(speed: float, attacker: Entity) -> void:
	var walker: Component = sibling(&"PlatformerMovement")
	var mover: Component = walker if walker else sibling(&"TopDownMovement")
	if not mover or speed <= 0.0:
		return
	var away: Vector2 = attacker.heading if attacker.heading else attacker.position.direction_to(host.position)
	if walker:
		away.y = minf(away.y, -KNOCKBACK_LIFT)
	mover.call(&"apply_knockback", away * speed)
