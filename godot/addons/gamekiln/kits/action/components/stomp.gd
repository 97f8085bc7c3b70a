class_name Stomp
extends Component
## Hurts what it lands on, and bounces off.
## @body character
## @needs PlatformerMovement
## @role stomp
## @audit attacks

## It landed on something.
signal stomped(target: Node)

## Seconds in which a target that survives cannot hurt the stomper.
const GRACE: float = 0.25
## How far the feet reach below the body.
const FEET_REACH: float = 4.0

## Health taken by one stomp. @audit
@export_range(0, 999) var damage: int = 1
## The upward speed after a stomp. @audit
@export_range(0, 3000) var bounce_velocity: float = 480.0
## The width of the feet as a share of the body's. @audit
@export_range(0.1, 2, 0.01) var size_scale: float = 1.0

var _feet: KilnHull


func _setup() -> void:
	World.contacts.watch(host)
	_retune()


func _retune() -> void:
	var size: Vector2 = Vector2(host.size.x * size_scale, host.size.y + FEET_REACH * 2.0)
	_feet = KilnHull.of("rect", size, PackedVector2Array(), 1.0)
	host.extend_reach(size / 2.0)


func _near(other: Entity) -> void:
	var motion: KilnMotion = host.motion
	if other.team == host.team or motion.fall_speed <= 0.0:
		return
	var hurtbox: Hurtbox = other.component(&"Hurtbox")
	var feet_before: float = host.position.y + motion.half.y - motion.fall_speed * DELTA
	if not hurtbox or feet_before > other.position.y - minf(other.velocity.y, 0.0) * DELTA:
		return
	if not _feet.overlaps(host.pose(), other.hull, other.pose()):
		return
	var hitbox: Hitbox = other.component(&"Hitbox")
	if hitbox:
		hitbox.spare(host, GRACE)
	motion.launch(bounce_velocity)
	# Zones lie inside the outline, so look a little deeper than where the feet first touch.
	var zone: int = hurtbox.zone_under(_feet, host.pose().translated(Vector2(0, FEET_REACH)))
	hurtbox.receive(damage, 0.0, host, maxi(zone, Hurtbox.BODY))
	stomped.emit(other)
