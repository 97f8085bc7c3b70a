extends "res://tests/case.gd"

const LADDER: Dictionary = {"as": "H", "body": "area", "Ladder": {}}
const TOWER: Array = [".....", ".....", "##H##", "..H..", "..H..", "P.H..", "#####"]


func platform(component: String, parameters: Dictionary) -> Dictionary:
	return {"Platform": {"as": "m", "body": "static", "size": Vector2(64, 32), component: parameters}}


func walk_to(x: float) -> void:
	var side: float = signf(x - player.position.x)
	pad.move.x = side
	run_until(func() -> bool: return (player.position.x - x) * side >= 0.0)
	pad.move.x = 0


func test_a_collectible_scores_heals_and_goes() -> void:
	play(strip("P.c.."), {"Heart": but(COIN, {"Collectible": {"kind": "heart", "score": 5, "heal": 1}})})
	var takers: Array = record(part("Heart", &"Collectible").collected)
	part("Player", &"Health").damage(2)
	walk_to(130)
	same([GameState.score, GameState.items, World.count("Heart"), takers], [5, {"heart": 1}, 0, [[player]]])
	same(part("Player", &"Health").current, 2)


func test_a_trigger_fires_once_or_on_each_entry() -> void:
	for once: bool in [true, false]:
		play(strip("P.z.."), {"Zone": {"as": "z", "body": "area", "TriggerZone": {"once": once}}})
		var entries: Array = record(part("Zone", &"TriggerZone").triggered)
		walk_to(130)
		walk_to(20)
		same(entries.size(), 1 if once else 2)


func test_a_trigger_for_enemies_ignores_the_player() -> void:
	play(strip("P.z..d"), {"Zone": {"as": "z", "body": "area", "TriggerZone": {"group": "enemy"}}, "Dummy": DUMMY})
	var entries: Array = record(part("Zone", &"TriggerZone").triggered)
	walk_to(130)
	first("Dummy").teleport(first("Zone").position)
	run(1)
	same(entries, [[first("Dummy")]])


func test_a_gate_blocks_opens_and_never_traps() -> void:
	play(strip("P..D.."), {"Door": DOOR})
	var gate: Gate = part("Door", &"Gate")
	var openings: Array = record(gate.opened)
	pad.move.x = 1
	run(60)
	about(player.rect().end.x, 100.0)
	gate.open()
	gate.open()
	walk_to(112)
	gate.close()
	expect(not player.rect().intersects(first("Door").rect().grow(-0.1)))
	same(openings.size(), 1)


func test_the_player_comes_back_at_the_checkpoint() -> void:
	play([".......", "P.f....", "####..."], {"Flag": {"as": "f", "body": "area", "Checkpoint": {}}})
	pad.move.x = 1
	run_until(func() -> bool: return not player.alive)
	pad.move.x = 0
	run_until(func() -> bool: return player.alive)
	same([player.position, times(&"checkpoint"), part("Flag", &"Checkpoint").is_active], [Vector2(80, 49), 1, true])
	expect(part("Player", &"Health").is_invincible())


func test_health_says_how_soon_and_how_safely_the_player_comes_back() -> void:
	var seen: Array = []
	for is_quick: bool in [false, true]:
		play(["...", ".P.", "###"], {})
		var health: Health = part("Player", &"Health")
		if is_quick:
			health.respawn_delay = 0.25
			health.respawn_grace = 0.0
		health.kill()
		var died_at: int = World.ticks
		run_until(func() -> bool: return player.alive)
		seen.append([World.ticks - died_at, health.is_invincible()])
	same(seen, [[54, true], [15, false]])


func test_platforms_carry_a_rider_every_way() -> void:
	for one_way: bool in [true, false]:
		var path: PackedVector2Array = [Vector2(4, 0), Vector2(2, -3)]
		var settings: Dictionary = {"path": path, "mode": "loop", "speed": 300.0, "one_way": one_way}
		play(strip(".P......", 5).slice(0, 6) + [".m......"], platform("MovingPlatform", settings))
		var mover: MovingPlatform = part("Platform", &"MovingPlatform")
		var arrivals: Array = record(mover.arrived)
		var foreseen: Vector2 = mover.position_at(World.ticks + 150)
		for _tick: int in 150:
			run(1)
			expect((player.position - first("Platform").position).distance_to(Vector2(0, -31)) < 0.1, "slid off")
		same([arrivals, first("Platform").position], [[[1], [2], [0]], foreseen])


func test_a_rising_platform_catches_a_faller() -> void:
	var settings: Dictionary = {"path": PackedVector2Array([Vector2(0, -8)]), "speed": 400.0, "pause": 0.0}
	for height: int in range(20, 40, 3):
		play(strip(".P.", 9).slice(0, 10) + [".m."], platform("MovingPlatform", settings))
		player.teleport(Vector2(48, height))
		run(35)
		expect(player.motion.on_floor)


func test_a_solid_platform_pushes() -> void:
	play(strip(".m.P....."), platform("MovingPlatform", {"one_way": false}))
	run(120)
	about(player.rect().position.x, first("Platform").rect().end.x, 1.5)


func test_a_crumbling_platform_gives_way_and_returns() -> void:
	play([".P.", ".m.", "...", "...", "###"], platform("CrumblingPlatform", {}))
	var crumbling: CrumblingPlatform = part("Platform", &"CrumblingPlatform")
	same(run_until(func() -> bool: return not crumbling.is_solid), 29)
	same(run_until(func() -> bool: return crumbling.is_solid), 150)
	about(player.rect().end.y, 128.0)


func test_a_spring_throws_high_without_jump_held() -> void:
	play(strip("P.s..", 12), {"Pad": {"as": "s", "body": "static", "size": Vector2(28, 12), "Spring": {}}})
	var bounces: Array = record(part("Pad", &"Spring").bounced)
	pad.move.x = 1
	run_until(func() -> bool: return bounces.size() == 1)
	about(rise_over(50), 900.0 * 900.0 / 3200.0, 10)
	same(bounces, [[player]])


func test_a_ladder_is_climbed_stood_on_and_gone_down() -> void:
	play(TOWER, {"Ladder": LADDER})
	walk_to(70)
	pad.move = Vector2.UP
	run(20)
	pad.move = Vector2.ZERO
	same(rise_over(30), 0.0)
	expect(player.motion.climbing and player.rect().end.y < 150.0)
	pad.move = Vector2.UP
	run(90)
	about(player.rect().end.y, 64.0)
	expect(player.motion.on_floor and not player.motion.climbing)
	pad.move = Vector2.DOWN
	run(90)
	about(player.rect().end.y, 192.0)
	expect(not player.motion.climbing)


func test_a_ladder_can_be_jumped_off_and_does_not_catch_a_fall() -> void:
	play(TOWER, {"Ladder": LADDER})
	walk_to(70)
	pad.move = Vector2.UP
	run(10)
	pad.move = Vector2.ZERO
	pad.jump = true
	run(2)
	pad.jump = false
	run(90)
	same(times(&"jumped"), 1)
	about(player.rect().end.y, 192.0)


func test_a_lock_takes_its_key() -> void:
	var lock: Dictionary = {"as": "L", "body": "static", "size": Vector2(32, 32), "Lock": {}}
	var cast: Dictionary = {"Door": lock, "Key": but(COIN, {"Collectible": {"kind": "key"}})}
	play(["....L..L.", "c.P.L..L.", "#########"], cast)
	pad.move.x = 1
	run(40)
	same([times(&"refused"), times(&"unlocked")], [1, 0])
	walk_to(20)
	pad.move.x = 1
	run(120)
	same([times(&"refused"), times(&"unlocked"), GameState.items], [2, 2, {"key": 0}])
	about(player.rect().end.x, 224.0)


func test_switch_modes_work_a_gate() -> void:
	var wanted: Dictionary = {"once": [true, true, true], "toggle": [true, true, false], "hold": [true, false, true]}
	for mode: String in wanted:
		var lever: Dictionary = {"as": "s", "body": "area", "Switch": {"mode": mode, "target": "Door"}}
		play(strip("P.s....D"), {"Lever": lever, "Door": DOOR})
		var seen: Array = []
		for x: float in [80, 150, 80]:
			walk_to(x)
			seen.append(part("Door", &"Gate").is_open)
		same(seen, wanted[mode])


func test_a_timed_switch_runs_a_platform() -> void:
	var lever: Dictionary = {"as": "s", "body": "area", "Switch": {"reset_time": 1.0, "target": "Platform"}}
	play(strip("P.s.....m....."), platform("MovingPlatform", {"starts_moving": false}).merged({"Lever": lever}))
	walk_to(150)
	expect(part("Platform", &"MovingPlatform").is_moving)
	run(60)
	expect(not part("Platform", &"MovingPlatform").is_moving)


func test_a_sign_shows_while_near_and_stops_nothing() -> void:
	play(strip("P.s..."), {"Sign": {"as": "s", "body": "area", "Dialogue": {"text": "Hi"}}})
	walk_to(160)
	same([times(&"dialogue_shown"), times(&"dialogue_hidden"), events[&"dialogue_shown"][0]["text"]], [1, 1, "Hi"])


func test_a_conversation_holds_the_world_until_a_choice() -> void:
	var pages: PackedStringArray = ["Well?"]
	var choices: PackedStringArray = ["Yes", "No"]
	var talk: Dictionary = {"text": "Hi", "pages": pages, "choices": choices, "opens": "interact"}
	play(strip("P.s..."), {"Owl": {"as": "s", "body": "area", "Dialogue": talk}})
	var chosen: Array = record(part("Owl", &"Dialogue").chosen)
	walk_to(70)
	same([World.dialogue, times(&"prompt")], [null, 1])
	pad.interact = true
	run(1)
	var stopped_at: int = World.ticks
	pad.jump = true
	for choice: int in [-1, 0, 7, 1]:
		same(chosen, [])
		pad.choice = choice
		run(1)
	same([chosen, World.ticks], [[["No", 1]], stopped_at])
	run(10)
	same([World.dialogue, times(&"jumped")], [null, 0])


func test_the_press_that_ends_a_conversation_does_not_reopen_it() -> void:
	play(strip("P.s..."), {"Owl": {"as": "s", "body": "area", "Dialogue": {"pages": PackedStringArray(["Hoo"])}}})
	pad.move.x = 1
	run_until(func() -> bool: return World.dialogue != null)
	pad.interact = true
	pad.choice = 0
	run(5)
	same([World.dialogue, times(&"dialogue_shown")], [null, 1])


func test_a_games_own_component_ticks_touches_and_carries() -> void:
	var belt: Dictionary = {"as": "m", "body": "static", "Drifter": {"script": "res://tests/drifter.gd"}}
	play([".P....", ".m....", "......"], {"Belt": belt})
	run(58)
	about(first("Belt").position.x, 48 + 60)
	about(player.position.x, 48 + 60, 6)
	same(part("Belt", &"Drifter").visitors, ["Player"])


func test_what_drifts_passes_through_walls_and_goes_once_it_is_off_the_map() -> void:
	var drift: Dictionary = {"speed": 120.0, "offset": Vector2(32, 0)}
	play(["..#..o", "P.....", "######"], {"Cloud": {"as": "o", "body": "area", "Drift": drift}})
	var escapes: Array = record(part("Cloud", &"Drift").escaped)
	about(first("Cloud").position.x, 176 + 32 - 2 * World.ticks)
	run(100)
	about(first("Cloud").position.x, 176 + 32 - 2 * World.ticks)
	same(escapes.size(), 0)
	run(60)
	same([escapes.size(), World.count("Cloud")], [1, 0])
