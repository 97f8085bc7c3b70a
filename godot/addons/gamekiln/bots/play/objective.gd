class_name KilnObjective
extends RefCounted
## One thing that a bot can set out to do: touch an entity, or defeat it.

var target: Node
var id: int
var kind: String
var defeat: bool
## Doing it ends the level, so there need be no way back.
var is_last: bool = false
## It is only worth a detour, and never a step that cannot be undone.
var is_optional: bool = false
## Its target only marks a spot, at which there is something to push or hit.
var is_chore: bool = false


func _init(entity: Node, by_defeat: bool) -> void:
	target = entity
	id = entity.id
	kind = entity.kind
	defeat = by_defeat


func is_open() -> bool:
	return is_instance_valid(target) and target.alive
