class_name KilnCaptions
extends Control
## Text that keeps clear of the board: the level's title along the top, and messages or hints along the foot.

const MARGIN := 5.0
## Level with the HUD's first line.
const TITLE_TOP := 12.0
const FADE_TIME := 0.2
## Room for the HUD at each side of the title, and for touch buttons beside the foot of a wide screen.
const HUD_WIDTH := 66.0
const BUTTONS_SHARE := 0.52

## The level is failed, and the hints stand out.
var urgent := false

var _presentation: KilnPresentation


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	presentation.notices.draws_text = false


func _process(_delta: float) -> void:
	visible = GameState.phase == "playing" and not World.dialogue
	queue_redraw()


func _draw() -> void:
	_draw_title()
	var covered: float = _presentation.touch_controls.covered_share() if _presentation.touch_controls else 0.0
	var width := size.x - (size.y * BUTTONS_SHARE if _presentation.device == "touch" and not covered else 0.0)
	var foot := roundf(size.y * (1 - covered))
	if urgent or (_presentation.notices.messages.is_empty() and hints()):
		foot = _draw_band(hints(), width, foot, KilnUi.color("accent" if urgent else "dim"), 1.0 if urgent else 0.0)
	for message in _presentation.notices.messages:
		var shown := clampf(minf(message.age, message.life - message.age) / FADE_TIME, 0, 1)
		foot = _draw_band(message.text, width, foot, KilnUi.color("text", shown), shown)


func _draw_title() -> void:
	var names := Game.main.levels.keys()
	var number := names.find(GameState.level) + 1
	var title := World.level.title
	if names.size() > 1 and not title.right(1).is_valid_int():
		title = "%d. %s" % [number, title] if title else KilnUi.word("level", {"number": number})
	var hud := _presentation.hud
	var top := maxf(TITLE_TOP, hud.foot("top"))
	if KilnText.width(title) > size.x - 2 * HUD_WIDTH:
		top = maxf(top, maxf(hud.foot("top_left"), hud.foot("top_right")) + 2)
	var lines := KilnText.wrap_lines(title, size.x - 2 * MARGIN)
	KilnText.draw_lines(self, lines, Vector2(size.x / 2, top), KilnUi.color("accent"))


## Gives its top.
func _draw_band(text: String, width: float, foot: float, tint: Color, shade: float) -> float:
	var lines := KilnText.wrap_evenly(text, width - 2 * MARGIN)
	var top := foot - KilnText.height(lines) - 2 * MARGIN
	draw_rect(Rect2(0, top, width, foot - top), KilnUi.color("ink", 0.7 * shade))
	KilnText.draw_lines(self, lines, Vector2(roundf(width / 2), top + MARGIN), tint)
	return top


func hints() -> String:
	var parts := PackedStringArray([KilnUi.word("failed")] if urgent else [])
	var is_touch := _presentation.device == "touch"
	# No button on the screen says how to move.
	if is_touch and not urgent and World.puzzle.players and World.history.moves.is_empty():
		parts.append(KilnUi.word("swipe"))
	for action: String in [] if is_touch else ["undo", "restart"]:
		var button := KilnBindings.shown(action, _presentation.device == "gamepad")
		if button:
			parts.append("%s %s" % [button, KilnUi.action_word(action)])
	return "   ".join(parts)
