extends Node
## A driver that runs every test_ method in cases/, and prints as the runner of the other cases does.

const CASES := "res://tests/presentation/cases"


func _ready() -> void:
	Game.manual = false
	for file in DirAccess.get_files_at(CASES):
		var script: Script = load(CASES.path_join(file))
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
