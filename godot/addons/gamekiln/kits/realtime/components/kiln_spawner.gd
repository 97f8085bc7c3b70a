class_name KilnSpawner
extends Component
## A Spawner, but for where it puts things.
## @role spawner
## @internal

## It made one.
signal spawned(node: Node)

## Spots tried within the radius before it settles for its own.
const TRIES: int = 8

## What it makes. @entity @audit makes limit=total
@export var entity: String = ""
## Seconds between spawns. @audit
@export_range(0.05, 600, 0.01) var interval: float = 3.0
## Seconds before the first. @audit
@export_range(0, 600, 0.01) var start_delay: float = 1.0
## It waits while this many of its own are alive. @audit
@export_range(1, 500) var max_alive: int = 5
## How many it makes in all. Zero is no limit. @audit
@export_range(0, 10000) var total: int = 0

var _made: int = 0
var _since: int = 0
var _started: bool = false
var _brood: Array = []


func _tick_order() -> TickOrder:
	return TickOrder.ACT


func _tick(_delta: float) -> void:
	_since += 1
	if _since >= to_ticks(interval if _started else start_delay):
		_since = 0
		_started = true
		spawn_now()


func _save() -> Dictionary:
	_forget_dead()
	var names: Array = _brood.map(func(child: Entity) -> String: return child.name)
	return {"made": _made, "since": _since, "started": _started, "brood": names}


func _load(saved: Dictionary) -> void:
	_made = saved["made"]
	_since = saved["since"]
	_started = saved["started"]
	_brood = saved["brood"].map(World.named)


## Makes one now, unless a limit has been reached. @audit
func spawn_now() -> void:
	_forget_dead()
	if not entity or _brood.size() >= max_alive or (total > 0 and _made >= total):
		return
	var child: Entity = World.create(entity, "entities.%s.components.Spawner" % host.kind)
	if child:
		_place(child)
		_made += 1
		_brood.append(child)
		World.add(child)
		spawned.emit(child)


func _forget_dead() -> void:
	_brood = _brood.filter(func(child: Variant) -> bool: return is_instance_valid(child) and child.alive)


func _place(_child: Entity) -> void:
	pass
