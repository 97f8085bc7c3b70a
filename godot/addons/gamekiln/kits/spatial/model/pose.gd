class_name KilnPose
extends RefCounted
## How a model stands.

var radius: float = 0.0


func _init(_key: String, _scale: float, _turn: float) -> void:
	pass
