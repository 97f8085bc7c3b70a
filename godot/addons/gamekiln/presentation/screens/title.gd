extends KilnMenu
## The game's name over its first level, with what the player needs to start.

const WIDTH := 104
const PAUSE_HINT := ["pause", "Esc", "Start"]

var _heading := PackedStringArray()
var _heading_size := 1


func _ready() -> void:
	var can_continue: bool = presentation.save.progress.get("level") in Game.main.levels
	if can_continue:
		add("Continue", KilnSnapshot.resume.bind(presentation.save.progress.duplicate(true)))
	add("New game" if can_continue else "Play", Game.play)
	add("Options", presentation.show_screen.bind("options"))
	add("Credits", presentation.show_screen.bind("credits"))
	if not OS.has_feature("web"):
		add("Quit", get_tree().quit)
	resized.connect(_lay_out)
	_lay_out()


func _draw() -> void:
	shade(0.12)
	var heading_height := KilnText.height(_heading, _heading_size)
	var gap := clampf((size.y - heading_height - items_height() - 50) / 3, 6, 24)
	var top := maxf((size.y - heading_height - gap - items_height() - 12) * 0.36, 6)
	var bob := 0.0 if presentation.save.calm else sin(age * 2) * 1.5
	KilnText.draw_lines(self, _heading, Vector2(size.x / 2, top + bob), KilnUi.color("accent"), _heading_size)
	top += heading_height + gap
	KilnUi.draw_box(self, "panel", Rect2((size.x - WIDTH) / 2 - 6, top, WIDTH + 12, items_height() + 12))
	draw_items(top + 6, WIDTH)
	var remark := presentation.save.notice
	if remark.is_empty() and presentation.save.best_score > 0:
		remark = "★ Best score %d" % presentation.save.best_score
	KilnText.draw_lines(self, KilnText.wrap_lines(remark, size.x - 20), Vector2(size.x / 2, top + items_height() + 19))
	if presentation.device != "touch":
		_draw_hints()


func _lay_out() -> void:
	_heading_size = KilnText.heading_size(Game.main.title, size.x - 24, 4 if size.y >= 200 else 2)
	_heading = KilnText.wrap_evenly(Game.main.title, size.x - 24, _heading_size)


## The buttons for what this game's player can do, along the foot of the screen.
func _draw_hints() -> void:
	var pairs: Array[PackedStringArray] = []
	var width := -12
	for hint: Array in presentation.view.hints() + [PAUSE_HINT]:
		var pair := PackedStringArray([hint[2 if presentation.device == "gamepad" else 1], hint[0]])
		if width + KilnText.width(" ".join(pair)) + 12 < size.x - 8:
			width += KilnText.width(" ".join(pair)) + 12
			pairs.append(pair)
	draw_rect(Rect2(0, size.y - 16, size.x, 16), KilnUi.color("ink", 0.75))
	var pen := Vector2((size.x - width) / 2, size.y - 12)
	for pair in pairs:
		KilnText.draw(self, " ".join(pair), pen, KilnUi.color("dim"))
		KilnText.draw(self, pair[0], pen, KilnUi.color("accent"))
		pen.x += KilnText.width(" ".join(pair)) + 12
