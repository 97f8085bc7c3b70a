extends KilnMenu
## The settings, reached from the title screen.


func _ready() -> void:
	add_settings()
	add_back()


func _draw() -> void:
	shade(0.55)
	draw_in_panel(KilnUi.word("options"), 184)


func _back() -> void:
	presentation.show_screen("title")
