extends RefCounted
## Chooses the moves of an endless puzzle: it tries a few on the real game, takes them back, and makes the best.

const Savestate: GDScript = preload("../../../bots/savestate.gd")
## How many moves each bot compares.
const COMPARED: Dictionary[String, int] = {"novice": 1, "average": 3, "expert": 16}
## Ticks from one move to the next, so that rules on the clock have their say.
const PACE: int = 20

var _compared: int
var _rng: RandomNumberGenerator = RandomNumberGenerator.new()


func _init(attempt: Dictionary) -> void:
	_compared = COMPARED[attempt["profile"]]
	_rng.seed = hash([int(attempt["seed"]), _compared])


## Empty if no move changes anything. Game.input must be the driver's Presser.
func choose() -> String:
	var saved: Savestate = Savestate.new()
	var moves: Array = World.puzzle.moves(World.history.state).duplicate()
	var chosen: String = ""
	var best: Array = []
	var compared: int = 0
	while moves and compared < _compared:
		var move: String = moves.pop_at(_rng.randi() % moves.size())
		var worth: Array = _try(move, saved)
		compared += int(not worth.is_empty())
		if worth > best:
			chosen = move
			best = worth
	return chosen


## Whether it is still alive, whether the level is done, and the score; or nothing if the move does not count.
func _try(move: String, saved: Savestate) -> Array:
	var made: int = World.history.moves.size()
	Game.input.move = move
	var goes_on: bool = saved.try_tick()
	Game.input.move = ""
	for _tick: int in PACE:
		goes_on = goes_on and saved.try_tick()
	var is_done: bool = GameState.phase == "won" or World.history.outcome() == KilnTurnGame.Outcome.WON
	var worth: Array = [int(goes_on or is_done), int(is_done), GameState.score]
	var counts: bool = World.history.moves.size() > made
	saved.restore()
	return worth if counts else []
