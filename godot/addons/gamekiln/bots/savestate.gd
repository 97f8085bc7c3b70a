extends RefCounted
## An exact copy of the moment of play, so that a bot can try something and take it back.
##
## It holds every script variable that can be reached from the game, so a game's own components need do nothing for it.
## It is restored in place, and is good only while nothing is freed: use try_tick(), and drop it before Game.step().
## Static variables and the engine's own timers are not in it, so a bot's run counts only as its inputs replay.

## These do not change in play.
const LEFT_OUT: Array[StringName] = [&"main", &"tables", &"options", &"input", &"_driver"]
const MAX_DEPTH: int = 64

## By object: its script's variables.
var _variables: Dictionary[Object, Dictionary] = {}
var _places: Dictionary[CanvasItem, Array] = {}
var _generators: Dictionary[RandomNumberGenerator, int] = {}
## Arrays and dictionaries, each followed by a shallow copy of itself.
var _containers: Array = []
var _added: Array[Node] = []


func _init() -> void:
	_variables[Game] = inst_to_dict(Game)
	for name: StringName in LEFT_OUT:
		_variables[Game].erase(name)
	_keep_all(_variables[Game].values() + [GameState, World], 0)
	Game.get_tree().node_added.connect(_on_node_added)


## Game.step(), but nothing is freed and the level stays. False once the game has ended, or is about to change level.
func try_tick() -> bool:
	Game._stepping = true
	Game.rulebook.firings = 0
	Game._play_tick()
	if not Game._change:
		Game.menus.open_next()
	return GameState.phase == "playing" and not Game._change


func restore() -> void:
	GameState.set_block_signals(true)
	for object: Variant in _variables:
		var saved: Dictionary = _variables[object]
		var now: Dictionary = inst_to_dict(object) if is_instance_valid(object) else saved
		for name: Variant in saved:
			if not is_same(now[name], saved[name]):
				object.set(name, saved[name])
	GameState.set_block_signals(false)
	for index: int in range(0, _containers.size(), 2):
		var container: Variant = _containers[index]
		if typeof(container) <= TYPE_ARRAY:
			container.assign(_containers[index + 1])
		elif container != _containers[index + 1]:
			container.clear()
			container.append_array(_containers[index + 1])
	for node: Variant in _places:
		if is_instance_valid(node):
			node.position = _places[node][0]
			node.visible = _places[node][1]
			node.rotation = _places[node][2]
			node.scale = _places[node][3]
	for generator: RandomNumberGenerator in _generators:
		generator.state = _generators[generator]
	for node: Variant in _added:
		if is_instance_valid(node):
			node.free()
	_added.clear()


func _on_node_added(node: Node) -> void:
	_added.append(node)


func _keep_all(values: Array, depth: int) -> void:
	for value: Variant in values:
		var type: int = typeof(value)
		if type == TYPE_OBJECT:
			_keep_object(value, depth)
		elif type >= TYPE_DICTIONARY and depth < MAX_DEPTH and not (type <= TYPE_ARRAY and value.is_read_only()):
			_containers.append(value)
			_containers.append(value.duplicate())
			if type <= TYPE_ARRAY and value:
				_keep_all(value.values() if type == TYPE_DICTIONARY else value, depth + 1)


func _keep_object(object: Variant, depth: int) -> void:
	if not is_instance_valid(object) or _variables.has(object):
		return
	if object is RandomNumberGenerator:
		_generators[object] = object.state
	if object is Node2D or object is Control:
		_places[object] = [object.position, object.visible, object.rotation, object.scale]
	if object.get_script():
		_variables[object] = inst_to_dict(object)
		_keep_all(_variables[object].values(), depth + 1)
		if object is Node and World.level.is_ancestor_of(object):
			_keep_all(object.get_children().filter(func(child: Node) -> bool: return child.get_script() != null), depth + 1)
