class_name KilnClock
extends RefCounted
## The waits and timers of one level, counted in ticks.

## Ticks until each timer finishes, and its period (0 if it does not repeat), by name.
var timers: Dictionary[String, Vector2i] = {}
var waiting: int = 0

var _now: int = 0
var _alarms: Dictionary[int, Alarm] = {}
var _cancelled: Array[Array] = []


class Alarm:
	extends RefCounted
	signal rang
	var sleepers: int = 0


## A signal to await. It never comes if the level ends first.
func after(seconds: float) -> Signal:
	var due: int = _now + _ticks_in(seconds)
	if not _alarms.has(due):
		_alarms[due] = Alarm.new()
	_alarms[due].sleepers += 1
	waiting += 1
	return _alarms[due].rang


func start_timer(timer_name: String, seconds: float, repeat: bool) -> void:
	var ticks: int = _ticks_in(seconds)
	timers[timer_name] = Vector2i(ticks, ticks if repeat else 0)


## Drops every wait and timer.
func cancel() -> void:
	# Godot leaks the variables of a suspended function that is let go before its script's instance, so hold on to it.
	for alarm: Alarm in _alarms.values():
		_cancelled.append(alarm.rang.get_connections())
	_alarms.clear()
	timers.clear()
	waiting = 0


## Call it once the rule scripts that were waiting are gone.
func release_cancelled() -> void:
	_cancelled.clear()


func advance() -> void:
	_now += 1
	if timers:
		_advance_timers()
	if _alarms.has(_now):
		var alarm: Alarm = _alarms[_now]
		_alarms.erase(_now)
		waiting -= alarm.sleepers
		alarm.rang.emit()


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


func _ticks_in(seconds: float) -> int:
	return clampi(roundi(seconds * 60.0), 1, 1 << 30)
