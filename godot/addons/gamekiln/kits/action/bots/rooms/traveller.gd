extends KilnFlatBot
## Plays one visit to a room of a region. When there is nothing left to do in it, it leaves as the journey says.

const Journey: GDScript = preload("journey.gd")
const RoomGoals: GDScript = preload("room_goals.gd")
const Way: GDScript = preload("way.gd")
const Ways: GDScript = preload("ways.gd")
## Ticks for which it stays for something that only takes time, and for a rule in a wait() when no way is barred.
const LONG_WAIT: int = 5400
const SHORT_WAIT: int = 120
## Ticks for which it stands at a way out, and how often it tries one, before it takes it to be shut.
const KNOCK: int = 45
const MOST_KNOCKS: int = 3

var _journey: Journey
var _room: RoomGoals
var _ways: Ways = Ways.new()
var _knocks: Dictionary[String, int] = {}
var _knocking_until: int = 0
var _knocked_at: Way
var _has_waited: bool = false


func _init(room_plan: Dictionary, profile: KilnProfile, recorder: KilnRecorder, journey: Journey) -> void:
	_journey = journey
	_room = RoomGoals.new(room_plan, journey.errands)
	super(room_plan, profile, recorder, _room)
	journey.arrive()


func _play(frame: KilnInputFrame) -> void:
	super(frame)
	var way: Way = _knocked_at if World.ticks < _knocking_until else null
	if way and way.outward and World.player.alive and not World.dialogue:
		frame.move = way.outward
		frame.jump = frame.jump or (Game.main.side_view and way.outward.y < 0.0)


func _finish_objective(frame: KilnInputFrame) -> int:
	var way: Way = _pilot.objective as Way
	if not way or not way.is_open() or way.defeat:
		return super(frame)
	if not way.is_reached():
		return 0
	_pilot.objective = null
	_next_thought = World.ticks + 1
	if _journey.is_leaving_by(way.key):
		frame.interact = way.id > 0
		_knocks[way.key] = _knocks.get(way.key, 0) + 1
		_knocked_at = way
		_knocking_until = World.ticks + KNOCK
	return way.id


func _choose(wanted: Array[KilnObjective], extras: Array[KilnObjective]) -> KilnObjective:
	var waits: bool = _goals.is_waiting
	if World.ticks < _knocking_until:
		_goals.is_waiting = true
		return null
	var chosen: KilnObjective = _pilot.choose(extras, []) if extras else null
	var openers: Array[KilnObjective] = _not_shunned(_goals.openers())
	_pilot.is_desperate = _dead_ends > 0 or _journey.idle_laps > 0
	chosen = chosen if chosen else _choose_needed(wanted, openers)
	if chosen:
		return chosen
	var open: Dictionary[String, Way] = {}
	var barred: Array[KilnObjective] = []
	for way: Way in _ways.all() + _room.exits(_ways):
		if _knocks.get(way.key, 0) < MOST_KNOCKS and _is_worth_trying(way) and not way.is_shut() and _can_reach(way):
			open[way.key] = way
		else:
			barred.append(way)
	var is_held_up: bool = barred or wanted or _room.has_shut_exit()
	chosen = _clear_way(barred, openers, is_held_up)
	if chosen or _lingers(waits or (is_held_up and _goals.is_waiting), is_held_up):
		_goals.is_waiting = not chosen
		return chosen
	_goals.is_waiting = false
	return _leave(open, barred, wanted or _room.has_shut_exit())


func _can_reach(way: Way) -> bool:
	return way.is_reached() or _pilot.choose([way], []) != null


func _clear_way(barred: Array[KilnObjective], openers: Array[KilnObjective], is_held_up: bool) -> KilnObjective:
	var beyond: Array[KilnObjective] = barred.filter(func(way: Way) -> bool: return not (way.is_shut() or _can_reach(way)))
	var chosen: KilnObjective = _choose_needed(beyond, openers)
	if not chosen and (is_held_up or _journey.laps > 0):
		chosen = _choose_needed(openers, [])
	if not chosen and (_journey.laps > 0 or _dead_ends > 0):
		chosen = _pilot.choose(_not_shunned(_goals.anything()), [])
	return chosen


func _lingers(takes_time: bool, is_held_up: bool) -> bool:
	var since: int = World.ticks - _success_tick
	if Game.clock.waiting > 0 and _success_tick > 1 and since < (RULE_WAIT if is_held_up else SHORT_WAIT):
		return true
	if takes_time and since >= LONG_WAIT and not _has_waited:
		_has_waited = true
		_success_tick = World.ticks  # The wait must not count as time in which it failed to get anywhere.
	return takes_time and not _has_waited and (is_held_up or _journey.laps > 0)


func _leave(open: Dictionary[String, Way], barred: Array[KilnObjective], has_more: bool) -> KilnObjective:
	if not open:
		_goals.is_waiting = _journey.errands.relent()
		return null
	var rooms: Dictionary[String, String] = {}
	for key: String in open:
		rooms[key] = open[key].to
	var keys: Array[String] = []
	keys.assign(barred.map(func(way: Way) -> String: return way.key) + ([""] if has_more else []))
	var way: Way = open.get(_journey.leave(rooms, keys, _room.spent()))
	if not way:
		return null
	_room.leaving_step = way.step
	_room.wanted()
	# A door works for one who walks in, and not for one who came out of it.
	var is_on_it: bool = way.id > 0 and not way.defeat and way.is_reached()
	var aside: KilnObjective = _pilot.choose(_ways.beside(way.target), []) if is_on_it else null
	_pilot.choose([aside if aside else way], [])
	return aside if aside else way
