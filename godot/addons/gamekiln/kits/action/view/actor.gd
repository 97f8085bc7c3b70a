class_name KilnActor
extends RefCounted
## Poses one entity's picture on each frame: its clip, facing, squash, flash and bob. It writes to nothing but Visual.

const Facing := preload("facing.gd")
## The clips to try for a state, best first. After them comes idle.
const CLIPS := {
	"run": ["run", "walk", "move", "fly"],
	"jump": ["jump", "fall"],
	"fall": ["fall", "jump"],
	"wall": ["wall", "fall", "jump"],
	"climb": ["climb", "run", "walk"],
	"dash": ["dash", "run", "walk"],
	"attack": ["attack", "shoot"],
	"hurt": ["hurt", "hit"],
	"die": ["die", "death", "hurt"],
	"active": ["active", "on"],
}
## Bright enough to turn all but the outline white, with no shader to compile.
const FLASH := Color(7, 7, 7)
const CALM_FLASH := Color(1, 0.6, 0.6)
const BOB_SPEED := 4.0
const HOP_TIME := 0.5
const HOP_HEIGHT := 22.0
## In pixels a second: how fast the picture leaves a slope that the body has left.
const SINK_SPEED := 160.0
const TRAIL_TICKS := 2

var entity: Entity
var sprite: AnimatedSprite2D
var juice: Juice
## A mechanic's state, shown in place of the Animator's while it is not empty.
var held_state := ""
## Null unless the sprite has clips for more ways than the side.
var facing: Facing

var _presentation: KilnPresentation
var _animator: Animator
var _health: Health
var _aims: Weapon
var _switch: Component
var _doorway: Component
var _state := ""
var _bob := 0.0
var _flips := false
var _stretch := 0.0
var _stretch_left := 0.0
var _stretch_time := 1.0
var _tremble_left := 0.0
var _flash_left := 0.0
var _hop_left := 0.0
var _sunk := 0.0
var _trail_tick := -TRAIL_TICKS
## Whether a squash, a tremble or a tint may be under way.
var _restless := true
var _moves := false
var _pixel: float


func _init(shown: Entity, presentation: KilnPresentation) -> void:
	entity = shown
	_presentation = presentation
	sprite = entity.visual.get_node_or_null("Sprite") as AnimatedSprite2D
	juice = entity.component(&"Juice")
	_animator = entity.component(&"Animator")
	_health = entity.component(&"Health")
	if entity.component(&"Aim") or entity.component(&"ChaseAI"):
		_aims = entity.component(&"Weapon")
	_switch = entity.component(&"Switch") if entity.component(&"Switch") else entity.component(&"Checkpoint")
	_doorway = entity.component(&"Doorway")
	if entity.component(&"Collectible"):
		_bob = entity.component(&"Collectible").bob_height
	_pixel = presentation.grid.pixel
	_moves = _bob or _aims or entity.body == "character" or entity.component(&"FlyingAI")
	var has_face := sprite != null or entity.visual.has_node("Shape/Eyes")
	_flips = has_face and not entity.component(&"Projectile") and (juice == null or juice.face_movement)
	if _flips and sprite and _animator and Facing.has_ways(sprite.sprite_frames):
		facing = Facing.new(entity, sprite.sprite_frames)
		_moves = true


func pose(delta: float, time: float) -> void:
	if sprite and _animator:
		_animate()
	if not (_restless or _moves):
		return
	var visual := entity.visual
	var size := Vector2.ONE
	var at := entity.position
	if _bob:
		at.y += sin(time * BOB_SPEED + at.x * 0.02) * _bob
	if World.terrain.present & KilnTerrain.SLOPE and entity.body == "character":
		# A body is a box, which rests on a slope by one corner. The feet are drawn on the ground under its middle.
		if entity.motion.on_floor:
			_sunk = KilnSlopes.hollow(entity.motion, World.terrain)
		else:
			_sunk = move_toward(_sunk, 0, SINK_SPEED * delta)
		at.y += _sunk
	if _restless:
		_stretch_left = maxf(_stretch_left - delta, 0)
		_tremble_left -= delta
		_flash_left -= delta
		_hop_left = maxf(_hop_left - delta, 0)
		_restless = maxf(maxf(_stretch_left, _tremble_left), maxf(_flash_left, _hop_left)) > 0 or entity.player_number > 0
		at.y -= absf(sin(_hop_left / HOP_TIME * TAU)) * _hop_left / HOP_TIME * HOP_HEIGHT
		var left := _stretch_left / _stretch_time
		size.y += _stretch * left * cos((1 - left) * PI * 1.5)
		size.x = 1 / size.y
		at.y += entity.size.y / 2 * (1 - size.y)
		if _tremble_left > 0:
			at.x += _pixel * (int(time * 30) % 3 - 1)
		if juice:
			visual.modulate = _tint(time)
	if facing:
		size.x *= facing.mirror
	elif _flips:
		size.x *= signf(_aims.aim_direction.x + 0.01 * entity.motion.facing) if _aims else float(entity.motion.facing)
	if size != visual.scale:
		visual.scale = size
	visual.position = at.snappedf(_pixel) - entity.position
	if entity.motion.dash_left > 0 and juice and juice.dash_trail and absi(Game.tick - _trail_tick) >= TRAIL_TICKS:
		_trail_tick = Game.tick
		_presentation.view.actors.leave_trail(self)


func stretch(amount: float, duration: float) -> void:
	_stretch = clampf(amount, -0.8, 2)
	_stretch_time = maxf(duration, 0.01)
	_stretch_left = _stretch_time
	_restless = true


func flash(duration: float) -> void:
	_flash_left = duration
	_restless = true


## Two bounces, the second a small one.
func hop() -> void:
	_hop_left = HOP_TIME
	_restless = true


func shiver(duration: float) -> void:
	_tremble_left = duration
	_restless = true


## Plays the state's clip once, if the sprite has one.
func play_once(state: String) -> void:
	if clip_for(state):
		held_state = state
		_state = ""


## The sprite's best clip for a state, or nothing.
func clip_for(state: String) -> String:
	if sprite:
		for clip: String in CLIPS.get(state, [state]):
			if facing and sprite.sprite_frames.has_animation(clip + "_" + facing.way):
				return clip + "_" + facing.way
			if sprite.sprite_frames.has_animation(clip):
				return clip
	return ""


## Turns to whoever it talks to.
func face(other: Entity) -> void:
	if facing and not Game.main.side_view and facing.turn(other.position - entity.position):
		_state = ""


func _animate() -> void:
	if held_state and _state == held_state and not sprite.is_playing():
		held_state = ""
	var state := held_state if held_state else _animator.pick_state()
	if _switch and (_switch.get(&"is_on") or _switch.get(&"is_active")):
		state = "active"
	elif _doorway:
		state = "open" if _doorway.get(&"is_open") else "closed"
	if facing and (facing.follow(_aims, state == "attack") or state != _state):
		_play_turned(state)
	elif state != _state:
		_state = state
		var clip := clip_for(state)
		if clip or clip_for("idle"):
			sprite.play(clip if clip else "idle")
	sprite.speed_scale = 0 if GameState.phase == "paused" or (state == "climb" and not entity.velocity) else 1


## A turn in mid stride keeps the step.
func _play_turned(state: String) -> void:
	var frame := sprite.frame if state == _state else 0
	var progress := sprite.frame_progress if state == _state else 0.0
	_state = state
	var clip := facing.choose(CLIPS.get(state, [state]))
	if clip and (clip != sprite.animation or not sprite.is_playing()):
		sprite.play(clip)
		sprite.set_frame_and_progress(frame, progress)


func _tint(time: float) -> Color:
	if _flash_left > 0:
		return CALM_FLASH if _presentation.save.calm else FLASH
	if juice.flash and _health and entity.player_number > 0 and _health.is_invincible():
		return Color(1, 1, 1, 0.6 if _presentation.save.calm else 0.35 + 0.65 * (int(time * 12) % 2))
	return Color.WHITE
