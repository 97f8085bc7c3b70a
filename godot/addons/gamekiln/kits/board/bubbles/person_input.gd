extends KilnPersonInput
## A mouse shoots as its button goes down. A finger aims while it is down, and shoots as it is lifted.

## The button that left a menu or ended the last level must not shoot.
var _is_armed: bool = false
var _from_mouse: bool = false
var _began_on_launcher: bool = false


func fill(frame: KilnInputFrame) -> void:
	super(frame)
	_is_armed = not frame.fire or (_is_armed and World.ticks > 0)
	var is_playing: bool = World.board["outcome"] == KilnTurnGame.Outcome.PLAYING
	frame.fire = frame.fire and _is_armed and is_playing
	if not is_playing or World.ticks == 0:
		frame.pointer.clicked = false
		frame.pointer.pressed = false


func notice(event: InputEvent) -> void:
	_from_mouse = true
	super(event)
	_from_mouse = false
	# Or a shake of the camera would take the aim back from the keys to a mouse that is at rest.
	_pointer_stays = false


func point(at: Vector2, down: Variant = null) -> void:
	if _from_mouse:
		super(at, down)
		return
	var is_on_launcher: bool = World.is_on_launcher(Game.get_viewport().get_canvas_transform().affine_inverse() * at)
	if down:
		_began_on_launcher = is_on_launcher
	# Sliding back to the launcher calls the shot off.
	super(at, true if down == false and (_began_on_launcher or not is_on_launcher) else null)
	_pointer_is_down = false
