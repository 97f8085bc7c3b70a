extends RefCounted
## An entity that stays in one place and changes where the player can or should go, but may not always do so.

enum Kind { SOLID, DOOR, HAZARD, TRAP, SPRING }

## How far the bot keeps from the sides of what it must not touch, and from its top.
const MARGIN: Vector2 = Vector2(0.15, 0.06)

var kind: Kind
## It may have been freed.
var entity: Entity
var at: Vector3
var shape: KilnBlock = KilnBlock.new()
var launch_speed: float = 0.0


func _init(of_kind: Kind, thing: Entity) -> void:
	kind = of_kind
	entity = thing
	at = thing.position
	var is_shunned := kind in [Kind.HAZARD, Kind.TRAP]
	var source := KilnBlock.around(thing) if is_shunned else thing.block
	for plane in source.planes:
		shape.planes.append(Plane(plane.normal, plane.d + (MARGIN.y if plane.y else MARGIN.x) * int(is_shunned)))
	shape.offset = source.offset
	shape.box = source.box.grow(MARGIN.x * 1.5 * int(is_shunned))
	launch_speed = source.launch_speed


func is_there() -> bool:
	return is_instance_valid(entity) and entity.alive


func is_solid() -> bool:
	return is_there() and entity.block.enabled


## Two that have the same give the same chart.
func facts() -> Array:
	return [kind, shape.box, shape.planes, launch_speed]
