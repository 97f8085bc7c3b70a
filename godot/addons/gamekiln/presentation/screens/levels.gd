extends KilnMenu
## The level select: pages of numbered tiles, with the selected level's title below.

const TILE := Vector2(26, 22)
const TOUCH_TILE := Vector2(32, 28)
const MOST := Vector2i(10, 5)
const ARROW := 16

var _names: Array = Game.main.starts()
## Columns and rows of a page.
var _page := Vector2i.ONE
## The level that was last selected, which decides the page.
var _shown := 0
var _arrows: Dictionary[int, Rect2] = {}


func _ready() -> void:
	for level: String in _names:
		add(str(items.size() + 1), _start.bind(level))
		items[-1].enabled = presentation.save.is_open(level)
	add_back()
	var last: String = presentation.save.progress.get("level", "") if _is_on_title() else GameState.level
	selected = maxi(_names.find(Game.main.start_for(last)), 0)
	_shown = selected


func _draw() -> void:
	shade(0.55)
	var tile := TOUCH_TILE if presentation.device == "touch" else TILE
	tile = tile.max(Vector2(KilnText.width(str(_names.size())) + 10, KilnText.capital() + 15))
	var foot := 24 + KilnText.growth() + row_height()
	var fitting := Vector2i((size - Vector2(2 * ARROW + 16, head_height() + foot + 4)) / tile).clamp(Vector2i.ONE, MOST)
	_page.x = mini(fitting.x, _names.size())
	_page.y = mini(fitting.y, ceili(float(_names.size()) / _page.x))
	var grid := Rect2(Vector2.ZERO, Vector2(_page) * tile)
	var heading := KilnUi.word("levels")
	var width := clampf(maxf(KilnText.width(heading, 2) + 24, grid.size.x + 2 * ARROW + 12), 170, size.x)
	var panel := Rect2(Vector2.ZERO, Vector2(width, head_height() + grid.size.y + foot + 4))
	panel.position = ((size - panel.size) / 2).round()
	grid.position = Vector2(roundf((size.x - grid.size.x) / 2), panel.position.y + head_height())
	draw_panel(panel, heading)
	_draw_tiles(grid, tile)
	_draw_arrows(grid)
	var title := KilnText.shortened(_title(), width - 16)
	KilnText.draw(self, title, Vector2(size.x / 2, grid.end.y + 7), KilnUi.color("text"), 1, KilnText.CENTER)
	var back := clampf(KilnText.width(items[-1].label) + 2 * INDENT, 80, width - 14)
	draw_item(items.size() - 1, grid.end.y + 21 + KilnText.growth(), back)


func row_height() -> int:
	return row_of(TOUCH_ROW if presentation.device == "touch" and size.y >= 160 else ROW)


func _is_on_title() -> bool:
	return GameState.phase == "title"


## The first level of the page that is showing.
func _first() -> int:
	if selected < _names.size():
		_shown = selected
	return _shown - _shown % (_page.x * _page.y)


func _title() -> String:
	if selected == _names.size():
		return ""
	if not items[selected].enabled:
		return KilnUi.word("locked")
	return Game.main.look.titles.get(_names[selected], KilnUi.word("level", {"number": selected + 1}))


func _draw_tiles(grid: Rect2, tile: Vector2) -> void:
	var first := _first()
	for index in _names.size():
		var item := items[index]
		item.rect = Rect2()
		if index < first or index >= first + _page.x * _page.y:
			continue
		item.rect = Rect2(grid.position + Vector2(index % _page.x, floori(float(index - first) / _page.x)) * tile, tile)
		var box := item.rect.grow(-1)
		KilnUi.draw_box(self, "selection", box, 1.0 if item.enabled or index == selected else 0.3)
		if index == selected:
			draw_rect(box.grow(0.5), KilnUi.color("accent"), false, 1)
		if not item.enabled:
			KilnUi.draw_centered(self, KilnUi.icon("lock"), box.get_center(), Color(0.7, 0.7, 0.8))
			continue
		var is_finished := presentation.save.is_finished(_names[index])
		var tint := KilnUi.color("accent" if index == selected else "good" if is_finished else "text")
		var up := (6 if is_finished else 4) + floori(KilnText.growth() / 2.0)
		KilnText.draw(self, item.label, box.get_center() - Vector2(0, up), tint, 1, KilnText.CENTER)
		if is_finished:
			KilnText.draw(self, "✓", box.end - Vector2(8, 8 + KilnText.growth()), KilnUi.color("good"))


func _draw_arrows(grid: Rect2) -> void:
	_arrows.clear()
	if _first() > 0:
		_arrows[-1] = Rect2(grid.position.x - ARROW - 6, grid.position.y, ARROW + 6, grid.size.y)
	if _first() + _page.x * _page.y < _names.size():
		_arrows[1] = Rect2(grid.end.x, grid.position.y, ARROW + 6, grid.size.y)
	for side in _arrows:
		KilnUi.draw_centered(
			self, KilnUi.icon("left" if side < 0 else "right"), _arrows[side].get_center() - Vector2(side * 2, 0)
		)


func _turn(pages: int) -> void:
	_select(clampi(_first() + pages * _page.x * _page.y, 0, _names.size() - 1))


## Sideways off a page turns it. Above the first row and below the last is Back.
func _move(direction: Vector2i) -> void:
	var first := _first()
	var last := mini(first + _page.x * _page.y, _names.size()) - 1
	var column := selected % _page.x
	if selected > last and direction.x:
		_turn(direction.x if _arrows.has(direction.x) else 0)
	elif selected > last:
		_select(first if direction.y > 0 else last)
	elif direction.y:
		var next := selected + direction.y * _page.x
		_select(_names.size() if next < first or next - column > last else mini(next, last))
	elif column == (0 if direction.x < 0 else _page.x - 1) and _arrows.has(direction.x):
		_select(mini(selected + direction.x * (_page.x * _page.y - _page.x + 1), _names.size() - 1))
	else:
		_select(clampi(selected + direction.x, 0, _names.size() - 1))


func _point(event: InputEvent) -> bool:
	for side in _arrows:
		if wheel(event) == side or (is_tap(event) and _arrows[side].has_point(event.position)):
			_turn(side)
			return true
	return super(event)


func _start(level: String) -> void:
	Game.new_run(level, null, presentation.save.start_of(level))


func _back() -> void:
	presentation.show_screen("title" if _is_on_title() else "pause")
