class_name KilnEvent
extends RefCounted
## What set a rule off. It stays safe to use after a wait, when the entities in it may be gone.

## The entity that sent the signal: `self` in a rule. Null for the game's own events, and once it is gone.
var source: Node:
	get:
		return instance_from_id(_source_id)
## Where the source is, or was. For input, where that player or the pointer was. Else where the player is, or null.
var position: Variant:
	get:
		if source:
			return source.position
		return World.avatar().position if not _has_source and World.avatar() else _first_position
## The rule's place in the graph.
var path: String

var _source_id: int = 0
var _first_position: Variant
var _has_source: bool = false
## Looked up when one is first asked for.
var _arguments: Variant
var _emitter: Script
var _signal_name: StringName
var _values: Array


func _init(sender: Node, emitter: Script, signal_name: StringName, values: Array, rule_path: String) -> void:
	if sender:
		_has_source = true
		_source_id = sender.get_instance_id()
		_first_position = sender.position
	elif signal_name in [&"pointer_clicked", &"pointer_released"]:
		_has_source = true
		_first_position = Game.frame.pointer.position
	elif signal_name == &"terrain_broken":
		_has_source = true
		_first_position = World.middle_of(Vector2i(values[0], values[1]))
	elif signal_name in [&"action_pressed", &"action_released"] and values[-1]:
		_has_source = true
		_first_position = values[-1].position
	_emitter = emitter
	_signal_name = signal_name
	_values = values
	path = rule_path


## The event that take() describes, in the level that is now open.
static func restore(saved: Dictionary, rule_path: String) -> KilnEvent:
	var event: KilnEvent = KilnEvent.new(KilnValue.revived(saved["source"]), null, &"", [], rule_path)
	event._has_source = saved["has_source"]
	event._first_position = saved["position"]
	event._arguments = KilnValue.revived(saved["arguments"])
	return event


## As plain values.
func take() -> Dictionary:
	var facts: Dictionary = {"source": source, "has_source": _has_source, "position": _first_position}
	return KilnValue.plain(facts.merged({"arguments": _named_arguments()}))


## The signal's argument of that name.
func arg(argument_name: String) -> Variant:
	return KilnValue.of(_named_arguments().get(argument_name))


func _named_arguments() -> Dictionary:
	if _arguments == null:
		_arguments = {}
		for description: Dictionary in _emitter.get_script_signal_list():
			if description["name"] == _signal_name:
				for index: int in mini(description["args"].size(), _values.size()):
					_arguments.get_or_add(description["args"][index]["name"], _values[index])
	return _arguments
