class_name KilnRecorder
extends RefCounted
## Writes down one run: its inputs, and what happened where.

const ROUTE_INTERVAL: int = 6

var _inputs: Array[Array] = []
var _route: Array[Array] = []
var _visits: Array[Array] = []
var _jumps: int = 0
var _notes: Dictionary[String, Array] = {
	"deaths": [], "hits": [], "missed_jumps": [], "stuck": [], "pickups": [], "given_up": []
}
var _given_up: Dictionary[int, Dictionary] = {}
var _ticks: int = 0
## A point of the kit's world, flat or not.
var _last_on_map: Variant


## Call before each tick.
func trace() -> void:
	if _last_on_map == null or _is_on_map():
		_last_on_map = World.player.position
	if _ticks % ROUTE_INTERVAL == 0:
		_route.append(_plain(World.player.position).values())


## For a run through a region. Gives the number of visits so far.
func enter(level: String) -> int:
	if not _visits or _visits[-1][0] != level:
		_visits.append([level, 0])
	return _visits.size()


func press(packed: Variant) -> void:
	_ticks += 1
	if _visits:
		_visits[-1][1] += 1
	if _inputs and is_same(_inputs[-1][0], packed):
		_inputs[-1][1] += 1
	else:
		_inputs.append([packed, 1])


func witness(what: StringName, entity: Node, details: Dictionary) -> void:
	if what == &"collected":
		_note("pickups", entity.position, {"entity": entity.kind})
	elif entity != World.player:
		return
	elif what == &"jumped":
		_jumps += 1
	elif what == &"died":
		_note("deaths", _last_on_map, {"cause": details["cause"]})
	elif what == &"hurt" and KilnTraits.argument(entity, "health", "current") != 0:
		_note("hits", entity.position, {"cause": details["cause"]})


## The run is lost. If no death has just been noted, a rule ended it.
func lose() -> void:
	if not _notes["deaths"] or _notes["deaths"][-1]["tick"] < _ticks:
		_note("deaths", _last_on_map, {"cause": "rule"})


func miss_jump(takeoff: Variant, is_late: bool) -> void:
	_note("missed_jumps", takeoff, {"late": is_late})


func get_stuck() -> void:
	_note("stuck", World.player.position, {})


func give_up(objective: KilnObjective) -> void:
	if objective.is_open() and not _given_up.has(objective.id):
		_note("given_up", objective.target.position, {"entity": objective.kind})
		_given_up[objective.id] = _notes["given_up"][-1]


## It has found a way after all.
func take_up(objective: KilnObjective) -> void:
	if _given_up.has(objective.id):
		_notes["given_up"].erase(_given_up[objective.id])
		_given_up.erase(objective.id)


func result() -> Dictionary:
	return {"ticks": _ticks, "jumps": _jumps, "inputs": _inputs, "visits": _visits, "route": _route}.merged(_notes)


func _note(list: String, at: Variant, details: Dictionary) -> void:
	var spot: Dictionary = {"level": GameState.level, "tick": _ticks}
	_notes[list].append(spot.merged(_plain(at)).merged(details))


## A fall is marked where this last held.
func _is_on_map() -> bool:
	return World.bounds.has_point(World.avatar().position)


func _plain(at: Variant) -> Dictionary:
	return {"x": roundi(at.x), "y": roundi(at.y)}
