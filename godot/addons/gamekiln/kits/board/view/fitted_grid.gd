class_name KilnFittedGrid
extends KilnPixelGrid
## Enlarges the picture by the largest whole number at which the whole level is in view.

## Canvas pixels that are kept free above and below the map, for the HUD.
const MARGIN := Vector2(0, 32)
## The smallest canvases. Any smaller, and the text would crowd the board.
const CLOSEST := Vector2(266, 150)
const CLOSEST_UPRIGHT := Vector2(180, 240)
## The share of an upright screen's width that the touch buttons take of its height.
const TOUCH_PAD := 0.62


func choose(window: Vector2, map: Vector2) -> void:
	super(window, map)
	if not map.is_finite():
		return
	var usual := magnification * ui_scale
	var upright := window.y > window.x
	var room := window - Vector2(0, window.x * TOUCH_PAD if window.y > window.x * 1.3 else 0.0)
	var largest := _fit(window, (CLOSEST_UPRIGHT if upright else CLOSEST) * KilnText.bulk())
	var needed := (map - Vector2(0, _tile_size * _walls_above_and_below() * 0.75)) / pixel + MARGIN * KilnText.bulk()
	magnification = maxi(floori(minf(_fit(room, needed), largest)), 1)
	canvas = Vector2i((window / magnification).ceil())
	# However small the cells, the text stays readable.
	ui_scale = maxi(floori(float(usual) / magnification), 1)


## Text may lie over those.
func _walls_above_and_below() -> int:
	var grid: KilnGrid = World.puzzle.grid
	var rows := [grid.walls.slice(grid.width, 2 * grid.width), grid.walls.slice(-2 * grid.width, -grid.width)]
	return rows.filter(func(row: PackedByteArray) -> bool: return not row.has(0)).size()
