extends "res://tests/terrain_case.gd"
## What must hold on any slope, over many layouts, sizes of body and of tile, and speeds.

## Pieces of a hillside: their cells, and the rows by which they rise.
const PIECES: Array = [["/", 1], ["`", -1], ["([", 1], ["])", -1], ["()", 0], ["#", 0], ["##", 0]]
const BODIES: Array[Vector2] = [Vector2(20, 30), Vector2(3, 5), Vector2(32, 32), Vector2(13.5, 47), Vector2(70, 40)]
const SPEEDS: Array[float] = [25.0, 97.0, 230.0, 480.0, 1100.0, 2000.0]
const TILES: Array[int] = [32, 16, 18, 48, 8]
const SKY: int = 12
const DEPTH: int = 6

var _random: RandomNumberGenerator = RandomNumberGenerator.new()
var _walker: PlatformerMovement


## Rows of a hillside between two walls, with level ground at both ends. With `roof`, a ceiling follows it.
func _hills(pieces: int, margin: int, roof: int = 0) -> Array:
	var columns: Array = []
	var level: int = SKY
	for index: int in pieces + margin * 2:
		var is_hilly: bool = index >= margin and index < margin + pieces
		var piece: Array = PIECES[_random.randi() % PIECES.size()] if is_hilly else ["#", 0]
		if absi(level - piece[1] - SKY) < DEPTH - 2:
			var row: int = level if piece[0][0] in "#`]" else level - 1
			for mark: String in piece[0]:
				var above: String = "#".repeat(row - roof) + ".".repeat(roof) if roof else ".".repeat(row)
				columns.append((above + mark).rpad(SKY + DEPTH, "#"))
			level -= piece[1]
	var rows: Array = []
	for row: int in SKY + DEPTH:
		rows.append("".join(columns.map(func(cells: String) -> String: return cells[row])))
	return rows


func _terrain_of(rows: Array, tile: int) -> KilnTerrain:
	var codes: PackedByteArray = "".join(rows).to_ascii_buffer()
	var flags: Dictionary = {}
	for mark: String in TABLE:
		flags[mark.unicode_at(0)] = KilnTileKind.new(mark, TABLE[mark]).flags
	var tiles: PackedByteArray = PackedByteArray(Array(codes).map(func(code: int) -> int: return flags[code]))
	var terrain: KilnTerrain = KilnTerrain.new(Vector2i(rows[0].length(), rows.size()), tile, tiles, false)
	terrain.use_table(TABLE, codes)
	terrain.gravity = 1600.0
	return terrain


func _body(terrain: KilnTerrain, size: Vector2, x: float) -> KilnMotion:
	if not _walker:
		_walker = PlatformerMovement.new()
		add_child(_walker)
	var motion: KilnMotion = KilnMotion.new()
	motion.half = size / 2.0
	motion.position = Vector2(x, SKY * terrain.tile_size - motion.half.y)
	_walker.step(motion, terrain)
	return motion


## Walks to the far wall. Gives what went wrong, or nothing.
func _cross(terrain: KilnTerrain, motion: KilnMotion, side: int, speed: float, dashes: bool) -> String:
	_walker.max_speed = speed
	_walker.dash_speed = speed * 1.5 if dashes else 0.0
	_walker.dash_cooldown = 0.05
	motion.move.x = side
	motion.velocity.x = 0.0
	motion.dash_left = 0
	motion.facing = side
	var end: float = terrain.width - motion.half.x if side > 0 else motion.half.x
	while absf(motion.position.x - end) > 0.1:
		var from: Vector2 = motion.position
		motion.dash_requested = dashes
		_walker.step(motion, terrain)
		var moved: Vector2 = motion.position - from
		var wanted: float = minf(absf(motion.velocity.x) / 60.0, absf(end - from.x))
		if not motion.on_floor or motion.events & KilnMotion.LANDED:
			return "airborne at %s" % motion.position
		if not terrain.is_free(motion.position, motion.half):
			return "inside the ground at %s" % motion.position
		if absf(motion.position.x - end) > 0.1 and (motion.wall_side or moved.x * side < maxf(wanted - 0.1, 0.001)):
			return "snagged at %s" % motion.position
		if absf(moved.y) > absf(moved.x) + 0.2:
			return "jerked at %s" % motion.position
	return ""


func _check_crossings(rows: Array, tile: int, size: Vector2, speed: float, dashes: bool) -> void:
	var terrain: KilnTerrain = _terrain_of(rows, tile)
	var motion: KilnMotion = _body(terrain, size, size.x / 2.0 + _random.randf() * 3.0)
	var start: float = motion.position.y
	var fault: String = _cross(terrain, motion, 1, speed, dashes)
	fault = fault if fault else _cross(terrain, motion, -1, speed, dashes)
	expect(not fault, "%s: tile %d, body %s, speed %d\n%s" % [fault, tile, size, speed, "\n".join(rows)])
	about(motion.position.y, start, 0.06)


func test_a_walker_is_never_airborne_stuck_or_inside_the_ground() -> void:
	_random.seed = 1
	for tile: int in TILES:
		for size: Vector2 in BODIES:
			for speed: float in SPEEDS:
				if not failures:
					var rows: Array = _hills(mini(int(speed * 1.6 / tile) + 1, 12), ceili((size.x + 4.0) / tile))
					_check_crossings(rows, tile, size, speed, _random.randf() < 0.3)


func test_a_ceiling_that_follows_the_slope_does_not_snag() -> void:
	_random.seed = 2
	for speed: float in SPEEDS.slice(1):
		for size: Vector2 in [Vector2(20, 30), Vector2(30, 31), Vector2(8, 50)]:
			if not failures:
				_check_crossings(_hills(14, 2, 3), 32, size, speed, _random.randf() < 0.3)


func test_slopes_at_the_far_end_of_the_widest_map() -> void:
	_random.seed = 3
	var hills: Array = _hills(20, 2)
	var rows: Array = hills.map(func(row: String) -> String: return row[0].repeat(8150) + row)
	var terrain: KilnTerrain = _terrain_of(rows, 32)
	for speed: float in SPEEDS.slice(1):
		same(_cross(terrain, _body(terrain, BODIES[0], 8150 * 32.0), 1, speed, false), "")


func test_no_play_at_random_ends_inside_the_ground_or_stuck() -> void:
	_random.seed = 4
	for attempt: int in 60:
		var marks: String = "..........###=/`([])"
		var rows: Array = range(9).map(
			func(_row: int) -> String:
				return "".join(range(12).map(func(_column: int) -> String: return marks[_random.randi() % marks.length()]))
		)
		var terrain: KilnTerrain = _terrain_of(rows + ["#".repeat(12)], TILES[attempt % 4])
		var size: Vector2 = BODIES[attempt % 3] * terrain.tile_size / 32.0
		var motion: KilnMotion = _body(terrain, size, 0.0)
		motion.position = terrain.nearest_free(Vector2(terrain.width, terrain.height) / 2.0, motion.half)
		_walker.max_speed = SPEEDS[attempt % 5 + 1]
		_walker.dash_speed = 900.0
		for tick: int in 300 if terrain.is_free(motion.position, motion.half) else 0:
			motion.move.x = _random.randi_range(-1, 1) if tick % 15 == 0 else motion.move.x
			motion.jump_requested = _random.randf() < 0.04
			motion.jump_held = true
			motion.dash_requested = _random.randf() < 0.02
			_walker.step(motion, terrain)
			if not terrain.is_free(motion.position, motion.half):
				expect(false, "inside at %s, body %s, tile %d\n%s" % [motion.position, size, terrain.tile_size, "\n".join(rows)])
				return


func test_a_jump_from_a_slope_is_as_high_as_from_level_ground() -> void:
	var heights: Array[float] = []
	for row: String in ["..#..", "../..", "..`..", "..(..", "..].."]:
		play([".....", ".....", ".....", ".....", ".....", ".....", "..P..", row, "#####"])
		run(30)
		var at: Vector2 = player.position
		run(30)
		same(player.position, at)
		pad.jump = true
		heights.append(rise_over(70))
		about(player.position.y, at.y)
		about(heights[-1], heights[0])
	expect(heights[0] > 100.0)


func test_jumping_into_a_slope_keeps_the_pace_and_gives_no_wall_jump() -> void:
	_random.seed = 5
	var rows: Array = range(SKY + 1).map(func(row: int) -> String: return (".".repeat(16 - row) + "/").rpad(24, "#"))
	rows = [".".repeat(24), ".".repeat(24)] + rows.slice(2, SKY) + ["#".repeat(24)]
	var terrain: KilnTerrain = _terrain_of(rows, 32)
	for speed: float in [230.0, 700.0]:
		var motion: KilnMotion = _body(terrain, BODIES[0], 16.0)
		_walker.max_speed = speed
		_walker.wall_jump_velocity = 500.0
		motion.move.x = 1.0
		motion.velocity.x = speed
		while motion.position.x < 14 * 32.0 and not failures:
			motion.jump_requested = _random.randf() < 0.3
			_walker.step(motion, terrain)
			same([motion.velocity.x, motion.wall_side], [speed, 0])


func test_coyote_time_works_off_the_top_of_a_ramp() -> void:
	play(strip("P../........."))
	pad.move = Vector2.RIGHT
	run_until(func() -> bool: return not player.motion.on_floor)
	about(player.rect().position.x, 128.0, 4.0)
	run(3)
	pad.jump = true
	expect(rise_over(30) > 100.0)


func test_a_slope_stops_at_a_wall_and_under_a_ceiling() -> void:
	for rows: Array in [["....#", "....#", "P../#", "#####"], ["#####", "#####", "P../#", "#####"]]:
		play(rows)
		pad.move = Vector2.RIGHT
		run(90)
		var at: Vector2 = player.position
		run(10)
		expect(player.position.distance_to(at) < 0.01 and player.motion.on_floor and player.motion.wall_side == 1)
		expect(World.terrain.is_free(at, player.motion.half))
		about(player.rect().end.x, 128.0 if rows[0] != "#####" else 98.0, 0.2)
		pad.move = Vector2.LEFT
		run(60)
		same(player.position, Vector2(10, 81))


func test_slopes_join_platforms_and_blocks_and_may_be_icy() -> void:
	var slab: Dictionary = {"as": "s", "body": "static", "size": Vector2(32, 32)}
	play(["..............", "..............", "P./==`./s`.([=", "##############"], {"Slab": slab})
	for way: Vector2 in [Vector2.RIGHT, Vector2.LEFT]:
		pad.move = way
		for _tick: int in 130:
			run(1)
			expect(player.motion.on_floor, "airborne at %s" % player.position)
		same(player.position, Vector2(438, 49) if way.x > 0.0 else Vector2(10, 81))
	_scenes.terrain = TABLE.merged({"(": TABLE["("].merged({"grip": 0.1}), "[": TABLE["["].merged({"grip": 0.1})}, true)
	play(["...........", "...........", "P....([####", "###########"])
	pad.move = Vector2.RIGHT
	run_until(func() -> bool: return player.position.x > 160.0)
	pad.move = Vector2.ZERO
	run(12)
	expect(player.velocity.x > 150.0)


func test_the_tall_side_of_a_slope_is_a_wall() -> void:
	play(strip("P..`.."))
	pad.move = Vector2.RIGHT
	run(60)
	same([player.rect().end.x, player.motion.wall_side], [96.0, 1])


func test_patrols_and_chasers_cross_hills_and_turn_at_their_ends() -> void:
	var rows: Array = [
		".......................P",
		".......................#",
		"........../`............",
		"..e....../##])....../...",
		".###`./`/#####`([####...",
		".####################...",
	]
	for size: Vector2 in [Vector2(28, 28), Vector2(8, 8), Vector2(44, 20)]:
		for steering: Dictionary in [{"PatrolAI": {"start_direction": "right"}}, {"ChaseAI": {"detect_radius": 0}}]:
			var walker: Dictionary = {"as": "e", "team": "enemy", "size": size, "PlatformerMovement": {}}
			play(rows, {"Walker": walker.merged(steering)})
			var span: Vector2 = Vector2(INF, -INF)
			for _tick: int in 700:
				run(1)
				span = Vector2(minf(span.x, first("Walker").position.x), maxf(span.y, first("Walker").position.x))
				if not first("Walker").motion.on_floor:
					expect(false, "%s of %s left the ground at %s" % [steering, size, first("Walker").position])
					return
			expect(steering.has("ChaseAI") or (span.x < 64.0 and span.y > 20 * 32.0), "it kept to %s" % span)


func test_a_chaser_follows_over_a_hill() -> void:
	var chase: Dictionary = {"detect_radius": 900, "needs_line_of_sight": false}
	var chaser: Dictionary = {"as": "e", "team": "enemy", "PlatformerMovement": {}, "ChaseAI": chase}
	play(["............", "............", "...../`.....", "P.../##])..e", "############"], {"E": chaser})
	run_until(func() -> bool: return first("E").position.x < 40.0 or not first("E").motion.on_floor)
	expect(first("E").motion.on_floor)


func test_shots_and_sight_stop_at_the_ground_and_not_at_the_cell() -> void:
	play(strip("P..(..."))
	var terrain: KilnTerrain = World.terrain
	expect(terrain.line_is_clear(Vector2(10, 266), Vector2(200, 266)))
	expect(not terrain.line_is_clear(Vector2(10, 280), Vector2(200, 280)))
	expect(not terrain.stops_shot(Vector2(100, 280)) and terrain.stops_shot(Vector2(124, 280)))
	same([terrain.tile(3, 8), terrain.kind_at(3, 8)], [KilnTerrain.SOLID, &"slope_up_low"])
