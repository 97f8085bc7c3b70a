extends "res://tests/presentation/case.gd"


func test_starting_with_the_jump_key_does_not_jump() -> void:
	Game.show_title()
	await key(KEY_SPACE)
	await frames(5)
	same([GameState.phase, presentation.screen, times(&"jumped")], ["playing", null, 0])


func test_the_pause_menu_stops_the_game_and_sets_the_volume() -> void:
	await key(KEY_ESCAPE)
	var tick := Game.tick
	var loudness := presentation.speakers.music.volume_linear
	for code: Key in [KEY_DOWN, KEY_DOWN, KEY_LEFT, KEY_LEFT]:
		await key(code)
	same([GameState.phase, Game.tick, presentation.save.music_volume], ["paused", tick, 4])
	expect(presentation.speakers.music.volume_linear < loudness / 2)
	await key(KEY_ESCAPE)
	expect(Game.tick > tick)


func test_m_mutes() -> void:
	await key(KEY_M)
	expect(AudioServer.is_bus_mute(0))
	await key(KEY_M)
	expect(not AudioServer.is_bus_mute(0))


func test_the_music_loops_over_its_whole_length() -> void:
	var track: AudioStreamWAV = presentation.speakers.music.stream
	same([track.loop_mode, track.loop_end], [AudioStreamWAV.LOOP_FORWARD, track.data.size()])


func test_one_tilt_of_a_stick_moves_one_row_and_b_goes_back() -> void:
	Game.show_title()
	for value: float in [0.3, 0.6, 0.9, 1.0, 0.8, 0.0]:
		await tilt(JOY_AXIS_LEFT_Y, value)
	await button(JOY_BUTTON_A)
	same(labels()[0], "Sound")
	await button(JOY_BUTTON_B)
	same(labels()[0], "Play")
	for index: JoyButton in [JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A]:
		await button(index)
	same(labels(), ["Back"])


func test_a_conversation_is_paged_through_and_answered() -> void:
	await stand_at("Wizard")
	await key(KEY_E)
	expect(World.dialogue != null)
	await frames(10)
	await key(KEY_ENTER)
	await frames(10)
	await key(KEY_DOWN)
	await key(KEY_SPACE)
	await frames(5)
	same([GameState.vars.get("answer"), World.dialogue, times(&"jumped")], ["B", null, 0])


func test_a_sign_stays_up_to_be_read_after_the_player_has_passed() -> void:
	var words := {"speaker": "", "text": "Mind the gap", "choices": [], "modal": false}
	World.happened.emit(&"dialogue_shown", player, words)
	World.happened.emit(&"dialogue_hidden", player, {})
	var box: Control = presentation.get(&"_dialogue")
	await frames(30)
	expect(box.visible)
	await frames(30)
	expect(not box.visible)


func test_winning_keeps_the_best_score_and_ignores_a_button_still_being_pressed() -> void:
	presentation.save.best_score = 3
	Game.next_level()
	await frames(2)
	same(presentation.save.progress.level, "hall")
	GameState.add_score(7)
	Game.win()
	await key(KEY_SPACE)
	same([GameState.phase, presentation.save.best_score, presentation.save.progress], ["won", 7, {}])
	same(labels(), ["Credits", "Play again", "Title screen"])
	await frames(40)
	await key(KEY_DOWN)
	await key(KEY_ENTER)
	same([GameState.phase, GameState.level, GameState.score], ["playing", "yard", 0])


func test_losing_offers_the_level_again() -> void:
	Game.next_level()
	Game.lose()
	await frames(40)
	await key(KEY_ENTER)
	same([GameState.phase, GameState.level], ["playing", "hall"])


func test_a_new_build_goes_on_with_no_title_card_and_no_jump_of_the_view() -> void:
	await frames(20)
	var corner := presentation.camera.position
	await swap_build()
	expect(presentation.notices.is_idle())
	about(presentation.camera.position.distance_to(corner), 0, 4)


func test_a_new_build_does_not_restart_the_music_of_a_later_level() -> void:
	Game.new_run("hall")
	await frames(1)
	var changes := record(presentation.speakers.music_changed)
	await swap_build()
	same(changes, [])
	Game.show_title()
	await frames(1)
	same(changes.size(), 1)


func test_a_save_from_a_level_that_is_gone_offers_no_continue() -> void:
	presentation.save.progress = {"level": "cellar"}
	Game.show_title()
	same(labels()[0], "Play")
