class_name Weapon
extends Component
## Fires projectiles, which join the shooter's team. Without Aim or ChaseAI it fires the way the entity faces.
## @role weapon
## @audit attacks

## It fired.
signal fired

## What it fires. @entity @audit makes
@export var projectile: String = "Bullet"
## Shots per second. @audit @tune fire_rate
@export_range(0.1, 60, 0.1) var fire_rate: float = 6.0
## The angle over which shots scatter, or over which several projectiles fan out. @audit
@export_range(0, 180, 0.1) var spread_deg: float = 4.0
## Projectiles in one shot. @audit
@export_range(1, 32) var projectile_count: int = 1
## How far from the entity's centre they appear. @audit
@export_range(0, 200) var muzzle_distance: float = 20.0
## Whether it fires all the time. @audit
@export var auto_fire: bool = false
## The speed at which a shot pushes the shooter back. @audit fixed
@export_range(0, 2000) var recoil: float = 0.0
## A player can fire only while holding an item of this `kind`, such as "bow". Empty needs none. @audit added
@export var needs_item: String = ""

## Whether the trigger is held.
var trigger_held: bool = false
## The way it points.
var aim_direction: Vector2 = Vector2.RIGHT
## The value of World.ticks from which it can fire again. @internal
var ready_tick: int = 0

var _pointed_for: int = 0
var _top_down: bool = false


func _setup() -> void:
	_top_down = sibling(&"TopDownMovement") != null


func _tick_order() -> TickOrder:
	return TickOrder.ACT


func _tick(_delta: float) -> void:
	if _pointed_for > 0:
		_pointed_for -= 1
	else:
		aim_direction = host.motion.direction if _top_down else Vector2(host.motion.facing, 0)
	if trigger_held or auto_fire:
		fire()


## Fires one shot, unless the last was too recent or it has nothing to fire with. @audit
func fire() -> void:
	if World.ticks < ready_tick or not is_armed():
		return
	ready_tick = World.ticks + ceili(60.0 / fire_rate - 1e-6)
	var spread: float = deg_to_rad(spread_deg)
	for index: int in projectile_count:
		var share: float = World.rng.randf() if projectile_count == 1 else index / (projectile_count - 1.0)
		_launch(KilnAngles.rotated(aim_direction, (share - 0.5) * spread))
	host.velocity -= aim_direction * recoil
	fired.emit()


## Whether it has the item that it needs. @audit
func is_armed() -> bool:
	return not needs_item or not host.player_number or GameState.items.get(needs_item, 0) > 0


## Points it for some ticks, this one included. @internal
func point(direction: Vector2, ticks: int = 1) -> void:
	aim_direction = direction
	_pointed_for = ticks


func _launch(direction: Vector2) -> void:
	var muzzle: Vector2 = host.position + direction * muzzle_distance
	# A muzzle that pokes through a wall must not put the shot on the far side.
	if not World.terrain.line_is_clear(host.position, muzzle):
		muzzle = host.position
	var shot: Entity = World.spawn(projectile, muzzle, "entities.%s.components.Weapon" % host.kind, host)
	if shot and shot.component(&"Projectile"):
		shot.component(&"Projectile").set(&"direction", direction)
