class_name KilnMenu
extends Control
## A column of choices that keyboard, gamepad, mouse and touch all work. Screens extend it and call draw_items.

const ROW := 15
const TOUCH_ROW := 21
const ACCEPT_KEYS: Array[Key] = [KEY_ENTER, KEY_KP_ENTER, KEY_SPACE]
const DIRECTIONS := {
	"menu_up": Vector2i.UP, "menu_down": Vector2i.DOWN, "menu_left": Vector2i.LEFT, "menu_right": Vector2i.RIGHT
}
const PIP := 5
const INDENT := 14
const WHEEL := {MOUSE_BUTTON_WHEEL_UP: -1, MOUSE_BUTTON_WHEEL_DOWN: 1}

var presentation: KilnPresentation
var items: Array[Item] = []
var selected := 0
## Seconds since the menu appeared.
var age := 0.0
## Input is ignored until this age, so that a player who was still playing does not choose by accident.
var ready_at := 0.0

var _held := {}
var _has_back := false
var _width := INF


class Item:
	var label: String
	var choose: Callable
	## The name of the saved setting that this item changes, if it does.
	var setting := ""
	var enabled := true
	var rect := Rect2()


func _init(shown_in: KilnPresentation) -> void:
	presentation = shown_in
	for action: String in DIRECTIONS:
		_held[action] = Input.is_action_pressed(action)


func _process(delta: float) -> void:
	age += delta
	queue_redraw()


func _input(event: InputEvent) -> void:
	var is_escape := event.is_action_pressed("ui_cancel") and event is InputEventKey
	if _has_back and (is_escape or event.is_action_pressed("pause")):
		get_viewport().set_input_as_handled()
		_back()


func _unhandled_input(event: InputEvent) -> void:
	var direction := _direction(event)
	if not visible or age < ready_at or items.is_empty():
		return
	var viewport := get_viewport()
	if direction:
		_move(direction)
	elif _accepts(event):
		_choose(items[selected])
	elif event is InputEventJoypadButton and event.pressed and event.button_index == JOY_BUTTON_B:
		_release_actions()
		_back()
	elif not _point(make_input_local(event)):
		return
	viewport.set_input_as_handled()


func add(label: String, choose: Callable, setting := "") -> void:
	items.append(Item.new())
	items[-1].label = label
	items[-1].choose = choose
	items[-1].setting = setting


## The pause button then goes back too.
func add_back() -> void:
	add(KilnUi.word("back"), _back)
	_has_back = true


## If the game has a level select.
func add_levels() -> void:
	if Game.main.look.level_select != "none" and Game.main.starts().size() > 1:
		add(KilnUi.word("levels"), presentation.show_screen.bind("levels"))


func add_settings() -> void:
	add(KilnUi.word("sound"), _adjust.bind("sound_volume", 1), "sound_volume")
	add(KilnUi.word("music"), _adjust.bind("music_volume", 1), "music_volume")
	add(KilnUi.word("mute"), _adjust.bind("muted", 1), "muted")
	add(KilnUi.word("calm"), _adjust.bind("calm", 1), "calm")
	add(KilnUi.word("controls"), presentation.show_screen.bind("controls"))


func row_height() -> int:
	var least := KilnText.capital() + (5 if GameState.phase == "playing" else 3)
	var roomy := row_of(TOUCH_ROW if presentation.device == "touch" else ROW)
	return clampi(floori((size.y - 44 - KilnText.growth(2)) / maxi(items.size(), 1)), least, roomy)


## A row of this height, or more if the font needs it.
static func row_of(height: int) -> int:
	return maxi(height, KilnText.line_height() + 2)


## From a panel's top to what is under its heading.
static func head_height() -> int:
	return 32 + KilnText.growth(2) + floori(maxi(KilnText.growth(), 0) / 2.0)


## A long label takes more lines.
func height_of(label: String, width: float) -> int:
	return row_height() + (KilnText.wrap_lines(label, width - 2 * INDENT).size() - 1) * KilnText.line_height()


## The width of the rows: `least`, or more for longer words while the screen has room.
func fit(least: float) -> float:
	for item in items:
		least = maxf(least, KilnText.width(item.label) + _margins(item))
	_width = minf(least, size.x - 14)
	return _width


## At the width that fit() last gave.
func items_height() -> int:
	var total := 0
	for item in items:
		total += height_of(item.label, _width + 2 * INDENT - _margins(item))
	return total


func shade(alpha: float) -> void:
	draw_rect(Rect2(Vector2.ZERO, size), KilnUi.color("ink", alpha))


## Draws the rows downwards from `top`, centred on the screen.
func draw_items(top: float, width: float) -> void:
	for index in items.size():
		draw_item(index, top, width)
		top += items[index].rect.size.y


func draw_item(index: int, top: float, width: float) -> void:
	var item := items[index]
	var room := width - _margins(item)
	item.rect = Rect2(roundf((size.x - width) / 2), roundf(top), width, height_of(item.label, room + 2 * INDENT))
	draw_row(item, draw_selection(index).y, KilnUi.color("accent" if index == selected else "dim"))


func draw_row(item: Item, top: float, tint: Color) -> void:
	var lines := KilnText.wrap_lines(item.label, item.rect.size.x - _margins(item))
	if item.setting:
		KilnText.draw_lines(self, lines, Vector2(item.rect.position.x + INDENT, top), tint, 1, KilnText.LEFT)
		_draw_setting(presentation.save.get(item.setting), Vector2(item.rect.end.x - 7, top), tint)
	else:
		KilnText.draw_lines(self, lines, Vector2(size.x / 2, top), tint)


## Marks the row if it is the selected one. Gives its left edge, at the height of its text.
func draw_selection(index: int) -> Vector2:
	var rect := items[index].rect
	var pen := rect.position + Vector2(0, floori((row_height() - KilnText.capital()) / 2.0))
	if index == selected:
		KilnUi.draw_box(self, "selection", rect)
		var left := mini(5, INDENT - 3 - KilnText.width("▶"))
		KilnText.draw(self, "▶", pen + Vector2(left + int(age * 3) % 2, 0), KilnUi.color("accent"))
	return pen


## A panel in the middle of the screen, with a heading above the rows.
func draw_in_panel(heading: String, least_width: float) -> void:
	var width := fit(maxf(least_width, KilnText.width(heading, 2) + 4))
	var panel := Rect2(Vector2.ZERO, Vector2(width + 14, items_height() + head_height() + 7))
	panel.position = ((size - panel.size) / 2).round()
	draw_panel(panel, heading)
	draw_items(panel.position.y + head_height(), width)


func draw_panel(panel: Rect2, heading: String) -> void:
	KilnUi.draw_box(self, "panel", panel)
	var room := panel.size.x - 14
	var large := KilnText.width(heading, 2) <= room
	var spare := 0 if large else ceili((KilnText.capital(2) - KilnText.capital()) / 2.0)
	var at := Vector2(size.x / 2, panel.position.y + 11 + spare)
	var shown := heading if large else KilnText.shortened(heading, room)
	KilnText.draw(self, shown, at, KilnUi.color("text"), 2 if large else 1, KilnText.CENTER)


func is_tap(event: InputEvent) -> bool:
	var clicked: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	return (clicked or event is InputEventScreenTouch) and event.is_pressed()


## -1 for a turn of the mouse's wheel up, 1 for one down, and else 0.
func wheel(event: InputEvent) -> int:
	return WHEEL.get(event.button_index, 0) if event is InputEventMouseButton and event.is_pressed() else 0


## The width of a row that is not its label's.
func _margins(item: Item) -> float:
	if not item.setting:
		return 2 * INDENT
	var is_flag: bool = presentation.save.get(item.setting) is bool
	var states := KilnText.widest([KilnUi.word("on"), KilnUi.word("off")])
	return INDENT + (states if is_flag else KilnSaveFile.VOLUME_STEPS * PIP) + 13 + maxi(KilnText.growth(), 0)


func _move(direction: Vector2i) -> void:
	if direction.y:
		_select(posmod(selected + direction.y, items.size()))
	elif items[selected].setting:
		_adjust(items[selected].setting, direction.x)
	else:
		_sideways(direction.x)


## What the gamepad's B does.
func _back() -> void:
	pass


## What left (-1) and right (1) do on a row that is not a setting.
func _sideways(_step: int) -> void:
	pass


## The buttons that work a menu also jump and fire, and the game may be about to go on.
func _release_actions() -> void:
	for player in KilnBindings.players():
		for action: String in KilnInputFrame.BUTTONS + KilnBindings.own_actions():
			Input.action_release(KilnBindings.mapped(action, player + 1))


func _draw_setting(value: Variant, right: Vector2, tint: Color) -> void:
	if value is bool:
		KilnText.draw(self, KilnUi.word("on" if value else "off"), right, tint, 1, KilnText.RIGHT)
		return
	var left := right.x - KilnSaveFile.VOLUME_STEPS * PIP
	right.y += floori(KilnText.growth() / 2.0)
	draw_rect(Rect2(left, right.y - 1, right.x - left + 1, 9), KilnUi.color("ink"))
	for step in KilnSaveFile.VOLUME_STEPS:
		draw_rect(Rect2(left + 1 + step * PIP, right.y, PIP - 1, 7), tint if step < value else KilnUi.color("dark"))


## A stick sends many events as it tilts, and only the first counts. A held key repeats.
func _direction(event: InputEvent) -> Vector2i:
	var found := Vector2i.ZERO
	for action: String in DIRECTIONS:
		if event.is_action(action):
			var down := event.get_action_strength(action) > (0.2 if _held[action] else 0.4) or event.is_echo()
			if down and (not _held[action] or (event.is_echo() and DIRECTIONS[action].x)):
				found = DIRECTIONS[action]
			_held[action] = down
	return found


func _accepts(event: InputEvent) -> bool:
	if not event.is_pressed() or event.is_echo():
		return false
	if event is InputEventKey:
		var entries: Array = ["interact", "jump"] + (["interact@2", "jump@2"] if Game.main.second_player else [])
		return event.keycode in ACCEPT_KEYS or entries.any(event.is_action)
	if event is InputEventJoypadButton:
		return event.button_index == JOY_BUTTON_A or (event.is_action("pause") and GameState.phase == "title")
	return false


func _point(event: InputEvent) -> bool:
	var pressed := is_tap(event)
	if not (pressed or event is InputEventMouseMotion):
		return false
	for index in items.size():
		var item := items[index]
		if item.rect.has_point(event.position):
			_select(index)
			if pressed and item.setting and presentation.save.get(item.setting) is int:
				var level := KilnSaveFile.VOLUME_STEPS - floori((item.rect.end.x - 7 - event.position.x) / PIP)
				_adjust(item.setting, level - presentation.save.get(item.setting))
			elif pressed:
				_choose(item)
			return pressed
	return false


func _select(index: int) -> void:
	if index != selected:
		selected = index
		presentation.speakers.play("blip", 0, 0.8)


func _choose(item: Item) -> void:
	if not item.enabled:
		presentation.speakers.play("blip", 0, 0.5)
		return
	_release_actions()
	item.choose.call()
	presentation.speakers.play("blip", 0, 1.2)


func _adjust(setting: String, change: int) -> void:
	var value: Variant = presentation.save.get(setting)
	presentation.save.set(setting, not value if value is bool else clampi(value + change, 0, KilnSaveFile.VOLUME_STEPS))
	presentation.settings_changed()
	presentation.speakers.play("blip")
