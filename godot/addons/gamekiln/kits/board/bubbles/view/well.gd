extends Node2D
## What stands behind the bubbles: the glass, its posts and lintel, the ceiling on its chains, and the line.

const DOTS := 16.0
const ROW := DOTS * KilnHexes.ROW_HEIGHT
const POST := 7.0
const PRESS := 6.0
const INK := Color("1d1430")
## From dark to light.
const WOOD: Array[Color] = [Color("5a3220"), Color("8a5230"), Color("b87843"), Color("e0a566")]
const IRON: Array[Color] = [Color("3c3f5c"), Color("687091"), Color("9aa5c4"), Color("d5ddf0")]
const GLASS_TOP := Color(0.08, 0.06, 0.2, 0.9)
const GLASS_FOOT := Color(0.16, 0.13, 0.36, 0.62)
const BANDS := 12

var _show: Node2D
var _level: Dictionary = World.shooter.level
var _size := Vector2(_level.width, World.floor_height()) * DOTS


func _init(show: Node2D) -> void:
	_show = show


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	_draw_glass()
	_draw_line()
	_draw_ceiling()
	for x: float in [-POST, _size.x]:
		_draw_beam(Rect2(x, -PRESS, POST, _size.y + PRESS), WOOD)
		for y in range(14, int(_size.y) - 36, 42):
			draw_rect(Rect2(x + 3, y, 1, 9), WOOD[1])
			_draw_beam(Rect2(x, y + 22, POST, 4), IRON)
		_draw_beam(Rect2(x - 1, _size.y - 7, POST + 2, 7), IRON)
	_draw_beam(Rect2(-POST - 1, -PRESS - 9, _size.x + 2 * POST + 2, 9), WOOD)
	_draw_lamps()


func _draw_glass() -> void:
	for band in BANDS:
		var top := roundf(_size.y * band / BANDS)
		var strip := Rect2(0, top, _size.x, roundf(_size.y * (band + 1) / BANDS) - top)
		draw_rect(strip, GLASS_TOP.lerp(GLASS_FOOT, pow(float(band) / (BANDS - 1), 2)))
	# Faint bubbles rise behind the glass.
	for index in 14:
		var rise: float = fposmod(index * 0.37 - _show.age * (0.018 + 0.004 * (index % 5)), 1.0)
		var at := Vector2(10 + fposmod(index * 0.618, 1.0) * (_size.x - 20) + sin(rise * 14 + index) * 3, rise * _size.y)
		draw_arc(at.round(), 2 + index % 4, 0, TAU, 12, Color(0.7, 0.8, 1, 0.16 * sin(rise * PI)))


func _draw_line() -> void:
	var y: float = _level.depth * ROW + 3
	var is_near: bool = _show.spare_rows() < 2
	var pulse: float = 1.0 if _show.is_calm() else 0.65 + 0.35 * sin(_show.age * 7)
	for glow: int in 5 if is_near else 0:
		draw_rect(Rect2(0, y - 3 * (glow + 1), _size.x, 3), KilnUi.color("bad", pulse * (0.25 - 0.05 * glow)))
	for x in range(2, int(_size.x), 8):
		draw_rect(Rect2(x, y, 4, 1), KilnUi.color("bad", pulse) if is_near else Color(1, 1, 1, 0.35))


func _draw_ceiling() -> void:
	var foot := roundf(_show.lowered * ROW)
	draw_rect(Rect2(0, -PRESS, _size.x, foot), INK)
	for share: float in [0.18, 0.5, 0.82]:
		var x := roundf(_size.x * share)
		for y in range(int(foot - PRESS) - 6, -int(PRESS) - 6, -6):
			draw_rect(Rect2(x - 2, y, 5, 5), IRON[1])
			draw_rect(Rect2(x - 1, y + 1, 3, 3), INK)
			draw_rect(Rect2(x, y + 3, 1, 5), IRON[2])
	_draw_beam(Rect2(0, foot - PRESS, _size.x, PRESS), IRON)
	for x in range(7, int(_size.x), 16):
		draw_rect(Rect2(x, foot - 4, 2, 2), IRON[0])


## One goes out at each miss. The ceiling comes down with the last.
func _draw_lamps() -> void:
	var count: int = _level.descend_after
	var gap := minf(10, floorf((_size.x - 8) / maxi(count, 1)))
	var left: int = count - _show.board.misses
	var plate := Rect2(roundf((_size.x - count * gap) / 2) - 2, -PRESS - 8, count * gap + 4, 7)
	if count:
		draw_rect(plate, INK)
	for index in count:
		var color := KilnUi.color("bad" if left == 1 else "accent") if index < left else IRON[0]
		var lamp := Rect2(plate.position + Vector2(3 + index * gap, 1), Vector2(maxf(gap - 2, 1), 5))
		draw_rect(lamp, color)
		draw_rect(Rect2(lamp.position, Vector2(lamp.size.x, 1)), color.lightened(0.6 if index < left else 0.1))


## Outlined, and lit from the top left.
func _draw_beam(box: Rect2, shades: Array[Color]) -> void:
	draw_rect(box.grow(1), INK)
	draw_rect(box, shades[0])
	draw_rect(Rect2(box.position, box.size - Vector2.ONE), shades[3])
	draw_rect(box.grow(-1), shades[1])
	draw_rect(Rect2(box.position + Vector2.ONE, box.size - Vector2(3, 3)), shades[2])
