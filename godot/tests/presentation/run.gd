extends Node
## A driver that runs every test_ method in cases/, or in the folder `--cases`, and prints as the other runner does.

var _cases: String = Game.options.get("cases", "res://tests/presentation/cases")


func _ready() -> void:
	Game.manual = false
	for file in DirAccess.get_files_at(_cases):
		var script: Script = load(_cases.path_join(file))
		for method: Dictionary in script.get_script_method_list():
			if method.name.begins_with("test_"):
				var case: Node = script.new()
				print("CASE %s.%s" % [file.get_basename(), method.name])
				add_child(case)
				await get_tree().process_frame
				await case.call(method.name)
				case.free()
	print("CASE end")
	get_tree().quit()
