class_name KilnEvent
extends RefCounted
## What set a rule off. It stays safe to use after a wait, when the entities in it may be gone.

## The entity that sent the signal: `self` in a rule. Null for the game's own events, and once it is gone.
var source: Node:
	get:
		return instance_from_id(_source_id)
## Where the source is, or was. For the game's own events, where the player is, or null.
var position: Variant:
	get:
		if source:
			return source.position
		return World.avatar().position if _source_id == 0 and World.avatar() else _first_position
## The rule's place in the graph.
var path: String

var _source_id: int = 0
var _first_position: Variant
var _emitter: Script
var _signal_name: StringName
var _values: Array


func _init(sender: Node, emitter: Script, signal_name: StringName, values: Array, rule_path: String) -> void:
	if sender:
		_source_id = sender.get_instance_id()
		_first_position = sender.position
	_emitter = emitter
	_signal_name = signal_name
	_values = values
	path = rule_path


## The signal's argument of that name.
func arg(argument_name: String) -> Variant:
	for description: Dictionary in _emitter.get_script_signal_list():
		if description["name"] == _signal_name:
			for index: int in mini(description["args"].size(), _values.size()):
				if description["args"][index]["name"] == argument_name:
					return KilnValue.of(_values[index])
	return null
