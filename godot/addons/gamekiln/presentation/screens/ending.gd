extends KilnMenu
## The screen that says the game is won or lost.

const WIDTH := 116
const DELAY := 0.6
const CONFETTI := 70
const CONFETTI_COLORS: Array[String] = ["accent", "good", "bad", "text"]
const WIN_JINGLE: Array[float] = [1.0, 1.26, 1.5, 2.0]
const LOSE_JINGLE: Array[float] = [0.75, 0.63, 0.5, 0.375]

var _won := GameState.phase == "won"
var _last_words := ""


func _ready() -> void:
	ready_at = DELAY
	if _won and Game.main.look.get("credits"):
		add("Credits", presentation.show_screen.bind("credits"))
	add("Play again" if _won else "Try again", Game.restart)
	add("Title screen", Game.show_title)
	# A rule often says something as it ends the game.
	_take_last_words.call_deferred()
	var jingle := create_tween()
	for pitch in WIN_JINGLE if _won else LOSE_JINGLE:
		jingle.tween_callback(presentation.speakers.play.bind("coin" if _won else "blip", 0, pitch)).set_delay(0.13)


func _draw() -> void:
	shade(0.55 * minf(age / DELAY, 1))
	if _won:
		_draw_confetti()
	var heading := "You win!" if _won else "Game over"
	var heading_size := KilnText.heading_size(heading, size.x * 0.9, 4 if size.y >= 200 else 2)
	var lines := KilnText.wrap_lines(_last_words, size.x - 40) if _last_words else PackedStringArray()
	var best := "★ New best!" if presentation.beat_best_score else "Best %d" % presentation.save.best_score
	var summary := "Score %d     %s     " % [GameState.score, best] if presentation.save.best_score else ""
	lines.append(summary + "Time " + KilnHud.minutes(Game.tick / 60.0))
	var above := KilnText.CAPITAL_HEIGHT * heading_size + 16
	var top := maxf((size.y - above - KilnText.height(lines) - items_height() - 24) * 0.42, 4)
	var drop := -(top + 40) * pow(1 - minf(age / DELAY, 1), 3)
	var tint := KilnUi.color("accent" if _won else "bad")
	KilnText.draw(self, heading, Vector2(size.x / 2, top + drop), tint, heading_size, KilnText.CENTER)
	if age < DELAY:
		return
	KilnText.draw_lines(self, lines, Vector2(size.x / 2, top + above), KilnUi.color("text"))
	top += above + KilnText.height(lines) + 12
	KilnUi.draw_box(self, "panel", Rect2((size.x - WIDTH) / 2 - 6, top, WIDTH + 12, items_height() + 12))
	draw_items(top + 6, WIDTH)


func _take_last_words() -> void:
	if presentation.notices.messages and presentation.notices.messages[-1].age < 0.2:
		_last_words = presentation.notices.messages[-1].text
	presentation.notices.messages.clear()


func _draw_confetti() -> void:
	for index in CONFETTI:
		# The golden ratio scatters them evenly.
		var fallen := age * (36 + index % 7 * 7) - fmod(index * 0.377, 1) * size.y
		var at := Vector2(fmod(index * 0.618, 1) * size.x + sin(age * 2 + index) * 6, fmod(fallen, size.y + 8) - 4)
		var extent := Vector2(1 + int(age * 6 + index) % 3, 2)
		draw_rect(Rect2(at.round(), extent), KilnUi.color(CONFETTI_COLORS[index % CONFETTI_COLORS.size()]))
