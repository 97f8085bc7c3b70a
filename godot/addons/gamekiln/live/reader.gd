extends RefCounted
## Reads all the variables of one script's objects into an Array.
##
## For Gamekiln's own scripts it compiles a function that names each, which is twice as fast as inst_to_dict().
## A game's scripts get the slow way, since that calls no getter.

const OF_NODES: Array[StringName] = [&"position", &"rotation", &"visible"]

var keys: Array[StringName] = []
## Those of them that are exported.
var parameters: Array[StringName] = []
## The indices of those that can hold more than a simple value.
var deep := PackedInt32Array()
## A hash of the script's text.
var source: int
var is_built_in: bool

var _compiled: RefCounted


func _init(object: Object, skipped_by_class: Dictionary, built_in: bool) -> void:
	is_built_in = built_in
	var skipped := []
	for type: Script in skipped_by_class:
		skipped += skipped_by_class[type] if is_instance_of(object, type) else []
	source = object.get_script().source_code.hash()
	for property: Dictionary in object.get_script().get_script_property_list():
		var is_derived := is_built_in and object.has_method("@%s_getter" % property.name)
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and not is_derived and StringName(property.name) not in skipped:
			if property.type == TYPE_NIL or property.type >= TYPE_RID:
				deep.append(keys.size())
			if property.usage & PROPERTY_USAGE_EDITOR:
				parameters.append(property.name)
			keys.append(property.name)
	if _has_place(object):
		keys.append_array(OF_NODES)
	if is_built_in:
		var script := GDScript.new()
		var each := ", ".join(keys.map(func(key: StringName) -> String: return "object." + key))
		script.source_code = "func read(object: Variant) -> Array:\n\treturn [%s]\n" % each
		script.reload()
		_compiled = script.new()


## In the order of `keys`. Arrays and objects in it are the object's own, not copies.
func read(object: Object) -> Array:
	if _compiled:
		return _compiled.read(object)
	var by_name := stored(object)
	return keys.map(func(key: StringName) -> Variant: return by_name[key])


## By name, past any getter.
static func stored(object: Object) -> Dictionary:
	var found := inst_to_dict(object)
	for key: StringName in OF_NODES if _has_place(object) else []:
		found[key] = object.get(key)
	return found


static func _has_place(object: Object) -> bool:
	return object is Node2D or object is Node3D
