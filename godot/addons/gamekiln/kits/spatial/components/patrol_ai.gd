class_name PatrolAI
extends KilnWalker
## Walks a path, or with none, to and fro between walls and ledges. A ChaseAI takes over on seeing the player.
## @needs Movement
## @audit

## How near a point of the path counts as there, and the ticks for which it tries to get past something in its way.
const THERE: float = 0.3
const PATIENCE: int = 60

## The points to visit, in metres from where it was placed. They turn with it. @audit
@export var path: PackedVector3Array = PackedVector3Array()
## From the last point, "ping_pong" goes back the way it came and "loop" goes straight to the start. @audit
@export_enum("ping_pong", "loop") var mode: String = "ping_pong"
## Seconds of rest at each point, and before each turn. @audit
@export_range(0, 30, 0.01) var pause: float = 0.4
## If not, it walks off them. @audit
@export var turn_at_ledges: bool = true
## Its speed as a share of its top speed. @audit
@export_range(0, 1, 0.01) var speed_scale: float = 1.0
## Seconds between hops. Zero turns hopping off. @audit
@export_range(0, 30, 0.01) var jump_interval: float = 0.0

var _home: Vector3
var _stops: Array[Vector3] = []
## How many points it has reached, or turns it has made.
var _legs: int = 0
var _rests_until: int = 0
var _stuck_for: int = 0


func _setup() -> void:
	_home = host.position
	host.relocated.connect(func(shift: Vector3) -> void: _home += shift)
	_retune()


func _retune() -> void:
	_stops = host.placed_path(path)
	if _stops:
		var back := _stops.slice(0, -1) if mode == "ping_pong" else []
		back.reverse()
		_stops.append_array(back + [Vector3.ZERO])


func _tick(_delta: float) -> void:
	if sibling(&"ChaseAI") and sibling(&"ChaseAI").get(&"state") == "chase":
		return
	var motion := host.motion
	motion.move = Vector2.ZERO
	if World.ticks < _rests_until:
		return
	var way := host.way_to(_home + _stops[_legs % _stops.size()]) if _stops else host.facing * (1 - _legs % 2 * 2)
	_stuck_for = _stuck_for + 1 if _has_bumped() else 0
	var is_at_ledge := turn_at_ledges and (_is_time_to_look() or World.ticks == _rests_until) and not _has_floor(way)
	if is_at_ledge or way.length() < THERE or _stuck_for > (PATIENCE if _stops else 2):
		_legs += 1
		_stuck_for = 0
		_rests_until = World.ticks + maxi(to_ticks(pause), 1)
		return
	motion.move = way.normalized() * speed_scale
	motion.jump_held = true
	if jump_interval > 0.0 and World.ticks % maxi(to_ticks(jump_interval), 1) == 0:
		motion.jump_requested = true


func _save() -> Dictionary:
	return {"legs": _legs}


func _load(saved: Dictionary) -> void:
	_legs = saved["legs"]
