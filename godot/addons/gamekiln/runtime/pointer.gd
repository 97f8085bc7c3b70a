class_name KilnPointer
extends RefCounted
## The mouse, or a finger, in one tick: `Game.frame.pointer`.
## @api_name Game.frame.pointer

const NOWHERE: Vector2 = Vector2(-1, -1)

## Where it is in the level, in whole pixels. It is (-1, -1) until it has been somewhere. @api
var position: Vector2 = NOWHERE:
	set(value):
		moved = moved or value.round() != position
		position = value.round()
## The column and row that it is in. @api
var cell: Vector2i:
	get:
		return World.cell_at(position)
## The entity under it, or null. @api
var entity: Node:
	get:
		return World.entity_at(position)
## Whether the left button or the finger is down. @api
var pressed: bool = false
## True in the tick in which it went down. @api
var clicked: bool = false
## True in the tick in which it came up. @api
var released: bool:
	get:
		return was_pressed and not pressed
var was_pressed: bool = false
## Whether it has moved since the tick before. @api
var moved: bool = false


## For an input source: clicks the middle of a cell. @api
func click(column: int, row: int) -> void:
	position = World.middle_of(Vector2i(column, row))
	pressed = true
	clicked = true


func pack() -> Dictionary:
	var packed: Dictionary = {"pressed": true} if pressed or clicked else {}
	if clicked:
		packed["clicked"] = true
	if clicked and position == World.middle_of(cell).round():
		packed["cell"] = [cell.x, cell.y]
	elif moved:
		packed["point"] = [int(position.x), int(position.y)]
	return packed


func unpack(packed: Dictionary) -> void:
	pressed = packed.get("pressed", false)
	clicked = packed.get("clicked", false)
	if packed.get("cell"):
		position = World.middle_of(Vector2i(packed["cell"][0], packed["cell"][1]))
	elif packed.get("point"):
		position = Vector2(packed["point"][0], packed["point"][1])


func reset() -> void:
	position = NOWHERE
	moved = false


func announce() -> void:
	if clicked:
		GameState.pointer_clicked.emit(cell.x, cell.y, position.x, position.y, entity)
	elif released:
		GameState.pointer_released.emit(cell.x, cell.y, position.x, position.y, entity)
