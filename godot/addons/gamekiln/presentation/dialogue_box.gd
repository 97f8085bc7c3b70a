extends KilnMenu
## Speech and signs. A sign is a bubble over its entity; a conversation is a box that takes the input until it ends.

const LETTERS_PER_SECOND := 55.0
## A sign stays up for this long a letter, so that it can be read by someone who runs past.
const READING_TIME := 0.06
const MOST_READING_TIME := 3.0
const BOX_WIDTH := 340
const BUBBLE_WIDTH := 170
const PADDING := 10

var _source: Node
var _speech := {}
var _hide_at := INF
## Text too long for the box is shown a boxful at a time.
var _part := 0
var _parts: Array[PackedStringArray] = []


func _ready() -> void:
	resized.connect(_wrap)
	Game.level_loaded.connect(_on_level_loaded)


func _process(delta: float) -> void:
	if age >= _hide_at:
		_show({})
	visible = GameState.phase == "playing" and not (_speech.is_empty() and presentation.prompt().is_empty())
	if visible:
		super(delta)
		if _speech.get("modal") and items.is_empty() and _speech.choices and _typed() and _part == _parts.size() - 1:
			for index: int in _speech.choices.size():
				add(_speech.choices[index], Game.answer.bind(index))


func _unhandled_input(event: InputEvent) -> void:
	var waiting: bool = visible and _speech.get("modal", false) and items.is_empty()
	var tapped := (event is InputEventScreenTouch or event is InputEventMouseButton) and event.is_pressed()
	if not waiting or not (tapped or _accepts(event)):
		super(event)
		return
	get_viewport().set_input_as_handled()
	_release_actions()
	if not _typed():
		age = 3600
	elif _part < _parts.size() - 1:
		_part += 1
		age = 0
	elif not _speech.choices:
		presentation.speakers.play("blip")
		Game.answer(0)


func _draw() -> void:
	if _speech.get("modal"):
		_draw_box()
	elif _speech and is_instance_valid(_source):
		_draw_bubble(_source, _parts[0])
	elif presentation.prompt():
		var prompt := presentation.prompt()
		var button := KilnBindings.shown("interact", presentation.device == "gamepad", prompt.player)
		_draw_bubble(prompt.entity, [button if button and presentation.device != "touch" else "…"])


func hear(what: StringName, entity: Node, details: Dictionary) -> void:
	match what:
		&"dialogue_shown":
			_source = entity
			_show(details)
		&"dialogue_hidden":
			if entity == _source and _speech.get("modal", true):
				_show({})
			elif entity == _source:
				_hide_at = minf(_speech.text.length() * READING_TIME, MOST_READING_TIME)


func _show(speech: Dictionary) -> void:
	_speech = speech
	_hide_at = INF
	items.clear()
	selected = 0
	age = 0
	_wrap()


func _wrap() -> void:
	_parts.clear()
	if _speech.get("modal"):
		var lines := KilnText.wrap_lines(_speech.text, _box_width() - 2 * PADDING)
		var most := 5 if size.y >= 200 * KilnText.bulk() else 3
		for start in range(0, lines.size(), most):
			_parts.append(lines.slice(start, start + most))
	elif _speech:
		var text: String = "%s: %s" % [_speech.speaker, _speech.text] if _speech.speaker else _speech.text
		var limit := BUBBLE_WIDTH * KilnText.bulk() if text.length() < 160 else _box_width() - 2.0 * PADDING
		_parts.append(KilnText.wrap_lines(text, limit))
	# Choices that are showing as the window changes stay under the end of the text.
	_part = _parts.size() - 1 if items else 0


func _box_width() -> int:
	return mini(int(BOX_WIDTH * KilnText.bulk()), int(size.x) - 12)


func _typed() -> bool:
	return age * LETTERS_PER_SECOND >= "".join(_parts[_part]).length()


func _on_screen(point: Vector2) -> Vector2:
	return ((point - presentation.camera.position) / presentation.grid.pixel / presentation.grid.ui_scale).round()


func _draw_box() -> void:
	var lines := _parts[_part]
	var last := _part == _parts.size() - 1
	var choices_height := 0
	for choice: String in _speech.choices if last else []:
		choices_height += height_of(choice, _box_width() - 14)
	var extent := Vector2(_box_width(), maxi(lines.size(), 2) * KilnText.line_height() + choices_height + PADDING + 7)
	# It keeps to the half of the screen that the player is not in.
	var player := presentation.view.followed()
	var high := player != null and _on_screen(player.position).y > size.y * 0.55
	var over_controls: bool = presentation.touch_controls != null and presentation.touch_controls.covered_share() > 0
	var top := clampf(48 if high and not over_controls else size.y - extent.y - 8, 0, maxf(size.y - extent.y, 0))
	var box := Rect2(Vector2(roundf((size.x - extent.x) / 2), top), extent)
	KilnUi.draw_box(self, "panel", box)
	if _speech.speaker:
		var tab := Rect2(box.position + Vector2(7, -10), Vector2(KilnText.width(_speech.speaker) + 14, 16))
		tab = tab.grow_side(SIDE_TOP, KilnText.growth())
		KilnUi.draw_box(self, "selection", tab)
		KilnText.draw(self, _speech.speaker, tab.position + Vector2(7, 4), KilnUi.color("accent"))
	var left := int(age * LETTERS_PER_SECOND)
	for index in lines.size():
		var at := box.position + Vector2(PADDING, PADDING + 1 + index * KilnText.line_height())
		KilnText.draw(self, lines[index], at, KilnUi.color("text"), 1, KilnText.LEFT, left)
		left -= lines[index].length()
	if items:
		draw_items(box.end.y - choices_height - 7, extent.x - 14)
	elif _typed():
		KilnText.draw(self, "▼", box.end - Vector2(15, 15 + KilnText.growth() - int(age * 3) % 2), KilnUi.color("accent"))


func _draw_bubble(over: Node, lines: PackedStringArray) -> void:
	var extent := Vector2(KilnText.widest(lines) + 16, KilnText.height(lines) + 15)
	var body := presentation.view.box_of(over)
	var tip := _on_screen(body.get_center() - Vector2(0, maxf(body.size.y / 2, 16))) - Vector2(0, 8)
	var corner := (tip - Vector2(extent.x / 2, extent.y)).min(size - extent).max(Vector2.ZERO).round()
	var bubble := Rect2(corner, extent)
	var is_in_the_way := _hide_at < INF and presentation.notices.hides_player(bubble)
	KilnUi.draw_box(self, "panel", bubble, KilnNotices.SEE_THROUGH if is_in_the_way else 1.0)
	KilnUi.draw_centered(self, KilnUi.icon("down"), Vector2(tip.x, corner.y + extent.y))
	KilnText.draw_lines(self, lines, corner + Vector2(extent.x / 2, 7), KilnUi.color("text"))


func _on_level_loaded(_level: KilnLevel) -> void:
	_show({})
