extends "res://tests/case.gd"
## Rooms through a swap, a lost game, and a save that an edited game opens.

const STAIRS: Dictionary = {"as": "<", "body": "area", "size": Vector2(20, 20), "Doorway": {"to": "cave"}}
const WAY_BACK: Dictionary = {"as": ">", "body": "area", "size": Vector2(20, 20), "Doorway": {"to": "hall"}}
const WEED: Dictionary = {"as": "w", "body": "area", "size": Vector2(14, 14), "Collectible": {}, "Resets": {}}
const CAST: Dictionary = {"Player": ROAMER, "In": STAIRS, "Out": WAY_BACK, "Coin": COIN, "Weed": WEED, "Door": DOOR}
const HALL: Array = ["c.c.Pcw<", "........", "D......."]
const CAVE: Array = [".>P..c.."]


func open_rooms(hall: Array = HALL, cave: Array = CAVE) -> void:
	open({"hall": hall, "cave": cave} if cave else {"hall": hall}, CAST)
	for room: String in Game.main.levels:
		Game.main.rooms[room] = {"entries": [], "has_start": room == "hall"}
	Game.main.own = {"travelling": {"rules": [], "timers": []}}


func walk_to(room: String, way: float) -> void:
	pad.move = Vector2(way, 0)
	run_until(func() -> bool: return GameState.level == room)
	pad.clear()


## Takes the coin and the weed on the way, hurt, with the gate open.
func go_to_the_cave() -> void:
	open_rooms()
	Game.new_run()
	part("Door", &"Gate").open()
	part("Player", &"Health").damage(1)
	walk_to("cave", 1.0)


func go_back() -> void:
	pad.move = Vector2.RIGHT
	run(25)
	walk_to("hall", -1.0)


func columns(kind: String) -> Array:
	return World.all(kind).map(func(each: Entity) -> int: return World.cell_at(each.position).x)


func through_json(value: Dictionary) -> Dictionary:
	return JSON.parse_string(JSON.stringify(value))


func test_a_save_holds_the_room_the_entry_the_world_and_the_time() -> void:
	go_to_the_cave()
	var ticks: int = Game.run_ticks
	var saved: Dictionary = through_json(KilnSnapshot.progress())
	open_rooms()
	KilnSnapshot.resume(saved)
	same([GameState.level, columns("Player"), Game.run_ticks], ["cave", [1], ticks])
	same(part("Player", &"Health").current, 2)
	go_back()
	same([columns("Coin"), columns("Weed"), part("Door", &"Gate").is_open], [[0, 2], [6], true])


func test_a_save_follows_placements_that_the_author_has_moved() -> void:
	go_to_the_cave()
	var saved: Dictionary = through_json(KilnSnapshot.progress())
	var edits: Dictionary = {
		["........D.", "..c.c.Pcw<"]: [2, 4],
		["c.c.P.w<", ".......c", "..D....."]: [0, 2],
		["c.c.Pcw<", "......c.", "D......."]: [0, 2, 6],
	}
	for hall: Array in edits:
		open_rooms(hall, ["...>P.c."])
		KilnSnapshot.resume(saved)
		same(columns("Player"), [3])
		go_back()
		same([columns("Coin"), part("Door", &"Gate").is_open], [edits[hall], true])


func test_a_save_in_a_room_that_has_gone_goes_on_from_the_start_with_the_same_world() -> void:
	go_to_the_cave()
	var saved: Dictionary = through_json(KilnSnapshot.progress())
	open_rooms(HALL, [])
	KilnSnapshot.resume(saved)
	same([GameState.level, GameState.score, columns("Coin")], ["hall", 2, [0, 2]])


func test_a_save_from_before_there_were_rooms_and_a_garbled_one_both_open() -> void:
	var old: Dictionary = {"format": 1, "level": "cave", "score": 7, "lives": 2, "vars": {}, "items": {}}
	var garbled: Dictionary = {"memory": {"cave": {"placed": {"Coin": [3]}, "spawned": [1], "waits": [{}]}}, "players": 4}
	garbled.merge({"arrival": {"side": "left", "along": "far", "held": 2, "facing": {"1": [[]]}}, "timers": {"a": 1}})
	for saved: Dictionary in [old, old.merged({"rooms": garbled}), old.merged({"rooms": []})]:
		open_rooms()
		KilnSnapshot.resume(through_json(saved))
		run(2)
		same([GameState.level, GameState.score, columns("Coin")], ["cave", 7, [5]])


func test_another_try_after_a_loss_is_in_the_same_room_at_full_health() -> void:
	go_to_the_cave()
	Game.lose()
	Game.restart()
	same([GameState.level, columns("Player"), part("Player", &"Health").current], ["cave", [1], 3])
	go_back()
	same(columns("Coin"), [0, 2])
	Game.win()
	Game.restart()
	same([columns("Coin"), GameState.rooms], [[0, 2, 5], {}])


func test_a_swap_keeps_what_was_undone_since_coming_back_and_the_player_on_the_door() -> void:
	go_to_the_cave()
	go_back()
	part("Door", &"Gate").close()
	run(10)
	var saved: Dictionary = KilnSnapshot.take()
	open_rooms()
	KilnSnapshot.restore(saved)
	run(10)
	same([GameState.level, columns("Coin"), part("Door", &"Gate").is_open], ["hall", [0, 2], false])


func test_a_rewind_in_a_room_plays_on_as_it_did() -> void:
	go_to_the_cave()
	go_back()
	var moments: RefCounted = load("res://addons/gamekiln/live/moments.gd").new()
	moments.note_start()
	run(3)
	var moment: Dictionary = moments.take()
	var digests: Array = []
	for _time: int in 2:
		pad.move = Vector2.LEFT
		run(40)
		walk_to("cave", 1.0)
		digests.append(Game.digest())
		moments.restore(moment)
	same(digests[0], digests[1])
