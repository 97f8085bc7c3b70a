extends KilnPersonInput
## A person's input, with what depends on where the player is: aiming with the mouse, and the key that climbs.

var _aims_with_mouse: bool = false


func fill(frame: KilnInputFrame) -> void:
	super(frame)
	for player: Entity in World.players:
		var own: KilnInputFrame = frame.of_player(player.player_number)
		own.jump = own.jump and not _is_climbing_key(own, player)
	if World.player and frame.aim == Vector2.ZERO and _aims_with_mouse:
		frame.aim = World.player.get_global_mouse_position() - World.player.position


func notice(event: InputEvent) -> void:
	super(event)
	if event is InputEventMouse:
		_aims_with_mouse = event.device != InputEvent.DEVICE_ID_EMULATION
	elif event is InputEventJoypadButton or (event is InputEventJoypadMotion and absf(event.axis_value) > 0.5):
		# The second player's pad says nothing of how the first one aims.
		_aims_with_mouse = _aims_with_mouse and not KilnBindings.pad_of(1) in [KilnBindings.ANY_DEVICE, event.device]


## A key such as W means both up and jump. At a ladder it only climbs.
func _is_climbing_key(frame: KilnInputFrame, player: Entity) -> bool:
	if frame.move.y >= 0.0 or not World.terrain.has_fixtures:
		return false
	var slot: String = KilnBindings.SLOTS[player.player_number - 1]
	var down: Array = KilnBindings.buttons("jump", slot).filter(_is_down)
	if down.is_empty() or not down.all(func(key: String) -> bool: return key in KilnBindings.buttons("up", slot)):
		return false
	var middle: Rect2 = Rect2(player.position, Vector2.ZERO).grow(2.0)
	var half_height: float = player.size.y / 2.0
	return World.terrain.block_at(middle.grow_individual(0, half_height, 0, half_height), KilnBlock.Kind.LADDER) != null


func _is_down(key: String) -> bool:
	return Input.is_physical_key_pressed(OS.find_keycode_from_string(key))
