class_name KilnFooting
extends RefCounted
## Somewhere that a move can start and end: a stretch of ground, a ladder, a spring, a place on a wall, or a pool.

enum Kind { GROUND, LADDER, SPRING, WALL, WATER }

var kind: Kind
var index: int
## The positions that the player's centre can have on it. Level ground has no height; a ladder or a wall, no width.
var span: Rect2
## For a wall, the side of the player that it is on, and the whole face that this place is part of.
var side: int = 0
var face: KilnFooting
## The spring, or the moving platform. A platform has a footing for each of several stations along its path.
var block: KilnBlock
var station: Rect2
var is_fragile: bool = false
## For ground that rises and falls: each stretch of it that goes up, down or along.
var parts: Array[KilnFooting] = []


func _init(of_kind: Kind, positions: Rect2) -> void:
	kind = of_kind
	span = positions


func is_moving() -> bool:
	return kind == Kind.GROUND and block != null


## How far the platform is from this station.
func drift() -> Vector2:
	return block.rect.position - station.position if is_moving() else Vector2.ZERO


## The closest position that is at least `inset` from its ends, as far as it is long enough.
func nearest(point: Vector2, inset: float = 0.0) -> Vector2:
	var margin: Vector2 = Vector2(minf(inset, span.size.x / 2.0), 0)
	return point.clamp(span.position + margin, span.end - margin)


## A position on it that is inside an area, or Vector2.INF.
func place_in(area: Rect2) -> Vector2:
	var place: Vector2 = nearest(area.get_center())
	return place if area.has_point(place) else Vector2.INF


## The closest position from which it can be left, which in water is one with air beside it.
func way_out(toward: Vector2) -> Vector2:
	return nearest(toward)


## The corners of the way from one position on it to another, and then that other.
func way_between(_from: Vector2, to: Vector2) -> PackedVector2Array:
	return PackedVector2Array([to])


func distance_between(from: Vector2, to: Vector2) -> float:
	var distance: float = 0.0
	for corner: Vector2 in way_between(from, to):
		distance += from.distance_to(corner)
		from = corner
	return distance


## Whether being here is as good as being on the other.
func stands_for(other: KilnFooting) -> bool:
	if other == self or other == face or (is_moving() and block == other.block):
		return true
	return face != null and face == other.face and span.position.y <= other.span.position.y
