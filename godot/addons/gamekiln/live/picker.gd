extends RefCounted
## Finds the entity at a point of the window.

## World pixels. Small things that move are hard to hit exactly.
const REACH := 10.0


## `fraction` runs from (0, 0) at the window's top left to (1, 1). Null if nothing is there.
static func describe_at(viewport: Viewport, fraction: Vector2) -> Variant:
	var view := viewport.get_visible_rect().size
	var to_view := viewport.get_canvas_transform()
	var entity := _entity_at(to_view.affine_inverse() * (fraction * view))
	if entity == null:
		return null
	var box := to_view * entity.rect()
	return {
		"entity": entity.kind,
		"placement": str(entity.name) if entity.placed else "",
		"level": GameState.level,
		"x": entity.position.x,
		"y": entity.position.y,
		"box": [box.position.x / view.x, box.position.y / view.y, box.size.x / view.x, box.size.y / view.y],
	}


static func _entity_at(point: Vector2) -> Entity:
	var best: Entity = null
	var best_rank := Vector2.INF
	for entity in World.entities:
		var box := entity.rect()
		var distance := point.distance_to(point.clamp(box.position, box.end))
		# The nearest wins, and of several under the point, the smallest.
		var rank := Vector2(distance, box.get_area())
		if entity.alive and distance <= REACH and rank < best_rank:
			best = entity
			best_rank = rank
	return best
