class_name Checkpoint
extends Component
## Once touched, it is where the player comes back after dying.
## @body area
## @traversal respawn
## @audit

## The player touched it, and it was not the active one. @audit touch
signal reached(by: Node)

## Whether reaching it restores the player's health. @audit
@export var heals: bool = true

## Whether the player would come back here.
var is_active: bool:
	get:
		return World.checkpoint == self


func _near(other: Entity) -> void:
	if not other.player_number or is_active or not host.overlaps(other):
		return
	_activate()
	var health: Component = other.component(&"Health")
	if heals and health:
		health.call(&"heal", health.get(&"max_health"))
	World.happened.emit(&"checkpoint", host, {})
	reached.emit(other)


func _save() -> Dictionary:
	return {"active": true} if is_active else {}


func _load(_saved: Dictionary) -> void:
	_activate()


func _activate() -> void:
	World.checkpoint = self
	World.respawn_at(host)
