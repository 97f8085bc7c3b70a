class_name ChaseAI
extends KilnWalker
## Goes after the player once it sees them, and shoots if it has a Weapon. With no Movement it is a turret.
## @role chaser
## @audit

## It has seen the player.
signal noticed
## It has given up.
signal lost

## Ticks for which it goes on to where it last saw the player, and from first sight to the first shot.
const MEMORY: int = 180
const FIRST_SHOT: int = 30
## It backs away when closer than this share of keep_distance.
const TOO_CLOSE: float = 0.7
## The cosine of the angle within which it must face the player to shoot.
const FACING: float = 0.9

## It notices the player within this distance. @audit
@export_range(0, 200, 0.1) var detect_radius: float = 9.0
## It gives up beyond this distance. @audit
@export_range(0, 200, 0.1) var lose_radius: float = 15.0
## It comes no closer than this. @audit
@export_range(0, 100, 0.1) var keep_distance: float = 0.0
## It shoots within this distance. @audit
@export_range(0, 200, 0.1) var fire_range: float = 12.0
## Whether walls hide the player from it. @audit
@export var needs_line_of_sight: bool = true
## If not, it walks off them. @audit
@export var stops_at_ledges: bool = true

## "idle" or "chase". When idle, it patrols if it has PatrolAI, and else goes back to where it began.
var state: String = "idle"

var _home: Vector3
var _last_seen: Vector3
var _seen_at: int = 0
var _noticed_at: int = 0
var _sees: bool = false
var _may_walk: bool = true


func _setup() -> void:
	_home = host.position
	host.relocated.connect(func(shift: Vector3) -> void: _home += shift)


func _tick(_delta: float) -> void:
	var foe: Entity = World.nearest_foe(host, maxf(lose_radius, detect_radius) if state == "chase" else detect_radius)
	if _is_time_to_look() or not foe:
		_look_for(foe)
	if _sees:
		_last_seen = foe.centre()
	if state == "idle" and sibling(&"PatrolAI"):
		return
	var motion := host.motion
	var way := host.way_to(_last_seen if state == "chase" else _home)
	var gap := keep_distance if _sees else 0.5
	var backs_away := _sees and way.length() < gap * TOO_CLOSE
	var wish := way.normalized() * (1.0 if way.length() > gap else -1.0 if backs_away else 0.0)
	if wish and stops_at_ledges and (_is_time_to_look() or not motion.move):
		_may_walk = _has_floor(wish)
	motion.move = wish * (1.0 if state == "chase" else 0.5) if _may_walk else Vector2.ZERO
	motion.look = way if _sees and motion.rooted == 0 else Vector2.ZERO
	if _sees:
		_shoot(foe, way)


func _look_for(foe: Entity) -> void:
	_sees = foe != null and (not needs_line_of_sight or World.sees(host, foe))
	if _sees:
		_seen_at = World.ticks
	if _sees and state == "idle":
		state = "chase"
		_noticed_at = World.ticks
		noticed.emit()
	elif state == "chase" and (not foe or World.ticks > _seen_at + MEMORY):
		state = "idle"
		host.motion.look = Vector2.ZERO
		lost.emit()


func _shoot(foe: Entity, way: Vector2) -> void:
	if not sibling(&"Movement"):
		host.face(foe)
	var weapon: Weapon = sibling(&"Weapon")
	if not weapon or not weapon.is_ready() or World.ticks < _noticed_at + FIRST_SHOT:
		return
	if host.position.distance_to(foe.position) <= fire_range and way.normalized().dot(host.motion.direction) >= FACING:
		weapon.fire_along(weapon.muzzle().direction_to(foe.centre()))
