extends KilnMenu
## The buttons of each action, for the player to change. What works this screen cannot be changed, so none can be lost.

const WIDTH := 232
## The rows that are not actions: the device, More, Reset and Back.
const OTHER_ROWS := 4
const SMALLEST_ROW := 12

var _slot := "keys"
var _first := 0
## The action of each row that has one.
var _actions: Dictionary[KilnMenu.Item, String] = {}
## The action that the next press is for.
var _waiting := ""


func _ready() -> void:
	if presentation.device == "gamepad":
		_slot = "pad"
	resized.connect(_lay_out)
	_lay_out()


func _input(event: InputEvent) -> void:
	if _waiting.is_empty():
		super(event)
		return
	get_viewport().set_input_as_handled()
	var button := KilnBindings.pressed_in(event, _slot)
	var is_press := event.is_pressed() and not event.is_echo() and event is not InputEventJoypadMotion
	if button and not button in ["Escape", "Start"]:
		KilnBindings.rebind(_waiting, _slot, button)
		presentation.settings_changed()
		presentation.speakers.play("blip", 0, 1.2)
		# Or a direction that is still held would move on from this row.
		for action: String in _held:
			_held[action] = event.is_action(action)
	if button or is_press:
		_waiting = ""


## No key does anything else here: the one for restart may be the very one that is about to change.
func _unhandled_input(event: InputEvent) -> void:
	var viewport := get_viewport()
	super(event)
	viewport.set_input_as_handled()


func _draw() -> void:
	shade(0.55)
	draw_in_panel(KilnUi.word("controls"), minf(WIDTH * KilnText.bulk(), size.x - 16))


func draw_row(item: Item, top: float, tint: Color) -> void:
	if not (_actions.has(item) or item == items[0]):
		super(item, top, tint)
		return
	var shown: String = "◀ %s ▶" % _device_name()
	var value_tint := KilnUi.color("text")
	if _actions.get(item) == _waiting:
		shown = KilnUi.word("press_button" if _slot == "pad" else "press_key")
		value_tint = KilnUi.color("accent", 1.0 if int(age * 4) % 3 else 0.3)
	elif _actions.has(item):
		var buttons := KilnBindings.buttons(_actions[item], _slot).map(KilnBindings.title_of)
		while buttons.size() > 1 and KilnText.width("  ".join(buttons) + item.label) > item.rect.size.x - 2 * INDENT:
			buttons.pop_back()
		shown = "  ".join(buttons) if buttons else "—"
	var label := KilnText.shortened(item.label, maxf(item.rect.size.x - KilnText.width(shown) - INDENT - 11, 30))
	KilnText.draw(self, label, Vector2(item.rect.position.x + INDENT, top), tint)
	KilnText.draw(self, shown, Vector2(item.rect.end.x - 7, top), value_tint, 1, KilnText.RIGHT)


func _lay_out() -> void:
	var names := Game.main.used_actions.filter(func(action: String) -> bool: return not action in KilnBindings.SYSTEM)
	# Pause keeps its buttons, since they lead here.
	names += [] if _slot == "keys2" else ["restart", "mute"]
	var room := maxi(floori((size.y - 12 - head_height()) / (SMALLEST_ROW + KilnText.growth())) - OTHER_ROWS, 1)
	if names.size() == room + 1:
		room += 1
	if _first >= names.size() or names.size() <= room:
		_first = 0
	var from_end := items.size() - selected if selected > _actions.size() else 0
	items.clear()
	_actions.clear()
	add(KilnUi.word("device"), _turn.bind(1))
	for action: String in names.slice(_first, _first + room):
		var label := KilnUi.action_word(action)
		add(label.left(1).to_upper() + label.substr(1), _wait_for.bind(action))
		_actions[items[-1]] = action
	if names.size() > room:
		add(KilnUi.word("more"), _show_from.bind(_first + room))
	add(KilnUi.word("reset"), _reset)
	add_back()
	selected = items.size() - from_end if from_end else mini(selected, items.size() - 1)


func _device_name() -> String:
	if _slot != "pad" and KilnBindings.players() > 1:
		return KilnUi.word("player", {"number": KilnBindings.SLOTS.find(_slot) + 1})
	return KilnUi.word("gamepad" if _slot == "pad" else "keyboard")


func _sideways(step: int) -> void:
	_turn(step)


func _turn(step: int) -> void:
	var slots: Array = KilnBindings.SLOTS.slice(0, KilnBindings.players()) + ["pad"]
	_slot = slots[posmod(slots.find(_slot) + step, slots.size())]
	_lay_out()


func _show_from(first: int) -> void:
	_first = first
	_lay_out()


func _wait_for(action: String) -> void:
	_waiting = action


func _reset() -> void:
	KilnBindings.reset()
	presentation.settings_changed()


func _back() -> void:
	presentation.show_screen("pause" if GameState.phase == "paused" else "options")
