class_name Gate
extends KilnDoor
## A barrier that rules or a Switch open and close. Whoever stands in it as it closes is moved aside.
## @body static
## @traversal gate open=starts_open
## @audit

## Whether it is open at the start. @audit
@export var starts_open: bool = false


func _starts_open() -> bool:
	return starts_open


func _become(now_open: bool) -> void:
	super(now_open)
	World.set_solid(host, not now_open)
