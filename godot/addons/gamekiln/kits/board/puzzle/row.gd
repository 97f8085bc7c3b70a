class_name KilnPatternRow
extends RefCounted
## Cells in a line that a pattern looks for, in one direction. Its place is that of its first cell.

const ANY_MOTION: int = -1
const KINDS: int = 256

## From the first cell to the one after the last.
var span: int
var step: int
## The cells that may lie between the row before and this one. Null if this one may be anywhere.
var gap: KilnPatternRow
## A bit for each motion, one of which must be on the board.
var needs: int = 1

## By cell: whether the walls and the layers that never change allow the row there.
var _allowed: PackedByteArray = PackedByteArray()
## For each test of a layer that changes: its slot from the row's place, the motions that pass, the kinds that pass.
var _offsets: PackedInt32Array = PackedInt32Array()
var _motions: PackedInt32Array = PackedInt32Array()
var _passes: PackedByteArray = PackedByteArray()
## The row is found by searching for these motions, or else these kinds, which lie this far from its place.
var _clues: PackedInt32Array = PackedInt32Array()
var _clue_offset: int = 0
var _area: int


func _init(grid: KilnGrid, direction: int, data: Dictionary) -> void:
	var length: int = int(data["length"])
	_area = grid.area
	step = grid.steps[direction]
	span = length * step
	if data.get("gap"):
		gap = KilnPatternRow.new(grid, direction, data["gap"])
		gap.keep_to_map(grid)
	_allowed.resize(_area)
	var reach: Vector2i = [Vector2i.UP, Vector2i.DOWN, Vector2i.LEFT, Vector2i.RIGHT][direction] * (length - 1)
	var board: Rect2i = Rect2i(-1, -1, grid.width, grid.height)
	for cell: int in _area:
		_allowed[cell] = int(board.has_point(grid.place_of(cell) + reach))
	for test: Dictionary in data["tests"]:
		_add_test(grid, test)


## A gap of walls would else go on through the ring, and into the next row.
func keep_to_map(grid: KilnGrid) -> void:
	var map: Rect2i = Rect2i(0, 0, grid.width - 2, grid.height - 2)
	for cell: int in _area:
		_allowed[cell] = int(_allowed[cell] and map.has_point(grid.place_of(cell)))


func fits(turn: KilnPuzzleTurn, at: int) -> bool:
	if at < 0 or at >= _area or not _allowed[at]:
		return false
	var cells: PackedByteArray = turn.cells
	for test: int in _offsets.size():
		var slot: int = at + _offsets[test]
		if not _passes[test * KINDS + cells[slot]]:
			return false
		if _motions[test] != ANY_MOTION and not _motions[test] >> turn.motions[slot] & 1:
			return false
	return true


## Every place where it fits now, in reading order.
func places(turn: KilnPuzzleTurn) -> PackedInt32Array:
	var found: PackedInt32Array = PackedInt32Array()
	var searched: PackedByteArray = _allowed if _clues.is_empty() else turn.cells if needs == 1 else turn.motions
	var tried: int = 1
	for clue: int in _clues if _clues else PackedInt32Array([1]):
		var slot: int = searched.find(clue)
		while slot >= 0:
			tried += 1
			if fits(turn, slot - _clue_offset):
				found.append(slot - _clue_offset)
			slot = searched.find(clue, slot + 1)
	turn.work += tried
	if _clues.size() > 1:
		found.sort()
	return found


func _add_test(grid: KilnGrid, test: Dictionary) -> void:
	var kinds: PackedInt32Array = grid.kinds_of(test["objects"])
	var offset: int = grid.planes[kinds[0]] + int(test["cell"]) * step
	var wanted: bool = not test.get("absent", false)
	var passes: PackedByteArray = PackedByteArray()
	passes.resize(KINDS)
	passes.fill(int(not wanted))
	for kind: int in kinds:
		passes[kind] = int(wanted)
	var motions: PackedInt32Array = PackedInt32Array()
	var mask: int = 0 if test.has("motions") else ANY_MOTION
	for motion: String in test.get("motions", []):
		motions.append(KilnPuzzleTurn.Motion[motion])
		mask |= 1 << motions[-1]
	if not grid.is_live(kinds[0]):
		for cell: int in _area:
			_allowed[cell] = int(_allowed[cell] and mask & 1 and passes[grid.first[cell + offset]])
		return
	_offsets.append(offset)
	_motions.append(mask)
	_passes.append_array(passes)
	if wanted and needs == 1 and (not mask & 1 or _clues.is_empty() or kinds.size() < _clues.size()):
		needs = 1 if mask & 1 else mask
		_clues = kinds if mask & 1 else motions
		_clue_offset = offset
