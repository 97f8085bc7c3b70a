class_name TriggerZone
extends Component
## Sends a signal when a character walks in.
## @body area
## @role trigger
## @audit

## Something entered. @audit touch by=group once=once
signal triggered(body: Node)

## Who sets it off: a team, or an entity's name. @audit
@export var group: String = "player"
## Whether it works only the first time. @audit
@export var once: bool = true

var _used: bool = false


func _setup() -> void:
	_retune()


func _retune() -> void:
	if group != "player":
		World.contacts.watch(host)


func _near(other: Entity) -> void:
	var belongs: bool = other.kind == group or (other.team == group and other.body == "character")
	if belongs and not (once and _used) and host.overlaps(other) and just_entered(other):
		_used = true
		triggered.emit(other)


func _save() -> Dictionary:
	return {"used": _used}


func _load(saved: Dictionary) -> void:
	_used = saved["used"]
