extends KilnMenu
## The pause menu, with the settings.


func _ready() -> void:
	add("Resume", _back)
	add_settings()
	add("Restart", Game.restart)
	add("Quit to title", Game.show_title)


func _draw() -> void:
	shade(0.55)
	draw_in_panel("Paused", 184)


func _back() -> void:
	Game.set_paused(false)
