extends RefCounted
## Copies the variables of any script's object as plain values, and puts them into the same object of another build.
##
## It compares three values: what a variable started as, what play made of it, and what it starts as in the new build.
## Play's value is kept if play changed it. So a cooldown survives, and a number worked out from a parameter follows
## the edit. One of these serves one build, since it remembers things about scripts.

const ADDON := "res://addons/"
const START := &"kiln_start"
const OWNER := &"kiln_owner"
## Objects inside objects are followed this far, which also ends circles.
const DEEPEST := 4
## Stands for what cannot be copied, such as a Callable or a texture. A variable that holds one is left as it is.
const OPAQUE := "@opaque"

var _parameters: Dictionary[Script, Array] = {}
var _sources: Dictionary[Script, int] = {}
var _met_object := false
var _met_opaque := false


## Notes how an object starts. It is on the way of every swap and every shot, so the work is put off where it can be.
func note_start(object: Object, skipped: Array = []) -> void:
	var start := {"skipped": skipped, "raw": _raw(object, skipped).duplicate(true)}
	object.set_meta(START, start)
	if not object.get_script().resource_path.begins_with(ADDON):
		_start_of(object)  # It may hold objects of its own, which change in place.


## Lets others refer to an object that a node holds in one of its variables.
func note_owner(object: Object, node: Node, variable: String) -> void:
	object.set_meta(OWNER, [node.get_instance_id(), variable])


## `start`, and the `changed` variables. It is the same Dictionary as last time if nothing has changed since.
func take(object: Object) -> Dictionary:
	var start := _start_of(object)
	var raw := _raw(object, start.skipped)
	var bytes := var_to_bytes(raw.values())
	if start.get("bytes") == bytes and not start.holds_objects:
		return start.taken
	var changed := {}
	var first: Dictionary = start.raw
	for key: StringName in raw:
		var value: Variant = raw[key]
		if start.holds_objects or typeof(value) != typeof(first[key]) or value != first[key]:
			_met_object = false
			value = plain(value)
			start.holds_objects = start.holds_objects or _met_object
			if not same(value, start.plain[key]):
				changed[key] = value
	start.bytes = bytes
	start.taken = {"start": start.plain, "changed": changed, "source": _source_of(object.get_script())}
	return start.taken


## The values of its exported variables.
func parameters_of(object: Object) -> Dictionary:
	var script: Script = object.get_script()
	if not _parameters.has(script):
		_parameters[script] = []
		for property in script.get_script_property_list():
			if property.usage & PROPERTY_USAGE_EDITOR and property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
				_parameters[script].append(StringName(property.name))
	var found := {}
	for key: StringName in _parameters[script]:
		found[key] = plain(object.get(key))
	return found


## The parameters that start as something else than they did.
func edits(object: Object, saved: Dictionary) -> Dictionary:
	var start: Dictionary = _start_of(object).plain
	var keys := parameters_of(object).keys().filter(func(key: StringName) -> bool: return key in start)
	return differences(saved.start, _only(start, keys))


## What the object's variables should be. With `as_it_was`, how it starts now is not asked: it was made in the middle
## of play, and a second making may give other values for no better reason than the time or the dice.
func wanted(object: Object, saved: Dictionary, as_it_was := false) -> Dictionary:
	var fresh: Dictionary = _start_of(object).plain
	var values := fresh.duplicate()
	as_it_was = as_it_was and saved.source == _source_of(object.get_script())
	for key: StringName in fresh:
		if saved.changed.has(key):
			var played: Variant = saved.changed[key]
			var by_name: bool = key == &"vars" and played is Dictionary and fresh[key] is Dictionary
			values[key] = merged(saved.start[key], played, fresh[key]) if by_name and not as_it_was else played
		elif as_it_was and saved.start.has(key):
			values[key] = saved.start[key]
	return values


## Sets those that differ, and says whether any did. A variable that the object no longer has is left out.
func put(object: Object, values: Dictionary) -> bool:
	var raw := _raw(object, [])
	var any := false
	for key: StringName in values:
		if raw.has(key) and not same(plain(raw[key]), values[key]):
			any = _put_one(object, key, raw[key], values[key]) or any
	return any


## The value with no objects in it. Nodes are named by their place in the level.
func plain(value: Variant, depth := 0) -> Variant:
	var type := typeof(value)
	if type < TYPE_RID:
		return value
	if type == TYPE_OBJECT:
		return _plain_object(value, depth) if is_instance_valid(value) else null
	if type == TYPE_DICTIONARY:
		var copy := {}
		for key: Variant in value:
			copy[plain(key, depth)] = plain(value[key], depth)
		return copy
	if type == TYPE_ARRAY and not (value.is_typed() and value.get_typed_builtin() < TYPE_RID):
		return value.map(plain.bind(depth))
	return value.duplicate() if type >= TYPE_ARRAY else {OPAQUE: 0}


## The reverse of plain(), in the level that is open. An object of the game's own is filled into `present` if it can be.
func revived(value: Variant, present: Variant = null) -> Variant:
	if value is Array and not value.is_typed():
		return value.map(revived)
	if value is not Dictionary:
		return value.duplicate() if typeof(value) >= TYPE_ARRAY else value
	if value.has(OPAQUE):
		_met_opaque = true
		return null
	if value.has("@node"):
		var node := World.level.get_node_or_null(value["@node"])
		return node.get(value["@in"]) if node and value.has("@in") else node
	if value.has("@dice"):
		var dice: RandomNumberGenerator = present if present is RandomNumberGenerator else RandomNumberGenerator.new()
		dice.state = value["@dice"]
		return dice
	if value.has("@object"):
		return _revived_object(value, present)
	var copy := {}
	for key: Variant in value:
		copy[revived(key)] = revived(value[key])
	return copy


## The same comparison as in wanted(), for variables that are kept by name in a Dictionary.
static func merged(start: Dictionary, played: Dictionary, fresh: Dictionary) -> Dictionary:
	var values := played.merged(fresh)
	for key: Variant in fresh:
		if start.has(key) and not played.has(key):
			values.erase(key)
		elif start.has(key) and same(start[key], played[key]):
			values[key] = fresh[key]
	return values


## The entries of `fresh` that `old` does not have like that.
static func differences(old: Dictionary, fresh: Dictionary) -> Dictionary:
	return _only(fresh, fresh.keys().filter(func(key: Variant) -> bool: return not same(old.get(key), fresh[key])))


static func same(one: Variant, other: Variant) -> bool:
	return typeof(one) == typeof(other) and one == other


static func _only(values: Dictionary, keys: Array) -> Dictionary:
	var found := {}
	for key: Variant in keys:
		found[key] = values[key]
	return found


## As they are stored, past any getter.
func _raw(object: Object, skipped: Array) -> Dictionary:
	var raw := inst_to_dict(object)
	raw.erase("@path")
	raw.erase("@subpath")
	for key: StringName in skipped:
		raw.erase(key)
	if object is Node2D:
		raw[&"position"] = object.position
		raw[&"rotation"] = object.rotation
		raw[&"visible"] = object.visible
	return raw


func _start_of(object: Object) -> Dictionary:
	if not object.has_meta(START):
		note_start(object)
	var start: Dictionary = object.get_meta(START)
	if not start.has("plain"):
		_met_object = false
		start.plain = plain(start.raw)
		start.holds_objects = _met_object
	return start


func _source_of(script: Script) -> int:
	if not _sources.has(script):
		_sources[script] = script.source_code.hash()
	return _sources[script]


func _plain_object(object: Object, depth: int) -> Variant:
	if object is Node:
		return {"@node": World.level.get_path_to(object)} if World.level.is_ancestor_of(object) else {OPAQUE: 0}
	if object.has_meta(OWNER):
		var node: Node = instance_from_id(object.get_meta(OWNER)[0])
		return {"@node": World.level.get_path_to(node), "@in": object.get_meta(OWNER)[1]} if node else null
	if object is RandomNumberGenerator and object != World.rng:
		_met_object = true
		return {"@dice": object.state}
	var script := object.get_script() as GDScript
	if script and object is not Resource and depth < DEEPEST and not script.resource_path.begins_with(ADDON):
		var fields := inst_to_dict(object)
		if fields:
			_met_object = true
			return {"@object": [fields["@path"], fields["@subpath"]], "@has": plain(_raw(object, []), depth + 1)}
	return {OPAQUE: object.get_instance_id()}


func _revived_object(value: Dictionary, present: Variant) -> Object:
	var path: String = value["@object"][0]
	var inner: NodePath = value["@object"][1]
	var script: Variant = load(path) if ResourceLoader.exists(path) else null
	for index in inner.get_name_count():
		script = script.get_script_constant_map().get(inner.get_name(index)) if script is GDScript else null
	if script is not GDScript:
		_met_opaque = true
		return null
	var is_there: bool = is_instance_valid(present) and present.get_script() == script
	# Unlike new(), this does not call an _init() that may want arguments.
	var object: Object = present if is_there else dict_to_inst({"@path": path, "@subpath": inner})
	var met_before := _met_opaque
	put(object, value["@has"])
	_met_opaque = met_before
	return object


func _put_one(object: Object, key: StringName, present: Variant, wanted_value: Variant) -> bool:
	_met_opaque = false
	var value: Variant = revived(wanted_value, present if is_instance_valid(present) else null)
	if _met_opaque:
		return false
	if typeof(value) == typeof(present) and typeof(value) in [TYPE_ARRAY, TYPE_DICTIONARY] and present.is_typed():
		var typed: Variant = present.duplicate()
		typed.assign(value)
		value = typed
	object.set(key, value)
	return true
