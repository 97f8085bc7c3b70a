extends "res://tests/screen/case.gd"


func test_it_shows_what_the_graph_declares_and_follows_it() -> void:
	GameState.set_var("gold", 7.5)
	GameState.add_items("gem", 2)
	await frames(2)
	same([_text("Gold"), _text("Gems"), _text("Half")], ["7.5", "2/3", "3.75"])
	GameState.set_var("gold", "100% {rich}")
	await frames(2)
	same(_text("Gold"), "100% {rich}")


func test_a_condition_shows_and_hides() -> void:
	await frames(2)
	same(_part("Rich"), null)
	GameState.set_var("gold", 50.0)
	await frames(2)
	expect(_part("Rich") != null)


func test_a_countdown_shows_while_it_runs_and_the_run_timer_goes_on_across_levels() -> void:
	await frames(2)
	same(_part("Fuse"), null)
	Game.clock.start_timer("fuse", 61.5, false)
	await frames(2)
	same(_text("Fuse"), "1:02")
	steps(120)
	Game.next_level()
	await frames(2)
	expect(_text("Run").begins_with("0:02."), _text("Run"))
	Game.win()
	Game.restart()
	await frames(2)
	expect(_text("Run").begins_with("0:00."), _text("Run"))


func test_nothing_overlaps_or_leaves_the_screen_in_any_window() -> void:
	GameState.set_var("gold", 50.0)
	Game.clock.start_timer("fuse", 60, false)
	for size: Vector2 in [Vector2(480, 270), Vector2(320, 180), Vector2(390, 844), Vector2(240, 520)]:
		resize(size)
		await frames(2)
		var boxes := presentation.hud.parts.map(func(each: KilnHudPart) -> Rect2: return Rect2(each.position, each.size))
		same(boxes.size(), Game.main.look.hud.size())
		for index in boxes.size():
			expect(Rect2(Vector2.ZERO, size).encloses(boxes[index]), "%s is outside %s" % [boxes[index], size])
			for other: Rect2 in boxes.slice(0, index):
				expect(not other.intersects(boxes[index]), "%s overlaps %s in %s" % [other, boxes[index], size])


func test_places_and_offsets() -> void:
	await frames(2)
	same(_part("Half").position.x + _part("Half").size.x, 480.0 - KilnHud.MARGIN - 20)
	expect(_part("Half").position.y > 240)
	same(_part("Gems").position.y, _part("Gold").position.y)


func test_what_would_be_under_a_thumb_moves_up() -> void:
	await touch(Vector2(240, 135))
	expect(_part("Half").position.y < 135)


func test_with_no_score_on_the_hud_the_ending_has_none() -> void:
	GameState.add_score(5)
	Game.win()
	await frames(1)
	same(presentation.screen.summary(), PackedStringArray(["Zeit 0:00"]))


func _part(label: String) -> KilnHudPart:
	for each in presentation.hud.parts:
		if label == each.label or label in each.lines:
			return each
	return null


func _text(label: String) -> String:
	return " ".join(_part(label).lines)
