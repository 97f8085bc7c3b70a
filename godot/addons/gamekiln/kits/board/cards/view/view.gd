extends KilnView
## Shows a deckbuilder. All of it is on one table, which lies under the HUD and the menus.

var table: KilnDeckTable


func _ready() -> void:
	presentation.add_to_ui(table)
	table.get_parent().move_child(table, 0)


func new_grid() -> KilnPixelGrid:
	var main := Game.main
	return preload("grid.gd").new(main.look.viewport, main.zoom, main.look.pixel_size, main.tile_size)


func new_camera() -> KilnCamera:
	table = KilnDeckTable.new(presentation)
	return preload("camera.gd").new(presentation)


func is_behind() -> bool:
	return table.is_moving()


func hints() -> Array[Array]:
	return [[KilnUi.word("move"), KilnBindings.move_keys(), KilnUi.word("stick")], hint("interact")]


## The table has its own buttons. Only a game's own actions need more.
func has_touch_controls() -> bool:
	return KilnBindings.own_actions().any(func(action: String) -> bool: return not action in KilnDeckControls.ACTIONS)


## For a page's scripts: whether moves are still being shown, what is chosen, and where on the canvas each thing is.
func state() -> Dictionary:
	var places := {}
	for spot in table.spots:
		var at := spot.rect.intersection(Rect2(Vector2.ZERO, table.size)).get_center() / table.size
		places[spot.id] = [at.x, at.y]
	var busy := table.is_moving() or table.controls.is_waiting()
	return {"busy": busy, "focus": table.controls.focus, "aiming": table.controls.aiming, "places": places}
