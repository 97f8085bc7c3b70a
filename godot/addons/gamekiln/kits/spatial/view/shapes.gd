extends RefCounted
## Builds a mesh from coloured triangles, and has the few that the view itself draws.

const Paints := preload("paints.gd")

var _points := PackedVector3Array()
var _colors := PackedColorArray()
var _normals := PackedVector3Array()


## A disc of radius 1 that lies flat. It is at its most solid `from` one radius `to` another, and fades to its edges.
static func disc(from: float, to: float) -> Mesh:
	var key := "disc %f %f" % [from, to]
	var known := Paints.kept(&"kiln_shapes")
	if not known.has(key):
		var shape := new()
		var rings: Array[Vector2] = [
			Vector2(maxf(2 * from - 1, 0), float(from == 0)), Vector2(from, 1), Vector2(to, 1), Vector2(1, 0)
		]
		for ring: int in 3:
			shape._band(rings[ring], rings[ring + 1], TAU, false)
		known[key] = shape.mesh()
	return known[key]


## The trail of a blade: a flat arc of radius 1 round -z, that thins out towards its right end.
static func arc(radians: float) -> Mesh:
	var key := "arc %f" % radians
	var known := Paints.kept(&"kiln_shapes")
	if not known.has(key):
		var shape := new()
		shape._band(Vector2(0.5, 0), Vector2(0.93, 1), radians, true)
		shape._band(Vector2(0.93, 1), Vector2(1, 1), radians, true)
		known[key] = shape.mesh()
	return known[key]


## A "box", "ball", "capsule" or "speck" that fits a cube of one metre round the origin.
static func solid(kind: String) -> Mesh:
	var known := Paints.kept(&"kiln_shapes")
	if not known.has(kind):
		var made: PrimitiveMesh = BoxMesh.new() if kind == "box" else SphereMesh.new()
		if kind == "capsule":
			made = CapsuleMesh.new()
		if kind != "box":
			made.radial_segments = 5 if kind == "speck" else 14
			made.rings = 2 if kind == "speck" else 6
		var shape := new()
		var fit := Basis.from_scale(Vector3.ONE / made.get_aabb().size)
		var corners := made.get_faces()
		for first: int in range(0, corners.size(), 3):
			shape.triangle([fit * corners[first], fit * corners[first + 1], fit * corners[first + 2]], [Color.WHITE])
		known[kind] = shape.mesh()
	return known[kind]


## Clockwise, as seen from its front. It has one colour, or one for each corner.
func triangle(corners: Array[Vector3], colors: Array[Color]) -> void:
	var normal := (corners[2] - corners[0]).cross(corners[1] - corners[0]).normalized()
	for corner: int in 3 if normal else 0:
		_points.append(corners[corner])
		_normals.append(normal)
		_colors.append(colors[corner % colors.size()].srgb_to_linear())


func quad(corners: Array[Vector3], colors: Array[Color]) -> void:
	triangle([corners[0], corners[1], corners[2]], [colors[0], colors[1], colors[2]])
	triangle([corners[0], corners[2], corners[3]], [colors[0], colors[2], colors[3]])


func mesh() -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _points
	arrays[Mesh.ARRAY_NORMAL] = _normals
	arrays[Mesh.ARRAY_COLOR] = _colors
	var made := ArrayMesh.new()
	made.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return made


## `inner` and `outer` are each a radius and an alpha.
func _band(inner: Vector2, outer: Vector2, radians: float, tapers: bool) -> void:
	for step: int in 20:
		var corners: Array[Vector3] = []
		var colors: Array[Color] = []
		for corner: Array in [[step, inner], [step + 1, inner], [step + 1, outer], [step, outer]]:
			var share: float = corner[0] / 20.0
			corners.append(Vector3.FORWARD.rotated(Vector3.UP, (share - 0.5) * radians) * corner[1].x)
			colors.append(Color(Color.WHITE, corner[1].y * (share if tapers else 1.0)))
		quad(corners, colors)
