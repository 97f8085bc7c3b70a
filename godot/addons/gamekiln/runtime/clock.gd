class_name KilnClock
extends RefCounted
## The waits and timers of one level, counted in ticks.

## Ticks until each timer finishes, and its period (0 if it does not repeat), by name.
var timers: Dictionary[String, Vector2i] = {}
## How many rules are waiting.
var waiting: int = 0

var _now: int = 0
## By the tick at which they end, in the order in which they began: the part of the rule that is left, and its event.
var _waits: Dictionary[int, Array] = {}


## Has the rulebook resume a rule after this many ticks, unless the level ends first.
func wait(ticks: int, part: String, event: KilnEvent) -> void:
	_waits.get_or_add(_now + ticks, []).append([part, event])
	waiting += 1


## Each wait's ticks left, part and event.
func waits() -> Array[Array]:
	var found: Array[Array] = []
	for due: int in _waits:
		for each: Array in _waits[due]:
			found.append([due - _now] + each)
	return found


func start_timer(timer_name: String, seconds: float, repeat: bool) -> void:
	var ticks: int = ticks_in(seconds)
	timers[timer_name] = Vector2i(ticks, ticks if repeat else 0)


## Drops every wait and timer.
func cancel() -> void:
	_waits.clear()
	timers.clear()
	waiting = 0


func advance() -> void:
	_now += 1
	if timers:
		_advance_timers()
	if _waits.has(_now):
		# All of this tick's go on, even if one of them ends the game.
		var due: Array = _waits[_now]
		_waits.erase(_now)
		waiting -= due.size()
		for each: Array in due:
			Game.rulebook.resume(each[0], each[1])


func _advance_timers() -> void:
	var finished: PackedStringArray = PackedStringArray()
	for timer_name: String in timers.keys():
		var timer: Vector2i = timers[timer_name]
		timers[timer_name] = Vector2i(timer.x - 1 if timer.x > 1 else timer.y, timer.y)
		if timer.x <= 1:
			finished.append(timer_name)
			if timer.y == 0:
				timers.erase(timer_name)
	for timer_name: String in finished:
		GameState.timer_finished.emit(timer_name)


static func ticks_in(seconds: float) -> int:
	return clampi(roundi(seconds * 60.0), 1, 1 << 30)
