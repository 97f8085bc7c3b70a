extends "res://tests/case.gd"

const AREA: Dictionary = {"body": "area"}

var second: Entity:
	get:
		return World.second_avatar()
var pad2: KilnInputFrame:
	get:
		return pad.of_player(2)


func start(rows: Array, cast: Dictionary = {}) -> void:
	play(rows, cast.merged({"Second": but(HERO, {"as": "Q", "PlayerInput": {"player": 2}})}))


func test_each_follows_their_own_input() -> void:
	start(strip("...Q....P..."))
	var places: Array = [player.position, second.position]
	pad2.move.x = -1
	pad2.jump = true
	run(10)
	same(player.position, places[0])
	expect(second.position.x < places[1].x and second.position.y < places[1].y)
	same([World.player.kind, times(&"jumped")], ["Player", 1])


func test_the_second_collects_unlocks_switches_and_triggers() -> void:
	var cast: Dictionary = {
		"Key": but(COIN, {"Collectible": {"kind": "key"}}),
		"Lock": {"as": "L", "body": "static", "Lock": {}},
		"Lever": but(AREA, {"as": "s", "Switch": {"target": "Door"}}),
		"Door": DOOR,
		"Exit": but(AREA, {"as": "E", "TriggerZone": {}}),
	}
	start(strip("P.Q.c.L.s.D.E.."), cast)
	var entered: Array = record(part("Exit", &"TriggerZone").triggered)
	pad2.move.x = 1
	run_until(func() -> bool: return not entered.is_empty())
	same([entered, GameState.score, times(&"unlocked")], [[[second]], 1, 1])


func test_they_share_lives_and_each_comes_back_at_their_own_start() -> void:
	start(strip("P.....Q.^."), {"Spikes": but(SPIKES, {"Hitbox": {"damage": 99}})})
	var home: Vector2 = second.position
	pad2.move.x = 1
	run_until(func() -> bool: return not second.alive)
	pad2.move.x = 0
	run(20)
	player.die()
	same([GameState.lives, World.targets("Second")], [1, [second]])
	run_until(func() -> bool: return second.alive)
	same([second.position.round(), player.alive], [home.round(), false])
	run_until(func() -> bool: return player.alive)
	second.remove()
	same(GameState.phase, "lost")


func test_a_checkpoint_that_one_reaches_serves_both() -> void:
	start(strip("P.....Q.C.."), {"Flag": but(AREA, {"as": "C", "Checkpoint": {}})})
	pad2.move.x = 1
	run_until(func() -> bool: return World.checkpoint != null)
	pad2.move.x = 0
	player.die()
	second.die()
	run_until(func() -> bool: return player.alive and second.alive)
	same([player.position.x, second.position.x], [first("Flag").position.x, first("Flag").position.x])


func test_enemies_go_for_the_nearer_and_then_for_the_one_who_is_left() -> void:
	var chaser: Dictionary = {"as": "m", "team": "enemy", "PlatformerMovement": {"max_speed": 30}, "ChaseAI": {}}
	var flyer: Dictionary = but(AREA, {"as": "b", "team": "enemy", "FlyingAI": {"mode": "chase", "speed": 30}})
	start(strip("P....bm..Q"), {"Chaser": chaser, "Bat": flyer})
	run(30)
	same([signf(first("Chaser").velocity.x), signf(first("Bat").velocity.x)], [1.0, 1.0])
	second.die()
	run(40)
	same([signf(first("Chaser").velocity.x), signf(first("Bat").velocity.x)], [-1.0, -1.0])


func test_only_the_one_who_is_near_can_start_a_conversation() -> void:
	var words: Dictionary = {"text": "Hello", "opens": "interact", "choices": PackedStringArray(["Hi"])}
	start(strip("P......QW"), {"Wizard": but(AREA, {"as": "W", "size": Vector2(60, 30), "Dialogue": words})})
	pad.interact = true
	run(2)
	same([World.dialogue, events[&"prompt"]], [null, [{"shown": true, "player": 2}]])
	pad2.interact = true
	run(1)
	expect(World.dialogue != null)


func test_a_floor_crumbles_under_the_second() -> void:
	start(["P.Q", "#.x", "###"], {"Slab": {"as": "x", "body": "static", "size": Vector2(32, 32), "CrumblingPlatform": {}}})
	run(2)
	same(times(&"crumbling"), 1)


func test_a_swap_keeps_both_where_they_are() -> void:
	start(strip("P.....Q......"))
	pad2.move.x = 1
	run(20)
	second.component(&"Health").call(&"damage", 1)
	var before: Array = [player.position, second.position, second.component(&"Health").get(&"current")]
	var saved: Dictionary = KilnSnapshot.take()
	start(strip("P.....Q......"))
	KilnSnapshot.restore(saved)
	same([player.position, second.position, second.component(&"Health").get(&"current")], before)
	same(World.entities.size(), 2)
