class_name PlayerInput
extends Component
## Makes this a player: movement and the weapon follow the controls. Exactly one entity has it for each player.
## @body character
## @team player
## @audit

## Whose controls it follows. The second player has keys of their own, and the second gamepad. @audit fixed added
@export_range(1, 2) var player: int = 1

var _weapon: Component
var _jump_was_held: bool = false
var _dash_was_held: bool = false
var _last_tick: int = 0


func _setup() -> void:
	_weapon = sibling(&"Weapon")
	_last_tick = Game.tick
	# In a room, buttons may be held from the room before.
	_jump_was_held = Game.frame.of_player(player).jump
	_dash_was_held = Game.frame.of_player(player).dash


func _tick(_delta: float) -> void:
	var frame: KilnInputFrame = Game.frame.of_player(2) if host.player_number == 2 else Game.frame
	var motion: KilnMotion = host.motion
	# The press that closed a dialogue is not a jump.
	var resumed: bool = Game.tick > _last_tick + 1
	_last_tick = Game.tick
	motion.move = frame.move
	motion.jump_held = frame.jump
	if frame.jump and not _jump_was_held and not resumed:
		motion.jump_requested = true
	if frame.dash and not _dash_was_held and not resumed:
		motion.dash_requested = true
	_jump_was_held = frame.jump
	_dash_was_held = frame.dash
	if _weapon:
		_weapon.set(&"trigger_held", frame.fire)
