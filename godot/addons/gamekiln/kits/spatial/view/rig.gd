extends Camera3D
## The camera: behind the player on a boom that walls shorten, or in the player's head.
##
## A person turns it, and their input is then told from it. In a replay it is the other way round.

## It stays this far from all that is solid, which is more than its near plane reaches.
const CLEARANCE := 0.25
const EYE_HEIGHT := 0.9
## Metres over the head at which a camera that is behind looks, so that more is seen of what lies ahead.
const HEADROOM := 0.6
const FOLLOW_RATE := 14.0
const RISE_RATE := 6.0
## The view stays level in a jump up to this high.
const JUMP_ROOM := 1.3
const BOOM_RATE := 3.5
## The most by which it flattens to get under something, and the seconds that it takes to come back up.
const DUCK_RADIANS := 0.45
const DUCK_TIME := 1.0
## It begins to duck this many seconds before it must.
const FORESIGHT := 0.3
## Radians a second, for keys and a stick.
const TURN_SPEED := Vector2(2.9, 1.7)
## Radians above level, from behind and from inside.
const PITCHES := Vector2(-1.35, 0.6)
const FIRST_PITCHES := Vector2(-1.5, 1.5)
## Seconds after it was last turned until it follows by itself again.
const LEFT_ALONE := 1.5
const SHAKE_RADIANS := 0.035
## A step of the player's that is longer than this is a leap, to which the camera cuts.
const LEAP := 6.0
## With less boom than this, the player's model would fill the picture.
const TOO_CLOSE := 0.7

## How it stood when a swap began.
static var _carried := {}

## Radians anticlockwise from -z, and above level.
var yaw := 0.0
var pitch := 0.0
## The player's Camera component, or one with the defaults.
var settings: Camera:
	get:
		var own: Camera = World.player.component(&"Camera") if is_instance_valid(World.player) else null
		return own if own else _defaults
## While the mouse is held for it, it never turns by itself.
var is_steered := false

var _presentation: KilnPresentation
var _defaults := Camera.new()
var _focus := Vector3.ZERO
var _feet := Vector3.ZERO
var _ground := 0.0
var _boom := 0.0
## From 0 to 1.
var _duck := 0.0
var _unturned_for := INF
var _replay_aims := false
var _dice := RandomNumberGenerator.new()


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	near = 0.08
	far = 500
	_dice.seed = 0  # A screenshot is the same each time.
	add_to_group("swap_listeners")


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_defaults.free()


func before_swap(_changed: PackedStringArray) -> void:
	_carried = {"level": GameState.level, "yaw": yaw, "tilted": pitch - _usual_pitch()}


func is_first_person() -> bool:
	return settings.view == "first"


func hides_player() -> bool:
	return is_first_person() or _boom < TOO_CLOSE


## For an input frame.
func aim() -> Vector2:
	return Vector2(-sin(yaw), -cos(yaw))


## From behind, the camera looks down at a player who shoots straight ahead.
func aim_pitch() -> float:
	return (pitch if is_first_person() else maxf(pitch - _usual_pitch(), 0)) / (PI / 2)


## To the right and down, in radians at a sensitivity of 1.
func turn(by: Vector2) -> void:
	if by and settings.sensitivity and GameState.phase == "playing" and World.dialogue == null:
		var limits := FIRST_PITCHES if is_first_person() else PITCHES
		yaw = wrapf(yaw - by.x * settings.sensitivity, -PI, PI)
		pitch = clampf(pitch - by.y * settings.sensitivity * (-1 if settings.invert_y else 1), limits.x, limits.y)
		_unturned_for = 0


## Goes behind the player at once; or after a swap, to where it was.
func enter() -> void:
	var carried := _carried if _carried.get("level") == GameState.level and World.ticks > 0 else {}
	_carried = {}
	if not is_instance_valid(World.player):
		return
	yaw = carried.get("yaw", _yaw_of(Game.frame.aim) if Game.frame.aim else World.player.yaw)
	pitch = _usual_pitch() + carried.get("tilted", 0.0)
	_unturned_for = 0.0 if carried else INF
	_replay_aims = false
	_cut_to(World.player.position)
	place(World.player.position, 0)


## `feet` is where the player is shown in this frame.
func place(feet: Vector3, delta: float) -> void:
	if feet.distance_to(_feet) > LEAP:
		_cut_to(feet)
	var step := feet - _feet
	_feet = feet
	_unturned_for += delta
	if GameState.phase == "playing" and World.dialogue == null and World.player.alive and delta > 0:
		_steer(step / delta, delta)
	var size := get_viewport().get_visible_rect().size
	keep_aspect = KEEP_HEIGHT if size.x >= size.y else KEEP_WIDTH
	fov = settings.field_of_view
	basis = Basis.from_euler(Vector3(pitch, yaw, 0))
	position = _eye(feet, delta) if is_first_person() else _end_of_boom(feet, delta)
	# It shakes by turning, which cannot take it into a wall.
	var shake := pow(_presentation.camera.trauma, 1.5) * (KilnCamera.CALM_SHAKE if _presentation.save.calm else 1.0)
	if shake and delta > 0:
		var way := Vector2.from_angle(_dice.randf() * TAU) * shake * SHAKE_RADIANS
		basis *= Basis.from_euler(Vector3(way.y, way.x, way.x / 2))


static func _yaw_of(way: Vector2) -> float:
	return atan2(-way.x, -way.y)


func _usual_pitch() -> float:
	return 0.0 if is_first_person() else -deg_to_rad(settings.tilt)


func _cut_to(feet: Vector3) -> void:
	_feet = feet
	_focus = feet
	_ground = feet.y
	_boom = settings.distance
	_duck = 0


func _steer(velocity: Vector3, delta: float) -> void:
	var run := Vector2(velocity.x, velocity.z) if Game.frame.move else Vector2.ZERO
	var is_person: bool = Game.input is KilnPersonInput
	turn((Game.input.looking() if is_person else _looking_in(Game.frame)) * TURN_SPEED * delta)
	if not is_person:
		_replay_aims = _replay_aims or Game.frame.aim != Vector2.ZERO
	if not is_person and (Game.frame.aim or _unturned_for > LEFT_ALONE):
		_follow_replay(run, delta)
	elif run and _unturned_for > LEFT_ALONE and not is_steered and settings.follow:
		pitch = lerpf(pitch, _usual_pitch(), 1 - exp(-1.2 * settings.follow * delta))
		if not is_first_person():
			# As if the player towed it.
			yaw -= run.dot(Vector2(cos(yaw), -sin(yaw))) / maxf(settings.distance, 4) * settings.follow * delta


func _looking_in(frame: KilnInputFrame) -> Vector2:
	var across := int(frame.held(&"look_right")) - int(frame.held(&"look_left"))
	return Vector2(across, int(frame.held(&"look_down")) - int(frame.held(&"look_up")))


## A bot's aim jumps about, so the camera follows it at a pace that can be watched.
func _follow_replay(run: Vector2, delta: float) -> void:
	var wanted := yaw
	if is_first_person():
		wanted = _yaw_of(Game.frame.aim) if Game.frame.aim else yaw if _replay_aims else World.player.yaw
		pitch = lerpf(pitch, Game.frame.pitch * PI / 2, 1 - exp(-12 * delta))
	elif settings.follow == 0 and settings.sensitivity == 0:
		return
	elif Game.frame.aim:
		wanted = _yaw_of(Game.frame.aim)
	elif run.length() > 1 and settings.follow:
		wanted = _yaw_of(run)
	var rate := 14.0 if is_first_person() else 4.0 if Game.frame.aim else 1.3 * settings.follow
	yaw = lerp_angle(yaw, wanted, 1 - exp(-rate * delta))


## Steps are smoothed, and jumps are not.
func _eye(feet: Vector3, delta: float) -> Vector3:
	var height := lerpf(_focus.y, feet.y, 1 - exp(-18 * delta)) if World.player.motion.on_floor else feet.y
	_focus = Vector3(feet.x, clampf(height, feet.y - 0.4, feet.y), feet.z)
	return _focus + Vector3.UP * World.player.size.y * EYE_HEIGHT


func _end_of_boom(feet: Vector3, delta: float) -> Vector3:
	var player: Entity = World.player
	_ground = feet.y if player.motion.on_floor else clampf(_ground, feet.y - JUMP_ROOM, feet.y)
	var height := clampf(lerpf(_focus.y, _ground, 1 - exp(-RISE_RATE * delta)), feet.y - 2 * JUMP_ROOM, feet.y + 1.5)
	_focus = _focus.lerp(feet, 1 - exp(-FOLLOW_RATE * delta))
	_focus.y = height
	var relaxed := maxf(_duck - delta / DUCK_TIME, 0)
	var soon := _focus + Vector3(player.velocity.x, 0, player.velocity.z) * FORESIGHT
	_duck = _least_duck(minf(_least_duck(relaxed, soon), _duck + delta / FORESIGHT), _focus)
	var boom := _boom_at(_duck, _focus)
	_boom = minf(boom.room, lerpf(_boom, boom.room, 1 - exp(-BOOM_RATE * delta)))
	# The closer it is squeezed, the more it looks down, to keep the player in the picture.
	var over_head: float = maxf(boom.pivot.y - _head().y, 0) * (1 - minf(_boom / settings.distance, 1))
	basis = Basis.from_euler(Vector3(maxf(boom.pitch - atan2(over_head, maxf(_boom, 2)), PITCHES.x), yaw, 0))
	return boom.pivot + boom.back * _boom


## It would rather go lower and flatter, under a lintel or a ceiling, than jump closer.
func _least_duck(low: float, focus: Vector3) -> float:
	var now: float = _boom_at(low, focus).worth
	if now >= minf(_boom + 0.3, settings.distance - 0.01):
		return low
	var high := 1.0
	var best: float = _boom_at(high, focus).worth
	if best < now + 0.02:
		return low
	for _halving: int in 6:
		if _boom_at((low + high) / 2, focus).worth >= minf(_boom + 0.3, best - 0.01):
			high = (low + high) / 2
		else:
			low = (low + high) / 2
	return high


## Its `pivot` and `pitch`, the way `back` along it, and the `room` for it: `worth` less if the pivot is held back.
func _boom_at(duck: float, focus: Vector3) -> Dictionary:
	var player: Entity = World.player
	var ball := Vector2.ONE * minf(CLEARANCE, 0.9 * player.motion.shape.x)
	var ducked := minf(pitch + DUCK_RADIANS * duck, maxf(pitch, 0))
	var turned := Basis.from_euler(Vector3(ducked, yaw, 0))
	var height := player.size.y * EYE_HEIGHT + HEADROOM * (1 - duck)
	var wanted := focus + Vector3.UP * height + turned.x * settings.shoulder
	# Each leg starts from a point that is known to be clear: the player's head, and then where the last leg ended.
	var reached: float = World.space.sweep(ball, _head(), wanted)
	var pivot := _head().lerp(wanted, reached)
	var room: float = settings.distance * World.space.sweep(ball, pivot, pivot + turned.z * settings.distance)
	return {"pivot": pivot, "pitch": ducked, "back": turned.z, "room": room, "worth": room * reached}


func _head() -> Vector3:
	return World.player.position + Vector3.UP * (World.player.size.y - World.player.motion.shape.x)
