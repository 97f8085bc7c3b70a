extends "res://tests/case.gd"

const ROOM: Array = [".........", ".........", "....P....", ".........", "........."]


func test_diagonals_are_no_faster_and_friction_stops_it() -> void:
	play(ROOM, {"Player": ROAMER})
	pad.move = Vector2(-1, 1)
	run(8)
	about(player.velocity.length(), 240.0)
	about(part("Player", &"TopDownMovement").facing_dir.angle(), deg_to_rad(135.0), 0.001)
	pad.move = Vector2.ZERO
	same(run_until(func() -> bool: return player.velocity == Vector2.ZERO), 6)


func test_the_bottom_is_a_wall_to_slide_along() -> void:
	play(ROOM, {"Player": ROAMER})
	pad.move = Vector2(1, 1)
	run(120)
	same(player.rect().end, Vector2(288, 160))


func test_a_dash_goes_the_way_it_faces() -> void:
	play(ROOM, {"Player": but(ROAMER, {"TopDownMovement": {"dash_speed": 300.0}})})
	pad.move = Vector2.UP
	pad.dash = true
	run(1)
	pad.move = Vector2.RIGHT
	run(6)
	same(player.position, Vector2(144, 80 - 35))


func test_it_slips_into_a_doorway_that_it_only_just_fits() -> void:
	for aside: float in [-4.3, 0.4, 5.5]:
		play(["..#..", "P....", "..#.."], {"Player": ROAMER})
		player.motion.half = Vector2(8, 16)
		player.teleport(Vector2(16, 48 + aside))
		pad.move = Vector2.RIGHT
		run(40)
		expect(player.position.x > 120.0, "from %s px aside" % aside)


func test_a_diagonal_along_a_wall_turns_into_a_doorway_that_fits_exactly() -> void:
	var cross: Array = ["...#...", "...#...", "...#...", "P......", "...#...", "...#...", "...#..."]
	var across: Array = [".......", ".......", "P......", "###.###", ".......", ".......", "......."]
	var middle: Vector2 = Vector2(112, 112)
	for onward: Vector2 in [Vector2.RIGHT, Vector2.LEFT, Vector2.UP, Vector2.DOWN]:
		for along: Vector2 in [onward.orthogonal(), -onward.orthogonal()]:
			for distance: float in [40.0, 61.3, 77.7]:
				play(cross if onward.x else across, {"Player": ROAMER})
				player.motion.half = Vector2(16, 16)
				player.teleport(middle - onward * 34.0 - along * distance)
				pad.move = onward + along
				run(90)
				expect((player.position - middle).dot(onward) > 32.0, "%s along %s" % [onward, along * distance])


func test_it_slips_into_a_doorway() -> void:
	play(["..#..", "P....", "..#.."], {"Player": ROAMER})
	player.teleport(player.position + Vector2(0, 9))
	pad.move = Vector2.RIGHT
	run(40)
	expect(player.position.x > 120.0)
