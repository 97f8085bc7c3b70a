class_name KilnPuzzleTurn
extends RefCounted
## The board while a move is worked out: what is where, how each thing is moving, and what the patterns have asked for.

## The runs of four are in the order of KilnGrid.DIRECTIONS.
enum Motion {
	STILL,
	MOVING_UP,
	MOVING_DOWN,
	MOVING_LEFT,
	MOVING_RIGHT,
	ACTING,
	MOVED_UP,
	MOVED_DOWN,
	MOVED_LEFT,
	MOVED_RIGHT,
	BLOCKED_UP,
	BLOCKED_DOWN,
	BLOCKED_LEFT,
	BLOCKED_RIGHT,
	CLICKED,
}
enum Request { AGAIN = 1, CANCEL = 2, WIN = 4, LOSE = 8 }

## The bits of the four MOVING motions.
const MOVING: int = 0b11110
## A loop is watched for a repeat after this many rounds, and given up after that many.
const CALM_ROUNDS: int = 8
const MOST_ROUNDS: int = 10000
## A move is given up after this much work, which takes a second or two. One cell tried is one unit.
const MOST_WORK: int = 2_000_000

var cells: PackedByteArray
## By slot.
var motions: PackedByteArray = PackedByteArray()
## A bit for each motion that may be on the board, so that most patterns need not look.
var present: int = 1
var requests: int = 0
var work: int = 0
## The place in the graph of the pattern that last kept the move going, and of one that cannot stop.
var prolonged_by: String = ""
var endless: String = ""
## Whether to keep what only the view and the event rules need: the three below.
var traced: bool = false
## By slot: the slot that its thing was in when the last frame was taken, or -1 if it is new.
var origins: PackedInt32Array = PackedInt32Array()
## The patterns that took effect since then, each once.
var applied: Array[Dictionary] = []
var frames: Array[Dictionary] = []

var _grid: KilnGrid
var _unmoved: PackedInt32Array


func _init(grid: KilnGrid) -> void:
	_grid = grid
	motions.resize(grid.live_size)
	_unmoved = PackedInt32Array(range(grid.live_size))


func begin(state: PackedByteArray) -> void:
	cells = state
	motions.fill(0)
	present = 1
	requests = 0
	work = 0
	prolonged_by = ""
	if traced:
		frames = []
		applied = []
		origins = _unmoved.duplicate()


## Moves each thing that is moving by one cell, if its layer is free there or becomes free. The rest are blocked.
func move_things() -> void:
	if not present & MOVING:
		return
	var movers: PackedInt32Array = PackedInt32Array()
	for motion: int in range(Motion.MOVING_UP, Motion.ACTING):
		if present >> motion & 1:
			var slot: int = motions.find(motion)
			while slot >= 0:
				movers.append(slot)
				slot = motions.find(motion, slot + 1)
	present = (present & ~MOVING) | (present & MOVING) << 5 | (present & MOVING) << 9
	var steps: PackedInt32Array = _grid.steps
	while movers:
		var held: PackedInt32Array = PackedInt32Array()
		for slot: int in movers:
			var direction: int = motions[slot] - Motion.MOVING_UP
			var to: int = slot + steps[direction]
			if cells[to] or _grid.walls[to % _grid.area]:
				held.append(slot)
				continue
			cells[to] = cells[slot]
			cells[slot] = 0
			motions[to] = Motion.MOVED_UP + direction
			motions[slot] = Motion.STILL
			if traced:
				origins[to] = origins[slot]
		if held.size() == movers.size():
			for slot: int in held:
				motions[slot] += Motion.BLOCKED_UP - Motion.MOVING_UP
			return
		# A row of things that push one another clears from its far end.
		held.reverse()
		movers = held


## Forgets what has moved, and keeps what a late pattern has set moving. True if there is any.
func carry_over() -> bool:
	var moving: bool = false
	for motion: int in range(Motion.MOVING_UP, Motion.size()):
		var slot: int = motions.find(motion) if present >> motion & 1 else -1
		moving = moving or (slot >= 0 and motion < Motion.ACTING)
		while slot >= 0 and motion >= Motion.ACTING:
			motions[slot] = Motion.STILL
			slot = motions.find(motion, slot + 1)
	present &= MOVING | 1
	return moving


## Notes the board as it is now, for the view.
func take_frame() -> void:
	frames.append({"cells": cells.duplicate(), "motions": motions.duplicate(), "origins": origins, "applied": applied})
	applied = []
	origins = _unmoved.duplicate()


## Call after each round of a loop, with a `mark` that starts empty. True once the board has come back to an earlier
## round's, since it must then do so for ever.
func goes_round(rounds: int, mark: PackedByteArray) -> bool:
	if rounds < CALM_ROUNDS:
		return false
	var now: PackedByteArray = cells + motions
	if now == mark or rounds >= MOST_ROUNDS:
		return true
	if rounds == nearest_po2(rounds):
		mark.clear()
		mark.append_array(now)
	return false
