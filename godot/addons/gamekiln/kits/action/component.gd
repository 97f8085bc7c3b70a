class_name Component
extends Node
## One behaviour of an entity. Exported variables are its parameters; rules can use its signals and public methods.
##
## Put game logic in the hooks below, not in _process or _physics_process, and draw random numbers from World.rng:
## then pauses, bots and replays all work.

## The parts of a tick, in order. Overlaps are reported after the last.
enum TickOrder { THINK, MOVE, ACT }

## Seconds in one tick.
const DELTA: float = 1.0 / 60.0

## The entity that it belongs to.
var host: Entity

var _last_touched: Dictionary[int, int] = {}


## The nearest whole number of ticks.
static func to_ticks(seconds: float) -> int:
	return roundi(seconds * 60.0)


## Another component of the same entity, or null.
func sibling(component_name: StringName) -> Component:
	return host.component(component_name)


## Call on every tick of a touch: true on its first tick only.
func just_entered(other: Entity) -> bool:
	var entered: bool = _last_touched.get(other.id, -2) < World.ticks - 1
	_last_touched[other.id] = World.ticks
	return entered


## Called once, when the entity and its other components are in the world.
func _setup() -> void:
	pass


func _tick_order() -> TickOrder:
	return TickOrder.THINK


func _tick(_delta: float) -> void:
	pass


## Called on every tick in which the entity's shape overlaps another's.
func _touch(_other: Entity) -> void:
	pass


## A cheaper _touch for components with their own test: the two are within reach, and one of them is watchful.
func _near(_other: Entity) -> void:
	pass


func _died() -> void:
	pass


## Called on the player's components when it comes back to life.
func _respawn() -> void:
	pass


## Called after a rule has set one of the parameters.
func _retune() -> void:
	pass


## What should survive when a new build is swapped into the running game, as plain values.
func _save() -> Dictionary:
	return {}


func _load(_saved: Dictionary) -> void:
	pass
