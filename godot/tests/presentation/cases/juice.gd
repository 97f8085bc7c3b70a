extends "res://tests/presentation/case.gd"


func test_a_jump_stretches_and_raises_dust_and_the_landing_squashes() -> void:
	await frames(5)
	Input.action_press("jump")
	await frames(3)
	expect(player.visual.scale.y > 1.1 and player.visual.scale.x < 0.95)
	expect(heard("jump") and presentation.particles.specks.size() > 0)
	while not player.motion.on_floor:
		await frames(1)
	await frames(1)
	expect(player.visual.scale.y < 0.9 and heard("land"))
	await frames(40)
	same(player.visual.scale, Vector2.ONE)
	same(presentation.particles.specks.size(), 0)


func test_a_hit_flashes_shakes_and_holds_the_game_still() -> void:
	part("Player", &"Health").damage(1)
	var tick := Game.tick
	await frames(3)
	same(Game.tick, tick)
	same(player.visual.modulate, KilnActor.FLASH)
	expect(presentation.camera.trauma > 0.2)
	same(presentation.particles.labels[0].text, "-1")
	await frames(60)
	expect(Game.tick > tick + 50)
	same(player.visual.modulate, Color.WHITE)


func test_each_effect_can_be_turned_off() -> void:
	var juice := part("Player", &"Juice")
	for parameter: String in ["squash", "flash", "particles", "sounds"]:
		juice.set(parameter, false)
	juice.shake_on_hurt = 0
	juice.hitstop_on_hurt = 0
	part("Player", &"Health").damage(1)
	var tick := Game.tick
	await frames(2)
	same(Game.tick, tick + 2)
	same([player.visual.scale, player.visual.modulate, presentation.camera.trauma], [Vector2.ONE, Color.WHITE, 0.0])
	same([sounds, presentation.particles.specks, presentation.particles.labels], [[], [], []])


func test_the_calm_setting_cuts_shake_and_replaces_the_flash() -> void:
	var reach := {}
	for calm: bool in [false, true]:
		presentation.save.calm = calm
		reach[calm] = 0.0
		for frame in 10:
			presentation.camera.shake(1)
			await frames(1)
			reach[calm] = maxf(reach[calm], presentation.camera.position.distance_to(presentation.camera.view.position))
	expect(reach[true] < reach[false] / 2.5, "shake of %s" % reach)
	part("Player", &"Juice").flash_white(0.2)
	await frames(2)
	same(player.visual.modulate, KilnActor.CALM_FLASH)


func test_a_dash_leaves_a_trail_that_fades() -> void:
	Input.action_press("move_left")
	Input.action_press("dash")
	await frames(9)
	expect(presentation.view.actors.get_child_count() >= 3)
	same(signf(player.visual.scale.x), -1.0)
	await frames(20)
	same(presentation.view.actors.get_child_count(), 0)


func test_sounds_vary_in_pitch_and_a_crowd_makes_one() -> void:
	for round_number in 4:
		await frames(4)
		for voice in 50:
			presentation.speakers.play("hurt", 0.1)
	var pitches := sounds.map(func(played: Array) -> float: return played[1])
	same(pitches.size(), 4)
	expect(pitches.min() >= 0.9 and pitches.max() <= 1.1 and pitches.min() < pitches.max())


func test_the_clip_follows_what_the_player_does() -> void:
	var seen := []
	for frame in 90:
		if frame in [5, 20]:
			Input.action_press("move_left" if frame == 5 else "jump")
		await frames(1)
		if seen.is_empty() or seen[-1] != sprite_of(player).animation:
			seen.append(String(sprite_of(player).animation))
	same(seen.slice(0, 4), ["idle", "run", "jump", "fall"])


func test_a_missing_clip_falls_back() -> void:
	var sprite := sprite_of(player)
	sprite.sprite_frames = sprite.sprite_frames.duplicate()
	sprite.sprite_frames.remove_animation("dash")
	sprite.sprite_frames.remove_animation("hurt")
	Input.action_press("dash")
	await frames(3)
	same([part("Player", &"Animator").state, sprite.animation], ["dash", &"run"])
	part("Player", &"Health").damage(1)
	await frames(2)
	same([part("Player", &"Animator").state, sprite.animation], ["hurt", &"idle"])


func test_a_corpse_plays_its_death_after_the_entity_is_gone() -> void:
	var slime := first("Slime")
	slime.teleport(player.position - Vector2(120, 0))
	slime.die()
	await frames(20)
	expect(not is_instance_valid(slime))
	same(presentation.view.actors.get_child(0).get_node("Sprite").animation, &"die")
	await frames(50)
	same(presentation.view.actors.get_child_count(), 0)


func test_mechanics_show_what_they_did() -> void:
	same(sprite_of(await stand_at("Checkpoint")).animation, &"active")
	var switch: Entity = await stand_at("Switch")
	same(sprite_of(switch).animation, &"active")
	var open_door := switch.get_parent().get_child(0)
	same(open_door.get_node("Sprite").animation, &"open")
	part("Door", &"Gate").close()
	await frames(2)
	expect(not is_instance_valid(open_door))
	var spring: Entity = await stand_at("Spring")
	same(sprite_of(spring).animation, &"bounce")
	await frames(45)
	same(sprite_of(spring).animation, &"idle")
