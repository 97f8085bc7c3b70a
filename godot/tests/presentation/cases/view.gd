extends "res://tests/presentation/case.gd"

const LONG_MAP := Vector2(4000, 4000)


func test_every_window_is_filled_by_whole_pixels_with_enough_tiles_in_view() -> void:
	var grid := KilnPixelGrid.new(Vector2(960, 540), 1, 2, 32)
	var wanted := {Vector2(960, 540): 2, Vector2(1280, 720): 3, Vector2(1920, 1080): 4, Vector2(2532, 1170): 4}
	for window: Vector2 in wanted:
		grid.choose(window, LONG_MAP)
		same(grid.magnification, wanted[window])
	for width in range(360, 3900, 137):
		for height in range(360, 2600, 149):
			for map: Vector2 in [LONG_MAP, Vector2(300, 200)]:
				grid.choose(Vector2(width, height), map)
				same(grid.ui_scale, 1)
				var spare := grid.canvas * grid.magnification - Vector2i(width, height)
				expect(mini(spare.x, spare.y) >= 0 and maxi(spare.x, spare.y) < grid.magnification)
				expect(
					grid.canvas.x >= 20 * 16 and grid.canvas.y >= 11 * 16, "%s in %s" % [grid.canvas, [width, height]]
				)


func test_a_small_map_is_enlarged_and_a_close_zoom_leaves_room_for_menus() -> void:
	var grid := KilnPixelGrid.new(Vector2(960, 540), 1, 2, 32)
	grid.choose(Vector2(1920, 1080), Vector2(640, 352))
	same(grid.canvas, Vector2i(320, 180))
	grid = KilnPixelGrid.new(Vector2(960, 540), 4, 2, 32)
	grid.choose(Vector2(960, 540), LONG_MAP)
	same([grid.canvas, Vector2(grid.canvas) * grid.pixel], [Vector2i(240, 135), Vector2(240, 135)])


func test_the_camera_looks_ahead_and_rests_on_whole_pixels() -> void:
	await frames(90)
	expect(presentation.camera.view.get_center().x > player.position.x + 40)
	player.motion.facing = -1
	for frame in 90:
		await frames(1)
		same(presentation.camera.position, presentation.grid.snap(presentation.camera.position))
	expect(presentation.camera.view.get_center().x < player.position.x - 40)


func test_the_camera_keeps_to_the_level_and_to_the_player() -> void:
	for corner: Vector2 in [Vector2(20, 20), Vector2(World.bounds.end.x - 20, 650)]:
		player.teleport(corner)
		for frame in 30:
			await frames(1)
			var shown := Rect2(presentation.camera.position, presentation.camera.view.size)
			expect(World.bounds.encloses(shown) and shown.has_point(player.position), "%s at %s" % [shown, corner])


func test_a_map_smaller_than_the_view_is_centred_and_stands_on_its_foot() -> void:
	Game.new_run("hall")
	await frames(2)
	about(presentation.camera.view.get_center().x, World.bounds.get_center().x)
	about(presentation.camera.view.end.y, World.bounds.end.y)


func test_text_wraps_within_its_width_and_loses_nothing() -> void:
	var long_word := "W".repeat(70)
	for text: String in ['50% "Off" [b]a/b[/b] \\n {x} %s  two', long_word, "Ölmütz Привет שלום 日本語のテキスト"]:
		var lines := KilnText.wrap_lines(text, 60)
		expect(lines.size() > 1 and KilnText.widest(lines) <= 60, "%s" % lines)
		same("".join(lines).replace(" ", ""), text.replace(" ", ""))
	same(Array(KilnText.wrap_lines("a  b\n\nc", 100)), ["a  b", "", "c"])
	same(Array(KilnText.wrap_evenly("one two six ten", KilnText.width("one two six"))), ["one two", "six ten"])


func test_messages_stack_and_leave_after_their_time() -> void:
	for text: String in ["first", "second", "first"]:
		Game.message_requested.emit(text, 0.2 if text == "first" else 0.0)
	same(presentation.notices.messages.size(), 2)
	await frames(20)
	same(presentation.notices.messages.map(func(message: RefCounted) -> String: return message.text), ["second"])


func test_a_message_knows_when_it_hides_the_player() -> void:
	await frames(2)
	var at := presentation.notices.make_canvas_position_local(player.get_global_transform_with_canvas().origin)
	same(presentation.notices.hides_player(Rect2(at, Vector2.ONE)), true)
	same(presentation.notices.hides_player(Rect2(at - Vector2(0, 40), Vector2.ONE)), false)


func test_the_boss_bar_shows_from_its_waking_to_its_death() -> void:
	same(presentation.hud.bar, {})
	var dragon := first("Dragon")
	player.teleport(dragon.position + Vector2(70, 0))
	await frames(4)
	same(presentation.hud.bar.title, "Dragon")
	dragon.die()
	await frames(10)
	same(presentation.hud.bar, {})
