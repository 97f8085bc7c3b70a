extends KilnMenu
## The menu of choices that is open. Like a conversation, it changes the game only by answering.

const NARROWEST := 150
const WIDEST := 320
const ICON := 20
const ICON_ROW := 18
const PADDING := 7
const MORE := 12
const DETAIL_LINES := 3
## It may open in the middle of a fight, with buttons being pressed.
const DELAY := 0.35

var _menu: Dictionary = Game.menus.menu()
var _options: Array = Game.menus.offered.map(func(index: int) -> Dictionary: return _menu.options[index])
## The rows that are showing, of a list that is too long for the screen.
var _top := 0
var _rows := 1
var _more: Dictionary[int, Rect2] = {}
var _has_details := false
var _has_icons := false
var _tapped := -1


func _ready() -> void:
	ready_at = DELAY
	_refresh()
	selected = maxi(items.find_custom(func(item: Item) -> bool: return item.enabled), 0)


func _process(delta: float) -> void:
	visible = GameState.phase == "playing"
	_refresh()
	super(delta)


func _draw() -> void:
	shade(0.4)
	var width := _panel_width()
	var inner := width - 2 * PADDING
	var title := Game.main.text(_menu.title)
	var text := _lines(Game.main.text(_menu.text), inner - 8)
	var details: Array = _options.map(
		func(option: Dictionary) -> PackedStringArray: return _lines(Game.main.text(option.detail), inner - 8)
	)
	var detail_lines: int = details.map(func(lines: PackedStringArray) -> int: return lines.size()).max()
	var above := head_height() if title else PADDING + 2
	var head := above + text.size() * KilnText.line_height() + (16 + KilnText.growth() if _menu.currency != null else 0)
	var foot := PADDING + (detail_lines * KilnText.line_height() + 6 if detail_lines else 0)
	_rows = items.size()
	if head + _rows * row_height() + foot > size.y:
		_rows = clampi(floori((size.y - head - foot - 2 * MORE) / row_height()), 1, items.size())
	var margin := MORE if _rows < items.size() else 0
	var panel := Rect2(Vector2.ZERO, Vector2(width, head + _rows * row_height() + 2 * margin + foot))
	panel.position = ((size - panel.size) / 2).round()
	draw_panel(panel, title)
	var list := Rect2(panel.position + Vector2(PADDING, head + margin), Vector2(inner, _rows * row_height()))
	KilnText.draw_lines(self, text, Vector2(size.x / 2, panel.position.y + above + 1))
	if _menu.currency != null:
		var purse := KilnText.width(Game.main.text(_menu.currency)) + _coin().get_width() + 2
		var right := Vector2(roundf((size.x + purse) / 2), list.position.y - margin - 13 - KilnText.growth())
		_draw_amount(_menu.currency, right, KilnUi.color("accent"), true)
	_draw_list(list)
	if detail_lines:
		draw_rect(Rect2(list.position.x + 4, list.end.y + margin + 2, inner - 8, 1), KilnUi.color("faint"))
		if selected < details.size():
			KilnText.draw_lines(self, details[selected], Vector2(size.x / 2, list.end.y + margin + 8))


func row_height() -> int:
	return row_of(TOUCH_ROW if presentation.device == "touch" else ICON_ROW if _has_icons else ROW)


## Prices and conditions change as things are bought.
func _refresh() -> void:
	_has_back = Game.menus.can_choose(_options.size())
	items.resize(mini(items.size(), _options.size() + int(_has_back)))
	for choice in _options.size() + int(_has_back):
		if choice == items.size():
			add(KilnUi.word("leave"), Game.answer.bind(choice))
		if choice < _options.size():
			items[choice].label = Game.main.text(_options[choice].text)
			items[choice].enabled = Game.menus.can_choose(choice)
			_has_details = _has_details or Game.main.text(_options[choice].detail) != ""
			_has_icons = _has_icons or KilnUi.has_icon(Game.main.text(_options[choice].icon))
	selected = mini(selected, items.size() - 1)


func _lines(text: String, limit: float) -> PackedStringArray:
	var most := DETAIL_LINES if size.y < 200 * KilnText.bulk() else 2 * DETAIL_LINES
	return KilnText.wrap_lines(text, limit).slice(0, most) if text else PackedStringArray()


func _panel_width() -> float:
	var widest := KilnText.width(Game.main.text(_menu.title), 2) + 10.0
	for text: Variant in [_menu.text] + _options.map(func(option: Dictionary) -> Variant: return option.detail):
		widest = maxf(widest, minf(KilnText.width(Game.main.text(text)) + 8, WIDEST * KilnText.bulk() * 0.7))
	for index in items.size():
		widest = maxf(widest, _indent() + KilnText.width(items[index].label) + _price_width(index) + INDENT)
	return minf(clampf(widest + 2 * PADDING, NARROWEST, WIDEST * KilnText.bulk()), size.x - 4)


func _indent() -> float:
	return INDENT + (ICON if _has_icons else 0)


func _price_width(index: int) -> float:
	if index >= _options.size() or _options[index].price == null:
		return 0
	var icon := _coin()
	return KilnText.width(Game.main.text(_options[index].price)) + 6 + (icon.get_width() + 2 if icon else 0)


func _coin() -> Texture2D:
	var icon := Game.main.text(_menu.icon)
	return KilnUi.icon(icon if KilnUi.has_icon(icon) else "coin")


func _draw_list(list: Rect2) -> void:
	_top = clampi(clampi(_top, selected - _rows + 1, selected), 0, items.size() - _rows)
	for index in items.size():
		items[index].rect = Rect2()
		if index >= _top and index < _top + _rows:
			items[index].rect = Rect2(
				list.position + Vector2(0, (index - _top) * row_height()), Vector2(list.size.x, row_height())
			)
			_draw_row(index)
	_more.clear()
	if _top > 0:
		_more[-1] = Rect2(list.position.x, list.position.y - MORE, list.size.x, MORE)
	if _top + _rows < items.size():
		_more[1] = Rect2(list.position.x, list.end.y, list.size.x, MORE)
	for side in _more:
		KilnUi.draw_centered(self, KilnUi.icon("up" if side < 0 else "down"), _more[side].get_center())


func _draw_row(index: int) -> void:
	var item := items[index]
	var pen := draw_selection(index)
	var tint := KilnUi.color("accent" if index == selected else "text")
	if not item.enabled:
		tint = KilnUi.color("dim", 0.75) if index == selected else KilnUi.color("faint")
	var label := KilnText.shortened(item.label, item.rect.size.x - _indent() - _price_width(index) - 4)
	KilnText.draw(self, label, pen + Vector2(_indent(), 0), tint)
	if index >= _options.size():
		return
	var icon := Game.main.text(_options[index].icon)
	if KilnUi.has_icon(icon):
		var centre := Vector2(pen.x + INDENT + ICON / 2.0 - 2, item.rect.get_center().y)
		KilnUi.draw_centered(self, KilnUi.icon(icon), centre, Color(1, 1, 1, 1.0 if item.enabled else 0.4))
	if _options[index].price != null:
		var is_too_dear := not item.enabled and Game.main.holds(_options[index].allowed)
		_draw_amount(
			_options[index].price,
			Vector2(item.rect.end.x - 5, pen.y),
			KilnUi.color("bad") if is_too_dear else tint,
			item.enabled
		)


func _draw_amount(expression: int, right: Vector2, tint: Color, is_bright: bool) -> void:
	var icon := _coin()
	var centre := right + Vector2(-icon.get_width(), KilnText.capital()) / 2
	KilnUi.draw_centered(self, icon, centre, Color(1, 1, 1, 1.0 if is_bright else 0.4))
	KilnText.draw(self, Game.main.text(expression), right - Vector2(icon.get_width() + 2, 0), tint, 1, KilnText.RIGHT)


func _point(event: InputEvent) -> bool:
	for side in _more:
		if wheel(event) == side or (is_tap(event) and _more[side].has_point(event.position)):
			_top = clampi(_top + side * (1 if wheel(event) else _rows), 0, items.size() - _rows)
			_select(clampi(selected, _top, _top + _rows - 1))
			return true
	# A finger cannot hover, so its first tap shows an option's details and its second takes it.
	if _has_details and event is InputEventScreenTouch and event.is_pressed():
		var touched := items.find_custom(func(item: Item) -> bool: return item.rect.has_point(event.position))
		if touched >= 0 and touched < _options.size() and touched != _tapped:
			_tapped = touched
			_select(touched)
			return true
	return super(event)


func _back() -> void:
	if _has_back:
		Game.answer(_options.size())
