class_name ChaseAI
extends Component
## Goes after the player once it sees them, and shoots if it has a Weapon.
## @body character
## @team enemy
## @role chaser
## @audit

## Ticks between changes of course, and between looks for the target. A crowd spreads these over the ticks.
const STEER_INTERVAL: int = 3
const LOOK_INTERVAL: int = 9
## It backs away when closer than this share of keep_distance.
const RETREAT_SHARE: float = 0.7
## The shortest and longest stretch of wandering one way, in ticks.
const WANDER_TICKS: Vector2i = Vector2i(50, 130)
const REST_CHANCE: float = 0.3

## It notices the player within this distance. @audit
@export_range(0, 5000) var detect_radius: float = 300.0
## It gives up beyond this distance. @audit
@export_range(0, 5000) var lose_radius: float = 480.0
## It comes no closer than this. @audit
@export_range(0, 2000) var keep_distance: float = 0.0
## It shoots within this distance. @audit
@export_range(0, 5000) var fire_range: float = 380.0
## Whether it strolls about when it has no one to chase. @audit
@export var wander: bool = true
## Its strolling speed as a share of its top speed. @audit
@export_range(0, 1, 0.01) var wander_speed: float = 0.35
## Whether walls hide the player from it. @audit
@export var needs_line_of_sight: bool = true

## "idle", "wander" or "chase".
var state: String = "idle"

var _target: Entity
var _weapon: Component
var _walks: bool = false
var _stroll: Vector2 = Vector2.ZERO
var _stroll_left: int = 0
var _clock: int = 0


func _setup() -> void:
	_weapon = sibling(&"Weapon")
	_walks = sibling(&"PlatformerMovement") != null
	_clock = host.id


func _tick(_delta: float) -> void:
	_clock += 1
	if _clock % STEER_INTERVAL != 0:
		return
	if _clock % LOOK_INTERVAL == 0:
		_look()
	var motion: KilnMotion = host.motion
	if is_instance_valid(_target) and _target.alive:
		_chase(motion, _target.get_position() - host.get_position())
	else:
		_roam(motion)
	if _walks:
		_keep_footing(motion)


func _look() -> void:
	var chasing: bool = is_instance_valid(_target) and _target.alive
	_target = World.nearest_foe(host, maxf(lose_radius, detect_radius) if chasing else detect_radius)
	if _target and not chasing and not _sees_target():
		_target = null
	state = "chase" if _target else ("wander" if wander else "idle")
	if _weapon:
		var in_range: bool = _target and host.position.distance_to(_target.position) <= fire_range
		_weapon.set(&"trigger_held", in_range and _sees_target())


func _sees_target() -> bool:
	return not needs_line_of_sight or World.terrain.line_is_clear(host.position, _target.position)


func _chase(motion: KilnMotion, offset: Vector2) -> void:
	var distance: float = offset.length()
	var toward: Vector2 = offset.normalized()
	if _weapon and toward:
		_weapon.call(&"point", toward, STEER_INTERVAL)
	if _walks:
		toward = Vector2(signf(offset.x) if absf(offset.x) > 4.0 else 0.0, 0)
	if distance > keep_distance:
		motion.move = toward
	else:
		motion.move = -toward if distance < keep_distance * RETREAT_SHARE else Vector2.ZERO


func _roam(motion: KilnMotion) -> void:
	if not wander:
		motion.move = Vector2.ZERO
		return
	_stroll_left -= STEER_INTERVAL
	if _stroll_left <= 0:
		_stroll_left = World.rng.randi_range(WANDER_TICKS.x, WANDER_TICKS.y)
		_stroll = Vector2.ZERO if World.rng.randf() < REST_CHANCE else KilnAngles.direction(World.rng.randf() * TAU)
		if _walks:
			_stroll = Vector2(signf(_stroll.x), 0)
	if motion.wall_side * _stroll.x > 0.0:
		_stroll.x = -_stroll.x
	motion.move = _stroll * wander_speed


func _keep_footing(motion: KilnMotion) -> void:
	var ahead: float = (motion.half.x + 4.0) * signf(motion.move.x)
	if state != "chase" and motion.on_floor and motion.move.x and not World.terrain.supports_step(motion, ahead):
		_stroll.x = -_stroll.x
		motion.move.x = 0.0
