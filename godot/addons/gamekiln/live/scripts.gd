extends RefCounted
## Recompiles a game's rules and components in place. Loading a pack does not: the engine keeps a script for good.

const COMPONENTS := "res://components/"

var _paths: Array
var _old_sources: Dictionary[GDScript, String] = {}


func _init(changed: Array, loaded: Array[Resource]) -> void:
	_paths = changed.filter(FileAccess.file_exists)
	# A component that extends or names a changed one has that one's constants and layout compiled in.
	if _paths.any(func(path: String) -> bool: return path.begins_with(COMPONENTS)):
		for resource in loaded:
			if resource.resource_path.begins_with(COMPONENTS) and resource.resource_path not in _paths:
				_paths.append(resource.resource_path)
	_paths.sort_custom(func(one: String, other: String) -> bool: return _depth(one) < _depth(other))


## Whether all of them compile. The engine prints why not.
func recompile() -> bool:
	for path: String in _paths:
		var script: GDScript = ResourceLoader.get_cached_ref(path)
		if script == null:
			script = load(path)
			if script == null or not (script.can_instantiate() or script.is_abstract()):
				return false
		else:
			_old_sources[script] = script.source_code
			if not _compile(script, FileAccess.get_file_as_string(path)):
				return false
	return true


## Whether the scripts are as they were again.
func roll_back() -> bool:
	for script: GDScript in _old_sources:
		if not _compile(script, _old_sources[script]):
			return false
	return true


func _compile(script: GDScript, source: String) -> bool:
	script.source_code = source
	return script.reload(true) == OK


## How many scripts it extends, so that bases can go first.
func _depth(path: String) -> int:
	var depth := 0
	var script: Script = ResourceLoader.get_cached_ref(path)
	while script != null:
		depth += 1
		script = script.get_base_script()
	return depth
