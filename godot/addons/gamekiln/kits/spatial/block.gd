class_name KilnBlock
extends RefCounted
## One convex solid: a part of the level, a door, or the box of a static entity.

## Faces and then bevels, relative to `offset`. The inside is behind all of them.
var planes: Array[Plane] = []
## What holds it, in the level.
var box: AABB
var offset: Vector3 = Vector3.ZERO
## How far it moved in this tick.
var shift: Vector3 = Vector3.ZERO
var enabled: bool = true
## Null for a part of the level.
var entity: Entity
## Above zero, it blocks nothing and throws whoever comes down on it.
var launch_speed: float = 0.0
## Of the last search that met it, so that a search lists it once.
var stamp: int = 0

var _grown: Dictionary[Vector2, Array] = {}


## From a collider of the level's layout.
static func of(collider: Dictionary) -> KilnBlock:
	var block := KilnBlock.new()
	for plane: Array in collider["planes"]:
		block.planes.append(Plane(plane[0], plane[1], plane[2], plane[3]))
	var low := KilnSpace.point(collider["min"])
	block.box = AABB(low, KilnSpace.point(collider["max"]) - low)
	return block


## The box of an entity, turned as it faces.
static func around(body: Entity) -> KilnBlock:
	var block := KilnBlock.new()
	var turn := body.turn()
	var half := body.size / 2.0
	var reach := turn.x.abs() * half.x + turn.z.abs() * half.z
	block.planes = [Plane(Vector3.UP, body.size.y), Plane(Vector3.DOWN, 0.0)]
	for side: float in [1.0, -1.0]:
		block.planes.append_array([Plane(turn.x * side, half.x), Plane(turn.z * side, half.z)])
		if turn.x.x * turn.x.z != 0.0:
			block.planes.append_array([Plane(Vector3.RIGHT * side, reach.x), Plane(Vector3.BACK * side, reach.z)])
	block.entity = body
	block.offset = body.position
	block.box = AABB(body.position - reach, reach * 2.0 + Vector3(0, body.size.y, 0))
	return block


## The planes pushed out by an upright capsule of this radius and half height. Its centre then collides as a point.
func grown(shape: Vector2) -> Array[Plane]:
	if not _grown.has(shape):
		var pushed: Array[Plane] = []
		for plane in planes:
			pushed.append(Plane(plane.normal, plane.d + shape.x + (shape.y - shape.x) * absf(plane.normal.y)))
		_grown[shape] = pushed
	return _grown[shape]


## The shortest move that takes a capsule out of it. Zero if it is outside.
func way_out(shape: Vector2, centre: Vector3) -> Vector3:
	var at := centre - offset
	var least := INF
	var way := Vector3.ZERO
	for plane in grown(shape):
		var depth := -plane.distance_to(at)
		if depth < 0.0:
			return Vector3.ZERO
		if depth < least:
			least = depth
			way = plane.normal
	return way * (least + KilnSpace.SKIN)


func move_to(to: Vector3) -> void:
	box.position += to - offset
	offset = to
