class_name KilnGoals
extends RefCounted
## Works out from a level's plan what is worth doing now. The plan's steps are the rules, read backwards from the win.

const WEAPONS: Array[StringName] = [&"Weapon", &"Stomp", &"Hitbox"]

## True if some way to win only takes time.
var is_waiting: bool = false
## Entities that must not be touched yet, because that would waste them.
var premature: Dictionary[String, bool] = {}

var _plan: Dictionary
var _traits: Dictionary
## Ids of entities that have been touched and are still there.
var _visited: Dictionary[int, bool] = {}
var _followed: Dictionary[int, bool] = {}
var _found: Dictionary[int, KilnErrand] = {}


func _init(level_plan: Dictionary, traits: Dictionary) -> void:
	_plan = level_plan
	_traits = traits


## The component by which an entity has a kind of @traversal, or null.
func part(entity: Entity, kind: String) -> Component:
	var declared: Variant = _traits[entity.kind].get(kind)
	return entity.component(declared["component"]) if declared else null


## The value of one of the arguments of that @traversal.
func argument(entity: Entity, kind: String, key: String) -> Variant:
	var word: String = _traits[entity.kind][kind]["arguments"].get(key, "")
	var value: Variant = part(entity, kind).get(word)
	return word if value == null else value


## What brings the end of the level closer.
func wanted() -> Array[KilnErrand]:
	_begin()
	is_waiting = false
	premature = {}
	for index: int in _plan["goals"]:
		_follow(index, true)
	return _errands()


## What opens a closed door, starts a stopped platform, or changes how the player moves.
func openers() -> Array[KilnErrand]:
	_begin()
	var was_waiting: bool = is_waiting
	for block: KilnBlock in World.terrain.blocks:
		if block.enabled:
			_open(block.entity)
	for index: int in _plan["boons"]:
		_follow(index)
	is_waiting = is_waiting or was_waiting
	return _errands()


## Pickups and checkpoints nearby. Healing is worth a longer way, and is left for when it is needed.
func extras(reach: float) -> Array[KilnErrand]:
	_begin()
	var health: Health = World.player.component(&"Health")
	var is_hurt: bool = health and health.current < health.max_health
	for entity: Entity in World.entities:
		var item: Collectible = entity.component(&"Collectible")
		var heals: bool = item and item.heal > 0
		var within: float = (10.0 * World.terrain.tile_size if is_hurt else 0.0) if heals else reach
		if entity.position.distance_to(World.player.position) < within and (item or part(entity, "respawn")):
			_add(entity, false)
	for errand: KilnErrand in _found.values():
		errand.is_optional = true
	return _errands()


## For when the rules give no lead, as with a game's own code: try whatever there is.
func anything() -> Array[KilnErrand]:
	_begin()
	for entity: Entity in World.entities:
		if entity.team == "enemy" and entity.component(&"Hurtbox"):
			_add(entity, true)
		elif entity.team == "neutral" and not entity.block and not premature.has(entity.kind):
			_add(entity, false)
	return _errands()


func visit(id: int) -> void:
	_visited[id] = true


func forget_visits() -> void:
	_visited.clear()


## Whether touching it loses the game.
func is_fatal(entity: Entity) -> bool:
	return entity.kind in _plan["fatal"]


## Whether defeating it loses the game.
func is_protected(entity: Entity) -> bool:
	return entity.kind in _plan["protected"]


## Whether touching it now would waste it, or undo what it was touched for.
func is_best_avoided(entity: Entity) -> bool:
	if premature.has(entity.kind):
		return true
	return _visited.has(entity.id) and part(entity, "switch") and argument(entity, "switch", "mode") == "toggle"


## The choice to make in the dialogue that is open. `tries` is how often it has been answered before.
func answer(dialogue: Dialogue, tries: int) -> int:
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


func _names(answers: Array, offered: PackedStringArray, index: int) -> bool:
	return answers.has(offered[index]) or answers.has(float(index))


func _begin() -> void:
	_followed = {}
	_found = {}


func _errands() -> Array[KilnErrand]:
	var errands: Array[KilnErrand] = []
	errands.assign(_found.values())
	return errands


func _follow(index: int, is_goal: bool = false) -> void:
	if _followed.has(index):
		return
	_followed[index] = true
	var step: Dictionary = _plan["steps"][index]
	var is_ready: bool = true
	for need: Dictionary in step["needs"]:
		if not _holds(need):
			is_ready = false
			is_waiting = is_waiting or need["subject"] == "time"
			for helper: int in need["steps"]:
				_follow(helper)
	if step["deed"] == "wait":
		is_waiting = is_waiting or is_ready
		return
	for entity: Entity in World.all(step["entity"]):
		if not is_ready:
			var zone: TriggerZone = entity.component(&"TriggerZone")
			if zone and zone.once:
				premature[entity.kind] = true
		elif step["deed"] == "open":
			_open(entity)
		elif _add(entity, step["deed"] == "defeat") and is_goal:
			_found[entity.id].is_last = step["deed"] == "touch"
	if is_ready:
		premature.erase(step["entity"])
		is_waiting = is_waiting or (step["spawns"] and World.count(step["entity"]) == 0)


func _holds(need: Dictionary) -> bool:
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
		"level":
			value = GameState.level
		"timer":
			return Game.clock.timers.has(need["name"])
	var less: bool = KilnValue.less(value, need["value"])
	var equal: bool = KilnValue.equal(value, need["value"])
	var answers: Dictionary = {"<": less, "<=": less or equal, "==": equal, "!=": not equal, ">=": not less}
	return answers.get(need["operator"], not (less or equal))


func _open(door: Entity) -> void:
	var carrier: Component = part(door, "carry")
	if carrier and carrier.get(&"is_moving") != false:
		return
	for index: int in _plan["openers"].get(door.kind, []):
		_follow(index)
	if part(door, "lock"):
		_unlock(door)
	elif door.component(&"Hurtbox"):
		_add(door, true)
	elif carrier or part(door, "gate"):
		for entity: Entity in World.entities:
			if part(entity, "switch") and argument(entity, "switch", "target") == door.kind:
				if part(entity, "switch").get(&"is_on") == false:
					_visited.erase(entity.id)
				_add(entity, false)


func _unlock(lock: Entity) -> void:
	var key: String = str(argument(lock, "lock", "key"))
	if GameState.items.get(key, 0) >= maxi(int(argument(lock, "lock", "count")), 1):
		_visited.erase(lock.id)
		_add(lock, false)
		return
	for entity: Entity in World.entities:
		var item: Collectible = entity.component(&"Collectible")
		if item and item.kind == key:
			_add(entity, false)
	for index: int in _plan["key_sources"].get(key, []):
		_follow(index)


func _is_armed() -> bool:
	return WEAPONS.any(func(weapon: StringName) -> bool: return World.player.component(weapon) != null)


func _add(entity: Entity, by_defeat: bool) -> bool:
	var spoils: bool = (is_protected(entity) or not _is_armed()) if by_defeat else is_fatal(entity)
	if not entity.alive or entity == World.player or _visited.has(entity.id) or spoils:
		return false
	if not _found.has(entity.id):
		_found[entity.id] = KilnErrand.new(entity, by_defeat)
	return true
