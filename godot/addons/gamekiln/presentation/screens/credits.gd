extends KilnMenu
## The graph's `credits`. They roll if they are too long for the screen. A line after a blank one is a heading.

const SPEED := 22.0
const FOOT := 34


func _ready() -> void:
	add_back()


func _draw() -> void:
	shade(0.85)
	var limit := size.x - 32
	var heading_size := KilnText.heading_size(Game.main.title, limit, 2)
	var heading := KilnText.wrap_lines(Game.main.title, limit, heading_size)
	var credits := PackedStringArray(Game.main.look.get("credits", []))
	credits.append_array(["", KilnUi.word("made_with")] if credits else [KilnUi.word("made_with")])
	var lines := KilnText.wrap_lines("\n".join(credits), limit)
	var above := KilnText.height(heading, heading_size) + 18
	var height := above + KilnText.height(lines)
	var room := size.y - FOOT
	var top := (room - height) / 2 if height < room - 16 else room - fmod(age * SPEED + room * 0.7, height + room)
	KilnText.draw_lines(self, heading, Vector2(size.x / 2, top), KilnUi.color("accent"), heading_size)
	for index in lines.size():
		var at := Vector2(size.x / 2, top + above + index * KilnText.line_height())
		var opens_group := (index == 0 or lines[index - 1].is_empty()) and index + 1 < lines.size() and lines[index + 1]
		if at.y > -KilnText.line_height() and at.y < room:
			KilnText.draw(self, lines[index], at, KilnUi.color("good" if opens_group else "text"), 1, KilnText.CENTER)
	draw_rect(Rect2(0, room, size.x, FOOT), KilnUi.color("ink"))
	draw_items(room + (FOOT - row_height()) / 2.0, fit(80))


func _back() -> void:
	if GameState.phase == "title":
		presentation.show_screen("title")
	else:
		Game.show_title()
