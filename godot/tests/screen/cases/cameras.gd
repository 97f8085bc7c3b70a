extends "res://tests/screen/case.gd"


func test_the_view_stands_still_in_a_room_and_slides_to_the_next() -> void:
	Game.new_run("rooms")
	var corner := presentation.camera.position
	player.teleport(Vector2(900, player.position.y))
	await frames(10)
	same(presentation.camera.position, corner)
	player.teleport(Vector2(980, player.position.y))
	await frames(12)
	expect(presentation.camera.position.x > corner.x and presentation.camera.position.x < corner.x + 960)
	await frames(20)
	same(presentation.camera.position, corner + Vector2(960, 0))


func test_a_fixed_view_never_moves() -> void:
	Game.new_run("fixed")
	player.teleport(Vector2(1800, player.position.y))
	await frames(20)
	same(presentation.camera.view.get_center().x, 20.5 * 32)


func test_every_window_shows_all_of_a_room() -> void:
	Game.new_run("rooms")
	var grid := presentation.grid
	for window: Vector2 in [Vector2(960, 540), Vector2(1280, 720), Vector2(1920, 950), Vector2(1170, 2532)]:
		grid.choose(window, presentation.camera.extent())
		expect(Rect2(Vector2.ZERO, Vector2(grid.canvas) * grid.pixel).encloses(Rect2(0, 0, 960, 540)), str(window))
	grid.choose(Vector2(960, 540), presentation.camera.extent())
	same(grid.magnification, 2)


func test_scrolling_pushes_holds_back_and_leaves_behind_one_who_is_stuck() -> void:
	Game.new_run("chase")
	steps(KilnScroll.WAIT_TICKS + 120)
	about(Game.scroll.frame.position.x, 240)
	about(player.rect().position.x, 240)
	steps(150)
	same([GameState.lives, events.died[0].cause], [2, "scroll"])
	steps(60)
	same([player.alive, Game.scroll.frame.position.x], [true, 0.0])
	player.teleport(Vector2(800, player.position.y))
	steps(120, Vector2.RIGHT)
	about(player.rect().end.x, Game.scroll.frame.end.x)
	steps(2000, Vector2.RIGHT)
	expect(Game.scroll.has_arrived())
	same(Game.scroll.frame.end.x, World.bounds.end.x)


func test_it_can_carry_the_player_and_scroll_left() -> void:
	Game.new_run("ride")
	var before := player.position.x - Game.scroll.frame.position.x
	steps(KilnScroll.WAIT_TICKS + 100)
	about(Game.scroll.frame.end.x, World.bounds.end.x - 200)
	about(player.position.x - Game.scroll.frame.position.x, before)


func test_a_view_that_climbs_kills_at_its_foot_and_keeps_up_with_a_fast_climber() -> void:
	Game.new_run("climb")
	var top := Game.scroll.frame.position.y
	player.position.y = top + 10
	player.motion.position = player.position
	steps(1)
	expect(Game.scroll.frame.position.y < top - 100)
	steps(60)
	same([GameState.lives, events.died[0].cause], [2, "scroll"])


func test_a_teleport_takes_the_view_along_and_a_new_build_keeps_it() -> void:
	Game.new_run("chase")
	player.teleport(Vector2(1500, player.position.y))
	steps(KilnScroll.WAIT_TICKS + 30)
	var left := Game.scroll.frame.position.x
	about(left, 1500 - 0.3 * 960 + 60)
	await swap_build()
	about(Game.scroll.frame.position.x, left, 4.1)
	same(GameState.lives, 3)
