extends "res://tests/terrain_case.gd"

const Savestate: GDScript = preload("res://addons/gamekiln/bots/savestate.gd")
const FROM_ABOVE: Dictionary = {"Player": ROAMER}
const GUN: Dictionary = {"Weapon": {"spread_deg": 0.0}}


func _hold(way: Vector2, ticks: int) -> Vector2:
	var from: Vector2 = player.position
	pad.move = way
	run(ticks)
	return player.position - from


func _fire(shots: int) -> void:
	for _shot: int in shots:
		pad.fire = true
		run(1)
		pad.fire = false
		run(40)


func test_ice_and_slow_ground_from_the_side_and_from_above() -> void:
	var slides: Array[float] = []
	for rows: Array in [["P".rpad(40, "."), "#".repeat(40)], ["P".rpad(40, "."), "_".repeat(40)]]:
		play(rows)
		_hold(Vector2.RIGHT, 90)
		same(player.velocity.x, 230.0)
		slides.append(_hold(Vector2.ZERO, 90).x)
	for mark: String in ".*":
		play(["P".rpad(40, mark)], FROM_ABOVE)
		_hold(Vector2.RIGHT, 90)
		slides.append(_hold(Vector2.ZERO, 90).x)
	expect(slides[1] > slides[0] * 8.0 and slides[3] > slides[2] * 8.0, str(slides))
	play(["P".rpad(40, ":")], FROM_ABOVE)
	_hold(Vector2.RIGHT, 30)
	about(_hold(Vector2.RIGHT, 60).x, 120.0)


func test_a_belt_carries_what_stands_on_it_and_a_current_what_is_in_it() -> void:
	play(["............", ".P..........", "#>>>>>>>>###"])
	about(_hold(Vector2.ZERO, 60).x, 90.0)
	_hold(Vector2.ZERO, 200)
	expect(player.position.x >= 288.0 and player.position.x < 290.0, "it stops once its middle is off the belt")
	play(["P}}}}}}}}#"], FROM_ABOVE)
	_hold(Vector2.RIGHT, 12)
	_hold(Vector2.ZERO, 10)
	about(_hold(Vector2.ZERO, 60).x, 90.0)
	_hold(Vector2.ZERO, 200)
	same(player.rect().end.x, 288.0)
	play(["...", ".|.", ".|.", ".|.", "P|#", "###"])
	_hold(Vector2.RIGHT, 10)
	pad.move = Vector2.ZERO
	expect(rise_over(90) > 96.0)


func test_swimming_from_the_side() -> void:
	var pool: Array = ["......", "......", "......", "......", "P.....", "#~~~##", "#~~~##", "#~~~##", "#~~~##", "######"]
	play(pool)
	pad.move = Vector2.RIGHT
	run_until(func() -> bool: return player.motion.swimming)
	_hold(Vector2.ZERO, 30)
	same([player.velocity.y, events[&"splashed"]], [PlatformerMovement.SINK_SPEED, [{"entered": true}]])
	run_until(func() -> bool: return player.motion.on_floor)
	pad.jump = true
	var stroke: float = rise_over(40)
	expect(stroke > 32.0 and stroke < 64.0, str(stroke))
	pad.jump = false
	_hold(Vector2.UP, 120)
	same([player.motion.swimming, times(&"splashed")], [true, 1])
	about(player.position.y, 161.5, 1.5)
	pad.jump = true
	_hold(Vector2.RIGHT, 70)
	same([player.motion.on_floor, player.rect().end.y, times(&"splashed")], [true, 160.0, 2])


func test_a_slope_on_the_bed_of_a_pool_is_under_water() -> void:
	play(["~~~~~~~~", "~~~~~~~~", "~~~/`~~~", "P~/##`~~", "########"], {"Player": but(HERO, {"size": Vector2(8, 8)})})
	_hold(Vector2.RIGHT, 150)
	same([player.rect().end.x, times(&"splashed")], [256.0, 1])


func test_swimming_from_above() -> void:
	play(["P~~~~~~~~~....."], FROM_ABOVE)
	_hold(Vector2.RIGHT, 30)
	about(_hold(Vector2.RIGHT, 60).x, 144.0)
	expect(player.motion.swimming)
	_hold(Vector2.RIGHT, 90)
	same([player.motion.swimming, times(&"splashed"), times(&"dashed")], [false, 2, 0])


func test_a_pit_stops_feet_but_not_shots_sight_or_flyers() -> void:
	var chaser: Dictionary = {"team": "enemy", "ChaseAI": {}, "TopDownMovement": {}}
	var cast: Dictionary = {
		"Player": but(ROAMER, GUN),
		"Bullet": BULLET,
		"Dummy": DUMMY,
		"Walker": but(chaser, {"as": "w"}),
		"Bat": but(chaser, {"as": "b", "TopDownMovement": {"flies": true}}),
		"Wasp": {"as": "f", "team": "enemy", "FlyingAI": {"mode": "chase"}},
	}
	play(["..@@..w", "P.@@.d.", "..@@.bf"], cast)
	_hold(Vector2.RIGHT, 120)
	same([player.rect().end.x, first("Walker").rect().position.x], [64.0, 128.0])
	expect(first("Bat").position.x < 64.0 and first("Wasp").position.x < 64.0)
	_fire(1)
	same(part("Dummy", &"Health").current, 2)
	same([World.terrain.tile(2, 0), World.terrain.is_free(Vector2(80, 16), Vector2.ONE)], [KilnTerrain.SOLID, false])


func test_tiles_hurt_with_their_name_as_the_cause() -> void:
	play(strip("P.!...$.d"), {"Dummy": but(DUMMY, {"PlatformerMovement": {}})})
	var hurts: Array = record(part("Player", &"Hurtbox").hurt)
	same([Vector2(80, 273), player.position].map(World.terrain.damage_at.bind(player.motion.half)), [1, 0])
	pad.move = Vector2.RIGHT
	run_until(func() -> bool: return not player.alive)
	same(events[&"hurt"], [{"cause": "thorns", "amount": 1}, {"cause": "lava", "amount": 2}])
	same([events[&"died"][0]["cause"], hurts, GameState.lives], ["lava", [[1], [2]], 2])
	pad.move = Vector2.ZERO
	first("Dummy").teleport(Vector2(80, 274))
	run(5)
	same(part("Dummy", &"Health").current, 3)
	first("Dummy").teleport(Vector2(208, 274))
	run(2)
	same(World.count("Dummy"), 0)


func test_a_block_that_hurts_spares_whoever_stands_beside_it() -> void:
	play([".....", "P....", "##+##"], {"Player": but(HERO, {"Health": {"max_health": 99, "invincibility_time": 0}})})
	player.teleport(Vector2(57, 49))
	run(10)
	same(times(&"hurt"), 0)
	player.teleport(Vector2(80, 49))
	run(60)
	same(times(&"hurt"), 4)


func test_shots_wear_a_block_down_and_rules_hear_it_break() -> void:
	play(["P.&%?."], {"Player": but(ROAMER, GUN), "Bullet": BULLET})
	var heard: Array = record(GameState.terrain_broken)
	var redrawn: Array = record(World.terrain.cell_changed)
	_hold(Vector2.RIGHT, 1)
	pad.move = Vector2.ZERO
	_fire(2)
	same([World.terrain.kind_at(2, 0), times(&"cracked"), heard, redrawn], [&"rock", 2, [], []])
	_fire(8)
	same([2, 3, 4].map(World.terrain.kind_at.bind(0)), [&"mud", &"empty", &"cracked"])
	same(heard.map(func(each: Array) -> Array: return each.slice(0, 3)), [[2, 0, "rock"], [3, 0, "breakable"]])
	same(redrawn, [[2, 0], [3, 0]])


func test_a_head_a_dash_and_a_named_entity_break_blocks() -> void:
	var cast: Dictionary = {"Player": but(HERO, {"PlatformerMovement": {"dash_speed": 700.0}}), "Bomb": {"body": "area"}}
	play([".........", "%%&......", ".........", ".P.%.&..?", "#########"], cast)
	player.teleport(player.position - Vector2(12, 0))
	pad.jump = true
	run(60)
	same([0, 1].map(World.terrain.kind_at.bind(1)), [&"breakable", &"empty"])
	pad.dash = true
	run(9)
	expect(World.terrain.kind_at(3, 3) == &"empty" and player.position.x > 120.0)
	pad.dash = false
	_hold(Vector2.RIGHT, 60)
	pad.dash = true
	run(20)
	same([World.terrain.kind_at(5, 3), times(&"cracked")], [&"rock", 1])
	World.spawn("Bomb", Vector2(242, 112))
	run(1)
	same(World.terrain.kind_at(8, 3), &"empty")


func test_a_cell_that_closes_moves_a_body_out_and_one_that_opens_drops_it() -> void:
	play(strip("..P....."))
	run(120)
	World.terrain.set_kind(2, 8, &"solid")
	expect(World.terrain.is_free(player.position, player.motion.half))
	play(strip("..P....."))
	run(120)
	World.terrain.set_kind(2, 9, &"water")
	run(10)
	expect(not player.motion.on_floor)
	play(["......", ".P....", "......"], FROM_ABOVE)
	run(30)
	World.terrain.set_kind(2, 1, &"pit")
	_hold(Vector2.RIGHT, 30)
	same(player.rect().end.x, 64.0)


func test_a_game_with_no_table_can_change_its_cells_too() -> void:
	_scenes.terrain = {}
	play(strip("P.=#"))
	var before: Variant = Game.digest()
	same([0, 2, 3, 4].map(World.terrain.kind_at.bind(8)), [&"empty", &"oneway", &"solid", &"solid"])
	World.terrain.set_kind(3, 8, &"solid")
	World.terrain.set_kind(30, 8, &"empty")
	same([Game.digest(), World.terrain.changes()], [before, []])
	World.terrain.set_kind(3, 8, &"oneway")
	expect(World.terrain.tile(3, 8) == KilnTerrain.ONEWAY and Game.digest() != before)
	Game.new_run()
	same(World.terrain.kind_at(3, 8), &"solid")


func test_changes_survive_json_a_swap_and_a_savestate() -> void:
	play(strip("P.&%%."))
	World.terrain.strike(Rect2(70, 260, 80, 10), 2)
	var changes: Array = World.terrain.changes()
	var savestate: RefCounted = Savestate.new()
	World.terrain.strike(Rect2(70, 260, 4, 4), 2)
	World.terrain.set_kind(5, 8, &"ice")
	savestate.restore()
	same([World.terrain.changes(), World.terrain.tile(2, 8), World.terrain.tile(5, 8)], [changes, 1, 0])
	var saved: String = var_to_str(KilnSnapshot.take())
	Game.new_run()
	World.terrain.apply_changes(JSON.parse_string(JSON.stringify(changes + [[1], "x", [99, 0, "solid", "ice", 0]])))
	same(World.terrain.changes(), changes)
	World.terrain.apply_changes([], true)
	same([World.terrain.changes(), World.terrain.kind_at(3, 8)], [[], &"breakable"])
	open(strip("P.&%_."))
	KilnSnapshot.restore(str_to_var(saved))
	World.terrain.strike(Rect2(70, 260, 4, 4), 1)
	same([2, 3, 4].map(World.terrain.kind_at.bind(8)), [&"mud", &"empty", &"ice"])


func test_what_a_rule_spawns_for_a_broken_tile_is_in_its_cell() -> void:
	var rules: String = '\ton_game("terrain_broken", func(event: KilnEvent) -> void: spawn("Coin", event), "rules[0]")\n'
	play(strip("P..%.."), {"Coin": COIN}, rules)
	World.terrain.strike(Rect2(100, 260, 1, 1), 1)
	same(World.cell_at(first("Coin").position), Vector2i(3, 8))


func test_a_bots_way_goes_round_what_hurts_and_follows_changed_cells() -> void:
	play({"marsh": ["P.!.$..", "..!.$..", "....@.."]}, FROM_ABOVE)
	var goal: Rect2 = Rect2(200, 8, 16, 16)
	expect(KilnFreeSpace.current([], []).path(player.position, goal).is_empty())
	World.terrain.set_kind(4, 2, &"mud")
	var way: Array = KilnFreeSpace.current([], []).path(player.position, goal)
	expect(way.size() > 0 and way.map(World.terrain.damage_at.bind(player.motion.half)).max() == 0, str(way))
