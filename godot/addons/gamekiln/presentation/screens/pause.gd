extends KilnMenu
## The pause menu, with the settings.


func _ready() -> void:
	add(KilnUi.word("resume"), _back)
	add_settings()
	add(KilnUi.word("restart"), Game.restart)
	add_levels()
	add(KilnUi.word("quit_to_title"), Game.show_title)


func _draw() -> void:
	shade(0.55)
	draw_in_panel(KilnUi.word("paused"), 184)


func _back() -> void:
	Game.set_paused(false)
