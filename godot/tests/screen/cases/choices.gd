extends "res://tests/screen/case.gd"

var _box: KilnMenu:
	get:
		return presentation.get(&"_choices")


func test_a_shop_stops_the_game_takes_payment_and_greys_what_cannot_be_had() -> void:
	GameState.set_var("gold", 5.0)
	await _open("shop")
	var ticks := World.ticks
	same(_box.items.map(func(item: KilnMenu.Item) -> String: return item.label), ["Gem", "Crown", "Rest {1}", "Verlassen"])
	same(_enabled(), [true, false, true, true])
	await key(KEY_ENTER)
	await key(KEY_ENTER)
	same([GameState.vars.gold, GameState.items, _enabled()], [1.0, {"gem": 2}, [false, false, true, true]])
	await key(KEY_ENTER)
	Game.answer(1)
	await frames(2)
	same([GameState.vars.gold, GameState.items, World.ticks], [1.0, {"gem": 2}, ticks])
	await key(KEY_ESCAPE)
	same([GameState.phase, World.dialogue, _box, GameState.vars.get("left")], ["playing", null, null, 1.0])


func test_it_is_worked_by_pad_mouse_and_touch() -> void:
	GameState.set_var("gold", 6.0)
	await _open("shop")
	await button(JOY_BUTTON_A)
	await click(_box.items[0].rect.get_center())
	same(GameState.items, {"gem": 2})
	await touch(Vector2(1, 1))
	await touch(_box.items[0].rect.get_center())
	same(GameState.items, {"gem": 2})
	await touch(_box.items[0].rect.get_center())
	same(GameState.items, {"gem": 3})
	await button(JOY_BUTTON_B)
	same([World.dialogue, times(&"jumped")], [null, 0])


func test_a_button_that_is_being_pressed_as_it_opens_chooses_nothing() -> void:
	Game.menus.open("gifts", "")
	await frames(2)
	await key(KEY_SPACE)
	same(Game.menus.current, "gifts")


func test_a_few_are_drawn_from_those_allowed_and_it_cannot_be_left() -> void:
	var seen := {}
	for random_seed in 12:
		Game.new_run("", random_seed)
		Game.menus.open("gifts", "")
		steps(1)
		same(Game.menus.offered.size(), 3)
		for option: int in Game.menus.offered:
			seen[option] = true
	same([seen.size(), seen.has(0), Game.menus.can_choose(3)], [4, false, false])
	var wanted: int = Game.menus.offered[2]
	Game.menus.answer(2)
	same([GameState.vars.get("gift"), Game.menus.current], [float(wanted), ""])


func test_menus_wait_their_turn_and_an_option_may_open_another() -> void:
	Game.menus.open("shop", "")
	Game.menus.open("gifts", "")
	steps(1)
	Game.menus.answer(2)
	for wanted: String in ["gifts", "long"]:
		steps(1)
		same(Game.menus.current, wanted)
		Game.menus.answer(0)
	Game.menus.open("gifts", "")
	Game.next_level()
	steps(2)
	same([Game.menus.current, World.dialogue], ["", null])


func test_a_long_list_scrolls_and_its_last_option_can_be_chosen() -> void:
	await _open("long")
	expect(not _box.items[39].rect.has_area())
	await key(KEY_UP)
	await key(KEY_UP)
	expect(Rect2(0, 0, 480, 270).encloses(_box.items[39].rect) and _box.items[39].rect.has_area())
	await key(KEY_ENTER)
	same(GameState.vars.get("picked"), 39.0)


func test_it_survives_a_new_build_with_the_same_draw() -> void:
	steps(3)
	World.rng.seed = 77
	await _open("gifts")
	var offered := Game.menus.offered.duplicate()
	Game.menus.open("shop", "")
	await swap_build()
	same([Game.menus.current, Game.menus.offered, _box.items.size()], ["gifts", offered, 3])
	_box.age = 1
	await key(KEY_ENTER)
	same([GameState.vars.get("gift"), Game.menus.current], [float(offered[0]), "shop"])


func test_the_game_can_be_paused_over_it() -> void:
	await _open("gifts")
	await key(KEY_ESCAPE)
	same([GameState.phase, _box.visible], ["paused", false])
	await key(KEY_ENTER)
	same([GameState.phase, Game.menus.current], ["playing", "gifts"])


func _open(menu: String) -> void:
	Game.menus.open(menu, "")
	await frames(2)
	_box.age = 1


func _enabled() -> Array:
	return _box.items.map(func(item: KilnMenu.Item) -> bool: return item.enabled)
