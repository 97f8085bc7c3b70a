class_name KilnCardCatalog
extends RefCounted
## The rows of the game's tables by name, and the ways in which play looks them up.

const ODDS: Dictionary[String, int] = {"common": 6, "uncommon": 3, "rare": 1}
const PRICES: Dictionary[String, Dictionary] = {
	"cards": {"common": 45, "uncommon": 70, "rare": 120},
	"relics": {"common": 120, "uncommon": 160, "rare": 220},
	"potions": {"common": 30, "uncommon": 45, "rare": 65},
}

var cards: Dictionary[String, KilnCardRow] = {}
var statuses: Dictionary[String, KilnCardRow] = {}
var relics: Dictionary[String, KilnCardRow] = {}
var potions: Dictionary[String, KilnCardRow] = {}
var enemies: Dictionary[String, KilnCardRow] = {}
var moves: Dictionary[String, KilnCardRow] = {}
var encounters: Dictionary[String, KilnCardRow] = {}
var events: Dictionary[String, KilnCardRow] = {}
var options: Dictionary[String, KilnCardRow] = {}
## The statuses and then the relics, in their tables' order: by what sets them off, and by what they change.
var triggered: Dictionary[StringName, Array] = {}
var modifying: Dictionary[StringName, Array] = {&"damage_dealt": [], &"damage_taken": [], &"block_gained": []}
var keeping_block: Array[KilnCardRow] = []
## The paths of the rows that are never offered, in a trial of the playtest.
var withheld: Array = []


func add(row: KilnCardRow) -> void:
	get(row.table)[row.name] = row
	if row.table != "statuses" and row.table != "relics":
		return
	if row.cells["on"]:
		triggered.get_or_add(row.cells["on"], []).append(row)
	for column: StringName in row.modifiers:
		modifying[column].append(row)
	if row.cells["keeps_block"]:
		keeping_block.append(row)


func price(row: KilnCardRow) -> int:
	return row.cells["price"] if row.cells["price"] else PRICES[row.table].get(row.cells["rarity"], 0)


## Up to so many different names from a table, and none `but` these. `rarer` evens the odds of the rarities.
func offer(table: String, wanted: int, rng: RandomNumberGenerator, but: Array = [], rarer: bool = false) -> Array:
	var pools: Dictionary[String, Array] = {}
	for row: KilnCardRow in get(table).values():
		if ODDS.has(row.cells["rarity"]) and row.name == row.base and not (row.name in but or row.path in withheld):
			pools.get_or_add(row.cells["rarity"], []).append(row.name)
	var found: Array = []
	while pools and found.size() < wanted:
		var odds: Array = pools.keys().map(func(each: String) -> int: return 1 if rarer else ODDS[each])
		var rarity: String = pools.keys()[weighted(odds, rng)]
		found.append(pools[rarity].pop_at(rng.randi() % pools[rarity].size()))
		if pools[rarity].is_empty():
			pools.erase(rarity)
	return found


## The encounters of a kind, or the events, that can be met on a floor.
func meetings(kind: String, act: int, floor_number: int) -> Array:
	var found: Array = []
	for row: KilnCardRow in (events if kind == "event" else encounters).values():
		var cells: Dictionary = row.cells
		if cells["act"] == 0 or cells["act"] == act:
			if kind == "event" or (cells["kind"] == kind and _is_within(cells, floor_number)):
				found.append(row.name)
	return found


## A place in the list, each as likely as its whole number says.
static func weighted(odds: Array, rng: RandomNumberGenerator) -> int:
	var total: int = 0
	for each: int in odds:
		total += each
	var left: int = rng.randi() % total
	var at: int = 0
	while left >= odds[at]:
		left -= odds[at]
		at += 1
	return at


static func shuffle(list: Array, rng: RandomNumberGenerator) -> void:
	for at: int in range(list.size() - 1, 0, -1):
		var other: int = rng.randi() % (at + 1)
		var kept: Variant = list[at]
		list[at] = list[other]
		list[other] = kept


static func _is_within(cells: Dictionary, floor_number: int) -> bool:
	return cells["from_floor"] <= floor_number and floor_number <= cells["to_floor"]
