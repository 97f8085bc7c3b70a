class_name Doorway
extends Component
## Takes the player to an entry of another room. One who arrives on a door must step off it before it works.
## @body area static
## @role door
## @audit

## A player is going through it. @audit touch
signal entered(by: Node)
## A player tried it while it was shut. @audit touch
signal refused(by: Node)
## It opened.
signal opened

const SHUT_TINT: Color = Color(0.55, 0.55, 0.6)

## The room that it leads to. If empty, this one. @level @optional @audit fixed
@export var to: String = ""
## The name of the placement there to come out at. If empty, the door that leads back here. @audit fixed
@export var entry: String = ""
## What takes the player through: touching it, or pressing interact while touching it. @audit
@export_enum("touch", "interact") var opens: String = "touch"
## If not, it is shut until a rule or a Switch opens it. @audit
@export var starts_open: bool = true
## If given, it is shut until the player tries it holding an item of this kind, which that uses up. @audit
@export var key: String = ""

## Whether it is open.
var is_open: bool = true

## A bit for each player who is touching it.
var _near_now: int = 0
var _prompted: int = 0


func _setup() -> void:
	_become(_starts_open())


func _tick(_delta: float) -> void:
	if opens == "interact" and _near_now != _prompted:
		_prompted = _near_now
		World.happened.emit(&"prompt", host, {"shown": _prompted != 0, "player": 2 if _prompted == 2 else 1})
	_near_now = 0


func _touch(other: Entity) -> void:
	if not other.player_number or not World.rooms:
		return
	_near_now |= other.player_number
	var is_new: bool = just_entered(other)
	if opens == "interact":
		is_new = Game.frame.of_player(other.player_number).just_pressed(&"interact")
		if not is_new:
			return
	elif World.rooms.is_still_on_a_door(other):
		return
	if not is_open and key and GameState.items.get(key, 0) > 0:
		GameState.add_items(key, -1)
		_unlock()
	if is_open and not Game.is_leaving():
		entered.emit(other)
		World.rooms.go_through(self)
	elif is_new and not is_open:
		World.happened.emit(&"refused", host, {"key": key, "count": 1})
		refused.emit(other)


func _save() -> Dictionary:
	return {"flipped": is_open != _starts_open()}


func _load(saved: Dictionary) -> void:
	_become(_starts_open() != saved["flipped"])


## Lets the player through. @audit
func open() -> void:
	if not is_open:
		toggle()


## Shuts it. The player can still walk over it. @audit shuts
func close() -> void:
	if is_open:
		toggle()


## Opens it if it is shut, and shuts it if it is open. @audit
func toggle() -> void:
	_become(not is_open)
	World.happened.emit(&"gate", host, {"open": is_open})
	if is_open:
		opened.emit()


## A door of several cells takes one key.
func _unlock() -> void:
	open()
	for other: Entity in World.all(host.kind):
		var part: Doorway = other.component(&"Doorway")
		var is_beside: bool = (World.cell_at(other.position) - World.cell_at(host.position)).length_squared() == 1
		if is_beside and not part.is_open and part.key == key and part.to == to:
			part._unlock()


func _starts_open() -> bool:
	return starts_open and key.is_empty()


func _become(now_open: bool) -> void:
	is_open = now_open
	if host.visual:
		host.visual.modulate = Color.WHITE if is_open else SHUT_TINT
