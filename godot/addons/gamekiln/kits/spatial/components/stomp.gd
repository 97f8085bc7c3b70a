class_name Stomp
extends Component
## Hurts what it lands on, and bounces off.
## @body character
## @needs Movement
## @role stomp
## @audit attacks

## It landed on something.
signal stomped(target: Node)

## Seconds in which a target that survives cannot hurt the stomper.
const GRACE: float = 0.3
## Depth is hard to judge, so a landing this far to the side still counts.
const SLACK: float = 0.15

## Health taken by one stomp. @audit
@export_range(0, 999) var damage: int = 1
## The upward speed after a stomp. @audit
@export_range(0, 60, 0.1) var bounce_velocity: float = 9.5


func _setup() -> void:
	host.reach += SLACK
	World.contacts.watch(host)


func _near(other: Entity) -> void:
	var motion := host.motion
	var hurtbox: Hurtbox = other.component(&"Hurtbox")
	if not hurtbox or other.team == host.team or motion.fall_speed <= 0.0:
		return
	if host.position.y + motion.fall_speed * DELTA < other.centre().y or not host.is_within(other, SLACK):
		return
	if other.component(&"Hitbox"):
		other.component(&"Hitbox").call(&"spare", host, GRACE)
	motion.launch(bounce_velocity)
	motion.fall_speed = 0.0
	hurtbox.receive(damage, 0.0, host, hurtbox.zone_from(host.centre()), host.position)
	World.happened.emit(&"stomped", host, {})
	stomped.emit(other)
