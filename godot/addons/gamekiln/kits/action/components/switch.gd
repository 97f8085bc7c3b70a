class_name Switch
extends Component
## The player's touch turns it on or off. It can work gates and platforms without any rule.
## @body area
## @traversal switch target=target mode=mode
## @audit

## It turned on. @audit touch
signal switched_on
## It turned off.
signal switched_off

## "once" stays on, "toggle" flips at each touch, and "hold" is on only while touched. @audit
@export_enum("once", "toggle", "hold") var mode: String = "once"
## Each change toggles the Gate, or starts or stops the MovingPlatform, of every entity of this name. @entity @optional
## @audit
@export var target: String = ""
## Seconds after the last touch at which it turns off again. Zero is never. @audit
@export_range(0, 600, 0.01) var reset_time: float = 0.0

## Whether it is on.
var is_on: bool = false

var _pressed_tick: int = 0


func _tick(_delta: float) -> void:
	if is_on and (mode == "hold" or reset_time > 0.0) and World.ticks > _pressed_tick + 1 + to_ticks(reset_time):
		turn_off()


func _near(other: Entity) -> void:
	if not other.player_number or not host.overlaps(other):
		return
	_pressed_tick = World.ticks
	if just_entered(other):
		_turn(not is_on if mode == "toggle" else true)


func _save() -> Dictionary:
	return {"on": is_on, "pressed": _pressed_tick}


func _load(saved: Dictionary) -> void:
	is_on = saved["on"]
	_pressed_tick = saved["pressed"]


## Turns it on. @audit
func turn_on() -> void:
	_pressed_tick = World.ticks
	_turn(true)


## Turns it off. @audit
func turn_off() -> void:
	_turn(false)


func _turn(on: bool) -> void:
	if on == is_on:
		return
	is_on = on
	for other: Entity in World.all(target):
		var gate: Component = other.component(&"Gate")
		var platform: Component = other.component(&"MovingPlatform")
		if gate:
			gate.call(&"toggle")
		if platform:
			platform.call(&"stop" if platform.get(&"is_moving") else &"start")
	World.happened.emit(&"switched", host, {"on": on})
	if on:
		switched_on.emit()
	else:
		switched_off.emit()
