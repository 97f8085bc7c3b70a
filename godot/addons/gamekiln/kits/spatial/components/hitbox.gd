class_name Hitbox
extends Component
## Hurts the Hurtboxes of other teams that it touches.
## @team enemy
## @role hitbox
## @audit attacks

## It landed a hit.
signal hit(target: Node)

## Seconds between hits on one target when they do no damage, and so start no invincibility.
const HARMLESS_INTERVAL: float = 0.25

## Health taken by one hit. @audit
@export_range(0, 999) var damage: int = 1
## The speed at which the target is thrown back. @audit
@export_range(0, 60, 0.1) var knockback: float = 7.0
## Its size as a share of the entity's. @audit
@export_range(0.1, 2, 0.01) var size_scale: float = 1.0
## Whether it also hurts its own team. @audit
@export var hurts_own_team: bool = false

var _spared_until: Dictionary[int, int] = {}


func _setup() -> void:
	_retune()


func _retune() -> void:
	host.extend_reach(size_scale)
	if (hurts_own_team or host.team == "neutral") and not sibling(&"Projectile"):
		World.contacts.watch(host)


## A projectile finds what it hits along its flight instead.
func _near(other: Entity) -> void:
	if may_hurt(other) and not sibling(&"Projectile"):
		if host.is_within(other, 0.0, size_scale, other.component(&"Hurtbox").get(&"size_scale")):
			strike(other, "", other.centre())


## @internal
func may_hurt(other: Entity) -> bool:
	var is_foe := (other.team != host.team or hurts_own_team) and other.id != host.shooter_id
	return is_foe and other.alive and other.component(&"Hurtbox") and World.ticks >= _spared_until.get(other.id, 0)


## False if it passed through. @internal
func strike(other: Entity, zone: String, at: Vector3) -> bool:
	var hurtbox: Hurtbox = other.component(&"Hurtbox")
	if not hurtbox.receive(damage, knockback, host, zone, at):
		return false
	spare(other, HARMLESS_INTERVAL)
	hit.emit(other)
	return true


## Leaves one entity alone for a while. @internal
func spare(other: Entity, seconds: float) -> void:
	_spared_until[other.id] = World.ticks + to_ticks(seconds)
