extends RefCounted
## Convex colliders, each grown by the player's capsule, so that the player is one point: the middle of its feet.

## The side of a square by which colliders are filed, and how far beyond it they may lie.
const BLOCK: float = 2.0
const BORDER: float = 0.5
const SKIN: float = 0.01

var boxes: Array[AABB] = []

var _shape: Vector2
var _planes: Array[Array] = []
var _blocks: Dictionary[Vector2i, PackedInt32Array] = {}


func _init(shape: Vector2) -> void:
	_shape = shape


static func block_of(x: float, z: float) -> Vector2i:
	return Vector2i(floori(x / BLOCK), floori(z / BLOCK))


## Only what is within `area`, as (x, z), can be asked about afterwards.
func add(block: KilnBlock, area: Rect2) -> void:
	var planes: Array[Plane] = []
	for plane in block.grown(_shape):
		planes.append(Plane(plane.normal, plane.d + plane.normal.dot(block.offset) - plane.y * _shape.y))
	var half := Vector3(_shape.x, _shape.y, _shape.x)
	var box := AABB(block.box.position - half - Vector3(0, half.y, 0), block.box.size + half * 2.0)
	var flat: Rect2 = Rect2(box.position.x, box.position.z, box.size.x, box.size.z).grow(BORDER).intersection(area)
	var first: Vector2i = block_of(flat.position.x, flat.position.y)
	var last: Vector2i = block_of(flat.end.x, flat.end.y)
	for x: int in range(first.x, last.x + 1) if flat.has_area() else []:
		for z: int in range(first.y, last.y + 1):
			if not _blocks.has(Vector2i(x, z)):
				_blocks[Vector2i(x, z)] = PackedInt32Array()
			_blocks[Vector2i(x, z)].append(boxes.size())
	boxes.append(box)
	_planes.append(planes)


## The blocks that have anything in them.
func blocks() -> Array[Vector2i]:
	return _blocks.keys()


func has_any(block: Vector2i) -> bool:
	return _blocks.has(block)


## Where an upright line is inside a collider, lowest first: (bottom, top, y of the top's normal, the collider).
func spans(x: float, z: float) -> PackedVector4Array:
	var found: PackedVector4Array = PackedVector4Array()
	for index: int in _blocks.get(block_of(x, z), []):
		var span: Vector4 = _span(index, x, z)
		if span.x < span.y:
			found.append(span)
	found.sort()
	return found


## The tops of those spans that are in the open and no steeper than `flatness`: (height, the ceiling above it).
static func floors(among: PackedVector4Array, flatness: float) -> PackedVector2Array:
	var found: PackedVector2Array = PackedVector2Array()
	var top: float = -INF
	var normal: float = 0.0
	for span: Vector4 in among:
		if span.x > top + SKIN and normal >= flatness:
			found.append(Vector2(top, span.x))
		if span.y > top + SKIN / 10.0 or (span.y > top - SKIN and span.z > normal):
			top = span.y
			normal = span.z
	if normal >= flatness:
		found.append(Vector2(top, INF))
	return found


## Whether all that is in the block is level and reaches beyond it on every side.
func is_plain(block: Vector2i) -> bool:
	var area: Rect2 = Rect2(Vector2(block) * BLOCK, Vector2.ONE * BLOCK).grow(BORDER)
	for index: int in _blocks[block]:
		var first: Vector4 = _span(index, area.position.x, area.position.y)
		if first.x >= first.y or first.z < 0.9999:
			return false
		for corner: Vector2 in [area.end, Vector2(area.position.x, area.end.y), Vector2(area.end.x, area.position.y)]:
			if not _span(index, corner.x, corner.y).is_equal_approx(first):
				return false
	return true


func is_free(at: Vector3) -> bool:
	for index: int in _blocks.get(block_of(at.x, at.z), []):
		if boxes[index].has_point(at) and _holds(index, at):
			return false
	return true


## The colliders that a point is in.
func around(at: Vector3) -> PackedInt32Array:
	var found: PackedInt32Array = PackedInt32Array()
	for index: int in _blocks.get(block_of(at.x, at.z), []):
		if boxes[index].has_point(at) and _holds(index, at):
			found.append(index)
	return found


## The level moves of at most this length that take a point out of a collider.
func ways_out(index: int, at: Vector3, most: float) -> Array[Vector3]:
	var found: Array[Vector3] = []
	for plane: Plane in _planes[index]:
		if absf(plane.y) < 0.01 and -plane.distance_to(at) < most:
			found.append(plane.normal * (SKIN * 2.0 - plane.distance_to(at)))
	return found


func _holds(index: int, at: Vector3) -> bool:
	for plane: Plane in _planes[index]:
		if plane.is_point_over(at):
			return false
	return true


func _span(index: int, x: float, z: float) -> Vector4:
	var box: AABB = boxes[index]
	var middle: Vector3 = Vector3(x, box.position.y, z)
	if not box.has_point(middle):
		return Vector4.ZERO
	var span: Vector4 = Vector4(-INF, INF, 0.0, index)
	for plane: Plane in _planes[index]:
		var room: float = plane.d - plane.x * x - plane.z * z
		if plane.y > 0.001:
			if room / plane.y < span.y:
				span.y = room / plane.y
				span.z = plane.y
		elif plane.y < -0.001:
			span.x = maxf(span.x, room / plane.y)
		elif room < 0.0:
			return Vector4.ZERO
	return span
