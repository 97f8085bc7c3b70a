class_name KilnDeckMap
extends RefCounted
## The act's rooms and the ways between them: from left to right, or upward on an upright screen.

const PAPER := Color("dcc494")
const STAIN := Color("c4a674")
const FAINT := Color("9c7c54")
const TRODDEN := Color("b02c40")
const OPEN := Color("3c2838")
const LANES := 5
## Rows are at least this far apart. A map that is longer than the paper is turned like pages.
const LEAST_STEP := 44.0
const WALK_TIME := 0.28
const KINDS: Array[String] = ["fight", "elite", "event", "shop", "rest", "treasure"]

## By how many rows the player has turned it.
var scrolled := 0

var _table: KilnDeckTable
var _pen: KilnDeckPen
var _field: Rect2
var _first := 0
var _rows := 1
## The row and the column that the hero is walking to, and since when.
var _walk := []


func _init(table: KilnDeckTable) -> void:
	_table = table
	_pen = table.pen


func walk_to(row: int, column: int) -> void:
	_walk = [row, column, _table.age, _table.show.run]


func paint() -> void:
	var run := _table.show.run
	var upright := _table.is_upright()
	var room := _table.room()
	_table.shade(0.45)
	var top := room.position.y + (30 if not upright else 26)
	var paper := Rect2(12, top, room.size.x - 24, room.end.y - top - (56 if upright else 34))
	_paint_paper(paper)
	var title := KilnUi.word("map") if _table.opened else KilnUi.word("choose_room")
	_pen.heading(title, Vector2(room.size.x / 2, top - 15), room.size.x * (0.9 if upright else 0.5))
	_field = paper.grow_individual(-30, -52, -30, -46) if upright else paper.grow_individual(-50, -20, -48, -20)
	_rows = mini(run.map.size(), floori((_field.size.y if upright else _field.size.x) / LEAST_STEP) + 1)
	var usual := clampi(run.row - 1, 0, run.map.size() - _rows)
	_first = clampi(usual + scrolled, 0, run.map.size() - _rows)
	scrolled = _first - usual
	var ahead := _reachable(run)
	for row in range(_first, _first + _rows - 1):
		for column: int in run.map[row].size():
			for next: int in run.map[row][column].next:
				_paint_way(run, Vector2i(row, column), next, ahead)
	for row in range(_first, _first + _rows):
		for column: int in run.map[row].size():
			_paint_room(run, row, column, ahead.has(Vector2i(row, column)))
	_paint_hero(run)
	_paint_legend(run, paper)
	for way: int in [-1, 1]:
		if _first > 0 if way < 0 else _first + _rows < run.map.size():
			var at := Vector2(paper.end.x - 40 + way * 14, paper.end.y - 24)
			var text := ("↓" if way < 0 else "↑") if upright else ("←" if way < 0 else "→")
			_table.button(
				"page:%d" % way, Rect2(at, Vector2(24, 20)), text, Color("8a6040"), func() -> void: scrolled += way * 4
			)


func _paint_paper(paper: Rect2) -> void:
	_pen.panel(paper, Color("6a4630"), STAIN)
	_pen.slab(paper.grow(-4), STAIN.lerp(PAPER, 0.5))
	_pen.slab(paper.grow(-8), PAPER)
	var chart := _pen.picture("chart")
	var inside := paper.grow(-8)
	for top in range(0, int(inside.size.y), chart.get_height()):
		for left in range(0, int(inside.size.x), chart.get_width()):
			var part := chart.get_size().min(inside.size - Vector2(left, top))
			_table.draw_texture_rect_region(
				chart, Rect2(inside.position + Vector2(left, top), part), Rect2(Vector2.ZERO, part)
			)
	for side in 2:
		var roll := Rect2(paper.position.x - 5 + side * paper.size.x, paper.position.y - 4, 10, paper.size.y + 8)
		if _table.is_upright():
			roll = Rect2(paper.position.x - 4, paper.position.y - 5 + side * paper.size.y, paper.size.x + 8, 10)
		_pen.panel(roll, Color("6a4630"), STAIN)
		_pen.slab(roll.grow_individual(-2, -2, -5, -5), PAPER.lightened(0.3))


## The rooms that can still be come to, as (row, column).
func _reachable(run: KilnCardRun) -> Dictionary:
	var found := {}
	var columns: Array = run.map[run.row][run.column].next if run.row >= 0 else range(run.map[0].size())
	for row in range(run.row + 1, run.map.size()):
		var next := []
		for column: int in columns:
			if not found.has(Vector2i(row, column)):
				found[Vector2i(row, column)] = true
				next.append_array(run.map[row][column].next)
		columns = next
	return found


func _place(row: int, column: int) -> Vector2:
	var run := _table.show.run
	var along := float(row - _first) / maxi(_rows - 1, 1)
	var across := 0.5
	var wobble := Vector2.ZERO
	if row >= 0 and run.map[row][column].kind != "boss":
		across = (run.map[row][column].lane + 0.3) / (LANES - 0.4)
		wobble = Vector2(sin(row * 12.9 + column * 7.1), cos(row * 5.3 + column * 9.7)) * 4
	if row < 0:
		along = 0.0
		wobble = Vector2(0, 30) if _table.is_upright() else Vector2(-30, 0)
	return (
		(
			_field.position
			+ _field.size * (Vector2(across, 1 - along) if _table.is_upright() else Vector2(along, across))
			+ wobble
		)
		. round()
	)


func _paint_way(run: KilnCardRun, from: Vector2i, next: int, ahead: Dictionary) -> void:
	var was_there: bool = from.x <= run.row and run.trail[from.x] == from.y
	var color := OPEN if ahead.has(from) or (was_there and from.x == run.row) else Color(FAINT, 0.7)
	if was_there and from.x < run.row and run.trail[from.x + 1] == next:
		color = TRODDEN
	var start := _place(from.x, from.y)
	var end := _place(from.x + 1, next)
	for far in range(14, int(start.distance_to(end)) - 12, 5):
		_table.draw_rect(Rect2(start.move_toward(end, far).round() - Vector2.ONE, Vector2(2, 2)), color)


func _paint_room(run: KilnCardRun, row: int, column: int, is_ahead: bool) -> void:
	var kind: String = run.map[row][column].kind
	var at := _place(row, column)
	var offer := -1
	if run.screen == "map" and row == run.row + 1:
		offer = run.offers.find_custom(func(each: Dictionary) -> bool: return each.index == column)
	var id := "offer:%d" % offer if offer >= 0 else "room:%d:%d" % [row, column]
	var radius := Vector2.ONE * (25 if kind == "boss" else 14)
	var was_there: bool = row <= run.row and run.trail[row] == column
	if offer >= 0:
		_pen.oval(at, radius + Vector2.ONE * (4 + roundf(sin(_table.age * 5) * 1.5)), Color("fff4c0"))
	if is_ahead or was_there:
		_pen.oval(at + Vector2(0, 1), radius + Vector2.ONE, TRODDEN if was_there else OPEN)
		_pen.oval(at, radius, KilnDeckPen.GOLD if offer >= 0 else PAPER if was_there else Color("a07850"))
		_pen.oval(
			at,
			radius - Vector2(2, 2),
			PAPER if was_there else Color("5a2438") if kind in ["boss", "elite"] else Color("3c3458")
		)
	_pen.icon("room/" + kind, at, 1, Color(1, 1, 1, 1.0 if is_ahead else 0.6 if was_there else 0.35))
	var tips := func() -> Array: return [KilnDeckTips.of_word("room_" + kind)]
	var spot := _table.spot(id, Rect2(at - radius, radius * 2).grow(3), Callable(), tips)
	spot.for_keys = offer >= 0
	spot.primary = offer >= 0
	if offer >= 0:
		spot.act = _table.controls.send.bind(offer)
		# Its tip would hide the way ahead.
		spot.tips = Callable()
		if _table.is_focused(id):
			_pen.brackets(spot.rect.grow(3), TRODDEN)


func _paint_hero(run: KilnCardRun) -> void:
	if run.row >= _first + _rows or run.row < _first - int(_first == 0):
		return
	var at := _place(run.row, run.column)
	if _walk and _walk[3] == run:
		at = at.lerp(_place(_walk[0], _walk[1]), minf((_table.age - _walk[2]) / WALK_TIME, 1))
	_pen.icon("token/" + GameState.level, at - Vector2(0, 5 + roundf(sin(_table.age * 4))))


func _paint_legend(run: KilnCardRun, paper: Rect2) -> void:
	var has := func(kind: String) -> bool:
		return run.map.any(
			func(row: Array) -> bool: return row.any(func(each: Dictionary) -> bool: return each.kind == kind)
		)
	var at := Vector2(paper.position.x + 14, paper.end.y + 19)
	for kind: String in KINDS.filter(has):
		var text := KilnUi.word("room_" + kind)
		if at.x + KilnText.width(text) + 14 > paper.end.x - (76 if _table.opened else 0):
			at = Vector2(paper.position.x + 14, at.y + 24)
		_pen.icon("room/" + kind, at)
		_pen.label(text, at + Vector2(14, 0), KilnDeckPen.DIM, KilnText.LEFT)
		at.x += KilnText.width(text) + 36
