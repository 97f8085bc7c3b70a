class_name KilnFlatObjective
extends KilnObjective
## An objective on a flat map.


## The places for the centre of a body at which it is sure to touch the target.
func touch_area(half: Vector2) -> Rect2:
	if target.body == "static":
		return target.rect().grow_individual(half.x + 0.9, half.y + 0.9, half.x + 0.9, half.y + 0.9)
	# Rounded and traced shapes do not fill the corners of their boxes.
	var reach: Vector2 = half + target.hull.bounds.size / 2.0
	reach -= Vector2.ONE * (minf(half.x, half.y) + minf(reach.x - half.x, reach.y - half.y)) * 0.32
	return Rect2(target.position + target.hull.bounds.get_center() - reach, reach * 2.0)
