class_name Boss
extends KilnBoss
## Shows a health bar, and fights harder in each phase. Rules on phase_changed can do the rest.
## @needs Health
## @team enemy
## @audit not_player

## The health bar appears when the player is this close, with no wall between them. @audit
@export_range(0, 200, 0.1) var wake_radius: float = 14.0


func _tick(_delta: float) -> void:
	if not is_awake:
		_wake_within(wake_radius)
