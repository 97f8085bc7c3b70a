class_name PlayerInput
extends Component
## Makes this the player: movement and weapons follow the controls. Exactly one entity has it.
## @body character
## @team player
## @audit

## Ticks after a shot for which it goes on facing the way that the camera looks.
const AIMS_FOR: int = 20

## Whether the game is seen through its eyes.
var is_first_person: bool:
	get:
		return sibling(&"Camera") != null and sibling(&"Camera").get(&"view") == "first"

var _last_tick: int = 0
var _aims_until: int = 0


func _setup() -> void:
	_last_tick = Game.tick


func _tick(_delta: float) -> void:
	var frame := Game.frame
	var motion := host.motion
	var ahead := frame.aim.normalized() if frame.aim else Vector2.UP
	# The press that closed a dialogue is not a jump.
	var resumed := Game.tick > _last_tick + 1
	_last_tick = Game.tick
	motion.move = (-ahead.orthogonal() * frame.move.x - ahead * frame.move.y).limit_length(1.0)
	motion.jump_requested = motion.jump_requested or (frame.jump and not motion.jump_held and not resumed)
	motion.jump_held = frame.jump
	motion.dash_requested = motion.dash_requested or (frame.just_pressed(&"dash") and not resumed)
	var weapon := sibling(&"Weapon") as Weapon
	if weapon:
		weapon.trigger_held = frame.held(weapon.action)
		_aims_until = World.ticks + AIMS_FOR if weapon.trigger_held and weapon.is_armed() else _aims_until
	motion.look = ahead if is_first_person or (frame.aim and World.ticks < _aims_until) else Vector2.ZERO
