extends KilnFlatObjective
## A way out of a room: a door, something that a rule waits on, or a stretch of the border.

## The same at every visit to the room.
var key: String
## The room that it leads to, or nothing if that shows only by trying.
var to: String
## For a stretch of the border: which way is out, and where the player's centre is when it gets there.
var outward: Vector2 = Vector2.ZERO
var area: Rect2
## The step of the rule behind it, or -1.
var step: int = -1


func _init(entity: Entity, by_defeat: bool, way_name: String, room: String) -> void:
	super(entity, by_defeat)
	key = "%s/%s" % [GameState.level, way_name]
	to = room
	is_last = true


func touch_area(half: Vector2) -> Rect2:
	return super(half) if target.id > 0 else area


func is_reached() -> bool:
	if target.id > 0:
		return World.player.overlaps(target)
	var slack: Vector2 = outward.abs() * World.terrain.tile_size * 0.6
	return area.grow_individual(slack.x, slack.y, slack.x, slack.y).grow(4.0).has_point(World.player.position)


func is_shut() -> bool:
	if target.id < 0 or KilnTraits.argument(target, "door", "is_open") != false:
		return false
	return GameState.items.get(KilnTraits.argument(target, "door", "key"), 0) == 0
