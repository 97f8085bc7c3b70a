class_name KilnDoor
extends Component
## What Gate and Doorway share: being opened and closed.
## @internal

## It opened. @audit open
signal opened
## It closed.
signal closed

## Whether it is open.
var is_open: bool = false


func _setup() -> void:
	_become(_starts_open())


func _save() -> Dictionary:
	return {"open": is_open} if is_open != _starts_open() else {}


func _load(saved: Dictionary) -> void:
	_become(saved.get("open", _starts_open()))


## Opens the way. @audit
func open() -> void:
	if not is_open:
		toggle()


## Closes the way. @audit shuts pushes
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


func _starts_open() -> bool:
	return false


func _become(now_open: bool) -> void:
	is_open = now_open
