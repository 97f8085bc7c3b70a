class_name Health
extends Component
## Hit points. At zero the entity dies: the player loses a life, and anything else leaves the level.
## @role health
## @audit

## It lost some health. @audit defeat
signal damaged(amount: int)
## It gained some health.
signal healed(amount: int)
## It ran out of health, or fell out of the map. @audit defeat once
signal died

## Health at the start, and the most it can have. @audit @tune health
@export_range(1, 999) var max_health: int = 3
## Seconds after a hit in which it takes no more damage. @audit
@export_range(0, 5, 0.01) var invincibility_time: float = 0.6
## Seconds from a player's death until it comes back. @audit added
@export_range(0.1, 5, 0.01) var respawn_delay: float = 0.9
## Seconds for which a player cannot be hurt after coming back. @audit added
@export_range(0, 5, 0.01) var respawn_grace: float = 1.5

## The health that is left.
var current: int = 0

var _safe_until: int = 0


## A player with no Health can still fall, and comes back after the usual time. @internal
static func ticks_to_respawn(player: Entity) -> int:
	var health: Health = player.component(&"Health") as Health
	return to_ticks(health.respawn_delay if health else 0.9)


func _setup() -> void:
	current = max_health


func _died() -> void:
	current = 0
	died.emit()


func _respawn() -> void:
	reset()
	grant_invincibility(respawn_grace)


func _retune() -> void:
	current = mini(current, max_health)


func _save() -> Dictionary:
	return {"lost": max_health - current}


func _load(saved: Dictionary) -> void:
	current = maxi(max_health - saved["lost"], 1)


## Takes health away, unless it is invincible. @audit
func damage(amount: int) -> void:
	if wound(amount, "rule") and current == 0:
		host.die("rule")


## Gives health back, up to the maximum. @audit
func heal(amount: int) -> void:
	var gained: int = mini(amount, max_health - current)
	if gained > 0 and host.alive:
		current += gained
		healed.emit(gained)


## Kills it, even if it is invincible. @audit
func kill() -> void:
	host.die("rule")


## Back to full health, with no invincibility. @audit
func reset() -> void:
	current = max_health
	_safe_until = 0


## Protects it for a while. @audit
func grant_invincibility(seconds: float) -> void:
	_safe_until = maxi(_safe_until, World.ticks + to_ticks(seconds))


## Whether it is protected now. @audit
func is_invincible() -> bool:
	return World.ticks < _safe_until


## Whether it has died. @audit
func is_dead() -> bool:
	return not host.alive


## Takes health away and leaves the dying to the caller. True if it took any. @internal
func wound(amount: int, cause: String, details: Dictionary = {}) -> bool:
	if amount <= 0 or not host.alive or is_invincible():
		return false
	current = maxi(current - amount, 0)
	grant_invincibility(invincibility_time)
	World.happened.emit(&"hurt", host, {"cause": cause, "amount": amount}.merged(details))
	damaged.emit(amount)
	return true
