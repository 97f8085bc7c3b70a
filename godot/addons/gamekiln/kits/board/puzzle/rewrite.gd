class_name KilnRewrite
extends RefCounted
## One form of a pattern, with its direction and its groups' layers chosen: the rows to find, and what to write there.

const KEEP: int = -1
## What a match adds to the turn's work.
const MATCH_WORK: int = 4

## A bit for each motion, one of which must be on the board.
var needs: int
var only_looks: bool
## The matches that it last kept the move going with.
var last_found: PackedInt32Array

var _rows: Array[KilnPatternRow] = []
var _writes: Array[Write] = []
var _cluster: KilnClusterTest


class Write:
	var row: int
	var offset: int
	## The kind to put there, or 0 to clear it, unless a thing that was found is put there.
	var kind: int = 0
	var from_row: int = -1
	var from_offset: int
	var motion: int
	## If there are any, the slot is left alone unless it holds one of these kinds.
	var only: PackedInt32Array = PackedInt32Array()


func _init(grid: KilnGrid, data: Dictionary) -> void:
	var direction: int = KilnGrid.DIRECTIONS.find(data["direction"])
	for row: Dictionary in data["rows"]:
		_rows.append(KilnPatternRow.new(grid, direction, row))
		needs = _rows[-1].needs if needs <= 1 else needs
	for each: Dictionary in data["writes"]:
		var write: Write = Write.new()
		var kinds: PackedInt32Array = grid.kinds_of(each["objects"])
		write.row = int(each["row"])
		write.offset = grid.planes[kinds[0]] + int(each["cell"]) * grid.steps[direction]
		write.motion = KilnPuzzleTurn.Motion.get(each.get("motion", ""), KEEP)
		match each["do"]:
			"create":
				write.kind = kinds[0]
			"remove":
				write.only = kinds
			"put":
				write.only = kinds
				write.from_row = int(each["from"][0])
				write.from_offset = grid.planes[kinds[0]] + int(each["from"][1]) * grid.steps[direction]
		_writes.append(write)
	only_looks = _writes.is_empty()
	if data.has("cluster"):
		_cluster = KilnClusterTest.new(grid, data["cluster"])


## Every match on the board as it is: one place for each row, one match after another.
func find(turn: KilnPuzzleTurn) -> PackedInt32Array:
	var found: PackedInt32Array = _rows[0].places(turn)
	for count: int in range(1, _rows.size()):
		if found.is_empty():
			break
		var row: KilnPatternRow = _rows[count]
		var anywhere: PackedInt32Array = PackedInt32Array() if row.gap else row.places(turn)
		var longer: PackedInt32Array = PackedInt32Array()
		for start: int in range(0, found.size(), count):
			var end: int = found[start + count - 1] + _rows[count - 1].span
			var places: PackedInt32Array = _beyond(turn, row, end) if row.gap else anywhere
			turn.work += places.size() * MATCH_WORK
			if turn.work > KilnPuzzleTurn.MOST_WORK:
				return PackedInt32Array()
			for at: int in places:
				longer.append_array(found.slice(start, start + count))
				longer.append(at)
		found = longer
	return _cluster.choose(turn, found) if _cluster and found else found


## Rewrites each match that an earlier one has not spoiled. True if that changed anything.
func apply(turn: KilnPuzzleTurn, found: PackedInt32Array) -> bool:
	var changed: bool = false
	turn.work += found.size() * MATCH_WORK
	for start: int in range(0, found.size(), _rows.size()):
		if _cluster or _still_fits(turn, found, start):
			changed = _write(turn, found, start) or changed
	return changed


func _beyond(turn: KilnPuzzleTurn, row: KilnPatternRow, at: int) -> PackedInt32Array:
	var found: PackedInt32Array = PackedInt32Array()
	while true:
		turn.work += 1
		if row.fits(turn, at):
			found.append(at)
		if not row.gap.fits(turn, at):
			break
		at += row.step
	return found


func _still_fits(turn: KilnPuzzleTurn, found: PackedInt32Array, start: int) -> bool:
	for index: int in _rows.size():
		var row: KilnPatternRow = _rows[index]
		var at: int = found[start + index]
		if not row.fits(turn, at):
			return false
		if row.gap:
			for between: int in range(found[start + index - 1] + _rows[index - 1].span, at, row.step):
				if not row.gap.fits(turn, between):
					return false
	return true


func _write(turn: KilnPuzzleTurn, found: PackedInt32Array, start: int) -> bool:
	var cells: PackedByteArray = turn.cells
	var motions: PackedByteArray = turn.motions
	# All is read before anything is written, so that two things can change places.
	var planned: Array[Vector4i] = []
	for write: Write in _writes:
		var slot: int = found[start + write.row] + write.offset
		if write.from_row >= 0:
			var from: int = found[start + write.from_row] + write.from_offset
			var motion: int = motions[from] if write.motion == KEEP else write.motion
			# The rest of a cluster need not have all that its first cell has.
			if not _cluster or write.only.has(cells[from]):
				planned.append(Vector4i(slot, cells[from], motion, turn.origins[from] if turn.traced else -1))
		elif write.kind:
			planned.append(Vector4i(slot, write.kind, maxi(write.motion, 0), -1))
		elif write.only.has(cells[slot]):
			planned.append(Vector4i(slot, 0, 0, -1))
	var changed: bool = false
	for plan: Vector4i in planned:
		if cells[plan.x] != plan.y or motions[plan.x] != plan.z:
			changed = true
			if turn.traced and (plan.w >= 0 or cells[plan.x] != plan.y):
				turn.origins[plan.x] = plan.w
			cells[plan.x] = plan.y
			motions[plan.x] = plan.z
			turn.present |= 1 << plan.z
	return changed
