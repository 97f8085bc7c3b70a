extends KilnPersonInput
## A person's input, which is relative to the camera. The right stick and the keys for looking turn that, not the aim.

## In first person these turn, as they do in other games, so that the arrows are enough to play with.
const TURNING_KEYS: Dictionary[String, Key] = {"left": KEY_LEFT, "right": KEY_RIGHT}


func fill(frame: KilnInputFrame) -> void:
	super(frame)
	frame.aim = Vector2.ZERO
	var rig: Camera3D = _rig()
	if rig:
		frame.aim = rig.aim()
		if rig.is_first_person() or World.player.component(&"Weapon"):
			frame.pitch = rig.aim_pitch()
		if _turning_by_arrows():
			frame.move.x = 0.0


## How the stick and the keys would turn the camera: to the right and down, each from -1 to 1.
func looking() -> Vector2:
	var stick: Vector2 = Input.get_vector(&"aim_left", &"aim_right", &"aim_up", &"aim_down")
	var keys: Vector2 = Vector2(Input.get_axis(&"look_left", &"look_right"), Input.get_axis(&"look_up", &"look_down"))
	# A small tilt turns slowly, for aiming.
	return (stick * stick.length() + (keys + Vector2(_turning_by_arrows(), 0.0)) * 0.8).clampf(-1.0, 1.0)


func _rig() -> Camera3D:
	var is_shown: bool = is_instance_valid(Game.presentation) and is_instance_valid(World.player)
	return Game.presentation.view.rig if is_shown else null


func _turning_by_arrows() -> float:
	var turn: float = 0.0
	for way: String in TURNING_KEYS if _rig() and _rig().is_first_person() else {}:
		if Input.is_physical_key_pressed(TURNING_KEYS[way]) and Input.is_action_pressed(KilnBindings.mapped(way)):
			turn += KilnInputFrame.WAYS[way].x
	return turn
