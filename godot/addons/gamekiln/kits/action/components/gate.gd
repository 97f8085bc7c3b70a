class_name Gate
extends Component
## A barrier that rules or a Switch open and close.
## @body static
## @traversal gate open=starts_open
## @audit

## It opened. @audit open
signal opened
## It closed.
signal closed

## Whether it is open at the start. @audit
@export var starts_open: bool = false

## Whether it is open.
var is_open: bool = false


func _setup() -> void:
	_become(starts_open)


func _save() -> Dictionary:
	return {"open": is_open} if is_open != starts_open else {}


func _load(saved: Dictionary) -> void:
	_become(saved["open"])


## Lets things through. @audit
func open() -> void:
	if not is_open:
		toggle()


## Blocks the way. Whoever stands in it is moved aside. @audit shuts pushes
func close() -> void:
	if is_open:
		toggle()


## Opens it if it is closed, and closes it if it is open. @audit pushes
func toggle() -> void:
	_become(not is_open)
	World.happened.emit(&"gate", host, {"open": is_open})
	if is_open:
		opened.emit()
	else:
		closed.emit()


func _become(now_open: bool) -> void:
	is_open = now_open
	World.set_solid(host, not now_open)
