extends Component
## Crouches, leaps at the player, and lands with a wave along the floor to each side. Throws off whoever hurts it.
## @body character
## @needs PlatformerMovement, Health, Animator
## @team enemy

## It landed from a leap.
signal slammed

## Seconds in the air, for judging a leap's length.
const FLIGHT: float = 0.9
## Seconds from a hit to the crouch that answers it.
const DAZE: float = 0.5
const THROW: Vector2 = Vector2(560, -560)

## What runs along the floor. @entity
@export var wave: String = "Wave"
## Seconds on the ground between leaps, the crouch included.
@export_range(0.5, 10, 0.1) var rest: float = 2.6
## Seconds of crouching, which warn of the leap.
@export_range(0.1, 2, 0.05) var crouch: float = 0.7

var _legs: PlatformerMovement
var _ticks_left: int = 0
var _is_leaping: bool = false


func _setup() -> void:
	_legs = sibling("PlatformerMovement")
	_legs.jump_held = true
	_legs.landed.connect(_on_landed)
	sibling("Health").damaged.connect(_on_damaged)
	_ticks_left = to_ticks(rest)


func _tick(_delta: float) -> void:
	if _is_leaping or not World.player.alive:
		return
	var distance: float = World.player.position.x - host.position.x
	host.motion.facing = -1 if distance < 0.0 else 1
	_ticks_left -= 1
	if _ticks_left == to_ticks(crouch):
		sibling("Animator").play("crouch", crouch)
	elif _ticks_left <= 0:
		_is_leaping = true
		_legs.move_vector.x = clampf(distance / (_legs.max_speed * FLIGHT), -1.0, 1.0)
		_legs.request_jump()


func _on_damaged(_amount: int) -> void:
	var inwards: float = 1.0 if host.position.x < World.bounds.get_center().x else -1.0
	World.player.component("PlatformerMovement").apply_knockback(THROW * Vector2(inwards, 1))
	_ticks_left = to_ticks(crouch + DAZE)


func _on_landed(_impact_speed: float) -> void:
	if not _is_leaping:
		return
	_is_leaping = false
	_ticks_left = to_ticks(maxf(rest, crouch)) + 1
	_legs.move_vector = Vector2.ZERO
	for side: Vector2 in [Vector2.LEFT, Vector2.RIGHT]:
		var foot: Vector2 = host.position + host.size / 2.0 * (side + Vector2.DOWN)
		var shot: Entity = World.spawn(wave, foot + Vector2(0, -10), "", host)
		shot.component("Projectile").direction = side
	slammed.emit()
