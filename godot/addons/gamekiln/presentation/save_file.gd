class_name KilnSaveFile
extends RefCounted
## The player's settings, best score and progress. A file that cannot be used is never written over.

const FORMAT := 1
const VOLUME_STEPS := 10

var sound_volume := 8
var music_volume := 6
var muted := false
## Less shake, and no flashing.
var calm := false
var best_score := 0
## What KilnSnapshot.progress gave when the last level began; empty when there is nothing to continue.
var progress := {}
## The buttons that the player has changed, as KilnBindings.chosen. A save may lack them, so its format is still 1.
var bindings := {}
## For the level select, by the name of each level that was reached: whether it was `finished`, and the `start` that
## the player last brought to it. A save need not have this.
var levels := {}
## What the title screen should tell the player about the file.
var notice := ""

var _path: String


## With no path, nothing is read or written.
func _init(path := "") -> void:
	_path = path
	if path.is_empty() or not FileAccess.file_exists(path):
		return
	var json := JSON.new()
	var parsed := json.parse(FileAccess.get_file_as_string(path)) == OK and json.data is Dictionary
	var saved: Dictionary = json.data if parsed else {}
	if _is_newer(saved, FORMAT) or _is_newer(saved.get("progress"), KilnSnapshot.PROGRESS_FORMAT):
		_path = ""
		notice = KilnUi.word("save_newer")
	elif not _read(saved):
		_set_aside()


func store() -> void:
	if _path.is_empty():
		return
	var draft := _path + ".new"
	var file := FileAccess.open(draft, FileAccess.WRITE)
	var fields := _fields().merged({"bindings": bindings} if bindings else {}).merged({"levels": levels} if levels else {})
	var written := file != null and file.store_string(JSON.stringify(fields, "\t"))
	if file:
		file.close()
	if not written or DirAccess.rename_absolute(draft, _path) != OK:
		notice = KilnUi.word("save_failed")


func is_finished(level: String) -> bool:
	return levels.get(level, {}).get("finished", false)


## A level after a finished one is open too, since a new version of the game may have added it.
func is_open(level: String) -> bool:
	var names := Game.main.starts()
	var index := names.find(level)
	return Game.main.look.level_select == "all" or index == 0 or levels.has(level) or is_finished(names[index - 1])


## What the level select starts a level with. A player who came with one life left gets a full set.
func start_of(level: String) -> Dictionary:
	var start: Dictionary = levels.get(level, {}).get("start", {}).duplicate(true)
	start["lives"] = maxi(start.get("lives", 0), Game.main.lives)
	return start


func note_level(level: String, facts: Dictionary) -> void:
	levels.get_or_add(level, {}).merge(facts, true)


## A save from before the game had a level select tells only how far the player got.
func infer_levels() -> void:
	var names := Game.main.starts()
	var reached := names.find(Game.main.start_for(progress.get("level", "")))
	if levels.is_empty() and reached >= 0:
		for level: String in names.slice(0, reached):
			note_level(level, {"finished": true})
		note_level(names[reached], {"start": progress.duplicate(true)} if names[reached] == progress.level else {})


func _is_newer(saved: Variant, known: int) -> bool:
	return saved is Dictionary and saved.get("format") is float and saved.format > known


func _fields() -> Dictionary:
	return {
		"format": FORMAT,
		"sound_volume": sound_volume,
		"music_volume": music_volume,
		"muted": muted,
		"calm": calm,
		"best_score": best_score,
		"progress": progress,
	}


func _read(saved: Dictionary) -> bool:
	var expected := _fields()
	for key: String in expected:
		if typeof(saved.get(key)) != (TYPE_FLOAT if expected[key] is int else typeof(expected[key])):
			return false
	if saved.progress and not (saved.progress.get("level") is String and _is_start(saved.progress)):
		return false
	var noted: Variant = saved.get("levels", {})
	if not (noted is Dictionary and noted.values().all(_is_level)):
		return false
	levels = noted
	sound_volume = clampi(saved.sound_volume, 0, VOLUME_STEPS)
	music_volume = clampi(saved.music_volume, 0, VOLUME_STEPS)
	muted = saved.muted
	calm = saved.calm
	best_score = saved.best_score
	progress = saved.progress
	_read_bindings(saved.get("bindings"))
	return true


## One that makes no sense is back at its default. That is no reason to lose the progress.
func _read_bindings(saved: Variant) -> void:
	for action: String in saved if saved is Dictionary else {}:
		for slot: String in saved[action] if saved[action] is Dictionary else {}:
			var buttons: Variant = saved[action][slot]
			if buttons is Array and buttons.all(func(button: Variant) -> bool: return button is String):
				bindings.get_or_add(action, {})[slot] = buttons


func _is_level(saved: Variant) -> bool:
	return (
		saved is Dictionary
		and saved.get("finished", false) is bool
		and (not saved.has("start") or _is_start(saved.start))
	)


func _is_start(saved: Variant) -> bool:
	return (
		saved is Dictionary
		and saved.get("score") is float
		and saved.get("lives") is float
		and saved.get("vars") is Dictionary
		and saved.get("items") is Dictionary
		and saved.items.values().all(func(count: Variant) -> bool: return count is float)
	)


func _set_aside() -> void:
	var number := 1
	while FileAccess.file_exists("%s.damaged%d" % [_path, number]):
		number += 1
	var kept := "%s.damaged%d" % [_path, number]
	notice = KilnUi.word("save_set_aside", {"file": kept.get_file()})
	if DirAccess.rename_absolute(_path, kept) != OK:
		_path = ""
		notice = KilnUi.word("save_unreadable")
