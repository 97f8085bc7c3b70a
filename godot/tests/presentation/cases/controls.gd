extends "res://tests/presentation/case.gd"


func _exit_tree() -> void:
	KilnBindings.reset()


## Goes down to a row with keys that always work, and chooses it.
func choose(label: String) -> void:
	expect(label in labels(), "there is no %s among %s" % [label, labels()])
	for step in labels().find(label) - presentation.screen.selected:
		await key(KEY_DOWN)
	for step in presentation.screen.selected - labels().find(label):
		await key(KEY_UP)
	await key(KEY_ENTER)


func open_controls() -> void:
	await key(KEY_ESCAPE)
	await choose("Controls")


func test_a_new_key_does_the_action_and_the_old_ones_do_not() -> void:
	await open_controls()
	await choose("Jump")
	await key(KEY_K)
	same(presentation.save.bindings, {"jump": {"keys": ["K"]}})
	await key(KEY_ESCAPE)
	await key(KEY_ESCAPE)
	await key(KEY_SPACE)
	same([GameState.phase, times(&"jumped")], ["playing", 0])
	await swap_build()
	await key(KEY_K)
	same([times(&"jumped"), presentation.view.hints()[1][1]], [1, "K"])


func test_a_key_is_taken_from_its_old_action_which_is_never_left_with_none() -> void:
	await open_controls()
	await choose("Dash")
	await key(KEY_R)
	same([KilnBindings.buttons("dash", "keys"), KilnBindings.buttons("restart", "keys")], [["R"], ["Shift"]])
	await choose("Fire")
	await key(KEY_Z)
	same(KilnBindings.buttons("jump", "keys"), ["Space", "W"])
	await choose("Fire")
	await key(KEY_ESCAPE)
	same([KilnBindings.buttons("fire", "keys"), labels()[0]], [["Z"], "Device"])


func test_the_menu_works_whatever_is_bound_and_resets_it_all() -> void:
	await open_controls()
	for change: Array in [["Up", KEY_DOWN], ["Down", KEY_ENTER], ["Mute", KEY_UP], ["Left", KEY_P]]:
		await choose(change[0])
		await key(change[1])
	same([KilnBindings.buttons("down", "keys"), KilnBindings.buttons("pause", "keys")], [["Enter"], ["Escape"]])
	await choose("Reset all")
	same([presentation.save.bindings, KilnBindings.buttons("up", "keys")], [{}, ["W", "Up"]])
	same([presentation.save.muted, GameState.phase], [false, "paused"])


func test_a_pad_rebinds_its_own_buttons() -> void:
	await open_controls()
	await button(JOY_BUTTON_DPAD_RIGHT)
	for step in labels().find("Jump"):
		await button(JOY_BUTTON_DPAD_DOWN)
	await button(JOY_BUTTON_A)
	await tilt(JOY_AXIS_TRIGGER_LEFT, 1.0)
	await tilt(JOY_AXIS_TRIGGER_LEFT, 0.0)
	same([KilnBindings.buttons("jump", "pad"), KilnBindings.buttons("dash", "pad")], [["LT"], ["B", "LB"]])
	await button(JOY_BUTTON_B)
	await button(JOY_BUTTON_B)
	await tilt(JOY_AXIS_TRIGGER_LEFT, 1.0)
	await frames(2)
	await tilt(JOY_AXIS_TRIGGER_LEFT, 0.0)
	same([times(&"jumped"), times(&"dashed")], [1, 0])


func test_bindings_are_saved_in_format_1_and_damaged_ones_cost_nothing_else() -> void:
	var save := KilnSaveFile.new("user://keys.json")
	save.best_score = 7
	save.bindings = {"jump": {"keys": ["K"], "pad": 3}, "dash": "C", "gone": {"keys": ["Nonsense"]}}
	save.store()
	same(JSON.parse_string(FileAccess.get_file_as_string("user://keys.json")).format, 1.0)
	var again := KilnSaveFile.new("user://keys.json")
	same([again.notice, again.best_score], ["", 7])
	same(again.bindings, {"jump": {"keys": ["K"]}, "gone": {"keys": ["Nonsense"]}})
