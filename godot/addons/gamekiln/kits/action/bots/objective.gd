class_name KilnObjective
extends RefCounted
## One thing that a bot can set out to do: touch an entity, or defeat it.

var target: Entity
var id: int
var kind: String
var defeat: bool
## Doing it ends the level, so there need be no way back.
var is_last: bool = false
## It is only worth a detour, and never a step that cannot be undone.
var is_optional: bool = false
## Its target only marks a spot, at which there is something to push or hit.
var is_chore: bool = false


func _init(entity: Entity, by_defeat: bool) -> void:
	target = entity
	id = entity.id
	kind = entity.kind
	defeat = by_defeat


func is_open() -> bool:
	return is_instance_valid(target) and target.alive


## The places for the centre of a body at which it is sure to touch the target.
func touch_area(half: Vector2) -> Rect2:
	if target.body == "static":
		return target.rect().grow_individual(half.x + 0.9, half.y + 0.9, half.x + 0.9, half.y + 0.9)
	# Rounded and traced shapes do not fill the corners of their boxes.
	var reach: Vector2 = half + target.hull.bounds.size / 2.0
	reach -= Vector2.ONE * (minf(half.x, half.y) + minf(reach.x - half.x, reach.y - half.y)) * 0.32
	return Rect2(target.position + target.hull.bounds.get_center() - reach, reach * 2.0)
