class_name Component
extends Node
## One behaviour of an entity. Exported variables are its parameters; rules can use its signals and public methods.
##
## Put game logic in the hooks below, not in _process or _physics_process, and draw random numbers from World.rng:
## then pauses, bots and replays all work.
## @api_name Component

## The parts of a tick, in order. Overlaps are reported after the last.
enum TickOrder { THINK, MOVE, ACT }

## Seconds in one tick. @api
const DELTA: float = 1.0 / 60.0

## The entity that it belongs to. @api
var host: Entity

var _last_touched: Dictionary[int, int] = {}


## The nearest whole number of ticks. @api
static func to_ticks(seconds: float) -> int:
	return roundi(seconds * 60.0)


## Another component of the same entity, or null. @api
func sibling(component_name: StringName) -> Component:
	return host.component(component_name)


## Call on every tick of a touch: true on its first tick only. @api
func just_entered(other: Entity) -> bool:
	var entered: bool = _last_touched.get(other.id, -2) < World.ticks - 1
	_last_touched[other.id] = World.ticks
	return entered


## Called once, when the entity and its other components are in the world. @api
func _setup() -> void:
	pass


func _tick_order() -> TickOrder:
	return TickOrder.THINK


## Called on every tick, before anything moves. @api
func _tick(_delta: float) -> void:
	pass


## Called on every tick in which the entity's shape overlaps another's. @api
func _touch(_other: Entity) -> void:
	pass


## A cheaper _touch for components with their own test: the two are within reach, and one of them is watchful.
func _near(_other: Entity) -> void:
	pass


## Called when the entity dies. @api
func _died() -> void:
	pass


## Called on the player's components when it comes back to life. @api
func _respawn() -> void:
	pass


## Called after a rule has set one of the parameters. @api
func _retune() -> void:
	pass


## What should survive when a new build is swapped into the running game, as plain values. @api
func _save() -> Dictionary:
	return {}


## Called after such a swap, with what _save() gave. @api
func _load(_saved: Dictionary) -> void:
	pass
