extends KilnCamera
## Shows the level's backdrop behind the stage, and travels along it from room to room.

## The share of the backdrop's height that is sunk behind the floor.
const SUNK := 0.2


func _draw() -> void:
	pass


func _place() -> void:
	zoom = Vector2.ONE / _presentation.grid.pixel
	super()


func _inside_level(_centre_wanted: Vector2) -> Vector2:
	return view.size / 2 + Vector2(_presentation.view.table.stage.travelled * _art_pixel(), 0)


func _hidden_height() -> float:
	var grid := _presentation.grid
	return view.size.y - _presentation.view.table.stage.horizon() * _art_pixel() - grid.design.y * grid.pixel * SUNK


func _art_pixel() -> float:
	return _presentation.grid.pixel * _presentation.grid.ui_scale
