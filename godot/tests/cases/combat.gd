extends "res://tests/case.gd"

const BLOB: Dictionary = {"as": "B", "team": "enemy", "Health": {"max_health": 2}, "Hurtbox": {}, "Hitbox": {}}


func gunner(weapon: Dictionary, more: Dictionary = {}) -> Dictionary:
	return but(ROAMER, {"Weapon": weapon.merged({"spread_deg": 0.0})}).merged(more)


func fire_once() -> void:
	pad.fire = true
	run(1)
	pad.fire = false


func test_health_invincibility_and_healing() -> void:
	play(strip(".P."))
	var health: Health = part("Player", &"Health")
	var heals: Array = record(health.healed)
	health.damage(1)
	run(35)
	health.damage(1)
	same(health.current, 2)
	run(1)
	health.damage(1)
	same(health.current, 1)
	health.heal(99)
	health.heal(1)
	same(heals, [[2]])


func test_spikes_hurt_throw_back_and_are_named_as_the_cause() -> void:
	play(strip(".P.^"), {"Spikes": SPIKES})
	var hits: Array = record(part("Spikes", &"Hitbox").hit)
	pad.move.x = 1
	run_until(func() -> bool: return times(&"hurt") == 1)
	expect(player.velocity.x < -200.0 and player.velocity.y == -130.0)
	same(hits, [[player]])
	same(part("Player", &"Hurtbox").last_hit_by, "Spikes")
	run_until(func() -> bool: return not player.alive)
	same(events[&"died"][0]["cause"], "Spikes")
	same(GameState.lives, 2)


func test_the_hurtbox_is_smaller_than_the_body() -> void:
	play(strip(".P.B."), {"Blob": BLOB})
	player.teleport(Vector2(112 - 14 - 9, player.position.y))
	run(1)
	same(times(&"hurt"), 0)
	player.teleport(player.position + Vector2(1, 0))
	run(1)
	same(times(&"hurt"), 1)


func test_a_team_is_spared_unless_asked() -> void:
	for friendly_fire: bool in [false, true]:
		play(strip("P..^.d"), {"Spikes": but(SPIKES, {"Hitbox": {"hurts_own_team": friendly_fire}}), "Dummy": DUMMY})
		first("Dummy").teleport(first("Spikes").position)
		run(1)
		same(times(&"hurt"), int(friendly_fire))


func test_overlaps_follow_the_outline() -> void:
	var cup: PackedVector2Array = [
		Vector2(-40, -30), Vector2(-30, -30), Vector2(-30, 20), Vector2(40, 20), Vector2(40, 30), Vector2(-40, 30)
	]
	play([".......", ".......", "...^...", ".......", "P......"], {"Player": ROAMER, "Cup": but(SPIKES, {"outline": cup})})
	player.teleport(first("Cup").position + Vector2(-15, 0))
	run(1)
	same(times(&"hurt"), 0)
	player.teleport(first("Cup").position + Vector2(-20, 0))
	run(1)
	same(times(&"hurt"), 1)


func test_a_stomp_hurts_and_bounces_unharmed() -> void:
	play(strip("P..B."), {"Player": but(HERO, {"Stomp": {}}), "Blob": BLOB})
	var stomps: Array = record(part("Player", &"Stomp").stomped)
	player.teleport(Vector2(112, 20))
	run_until(func() -> bool: return stomps.size() == 1)
	same(player.velocity.y, -480.0)
	run_until(func() -> bool: return World.count("Blob") == 0)
	same(part("Player", &"Health").current, 3)


func test_walking_into_an_enemy_is_no_stomp() -> void:
	play(strip("P..B."), {"Player": but(HERO, {"Stomp": {}}), "Blob": BLOB})
	pad.move.x = 1
	run_until(func() -> bool: return times(&"hurt") > 0)
	same([part("Player", &"Health").current, part("Blob", &"Health").current], [2, 2])


func test_hit_zones_multiply_damage() -> void:
	var head: PackedVector2Array = [Vector2(-14, -14), Vector2(0, -14), Vector2(0, -6), Vector2(-14, -6)]
	var shield: PackedVector2Array = [Vector2(-14, 6), Vector2(0, 6), Vector2(0, 14), Vector2(-14, 14)]
	var zones: Array = [{"name": "head", "factor": 3.0, "polygon": head}]
	zones.append({"name": "shield", "factor": 0.0, "polygon": shield})
	var knight: Dictionary = but(DUMMY, {"zones": zones, "Health": {"max_health": 9}})
	for shot: Array in [[-10, "head", 6], [0, "", 8], [10, "shield", 9]]:
		play([".....", "P...d", "....."], {"Player": gunner({}), "Bullet": BULLET, "Knight": knight})
		player.teleport(player.position + Vector2(0, shot[0]))
		fire_once()
		run(11)
		same([part("Knight", &"Hurtbox").last_zone, part("Knight", &"Health").current], shot.slice(1))
		same(World.count("Bullet"), 0)


func test_fire_rate_team_and_recoil() -> void:
	play(["....P...."], {"Player": gunner({"recoil": 100.0}), "Bullet": BULLET})
	var shots: Array = record(part("Player", &"Weapon").fired)
	pad.fire = true
	run(1)
	same([first("Bullet").team, first("Bullet").position.x, player.velocity.x], ["player", 164.0, -100.0])
	run(59)
	same([shots.size(), times(&"hurt")], [6, 0])


func test_several_projectiles_fan_out() -> void:
	play(["P..."], {"Player": gunner({"projectile_count": 3, "spread_deg": 90.0}), "Bullet": BULLET})
	fire_once()
	same(World.all("Bullet").map(func(shot: Entity) -> int: return roundi(rad_to_deg(shot.heading.angle()))), [-45, 0, 45])


func test_a_fast_projectile_pierces_and_misses_nothing() -> void:
	var bolt: Dictionary = but(BULLET, {"Projectile": {"speed": 5000.0, "pierce": 1}})
	play(["P..d.d.d."], {"Player": gunner({}), "Bullet": bolt, "Dummy": DUMMY})
	fire_once()
	run(10)
	same(World.all("Dummy").map(func(dummy: Entity) -> int: return dummy.component(&"Health").current), [2, 2, 3])
	same(events[&"hurt"][0]["cause"], "Player")


func test_walls_and_gates_stop_projectiles_and_time_ends_them() -> void:
	for row: String in ["P..#.d", "P..D.d"]:
		play([row], {"Player": gunner({}), "Bullet": BULLET, "Dummy": DUMMY, "Door": DOOR})
		fire_once()
		run(30)
		same([times(&"hurt"), World.count("Bullet")], [0, 0])
	play(["P....."], {"Player": gunner({}), "Bullet": but(BULLET, {"Projectile": {"speed": 10.0, "lifetime": 0.5}})})
	fire_once()
	var ends: Array = record(part("Bullet", &"Projectile").expired)
	about(run_until(func() -> bool: return ends.size() == 1), 30, 1)


func test_a_solid_turret_shoots_out_and_can_be_shot() -> void:
	var turret: Dictionary = but(DUMMY, {"body": "static", "size": Vector2(60, 28), "Weapon": {}, "ChaseAI": {}})
	play(["P.....d."], {"Player": gunner({}), "Bullet": BULLET, "Turret": turret})
	fire_once()
	run(40)
	same([part("Turret", &"Health").current, part("Player", &"Health").current], [2, 2])


func test_an_enemy_does_not_aim_with_the_players_mouse() -> void:
	play(["P....d"], {"Player": ROAMER, "Bullet": BULLET, "Turret": but(DUMMY, {"Weapon": {}, "Aim": {}})})
	pad.aim = Vector2.UP
	run(1)
	same(part("Turret", &"Weapon").aim_direction, Vector2.LEFT)


func test_aim_modes() -> void:
	var wanted: Dictionary = {"mouse": Vector2.LEFT, "nearest_enemy": Vector2.DOWN, "movement": Vector2.UP}
	for mode: String in wanted:
		var cast: Dictionary = {"Player": gunner({}, {"Aim": {"mode": mode}}), "Bullet": BULLET, "Dummy": DUMMY}
		play([".......", ".P....d", ".......", ".d....."], cast)
		pad.aim = Vector2.LEFT
		pad.move = Vector2.UP
		fire_once()
		same(first("Bullet").heading, wanted[mode])
		about(player.visual.rotation, wanted[mode].angle())
