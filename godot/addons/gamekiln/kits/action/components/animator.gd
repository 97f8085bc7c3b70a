class_name Animator
extends Component
## Chooses the sprite's clip that suits what the entity is doing. A clip that is missing falls back to a similar one.
## @audit cosmetic

const ATTACK_TICKS: int = 12
## How long before a blow its clip begins.
const LEAD_TICKS: int = 6

## Seconds that the hurt clip shows after a hit.
@export_range(0, 2, 0.01) var hurt_time: float = 0.25
## Speed above which the entity counts as running.
@export_range(0, 200) var move_threshold: float = 15.0

## What the entity is doing: idle, run, jump, fall, climb, wall, dash, attack, hurt, die, or a clip from play().
var state: String:
	get:
		return pick_state()

# In ticks, not frames: rules can read the state, so it must be the same when nothing is shown.
var _hurt_until: int = 0
var _attack_until: int = 0
var _jumps: bool = false
var _melee: Component
var _clip: String = ""
var _clip_until: int = 0


func _setup() -> void:
	_jumps = sibling(&"PlatformerMovement") != null
	_melee = sibling(&"Melee")
	for cue: Array in [[&"Weapon", &"fired", _on_attack], [&"Health", &"damaged", _on_hurt]]:
		if sibling(cue[0]):
			sibling(cue[0]).connect(cue[1], cue[2])


func _respawn() -> void:
	_hurt_until = 0


## Shows any of the sprite's clips for some seconds, in place of the one that it would choose.
func play(clip: String, seconds: float = 1.0) -> void:
	_clip = clip
	_clip_until = World.ticks + to_ticks(seconds)


## Works out the state.
func pick_state() -> String:
	var motion: KilnMotion = host.motion
	if not host.alive:
		return "die"
	if World.ticks < _hurt_until:
		return "hurt"
	var strikes: bool = _melee and _melee.get(&"is_swinging") and World.ticks >= _melee.get(&"blow_tick") - LEAD_TICKS
	if World.ticks < _clip_until or strikes:
		return _clip if World.ticks < _clip_until else "attack"
	if motion.dash_left > 0:
		return "dash"
	if motion.climbing:
		return "climb"
	var moving: bool = (absf(motion.velocity.x) if _jumps else motion.velocity.length()) > move_threshold
	# Under steady fire the legs would otherwise never move.
	if World.ticks < _attack_until and not moving:
		return "attack"
	if _jumps and not motion.on_floor and World.ticks > 1:
		return "jump" if motion.velocity.y < 0.0 else "wall" if motion.wall_side != 0 else "fall"
	return "run" if moving and not World.dialogue else "idle"


func _on_attack() -> void:
	_attack_until = World.ticks + ATTACK_TICKS


func _on_hurt(_amount: int) -> void:
	_hurt_until = World.ticks + to_ticks(hurt_time)
