extends Node
## Runs every test_ method of every script in cases/. `-- --only=WORD` picks some.
##
## Prints `CASE script.method` before each and `FAIL reason` for each broken expectation; exits 1 if there was one.

const CASES: String = "res://tests/cases"


func _ready() -> void:
	Game.manual = true
	Game.presenting = false
	var failures: int = 0
	for file: String in DirAccess.get_files_at(CASES):
		if file.get_extension() == "gd":
			failures += _run_script(file)
	print("CASE end")
	get_tree().quit(1 if failures else 0)


func _run_script(file: String) -> int:
	var script: Script = load(CASES.path_join(file))
	var failures: int = 0
	for method: Dictionary in script.get_script_method_list():
		var case_name: String = "%s.%s" % [file.get_basename(), method["name"]]
		if method["name"].begins_with("test_") and Game.options.get("only", ".") in case_name:
			print("CASE ", case_name)
			var case: Node = script.new()
			add_child(case)
			case.call(method["name"])
			failures += case.failures
			case.free()
	return failures
