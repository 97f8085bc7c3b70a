extends "res://tests/case.gd"

const EXIT: Dictionary = {"as": "E", "body": "area", "TriggerZone": {}}
const TWO_LEVELS: Dictionary = {"one": ["P.c.E", "#####"], "two": ["P...c.E", "#######"]}


## One line of a rule script's _listen().
func rule(listener: String, actions: String) -> String:
	return '\t%s, func(event: KilnEvent) -> void:\n\t\t%s\n\t, "rules[0]")\n' % [listener, actions]


## The same, for a rule that goes on with `rest` after it has waited.
func waiting_rule(listener: String, actions: String, seconds: float, rest: String) -> String:
	var lines: String = rule(listener, '%s; wait(%f, "rules[0]", "do 1", event)' % [actions, seconds])
	return lines + '\tafter_wait("rules[0]", "do 1", "", "", func(event: KilnEvent) -> void:\n\t\t%s\n\t)\n' % rest


func on_exit(actions: String) -> String:
	return rule('on("Exit", "TriggerZone", "triggered"', actions)


func on_ready(actions: String) -> String:
	return rule('on_game("ready"', actions)


func halts(maps: Variant, cast: Dictionary, rules: String) -> Array:
	open(maps, cast, rules)
	var found: Array = record(Game.halted_with)
	Game.new_run()
	pad.move.x = 1
	run_until(func() -> bool: return Game.halted)
	run(5)
	return found.map(func(emission: Array) -> String: return emission[0]["path"])


func test_nothing_ticks_at_the_title_or_in_a_pause() -> void:
	open(strip("P...."))
	pad.move.x = 1
	run(5)
	same([GameState.phase, Game.tick], ["title", 0])
	Game.play()
	run(5)
	Game.set_paused(true)
	run(5)
	same([Game.state()["phase"], Game.tick], ["paused", 5])


func test_falls_use_up_the_lives() -> void:
	play(["P..", "..."])
	var lives: Array = record(GameState.lives_changed)
	var losses: Array = record(GameState.game_lost)
	run(600)
	same([lives, losses.size(), GameState.phase], [[[2], [1], [0]], 1, "lost"])
	Game.restart()
	same([GameState.lives, GameState.phase], [3, "playing"])


func test_count_leaves_out_the_one_just_collected() -> void:
	var rules: String = rule('on("Coin", "Collectible", "collected"', 'set_var("left", count("Coin"))')
	play(strip("P.c.c."), {"Coin": COIN}, rules)
	var changes: Array = record(GameState.var_changed)
	pad.move.x = 1
	run(60)
	same(changes, [["left", 1.0], ["left", 0.0]])


func test_levels_carry_score_and_variables_to_the_win() -> void:
	play(TWO_LEVELS, {"Coin": COIN, "Exit": EXIT}, on_exit('add_var("exits", 1); next_level()'))
	pad.move.x = 1
	run_until(func() -> bool: return GameState.level == "two")
	same([GameState.score, GameState.time, player.position.x], [1, 0.0, 16.0])
	run_until(func() -> bool: return GameState.score == 2)
	Game.restart()
	same([GameState.level, GameState.score], ["two", 1])
	run(120)
	same([GameState.phase, GameState.score, GameState.vars], ["won", 2, {"exits": 2.0}])
	Game.restart()
	same([GameState.level, GameState.score, GameState.vars], ["one", 0, {}])


func test_a_wait_outlives_its_sender() -> void:
	var actions: String = 'destroy(event.source); spawn("Coin", event)'
	var rules: String = waiting_rule('on("Dummy", "Health", "died"', "pass", 0.5, actions)
	play(strip("P...d"), {"Dummy": DUMMY, "Coin": COIN}, rules)
	var place: Vector2 = first("Dummy").position
	part("Dummy", &"Health").kill()
	same(run_until(func() -> bool: return World.count("Coin") == 1), 30)
	same(first("Coin").position, place)


func test_a_wait_ends_with_its_level() -> void:
	var rules: String = waiting_rule('on("Exit", "TriggerZone", "triggered"', 'goto_level("two")', 0.1, "add_score(9)")
	play(TWO_LEVELS, {"Exit": EXIT}, rules)
	pad.move.x = 1
	run_until(func() -> bool: return GameState.level == "two")
	run(20)
	same(GameState.score, 0)


func test_a_rule_can_restart_a_lost_game_after_a_wait() -> void:
	play(strip("P.."), {}, waiting_rule('on_game("game_lost"', "pass", 1.0, "restart()"))
	Game.lose()
	same(run_until(func() -> bool: return GameState.phase == "playing"), 60)


func test_timers_repeat_and_stop() -> void:
	var rules: String = on_ready('start_timer("beat", 0.5, true); start_timer("end", 1.7)')
	rules += rule('on_timer("beat"', "add_score(1)") + rule('on_timer("end"', 'stop_timer("beat")')
	play(strip("P.."), {}, rules)
	var seconds: Array = record(GameState.second_passed)
	run(200)
	same([GameState.score, seconds], [3, [[1], [2], [3]]])


func test_rules_call_methods_and_set_parameters_within_range() -> void:
	var actions: String = 'invoke(event.arg("body"), "Health", "damage", [1.9]); spawn_at("Door", 0, 8)'
	actions += '; set_param("Player", "PlatformerMovement", "max_speed", -5)'
	actions += '; set_var("hp", read("Player", "Health", "current"))'
	play(strip("P..E.."), {"Exit": EXIT, "Door": DOOR}, on_exit(actions))
	pad.move.x = 1
	run(60)
	same([GameState.vars, part("Player", &"PlatformerMovement").max_speed], [{"hp": 2.0}, 0.0])
	same(first("Door").position, Vector2(16, 288 - 32))


func test_rule_loops_stop_with_one_diagnostic() -> void:
	var cast: Dictionary = {"Coin": COIN}
	for actions: String in ["add_score(1)", "add_score(1); add_score(1)"]:
		same(halts(strip("P.c.."), cast, rule('on_game("score_changed"', actions)), ["rules[0]"])
	var doubling: String = waiting_rule('on_game("score_changed"', "pass", 0.0, "add_score(1); add_score(1)")
	same(halts(strip("P.c.."), cast, doubling), ["rules[0]"])
	same(halts(strip("P.."), cast, on_ready("restart()")), ["rules[0]"])


func test_a_halted_game_can_be_restarted() -> void:
	halts(strip("P.c.."), {"Coin": COIN}, rule('on_game("score_changed"', "add_score(1); restart()"))
	Game.restart()
	same([Game.halted, GameState.phase, GameState.score], [false, "playing", 0])


func test_runaway_spawning_stops_with_one_diagnostic() -> void:
	var spawner: Dictionary = {"entity": "Nest", "interval": 0.05, "start_delay": 0.0}
	var cast: Dictionary = {"Nest": {"as": "n", "body": "area", "Spawner": spawner}}
	same(halts(strip("P..#....n"), cast, ""), ["entities.Nest.components.Spawner"])


func test_a_pile_of_entities_stops_with_one_diagnostic() -> void:
	play(strip("P......"), {"Ally": {"body": "area", "team": "player"}})
	var found: Array = record(Game.halted_with)
	for _count: int in 900:
		World.spawn("Ally", Vector2(100, 100))
	run(3)
	same(found.map(func(emission: Array) -> String: return emission[0]["path"]), ["entities.Ally"])


func test_shots_meet_others_but_not_one_another() -> void:
	play(strip("P......"), {"Shot": {"body": "area", "Projectile": {}, "Hitbox": {}}})
	var shots: Array[Entity] = [World.spawn("Shot", player.position), World.spawn("Shot", player.position)]
	same(World.contacts.near(shots[0]), [player])
	same(World.contacts.near(player), shots)


func test_a_body_placed_in_a_wall_is_moved_out() -> void:
	play(["....", "#P..", "####"], {"Player": but(HERO, {"size": Vector2(44, 30)})})
	same(player.position, Vector2(54, 49))


func test_input_frames_survive_encoding() -> void:
	same(pad.encode(), 0)
	var rng: RandomNumberGenerator = RandomNumberGenerator.new()
	rng.seed = 1
	var copy: KilnInputFrame = KilnInputFrame.new()
	for step: int in 1024:
		pad.move = Vector2(rng.randi_range(-8, 8), rng.randi_range(-8, 8)) / 8.0
		pad.aim = Vector2.from_angle(TAU * step / 1024.0)
		pad.dash = step % 2 == 0
		pad.choice = step % 32 - 1
		copy.decode(pad.encode())
		same([copy.move, copy.dash, copy.choice, copy.encode()], [pad.move, pad.dash, pad.choice, pad.encode()])
		about(copy.aim.angle_to(pad.aim), 0.0, 0.001)


func test_keys_and_pad_buttons_reach_the_player() -> void:
	var key: InputEventKey = InputEventKey.new()
	key.physical_keycode = KEY_Z
	var button: InputEventJoypadButton = InputEventJoypadButton.new()
	button.device = 2
	button.button_index = JOY_BUTTON_A
	for event: InputEvent in [key, button]:
		play(strip("P.."))
		Game.input = World.person_input()
		# Down and up between two ticks.
		for pressed: bool in [true, false]:
			event.pressed = pressed
			Input.parse_input_event(event.duplicate())
			Input.flush_buffered_events()
		run(1)
		same(times(&"jumped"), 1)


func test_w_climbs_at_a_ladder_and_jumps_elsewhere() -> void:
	var key: InputEventKey = InputEventKey.new()
	key.physical_keycode = KEY_W
	for x: float in [48, 80]:
		play(["...", "..H", "P.H", "###"], {"Ladder": {"as": "H", "body": "area", "Ladder": {}}})
		player.teleport(Vector2(x, player.position.y))
		Game.input = World.person_input()
		run(2)
		for pressed: bool in [true, false]:
			key.pressed = pressed
			Input.parse_input_event(key.duplicate())
			Input.flush_buffered_events()
			run(5)
		same([times(&"jumped"), player.motion.climbing], [0, true] if x == 80 else [1, false])
