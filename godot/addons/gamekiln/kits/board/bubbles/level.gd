extends KilnLevel
## A bubble shooter's level: scenery, and a node named Entities that the world fills from `Game.main.own`.

## Where the corner of the ground's tiles goes, so that the launcher stands on them.
@export var ground_at: Vector2 = Vector2.ZERO


func _ready() -> void:
	for layer: Node in get_children():
		if layer is TileMapLayer:
			layer.position = ground_at
			layer.collision_enabled = false
