extends KilnPersonInput
## Passes on the moves that the table's controls make. Only they reach the game, so a replay holds no pointing about.

## Those that the table answers to.
const ACTIONS: Array[String] = ["interact", "back", "end_turn", "deck", "map"]


func fill(frame: KilnInputFrame) -> void:
	if World.wants_deal() and _choice < 0:
		answer(KilnCardGame.FIRST_DEAL + randi() % 1_000_000)
	super(frame)
	frame.move = Vector2.ZERO


func _is_held(action: String, entry: StringName) -> bool:
	return super(action, entry) and not action in ACTIONS
