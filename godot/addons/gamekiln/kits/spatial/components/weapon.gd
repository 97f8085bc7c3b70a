class_name Weapon
extends Component
## Fires projectiles, which join the shooter's team. A player's go the way that the camera looks.
## @role weapon
## @audit attacks

## It fired.
signal fired

## The share of its height from which it fires. In first person that is the eye's.
const MUZZLE: float = 0.6
const EYE: float = 0.9
## How far off a foe can be and still draw the aim.
const ASSIST_RANGE: float = 30.0

## What it fires. @entity @audit makes
@export var projectile: String = "Bullet"
## Shots per second. @audit @tune fire_rate
@export_range(0.1, 60, 0.1) var fire_rate: float = 4.0
## The angle over which shots scatter sideways, or over which several projectiles fan out. @audit
@export_range(0, 360, 0.1) var spread_deg: float = 0.0
## Projectiles in one shot. @audit
@export_range(1, 32) var projectile_count: int = 1
## In third person, a player's shot goes for a foe within this angle to either side, or for its weak spot. @audit
@export_range(0, 90, 0.1) var aim_assist_deg: float = 14.0
## Whether it fires all the time. @audit
@export var auto_fire: bool = false
## The input action with which a player fires. @audit fixed
@export var action: String = "fire"
## A player can fire only while holding an item of this `kind`, such as "bow". Empty needs none. @audit
@export var needs_item: String = ""

## Whether the trigger is held.
var trigger_held: bool = false
## The value of World.ticks from which it can fire again, and that at which it last did. @internal
var ready_tick: int = 0
## @internal
var fired_tick: int = -KilnMotion.LONG_AGO


func _tick_order() -> TickOrder:
	return TickOrder.ACT


func _tick(_delta: float) -> void:
	if trigger_held or auto_fire:
		fire()


## Fires one shot, unless the last was too recent or it has nothing to fire with. @audit
func fire() -> void:
	if is_ready():
		fire_along(_aim() if host.player_number else host.forward())


## Whether it has the item that it needs. @audit
func is_armed() -> bool:
	return not needs_item or not host.player_number or GameState.items.get(needs_item, 0) > 0


## @internal
func is_ready() -> bool:
	return World.ticks >= ready_tick and is_armed()


## Where shots start. It is inside the body, so that no wall can come between. @internal
func muzzle() -> Vector3:
	return host.position + Vector3(0, host.size.y * (EYE if _is_first_person() else MUZZLE), 0)


## @internal
func fire_along(way: Vector3) -> void:
	fired_tick = World.ticks
	ready_tick = World.ticks + ceili(60.0 / fire_rate - 1e-6)
	var gaps := projectile_count if spread_deg == 360.0 else projectile_count - 1
	for index in projectile_count:
		var share := World.rng.randf() if projectile_count == 1 else float(index) / gaps
		var level := KilnAngles.rotated(Vector2(way.x, way.z), (share - 0.5) * deg_to_rad(spread_deg))
		_launch(Vector3(level.x, way.y, level.y).normalized())
	World.happened.emit(&"fired", host, {"from": muzzle(), "direction": way})
	fired.emit()


func _is_first_person() -> bool:
	return host.player_number > 0 and sibling(&"PlayerInput").get(&"is_first_person")


func _aim() -> Vector3:
	var pitch := KilnAngles.direction(Game.frame.pitch * PI / 2.0)
	var way := host.forward() * pitch.x + Vector3(0, pitch.y, 0)
	var best := KilnAngles.direction(deg_to_rad(aim_assist_deg)).x
	for other: Entity in [] if _is_first_person() else World.entities:
		if other.team != "enemy" or not other.alive or not other.component(&"Hurtbox"):
			continue
		var to := host.way_to(other.position)
		if to.length() < ASSIST_RANGE and to.normalized().dot(host.motion.direction) > best and World.sees(host, other):
			best = to.normalized().dot(host.motion.direction)
			way = muzzle().direction_to(other.component(&"Hurtbox").call(&"aim_point"))
	return way


func _launch(way: Vector3) -> void:
	var shot: Entity = World.create(projectile, "entities.%s.components.Weapon" % host.kind)
	if not shot:
		return
	shot.position = muzzle() - Vector3(0, shot.size.y / 2.0, 0)
	shot.facing = Vector2(way.x, way.z).normalized() if way.x or way.z else host.motion.direction
	shot.team = host.team
	shot.shooter_id = host.id
	shot.shooter_kind = host.kind
	World.add(shot)
	if shot.component(&"Projectile"):
		shot.component(&"Projectile").set(&"direction", way)
