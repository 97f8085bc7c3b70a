extends RefCounted
## What each happening looks and sounds like, as the entity's Juice allows. Nothing here touches the game's state.

const Actor := preload("actor.gd")
const Overlay := preload("overlay.gd")
const Rig := preload("rig.gd")
const Specks := preload("specks.gd")

const DUST := Color("e6e0d4")
const SPARK := Color("fff1b0")
## Metres a second.
const SOFT_LANDING := 4.0
const HARD_LANDING := 18.0
## Enemies shake the screen less than the player does, and stop it at most this often, or a fight would crawl.
const ENEMY_SHAKE := 0.65
const ENEMY_STOP_TICKS := 20
const ENEMY_VOLUME := 0.7
## Metres within which what happens to others is heard and shown.
const EARSHOT := 40.0
## Pickups in quick succession climb this scale.
const STREAK: Array[float] = [1.0, 1.122, 1.26, 1.335, 1.498]
const STREAK_TICKS := 50
## A mechanic's happening: its sound, that sound's pitch, the colour of its sparks, and the word that floats over it.
const MECHANICS := {
	&"checkpoint": ["powerup", 1.0, "good", "checkpoint"],
	&"unlocked": ["powerup", 1.25, "accent", ""],
	&"refused": ["blip", 0.4, "", "locked"],
	&"deflected": ["blip", 2.2, "", "blocked"],
	&"sprung": ["jump", 0.65, "text", ""],
	&"stomped": ["jump", 1.3, "", ""],
	&"gate": ["dash", 0.45, "", ""],
	&"boss_woke": ["explosion", 0.45, "bad", ""],
	&"boss_phase": ["explosion", 0.6, "bad", ""],
}

var _presentation: KilnPresentation
var _rig: Rig
var _specks: Specks
var _overlay: Overlay
var _stop_tick := 0
var _streak := 0
var _streak_tick := -STREAK_TICKS


func _init(presentation: KilnPresentation, rig: Rig, specks: Specks, overlay: Overlay) -> void:
	_presentation = presentation
	_rig = rig
	_specks = specks
	_overlay = overlay


func react(what: StringName, actor: Actor, details: Dictionary) -> void:
	if _loudness(actor) == 0:
		return
	match what:
		&"jumped":
			_squash(actor, 1)
			_sound(actor, actor.juice.sound_jump)
			_dust(actor, 5, 2.0)
		&"landed" when details.get("speed", 0) >= SOFT_LANDING:
			var force := minf(details.speed / HARD_LANDING, 1)
			_squash(actor, -force * 1.5)
			_sound(actor, actor.juice.sound_land)
			_dust(actor, ceili(10 * force), 5 * force)
		&"dashed":
			_squash(actor, -0.9)
			_sound(actor, actor.juice.sound_dash)
			_dust(actor, 8, 3.0)
		&"hurt":
			_on_hurt(actor, details)
		&"healed":
			_say(actor, "+%d ♥" % details.amount, "good")
			_burst(actor, actor.middle(), 8, KilnUi.color("good"), 2, 2)
		&"died":
			_on_died(actor)
		&"collected":
			_on_collected(actor, details.score)
		&"swung":
			_on_swung(actor, details)
		&"fired":
			_on_fired(actor, details.from, details.direction)
		&"struck":
			_burst(actor, details.get("at", actor.middle()), 4, actor.color.lerp(SPARK, 0.5), 0, 3)
		&"winding_up":
			# A warning that play depends on, so it shows whatever the Juice says.
			actor.shiver(details.get("seconds", 0.3))
			_overlay.say(actor.position + Vector3.UP * (actor.size.y + 0.3), "!", KilnUi.color("bad"))
		&"dialogue_shown" when details.modal:
			_squash(actor, 0.6)
		&"spawned", &"respawned":
			_squash(actor, 1.8)
			_ring(actor, Color.WHITE if actor.entity.player_number else actor.color)
		_ when MECHANICS.has(what):
			_on_mechanic(what, actor)


func _on_hurt(actor: Actor, details: Dictionary) -> void:
	var is_weak_spot: bool = details.get("factor", 1) > 1
	if actor.juice.flash:
		actor.flash(0.1)
	_squash(actor, -0.8)
	_sound(actor, actor.juice.sound_hurt, 1.35 if is_weak_spot else 1.0)
	_impact(actor, actor.juice.shake_on_hurt, actor.juice.hitstop_on_hurt)
	_burst(actor, details.get("at", actor.middle()), 14 if is_weak_spot else 6, SPARK, 1, 7 if is_weak_spot else 5)
	if actor.entity.player_number:
		_overlay.hurt = Overlay.HURT_TIME * int(actor.juice.flash)
	else:
		_overlay.hit = Overlay.HIT_TIME
	if actor.entity.player_number or details.amount > 1:
		_say(actor, "-%d%s" % [details.amount, "!" if is_weak_spot else ""], "accent" if is_weak_spot else "bad")


func _on_died(actor: Actor) -> void:
	var bulk := clampf(actor.size.length() / 1.6, 0.7, 2.5)
	_impact(actor, actor.juice.shake_on_death, actor.juice.hitstop_on_death)
	_sound(actor, actor.juice.sound_death)
	if _has_specks(actor):
		_specks.burst(
			actor.middle(), int(12 * bulk), actor.color, Vector3.UP * 5, Vector3.ONE * 6 * sqrt(bulk), 0.22 * bulk, 16
		)
	_ring(actor, Color.WHITE)


func _on_collected(actor: Actor, score: int) -> void:
	_streak = mini(_streak + 1, STREAK.size() - 1) if absi(Game.tick - _streak_tick) < STREAK_TICKS else 0
	_streak_tick = Game.tick
	if actor.juice.sounds:
		_presentation.speakers.play(actor.juice.sound_collect, actor.juice.pitch_variance * 0.2, STREAK[_streak])
	_burst(actor, actor.middle(), 8, actor.color, 2, 3.5)
	_ring(actor, SPARK)
	if score > 0 and Game.main.look.score:
		_say(actor, "+%d" % score, "accent")


## The trail shows how far the blade reaches, so it too is there whatever the Juice says.
func _on_swung(actor: Actor, details: Dictionary) -> void:
	_squash(actor, -0.4)
	_sound(actor, actor.juice.sound_dash, 1.6)
	var at := actor.position + Vector3.UP * actor.size.y * (0.72 if actor.is_hidden else 0.5)
	var radians := deg_to_rad(details.get("arc", 140))
	var trail := _specks.swing(
		at, actor.entity.yaw, details.get("reach", 1.5), radians, maxf(details.get("seconds", 0), 0.22)
	)
	if actor.entity.body == "character":
		trail.velocity = actor.entity.motion.velocity * 1.3


func _on_fired(actor: Actor, from: Vector3, way: Vector3) -> void:
	_squash(actor, -0.3)
	_sound(actor, actor.juice.sound_fire)
	if actor.entity.player_number:
		_presentation.camera.shake(actor.juice.shake_on_fire)
	if _has_specks(actor):
		_specks.burst(from + way * actor.size.z * 0.7, 3, SPARK, way * 3, Vector3.ONE, 0.12)


func _on_mechanic(what: StringName, actor: Actor) -> void:
	var cue: Array = MECHANICS[what]
	if actor.juice.sounds:
		_presentation.speakers.play(cue[0], 0, cue[1], _loudness(actor))
	if cue[2]:
		_squash(actor, 1)
		_burst(actor, actor.middle(), 12, KilnUi.color(cue[2]), 5, 3)
		_ring(actor, KilnUi.color(cue[2]))
	if cue[3]:
		_say(actor, KilnUi.word(cue[3]), cue[2] if cue[2] else "text")
	if what in [&"boss_woke", &"boss_phase"]:
		actor.shiver(0.5)
		_presentation.camera.shake(actor.juice.shake_on_death * 1.5)


func _loudness(actor: Actor) -> float:
	if actor.entity.player_number or not is_instance_valid(World.player):
		return 1
	return ENEMY_VOLUME * clampf(1.25 * (1 - actor.entity.position.distance_to(World.player.position) / EARSHOT), 0, 1)


func _squash(actor: Actor, share: float) -> void:
	if actor.juice.squash:
		actor.stretch(actor.juice.squash_amount * share)


func _sound(actor: Actor, sound: String, pitch := 1.0) -> void:
	if actor.juice.sounds:
		_presentation.speakers.play(sound, actor.juice.pitch_variance, pitch, _loudness(actor))


func _impact(actor: Actor, shake: float, stop: float) -> void:
	var own := actor.entity.player_number > 0
	_presentation.camera.shake(shake * (1.0 if own else ENEMY_SHAKE * _loudness(actor)))
	if own or absi(Game.tick - _stop_tick) >= ENEMY_STOP_TICKS:
		_stop_tick = Game.tick
		Game.hit_stop(stop)


## From inside a head, they would fill the picture.
func _has_specks(actor: Actor) -> bool:
	return actor.juice.particles and not actor.is_hidden


func _burst(actor: Actor, at: Vector3, count: int, color: Color, rise: float, scatter: float) -> void:
	if actor.juice.particles and at.distance_to(_rig.position) > 1.2:
		_specks.burst(at, count, color, Vector3.UP * rise, Vector3.ONE * scatter, 0.13, 5)


func _dust(actor: Actor, count: int, speed: float) -> void:
	if _has_specks(actor):
		_specks.burst(
			actor.entity.position + Vector3.UP * 0.1, count, DUST, Vector3.UP * 0.6, Vector3(speed, 0.4, speed), 0.24
		)


func _ring(actor: Actor, color: Color) -> void:
	if _has_specks(actor):
		_specks.ring(actor.entity.position + Vector3.UP * 0.15, maxf(actor.size.x, actor.size.z) * 0.8 + 0.6, color)


func _say(actor: Actor, text: String, role: String) -> void:
	if actor.juice.particles:
		var above := actor.position + Vector3.UP * (actor.size.y + 0.2)
		# What is over or beside one's own head cannot be seen.
		var is_unseen := _rig.is_first_person() and above.distance_to(_rig.position) < 2.5
		_overlay.say(_rig.transform * Vector3(0, 0.5, -5) if is_unseen else above, text, KilnUi.color(role))
