class_name Doorway
extends KilnDoor
## Takes the player to an entry of another room. One who arrives on a door must step off it before it works.
## @body area static
## @role door
## @audit

## A player is going through it. @audit touch
signal entered(by: Node)
## A player tried it while it was shut. @audit touch
signal refused(by: Node)

const SHUT_TINT: Color = Color(0.55, 0.55, 0.6)

## The room that it leads to. If empty, this one. @level @optional @audit fixed
@export var to: String = ""
## The name of the placement there to come out at. If empty, the door that leads back here. @audit fixed
@export var entry: String = ""
## What takes the player through: touching it, or pressing interact while touching it. @audit
@export_enum("touch", "interact") var opens: String = "touch"
## If not, it is shut until a rule or a Switch opens it. Shut, it can still be walked over. @audit
@export var starts_open: bool = true
## If given, it is shut until the player tries it holding an item of this kind, which that uses up. @audit
@export var key: String = ""

## A bit for each player who is touching it.
var _near_now: int = 0
var _prompted: int = 0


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
	super(now_open)
	if host.visual:
		host.visual.modulate = Color.WHITE if is_open else SHUT_TINT
