class_name KilnMovingPlatform
extends Component
## A MovingPlatform, but for its route.
## @internal

## It reached a point: 0 is where it was placed, 1 the first of its path.
signal arrived(index: int)

## Whether it is running.
var is_moving: bool = false
## Where it was placed. @internal
var home: Variant

var _route: KilnRoute
var _travelled: int = 0
var _stop: int = 0


func _setup() -> void:
	home = host.position
	is_moving = _starts_moving()
	host.relocated.connect(_move_path)
	_retune()


func _move_path(shift: Variant) -> void:
	home += shift
	_retune()


func _starts_moving() -> bool:
	return true


## Takes up another route, as far round it as it was.
func _follow(route: KilnRoute) -> void:
	if _route and _route.period() > 0.0:
		_travelled = roundi(_travelled * route.period() / _route.period())
	_route = route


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
	return {"travelled": _travelled, "switched": is_moving != _starts_moving()}


func _load(saved: Dictionary) -> void:
	_travelled = saved["travelled"]
	is_moving = _starts_moving() != saved["switched"]
	_stop = _route.last_stop(_travelled * DELTA)
	host.teleport(_route.position_at(_travelled * DELTA))


## Sets it going. @audit
func start() -> void:
	is_moving = true


## Halts it where it is. @audit shuts
func stop() -> void:
	is_moving = false


func _seconds_at(world_tick: int) -> float:
	return (_travelled + (world_tick - World.ticks if is_moving else 0)) * DELTA
