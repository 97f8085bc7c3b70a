extends Control
## Text that keeps clear of the bubbles: the level's title, what is left to do, and the rules' messages.

const WIDEST := 112.0
const NARROWEST := 76.0
const GAP := 10.0
const PADDING := 8.0
const FADE_TIME := 0.2

var _presentation: KilnPresentation
## The share of the level that the bar shows as done.
var _done := 0.0


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	presentation.notices.draws_text = false


func _process(delta: float) -> void:
	visible = GameState.phase == "playing" and not World.dialogue and is_instance_valid(_presentation.view.show)
	if visible:
		_done = move_toward(_done, clampf(1 - float(_left()) / maxi(World.shooter.at_first, 1), 0, 1), delta * 1.5)
		queue_redraw()


func _draw() -> void:
	var dots := _presentation.grid.pixel * _presentation.grid.ui_scale
	var well := Rect2((World.bounds.position - _presentation.camera.view.position) / dots, World.bounds.size / dots)
	var width := minf(floorf(well.position.x - GAP - 4), WIDEST)
	var floor_y: float = well.position.y + (World.floor_height() + 1) * Game.main.tile_size / dots
	var top := _presentation.hud.foot("top_left") + 6
	if width >= NARROWEST:
		_draw_panel(Vector2(well.position.x - GAP - width, maxf(well.position.y + 22, top)).round(), width)
		_draw_messages(well.end.x + GAP + width / 2, floor_y - 40, width)
	else:
		_draw_heading(top)
		_draw_messages(size.x / 2, floor_y - 66, minf(size.x, well.size.x) - 2 * GAP)


func _left() -> int:
	return World.shooter.left(_presentation.view.show.board)


func _number() -> String:
	var names := Game.main.levels.keys()
	return KilnUi.word("level", {"number": names.find(GameState.level) + 1}) if names.size() > 1 else ""


## Pairs of a word and a number.
func _counts() -> Array[Array]:
	var shooter: KilnShooter = World.shooter
	var is_rescue: bool = shooter.kinds[shooter.wanted[0]].goal
	var counts: Array[Array] = [[KilnUi.word("to_free" if is_rescue else "to_clear"), _left()]]
	if shooter.level.shots:
		counts.append([KilnUi.word("shots"), shooter.level.shots - World.board.shots])
	return counts


func _draw_panel(corner: Vector2, width: float) -> void:
	var inner := width - 2 * PADDING
	var line := KilnText.line_height()
	var title := KilnText.wrap_evenly(World.level.title, inner) if World.level.title else PackedStringArray()
	var lines := title.size() + int(_number() != "")
	var counts := _counts()
	var count_height := line + KilnText.capital(2) + 6
	KilnUi.draw_box(self, "panel", Rect2(corner, Vector2(width, lines * line + counts.size() * count_height + 26)))
	var pen := corner + Vector2(width / 2, PADDING + 1)
	if _number():
		KilnText.draw(self, _number(), pen, KilnUi.color("dim"), 1, KilnText.CENTER)
		pen.y += line
	KilnText.draw_lines(self, title, pen, KilnUi.color("accent"))
	pen.y += title.size() * line
	var bar := Rect2(corner.x + PADDING, pen.y, inner, 6)
	draw_rect(bar, KilnUi.color("faint"))
	draw_rect(bar.grow(-1), KilnUi.color("ink"))
	draw_rect(Rect2(bar.position + Vector2.ONE, Vector2(roundf((inner - 2) * _done), 4)), KilnUi.color("good"))
	draw_rect(Rect2(bar.position + Vector2.ONE, Vector2(roundf((inner - 2) * _done), 1)), Color(1, 1, 1, 0.5))
	pen.y += 13
	for index in counts.size():
		var tint := KilnUi.color("bad" if index == 1 and counts[index][1] <= 3 else "text")
		KilnText.draw(self, KilnText.shortened(counts[index][0], inner), pen, KilnUi.color("dim"), 1, KilnText.CENTER)
		KilnText.draw(self, str(counts[index][1]), pen + Vector2(0, line - 1), tint, 2, KilnText.CENTER)
		pen.y += count_height


func _draw_heading(top: float) -> void:
	var counts := "   ".join(_counts().map(func(pair: Array) -> String: return "%s %d" % pair))
	var title := KilnText.shortened(World.level.title if World.level.title else _number(), size.x * 0.6)
	KilnText.draw(self, title, Vector2(6, top), KilnUi.color("accent"))
	KilnText.draw(self, counts, Vector2(6, top + KilnText.line_height()))


## The newest is the lowest.
func _draw_messages(middle: float, foot: float, width: float) -> void:
	var messages := _presentation.notices.messages.duplicate()
	messages.reverse()
	for message: KilnNotices.Message in messages:
		var shown := clampf(minf(message.age, message.life - message.age) / FADE_TIME, 0, 1)
		var lines := KilnText.wrap_evenly(message.text, width - 2 * PADDING)
		var box := Rect2(middle - width / 2, 0, width, KilnText.height(lines) + 2 * PADDING + 2)
		box.position.y = foot - box.size.y + (1 - shown) * 6
		KilnUi.draw_box(self, "panel", box, shown)
		KilnText.draw_lines(self, lines, Vector2(middle, box.position.y + PADDING), KilnUi.color("text", shown))
		foot -= box.size.y + 2
