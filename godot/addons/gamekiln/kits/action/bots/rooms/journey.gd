extends RefCounted
## What a bot has learnt of a region on its way through it, and where it goes next.
##
## It heads for the nearest room that it has not seen or has new business in, and then for doors that it has not tried.
## With none of those left it goes round every room again, trying more in each.

enum Interest { BUSINESS, UNTRIED, LAP }

const Errands: GDScript = preload("errands.gd")
## It stops after this many laps in a row that changed nothing, and after this many in all.
const IDLE_LAPS: int = 2
const MOST_LAPS: int = 20
## In one lap. Two switches that undo one another would otherwise keep it between two rooms.
const MOST_RETURNS: int = 12
## A room that puts it out again this many times is taken for one that can only be passed through.
const MOST_EJECTIONS: int = 5
const HOUR: int = 216_000

var errands: Errands
var most_ticks: int = 0
## How often it has been round every room.
var laps: int = 0
var idle_laps: int = 0

## By the key of the way that led there. A room in two parts is two stops.
var _stops: Dictionary[String, Stop] = {}
var _latest: Dictionary[String, Stop] = {}
var _returns: Dictionary[String, int] = {}
var _room: String = ""
var _way_in: String = ""
var _way_out: Array = []
var _standing: Array = []


## A room as the bot last left it.
class Stop:
	var room: String
	## By the key of each way that could be reached, the room that it is said to lead to.
	var ways: Dictionary[String, String] = {}
	## The keys of those that could not, and "" if something else was out of reach or shut.
	var barred: Array[String] = []
	## Steps that it has no reason to come back for, and what it had to get further with.
	var done: Array = []
	var means: Array = []
	var lap: int = 0


func _init(room_plans: Dictionary, attempt: Dictionary) -> void:
	errands = Errands.new(room_plans, int(attempt["seed"]), attempt["varies"])
	for plan: Dictionary in room_plans.values():
		most_ticks = mini(most_ticks + 2 * int(plan["max_ticks"]), HOUR)


## Call as each room is entered.
func arrive() -> void:
	if _way_out and _way_out[1] in ["", GameState.level]:
		_way_in = _way_out[0]
	else:  # A rule or a death brought it here.
		var by_itself: String = "%s>%s" % [_room, GameState.level]
		if _room and not _stops.has(_way_in) and _returns[_way_in] >= MOST_EJECTIONS:
			var passed: Stop = Stop.new()
			passed.room = _room
			passed.ways[by_itself] = GameState.level
			passed.done = errands.prospects(_room)
			passed.lap = laps
			_stops[_way_in] = passed
		_way_in = by_itself
	_returns[_way_in] = _returns.get(_way_in, 0) + 1
	_room = GameState.level
	_way_out = []


## There is no more to do here. Gives the key of the way to leave by, or "" if it has no reason to go anywhere.
func leave(ways: Dictionary[String, String], barred: Array[String], spent: Array) -> String:
	var here: Stop = Stop.new()
	here.room = _room
	here.ways = ways
	here.barred = barred
	here.done = spent + errands.prospects(_room)
	here.means = errands.means(_room)
	here.lap = laps
	for key: String in _stops:
		if _stops[key].room == _room and ways.has_all(_stops[key].ways.keys()):
			_stops[key] = here
	_stops[_way_in] = here
	_latest[_room] = here
	var chosen: String = _nearest(ways, Interest.BUSINESS)
	chosen = chosen if chosen else _nearest(ways, Interest.UNTRIED)
	chosen = chosen if chosen else _nearest(ways, Interest.LAP)
	if not chosen and _begin_lap():
		chosen = _nearest(ways, Interest.LAP)
	_way_out = [chosen, ways[chosen]] if chosen else []
	return chosen


func is_leaving_by(key: String) -> bool:
	return _way_out and _way_out[0] == key


func _begin_lap() -> bool:
	var has_relented: bool = errands.relent()
	errands.review()
	var standing: Array = [GameState.vars.hash(), _stops.size(), errands.savings]
	idle_laps = idle_laps + 1 if standing == _standing and not has_relented else 0
	_standing = standing
	if idle_laps >= IDLE_LAPS or laps >= MOST_LAPS:
		return false
	laps += 1
	_returns = {_way_in: 0}
	return true


## The first of these ways on the shortest route to somewhere of interest, or "".
func _nearest(ways: Dictionary[String, String], interest: Interest) -> String:
	var queue: Array[Array] = []
	var seen: Dictionary[String, String] = ways.duplicate()
	for key: String in ways:
		queue.append([key, key])
	while queue:
		var entry: Array = queue.pop_front()
		var key: String = entry[0]
		# A door that it has not been through is taken to come out where it last was in that room.
		var stop: Stop = _stops.get(key, _latest.get(seen[key]))
		if not stop or _is_of_interest(key, stop, interest):
			return entry[1]
		for next: String in stop.ways:
			if not seen.has(next):
				seen[next] = stop.ways[next]
				queue.append([next, entry[1]])
	return ""


func _is_of_interest(key: String, stop: Stop, interest: Interest) -> bool:
	if interest != Interest.BUSINESS:
		return stop.lap < laps if interest == Interest.LAP else not _stops.has(key)
	if _returns.get(key, 0) >= MOST_RETURNS:
		return false
	if errands.prospects(stop.room).any(func(index: int) -> bool: return not stop.done.has(index)):
		return true
	var has_more: bool = stop.barred.any(func(way: String) -> bool: return not _stops.has(way))
	return has_more and errands.means(stop.room).any(func(each: Array) -> bool: return not stop.means.has(each))
