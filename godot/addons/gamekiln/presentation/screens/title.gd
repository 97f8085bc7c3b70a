extends KilnMenu
## The game's name over its first level, with what the player needs to start.

const WIDTH := 104
const HINT_GAP := 12

var _heading := PackedStringArray()
var _heading_size := 1
var _hint_row := KilnText.line_height() - 1


func _ready() -> void:
	var can_continue: bool = KilnSnapshot.can_resume(presentation.save.progress)
	if can_continue:
		add(KilnUi.word("continue"), KilnSnapshot.resume.bind(presentation.save.progress.duplicate(true)))
	add(KilnUi.word("new_game" if can_continue else "play"), Game.play)
	add_levels()
	add(KilnUi.word("options"), presentation.show_screen.bind("options"))
	add(KilnUi.word("credits"), presentation.show_screen.bind("credits"))
	if not OS.has_feature("web"):
		add(KilnUi.word("quit"), get_tree().quit)
	resized.connect(_lay_out)
	_lay_out()


func _draw() -> void:
	shade(0.0 if KilnUi.picture("title_picture") else 0.12)
	var width := fit(WIDTH)
	var logo := _logo_size()
	var heading_height := KilnText.height(_heading, _heading_size) if _heading else int(logo.y)
	var gap := clampf((size.y - heading_height - items_height() - 50) / 3, 6, 24)
	var top := maxf((size.y - heading_height - gap - items_height() - 12) * 0.36, 6)
	var bob := 0.0 if presentation.save.calm else sin(age * 2) * 1.5
	KilnText.draw_lines(self, _heading, Vector2(size.x / 2, top + bob), KilnUi.color("accent"), _heading_size)
	if logo:
		draw_texture_rect(KilnUi.picture("logo"), Rect2(Vector2((size.x - logo.x) / 2, top + bob).round(), logo), false)
	elif _heading.is_empty():
		# The name is in the title picture, most likely in its upper half.
		top = maxf(top, size.y - items_height() - 2 * _hint_row - 34 - gap)
	top += heading_height + gap
	KilnUi.draw_box(self, "panel", Rect2((size.x - width) / 2 - 6, top, width + 12, items_height() + 12))
	draw_items(top + 6, width)
	var remark := presentation.save.notice
	if remark.is_empty() and presentation.save.best_score > 0 and Game.main.look.score:
		remark = "★ " + KilnUi.word("best_score", {"score": presentation.save.best_score})
	KilnText.draw_lines(self, KilnText.wrap_lines(remark, size.x - 20), Vector2(size.x / 2, top + items_height() + 19))
	if presentation.device != "touch":
		_draw_hints()


## A logo that would leave the menu no room is shrunk. Zero if there is none.
func _logo_size() -> Vector2:
	var logo := KilnUi.picture("logo")
	if logo == null:
		return Vector2.ZERO
	var room := Vector2(size.x - 12, maxf(size.y - items_height() - 40, 16)) / logo.get_size()
	return (logo.get_size() * minf(minf(room.x, room.y), 1)).round()


func _lay_out() -> void:
	if Game.main.look.has("logo"):
		return
	_heading_size = KilnText.heading_size(Game.main.title, size.x - 24, 4 if size.y >= 200 + 7 * KilnText.growth() else 2)
	_heading = KilnText.wrap_evenly(Game.main.title, size.x - 24, _heading_size)


## The buttons for what this game's players can do, along the foot of the screen.
func _draw_hints() -> void:
	var lines := _hint_lines()
	var top := size.y - 4 - lines.size() * _hint_row
	draw_rect(Rect2(0, top, size.x, size.y - top), KilnUi.color("ink", 0.75))
	for line in lines:
		var pen := Vector2((size.x - _width_of(line)) / 2, top + 4)
		for pair: PackedStringArray in line:
			KilnText.draw(self, " ".join(pair), pen, KilnUi.color("dim"))
			KilnText.draw(self, pair[0], pen, KilnUi.color("accent"))
			pen.x += KilnText.width(" ".join(pair)) + HINT_GAP
		top += _hint_row


## Pairs of a button and what it does. Each player's keys begin a line; on gamepads both have the same buttons.
func _hint_lines() -> Array[Array]:
	var on_pad := presentation.device == "gamepad"
	var players := 1 if on_pad else KilnBindings.players()
	var lines: Array[Array] = []
	for player: int in range(1, players + 1):
		lines.append([PackedStringArray(["", KilnUi.word("player_short", {"number": player}) + ":"])] if players > 1 else [])
		var rows := presentation.view.hints() if player == 1 else presentation.view.second_hints()
		for action: String in presentation.view.hinted_actions() + (["pause"] if player == players else []):
			rows.append(KilnView.hint(action, "", 1 if action == "pause" else player))
		for row: Array in rows.filter(func(each: Array) -> bool: return each[2 if on_pad else 1] != ""):
			var pair := PackedStringArray([row[2 if on_pad else 1], row[0]])
			if _width_of(lines[-1] + [pair]) >= size.x - 8:
				lines.append([])
			lines[-1].append(pair)
	return lines.slice(0, maxi(floori(size.y / 6 / _hint_row), players))


func _width_of(line: Array) -> int:
	var width := -HINT_GAP
	for pair: PackedStringArray in line:
		width += KilnText.width(" ".join(pair)) + HINT_GAP
	return width
