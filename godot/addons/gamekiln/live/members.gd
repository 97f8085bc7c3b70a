extends RefCounted
## Copies the variables of any script's object as plain values, and puts them into the same object of another build.
##
## It compares three values: what a variable started as, what play made of it, and what it starts as in the new build.
## Play's value is kept if play changed it. So a cooldown survives, and a number worked out from a parameter follows
## the edit. One of these serves one build, since it remembers things about scripts.


## What is known of one object. It is kept in the object itself, so that it goes when that does.
class Seen:
	var reader: Reader
	## A copy of what the reader last gave.
	var raw: Array
	## What take() last gave. Empty until it is needed.
	var taken: Array
	## Whether it holds objects that can change while its own variables do not.
	var holds_objects: bool


## The places in what take() gives.
enum { KEYS, SOURCE, START, NOW }

const Reader := preload("reader.gd")
const ADDON := "res://addons/"
const SEEN := &"kiln_seen"
const OWNER := &"kiln_owner"
## Objects inside objects are followed this far, which also ends circles.
const DEEPEST := 4
## Stands for what cannot be copied, such as a Callable or a texture. A variable that holds one is left as it is.
const OPAQUE := "@opaque"

## By path. No swap changes these scripts.
static var _built_in_readers: Dictionary[String, Reader] = {}

## By class: the variables that are left out.
var skipped := {}

var _readers: Dictionary[Script, Reader] = {}
var _met_object := false
var _met_opaque := false


## Notes how an object starts. It is on the way of every swap and every shot, so the work is put off where it can be.
func note_start(object: Object) -> Seen:
	var seen := Seen.new()
	seen.reader = _reader_of(object)
	seen.raw = seen.reader.read(object).duplicate(true)
	object.set_meta(SEEN, seen)
	if not seen.reader.is_built_in:
		_take_start(seen)  # It may hold objects of its own, which change in place.
	return seen


## Lets others refer to an object that a node holds in one of its variables.
func note_owner(object: Object, node: Node, variable: String) -> void:
	object.set_meta(OWNER, [node.get_instance_id(), variable])


## Its variables as plain values, for unpacked(). It is the same Array as last time if nothing has changed since.
func take(object: Object) -> Array:
	var seen := _seen(object)
	var raw := seen.reader.read(object)
	if seen.holds_objects or raw != seen.raw:
		var last := seen.taken
		var copy := raw.duplicate(true)
		_met_object = false
		for index in seen.reader.deep:
			var is_new := seen.holds_objects or not same(raw[index], seen.raw[index])
			raw[index] = plain(raw[index]) if is_new else last[NOW][index]
		seen.holds_objects = seen.holds_objects or _met_object
		seen.raw = copy
		seen.taken = [last[KEYS], last[SOURCE], last[START], raw]
	return seen.taken


## What take() gave, as the variables at the `start`, those that play `changed`, and the script's `source`.
static func unpacked(taken: Array) -> Dictionary:
	var start := {}
	var changed := {}
	for index: int in taken[KEYS].size():
		start[taken[KEYS][index]] = taken[START][index]
		if not same(taken[START][index], taken[NOW][index]):
			changed[taken[KEYS][index]] = taken[NOW][index]
	return {"start": start, "changed": changed, "source": taken[SOURCE]}


## The values of its exported variables.
func parameters_of(object: Object) -> Dictionary:
	var found := {}
	for key in _reader_of(object).parameters:
		found[key] = plain(object.get(key))
	return found


## The parameters that start as something else than they did.
func edits(object: Object, saved: Dictionary) -> Dictionary:
	var seen := _seen(object)
	var found := {}
	for key in seen.reader.parameters:
		var fresh: Variant = seen.taken[START][seen.reader.keys.find(key)]
		if not same(saved.start.get(key), fresh):
			found[key] = fresh
	return found


## What the object's variables should be. With `as_it_was`, how it starts now is not asked: it was made in the middle
## of play, and a second making may give other values for no better reason than the time or the dice.
func wanted(object: Object, saved: Dictionary, as_it_was := false) -> Dictionary:
	var now := unpacked(_seen(object).taken)
	var fresh: Dictionary = now.start
	as_it_was = as_it_was and saved.source == now.source
	var values := fresh.merged(saved.start, true) if as_it_was else fresh.duplicate()
	values.merge(saved.changed, true)
	var by_name := [saved.start.get(&"vars"), saved.changed.get(&"vars"), fresh.get(&"vars")]
	if not as_it_was and by_name.all(func(each: Variant) -> bool: return each is Dictionary):
		values[&"vars"] = merged(by_name[0], by_name[1], by_name[2])
	return values


## Sets those that differ, and says whether any did. A variable that the object no longer has is left out.
func put(object: Object, values: Dictionary) -> bool:
	var raw := Reader.stored(object)
	var any := false
	for key: StringName in values:
		var present: Variant = raw.get(key)
		if not is_same(present, values[key]) and raw.has(key) and not same(plain(present), values[key]):
			any = _put_one(object, key, present, values[key]) or any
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
	var found := {}
	for key: Variant in fresh:
		if not same(old.get(key), fresh[key]):
			found[key] = fresh[key]
	return found


static func same(one: Variant, other: Variant) -> bool:
	return typeof(one) == typeof(other) and one == other


func _seen(object: Object) -> Seen:
	var seen: Seen = object.get_meta(SEEN) if object.has_meta(SEEN) else note_start(object)
	if seen.taken.is_empty():
		_take_start(seen)
	return seen


func _take_start(seen: Seen) -> void:
	var start := seen.raw.duplicate()
	_met_object = false
	for index in seen.reader.deep:
		start[index] = plain(start[index])
	seen.holds_objects = _met_object
	seen.taken = [seen.reader.keys, seen.reader.source, start, start]


func _reader_of(object: Object) -> Reader:
	var script: Script = object.get_script()
	if not _readers.has(script):
		var path := script.resource_path
		if path.begins_with(ADDON) and not _built_in_readers.has(path):
			_built_in_readers[path] = Reader.new(object, skipped, true)
		_readers[script] = _built_in_readers[path] if path.begins_with(ADDON) else Reader.new(object, skipped, false)
	return _readers[script]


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
			var made_by := [fields["@path"], fields["@subpath"]]
			fields.erase("@path")
			fields.erase("@subpath")
			return {"@object": made_by, "@has": plain(fields, depth + 1)}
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
