extends Node
## The main scene of an engine that is started ahead of a smoke run. It waits for the game's pack, then opens it.

const COMPONENTS: String = "res://addons/gamekiln/kits/action/components"
const POLL_MILLISECONDS: int = 4

## Where the pack will appear.
@export var pack: String = ""

var _compiled: Array[Script] = []


func _ready() -> void:
	var scripts: Array[String] = []
	for file: String in DirAccess.get_files_at(COMPONENTS):
		scripts.append(COMPONENTS.path_join(file))
	scripts.append(Game.options["driver"])
	while not FileAccess.file_exists(pack):
		if scripts:
			_compiled.append(load(scripts.pop_back()))
		else:
			OS.delay_msec(POLL_MILLISECONDS)
	ProjectSettings.load_resource_pack(pack)
	# This node stays in the tree, and with it the scripts that it has compiled.
	get_tree().root.add_child.call_deferred(load("res://main.tscn").instantiate())
