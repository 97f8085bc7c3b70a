extends RefCounted
## Finds the doors and the open stretches of border in the room that is being played.

const Way: GDScript = preload("way.gd")
const OUTWARD: Dictionary[String, Vector2] = KilnInputFrame.WAYS
## How near the border a body must come to have got there.
const NEAR: float = 3.0

## Pilots go for entities, so these stand for places. They are in no level.
var _markers: Dictionary[String, Entity] = {}


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for marker: Entity in _markers.values():
			marker.free()


func all() -> Array[Way]:
	var found: Array[Way] = []
	for entity: Entity in World.entities:
		if entity.alive and KilnTraits.part(entity, "door"):
			var to: String = str(KilnTraits.argument(entity, "door", "to"))
			found.append(Way.new(entity, false, entity.name, to if to else GameState.level))
	for edge: Dictionary in World.level.edges:
		var first: int = int(edge["first"])
		for along: int in range(first, int(edge["last"]) + 2):
			if along > edge["last"] or not _is_open(edge, along):
				if along > first:
					found.append(_stretch(edge, first, along))
				first = along + 1
	return found


## Places beside a door, to step off it to.
func beside(door: Entity) -> Array[KilnObjective]:
	var found: Array[KilnObjective] = []
	var half: Vector2 = World.player.motion.half
	var apart: Vector2 = door.size / 2.0 + half + Vector2.ONE * World.terrain.tile_size * 0.6
	for side: String in OUTWARD:
		var at: Vector2 = door.position + OUTWARD[side] * apart
		at.y = World.player.position.y if Game.main.side_view else at.y
		if (OUTWARD[side].x or not Game.main.side_view) and World.terrain.is_free(at, half):
			found.append(_place("%s %s" % [door.name, side], "", Rect2(at, Vector2.ZERO).grow(6.0), at))
	return found


## For a rule that can lead out wherever the player is.
func on_the_spot(place_name: String, to: String) -> Way:
	return _place(place_name, to, World.bounds, World.player.position)


func _is_open(edge: Dictionary, along: int) -> bool:
	var outward: Vector2 = OUTWARD[edge["side"]]
	var last: Vector2i = Vector2i(World.terrain.columns - 1, World.terrain.rows - 1) * Vector2i(outward).maxi(0)
	var cell: Vector2i = Vector2i(last.x, along) if outward.x else Vector2i(along, last.y)
	var can_be_cut: bool = World.terrain.kind_at_point(World.middle_of(cell)).hit_points > 0
	return can_be_cut or World.terrain.tile(cell.x, cell.y) != KilnTerrain.SOLID


func _stretch(edge: Dictionary, first: int, end: int) -> Way:
	var size: float = World.terrain.tile_size
	var half: Vector2 = World.player.motion.half
	var outward: Vector2 = OUTWARD[edge["side"]]
	var across: int = outward.abs().max_axis_index()
	var along: int = 1 - across
	var area: Rect2 = Rect2()
	var inset: float = minf(half[along], (end - first) * size / 2.0) - 1.0
	area.position[along] = first * size + inset
	area.size[along] = (end - first) * size - 2.0 * inset
	area.size[across] = half[across] + NEAR
	area.position[across] = World.bounds.size[across] - area.size[across] if outward[across] > 0.0 else 0.0
	var way: Way = _place("%s %d" % [edge["side"], first], edge["to"], area, area.get_center())
	way.outward = outward
	return way


func _place(place_name: String, to: String, area: Rect2, at: Vector2) -> Way:
	if not _markers.has(place_name):
		var marker: Entity = Entity.new()
		marker.id = -1 - _markers.size()
		marker.kind = "the way to %s" % to
		marker.body = "area"
		marker.alive = true
		marker.hull = World.player.hull
		_markers[place_name] = marker
	_markers[place_name].position = at
	var way: Way = Way.new(_markers[place_name], false, place_name, to)
	way.area = area
	return way
