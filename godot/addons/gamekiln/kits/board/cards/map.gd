class_name KilnCardMap
extends RefCounted
## Draws an act's map: paths that part and meet but never cross, from the first floor up to one boss.

const LANES: int = 5
const PATHS: int = 5
## How likely each kind of room is, and the first floor that has it.
const ODDS: Dictionary[String, int] = {"fight": 10, "event": 5, "elite": 3, "shop": 2, "rest": 2}
const FIRST_FLOORS: Dictionary[String, int] = {"fight": 1, "event": 2, "elite": 4, "shop": 3, "rest": 4}
## An act of at least so many floors has a rest before its boss, and treasure halfway.
const FLOORS_FOR_REST: int = 4
const FLOORS_FOR_TREASURE: int = 8


static func draw(floors: int, act: int, catalog: KilnCardCatalog, rng: RandomNumberGenerator) -> Array:
	var lanes: Array = _paths(floors, rng)
	var map: Array = []
	for row: int in floors:
		var rooms: Array = []
		var onward: Array = _sorted(lanes[row + 1].keys()) if row + 1 < floors else []
		for lane: int in _sorted(lanes[row].keys()):
			var before: Array = map[-1].filter(_leads_to.bind(rooms.size())) if map else []
			var kind: String = _fixed_kind(row + 1, floors, catalog)
			kind = kind if kind else _any_kind(row + 1, floors, act, before, catalog, rng)
			rooms.append({"kind": kind, "lane": lane, "next": _sorted(lanes[row][lane].map(onward.find))})
		map.append(rooms)
	return map


## For each row, the lanes of the next row that each lane leads to.
static func _paths(floors: int, rng: RandomNumberGenerator) -> Array:
	var rows: Array = range(floors).map(func(_row: int) -> Dictionary: return {})
	var starts: Array = range(LANES)
	KilnCardCatalog.shuffle(starts, rng)
	for path: int in PATHS:
		var lane: int = starts[path % 3]
		for row: int in floors - 1:
			var next: int = clampi(lane + rng.randi_range(-1, 1), 0, LANES - 1)
			next = LANES >> 1 if row == floors - 2 else lane if lane in rows[row].get(next, []) else next
			if not next in rows[row].get_or_add(lane, []):
				rows[row][lane].append(next)
			lane = next
	rows[-1][LANES >> 1] = []
	return rows


static func _fixed_kind(number: int, floors: int, catalog: KilnCardCatalog) -> String:
	if number == floors:
		return "boss"
	if number == floors - 1 and floors >= FLOORS_FOR_REST:
		return "rest"
	return "treasure" if number == (floors >> 1) + 1 and floors >= FLOORS_FOR_TREASURE and catalog.relics else ""


## Only fights and events follow one of their own kind.
static func _any_kind(
	number: int, floors: int, act: int, before: Array, catalog: KilnCardCatalog, rng: RandomNumberGenerator
) -> String:
	var barred: Array = before.map(func(room: Dictionary) -> String: return room["kind"])
	barred += ["rest"] if number == floors - 2 else []
	var kinds: Array = ["fight"]
	for kind: String in ODDS.keys().slice(1):
		var is_there: bool = kind in ["shop", "rest"] or not catalog.meetings(kind, act, number).is_empty()
		if is_there and number >= FIRST_FLOORS[kind] and (kind == "event" or not kind in barred):
			kinds.append(kind)
	return kinds[KilnCardCatalog.weighted(kinds.map(func(kind: String) -> int: return ODDS[kind]), rng)]


static func _leads_to(room: Dictionary, column: int) -> bool:
	return column in room["next"]


static func _sorted(list: Array) -> Array:
	list.sort()
	return list
