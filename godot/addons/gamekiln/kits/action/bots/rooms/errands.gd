extends RefCounted
## Follows what a region's rules need from room to room, to the steps that are worth taking in each.

const WHIMS: int = 4

## How much it has of each item, and of the score, that something is short of.
var savings: Dictionary[String, int] = {}

var _plans: Dictionary
## Whether it keeps its money for what the win is known to need.
var _is_thrifty: bool
## The order of spending may matter. This many more times it picks rooms and locks at which to spend nothing.
var _whims: int
var _seed: int
var _sought: Dictionary[String, Array] = {}
var _seen: Dictionary[Array, bool] = {}


func _init(room_plans: Dictionary, bot_seed: int, varies: bool) -> void:
	_plans = room_plans
	_is_thrifty = bot_seed % 2 == 1
	_whims = WHIMS if varies else 0
	_seed = bot_seed


## For when it gets no further. True if it had been holding something back.
func relent() -> bool:
	var held_back: bool = _whims > 0
	_is_thrifty = false
	_whims = maxi(_whims - 1, 0)
	return held_back


## Whether it spends nothing for now in a room, or on one lock in it.
func puts_off(room: String, lock: String = "") -> bool:
	var is_picked: Callable = func(what: String) -> bool: return rand_from_seed(hash([what, _seed, _whims]))[0] % 3 == 0
	return _whims > 0 and [room, room + lock].any(is_picked)


## Works them out again, from what the player has now.
func review() -> void:
	_seen = {}
	savings = {}
	for room: String in _plans:
		_sought[room] = []
	for list: String in ["roots", "gifts"] + ([] if _is_thrifty else ["wares"]):
		for room: String in _plans:
			for index: int in _plans[room][list]:
				_seek(room, index, list != "roots")


## The most pressing first.
func in_room(room: String) -> Array:
	return _sought[room]


## What could be done in a room now: its goals and errands that lack nothing that is carried.
func prospects(room: String) -> Array:
	var steps: Array = _plans[room]["goals"].map(func(index: float) -> int: return int(index)) + _sought[room]
	return steps.filter(func(index: int) -> bool: return not _lacks(room, index))


## What might open a way in a room: keys, abilities, and the conditions of its rules that hold.
func means(room: String) -> Array:
	var found: Array = []
	for kind: String in _plans[room]["key_sources"]:
		for count: int in mini(GameState.items.get(kind, 0), 9):
			found.append([kind, count])
	for changed: Array in World.player.retuned:
		found.append([changed, World.player.retuned[changed]])
	for index: int in _plans[room]["roots"]:
		if not _lacks(room, index):
			found.append([index])
	return found


func _seek(room: String, index: int, is_errand: bool) -> void:
	var lacking: Array = _lacks(room, index)
	if lacking.any(func(need: Dictionary) -> bool: return not need["supplies"]):
		return  # It has been done, and cannot be done again.
	var needs: Array = _plans[room]["steps"][index]["needs"]
	if is_errand and not _sought[room].has(index) and not (puts_off(room) and needs.any(_is_price)):
		_sought[room].append(index)
	if _seen.has([room, index]):
		return
	_seen[[room, index]] = true
	for need: Dictionary in needs:
		var helpers: Dictionary = need["supplies"] if need in lacking else {}
		if helpers and need["subject"] != "var":
			savings[need["name"]] = GameState.items.get(need["name"], 0) if need["name"] else GameState.score
		for other: String in helpers:
			for helper: int in helpers[other]:
				_seek(other, helper, true)
		for helper: int in need["steps"] if need["supplies"] == null else []:
			_seek(room, helper, false)


func _is_price(need: Dictionary) -> bool:
	return need["supplies"] != null and need["operator"] in [">", ">="]


func _lacks(room: String, index: int) -> Array:
	var lacking: Array = []
	for need: Dictionary in _plans[room]["steps"][index]["needs"]:
		if (need["supplies"] != null or need["subject"] == "level") and not KilnGoals.holds(need, room):
			lacking.append(need)
	return lacking
