extends "res://tests/case.gd"

const LEDGE: Array = ["............", "............", ".P..........", "###.........", "............", "############"]


func hero(parameters: Dictionary) -> Dictionary:
	return {"Player": but(HERO, {"PlatformerMovement": parameters})}


## Runs off a ledge and presses jump on the nth tick in the air.
func jumps_off_ledge_after(ticks: int) -> bool:
	play(LEDGE)
	pad.move.x = 1
	run_until(func() -> bool: return not player.motion.on_floor)
	run(ticks - 1)
	pad.jump = true
	run(1)
	return times(&"jumped") == 1


## Presses jump some ticks before the first tick on which it could jump again.
func jumps_when_pressed_early(ticks: int) -> bool:
	play(strip(".P."))
	player.teleport(player.position - Vector2(0, 150))
	var fall: int = run_until(func() -> bool: return player.motion.on_floor)
	player.teleport(player.position - Vector2(0, 150))
	run(fall - ticks)
	pad.jump = true
	run(ticks + 5)
	return times(&"jumped") == 1


func test_runs_up_to_speed_turns_and_stops() -> void:
	play(strip(".P......"))
	pad.move.x = 1
	run(3)
	about(player.velocity.x, 110.0)
	run(4)
	about(player.velocity.x, 230.0)
	pad.move.x = -1
	run(1)
	about(player.velocity.x, 171.3)
	same(part("Player", &"PlatformerMovement").facing, -1)
	pad.move.x = 0
	same(run_until(func() -> bool: return player.velocity.x == 0.0), 4)


func test_a_held_jump_has_the_classic_height_and_time() -> void:
	play(strip(".P."))
	var landings: Array = record(part("Player", &"PlatformerMovement").landed)
	pad.jump = true
	about(rise_over(41), 115.7, 0.2)
	expect(not player.motion.on_floor)
	run(1)
	about(landings[0][0], 775.0, 1.0)
	run(60)
	same(times(&"jumped"), 1)


func test_letting_go_cuts_the_jump() -> void:
	play(strip(".P."))
	pad.jump = true
	var rise: float = rise_over(5)
	pad.jump = false
	about(rise + rise_over(30), 58.3, 0.2)


func test_the_apex_hangs() -> void:
	play(strip(".P."), hero({"apex_gravity_multiplier": 1.0}))
	pad.jump = true
	run(1)
	expect(run_until(func() -> bool: return player.motion.on_floor) < 41)


func test_coyote_time() -> void:
	expect(jumps_off_ledge_after(6), "no jump just inside the window")
	expect(not jumps_off_ledge_after(7), "a jump just outside the window")


func test_jump_buffer() -> void:
	expect(jumps_when_pressed_early(7), "no jump just inside the window")
	expect(not jumps_when_pressed_early(8), "a jump just outside the window")


func test_air_jumps_run_out_and_come_back() -> void:
	play(strip(".P.", 14), hero({"air_jumps": 1}))
	for round_trip: int in [2, 4]:
		for press: int in 6:
			pad.jump = press % 2 == 0
			run(4)
		run(90)
		same(times(&"jumped"), round_trip)


func test_a_dash_is_level_and_has_a_cooldown() -> void:
	play(strip(".P................"), hero({"dash_speed": 600.0}))
	player.teleport(Vector2(48, 100))
	pad.dash = true
	run(8)
	same(player.position, Vector2(128, 100))
	expect(part("Player", &"PlatformerMovement").is_dashing())
	for tick: int in 27:
		pad.dash = tick % 2 == 1
		run(1)
	same(times(&"dashed"), 1)
	pad.dash = true
	run(1)
	same(times(&"dashed"), 2)


func test_no_dash_by_default() -> void:
	play(strip(".P...."))
	pad.dash = true
	run(10)
	same(player.position.x, 48.0)


func test_the_head_slips_round_a_corner_but_not_a_ceiling() -> void:
	for overlap: int in [6, 7]:
		play(["....", "....", "....", "#...", "....", ".P..", "####"])
		player.teleport(Vector2(42 - overlap, player.position.y))
		pad.jump = true
		same(rise_over(30) > 100.0, overlap == 6)


func test_feet_just_under_a_ledge_step_onto_it() -> void:
	for depth: int in [2, 8]:
		play(["....", "....", "..##", ".P##", "####"])
		player.teleport(Vector2(54, 64 - 15 + depth))
		pad.move.x = 1
		run(12)
		same(player.position.x > 60.0, depth == 2)


func test_one_way_tiles_hold_only_from_above() -> void:
	play(["...", "...", "...", "===", ".P.", "###"])
	pad.jump = true
	run(60)
	about(player.rect().end.y, 96.0)


func test_down_and_jump_drop_through_one_way_tiles_only_if_allowed() -> void:
	for drops: bool in [false, true]:
		play(["...", "...", "...", "...", ".P.", "===", "...", "...", "...", "###"], hero({"drops_through": drops}))
		pad.move.y = 1
		for _press: int in 2:
			pad.jump = false
			run(5)
			pad.jump = true
			run(60)
			about(player.rect().end.y, 288.0 if drops else 160.0)


func test_nothing_tunnels_at_top_speed() -> void:
	play(["...#....", ".P.#....", "########"], hero({"dash_speed": 3000.0}))
	pad.dash = true
	run(10)
	about(player.rect().end.x, 96.0)


func test_the_sides_and_top_are_walls() -> void:
	play(strip(".P.", 1))
	pad.move.x = -1
	pad.jump = true
	about(rise_over(30), 34.0)
	about(player.rect().position.x, 0.0)
	pad.move.x = 1
	run(60)
	about(player.rect().end.x, 96.0)


func test_no_snag_at_the_far_end_of_a_long_map() -> void:
	play(strip(".".repeat(2000) + "P" + ".".repeat(47), 2))
	pad.move.x = 1
	run(7)
	for _tick: int in 300:
		run(1)
		if player.velocity.x != 230.0 or not player.motion.on_floor:
			expect(false, "snagged at %s" % player.position)


func test_wall_slide_and_wall_jump() -> void:
	for speed: float in [0.0, 560.0]:
		play(strip(".P.", 20), hero({"wall_jump_velocity": speed}))
		player.teleport(Vector2(86, 200))
		pad.move.x = 1
		run(20)
		same(player.velocity.y == 140.0, speed > 0.0)
		pad.jump = true
		run(3)
		same(player.velocity.x < -200.0 and player.velocity.y < -400.0, speed > 0.0)


func test_stepping_a_copy_foretells_the_run() -> void:
	play(["........", "........", "....=...", "......#.", ".P....#.", "########"], hero({"air_jumps": 1}))
	var future: KilnMotion = player.motion.copy()
	var start: Vector2 = player.position
	for tick: int in 120:
		future.move.x = 1
		future.jump_held = tick % 25 < 15
		future.jump_requested = tick % 25 == 0
		part("Player", &"PlatformerMovement").step(future, World.terrain)
	same([player.position, times(&"jumped")], [start, 0])
	for tick: int in 120:
		pad.move.x = 1
		pad.jump = tick % 25 < 15
		run(1)
	same(player.position, future.position)


func test_a_copy_has_every_field() -> void:
	var motion: KilnMotion = KilnMotion.new()
	var samples: Dictionary = {TYPE_INT: 7, TYPE_FLOAT: 7.5, TYPE_BOOL: true, TYPE_VECTOR2: Vector2(3, 4)}
	for field: Dictionary in motion.get_script().get_script_property_list():
		if field["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
			motion.set(field["name"], samples.get(field["type"], KilnBlock.new()))
			expect(motion.copy().get(field["name"]) == motion.get(field["name"]), field["name"])
