extends "../../../../live/world_moment.gd"
## A run in a moment of play. A swap already keeps all of it.


func turn() -> Variant:
	return World.moves


func can_take() -> bool:
	return World.rules.outcome(World.run) == KilnTurnGame.Outcome.PLAYING


func outcome() -> String:
	return ["", "won", "lost"][World.rules.outcome(World.run)]
