extends Node2D
## Stands between two players for the camera to follow, and zooms out in whole steps to keep both in view.

const MOST_ZOOM_OUT := 4
## The view grows when they are this share of it apart, and shrinks again at the second share of the smaller view.
const GROW_AT := 0.76
const SHRINK_AT := 0.6
## Tiles that are shown beyond a second player who is in another room.
const ROOM_MARGIN := 3

var _presentation: KilnPresentation


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation


func _physics_process(_delta: float) -> void:
	follow()


func follow() -> void:
	var grid := _presentation.grid
	var first := _on_map(_presentation.view.followed())
	var apart := _on_map(_presentation.view.companion()) - first
	var covered: float = _presentation.touch_controls.covered_share() if _presentation.touch_controls else 0.0
	var usual := Vector2(grid.canvas) / grid.zoom_out * grid.pixel * Vector2(1, 1 - covered)
	var zoom_out := clampi(grid.zoom_out, _needed(apart, usual, GROW_AT), _needed(apart, usual, SHRINK_AT))
	# Past the widest view, the first player is the one who stays in it.
	var most := usual * MOST_ZOOM_OUT * GROW_AT
	position = first + apart.clamp(-most, most) / 2
	if zoom_out != grid.zoom_out:
		grid.zoom_out = zoom_out
		_presentation.fit_window()


## The first player's room, grown to hold the second.
func stretched(room: Rect2) -> Rect2:
	var second := _on_map(_presentation.view.companion())
	var outside := second - second.clamp(room.position, room.end)
	var most: float = ROOM_MARGIN * Game.main.tile_size
	return room.expand(second + (outside * 2).clampf(-most, most)).intersection(World.bounds)


## No more than shows all that the camera keeps to.
func _needed(apart: Vector2, usual: Vector2, share: float) -> int:
	var all := _presentation.camera.area().size if World.bounds.has_area() else Vector2.INF
	var times := (apart.abs() / share).min(all) / usual
	return clampi(ceili(maxf(times.x, times.y)), 1, MOST_ZOOM_OUT)


func _on_map(player: Node2D) -> Vector2:
	return player.position.clamp(World.bounds.position, World.bounds.end) if World.bounds.has_area() else player.position
