extends "res://tests/screen/case.gd"


func test_levels_open_as_they_are_reached_and_start_with_what_was_brought() -> void:
	GameState.set_var("gold", 4.0)
	GameState.add_lives(-2)
	Game.next_level()
	await frames(2)
	await _open_from_title()
	same(presentation.screen.items.slice(0, 3).map(_is_enabled), [true, true, false])
	same([presentation.save.is_finished("fair"), presentation.save.is_finished("rooms")], [true, false])
	await key(KEY_RIGHT)
	await key(KEY_ENTER)
	same(GameState.phase, "title")
	await key(KEY_LEFT)
	await key(KEY_ENTER)
	same([GameState.phase, GameState.level, GameState.vars.gold, GameState.lives], ["playing", "rooms", 4.0, 3])


func test_going_back_or_losing_finishes_nothing_and_winning_does() -> void:
	Game.new_run("rooms")
	Game.goto_level("fair")
	Game.lose()
	same([presentation.save.is_finished("rooms"), presentation.save.is_finished("fair")], [false, false])
	Game.new_run("rooms")
	Game.win()
	expect(presentation.save.is_finished("rooms"))


func test_rooms_with_no_player_are_part_of_the_level_before_them() -> void:
	Game.main.rooms = {"fair": {"entries": []}, "rooms": {"entries": [], "has_start": false}}
	Game.main.own = Game.main.own.merged({"travelling": {"rules": [], "timers": []}})
	Game.new_run()
	Game.goto_level("rooms")
	await frames(2)
	same([presentation.save.progress.level, presentation.save.is_finished("fair")], ["rooms", false])
	expect(presentation.notices._card_age == INF, "a room with no title has a card")
	Game.next_level()
	same([GameState.level, presentation.save.is_finished("fair")], ["chase", true])
	await _open_from_title()
	same(presentation.screen.items.size(), Game.main.levels.size())
	same(presentation.screen.items.slice(0, 3).map(_is_enabled), [true, true, false])
	Game.main.rooms = {}


func test_a_hundred_levels_are_paged_through_by_pad_mouse_and_touch() -> void:
	presentation.save.note_level("level100", {})
	await button(JOY_BUTTON_START)
	presentation.show_screen("levels")
	await frames(2)
	var screen := presentation.screen
	same([screen.items.size(), screen.items[49].rect.has_area(), screen.items[50].rect.has_area()], [101, true, false])
	for step in 10:
		await button(JOY_BUTTON_DPAD_RIGHT)
	same(screen.selected, 50)
	await click(Vector2(240, 135), MOUSE_BUTTON_WHEEL_UP)
	same(screen.selected, 0)
	await click(screen.items[9].rect.get_center() + Vector2(24, 0))
	await click(screen.items[98].rect.get_center())
	same([screen.selected, GameState.phase], [98, "paused"])
	await button(JOY_BUTTON_B)
	same(labels()[0], "Weiter")
	presentation.show_screen("levels")
	await touch(Vector2(1, 1))
	await touch(presentation.screen.items[9].rect.get_center() + Vector2(28, 0))
	await touch(presentation.screen.items[99].rect.get_center())
	same([GameState.phase, GameState.level], ["playing", "level100"])


func test_the_save_keeps_them_and_one_with_no_levels_opens_those_before_its_progress() -> void:
	var old := {"format": 1, "sound_volume": 3, "music_volume": 6, "muted": false, "calm": true, "best_score": 9}
	old["progress"] = {"format": 1, "level": "chase", "score": 4, "lives": 2, "vars": {"gold": 1}, "items": {}}
	FileAccess.open("user://old.json", FileAccess.WRITE).store_string(JSON.stringify(old))
	var save := KilnSaveFile.new("user://old.json")
	save.infer_levels()
	save.store()
	save = KilnSaveFile.new("user://old.json")
	same([save.notice, save.sound_volume, save.progress.level], ["", 3, "chase"])
	same(["fair", "rooms", "chase", "climb"].map(save.is_open), [true, true, true, false])
	same(["rooms", "chase"].map(save.is_finished), [true, false])
	same(save.start_of("chase").vars, {"gold": 1.0})


func test_a_save_with_damaged_levels_is_set_aside() -> void:
	var save := KilnSaveFile.new("user://odd.json")
	save.levels = {"fair": {"start": 3}}
	save.store()
	expect("odd.json.damaged1" in KilnSaveFile.new("user://odd.json").notice)


func test_every_screen_is_in_the_games_language_and_its_rows_fit() -> void:
	Game.show_title()
	same(labels().slice(0, 3), ["Los geht’s, 100% {los, und zwar ganz schnell", "Levelauswahl", "Optionen"])
	for size: Vector2 in [Vector2(480, 270), Vector2(240, 520)]:
		resize(size)
		for screen: String in ["title", "options", "pause", "ending", "credits"]:
			presentation.show_screen(screen)
			presentation.screen.age = 1
			await frames(2)
			for item: KilnMenu.Item in presentation.screen.items:
				var fits := KilnText.width(item.label) + 2 * KilnMenu.INDENT <= item.rect.size.x
				expect(fits or (size.x < 480 and item.rect.size.y > KilnMenu.ROW), item.label + " does not fit")
				expect(Rect2(Vector2.ZERO, size).encloses(item.rect), item.label + " is off the screen")


func _open_from_title() -> void:
	Game.show_title()
	presentation.screen.selected = labels().find("Levelauswahl")
	await key(KEY_ENTER)


func _is_enabled(item: KilnMenu.Item) -> bool:
	return item.enabled
