extends "res://tests/presentation/case.gd"
## What a case of the declared HUD, cameras and menus extends. The game is fair() of tests/screen/games.py.


func _ready() -> void:
	super()
	presentation.device = "keyboard"
	presentation.fit_window()


func resize(size: Vector2) -> void:
	presentation.hud.get_parent().size = size


func click(at: Vector2, index := MOUSE_BUTTON_LEFT) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = index
	event.position = get_viewport().get_final_transform() * at
	await _tap(event)


func touch(at: Vector2) -> void:
	var event := InputEventScreenTouch.new()
	event.position = get_viewport().get_final_transform() * at
	await _tap(event)


## Runs ticks at once, with this input held.
func steps(count: int, move := Vector2.ZERO) -> void:
	var before := Game.input
	var frame := KilnInputFrame.new()
	frame.move = move
	var codes := PackedInt32Array()
	codes.resize(count)
	codes.fill(frame.encode())
	Game.input = KilnReplayInput.new(codes)
	for tick in count:
		Game.step()
	Game.input = before
