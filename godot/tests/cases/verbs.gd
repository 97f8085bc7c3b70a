extends "res://tests/terrain_case.gd"
## Melee, blocks, plates, buttons in walls, drops and facing.

const BLOCK: Dictionary = {"as": "B", "body": "static", "size": Vector2(32, 32), "Pushable": {}}
const GATE: Dictionary = {"as": "D", "body": "static", "size": Vector2(32, 32), "Gate": {}}
const POT: Dictionary = {"as": "o", "body": "static", "Health": {"max_health": 1}, "Hurtbox": {}}
const KNIGHT: Dictionary = {
	"as": "k",
	"team": "enemy",
	"ChaseAI": {},
	"Melee": {},
	"TopDownMovement": {"max_speed": 90},
	"Health": {},
	"Hurtbox": {}
}


func fencer(melee: Dictionary = {}, movement: Dictionary = {"four_way": true}) -> Dictionary:
	return but(ROAMER, {"Melee": melee, "TopDownMovement": movement})


func plate(switch: Dictionary) -> Dictionary:
	return {"as": "x", "body": "area", "size": Vector2(32, 32), "Switch": switch.merged({"target": "Door"})}


func tap(ticks: int = 30) -> void:
	pad.fire = true
	run(1)
	pad.fire = false
	run(ticks)


func walk(way: Vector2, ticks: int) -> void:
	pad.move = way
	run(ticks)
	pad.move = Vector2.ZERO
	run(25)


func healths(kind: String) -> Array:
	return World.all(kind).map(func(each: Entity) -> int: return each.component(&"Health").current)


func cells(kind: String) -> Array:
	return World.all(kind).map(func(each: Entity) -> Vector2: return each.position / 32.0 - Vector2(0.5, 0.5))


func test_a_swing_hits_once_what_is_in_its_arc_and_reach() -> void:
	play([".....", "dPd.d", "....."], {"Player": fencer(), "Dummy": DUMMY})
	pad.fire = true
	run(90)
	same(healths("Dummy"), [3, 2, 3])
	same(times(&"swung"), 1)
	play([".....", "dPd.d", "....."], {"Player": fencer({"arc_deg": 360, "damage": 2}), "Dummy": DUMMY})
	tap()
	same(healths("Dummy"), [1, 1, 3])


func test_a_swing_winds_up_cools_down_and_remembers_an_early_press() -> void:
	play(["Pd."], {"Player": fencer({"wind_up": 0.2, "cooldown": 0.5}), "Dummy": DUMMY})
	tap(10)
	same(healths("Dummy"), [3])
	run(3)
	same(healths("Dummy"), [2])
	tap(29)
	same(times(&"swung"), 1)
	tap(30)
	same(healths("Dummy"), [1])


func test_a_blow_throws_back_and_does_not_pass_walls_or_armour() -> void:
	var cast: Dictionary = {"Player": fencer({"reach": 90}), "Dummy": but(DUMMY, {"TopDownMovement": {}})}
	play(["P#d..."], cast)
	tap()
	same(healths("Dummy"), [3])
	play(["P.d..."], cast)
	tap()
	expect(first("Dummy").position.x > 110.0)
	var front: PackedVector2Array = [Vector2(-14, -14), Vector2(0, -14), Vector2(0, 14), Vector2(-14, 14)]
	for factor: float in [0.0, 2.0]:
		play(
			["Pd"],
			{"Player": fencer(), "Dummy": but(DUMMY, {"zones": [{"name": "a", "factor": factor, "polygon": front}]})}
		)
		tap()
		same([healths("Dummy"), times(&"deflected")], [[3 - int(factor)], int(factor == 0.0)])


func test_a_sword_can_come_later() -> void:
	play(strip("Pd"), {"Player": but(HERO, {"Melee": {"needs_item": "sword", "action": "dash"}}), "Dummy": DUMMY})
	for wanted: int in [3, 2]:
		pad.dash = true
		run(30)
		pad.dash = false
		tap()
		same(healths("Dummy"), [wanted])
		GameState.add_items("sword", 1)


func test_an_enemy_stands_warns_and_swings_unless_it_is_knocked_back() -> void:
	play(["P....k"], {"Player": fencer(), "Knight": KNIGHT})
	run_until(func() -> bool: return times(&"winding_up") == 1)
	run(5)
	var spot: Vector2 = first("Knight").position
	run(20)
	same([healths("Player"), first("Knight").position], [[3], spot])
	run(6)
	same(healths("Player"), [2])
	play(["P....k"], {"Player": fencer(), "Knight": KNIGHT})
	run_until(func() -> bool: return times(&"winding_up") == 1)
	tap(35)
	same([healths("Player"), healths("Knight")], [[3], [2]])


func test_four_way_facing_is_steady_and_aims_shots() -> void:
	var cast: Dictionary = {"Player": but(fencer(), {"Weapon": {"spread_deg": 0}}), "Bullet": BULLET}
	play([".......", ".......", ".......", "...P...", "......."], cast)
	for step: Array in [[Vector2.UP, Vector2.UP], [Vector2(1, -1), Vector2.UP], [Vector2(-1, 1), Vector2.LEFT]]:
		walk(step[0], 5)
		same(player.motion.direction, step[1])
	tap(1)
	same(first("Bullet").heading, Vector2.LEFT)


func test_a_block_goes_a_cell_at_a_time_and_not_into_anything() -> void:
	play(["PB...."], {"Player": ROAMER, "Block": BLOCK})
	walk(Vector2.RIGHT, 6)
	same(cells("Block"), [Vector2(1, 0)])
	walk(Vector2.RIGHT, 14)
	same(cells("Block"), [Vector2(2, 0)])
	for row: String in ["PB.#.", "PB.d.", "PB.B."]:
		play([row], {"Player": ROAMER, "Block": BLOCK, "Dummy": DUMMY})
		walk(Vector2.RIGHT, 120)
		same(cells("Block")[0], Vector2(2, 0))
	part("Block", &"Pushable").reset()
	same(cells("Block"), [Vector2(1, 0), Vector2(3, 0)])
	expect(World.terrain.is_free(player.position, player.motion.half))


func test_a_crate_slides_drops_into_a_gap_and_comes_back_from_a_pit() -> void:
	play([".......", "PB.....", "####.##", "#######"], {"Crate": BLOCK})
	walk(Vector2.RIGHT, 150)
	same(cells("Crate"), [Vector2(4, 2)])
	expect(player.position.x > 180.0, "the player walks over it")
	play([".......", "PB.....", "####..#"], {"Crate": BLOCK})
	pad.move = Vector2.RIGHT
	run_until(func() -> bool: return first("Crate").position.y > 60.0)
	pad.move = Vector2.LEFT
	run(60)
	same(cells("Crate"), [Vector2(1, 1)])


func test_plates_know_what_is_on_them() -> void:
	for by: String in ["player", "Block", "anything", "enemy"]:
		play(["PBx.#D"], {"Player": ROAMER, "Block": BLOCK, "Door": GATE, "Plate": plate({"mode": "hold", "by": by})})
		expect(not part("Door", &"Gate").is_open)
		walk(Vector2.RIGHT, 14)
		same(part("Door", &"Gate").is_open, by in ["Block", "anything"])
		walk(Vector2.RIGHT, 90)
		same(part("Door", &"Gate").is_open, by in ["player", "anything"])
	play(["P.x.k#D"], {"Player": ROAMER, "Knight": KNIGHT, "Door": GATE, "Plate": plate({"by": "enemy"})})
	run(60)
	expect(part("Door", &"Gate").is_open)


func test_several_plates_work_several_doors() -> void:
	for combine: String in ["all", "any"]:
		var switch: Dictionary = {"mode": "hold", "by": "anything", "combine": combine, "target": "Door, Hatch"}
		var cast: Dictionary = {"Door": GATE, "Hatch": but(GATE, {"as": "H"}), "Plate": plate(switch)}
		play(["x.PBx#DH"], cast.merged({"Player": ROAMER, "Block": BLOCK}))
		var completions: Array = record(part("Plate", &"Switch").completed)
		walk(Vector2.RIGHT, 14)
		same(part("Door", &"Gate").is_open, combine == "any")
		walk(Vector2.LEFT, 40)
		same([part("Door", &"Gate").is_open, part("Hatch", &"Gate").is_open, completions.size()], [true, true, 1])
		walk(Vector2.RIGHT, 14)
		same(part("Door", &"Gate").is_open, combine == "any")


func test_a_button_in_a_wall_is_pressed_from_beside_it_or_hit() -> void:
	var armed: Dictionary = but(fencer({"action": "dash"}), {"Weapon": {"spread_deg": 0}})
	for by: String in ["player", "shot", "blow"]:
		var button: Dictionary = but(plate({"by": by, "mode": "toggle"}), {"size": Vector2(10, 10)})
		play(["P...#xD"], {"Player": armed, "Bullet": BULLET, "Door": GATE, "Button": button})
		first("Button").relocate(Vector2(144, 16))
		tap()
		same(times(&"switched"), int(by == "shot"))
		walk(Vector2.RIGHT, 60)
		same(times(&"switched"), int(by != "blow"))
		pad.dash = true
		run(30)
		same(times(&"switched"), 1)


func test_drops_follow_their_chances_and_stay_out_of_walls() -> void:
	var cast: Dictionary = {
		"Player": fencer(), "Coin": but(COIN, {"size": Vector2(30, 30)}), "Gem": but(COIN, {"as": "g"})
	}
	var drops: Dictionary = {
		"entities": PackedStringArray(["Gem", "Coin", "Coin"]), "chances": PackedFloat32Array([0.25])
	}
	play(["#####", "Po...", "#####"], cast.merged({"Pot": but(POT, {"size": Vector2(8, 8), "Drops": drops})}))
	first("Pot").teleport(Vector2(54, 36))
	tap(4)
	same(World.count("Coin"), 2)
	for coin: Entity in World.all("Coin"):
		expect(World.terrain.is_free(coin.position, coin.motion.half))
	expect(World.all("Coin")[0].position != World.all("Coin")[1].position)
	play(["P." + "o".repeat(200)], cast.merged({"Pot": but(POT, {"Drops": drops.merged({"pick": "one"})})}))
	for pot: Entity in World.all("Pot"):
		pot.die()
	same(World.count("Gem") + World.count("Coin"), 200)
	about(World.count("Gem"), 50, 18)


func test_a_drop_from_the_side_lies_on_the_floor() -> void:
	play(
		["..d", "...", "P..", "###"],
		{"Dummy": but(DUMMY, {"Drops": {"entities": PackedStringArray(["Coin"])}}), "Coin": COIN}
	)
	first("Dummy").die()
	same(first("Coin").position, Vector2(80, 89))


func test_blocks_and_plates_survive_a_swap_in_the_middle_of_a_push() -> void:
	var cast: Dictionary = {
		"Player": ROAMER, "Block": BLOCK, "Door": GATE, "Plate": plate({"mode": "hold", "by": "Block"})
	}
	play(["PBx.#D"], cast)
	pad.move = Vector2.RIGHT
	run(22)
	expect(part("Block", &"Pushable").is_moving)
	var saved: Dictionary = KilnSnapshot.take()
	open(["PBx.#D"], cast)
	KilnSnapshot.restore(saved)
	run(30)
	same([cells("Block"), part("Door", &"Gate").is_open], [[Vector2(2, 0)], true])


func test_a_blow_breaks_the_nearest_tiles_and_uncovers_a_plate() -> void:
	play(["P%%&.#xD"], {"Player": fencer({"reach": 100}), "Door": GATE, "Plate": plate({})})
	first("Plate").relocate(Vector2(48, 16))
	walk(Vector2.RIGHT, 10)
	for broken: int in [1, 2, 2]:
		tap()
		same([times(&"broke"), times(&"switched")], [broken, 0])
	walk(Vector2.RIGHT, 10)
	same(times(&"switched"), 1)


func test_a_block_slides_over_ice_and_stops_short_of_a_pit() -> void:
	for pair: Array in [["PB***...", 5], ["PB***@..", 4]]:
		play([pair[0]], {"Player": ROAMER, "Block": BLOCK})
		var stops: Array = record(part("Block", &"Pushable").stopped)
		walk(Vector2.RIGHT, 14)
		run(90)
		same([cells("Block"), stops.size()], [[Vector2(pair[1], 0)], 1])


func test_a_room_keeps_a_block_that_holds_a_door_and_puts_back_one_that_does_not() -> void:
	var cast: Dictionary = {
		"Player": ROAMER, "Block": BLOCK, "Door": GATE, "Plate": plate({"mode": "hold", "by": "Block"})
	}
	for pair: Array in [["PBx.#Dx", 2], ["PB.x#Dx", 1]]:
		open({"hall": [pair[0]], "cave": ["P."]}, cast)
		for room: String in Game.main.levels:
			Game.main.rooms[room] = {"entries": [], "has_start": true}
		Game.main.own.travelling = {"rules": [], "timers": []}
		Game.new_run()
		walk(Vector2.RIGHT, 16)
		same(cells("Block"), [Vector2(2, 0)])
		for room: String in ["cave", "hall"]:
			Game.goto_level(room)
			run(10)
		same([GameState.level, cells("Block")], ["hall", [Vector2(pair[1], 0)]])
		same(part("Door", &"Gate").is_open, pair[1] == 2)
