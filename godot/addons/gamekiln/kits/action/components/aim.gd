class_name Aim
extends Component
## Points the Weapon. With no mouse, stick or enemy to follow, it points the way the entity faces.
## @needs Weapon
## @audit

## What it follows. "mouse" also takes a gamepad's right stick; on anything but the player it finds a foe. @audit
@export_enum("mouse", "nearest_enemy", "movement") var mode: String = "mouse"
## Whether the entity's shape turns to match. A sprite stays upright and faces that way. @audit
@export var rotate_visual: bool = true
## The furthest that "nearest_enemy" looks. @audit
@export_range(0, 5000) var max_range: float = 600.0

var _weapon: Weapon
var _turns: bool = false
var _last_move: Vector2 = Vector2.ZERO


func _setup() -> void:
	_weapon = sibling(&"Weapon")
	_turns = host.visual and not sibling(&"Animator")


func _tick(_delta: float) -> void:
	var direction: Vector2 = _wanted()
	if direction:
		_weapon.point(direction)
	if rotate_visual and _turns:
		host.visual.rotation = _weapon.aim_direction.angle()


func _wanted() -> Vector2:
	if mode == "mouse" and host.player_number:
		return Game.frame.of_player(host.player_number).aim
	if mode != "movement":
		var foe: Entity = World.nearest_foe(host, max_range)
		return host.position.direction_to(foe.position) if foe else Vector2.ZERO
	if host.motion.move:
		_last_move = host.motion.move.normalized()
	return _last_move
