extends RefCounted
## Notes what happens in a run and describes how it ends, as values that JSON can hold. It knows no kit.

## A long run keeps this many events from its start, and as many from its end.
const EVENTS_AT_EACH_END: int = 500
const MAX_DEPTH: int = 8
const STATE_SIGNALS: Array[StringName] = [
	&"level_started",
	&"score_changed",
	&"lives_changed",
	&"var_changed",
	&"item_changed",
	&"timer_finished",
	&"menu_chosen",
	&"menu_closed",
	&"game_won",
	&"game_lost",
]
const GAME_SIGNALS: Dictionary[StringName, String] = {
	&"level_finished": "level_finished", &"message_requested": "message", &"sound_requested": "sound"
}

## By the name of a built-in component: its documented `values` and `signals`. Of any other, all that is public counts.
var _documented: Dictionary
var _members: Dictionary[Script, Dictionary] = {}
var _connections: Array[Array] = []
var _entities: Array[int] = []
var _events: Array[Dictionary] = []
var _events_from: int
var _count: int = 0
## Events of `_recent_tick` that only one of the world and a component has told of, by entity, name and which it was.
var _recent: Dictionary[Array, Dictionary] = {}
var _recent_tick: int = -1


func _init(documented: Dictionary, events_from: int) -> void:
	_documented = documented
	_events_from = events_from


## Call it before the level is loaded, so that it hears of each event before the rules do.
func start(tree: SceneTree) -> void:
	_connect(tree.node_added, _on_node_added)
	_connect(World.happened, _on_happened)
	for signal_name: StringName in STATE_SIGNALS:
		_listen(GameState, signal_name, signal_name)
	for signal_name: StringName in GAME_SIGNALS:
		_listen(Game, signal_name, GAME_SIGNALS[signal_name])


func stop() -> void:
	for connection: Array in _connections:
		connection[0].disconnect(connection[1])
	_connections.clear()


func state() -> Dictionary:
	var found: Dictionary = plain(Game.state().merged({"vars": GameState.vars, "items": GameState.items}))
	found["waiting"] = World.dialogue != null
	found["entities"] = _entities.filter(is_instance_id_valid).map(instance_from_id).map(_describe)
	var turn: int = (_count - EVENTS_AT_EACH_END) % EVENTS_AT_EACH_END if _count > _events.size() else 0
	var later: Array[Dictionary] = _events.slice(EVENTS_AT_EACH_END)
	found["events"] = _events.slice(0, EVENTS_AT_EACH_END) + later.slice(turn) + later.slice(0, turn)
	found["events_left_out"] = _count - _events.size()
	return found


# gdlint: disable=max-returns
func plain(value: Variant, depth: int = 0) -> Variant:
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_STRING:
			return value
		TYPE_FLOAT:
			if not is_finite(value):
				return null
			return type_convert(value, TYPE_INT) if value == floorf(value) and absf(value) <= KilnValue.LIMIT else value
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [plain(value.x), plain(value.y)]
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return [plain(value.x), plain(value.y), plain(value.z)]
		TYPE_COLOR:
			return KilnTables.as_value(value)
		TYPE_OBJECT:
			return _identity(value) if is_instance_valid(value) and World.is_entity(value) else null
		TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID:
			return null
	if typeof(value) < TYPE_DICTIONARY:
		return str(value)
	if depth >= MAX_DEPTH:
		return null
	if value is not Dictionary:
		return Array(value).map(plain.bind(depth + 1))
	var found: Dictionary = {}
	for key: Variant in value:
		found[KilnValue.text(key) if typeof(key) == TYPE_OBJECT else str(key)] = plain(value[key], depth + 1)
	return found


func _identity(entity: Node) -> Dictionary:
	return {"kind": entity.kind, "id": entity.get(&"id")}


func _describe(entity: Node) -> Dictionary:
	var found: Dictionary = _identity(entity)
	var at: Array = plain(entity.position)
	for axis: int in at.size():
		found["xyz"[axis]] = at[axis]
	for axis: String in ["column", "row"] if at.size() == 2 else []:
		found[axis] = plain(World.coordinate(entity, axis))
	found["name"] = entity.get(&"placement_name") if entity.get(&"placement_name") else null
	found["tags"] = Game.main.tags.keys().filter(func(tag: String) -> bool: return entity.kind in Game.main.tags[tag])
	found["alive"] = entity.get(&"alive") != false
	if &"velocity" in entity:
		found["velocity"] = plain(entity.velocity)
	found["vars"] = plain(entity.vars) if &"vars" in entity else {}
	found["components"] = {}
	for part: Node in entity.get_children():
		if _is_component(part):
			var values: Dictionary = {}
			for member: String in _members_of(part)["values"]:
				values[member] = plain(part.get(member))
			found["components"][_name_of(part)] = values
	return found


func _is_component(node: Node) -> bool:
	return &"host" in node and World.is_entity(node.get_parent())


## A game's own component that has a built-in's name has a _ after it.
func _name_of(part: Node) -> String:
	return String(part.name).trim_suffix("_")


func _members_of(part: Node) -> Dictionary:
	var script: Script = part.get_script()
	if not _members.has(script):
		var values: Array = []
		for each: Dictionary in script.get_script_property_list():
			if each["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE and each["name"] != "host" and each["name"][0] != "_":
				values.append(each["name"])
		var signals: Array = script.get_script_signal_list().filter(
			func(each: Dictionary) -> bool: return each["name"][0] != "_"
		)
		if _documented.has(part.name):
			values = _documented[part.name]["values"]
			signals = signals.filter(
				func(each: Dictionary) -> bool: return each["name"] in _documented[part.name]["signals"]
			)
		_members[script] = {"values": values, "signals": signals}
	return _members[script]


func _on_node_added(node: Node) -> void:
	if World.is_entity(node):
		if _entities.size() % 1024 == 1023:
			_entities.assign(_entities.filter(is_instance_id_valid))
		if not _entities.has(node.get_instance_id()):
			_entities.append(node.get_instance_id())
	elif _is_component(node):
		for each: Dictionary in _members_of(node)["signals"]:
			node.connect(each["name"], _relay(each["name"], each["args"], node))


func _on_happened(what: StringName, entity: Node, details: Dictionary) -> void:
	_note(what, entity, null, details)


func _connect(source: Signal, handler: Callable) -> void:
	source.connect(handler)
	_connections.append([source, handler])


func _listen(emitter: Node, signal_name: StringName, event: String) -> void:
	for each: Dictionary in emitter.get_script().get_script_signal_list():
		if each["name"] == signal_name:
			_connect(Signal(emitter, signal_name), _relay(event, each["args"], null))


func _relay(event: String, arguments: Array, part: Node) -> Callable:
	return func(...values: Array) -> void:
		var details: Dictionary = {}
		for index: int in mini(arguments.size(), values.size()):
			details[arguments[index]["name"]] = values[index]
		_note(event, part.get_parent() if part else null, part, details)


func _note(event: String, entity: Node, part: Node, details: Dictionary) -> void:
	if _connections.is_empty() or Game.tick < _events_from:
		return
	var noted: Dictionary = {"tick": Game.tick, "event": event, "entity": plain(entity), "details": plain(details)}
	if entity:
		if _recent_tick != Game.tick:
			_recent_tick = Game.tick
			_recent.clear()
		# The world and a component often tell of the same thing, and that is one event.
		var twin: Array = [entity.get_instance_id(), event, part == null]
		if _recent.has(twin):
			_recent[twin]["details"].merge(noted["details"])
			_recent.erase(twin)
			return
		_recent[[entity.get_instance_id(), event, part != null]] = noted
	if _events.size() < 2 * EVENTS_AT_EACH_END:
		_events.append(noted)
	else:
		_events[EVENTS_AT_EACH_END + _count % EVENTS_AT_EACH_END] = noted
	_count += 1
