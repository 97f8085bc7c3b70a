class_name MovingPlatform
extends Component
## Travels along a path, carrying whoever stands on it.
## @body static
## @hanging
## @traversal carry path=path speed=speed oneway=one_way
## @audit

## It reached a point: 0 is where it was placed, 1 the first of its path.
signal arrived(index: int)

## The points to visit, in tiles from where it was placed. @audit
@export var path: PackedVector2Array = PackedVector2Array([Vector2(4, 0)])
## Its speed. @audit
@export_range(0, 1000) var speed: float = 80.0
## Seconds of rest at each point. @audit
@export_range(0, 30, 0.01) var pause: float = 0.4
## From the last point, "ping_pong" goes back the way it came and "loop" goes straight to the start. @audit fixed
@export_enum("ping_pong", "loop") var mode: String = "ping_pong"
## Whether it can be jumped through from below. @audit fixed
@export var one_way: bool = true
## If not, it waits for start() or a Switch. @audit
@export var starts_moving: bool = true

## Whether it is running.
var is_moving: bool = false
## Where it was placed. @internal
var home: Vector2

var _route: KilnRoute
var _travelled: int = 0
var _stop: int = 0


func _setup() -> void:
	home = host.position
	is_moving = starts_moving
	host.relocated.connect(_move_path)
	_retune()


func _move_path(shift: Vector2) -> void:
	home += shift
	_retune()


func _retune() -> void:
	var old_period: float = _route.period() if _route else 0.0
	_route = KilnRoute.new(home, path, speed, pause, mode == "loop")
	if old_period > 0.0:
		_travelled = roundi(_travelled * _route.period() / old_period)
	if host.block:
		host.block.kind = KilnBlock.Kind.ONEWAY if one_way else KilnBlock.Kind.SOLID


func _tick(_delta: float) -> void:
	if not is_moving:
		return
	_travelled += 1
	host.position = _route.position_at(_travelled * DELTA)
	var latest: int = _route.last_stop(_travelled * DELTA)
	if latest != _stop:
		_stop = latest
		arrived.emit(latest)


func _save() -> Dictionary:
	return {"travelled": _travelled, "switched": is_moving != starts_moving}


func _load(saved: Dictionary) -> void:
	_travelled = saved["travelled"]
	is_moving = starts_moving != saved["switched"]
	_stop = _route.last_stop(_travelled * DELTA)
	host.teleport(_route.position_at(_travelled * DELTA))


## Sets it going. @audit
func start() -> void:
	is_moving = true


## Halts it where it is. @audit shuts
func stop() -> void:
	is_moving = false


## Where its centre will be when World.ticks has this value, unless it is started or stopped first. @internal
func position_at(world_tick: int) -> Vector2:
	return _route.position_at((_travelled + (world_tick - World.ticks if is_moving else 0)) * DELTA)
