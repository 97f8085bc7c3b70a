extends "res://tests/case.gd"

const WALKER: Dictionary = {"as": "w", "team": "enemy", "PlatformerMovement": {"max_speed": 100.0}, "PatrolAI": {}}
const CHASER: Dictionary = {"as": "h", "team": "enemy", "TopDownMovement": {}, "ChaseAI": {"wander": false}}
const SHELF: Array = ["P.......", "#.......", "....w.#.", "..#####."]


func span_of(kind: String, ticks: int) -> Rect2:
	var span: Rect2 = Rect2(first(kind).position, Vector2.ZERO)
	for _tick: int in ticks:
		run(1)
		span = span.expand(first(kind).position)
	return span


func flyer(parameters: Dictionary) -> Dictionary:
	return {"Bat": {"as": "b", "team": "enemy", "anchor": "centred", "FlyingAI": parameters}}


func test_a_patrol_turns_at_ledges_and_walls() -> void:
	play(SHELF, {"Walker": WALKER})
	same(part("Walker", &"PatrolAI").direction, -1)
	var span: Rect2 = span_of("Walker", 300)
	about(span.position.x, 64 + 14, 4)
	about(span.end.x, 192 - 14)


func test_bodies_at_a_steady_pace_still_meet_a_gate_that_appears() -> void:
	for walker: Dictionary in [WALKER, but(CHASER, {"as": "w", "TopDownMovement": {"max_speed": 100.0}})]:
		var hero: Dictionary = HERO if walker == WALKER else ROAMER
		play(strip("P.......w.", 2), {"Player": hero, "Walker": walker, "Door": DOOR})
		run(60)
		expect(first("Walker").motion.clear.has_point(first("Walker").position), "it is not taking the short way")
		var door: Entity = World.spawn("Door", first("Walker").position - Vector2(40, 0))
		about(span_of("Walker", 40).position.x, door.position.x + 12 + 14)


func test_a_careless_patrol_falls_to_its_death() -> void:
	play(SHELF, {"Walker": but(WALKER, {"PatrolAI": {"turn_at_ledges": false}})})
	run_until(func() -> bool: return World.count("Walker") == 0)
	same([events[&"died"][0]["cause"], GameState.lives], ["fall", 3])


func test_a_hopper_hops() -> void:
	play(strip("P...w..."), {"Walker": but(WALKER, {"PatrolAI": {"jump_interval": 1.0}})})
	var hops: Array = record(part("Walker", &"PlatformerMovement").jumped)
	run(200)
	same(hops.size(), 3)


func test_a_chaser_notices_follows_and_gives_up() -> void:
	play(["P..........h" + ".".repeat(30)], {"Player": ROAMER, "Chaser": CHASER})
	run(20)
	same(part("Chaser", &"ChaseAI").state, "idle")
	player.teleport(Vector2(100, 16))
	run(100)
	about(first("Chaser").position.x, 100, 20)
	player.teleport(Vector2(500, 16))
	run(10)
	same(part("Chaser", &"ChaseAI").state, "chase")
	player.teleport(Vector2(1200, 16))
	run(10)
	same(part("Chaser", &"ChaseAI").state, "idle")


func test_walls_hide_the_player() -> void:
	for needs_sight: bool in [true, false]:
		var chaser: Dictionary = but(CHASER, {"ChaseAI": {"needs_line_of_sight": needs_sight}})
		play(["P.#..", "..#.h"], {"Player": ROAMER, "Chaser": chaser})
		run(20)
		same(part("Chaser", &"ChaseAI").state, "wander" if needs_sight else "chase")


func test_a_shooter_keeps_its_distance() -> void:
	var shooter: Dictionary = but(CHASER, {"ChaseAI": {"keep_distance": 150.0}, "Weapon": {"fire_rate": 1.0}})
	play(["P.......h"], {"Player": ROAMER, "Shooter": shooter, "Bullet": BULLET})
	expect(span_of("Shooter", 50).position.x > 120.0)
	same(events[&"hurt"][0]["cause"], "Shooter")


func test_a_spawner_keeps_its_times_and_limits() -> void:
	var settings: Dictionary = {"entity": "Dummy", "interval": 0.5, "max_alive": 2, "total": 3, "radius": 60.0}
	var nest: Dictionary = {"as": "n", "body": "area", "Spawner": settings}
	play(["P.#...", "..#n..", "..#..."], {"Player": ROAMER, "Nest": nest, "Dummy": DUMMY})
	var made: Array = record(part("Nest", &"Spawner").spawned)
	same(run_until(func() -> bool: return made.size() == 1), 58)
	same(run_until(func() -> bool: return made.size() == 2), 30)
	run(200)
	same(made.size(), 2)
	for dummy: Entity in World.all("Dummy"):
		expect(World.terrain.is_free(dummy.position, dummy.motion.half))
		dummy.die()
	run(200)
	same(made.size(), 3)


func test_a_flyer_keeps_to_a_path_that_can_be_foreseen() -> void:
	play(["........", ".b......", "........", "P.......", "########"], flyer({}))
	var foreseen: Vector2 = part("Bat", &"FlyingAI").position_at(World.ticks + 400)
	var span: Rect2 = span_of("Bat", 400)
	same(first("Bat").position, foreseen)
	about(span.size.x, 128, 2)
	about(span.size.y, 20)


func test_a_flyer_swoops_and_returns() -> void:
	play([".....b....", "..........", "..........", "P.........", "##########"], flyer({"mode": "swoop"}))
	var ai: FlyingAI = part("Bat", &"FlyingAI")
	run_until(func() -> bool: return ai.state == "return")
	expect(first("Bat").overlaps(player))
	run_until(func() -> bool: return ai.state == "patrol")
	expect(first("Bat").position.y < 30.0)


func test_a_flyer_chases_only_what_it_sees() -> void:
	for shelf: String in ["..........", "##########"]:
		play([".....b....", shelf, "P.........", "##########"], flyer({"mode": "chase", "wave_height": 0.0}))
		run(200)
		same(first("Bat").overlaps(player), shelf[0] == ".")


func test_a_boss_behind_a_wall_sleeps_on() -> void:
	play(["...#...", "P..#..d"], {"Player": ROAMER, "SlimeKing": but(DUMMY, {"Boss": {}})})
	same(times(&"boss_woke"), 0)
	player.teleport(Vector2(144, 16))
	run(2)
	same(times(&"boss_woke"), 1)


func test_a_boss_wakes_and_goes_through_its_phases() -> void:
	var king: Dictionary = but(DUMMY, {"Health": {"max_health": 10, "invincibility_time": 0.0}, "Boss": {}})
	play(strip("P" + ".".repeat(20) + "d"), {"SlimeKing": but(king, {"PlatformerMovement": {"max_speed": 64.0}})})
	var phases: Array = record(part("SlimeKing", &"Boss").phase_changed)
	same(times(&"boss_woke"), 0)
	player.teleport(Vector2(400, player.position.y))
	run(5)
	same(events[&"boss_woke"], [{"title": "Slime King"}])
	part("SlimeKing", &"Health").damage(3)
	same(phases, [])
	part("SlimeKing", &"Health").damage(5)
	same(phases, [[2], [3]])
	same(part("SlimeKing", &"PlatformerMovement").max_speed, 100.0)
