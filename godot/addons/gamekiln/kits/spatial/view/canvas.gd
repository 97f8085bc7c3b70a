extends RefCounted
## The flat canvas that lies over the picture. A point of the "2D world" is a pixel of the window.


## Has every pixel of the window, for the sake of the 3D. The HUD and the menus are enlarged as much as they are in 2D.
class Grid:
	extends KilnPixelGrid

	func _init(viewport: Vector2) -> void:
		super(viewport, 1, 2, 16)
		pixel = 1

	func choose(window: Vector2, map: Vector2) -> void:
		super(window, map)
		ui_scale *= magnification
		magnification = 1
		canvas = Vector2i(window)


## Stays where it is. It only keeps the `trauma` by which the rig shakes.
class StillCamera:
	extends KilnCamera

	func _physics_process(delta: float) -> void:
		trauma = maxf(trauma - SHAKE_FADE * delta, 0)
		_place()

	func _draw() -> void:
		pass

	func enter(_level: KilnLevel) -> void:
		_place()

	func _place() -> void:
		view = Rect2(Vector2.ZERO, _presentation.grid.canvas)
