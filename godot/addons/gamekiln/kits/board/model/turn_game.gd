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


## A copy in which all that the player cannot see is drawn anew, the seed of what chance will bring included.
## States that look alike must give the same sample for the same `rng`: sort a pile before shuffling it.
func sample(state: Variant, _rng: RandomNumberGenerator) -> Variant:
	return copy(state)


## How good a state is for the player. It is asked of finished ones too, where it only breaks ties.
func worth(state: Variant) -> float:
	return -estimate(state)


## The moves that a bot compares. A game may leave out those that do the same as another.
func candidates(state: Variant) -> Array:
	return moves(state)


## Whether a bot looks further ahead after this move, which has led to this state.
func looks_past(_state: Variant, _move: Variant) -> bool:
	return true


## How hard a bot of this skill thinks here, as in KilnSearch.SKILLS.
func effort(_state: Variant, skill: String) -> Dictionary:
	return KilnSearch.SKILLS[skill]


## The state as the search stores it. States that play alike should give the same bytes, so a game may sort a hand here.
func pack(state: Variant) -> PackedByteArray:
	return var_to_bytes(state)


func unpack(packed: PackedByteArray) -> Variant:
	return bytes_to_var(packed)
