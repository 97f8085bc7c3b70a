extends "res://tests/case.gd"

const NEST: Dictionary = {"entity": "Dummy", "start_delay": 0.0, "interval": 0.1, "max_alive": 2}
const CAST: Dictionary = {
	"Coin": COIN,
	"Door": DOOR,
	"Dummy": DUMMY,
	"Flag": {"as": "f", "body": "area", "Checkpoint": {}},
	"Nest": {"as": "n", "body": "area", "Spawner": NEST},
}
const ROW: String = "P.c.f.....c.D.d..n"


## As under watch: the snapshot goes through text, and another build takes over.
func swap(maps: Variant, cast: Dictionary = CAST, rules: String = "") -> void:
	var saved: String = var_to_str(KilnSnapshot.take())
	open(maps, cast, rules)
	KilnSnapshot.restore(str_to_var(saved))


func play_a_while() -> void:
	play(strip(ROW), CAST)
	pad.move.x = 1
	run(45)
	pad.move.x = 0
	run(10)


func test_play_goes_on_where_it_was() -> void:
	play_a_while()
	part("Door", &"Gate").open()
	part("Player", &"Health").damage(1)
	first("Dummy").die()
	GameState.set_var("seen", "yes")
	run(1)
	var before: Dictionary = Game.state()
	swap(strip(ROW), but(CAST, {"Player": but(HERO, {"Health": {"max_health": 5}})}))
	same(Game.state(), before)
	run(30)
	same([GameState.vars, World.count("Coin"), World.count("Dummy")], [{"seen": "yes"}, 1, 2])
	same([part("Door", &"Gate").is_open, part("Player", &"Health").current, World.respawn_point.x], [true, 4, 144.0])


func test_the_player_is_never_left_in_a_wall_or_off_the_map() -> void:
	for row: String in ["P.c.f###..c.D.d..n", "P.c"]:
		play_a_while()
		swap(strip(row))
		expect(World.terrain.is_free(player.position, player.motion.half))
		same(GameState.score, 1)


func test_a_level_that_has_gone_starts_over() -> void:
	play_a_while()
	swap({"other": strip(ROW)})
	same([GameState.level, GameState.score, GameState.phase], ["other", 0, "playing"])


func test_ready_rules_neither_speak_nor_spawn_twice() -> void:
	var rules: String = '\ton_game("ready", go, "rules[0]")\nfunc go(_event: KilnEvent) -> void:\n'
	rules += '\tmessage("Hi")\n\tadd_score(5)\n\tspawn_at("Coin", 4, 2)\n'
	play(strip("P....."), CAST, rules)
	var messages: Array = record(Game.message_requested)
	swap(strip("P....."), CAST, rules)
	same([messages, GameState.score, World.count("Coin")], [[], 5, 1])


func test_progress_survives_json_and_damage() -> void:
	open({"one": strip("P."), "two": strip(".P")})
	Game.new_run("two", null, {"score": 7, "lives": 2, "vars": {"a": 1.0}, "items": {"key": 1}})
	var saved: Dictionary = JSON.parse_string(JSON.stringify(KilnSnapshot.progress()))
	KilnSnapshot.resume(saved)
	same([GameState.level, GameState.score, GameState.lives, GameState.items], ["two", 7, 2, {"key": 1}])
	for damage: Dictionary in [{"format": 2}, {"level": "gone"}, {"vars": 3}, {"lives": "x"}, {"score": null}]:
		KilnSnapshot.resume(saved.merged(damage, true))
		same([GameState.level, GameState.score], ["one", 0])


func test_every_mechanic_keeps_its_state() -> void:
	var cast: Dictionary = {
		"Lift": {"as": "m", "body": "static", "MovingPlatform": {"starts_moving": false}},
		"Lever": {"as": "s", "body": "area", "Switch": {"mode": "toggle", "target": "Lift"}},
		"Slab": {"as": "x", "body": "static", "CrumblingPlatform": {}},
		"Vault": {"as": "L", "body": "static", "Lock": {}},
		"Zone": {"as": "z", "body": "area", "TriggerZone": {}},
		"Bat": {"as": "b", "anchor": "centred", "FlyingAI": {}},
		"King": but(DUMMY, {"Boss": {}, "PlatformerMovement": {"max_speed": 64.0}, "PatrolAI": {}}),
	}
	var rows: Array = [".......m..........", ".b................", "P.z.s..x..L....d..", "##################"]
	play(rows, cast)
	part("Vault", &"Lock").unlock()
	part("Slab", &"CrumblingPlatform").crumble()
	part("King", &"Health").damage(2)
	pad.move.x = 1
	run_until(func() -> bool: return player.position.x > 135.0)
	pad.move.x = 0
	run(30)
	var saved: Dictionary = KilnSnapshot.take()
	run(40)
	var unswapped: Array = World.entities.map(_facts)
	open(rows, cast)
	KilnSnapshot.restore(saved)
	run(40)
	for index: int in unswapped.size():
		if World.entities[index].kind != "Bat":  # It takes a tick to find its path again.
			same(_facts(World.entities[index]), unswapped[index])
	about(first("Bat").position.distance_to(unswapped[World.entities.find(first("Bat"))][0]), 0.0, 3.0)
	same(part("King", &"PlatformerMovement").max_speed, 80.0)


func _facts(entity: Entity) -> Array:
	return [entity.position, entity.visible, entity.states()]
