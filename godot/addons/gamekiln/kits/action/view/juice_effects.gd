class_name KilnJuiceEffects
extends RefCounted
## What each event looks and sounds like, as the entity's Juice parameters allow. Nothing here touches the game's state.

const DUST := Color("e6e0d4")
const SPARK := Color("fff1b0")
const SPRAY := Color("c8ecff")
const SOFT_LANDING := 180.0
const HARD_LANDING := 800.0
## Enemies shake the screen less than the player does, and stop it at most this often, or a fight would crawl.
const ENEMY_SHAKE := 0.65
const ENEMY_STOP_TICKS := 20
const ENEMY_VOLUME := 0.55
## Pickups in quick succession climb this scale.
const STREAK: Array[float] = [1.0, 1.122, 1.26, 1.335, 1.498]
const STREAK_TICKS := 50
## A mechanic's event: its sound, that sound's pitch, and the colour of its sparks.
const MECHANICS := {
	&"checkpoint": ["powerup", 1.0, "good"],
	&"unlocked": ["powerup", 1.25, "accent"],
	&"refused": ["blip", 0.4, ""],
	&"deflected": ["blip", 2.2, ""],
	&"switched": ["blip", 1.3, "accent"],
	&"sprung": ["jump", 0.65, "text"],
	&"crumbling": ["land", 1.4, ""],
	&"gate": ["dash", 0.45, ""],
	&"boss_woke": ["explosion", 0.45, "bad"],
	&"boss_phase": ["explosion", 0.6, "bad"],
}

var _presentation: KilnPresentation
var _actors: KilnActors
var _stop_tick := 0
var _streak := 0
var _streak_tick := -STREAK_TICKS


func _init(presentation: KilnPresentation, actors: KilnActors) -> void:
	_actors = actors
	_presentation = presentation
	World.player_respawned.connect(_on_respawned)


func attach(actor: KilnActor) -> void:
	actor.juice.stretch_requested.connect(actor.stretch)
	actor.juice.flash_requested.connect(actor.flash)
	actor.juice.tremble_requested.connect(actor.shiver)
	actor.juice.burst_requested.connect(_shatter.bind(actor))
	for part in actor.entity.components:
		if part is KilnMovement:
			part.dashed.connect(_on_dashed.bind(actor))
		match part.name:
			&"PlatformerMovement":
				part.jumped.connect(_on_jumped.bind(actor))
				part.landed.connect(_on_landed.bind(actor))
			&"Weapon":
				part.fired.connect(_on_fired.bind(actor))
			&"Health":
				part.healed.connect(_on_healed.bind(actor))
			&"Projectile":
				part.expired.connect(_burst.bind(actor, Vector2.ZERO, 4, actor.entity.color, Vector2(150, 0)))
			&"Spawner":
				part.spawned.connect(_on_spawned.bind(actor))


func react(what: StringName, actor: KilnActor, details: Dictionary) -> void:
	match what:
		&"hurt":
			_on_hurt(actor, details.amount)
		&"died":
			_on_died(actor)
		&"collected":
			_on_collected(actor, details.score)
		&"dialogue_shown" when details.modal:
			_squash(actor, 0.6)
		&"swung":
			_squash(actor, -0.4)
			_sound(actor, actor.juice.sound_dash, 1.6)
		&"winding_up":
			_say(actor, "!", "bad")
		&"splashed":
			_on_splashed(actor, details.entered)
		&"pushed":
			_sound(actor, actor.juice.sound_land, 0.6)
			_burst(actor, Vector2.DOWN - details.direction, 6, DUST, -details.direction * 70 + Vector2(0, -40), 0.9, 3)
		&"dropped":
			actor.hop()
			_burst(actor, Vector2.ZERO, 5, SPARK, Vector2(0, -150), 0.8)
		_ when MECHANICS.has(what):
			_on_mechanic(what, actor, details)


func on_solid_gone(actor: KilnActor, crumbled: bool) -> void:
	if actor.juice:
		var color := actor.entity.color if crumbled else DUST
		_burst(
			actor,
			Vector2.ZERO if crumbled else Vector2.DOWN,
			10,
			color,
			Vector2(0, -130),
			PI / 2,
			3,
			700 * int(crumbled)
		)


## `actor` is whose Juice decides.
func on_tile_struck(actor: KilnActor, details: Dictionary, broke: bool) -> void:
	var at := (Vector2(details.column, details.row) + Vector2(0.5, 0.5)) * World.terrain.tile_size
	if not (actor and actor.juice and _presentation.camera.view.grow(KilnActors.MARGIN).has_point(at)):
		return
	if actor.juice.sounds:
		_presentation.speakers.play("explosion" if broke else "land", actor.juice.pitch_variance, 1.7, ENEMY_VOLUME)
	if actor.juice.particles:
		var color: Color = _presentation.view.tiles.color_of(details.kind, DUST)
		var fall := 900 * int(Game.main.side_view)
		_presentation.particles.burst(at, 8 if broke else 4, color.darkened(0.45), Vector2(0, -200), PI, 4, fall)
		_presentation.particles.burst(at, 12 if broke else 3, color, Vector2(0, -260), PI, 5 if broke else 3, fall)


func _on_splashed(actor: KilnActor, entered: bool) -> void:
	_sound(actor, actor.juice.sound_land, 1.8 if entered else 2.2)
	_burst(actor, Vector2.ZERO, 12 if entered else 6, SPRAY, Vector2(0, -280), 0.7, 3, 800)
	if entered and not Game.main.side_view:
		_ring(actor, 26, SPRAY)


func _on_jumped(actor: KilnActor) -> void:
	_squash(actor, 1)
	_sound(actor, actor.juice.sound_jump)
	_burst(actor, Vector2.DOWN, 5, DUST, Vector2(0, -90), PI / 2, 3)


func _on_landed(speed: float, actor: KilnActor) -> void:
	if speed < SOFT_LANDING:
		return
	var force := minf(speed / HARD_LANDING, 1)
	_squash(actor, -force * 1.2)
	_sound(actor, actor.juice.sound_land)
	for side: int in [-1, 1]:
		_burst(actor, Vector2.DOWN, ceili(4 * force), DUST, Vector2(170 * side, -35) * force, 0.25, 3)


func _on_dashed(actor: KilnActor) -> void:
	_squash(actor, -0.9)
	_sound(actor, actor.juice.sound_dash)
	_burst(actor, Vector2.ZERO, 6, DUST, -actor.entity.velocity.limit_length(200), 0.5, 3)


func _on_fired(actor: KilnActor) -> void:
	if not _actors.in_view(actor.entity):
		return
	var weapon: Weapon = actor.entity.component(&"Weapon")
	_squash(actor, -0.3)
	_sound(actor, actor.juice.sound_fire)
	_presentation.camera.shake(actor.juice.shake_on_fire)
	if actor.juice.particles:
		var muzzle := actor.entity.position + weapon.aim_direction * weapon.muzzle_distance
		_presentation.particles.burst(muzzle, 3, SPARK, weapon.aim_direction * 170, 0.6)


func _on_hurt(actor: KilnActor, amount: int) -> void:
	if actor.juice.flash:
		actor.flash(0.1)
	_squash(actor, -0.8)
	_sound(actor, actor.juice.sound_hurt)
	_impact(actor, actor.juice.shake_on_hurt, actor.juice.hitstop_on_hurt)
	_burst(actor, Vector2.ZERO, 6, SPARK, Vector2(240, 0))
	if actor.entity.player_number > 0 or amount > 1:
		_say(actor, "-%d" % amount, "bad")


func _on_healed(amount: int, actor: KilnActor) -> void:
	_say(actor, "+%d ♥" % amount, "good")
	_burst(actor, Vector2.ZERO, 8, KilnUi.color("good"), Vector2(0, -140), 0.9)


func _on_died(actor: KilnActor) -> void:
	_impact(actor, actor.juice.shake_on_death, actor.juice.hitstop_on_death)
	_shatter(actor)


func _shatter(actor: KilnActor) -> void:
	var bulk := clampf(actor.entity.size.length() / 40, 0.7, 2.5)
	_sound(actor, actor.juice.sound_death)
	var fall := 800 * int(Game.main.side_view)
	_burst(actor, Vector2.ZERO, int(14 * bulk), actor.entity.color, Vector2(0, -300 * sqrt(bulk)), PI, 4, fall)
	_ring(actor, 34 * bulk, Color.WHITE)


func _on_collected(actor: KilnActor, score: int) -> void:
	_streak = mini(_streak + 1, STREAK.size() - 1) if absi(Game.tick - _streak_tick) < STREAK_TICKS else 0
	_streak_tick = Game.tick
	if actor.juice.sounds:
		_presentation.speakers.play(actor.juice.sound_collect, actor.juice.pitch_variance * 0.2, STREAK[_streak])
	_burst(actor, Vector2.ZERO, 8, actor.entity.color, Vector2(170, 0))
	_ring(actor, 20, SPARK)
	if score > 0 and Game.main.look.score:
		_say(actor, "+%d" % score, "accent")


func _on_spawned(node: Node, actor: KilnActor) -> void:
	actor.play_once("attack")
	var child := _actors.of(node)
	if child and child.juice:
		_squash(child, 1.5)
		_ring(child, 24, child.entity.color)


func _on_respawned(player: Entity) -> void:
	var actor := _actors.of(player)
	if actor and actor.juice:
		_squash(actor, 2)
		if actor.juice.particles:
			_presentation.particles.ring(player.position, 40, Color.WHITE)


func _on_mechanic(what: StringName, actor: KilnActor, details: Dictionary) -> void:
	var cue: Array = MECHANICS[what]
	if actor.juice.sounds:
		_presentation.speakers.play(cue[0], 0, cue[1] * (1.0 if details.get("on", true) else 0.7))
	if cue[2]:
		_squash(actor, 1)
		_burst(actor, Vector2.ZERO, 10, KilnUi.color(cue[2]), Vector2(0, -230), 1.0)
		_ring(actor, maxf(actor.entity.size.length(), 30), KilnUi.color(cue[2]))
	match what:
		&"checkpoint":
			_say(actor, KilnUi.word("checkpoint"), "good")
		&"refused":
			actor.shiver(0.25)
			_say(actor, KilnUi.word("locked"), "dim")
		&"deflected":
			_say(actor, KilnUi.word("blocked"), "dim")
		&"crumbling":
			actor.shiver(details.seconds)
			_burst(actor, Vector2.DOWN, 4, actor.entity.color, Vector2(0, 60), 1.2, 2, 500)
		&"boss_woke", &"boss_phase":
			actor.shiver(0.5)
			_presentation.camera.shake(actor.juice.shake_on_death * 1.5)


func _squash(actor: KilnActor, share: float) -> void:
	if actor.juice.squash:
		actor.stretch(actor.juice.squash_amount * share, 0.26)


func _sound(actor: KilnActor, sound: String, pitch := 1.0) -> void:
	var own := actor.entity.player_number > 0
	if actor.juice.sounds and (own or _actors.in_view(actor.entity)):
		_presentation.speakers.play(sound, actor.juice.pitch_variance, pitch, 1.0 if own else ENEMY_VOLUME)


func _impact(actor: KilnActor, shake: float, stop: float) -> void:
	var own := actor.entity.player_number > 0
	_presentation.camera.shake(shake * (1.0 if own else ENEMY_SHAKE))
	if own or absi(Game.tick - _stop_tick) >= ENEMY_STOP_TICKS:
		_stop_tick = Game.tick
		Game.hit_stop(stop)


## `edge` is where on the body: zero for its centre, Vector2.DOWN for its feet.
func _burst(
	actor: KilnActor, edge: Vector2, count: int, color: Color, velocity: Vector2, spread := PI, size := 2.0, fall := 0.0
) -> void:
	if actor.juice.particles and _actors.in_view(actor.entity):
		var at := actor.entity.position + edge * actor.entity.size / 2
		_presentation.particles.burst(at, count, color, velocity, spread, size, fall)


func _ring(actor: KilnActor, radius: float, color: Color) -> void:
	if actor.juice.particles and _actors.in_view(actor.entity):
		_presentation.particles.ring(actor.entity.position, radius, color)


func _say(actor: KilnActor, text: String, role: String) -> void:
	if actor.juice.particles and _actors.in_view(actor.entity):
		var above := actor.entity.position - Vector2(0, actor.entity.size.y / 2 + 12)
		_presentation.particles.float_text(above, text, KilnUi.color(role))
