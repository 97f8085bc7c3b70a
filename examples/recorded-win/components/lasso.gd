extends Component
## Is caught once the player has run all the way round it.
## @body area

## The player closed the circle.
signal caught

## Brushing against it starts the ring again.
const CLEARANCE: float = 24.0

## How near the player must stay.
@export_range(0, 1000) var reach: float = 130.0

## Quarter turns made so far, and the quarter that the player was last in.
var _turns: int = 0
var _quarter: int = -1


func _tick(_delta: float) -> void:
	var offset: Vector2 = World.player.position - host.position
	if offset.length() > reach or offset.length() < CLEARANCE:
		_turns = 0
		_quarter = -1
		return
	var quarter: int = (0 if offset.x > 0 else 1) if offset.y > 0 else (3 if offset.x > 0 else 2)
	if _quarter >= 0:
		_turns += [0, 1, 0, -1][posmod(quarter - _quarter, 4)]
	_quarter = quarter
	if absi(_turns) == 5:
		caught.emit()
