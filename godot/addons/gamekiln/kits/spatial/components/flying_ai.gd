class_name FlyingAI
extends Component
## Flies along a path, and can chase the player. It moves by itself: give it no Movement.
## @body character, area
## @team enemy
## @traversal fly path=path
## @audit not_player

## A chase is given up at this many times detect_radius.
const PERSISTENCE: float = 1.6

## "patrol" keeps to the path, and "chase" leaves it on seeing the player. @audit
@export_enum("patrol", "chase") var mode: String = "patrol"
## The points to fly between, in metres from where it was placed. They turn with it. @audit
@export var path: PackedVector3Array = PackedVector3Array([Vector3(4, 0, 0)])
## Its speed. @audit @tune speed
@export_range(0, 60, 0.1) var speed: float = 2.5
## It notices the player, and shoots if it has a Weapon, within this distance. @audit
@export_range(0, 200, 0.1) var detect_radius: float = 9.0

## "patrol", "chase" or "return".
var state: String = "patrol"

var _home: Vector3
var _route: KilnRoute
var _flown: int = 0


func _setup() -> void:
	_home = host.position
	host.relocated.connect(_move_path)
	_retune()


func _move_path(shift: Vector3) -> void:
	_home += shift
	_retune()


func _retune() -> void:
	_route = KilnRoute.new(_home, host.placed_path(path), 1.0, speed, 0.0, false)


func _tick_order() -> TickOrder:
	return TickOrder.MOVE


func _tick(_delta: float) -> void:
	var from := host.position
	var weapon: Weapon = sibling(&"Weapon")
	var foe: Entity = World.nearest_foe(host, detect_radius * (PERSISTENCE if state == "chase" else 1.0))
	foe = foe if foe and (weapon or mode == "chase") and World.sees(host, foe) else null
	if foe and mode == "chase":
		state = "chase"
		_fly_towards(foe.centre() - Vector3(0, host.size.y / 2.0, 0))
	elif state == "patrol":
		_flown += 1
		host.position = _route.position_at(_flown * DELTA)
	else:
		# Walls do not hold it on the way back, or it could be shut out of its path for good.
		host.position = from.move_toward(_route.position_at(_flown * DELTA), speed * DELTA)
		state = "patrol" if host.position == from else "return"
	host.velocity = (host.position - from) / DELTA
	if host.way_to(from):
		host.motion.direction = -host.way_to(from).normalized()
	if foe and weapon and weapon.is_ready():
		weapon.fire_along(weapon.muzzle().direction_to(foe.centre()))


func _save() -> Dictionary:
	return {"flown": _flown, "state": state}


func _load(saved: Dictionary) -> void:
	_flown = saved["flown"]
	state = saved["state"]


func _fly_towards(point: Vector3) -> void:
	var by := (point - host.position).limit_length(speed * DELTA)
	for _face in 2:
		var share := World.space.sweep(host.motion.shape, host.centre(), host.centre() + by)
		host.position += by * share
		by = (by * (1.0 - share)).slide(World.space.normal)
