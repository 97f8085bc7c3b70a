extends RefCounted
## Casts a line against a posed hit mesh. Only the clusters of triangles that it comes near are skinned.

## The places in a cluster. WEIGHTS has a row for each vertex, unless there is only one joint.
enum { CENTER, RADIUS, JOINTS, VERTICES, WEIGHTS, CORNERS, ZONES }

## Triangles overlap by this share of themselves, or rounding would let a shot through the seam between two.
const SEAM: float = 0.0001


## The fraction of `way` at which the first triangle is met, its normal and its zone; or nothing.
static func cast(clusters: Array, skinning: Array[Transform3D], from: Vector3, way: Vector3) -> Array:
	var stretches := PackedFloat32Array(skinning.map(_stretch))
	var best: Array = []
	for cluster: Array in clusters:
		# A skinned vertex is a mean of where each joint would put it, so a ball round all of those holds it.
		var joints: PackedInt32Array = cluster[JOINTS]
		var center: Vector3 = cluster[CENTER]
		var middle := skinning[joints[0]] * center
		var reach := 0.0
		for joint in joints:
			reach = maxf(reach, middle.distance_to(skinning[joint] * center) + cluster[RADIUS] * stretches[joint])
		if passes_within(from - middle, way * best[0] if best else way, reach * 1.01):
			best = _nearest(cluster, skinned(cluster, skinning), from, way, best)
	return best


## Whether a line comes this near to the origin.
static func passes_within(from: Vector3, way: Vector3, distance: float) -> bool:
	var along := clampf(-from.dot(way) / way.length_squared(), 0.0, 1.0) if way.length_squared() > 0.0 else 0.0
	return (from + way * along).length_squared() <= distance * distance


static func skinned(cluster: Array, skinning: Array[Transform3D]) -> PackedVector3Array:
	var joints: PackedInt32Array = cluster[JOINTS]
	var bound: PackedVector3Array = cluster[VERTICES]
	if joints.size() == 1:
		return skinning[joints[0]] * bound
	var weights: PackedFloat32Array = cluster[WEIGHTS]
	var found := PackedVector3Array()
	found.resize(bound.size())
	for place in joints.size():
		var moved := skinning[joints[place]] * bound
		for vertex in bound.size():
			found[vertex] += moved[vertex] * weights[vertex * joints.size() + place]
	return found


## Geometry3D has this test, but takes a small triangle for no triangle.
static func _nearest(cluster: Array, vertices: PackedVector3Array, from: Vector3, way: Vector3, best: Array) -> Array:
	var corners: PackedByteArray = cluster[CORNERS]
	for first in range(0, corners.size(), 3):
		var corner := vertices[corners[first]]
		var one := vertices[corners[first + 1]] - corner
		var other := vertices[corners[first + 2]] - corner
		var normal := one.cross(other)
		var facing := way.dot(normal)
		if facing == 0.0:
			continue
		var fraction := (corner - from).dot(normal) / facing
		if fraction < 0.0 or fraction > (best[0] if best else 1.0):
			continue
		var inside := from + way * fraction - corner
		var u := inside.cross(other).dot(normal) / normal.length_squared()
		var v := one.cross(inside).dot(normal) / normal.length_squared()
		if u >= -SEAM and v >= -SEAM and u + v <= 1.0 + SEAM:
			@warning_ignore("integer_division")
			best = [fraction, normal * -signf(facing), cluster[ZONES][first / 3]]
	return best


## At least the most by which it makes any line longer.
static func _stretch(joint: Transform3D) -> float:
	var squared := joint.basis.transposed() * joint.basis
	var sums := squared.x.abs() + squared.y.abs() + squared.z.abs()
	return sqrt(sums[sums.max_axis_index()])
