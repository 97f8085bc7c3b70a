extends "replay_player.gd"
## Starts in the replay's level, and leaves the playing to a person. Their saved progress is not touched.


func _begin() -> void:
	_segment = 0
	Game.new_run(_replay["segments"][0]["level"])
