extends KilnFlatGoals
## What is worth doing in one room of a region: its own goals, and errands for the other rooms.

const Errands: GDScript = preload("errands.gd")
const Way: GDScript = preload("way.gd")
const Ways: GDScript = preload("ways.gd")

## The step of the rule by which it is leaving, or -1. That may call for an action or a menu's option.
var leaving_step: int = -1

var _errands: Errands
var _doors: Array = []


func _init(room_plan: Dictionary, errands: Errands) -> void:
	super(room_plan)
	_errands = errands
	_doors = _plan["exits"].map(func(exit: Dictionary) -> String: return _step_of(exit)["entity"])


func wanted() -> Array[KilnObjective]:
	super()
	_errands.review()
	var waits: bool = is_waiting
	for index: int in _errands.in_room(GameState.level):
		_follow(index)
	for exit: Dictionary in _plan["exits"]:
		for need: Dictionary in _step_of(exit)["needs"]:
			if need["supplies"] == null and need["subject"] != "menu" and not holds(need):
				waits = waits or need["subject"] == "time"
				need["steps"].map(_follow)
	var found: Array[KilnObjective] = _objectives()
	if leaving_step >= 0:
		_follow(leaving_step)
	is_waiting = waits
	return found


func openers() -> Array[KilnObjective]:
	super()
	for entity: Entity in World.entities:
		if entity.alive and KilnTraits.argument(entity, "door", "is_open") == false:
			_open(entity)
	return _objectives()


func anything() -> Array[KilnObjective]:
	var stays: Callable = func(objective: KilnObjective) -> bool:
		return not (is_door(objective.target) or KilnTraits.part(objective.target, "door"))
	return super().filter(stays)


func is_door(entity: Node) -> bool:
	return KilnTraits.argument(entity, "door", "opens") == "touch" or _is_among(entity, _doors)


## The ways out that rules give now.
func exits(ways: Ways) -> Array[Way]:
	var found: Array[Way] = []
	var kept: Array = [_visited, presses, is_waiting]
	_visited = {}
	presses = {}
	for exit: Dictionary in _plan["exits"].filter(_is_ready):
		var first: int = found.size()
		_begin()
		_follow(exit["step"])
		for objective: KilnObjective in _objectives():
			var way_name: String = "%s %d" % [objective.target.name, exit["step"]]
			found.append(Way.new(objective.target, objective.defeat, way_name, exit["to"]))
		if _step_of(exit)["verb"] == "wait" and not _found:
			found.append(ways.on_the_spot("rule %d" % exit["step"], exit["to"]))
		for way: Way in found.slice(first):
			way.step = exit["step"]
	_visited = kept[0]
	presses = kept[1]
	is_waiting = kept[2]
	return found


## Whether a rule would lead somewhere if its condition held.
func has_shut_exit() -> bool:
	return not _plan["exits"].all(_is_ready)


## The steps that are about something that the room no longer has.
func spent() -> Array:
	var is_spent: Callable = func(index: int) -> bool:
		var step: Dictionary = _plan["steps"][index]
		return step["entity"] and not (step["spawns"] or step["needs"] or World.count(step["entity"]))
	return range(_plan["steps"].size()).filter(is_spent)


func _unlock(lock: Node) -> void:
	if not _errands.puts_off(GameState.level, lock.name):
		super(lock)


func _step_of(exit: Dictionary) -> Dictionary:
	return _plan["steps"][exit["step"]]


func _is_ready(exit: Dictionary) -> bool:
	return _step_of(exit)["needs"].all(func(need: Dictionary) -> bool: return need["subject"] == "menu" or holds(need))
