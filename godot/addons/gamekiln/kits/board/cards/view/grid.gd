extends KilnPixelGrid
## The canvas has the window's own pixels, and all is drawn enlarged by a whole number. So a tilted card stays legible.

const USUAL := Vector2(640, 360)
const SMALLEST := Vector2(480, 270)
const SMALLEST_UPRIGHT := Vector2(300, 480)

var _view: Vector2
var _pixel_size: int


func _init(viewport: Vector2, zoom: float, pixel_size: int, tile_size: int) -> void:
	super(viewport, zoom, pixel_size, tile_size)
	_view = viewport / zoom
	_pixel_size = pixel_size


func choose(window: Vector2, _map: Vector2) -> void:
	var times := floori(_fit(window, SMALLEST_UPRIGHT if window.y > window.x else SMALLEST))
	# Fingers need all the size that there is.
	if window.y <= window.x and not DisplayServer.is_touchscreen_available():
		times = mini(times, roundi(_fit(window, USUAL)))
	times = maxi(times, 1)
	magnification = 2 if times >= 4 and times % 2 == 0 else 1
	ui_scale = roundi(float(times) / magnification)
	canvas = Vector2i((window / magnification).ceil())
	pixel = float(_pixel_size) / ui_scale
	design = _view / pixel
