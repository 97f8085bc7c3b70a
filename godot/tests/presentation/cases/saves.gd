extends "res://tests/presentation/case.gd"


func test_a_save_is_read_back() -> void:
	var save := KilnSaveFile.new("user://good.json")
	Game.new_run("hall", null, {"score": 9, "lives": 2, "vars": {"name": "Zoë"}, "items": {"key": 1}})
	save.progress = KilnSnapshot.progress()
	save.best_score = 12
	save.calm = true
	save.store()
	Game.new_run()
	var again := KilnSaveFile.new("user://good.json")
	KilnSnapshot.resume(again.progress)
	same([again.best_score, again.calm, again.notice], [12, true, ""])
	same([GameState.level, GameState.score, GameState.lives], ["hall", 9, 2])
	same([GameState.vars, GameState.items], [{"name": "Zoë"}, {"key": 1}])


func test_every_damaged_save_is_kept() -> void:
	var contents := ["", '{"format": 1, "best_sco', "[]", '{"format": 1, "best_score": "many"}']
	for index in contents.size():
		_write("user://bad.json", contents[index])
		var save := KilnSaveFile.new("user://bad.json")
		expect("could not be read" in save.notice)
		save.store()
	for index in contents.size():
		var kept := "user://bad.json.damaged%d" % (index + 1)
		same([FileAccess.file_exists(kept), FileAccess.get_file_as_string(kept)], [true, contents[index]])
	same(KilnSaveFile.new("user://bad.json").notice, "")


func test_a_newer_save_is_left_as_it_is() -> void:
	for text: String in ['{"format": 2, "slots": []}', '{"format": 1, "progress": {"format": 2}}']:
		_write("user://newer.json", text)
		var save := KilnSaveFile.new("user://newer.json")
		save.store()
		expect("newer version" in save.notice)
		same(FileAccess.get_file_as_string("user://newer.json"), text)


func _write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func test_an_item_from_a_save_looks_like_its_collectible_though_none_has_been_seen() -> void:
	var view := presentation.view
	var seen := view.item_icon("key").texture
	view._item_icons.clear()
	GameState.add_items("key", 1)
	expect(seen != null and view.item_icon("key").texture == seen)
