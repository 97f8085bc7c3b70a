class_name KilnDrops
extends Component
## Drops, but for where they land.
## @internal

## It left this.
signal dropped(item: Node)

## What it may leave. Name an entity twice for two. @entity @audit makes
@export var entities: PackedStringArray = PackedStringArray()
## The chance of each, in the same order. One that has none always comes. @audit
@export_range(0, 1, 0.01) var chances: PackedFloat32Array = PackedFloat32Array()
## "each" tosses for each by itself. "one" leaves one at most, and those with no chance share what is left of 1. @audit
@export_enum("each", "one") var pick: String = "each"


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


## `spot` is given each thing, and says where it goes.
func _drop(spot: Callable) -> void:
	for kind: String in _tossed():
		var item: Entity = World.create(kind, "entities.%s.components.Drops" % host.kind)
		if not item:
			return
		item.position = spot.call(item)
		World.add(item)
		World.happened.emit(&"dropped", item, {"by": host.kind})
		dropped.emit(item)
