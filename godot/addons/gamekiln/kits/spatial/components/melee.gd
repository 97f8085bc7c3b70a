class_name Melee
extends Component
## Swings at what is in front of it. A player swings at the press of a button, and anything else when a foe is in reach.
## @role melee
## @audit attacks

## The blow began, after its wind-up.
signal swung
## It landed on something. Each target is hit once in a swing.
signal hit(target: Node)

## Ticks for which a press that comes too early is remembered.
const PRESS_BUFFER: int = 8
## The share of its reach within which anything but a player begins a swing.
const EAGERNESS: float = 0.8
## A player's swing turns to a foe within this many times its reach.
const HOMING: float = 1.5

## Health taken by one hit. @audit
@export_range(0, 999) var damage: int = 1
## How far the blow goes beyond the entity's own edge. @audit fixed
@export_range(0.1, 12, 0.01) var reach: float = 1.3
## The angle that it covers. 360 is all round. @audit
@export_range(10, 360) var arc_deg: float = 140.0
## The speed at which a target is thrown back. @audit
@export_range(0, 60, 0.1) var knockback: float = 8.0
## Seconds before the blow. @audit
@export_range(0, 5, 0.01) var wind_up: float = 0.08
## Seconds more of wind-up for anything but a player, as a warning. A knockback meanwhile spoils the swing. @audit
@export_range(0, 5, 0.01) var telegraph: float = 0.5
## Seconds for which the blow hurts. @audit
@export_range(0.02, 2, 0.01) var duration: float = 0.12
## Seconds from the end of one blow until it can begin the next. @audit
@export_range(0, 10, 0.01) var cooldown: float = 0.25
## The input action with which a player swings. @audit fixed
@export var action: String = "fire"
## A player can swing only while holding an item of this `kind`, such as "sword". Empty needs none. @audit
@export var needs_item: String = ""
## Whether it can swing at all. @audit
@export var enabled: bool = true

## Whether it is winding up or striking.
var is_swinging: bool = false
## The way of the last swing, as x and z. @internal
var direction: Vector2 = Vector2.UP
## The values of World.ticks at which the last swing and its blow began, and from which the next swing can. @internal
var swing_tick: int = 0
## @internal
var blow_tick: int = 0
## @internal
var ready_tick: int = 0

var _pressed_tick: int = -KilnMotion.LONG_AGO
var _struck: Array[int] = []
## What a blow brings into the level, such as the halves of a slime, has a later id and is not hit by it.
var _last_id: int = 0


func _tick_order() -> TickOrder:
	return TickOrder.ACT


func _tick(_delta: float) -> void:
	if host.player_number:
		_pressed_tick = World.ticks if Game.frame.just_pressed(action) else _pressed_tick
		if World.ticks - _pressed_tick <= PRESS_BUFFER:
			swing()
	else:
		_fight()
	if not is_swinging:
		return
	host.motion.direction = direction
	if World.ticks == blow_tick:
		_last_id = World.last_id
		World.happened.emit(&"swung", host, {"reach": reach, "arc": arc_deg, "seconds": duration})
		swung.emit()
	for other: Entity in World.entities.duplicate() if World.ticks >= blow_tick else []:
		if host.alive and other.id <= _last_id and not _struck.has(other.id) and would_hit(other, direction):
			_strike(other)
	is_swinging = World.ticks + 1 < blow_tick + to_ticks(duration)


func _respawn() -> void:
	is_swinging = false


## Begins a swing, unless the last was too recent or it has nothing to swing. @audit
func swing() -> void:
	if is_swinging or World.ticks < ready_tick or not is_armed():
		return
	var seconds := wind_up + (0.0 if host.player_number else telegraph)
	is_swinging = true
	direction = _pointing()
	swing_tick = World.ticks
	blow_tick = World.ticks + maxi(to_ticks(seconds), 1)
	ready_tick = blow_tick + to_ticks(duration + cooldown)
	_pressed_tick = -KilnMotion.LONG_AGO
	_struck = []
	if not host.player_number:
		host.motion.rooted = ready_tick - World.ticks
		World.happened.emit(&"winding_up", host, {"seconds": seconds})


## Whether it is enabled and has the item that it needs. @audit
func is_armed() -> bool:
	return enabled and (not needs_item or not host.player_number or GameState.items.get(needs_item, 0) > 0)


## Whether a blow that way would reach this entity now, with `share` of its reach. @internal
func would_hit(other: Entity, way: Vector2, share: float = 1.0) -> bool:
	if not other.alive or other.team == host.team or not other.component(&"Hurtbox"):
		return false
	var is_level := absf(other.centre().y - host.centre().y) <= host.size.y + other.size.y / 2.0
	if not is_level or not host.is_within(other, reach * share):
		return false
	var edge := KilnAngles.direction(deg_to_rad(arc_deg / 2.0)).x
	var is_ahead := host.way_to(other.position).normalized().dot(way) >= edge - 0.001
	return (is_ahead or other.gap_to(host.position + Vector3(way.x, 0, way.y) * reach) == 0.0) and World.sees(host, other)


func _pointing() -> Vector2:
	var way := host.motion.direction
	var least := INF
	for other: Entity in World.entities if host.player_number and not host.motion.look else []:
		var to := host.way_to(other.position)
		if other.team == "enemy" and to and to.length() < least and would_hit(other, to.normalized(), HOMING):
			least = to.length()
			way = to.normalized()
	return way


func _fight() -> void:
	if is_swinging and World.ticks < blow_tick and host.motion.stun > 0:
		is_swinging = false
	elif not is_swinging and World.ticks >= ready_tick:
		var foe: Entity = World.nearest_foe(host, host.reach + reach + 2.0)
		if foe and would_hit(foe, host.motion.direction, EAGERNESS):
			swing()


func _strike(other: Entity) -> void:
	var hurtbox: Hurtbox = other.component(&"Hurtbox")
	var at := host.centre().move_toward(other.centre(), host.size.x / 2.0 + reach / 2.0)
	if hurtbox.receive(damage, knockback, host, hurtbox.zone_from(host.centre()), at):
		_struck.append(other.id)
		hit.emit(other)
