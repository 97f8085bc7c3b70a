class_name KilnSpace
extends RefCounted
## All that is solid in a level, and what rays and capsules meet in it.
##
## A shape is a Vector2: the radius and the half height of an upright capsule. Zero is a ray. Nothing here takes a sine,
## so every platform gets the same bits.
## @api_name World.space, in 3D

## The gap that is kept between a capsule and what stops it.
const SKIN: float = 0.004
## A start this far behind a face still counts as outside, and a move this slight towards one as along it.
const TOLERANCE: float = 0.001
const ALONG: float = 0.00001
const CELL: float = 4.0
## A block over more cells than this is looked at in every search instead.
const MOST_CELLS: int = 1024

## Of the face that the last sweep or ray met. @api
var normal: Vector3 = Vector3.UP
## What it met, or null.
var block: KilnBlock
## The level's own colliders, in the order of its layout.
var fixed: Array[KilnBlock] = []
## Doors, static entities and springs.
var of_entities: Array[KilnBlock] = []

var _cells: Dictionary[Vector2i, Array] = {}
var _wide: Array[KilnBlock] = []
var _stamp: int = 0


static func point(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _init(colliders: Array) -> void:
	for collider: Dictionary in colliders:
		var each := KilnBlock.of(collider)
		fixed.append(each)
		var cells := _cells_of(each.box)
		if cells.get_area() > MOST_CELLS:
			_wide.append(each)
			continue
		for x in range(cells.position.x, cells.end.x):
			for z in range(cells.position.y, cells.end.y):
				_cells.get_or_add(Vector2i(x, z), []).append(each)


## The solid blocks whose boxes meet this one.
func near(box: AABB) -> Array[KilnBlock]:
	var found: Array[KilnBlock] = []
	var cells := _cells_of(box)
	var is_wide := cells.get_area() > fixed.size()
	_stamp += 1
	for each in fixed if is_wide else _wide:
		if each.box.intersects(box):
			found.append(each)
	for x in range(cells.position.x, cells.position.x if is_wide else cells.end.x):
		for z in range(cells.position.y, cells.end.y):
			for each: KilnBlock in _cells.get(Vector2i(x, z), []):
				if each.stamp != _stamp:
					each.stamp = _stamp
					if each.box.intersects(box):
						found.append(each)
	for each in of_entities:
		if each.box.intersects(box) and each.enabled and not each.launch_speed:
			found.append(each)
	return found


## The share of the way that is clear, from 0 to 1. What it starts inside does not stop it. @api
func ray(from: Vector3, to: Vector3) -> float:
	return sweep(Vector2.ZERO, from, to)


## Likewise for the centre of a capsule: `shape` is its radius and half its height. @api
func sweep(shape: Vector2, from: Vector3, to: Vector3) -> float:
	return sweep_among(near(around(shape, from, to)), shape, from, to)


## The box that a capsule passes through.
static func around(shape: Vector2, from: Vector3, to: Vector3) -> AABB:
	var half := Vector3(shape.x, shape.y, shape.x) + Vector3.ONE * (2.0 * SKIN)
	return AABB(from.min(to) - half, (to - from).abs() + half * 2.0)


func sweep_among(blocks: Array[KilnBlock], shape: Vector2, from: Vector3, to: Vector3) -> float:
	var share := 1.0
	block = null
	for each in blocks:
		var start := from - each.offset
		var end := to - each.offset
		var enter := -INF
		var leave := 1.0
		var face := Vector3.ZERO
		for plane in each.grown(shape):
			var before := plane.distance_to(start)
			var after := plane.distance_to(end)
			if before > -TOLERANCE:
				if after >= before or after >= SKIN or (after > 0.0 and after > before - ALONG):
					face = Vector3.ZERO
					break
				var at := (before - SKIN) / (before - after)
				if at > enter:
					enter = at
					face = plane.normal
			elif after > 0.0:
				leave = minf(leave, before / (before - after))
		if face and enter < leave and maxf(enter, 0.0) < share:
			share = maxf(enter, 0.0)
			normal = face
			block = each
	return share


## Whether a capsule with this centre is inside nothing. @api
func is_free(shape: Vector2, centre: Vector3) -> bool:
	for each in near(around(shape, centre, centre)):
		if each.way_out(shape, centre):
			return false
	return true


## The nearest centre at which it is, or else the lowest straight above, or else the same. @api
func nearest_free(shape: Vector2, centre: Vector3) -> Vector3:
	var at := centre
	for _attempt in 6:
		var before := at
		for each in near(around(shape, at, at)):
			at += each.way_out(shape, at)
		if at == before:
			return at
	for quarter in range(1, 200):
		if is_free(shape, centre + Vector3(0, quarter / 4.0, 0)):
			return centre + Vector3(0, quarter / 4.0, 0)
	return centre


## The height of the first floor under a point within this depth, or -INF. @api
func floor_under(at: Vector3, depth: float) -> float:
	var share := ray(at, at - Vector3(0, depth, 0))
	return at.y - depth * share if block else -INF


func _cells_of(box: AABB) -> Rect2i:
	var low := Vector2i(floori(box.position.x / CELL), floori(box.position.z / CELL))
	return Rect2i(low, Vector2i(floori(box.end.x / CELL), floori(box.end.z / CELL)) - low + Vector2i.ONE)
