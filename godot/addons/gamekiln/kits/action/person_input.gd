extends KilnPersonInput
## A person's input, with what depends on where the player is: aiming with the mouse, and the key that climbs.

var _aims_with_mouse: bool = false


func fill(frame: KilnInputFrame) -> void:
	super(frame)
	if World.player:
		frame.jump = frame.jump and not _is_climbing_key(frame)
		if frame.aim == Vector2.ZERO and _aims_with_mouse:
			frame.aim = World.player.get_global_mouse_position() - World.player.position


func notice(event: InputEvent) -> void:
	super(event)
	if event is InputEventMouse:
		_aims_with_mouse = event.device != InputEvent.DEVICE_ID_EMULATION
	elif event is InputEventJoypadButton or (event is InputEventJoypadMotion and absf(event.axis_value) > 0.5):
		_aims_with_mouse = false


## W means both up and jump. At a ladder it only climbs.
func _is_climbing_key(frame: KilnInputFrame) -> bool:
	if frame.move.y >= 0.0 or not World.terrain.has_fixtures:
		return false
	if not Input.is_physical_key_pressed(KEY_W) or Input.is_physical_key_pressed(KEY_SPACE):
		return false
	var middle: Rect2 = Rect2(World.player.position, Vector2.ZERO).grow(2.0)
	var half_height: float = World.player.size.y / 2.0
	return World.terrain.block_at(middle.grow_individual(0, half_height, 0, half_height), KilnBlock.Kind.LADDER) != null
