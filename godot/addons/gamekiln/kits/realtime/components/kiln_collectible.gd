class_name KilnCollectible
extends Component
## A Collectible, but for how it is shown.
## @role pickup
## @internal

## It was picked up. @audit touch once
signal collected(by: Node)

## What it counts as in the player's pocket. A Lock takes the kind named by its `key`. @audit fixed
@export var kind: String = "coin"
## Points for picking it up. @audit
@export_range(0, 100000) var score: int = 1
## Health for picking it up. @audit
@export_range(0, 999) var heal: int = 0


func _near(other: Entity) -> void:
	if not other.player_number or not host.overlaps(other):
		return
	host.remove()
	World.happened.emit(&"collected", host, {"kind": kind, "score": score})
	GameState.add_items(kind, 1)
	GameState.add_score(score)
	if heal > 0 and other.component(&"Health"):
		other.component(&"Health").call(&"heal", heal)
	collected.emit(other)
