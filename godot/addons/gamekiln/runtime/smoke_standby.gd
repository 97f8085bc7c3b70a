extends Node
## The main scene of an engine that is started ahead of a smoke run. It waits for the game's pack, then opens it.

const POLL_MILLISECONDS: int = 4

## Where the pack will appear.
@export var pack: String = ""
## What to compile meanwhile, from the last.
@export var scripts: Array = []

var _compiled: Array[Script] = []


func _ready() -> void:
	while not FileAccess.file_exists(pack):
		if scripts:
			_compiled.append(load(scripts.pop_back()))
		else:
			OS.delay_msec(POLL_MILLISECONDS)
	ProjectSettings.load_resource_pack(pack)
	# This node stays in the tree, and with it the scripts that it has compiled.
	get_tree().root.add_child.call_deferred(load("res://main.tscn").instantiate())
