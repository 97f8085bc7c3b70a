class_name PatrolAI
extends Component
## Walks to and fro, turning at walls and ledges.
## @body character
## @needs PlatformerMovement
## @team enemy
## @audit

## The way it sets off. @audit
@export_enum("left", "right") var start_direction: String = "left"
## If not, it walks off them. @audit
@export var turn_at_ledges: bool = true
## Its speed as a share of its top speed. @audit
@export_range(0, 1, 0.01) var speed_scale: float = 1.0
## Seconds between hops. Zero turns hopping off. @audit
@export_range(0, 30, 0.01) var jump_interval: float = 0.0

## 1 when it is going right, -1 when it is going left.
var direction: int = -1
## Ticks since it last hopped. @internal
var since_hop: int = 0


func _setup() -> void:
	direction = 1 if start_direction == "right" else -1
	host.motion.facing = direction


func _tick(_delta: float) -> void:
	var motion: KilnMotion = host.motion
	if motion.wall_side == direction:
		direction = -direction
	elif turn_at_ledges and not motion.clear.has_point(motion.position) and motion.on_floor:
		if not World.terrain.supports_step(motion, (motion.half.x + 2.0) * direction):
			direction = -direction
	motion.move = Vector2(direction * speed_scale, 0)
	if jump_interval > 0.0:
		since_hop += 1
		if since_hop >= jump_interval * 60.0 and motion.on_floor:
			since_hop = 0
			motion.jump_requested = true
			motion.jump_held = true


func _save() -> Dictionary:
	return {"direction": direction}


func _load(saved: Dictionary) -> void:
	direction = saved["direction"]
