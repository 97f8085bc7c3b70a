class_name FlyingAI
extends Component
## Flies along a path, and can chase or dive at the player. It moves by itself: give it no movement component.
## @body character, area
## @team enemy
## @centred
## @traversal fly path=path
## @audit not_player

const LOOK_INTERVAL: int = 10
## A dive's speed, and the distance at which a chase is given up, as multiples of `speed` and `detect_radius`.
const DIVE_SPEED: float = 2.2
const LOSE_DISTANCE: float = 1.5
## Ticks back on the path before the next dive.
const DIVE_REST: int = 60

## "patrol" keeps to the path. On seeing the player, "chase" follows, and "swoop" dives and comes back. @audit
@export_enum("patrol", "chase", "swoop") var mode: String = "patrol"
## The points to fly between, in tiles from where it was placed. @audit
@export var path: PackedVector2Array = PackedVector2Array([Vector2(4, 0)])
## Its speed. @audit @tune speed
@export_range(0, 2000) var speed: float = 90.0
## How far it bobs above and below the path. @audit
@export_range(0, 500) var wave_height: float = 10.0
## Seconds in one bob. @audit
@export_range(0.1, 20, 0.01) var wave_period: float = 1.6
## It notices the player, and shoots if it has a Weapon, within this distance. @audit
@export_range(0, 5000) var detect_radius: float = 260.0

## "patrol", "chase", "swoop" or "return".
var state: String = "patrol"

var _home: Vector2
var _route: KilnRoute
var _flown: int = 0
var _dive_target: Vector2
var _rested_at: int = 0
var _sees_player: bool = false
var _target: Entity
var _weapon: Component


func _setup() -> void:
	_home = host.position
	host.motion.flies = true
	_weapon = sibling(&"Weapon")
	host.relocated.connect(_move_path)
	_retune()


func _move_path(shift: Vector2) -> void:
	_home += shift
	_retune()


func _retune() -> void:
	var old_period: float = _route.period() if _route else 0.0
	_route = KilnRoute.new(_home, path, World.terrain.tile_size, speed, 0.0, false)
	if old_period > 0.0:
		_flown = roundi(_flown * _route.period() / old_period)
		state = "return"


func _tick_order() -> TickOrder:
	return TickOrder.MOVE


func _tick(_delta: float) -> void:
	if (_weapon or mode != "patrol") and (World.ticks + host.id) % LOOK_INTERVAL == 0:
		_look()
	var before: Vector2 = host.get_position()
	if state == "patrol":
		_flown += 1
		host.set_position(_on_path(_flown))
	elif state == "chase":
		_fly_to(_target.position, speed, true)
	elif state == "swoop":
		if _fly_to(_dive_target, speed * DIVE_SPEED, true):
			state = "return"
	elif _fly_to(_on_path(_flown), speed, false):
		state = "patrol"
		_rested_at = World.ticks + DIVE_REST
	var velocity: Vector2 = (host.get_position() - before) / DELTA
	host.motion.velocity = velocity
	if absf(velocity.x) > 1.0:
		host.motion.facing = 1 if velocity.x > 0.0 else -1
	if _weapon and _sees_player and _target.position != host.position:
		_weapon.call(&"point", host.position.direction_to(_target.position))


func _save() -> Dictionary:
	return {"flown": _flown}


func _load(saved: Dictionary) -> void:
	_flown = saved["flown"]
	state = "return"


## Where its centre will be when World.ticks has this value, if it keeps to its path. @internal
func position_at(world_tick: int) -> Vector2:
	return _on_path(_flown + world_tick - World.ticks)


func _on_path(ticks: int) -> Vector2:
	var wave: float = KilnAngles.direction(TAU * ticks * DELTA / wave_period).y
	return _route.position_at(ticks * DELTA) + Vector2(0, wave * wave_height)


func _look() -> void:
	var player: Entity = World.nearest_foe(host, detect_radius * (LOSE_DISTANCE if state == "chase" else 1.0))
	_sees_player = player and player.player_number and World.terrain.line_is_clear(host.position, player.position)
	if _sees_player:
		_target = player
	if _weapon:
		_weapon.set(&"trigger_held", _sees_player)
	if _sees_player and mode == "chase":
		state = "chase"
	elif state == "chase":
		state = "return"
	elif _sees_player and mode == "swoop" and state == "patrol" and World.ticks >= _rested_at:
		state = "swoop"
		_dive_target = player.position


## One tick towards a point. True when it is there, or a wall has stopped it.
func _fly_to(point: Vector2, pace: float, minds_walls: bool) -> bool:
	var next: Vector2 = host.position.move_toward(point, pace * DELTA)
	var blocked: bool = false
	if minds_walls and host.body == "character":
		var travel: Vector2 = next - host.position
		host.motion.position = host.position
		blocked = travel.x != 0.0 and KilnSweep.horizontally(host.motion, World.terrain, travel.x)
		blocked = (travel.y != 0.0 and KilnSweep.vertically(host.motion, World.terrain, travel.y, false)) or blocked
		next = host.motion.position if blocked else next
	host.position = next
	return blocked or next == point
