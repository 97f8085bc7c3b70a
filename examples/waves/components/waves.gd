extends Component
## Sends out the enemies of one row of a table, in a ring.
## @body area

const RADIUS: float = 64.0

## The waves. @table enemy: entity, count: int
@export var table: String = ""


## Sends the wave of this number, counting from 0.
func send(wave: int) -> void:
	var row: Dictionary = Game.tables.row(table, wave)
	for index: int in row.get("count", 0):
		var way: Vector2 = KilnAngles.direction(TAU * index / row["count"])
		World.spawn(row["enemy"], host.position + way * RADIUS)
