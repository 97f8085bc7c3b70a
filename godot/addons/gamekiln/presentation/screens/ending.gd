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
		add(KilnUi.word("credits"), presentation.show_screen.bind("credits"))
	add(KilnUi.word("play_again" if _won else "try_again"), Game.restart)
	add(KilnUi.word("title_screen"), Game.show_title)
	# A rule often says something as it ends the game.
	_take_last_words.call_deferred()
	var jingle := create_tween()
	for pitch in WIN_JINGLE if _won else LOSE_JINGLE:
		jingle.tween_callback(presentation.speakers.play.bind("coin" if _won else "blip", 0, pitch)).set_delay(0.13)


func _draw() -> void:
	shade(0.55 * minf(age / DELAY, 1))
	if _won:
		_draw_confetti()
	var heading := KilnUi.word("won" if _won else "lost")
	var heading_size := KilnText.heading_size(heading, size.x * 0.9, 4 if size.y >= 200 + 7 * KilnText.growth() else 2)
	var lines := KilnText.wrap_lines(_last_words, size.x - 40) if _last_words else PackedStringArray()
	lines.append_array(summary())
	var headings := KilnText.wrap_lines(heading, size.x * 0.9, heading_size)
	var above := KilnText.height(headings, heading_size) + 16
	var width := fit(WIDTH)
	var top := maxf((size.y - above - KilnText.height(lines) - items_height() - 24) * 0.42, 4)
	var drop := -(top + 40) * pow(1 - minf(age / DELAY, 1), 3)
	var tint := KilnUi.color("accent" if _won else "bad")
	KilnText.draw_lines(self, headings, Vector2(size.x / 2, top + drop), tint, heading_size)
	if age < DELAY:
		return
	KilnText.draw_lines(self, lines, Vector2(size.x / 2, top + above), KilnUi.color("text"))
	top += above + KilnText.height(lines) + 12
	KilnUi.draw_box(self, "panel", Rect2((size.x - width) / 2 - 6, top, width + 12, items_height() + 12))
	draw_items(top + 6, width)


## The score and the time: on one line, if they fit.
func summary() -> PackedStringArray:
	var facts := PackedStringArray()
	if presentation.save.best_score and Game.main.look.score:
		var best := KilnUi.word("best", {"score": presentation.save.best_score})
		facts.append(KilnUi.word("score", {"score": GameState.score}))
		facts.append("★ " + KilnUi.word("new_best") if presentation.beat_best_score else best)
	facts.append(KilnUi.word("time", {"time": KilnHud.minutes(Game.run_ticks / 60.0)}))
	var line := "     ".join(facts)
	return PackedStringArray([line]) if KilnText.width(line) <= size.x else facts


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
