extends "../../../live/world_moment.gd"
## The board in a moment of play. New rules apply from there on, and do not change how it came about.

## The level as it is drawn, as one number.
var _map := 0


func note_start() -> void:
	var grid: KilnGrid = World.puzzle.grid
	var things := _things_in(grid.first)
	things.sort()
	_map = hash([grid.width, things])


func take() -> Dictionary:
	var grid: KilnGrid = World.puzzle.grid
	var changing := Array(grid.names).filter(func(kind: String) -> bool: return kind and grid.is_live(grid.kind_of(kind)))
	var state: PackedByteArray = World.history.state
	var board := {"map": _map, "kinds": changing, "things": _things_in(state.slice(0, -1)), "outcome": state[-1]}
	return World.take().merged(board)


## The moves are made again, which gives undo its history. On another map, where they lead is the best there is.
func restore(saved: Dictionary) -> void:
	World.restore(saved)
	if saved.map != _map or World.puzzle.fault:
		return
	var grid: KilnGrid = World.puzzle.grid
	var state: PackedByteArray = World.history.state.duplicate()
	for slot in grid.live_size:
		if grid.names[state[slot]] in saved.kinds:
			state[slot] = 0
	for thing: Array in saved.things:
		var kind := grid.kind_of(thing[0])
		if kind >= 0 and grid.is_live(kind):
			state[grid.planes[kind] + thing[1]] = kind
	state[-1] = saved.outcome
	if state != World.history.state:
		World.history.state = state
		World.pieces.follow({"cells": state, "origins": PackedInt32Array(range(grid.live_size)), "applied": []})
		World.pieces.free_retired()


func turn() -> Variant:
	return hash([World.history.moves.size(), World.history.state])


func can_take() -> bool:
	return World.history.outcome() != KilnTurnGame.Outcome.WON


func places() -> PackedVector2Array:
	var found := PackedVector2Array()
	for thing: KilnThing in World.pieces.things.values():
		if thing.kind in Game.main.own["puzzle"]["players"]:
			found.append(thing.position)
	return found


func outcome() -> String:
	return ["", "solved", "failed"][World.history.outcome()]


## The name and the cell of each.
func _things_in(planes: PackedByteArray) -> Array:
	var grid: KilnGrid = World.puzzle.grid
	var found := []
	for slot in planes.size():
		if planes[slot]:
			found.append([grid.names[planes[slot]], slot % grid.area])
	return found
