extends KilnView
## Shows a bubble shooter: the whole well on the screen, each shot as it happens, and how the level ended.

const Show := preload("show.gd")
const Signs := preload("signs.gd")

var show: Show


## Enlarges the picture by the largest whole number at which the whole well is in view.
class Grid:
	extends KilnPixelGrid

	## Canvas pixels above the well for the HUD, on a screen with no room beside it.
	const HEADING := 30
	## The share of an upright screen's width that the touch buttons take of its height.
	const TOUCH_PAD := 0.62
	## A well that is too large even so is shrunk, unless only its lintel and the ground would be cut off.
	const SLIVER := 1.04

	func choose(window: Vector2, map: Vector2) -> void:
		super(window, map)
		if not map.is_finite():
			return
		var usual := magnification * ui_scale
		var room := window - Vector2(0, window.x * TOUCH_PAD if window.y > window.x * 1.3 else 0.0)
		var needed := map / pixel + Vector2(0, HEADING if window.y > window.x else 0)
		magnification = maxi(floori(_fit(room, needed)), 1)
		zoom_out = ceili(1 / minf(_fit(room, needed) * SLIVER, 1))
		canvas = Vector2i((window / magnification).ceil())
		ui_scale = maxi(floori(float(usual) / magnification), 1)


## The scenery beside the well is not dimmed.
class Camera:
	extends KilnCamera

	func _draw() -> void:
		pass


func _ready() -> void:
	presentation.add_to_ui(Signs.new(presentation))
	Game.level_loaded.connect(_on_level_loaded)


func new_grid() -> KilnPixelGrid:
	var main := Game.main
	return Grid.new(main.look.viewport, main.zoom, main.look.pixel_size, main.tile_size)


func new_camera() -> KilnCamera:
	return Camera.new(presentation)


func box_of(entity: Node) -> Rect2:
	return Rect2(entity.position, Vector2.ZERO).grow(Game.main.tile_size / 2.0)


func is_behind() -> bool:
	return show.is_busy()


func score() -> int:
	return GameState.score - show.points_to_come() if is_instance_valid(show) else GameState.score


func pick(point: Vector2) -> Dictionary:
	var thing: Node2D = World.launcher if World.is_on_launcher(point) else World.entity_at(point)
	if thing == null:
		return {}
	return {"entity": thing.kind, "placement": "", "x": thing.position.x, "y": thing.position.y, "box": box_of(thing)}


func hints() -> Array[Array]:
	var keys := "%s %s/%s" % [KilnUi.word("mouse"), KilnBindings.shown("left", false), KilnBindings.shown("right", false)]
	return [[KilnUi.word("aim"), keys, KilnUi.word("stick")], hint("fire")]


func _on_level_loaded(level: KilnLevel) -> void:
	if is_instance_valid(show):
		show.free()
	show = Show.new(presentation)
	level.add_child(show)
