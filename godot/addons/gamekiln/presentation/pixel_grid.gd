class_name KilnPixelGrid
extends RefCounted
## Makes the window a small canvas, enlarged by a whole number, so that all that is drawn shares one grid of pixels.

## The menus need a canvas of this size, in the stock font.
## A game zoomed in further gets several canvas pixels to one art pixel.
const SMALLEST_CANVAS := Vector2(240, 135)
## In a game designed for this height or more, the font would be too small to read, and the HUD and menus are doubled.
const FINE_CANVAS_HEIGHT := 450
## A map that would leave the window half empty is enlarged, while this many tiles stay in view.
const FEWEST_TILES := Vector2(20, 11)
## An upright screen shows this share of the width that the game was designed for.
const UPRIGHT_SHARE := 0.6

## World pixels per canvas pixel.
var pixel: float
## The canvas that the game was designed for.
var design: Vector2
var canvas: Vector2i
## Device pixels per canvas pixel.
var magnification := 1
var ui_scale := 1
## The canvas is this many times as large as the window calls for. The HUD and menus grow to match.
var zoom_out := 1
## World pixels that must be in view whatever the window's shape, such as a room. An axis may be zero.
var whole := Vector2.ZERO
## The share of the window's height that touch controls hide.
var covered := 0.0

var _tile_size: int
var _smallest := SMALLEST_CANVAS * KilnText.bulk()


func _init(viewport: Vector2, zoom: float, pixel_size: int, tile_size: int) -> void:
	var shortfall := _smallest / (viewport / zoom / pixel_size)
	pixel = float(pixel_size) / nearest_po2(ceili(maxf(shortfall.x, shortfall.y)))
	design = viewport / zoom / pixel
	_tile_size = tile_size


## Chooses the canvas for a window, in device pixels, and a map, in world pixels.
func choose(window: Vector2, map: Vector2) -> void:
	var upright := window.y > window.x and design.x > design.y
	var wanted := window.x / (design.x * UPRIGHT_SHARE) if upright else _fit(window, design)
	var fewest := (FEWEST_TILES * _tile_size / pixel).min(design)
	var rounded := mini(roundi(wanted), floori(_fit(window, fewest)))
	var filling := floori(_fit(window, (map / pixel).max(fewest)))
	magnification = clampi(maxi(rounded, filling), 1, maxi(floori(_fit(window, _smallest)), 1))
	var usual := magnification
	if whole:
		# A sliver may be cut off: 17 rows of 32 pixels are a little more than a window of 540.
		var needed := (whole - Vector2.ONE * _tile_size / 2.0).maxf(0) / pixel
		magnification = clampi(floori(_fit(window * Vector2(1, 1 - covered), needed)), 1, usual)
	canvas = Vector2i((window / magnification).ceil())
	var fineness := 2 * minf(design.x, design.y) / FINE_CANVAS_HEIGHT
	if usual > magnification:
		# The text stays about as large as it would have been.
		fineness = maxf(fineness, 1) * usual / magnification + (0.5 if upright else 0.0)
	ui_scale = maxi(floori(minf(fineness, _fit(canvas, _smallest))), 1)


func apply(window: Window, map: Vector2) -> void:
	# With no display the window is a token 64 pixels.
	choose(Game.main.look.viewport if DisplayServer.get_name() == "headless" else window.size, map)
	# The last row and column hang over the window's edge; squeezing them in would make some pixels narrower.
	var target := Rect2(Vector2.ZERO, canvas * magnification)
	canvas *= zoom_out
	ui_scale *= zoom_out
	window.content_scale_mode = Window.CONTENT_SCALE_MODE_VIEWPORT
	window.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_IGNORE
	window.content_scale_size = canvas
	window.snap_2d_vertices_to_pixel = true
	RenderingServer.viewport_attach_to_screen(window.get_viewport_rid(), target, window.get_window_id())


func snap(point: Vector2) -> Vector2:
	return (point / pixel).round() * pixel


func _fit(window: Vector2, content: Vector2) -> float:
	return minf(window.x / content.x, window.y / content.y)
