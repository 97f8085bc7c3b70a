extends RefCounted
## Replaces the running game with a new build of it, and carries play over. If not, the caller must open a level.

const Scripts := preload("scripts.gd")

## The kinds of resource that refer to others.
const COMPOSITE: Array[String] = ["tres", "tscn"]

# Resources whose files have changed since they were read. They pile up while swaps are refused.
var _stale := {}
# What each scene or resource refers to. Finding that out means reading its file.
var _needs: Dictionary[String, PackedStringArray] = {}


## `patch` is a pack of the files that changed, and `changed` names the resources that they stand for.
## Returns "swapped"; "refused" if a script does not compile, and the old game plays on; or "failed".
func apply(carries_play: bool, tree: SceneTree, patch: String, changed: PackedStringArray) -> String:
	var play := KilnSnapshot.take() if carries_play else {}
	# Held until the new game holds them, so that only what changed is read again.
	var loaded := _loaded_resources("res://")
	var main_path := tree.current_scene.scene_file_path
	loaded.append(load(main_path))
	if not ProjectSettings.load_resource_pack(patch):
		return "failed"
	for path in changed:
		_stale[path] = true
		_needs.erase(path)
	tree.call_group("swap_listeners", "before_swap", PackedStringArray(_stale.keys()))
	# At once, because a script can be recompiled safely only while it has no instances.
	tree.current_scene.free()
	var scripts := Scripts.new(_stale_of_kind("gd"), loaded)
	var compiled := scripts.recompile()
	if compiled:
		loaded.append_array(_refresh(loaded))
	elif not scripts.roll_back():
		return "failed"
	var main := (load(main_path) as PackedScene).instantiate()
	Game.opens_on_title = carries_play and play.phase == "title"
	tree.root.add_child(main)
	Game.opens_on_title = true
	tree.current_scene = main
	GameState.phase = "title"
	if carries_play:
		KilnSnapshot.restore(play)
	return "swapped" if compiled else "refused"


func _loaded_resources(folder: String) -> Array[Resource]:
	var found: Array[Resource] = []
	for file in DirAccess.get_files_at(folder):
		var resource := ResourceLoader.get_cached_ref(folder.path_join(file.trim_suffix(".import").trim_suffix(".remap")))
		if resource != null:
			found.append(resource)
	for inner in DirAccess.get_directories_at(folder):
		if inner != "addons" and not inner.begins_with("."):
			found.append_array(_loaded_resources(folder.path_join(inner)))
	return found


func _stale_of_kind(extension: String) -> Array:
	return _stale.keys().filter(func(path: String) -> bool: return path.get_extension() == extension)


## Reads again whatever is stale, and whatever refers to that. Returns the new resources, for the caller to hold.
func _refresh(loaded: Array[Resource]) -> Array[Resource]:
	var fresh: Array[Resource] = []
	var seen := {}
	for path: String in loaded.map(func(resource: Resource) -> String: return resource.resource_path):
		_refresh_one(path, seen, fresh)
	_stale.clear()
	return fresh


func _refresh_one(path: String, seen: Dictionary, fresh: Array[Resource]) -> void:
	if seen.has(path) or path.get_extension() == "gd" or not ResourceLoader.has_cached(path):
		return
	seen[path] = true
	var exists := ["", ".import", ".remap"].any(func(suffix: String) -> bool: return FileAccess.file_exists(path + suffix))
	if exists and path.get_extension() in COMPOSITE:
		if not _needs.has(path):
			_needs[path] = ResourceLoader.get_dependencies(path)
		for needed in _needs[path]:
			_refresh_one(needed, seen, fresh)
			if _stale.has(needed):
				_stale[path] = true
	if not _stale.has(path):
		return
	ResourceLoader.get_cached_ref(path).resource_path = ""
	if exists:
		# Not CACHE_MODE_REPLACE: it reuses the parts of a resource, and a tile set keeps some of its old values.
		var resource := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		if resource != null:
			resource.resource_path = ""  # Or the engine would see no change, and not cache it.
			resource.take_over_path(path)
			fresh.append(resource)
