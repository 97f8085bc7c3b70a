class_name KilnShooter
extends KilnTurnGame
## The rules of one level of a bubble shooter.
##
## A move is the angle to shoot at, or SWAP. A state has the `cells`, each with a kind or 0; the kinds that are `loaded`
## and `next`; the `shots` made, the `misses` since the ceiling last moved and the rows that it has been `lowered`; the
## `score`, the `outcome`, and the `luck` from which further bubbles are dealt. Only the luck is hidden from the player.

const SWAP: int = 1000
## Added to an angle: swap first. Bots think of the two as one move.
const SWAP_AND: int = 2000
## A bubble that falls scores this many times its points.
const FALL_BONUS: int = 2
## Bots try every so many angles.
const BOT_STRIDE: int = 4
const EFFORT: Dictionary[String, Dictionary] = {
	"novice": {"noticed": 6, "samples": 1, "width": 0, "depth": 0},
	"average": {"noticed": 0, "samples": 1, "width": 0, "depth": 0},
	"expert": {"noticed": 0, "samples": 2, "width": 3, "depth": 1},
}

var hexes: KilnHexes
## By kind, from 1: `name`, `matches`, `blast`, `clears_row`, `holds`, `goal`, `points` and `chance`.
var kinds: Array = [{"name": ""}]
## `width`, `bubbles` ([name, column, row]), `depth`, `match`, `descend_after`, `shots` and `opening`.
var level: Dictionary
## What the last shot did: the `kind` that flew, the `way` and the `distance` that it went, the cell where it `landed`,
## the cells that `popped` (nearest first) and that `fell`, those that `went_off`, and the `cells` as it landed.
var shot: Dictionary = {}
## The kinds that must be cleared.
var wanted: PackedInt32Array
## How many of those the map has.
var at_first: int

var _luck: int
var _all: PackedInt32Array
var _colors: PackedInt32Array
var _wild: PackedInt32Array
var _pegs: PackedInt32Array
var _charges: PackedInt32Array
var _surprises: PackedInt32Array
var _dice: RandomNumberGenerator = RandomNumberGenerator.new()


func _init(all_kinds: Array, played: Dictionary, luck: int) -> void:
	kinds.append_array(all_kinds)
	level = played
	_luck = luck
	hexes = KilnHexes.new(level["width"], level["depth"] + 1)
	_all = _kinds_where(func(_kind: Dictionary) -> bool: return true)
	_colors = _kinds_where(func(kind: Dictionary) -> bool: return kind["matches"] == "own")
	_wild = _kinds_where(func(kind: Dictionary) -> bool: return kind["matches"] == "any")
	_pegs = _kinds_where(func(kind: Dictionary) -> bool: return kind["holds"])
	_charges = _kinds_where(func(kind: Dictionary) -> bool: return kind["blast"] or kind["clears_row"])
	_surprises = _kinds_where(func(kind: Dictionary) -> bool: return kind["chance"] > 0)
	var drawn: PackedByteArray = cells_of(level["bubbles"])
	wanted = _kinds_where(func(kind: Dictionary) -> bool: return kind["goal"] and drawn.has(kind_of(kind["name"])))
	wanted = wanted if wanted else _colors
	at_first = left({"cells": drawn})


## 0 if there is none of that name.
func kind_of(kind_name: String) -> int:
	return maxi(kinds.find_custom(func(kind: Dictionary) -> bool: return kind["name"] == kind_name), 0)


## A board of [name, column, row]. What does not fit is left out.
func cells_of(bubbles: Array) -> PackedByteArray:
	var cells: PackedByteArray = PackedByteArray()
	cells.resize(hexes.size)
	for each: Array in bubbles:
		if each[1] >= 0 and each[1] < hexes.columns_in(int(each[2])) and each[2] >= 0 and each[2] <= level["depth"]:
			cells[hexes.cell_at(int(each[1]), int(each[2]))] = kind_of(each[0])
	return cells


func bubbles_in(cells: PackedByteArray) -> Array:
	var found: Array = []
	for cell: int in KilnClusters.places(cells, _all):
		found.append([kinds[cells[cell]]["name"], hexes.place_of(cell).x, hexes.place_of(cell).y])
	return found


func start() -> Variant:
	var state: Dictionary = {"cells": cells_of(level["bubbles"]), "loaded": 0, "next": 0, "luck": _luck}
	state.merge({"shots": 0, "misses": 0, "lowered": 0, "score": 0, "outcome": Outcome.PLAYING})
	settle(state)
	return state


## Drops what is loose, deals what is lacking, and judges it. Gives the cells that fell.
func settle(state: Dictionary, may_be_loose: bool = true) -> PackedInt32Array:
	var cells: PackedByteArray = state["cells"]
	var fell: PackedInt32Array = PackedInt32Array()
	if may_be_loose:
		var held: PackedInt32Array = KilnClusters.places(cells, _pegs)
		for cell: int in hexes.row_of(0):
			if cells[cell] and not held.has(cell):
				held.append(cell)
		fell = KilnClusters.cut_off(cells, hexes.steps, held, _all)
		for cell: int in fell:
			cells[cell] = 0
	if left(state) == 0:
		state["outcome"] = Outcome.WON
	elif rows_in(cells) > room(state) or (level["shots"] and state["shots"] >= level["shots"]):
		state["outcome"] = Outcome.LOST
	_deal(state)
	return fell


## How many bubbles have still to be cleared.
func left(state: Dictionary) -> int:
	var count: int = 0
	for kind: int in wanted:
		count += state["cells"].count(kind)
	return count


## How many rows fit above the line.
func room(state: Dictionary) -> int:
	return level["depth"] - state["lowered"]


func rows_in(cells: PackedByteArray) -> int:
	var last: int = -1
	for kind: int in _all:
		last = maxi(last, cells.rfind(kind))
	return hexes.place_of(last).y + 1 if last >= 0 else 0


func moves(_state: Variant) -> Array:
	return range(-KilnHexes.MOST_ANGLE, KilnHexes.MOST_ANGLE + 1) + [SWAP]


func apply(state: Variant, move: Variant) -> bool:
	if move >= SWAP:
		if state["loaded"] == state["next"]:
			return false
		state.merge({"loaded": state["next"], "next": state["loaded"]}, true)
	if move != SWAP:
		_shoot(state, move - SWAP_AND if move > SWAP else move)
	return true


func copy(state: Variant) -> Variant:
	var other: Dictionary = state.duplicate()
	other["cells"] = state["cells"].duplicate()
	return other


func outcome(state: Variant) -> Outcome:
	return state["outcome"]


func sample(state: Variant, rng: RandomNumberGenerator) -> Variant:
	var guess: Dictionary = copy(state)
	guess["luck"] = rng.randi()
	return guess


## One shot for each cell that can be reached: the middle of the widest run of angles that leads there.
func candidates(state: Variant) -> Array:
	var widest: Dictionary[int, Vector2i] = {}
	var run: Vector2i = Vector2i.ZERO
	var before: int = -1
	var rows: int = room(state)
	for angle: int in range(-KilnHexes.MOST_ANGLE, KilnHexes.MOST_ANGLE + 1, BOT_STRIDE):
		var way: KilnHexes.Way = hexes.way(angle, rows)
		var cell: int = way.landings[way.stop(state["cells"])]
		run = Vector2i(run.x, run.y + 1) if cell == before else Vector2i(angle, 0)
		before = cell
		if not widest.has(cell) or run.y >= widest[cell].y:
			widest[cell] = run
	var found: Array = widest.values().map(func(each: Vector2i) -> int: return each.x + (each.y >> 1) * BOT_STRIDE)
	if state["loaded"] != state["next"]:
		found += found.map(func(angle: int) -> int: return angle + SWAP_AND)
	return found


## Few bubbles, far from the line, and those of a colour side by side.
func worth(state: Variant) -> float:
	var cells: PackedByteArray = state["cells"]
	var spare: int = maxi(room(state) - rows_in(cells), 0)
	var total: float = cells.count(0) - (0 if wanted == _colors else 4 * left(state)) - 24.0 / (1 + spare)
	var below: int = hexes.width
	for cell: int in KilnClusters.places(cells, _colors):
		var color: int = cells[cell]
		if cells[cell - 1] != color and cells[cell - below] != color and cells[cell - below - 1] != color:
			total -= 1.5
	return total


func effort(_state: Variant, skill: String) -> Dictionary:
	return EFFORT[skill]


func _shoot(state: Dictionary, angle: int) -> void:
	var cells: PackedByteArray = state["cells"]
	var way: KilnHexes.Way = hexes.way(angle, room(state))
	var stop: int = way.stop(cells)
	var landed: int = way.landings[stop]
	cells[landed] = state["loaded"]
	var before: PackedByteArray = cells.duplicate()
	var went_off: PackedInt32Array = PackedInt32Array()
	var popped: PackedInt32Array = _matched(state, landed)
	if _charges:
		went_off = _set_off(cells, landed, popped)
	for cell: int in popped:
		state["score"] += kinds[cells[cell]]["points"]
		cells[cell] = 0
	state["shots"] += 1
	state["misses"] += int(popped.is_empty())
	if level["descend_after"] and state["misses"] >= level["descend_after"]:
		state["misses"] = 0
		state["lowered"] += 1
	state["loaded"] = state["next"]
	state["next"] = 0
	var fell: PackedInt32Array = settle(state, not popped.is_empty())
	for cell: int in fell:
		state["score"] += FALL_BONUS * kinds[before[cell]]["points"]
	shot = {"kind": before[landed], "way": way, "distance": way.distances[stop], "landed": landed, "cells": before}
	shot.merge({"popped": popped, "fell": fell, "went_off": went_off})


## A wild bubble that is shot tries each colour that it touches.
func _matched(state: Dictionary, landed: int) -> PackedInt32Array:
	var cells: PackedByteArray = state["cells"]
	var popped: PackedInt32Array = PackedInt32Array()
	var tried: PackedInt32Array = PackedInt32Array([cells[landed]] if _colors.has(cells[landed]) else [])
	for step: int in hexes.steps if _wild.has(cells[landed]) else PackedInt32Array():
		if _colors.has(cells[landed + step]) and not tried.has(cells[landed + step]):
			tried.append(cells[landed + step])
	for color: int in tried:
		var alike: PackedInt32Array = _wild + PackedInt32Array([color])
		var cluster: PackedInt32Array = KilnClusters.joined(cells, hexes.steps, PackedInt32Array([landed]), alike)
		for cell: int in cluster if cluster.size() >= level["match"] else PackedInt32Array():
			if not popped.has(cell):
				popped.append(cell)
	return popped


## A charge goes off when it is shot, when a shot sticks to it, or when it is popped. Adds to `popped`.
func _set_off(cells: PackedByteArray, landed: int, popped: PackedInt32Array) -> PackedInt32Array:
	var went_off: PackedInt32Array = PackedInt32Array()
	var struck: PackedInt32Array = PackedInt32Array([landed])
	for step: int in hexes.steps:
		struck.append(landed + step)
	for cell: int in struck + popped:
		if _charges.has(cells[cell]) and not went_off.has(cell):
			went_off.append(cell)
	if went_off and not popped.has(landed):
		popped.append(landed)
	var head: int = 0
	while head < went_off.size():
		for cell: int in _reached_by(cells, went_off[head]):
			if not popped.has(cell):
				popped.append(cell)
			if _charges.has(cells[cell]) and not went_off.has(cell):
				went_off.append(cell)
		head += 1
	return went_off


func _reached_by(cells: PackedByteArray, charge: int) -> PackedInt32Array:
	var kind: Dictionary = kinds[cells[charge]]
	var from: Vector2i = hexes.place_of(charge)
	var found: PackedInt32Array = PackedInt32Array([charge])
	for cell: int in KilnClusters.places(cells, _all):
		var place: Vector2i = hexes.place_of(cell)
		var down: int = absi(place.y - from.y)
		var across: float = absf(KilnHexes.middle(place).x - KilnHexes.middle(from).x)
		if maxf(down, across + down / 2.0) <= kind["blast"] or (kind["clears_row"] and down == 0):
			found.append(cell)
	return found


## A colour that has left the board is taken out of the launcher too.
func _deal(state: Dictionary) -> void:
	var present: PackedInt32Array = PackedInt32Array()
	for color: int in _colors:
		if state["cells"].has(color):
			present.append(color)
	var number: int = state["shots"]
	for hand: String in ["loaded", "next"]:
		if not state[hand] and number < level["opening"].size():
			state[hand] = kind_of(level["opening"][number])
		if not state[hand] or (present and _colors.has(state[hand]) and not present.has(state[hand])):
			state[hand] = _draw(state, present if present else _colors)
		number += 1


func _draw(state: Dictionary, colors: PackedInt32Array) -> int:
	_dice.seed = state["luck"]
	state["luck"] = _dice.randi()
	var roll: float = _dice.randi() / 4294967296.0
	for kind: int in _surprises:
		roll -= kinds[kind]["chance"]
		if roll < 0.0:
			return kind
	return colors[_dice.randi() % colors.size()]


func _kinds_where(test: Callable) -> PackedInt32Array:
	return PackedInt32Array(range(1, kinds.size()).filter(func(kind: int) -> bool: return test.call(kinds[kind])))
