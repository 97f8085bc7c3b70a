class_name KilnGoals
extends RefCounted
## Works out from a level's plan what is worth doing now. The plan's steps are the rules, read backwards from the win.
##
## It needs a World with a `player`, `entities` and all(). An entity has `id`, `alive`, `team`, `body` and `components`.

## Of one option, in one visit to a menu.
const MOST_PURCHASES: int = 10

## True if some way to win only takes time.
var is_waiting: bool = false
## Entities that must not be touched yet, because that would waste them.
var premature: Dictionary[String, bool] = {}
## Actions that the rules call for now, each with the ids of the entities to tap it at; or with none, to tap anywhere.
var presses: Dictionary[StringName, Array] = {}

var _plan: Dictionary
## Pairs of a menu and an option that the steps being followed call for, the most pressing first.
var _options: Array[Array] = []
## Ids of entities that have been touched and are still there.
var _visited: Dictionary[int, bool] = {}
var _followed: Dictionary[int, bool] = {}
var _found: Dictionary[int, KilnObjective] = {}


func _init(level_plan: Dictionary) -> void:
	_plan = level_plan


## The length in which a profile's greed is measured.
func unit() -> float:
	return 1.0


## What brings the end of the level closer.
func wanted() -> Array[KilnObjective]:
	_begin()
	is_waiting = false
	premature = {}
	presses = {}
	for index: int in _plan["goals"]:
		_follow(index, true)
	for index: int in _plan["scoring"]:
		_follow(index)
	is_waiting = is_waiting or _plan["survival"] != ""
	return _objectives()


## What opens a closed door, starts a stopped platform, or changes how the player moves.
func openers() -> Array[KilnObjective]:
	_begin()
	var was_waiting: bool = is_waiting
	for barrier: Node in _barriers():
		_open(barrier)
	_arm()
	for index: int in _plan["upgrades"]:
		_follow(index)
	is_waiting = is_waiting or was_waiting
	return _objectives()


## Pickups and checkpoints nearby. Healing is worth a longer way, and is left for when it is needed.
func extras(reach: float) -> Array[KilnObjective]:
	_begin()
	var health: Variant = KilnTraits.argument(World.player, "health", "current")
	var is_hurt: bool = health != null and health < KilnTraits.argument(World.player, "health", "max_health")
	for entity: Node in World.entities:
		var item: Node = KilnTraits.part(entity, "pickup")
		var heals: bool = item and KilnTraits.argument(entity, "pickup", "heal")
		var within: float = (10.0 * unit() if is_hurt else 0.0) if heals else reach
		if entity.position.distance_to(World.player.position) < within and (item or KilnTraits.part(entity, "respawn")):
			_add(entity, false)
	if is_hurt and health * 2 <= KilnTraits.argument(World.player, "health", "max_health"):
		for kind: String in _plan["healers"]:
			for pot: Node in World.all(kind):
				if pot.position.distance_to(World.player.position) < 6.0 * unit() and _is_armed():
					_add(pot, true)
	for objective: KilnObjective in _found.values():
		objective.is_optional = true
	return _objectives()


## For when the rules give no lead, as with a game's own code: try whatever there is.
func anything() -> Array[KilnObjective]:
	_begin()
	for entity: Node in World.entities:
		if entity.team == "enemy" and KilnTraits.part(entity, "hurtbox"):
			_add(entity, true)
		elif entity.team == "neutral" and not _is_scenery(entity) and not _is_among(entity, premature):
			_add(entity, false)
	return _objectives()


func visit(id: int) -> void:
	_visited[id] = true


func forget_visits() -> void:
	_visited.clear()


## Whether touching it loses the game.
func is_fatal(entity: Node) -> bool:
	return _is_among(entity, _plan["fatal"])


## Whether defeating it loses the game.
func is_protected(entity: Node) -> bool:
	return _is_among(entity, _plan["protected"])


## Whether touching it leads to another room of the region.
func is_door(_entity: Node) -> bool:
	return false


## Whether touching it now would waste it, or undo what it was touched for.
func is_best_avoided(entity: Node) -> bool:
	if is_door(entity) or _is_among(entity, premature):
		return true
	return _visited.has(entity.id) and str(KilnTraits.argument(entity, "switch", "mode")) == "toggle"


## The choice to make in the dialogue that is open. `tries` is how often it has been answered before.
func answer(dialogue: Node, tries: int) -> int:
	var offered: PackedStringArray = dialogue.offered()
	var good: Array[int] = []
	var harmless: Array[int] = []
	for index: int in offered.size():
		if not _names(_plan["bad_answers"].get(dialogue.host.kind, []), offered, index):
			harmless.append(index)
			if _names(_plan["good_answers"].get(dialogue.host.kind, []), offered, index):
				good.append(index)
	var choices: Array[int] = good if good else harmless
	return choices[tries % choices.size()] if choices else 0


## The choice to make in the menu that is open. `taken` holds those made since it opened.
func choice_in_menu(taken: Array[int], rng: RandomNumberGenerator) -> int:
	var menus: KilnMenus = Game.menus
	var options: Array = menus.menu()["options"]
	var leave: int = menus.offered.size()
	wanted()
	var called_for: Array[Array] = _options
	openers()
	for pair: Array in called_for + _options:
		var choice: int = menus.offered.find(pair[1]) if pair[0] == menus.current else -1
		if choice >= 0 and menus.can_choose(choice) and taken.count(choice) < MOST_PURCHASES:
			return choice
		if choice >= 0 and not menus.can_choose(choice) and Game.main.holds(options[pair[1]]["allowed"]):
			break  # It saves up for this one.
	var open: Array = range(leave).filter(menus.can_choose)
	var bad: Array = _plan["bad_options"][menus.current]
	var harmless: Array = open.filter(func(choice: int) -> bool: return not bad.has(float(menus.offered[choice])))
	# What it pays for a whim may be what the win needs.
	var free: Array = harmless.filter(
		func(choice: int) -> bool: return options[menus.offered[choice]]["price"] == null and not taken.has(choice)
	)
	var choices: Array = free if free else [leave] if menus.can_choose(leave) else harmless if harmless else open
	return choices[rng.randi_range(0, choices.size() - 1)]


## What is in the way now, or may have to be set going.
func _barriers() -> Array:
	return []


## Whether it is only there to be stood on or walked round.
func _is_scenery(entity: Node) -> bool:
	return entity.body == "static"


func _objective(entity: Node, by_defeat: bool) -> KilnObjective:
	return KilnObjective.new(entity, by_defeat)


## Goes for the switches that work a door or a platform, in a kit that has switches.
func _switch_on(_door: Node) -> void:
	pass


## Goes for terrain to break, in a kit that has such terrain.
func _break_terrain() -> void:
	pass


## The plan names kinds and placements.
func _is_among(entity: Node, names: Variant) -> bool:
	return entity.kind in names or (entity.placement_name != "" and entity.placement_name in names)


func _names(answers: Array, offered: PackedStringArray, index: int) -> bool:
	return answers.has(offered[index]) or answers.has(float(index))


func _begin() -> void:
	_followed = {}
	_options = []
	_found = {}


func _objectives() -> Array[KilnObjective]:
	var objectives: Array[KilnObjective] = []
	objectives.assign(_found.values())
	return objectives


func _follow(index: int, is_goal: bool = false) -> void:
	if _followed.has(index):
		return
	_followed[index] = true
	var step: Dictionary = _plan["steps"][index]
	var is_ready: bool = true
	for need: Dictionary in step["needs"]:
		if need["subject"] == "menu":
			# It comes last: the way to a shop is worth going only with the money in hand.
			_options.append([need["name"], int(need["value"])])
			for helper: int in need["steps"] if is_ready else []:
				_follow(helper)
			is_ready = false
		elif not holds(need):
			is_ready = false
			is_waiting = is_waiting or need["subject"] == "time"
			for helper: int in need["steps"]:
				_follow(helper)
	if step["action"] and is_ready:
		presses.get_or_add(step["action"], []).append_array(World.all(step["entity"]).map(_id_of))
	if step["verb"] == "wait":
		is_waiting = is_waiting or (is_ready and not step["action"])
		return
	if step["verb"] == "break":
		if is_ready:
			_break_terrain()
		return
	for entity: Node in World.all(step["entity"]):
		if not is_ready:
			if KilnTraits.argument(entity, "trigger", "once"):
				premature[step["entity"]] = true
		elif step["verb"] == "open":
			_open(entity)
		elif _add(entity, step["verb"] == "defeat") and is_goal:
			_found[entity.id].is_last = step["verb"] == "touch"
	if is_ready:
		premature.erase(step["entity"])
		is_waiting = is_waiting or (step["spawns"] and World.count(step["entity"]) == 0)


func _id_of(entity: Node) -> int:
	return entity.id


static func holds(need: Dictionary, level: String = GameState.level) -> bool:
	var value: Variant
	match need["subject"]:
		"score":
			value = GameState.score
		"time":
			value = GameState.time
		"count":
			value = World.count(need["name"])
		"var":
			value = GameState.vars.get(need["name"], 0)
		"item":
			value = GameState.items.get(need["name"], 0)
		"entity_var":
			var holders: Array = World.all(need["name"].get_slice(".", 0))
			value = holders[0].vars.get(need["name"].get_slice(".", 1)) if holders else null
		"level":
			value = level
		"timer":
			return Game.clock.timers.has(need["name"])
	var less: bool = KilnValue.less(value, need["value"])
	var equal: bool = KilnValue.equal(value, need["value"])
	var answers: Dictionary = {"<": less, "<=": less or equal, "==": equal, "!=": not equal, ">=": not less}
	return answers.get(need["operator"], not (less or equal))


func _open(door: Node) -> void:
	var carrier: Node = KilnTraits.part(door, "carry")
	if carrier and carrier.get(&"is_moving") != false:
		return
	for index: int in _plan["openers"].get(door.kind, []):
		_follow(index)
	if KilnTraits.part(door, "lock"):
		_unlock(door)
	elif KilnTraits.part(door, "hurtbox"):
		_add(door, true)
	elif carrier or KilnTraits.part(door, "gate") or KilnTraits.part(door, "door"):
		_switch_on(door)


func _unlock(lock: Node) -> void:
	var key: String = str(KilnTraits.argument(lock, "lock", "key"))
	var count: Variant = KilnTraits.argument(lock, "lock", "count")
	if GameState.items.get(key, 0) >= maxi(int(count) if count else 1, 1):
		_visited.erase(lock.id)
		_add(lock, false)
	else:
		_fetch(key)


func _fetch(key: String) -> void:
	for entity: Node in World.entities:
		if KilnTraits.argument(entity, "pickup", "kind") == key:
			_add(entity, false)
	for index: int in _plan["key_sources"].get(key, []):
		_follow(index)


## Whether it has an attack that works now.
func _is_armed() -> bool:
	var works: Callable = func(part: Node) -> bool: return not _lacks_arms(part)
	return KilnTraits.parts(World.player, "attacks").any(works)


func _lacks_arms(part: Node) -> bool:
	return part.has_method(&"is_armed") and not part.is_armed()


## Goes for the items that its Melee and its Weapon lack.
func _arm() -> void:
	if _followed.has(-1):
		return
	_followed[-1] = true
	for part: Node in KilnTraits.parts(World.player, "attacks").filter(_lacks_arms):
		if part.get(&"needs_item"):
			_fetch(part.get(&"needs_item"))


func _add(entity: Node, by_defeat: bool) -> bool:
	var is_armed: bool = by_defeat and _is_armed()
	if by_defeat and not is_armed:
		_arm()
		for index: int in _plan["upgrades"] if KilnTraits.part(World.player, "melee") else []:
			_follow(index)
	var spoils: bool = (is_protected(entity) or not is_armed) if by_defeat else is_fatal(entity)
	if not entity.alive or entity == World.player or _visited.has(entity.id) or spoils:
		return false
	if not _found.has(entity.id):
		_found[entity.id] = _objective(entity, by_defeat)
	return true
