class_name KilnDeckEffects
extends RefCounted
## What passes over the table: numbers that pop, captions, sparks, slashes, things in flight and banners.

const MOST := 240

var _table: KilnDeckTable
var _pen: KilnDeckPen
## Each has its `age`, its `life`, and a Callable that paints it at a share of that.
var _passing: Array[Dictionary] = []
var _dice := RandomNumberGenerator.new()


func _init(table: KilnDeckTable, pen: KilnDeckPen) -> void:
	_table = table
	_pen = pen
	_dice.seed = 0  # A screenshot is the same each time.


func clear() -> void:
	_passing = []


func is_moving() -> bool:
	return not _passing.is_empty()


func advance(delta: float) -> void:
	for each in _passing:
		each.age += delta
	_passing = _passing.filter(func(each: Dictionary) -> bool: return each.age < each.life)


func paint() -> void:
	for is_text: bool in [false, true]:
		for each in _passing:
			if each.age >= 0 and each.has("kind") == is_text:
				each.paint.call(each.age / each.life)
	_pen.canvas.draw_set_transform(Vector2.ZERO)


func number(text: String, at: Vector2, tint: Color, is_large := false) -> void:
	var drift := Vector2(_dice.randf_range(-26, 26), -_dice.randf_range(34, 46))
	var pop := func(share: float) -> void:
		var place := at + drift * (1 - pow(1 - share, 3))
		_pen.canvas.draw_set_transform(place.round(), 0, Vector2.ONE * (1 + maxf(1 - share * 7, 0) * 1.2))
		var color := Color.WHITE.lerp(tint, minf(share * 8, 1))
		_pen.label(
			text, Vector2.ZERO, Color(color, minf((1 - share) * 4, 1)), KilnText.CENTER, INF, 4 if is_large else 2
		)
		_pen.canvas.draw_set_transform(Vector2.ZERO)
	_add(0.9, pop, {"kind": "number"})


## A few words that rise. Those that come together stand one under another.
func caption(text: String, at: Vector2, tint: Color, icon := "") -> void:
	var near := func(each: Dictionary) -> bool: return each.get("at") == at and each.age < 0.5
	var shown := KilnText.shortened(text, _table.size.x - 48)
	var half := KilnText.width(shown) / 2.0
	var start := Vector2(clampf(at.x, half + 24, _table.size.x - half - 4), at.y + _passing.filter(near).size() * 12)
	var rise := func(share: float) -> void:
		var place := start - Vector2(0, 22 * (1 - pow(1 - share, 2)))
		var alpha := minf((1 - share) * 4, 1)
		_pen.icon(icon, place - Vector2(half + 12, 0), 1, Color(1, 1, 1, alpha))
		_pen.label(shown, place, Color(tint, alpha))
	_add(1.1, rise, {"kind": "caption", "at": at})


func emblem(icon: String, at: Vector2) -> void:
	var swell := func(share: float) -> void:
		_pen.icon(icon, at, 1.2 + sqrt(share) * 1.4, Color(1.3, 1.3, 1.3, minf((1 - share) * 2, 0.9)))
	_add(0.45, swell)


## With a negative `fall`, they rise.
func sparks(at: Vector2, color: Color, count: int, fall: float) -> void:
	for _spark in count:
		var speed := Vector2.from_angle(_dice.randf() * TAU) * _dice.randf_range(20, 70 if fall < 0 else 130)
		var life := _dice.randf_range(0.3, 0.6)
		var fly := func(share: float) -> void:
			var seconds := share * life
			var place := at + speed * seconds * (1 - share / 3) + Vector2(0, fall * seconds * seconds / 2)
			var side := ceilf(3 * (1 - share))
			_pen.canvas.draw_rect(Rect2(place.round(), Vector2(side, side)), color.lightened(0.6 * (1 - share)))
		_add(life, fly)


func slash(at: Vector2, leftward: bool) -> void:
	var angle := _dice.randf_range(0.5, 1.1)
	var cut := func(share: float) -> void:
		var head := lerpf(-10, 46, minf(share * 3, 1))
		var tail := lerpf(-46, 40, share * share)
		var belly := lerpf(tail, head, 0.65)
		_pen.canvas.draw_set_transform(at, PI - angle if leftward else angle)
		for layer: Array in [[8.0, Color("ff9a4a")], [4.0, Color.WHITE]]:
			var thick: float = layer[0] * (1.05 - share)
			var blade := [Vector2(tail, 0), Vector2(belly, -thick), Vector2(head, 0), Vector2(belly, thick / 2)]
			_pen.canvas.draw_colored_polygon(PackedVector2Array(blade), layer[1])
		_pen.canvas.draw_set_transform(Vector2.ZERO)
	_add(0.22, cut)


func fling(icon: String, from: Vector2, to: Vector2, delay := 0.0) -> void:
	var fly := func(share: float) -> void:
		_pen.icon(icon, from.lerp(to, smoothstep(0, 1, share)) - Vector2(0, sin(share * PI) * 36))
	_add(0.35, fly, {"age": -delay})


func banner(text: String, is_good: bool) -> void:
	_passing = _passing.filter(func(each: Dictionary) -> bool: return each.get("kind") != "banner")
	var tint := KilnDeckPen.GOLD if is_good else KilnDeckPen.RED
	var cross := func(share: float) -> void:
		var open := minf(minf(share, 1 - share) * 7, 1)
		var middle := Vector2(_table.size.x / 2, maxf(_table.stage.ground() - 128, _table.bar.foot() + 22))
		var band := Rect2(-8, middle.y - 15 * open, _table.size.x + 16, 30 * open)
		_pen.canvas.draw_rect(band, Color(KilnDeckPen.INK, 0.7))
		for y: float in [band.position.y, band.end.y]:
			_pen.canvas.draw_rect(Rect2(-8, y, band.size.x, 1), Color(tint, 0.7 * open))
		_pen.heading(text, middle - Vector2(pow(share * 2 - 1, 5) * 90, 0), _table.size.x - 16, Color(tint, open))
	_add(0.85, cross, {"kind": "banner"})


func _add(life: float, painter: Callable, more := {}) -> void:
	if _passing.size() < MOST:
		_passing.append(more.merged({"age": 0.0, "life": life, "paint": painter}))
