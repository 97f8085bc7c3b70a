class_name KilnTurnGame
extends RefCounted
## The rules of one level of a turn-based game. Undo and the search need nothing else of it.
##
## A state is plain data, such as a Dictionary or a packed array, and so is a move. All that changes is in the state.

enum Outcome { PLAYING, WON, LOST }

## Set when a move could not be finished: the `path` in the graph that is at fault, a `message` and a `hint`.
var fault: Dictionary = {}


func start() -> Variant:
	return null


## The moves that can be tried, in an order that is always the same.
func moves(_state: Variant) -> Array:
	return []


## Changes the state in place. False if the move does not count, and then the state must be as it was.
func apply(_state: Variant, _move: Variant) -> bool:
	return false


func copy(state: Variant) -> Variant:
	return state.duplicate(true)


func outcome(_state: Variant) -> Outcome:
	return Outcome.PLAYING


## A guess at how far a win is, from 0 up, in about the unit of a move. It only orders the search, and may be wrong.
func estimate(_state: Variant) -> int:
	return 0


## The state as the search stores it. States that play alike should give the same bytes, so a game may sort a hand here.
func pack(state: Variant) -> PackedByteArray:
	return var_to_bytes(state)


func unpack(packed: PackedByteArray) -> Variant:
	return bytes_to_var(packed)
