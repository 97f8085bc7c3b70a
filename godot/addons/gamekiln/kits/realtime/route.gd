class_name KilnRoute
extends RefCounted
## A round trip through some points at a steady speed, as a function of time, so that it can be foreseen.

## Flat or in space.
var _points: Array = []
## For each leg, the index of the point at which it ends: 0 for the start, 1 for the path's first.
var _stops: PackedInt32Array = PackedInt32Array()
## For each leg, the second at which it ends.
var _arrivals: PackedFloat64Array = PackedFloat64Array()
var _pause: float


## `path` is in units from `start`. If it does not loop, it comes back the way it went. It rests at each point.
func _init(start: Variant, path: Array, unit: float, speed: float, pause: float, loops: bool) -> void:
	_pause = pause
	_points.append(start)
	for offset: Variant in path:
		if start + offset * unit != _points[-1]:
			_points.append(start + offset * unit)
	if _points.size() < 2 or speed <= 0.0:
		return
	_stops = PackedInt32Array(range(1, _points.size()) + ([0] if loops else range(_points.size() - 2, -1, -1)))
	var seconds: float = 0.0
	for leg: int in _stops.size():
		seconds += pause + _points[_stops[leg - 1]].distance_to(_points[_stops[leg]]) / speed
		_arrivals.append(seconds)


## Seconds in one round trip. Zero if it goes nowhere.
func period() -> float:
	return _arrivals[-1] if _arrivals else 0.0


func position_at(seconds: float) -> Variant:
	if not _arrivals:
		return _points[0]
	var time: float = fposmod(seconds, _arrivals[-1])
	var leg: int = _arrivals.bsearch(time, false)
	var departure: float = (_arrivals[leg - 1] if leg > 0 else 0.0) + _pause
	if time <= departure:
		return _points[_stops[leg - 1]]
	return _points[_stops[leg - 1]].lerp(_points[_stops[leg]], (time - departure) / (_arrivals[leg] - departure))


## The index of the point that it reached last.
func last_stop(seconds: float) -> int:
	return _stops[_arrivals.bsearch(fposmod(seconds, _arrivals[-1]), false) - 1] if _arrivals else 0
