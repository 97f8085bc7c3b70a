class_name Ladder
extends Component
## Up and down climb it, and its top can be stood on. It is at least one cell high, so a column of them joins up.
## @body area
## @traversal climb
## @audit


func _setup() -> void:
	var tile_size: float = World.terrain.tile_size
	var rect: Rect2 = host.rect()
	if rect.size.y < tile_size:
		rect = Rect2(rect.position.x, floorf(host.position.y / tile_size) * tile_size, rect.size.x, tile_size)
	World.make_fixture(host, rect, KilnBlock.Kind.LADDER)
