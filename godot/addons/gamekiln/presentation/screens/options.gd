extends KilnMenu
## The settings, reached from the title screen.


func _ready() -> void:
	add_settings()
	add("Back", _back)


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("pause"):
		get_viewport().set_input_as_handled()
		_back()


func _draw() -> void:
	shade(0.55)
	draw_in_panel("Options", 184)


func _back() -> void:
	stage.show_screen("title")
