extends "../../../../live/world_moment.gd"
## The board in a moment of play. A swap already keeps all of it.


func turn() -> Variant:
	return hash(World.board)


func can_take() -> bool:
	return World.board["outcome"] == KilnTurnGame.Outcome.PLAYING


func outcome() -> String:
	return ["", "solved", "failed"][World.board["outcome"]]
