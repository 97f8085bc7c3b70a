class_name TriggerZone
extends Component
## Sends a signal when a character walks in.
## @body area
## @role trigger
## @audit

## Something entered. @audit touch by=group once=once
signal triggered(body: Node)

## Who sets it off: a team, an entity's name, a tag or a placement's name. @audit
@export var group: String = "player"
## Whether it works only the first time. If not, one who is teleported onto it must leave and come back. @audit
@export var once: bool = true

var _used: bool = false


func _setup() -> void:
	_retune()


func _retune() -> void:
	if group != "player":
		World.contacts.watch(host)


func _near(other: Entity) -> void:
	var is_named: bool = other.kind == group or (group != "player" and other.is_a(group))
	var belongs: bool = is_named or (other.team == group and other.body == "character")
	if belongs and not (once and _used) and host.overlaps(other) and just_entered(other):
		# Two portals that lead to one another would otherwise throw it to and fro for ever.
		if not once and other.relocated_at >= World.ticks - 1:
			return
		_used = true
		triggered.emit(other)


func _save() -> Dictionary:
	return {"used": _used}


func _load(saved: Dictionary) -> void:
	_used = saved["used"]
