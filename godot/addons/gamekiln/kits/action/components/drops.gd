class_name Drops
extends Component
## Leaves things behind when it is defeated or broken.
## @needs Health
## @role drops
## @audit

## It left this.
signal dropped(item: Node)

## Where each thing is tried, in tiles from where it died: several lie side by side.
const SPOTS: PackedVector2Array = [
	Vector2.ZERO,
	Vector2(0.5, 0),
	Vector2(-0.5, 0),
	Vector2(0, -0.5),
	Vector2(0, 0.5),
	Vector2(0.5, -0.5),
	Vector2(-0.5, -0.5),
	Vector2(0.5, 0.5),
	Vector2(-0.5, 0.5),
]

## What it may leave. Name an entity twice for two. @entity @audit makes
@export var entities: PackedStringArray = PackedStringArray()
## The chance of each, in the same order. One that has none always comes. @audit
@export_range(0, 1, 0.01) var chances: PackedFloat32Array = PackedFloat32Array()
## "each" tosses for each by itself. "one" leaves one at most, and those with no chance share what is left of 1. @audit
@export_enum("each", "one") var pick: String = "each"

var _home: Vector2


func _setup() -> void:
	_home = host.position


func _died() -> void:
	var from: Vector2 = host.position
	if not World.bounds.has_point(from):
		from = _home  # What fell out of the map may hold the only key.
	var taken: Array[Vector2] = []
	for kind: String in _tossed():
		var item: Entity = World.create(kind, "entities.%s.components.Drops" % host.kind)
		if not item:
			return
		taken.append(_free_spot(from, item.size / 2.0, taken))
		item.position = _on_ground(taken[-1], item)
		World.add(item)
		World.happened.emit(&"dropped", item, {"by": host.kind})
		dropped.emit(item)


func _chance(index: int) -> float:
	if index < chances.size():
		return chances[index]
	var left: float = 1.0
	for chance: float in chances if pick == "one" else []:
		left -= chance
	return maxf(left, 0.0) / (entities.size() - chances.size() if pick == "one" else 1)


func _tossed() -> PackedStringArray:
	var kinds: PackedStringArray = PackedStringArray()
	var toss: float = World.rng.randf() if pick == "one" else 0.0
	for index: int in entities.size():
		var chance: float = _chance(index)
		if pick == "one":
			toss -= chance
			if toss <= 1e-6 and chance > 0.0:
				return PackedStringArray([entities[index]])
		elif chance >= 1.0 or World.rng.randf() < chance:
			kinds.append(entities[index])
	return kinds


## On this side of any wall, if there is room.
func _free_spot(from: Vector2, half: Vector2, taken: Array[Vector2]) -> Vector2:
	var terrain: KilnTerrain = World.terrain
	var start: Vector2 = terrain.nearest_free(from, half)
	for offset: Vector2 in SPOTS:
		var spot: Vector2 = start + offset * terrain.tile_size
		if not taken.has(spot) and terrain.is_free(spot, half) and terrain.line_is_clear(start, spot):
			return spot
	return start


## From the side, what cannot fall by itself is put on the floor below. Over a pit it stays in the air.
func _on_ground(spot: Vector2, item: Entity) -> Vector2:
	if not Game.main.side_view or item.body != "area":
		return spot
	var fall: KilnMotion = KilnMotion.new()
	fall.position = spot
	fall.half = item.size / 2.0
	return fall.position if KilnSweep.vertically(fall, World.terrain, World.terrain.height, true) else spot
