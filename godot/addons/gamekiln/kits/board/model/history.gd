class_name KilnHistory
extends RefCounted
## A turn-based game in play: its state, the moves that led there, and the way back.

var game: KilnTurnGame
var state: Variant
var moves: Array = []

var _earlier: Array = []


func _init(played: KilnTurnGame) -> void:
	game = played
	state = game.start()


## False if the move did nothing, or the game is over.
func play(move: Variant) -> bool:
	if outcome() != KilnTurnGame.Outcome.PLAYING:
		return false
	var next: Variant = game.copy(state)
	if not game.apply(next, move):
		return false
	_earlier.append(state)
	moves.append(move)
	state = next
	return true


## False at the start.
func undo() -> bool:
	if moves.is_empty():
		return false
	moves.pop_back()
	state = _earlier.pop_back()
	return true


func outcome() -> KilnTurnGame.Outcome:
	return game.outcome(state)
