extends Node
## Holds the mouse while play goes on, so that it turns the camera, and lets it go for menus and conversations.
##
## A browser hands it over only on a click, and takes it back on Escape, which the game then never hears of.

const Rig := preload("rig.gd")
## Radians a pixel.
const SPEED := 0.0028
const DRAG_SPEED := 0.006

## Whether the player has used the mouse in the game, and wants it held. It outlasts a swap.
static var _is_wanted := false

var _rig: Rig
var _was_free := true
var _was_held := false


func _init(rig: Rig) -> void:
	_rig = rig


func _process(_delta: float) -> void:
	var is_held := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	var is_free := _must_be_free()
	if is_free and is_held:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif _was_free and not is_free and not is_held and (_is_wanted or not OS.has_feature("web")):
		_hold()
	elif _was_held and not is_held and not is_free and not _was_free:
		_is_wanted = false
		# Under watch, the mouse is wanted for an editor or the studio, and the menu would hide what is being changed.
		if not get_tree().root.has_node(^"KilnLive"):
			Game.set_paused(true)
	_was_free = is_free
	_was_held = is_held
	_rig.is_steered = is_held and _is_wanted


func _exit_tree() -> void:
	if Game.manual:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _input(event: InputEvent) -> void:
	if event is not InputEventMouse or event.device == InputEvent.DEVICE_ID_EMULATION:
		return
	var is_held := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		_is_wanted = true
		if not (is_held or _must_be_free()):
			_hold()
	elif event is InputEventMouseMotion and Game.input is KilnPersonInput:
		# Where it may not be held, as in a frame that forbids it, a drag does instead.
		var drags: int = event.button_mask & (MOUSE_BUTTON_MASK_RIGHT | int(not Game.main.uses_pointer))
		_is_wanted = _is_wanted or is_held
		_rig.turn(event.screen_relative * (SPEED if is_held else DRAG_SPEED if drags else 0.0))


func _must_be_free() -> bool:
	var is_playing: bool = GameState.phase == "playing" and World.dialogue == null and Game.input is KilnPersonInput
	return not is_playing or Game.manual or Game.main.uses_pointer or _rig.settings.sensitivity == 0


func _hold() -> void:
	if not OS.has_feature("web") or JavaScriptBridge.eval("navigator.userActivation?.isActive ?? true"):
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
