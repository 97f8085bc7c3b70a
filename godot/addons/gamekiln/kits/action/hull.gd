class_name KilnHull
extends RefCounted
## A shape for overlap tests, as convex pieces. Tests are immediate: they do not wait for a physics step.

static var _cache: Dictionary[Array, KilnHull] = {}

var bounds: Rect2

var _is_box: bool = false
var _pieces: Array[Shape2D] = []


## The shared hull of a named shape, or of the outline if that has one.
static func of(shape: String, size: Vector2, outline: PackedVector2Array, factor: float) -> KilnHull:
	var key: Array = [shape, size, outline, factor]
	if not _cache.has(key):
		var hull: KilnHull = KilnHull.new()
		if outline.size() >= 3:
			hull._fit_polygon(Transform2D.IDENTITY.scaled(Vector2(factor, factor)) * outline)
		else:
			hull._fit_shape(shape, size * factor)
		_cache[key] = hull
	return _cache[key]


static func of_polygon(polygon: PackedVector2Array) -> KilnHull:
	return of("rect", Vector2.ONE, polygon, 1.0)


static func forget_all() -> void:
	_cache.clear()


func overlaps(pose: Transform2D, other: KilnHull, other_pose: Transform2D) -> bool:
	if not (pose * bounds).intersects(other_pose * other.bounds):
		return false
	if _is_box and other._is_box and pose.x.y == 0.0 and other_pose.x.y == 0.0:
		return true
	for piece: Shape2D in _pieces:
		for other_piece: Shape2D in other._pieces:
			if piece.collide(pose, other_piece, other_pose):
				return true
	return false


func _fit_shape(shape: String, size: Vector2) -> void:
	var half: Vector2 = size / 2.0
	bounds = Rect2(-half, size)
	if shape == "triangle":
		_fit_polygon(PackedVector2Array([Vector2(0, -half.y), half, Vector2(-half.x, half.y)]))
	elif shape == "circle" or shape == "capsule":
		_fit_rounded(half)
	else:
		var box: RectangleShape2D = RectangleShape2D.new()
		box.size = size
		_pieces.append(box)
		_is_box = true


func _fit_rounded(half: Vector2) -> void:
	if half.y >= half.x:
		var capsule: CapsuleShape2D = CapsuleShape2D.new()
		capsule.radius = half.x
		capsule.height = half.y * 2.0
		_pieces.append(capsule)
		return
	# Godot's capsules only stand upright, so one that lies down is a polygon.
	var points: PackedVector2Array = PackedVector2Array()
	for index: int in 12:
		var angle: float = TAU * (index + 0.5) / 12.0
		var end: Vector2 = Vector2(signf(cos(angle)) * (half.x - half.y), 0)
		points.append(end + Vector2(cos(angle), sin(angle)) * half.y)
	_fit_polygon(points)


func _fit_polygon(polygon: PackedVector2Array) -> void:
	bounds = Rect2(polygon[0], Vector2.ZERO)
	for point: Vector2 in polygon:
		bounds = bounds.expand(point)
	# Triangulation fails quietly on an outline that touches itself; its convex hull then stands in.
	var corners: PackedInt32Array = Geometry2D.triangulate_polygon(polygon)
	var convex: PackedVector2Array = Geometry2D.convex_hull(polygon)
	if corners.is_empty() or convex.size() > polygon.size():
		_add_piece(convex.slice(0, -1))
		return
	for first: int in range(0, corners.size(), 3):
		_add_piece([polygon[corners[first]], polygon[corners[first + 1]], polygon[corners[first + 2]]])


func _add_piece(points: PackedVector2Array) -> void:
	if points.size() >= 3:
		var piece: ConvexPolygonShape2D = ConvexPolygonShape2D.new()
		piece.points = points
		_pieces.append(piece)
