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
@export_range(0, 2000) var knockback: float = 260.0
## Its size as a share of the entity's shape. @audit
@export_range(0.1, 2, 0.01) var size_scale: float = 1.0
## Whether it also hurts its own team. @audit
@export var hurts_own_team: bool = false

## @internal
var hull: KilnHull

var _spared_until: Dictionary[int, int] = {}


func _setup() -> void:
	_retune()


func _retune() -> void:
	hull = host.scaled_hull(size_scale)
	if hurts_own_team or host.team == "neutral":
		World.contacts.watch(host)


func _near(other: Entity) -> void:
	if (other.team == host.team and not hurts_own_team) or other.id == host.shooter_id:
		return
	var hurtbox: Hurtbox = other.component(&"Hurtbox")
	if not hurtbox or World.ticks < _spared_until.get(other.id, 0):
		return
	var zone: int = hurtbox.zone_under(hull, host.pose())
	if zone != Hurtbox.MISS and hurtbox.receive(damage, knockback, host, zone):
		if damage == 0 or zone >= 0:
			spare(other, HARMLESS_INTERVAL)
		hit.emit(other)


## Leaves one entity alone for a while. @internal
func spare(other: Entity, seconds: float) -> void:
	_spared_until[other.id] = World.ticks + to_ticks(seconds)
