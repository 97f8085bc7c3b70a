class_name Melee
extends Component
## Swings at what is in front of it. A player swings at the press of a button, and anything else when a foe is in reach.
## @role melee
## @audit attacks

## The blow began, after its wind-up.
signal swung
## It landed on something. Each target is hit once in a swing.
signal hit(target: Node)

## The widest slice of the fan that stands for the arc, in degrees.
const SLICE: float = 20.0
## Ticks for which a press that comes too early is remembered.
const PRESS_BUFFER: int = 8
## The share of its reach within which anything but a player begins a swing.
const STRIKING_SHARE: float = 0.8

## Health taken by one hit. @audit
@export_range(0, 999) var damage: int = 1
## How far the blow goes beyond the entity's own edge. @audit fixed
@export_range(1, 400) var reach: float = 32.0
## The angle that it covers. 360 is all round. @audit
@export_range(10, 360) var arc_deg: float = 130.0
## The speed at which a target is thrown back. @audit
@export_range(0, 2000) var knockback: float = 320.0
## Seconds before the blow. @audit
@export_range(0, 5, 0.01) var wind_up: float = 0.03
## Seconds more of wind-up for anything but a player, as a warning. A knockback meanwhile spoils the swing. @audit
@export_range(0, 5, 0.01) var telegraph: float = 0.45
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
## The way of the last swing.
var direction: Vector2 = Vector2.RIGHT
## The values of World.ticks at which the blow begins, and from which the next swing can. @internal
var blow_tick: int = 0
## @internal
var ready_tick: int = 0
## The shape of the blow, pointing right. @internal
var hull: KilnHull

var _pressed_tick: int = -KilnMotion.LONG_AGO
var _last_tick: int = 0
## What a blow brings into the level, such as the halves of a slime, has a later id and is not hit by it.
var _last_id: int = 0
var _struck: Array[int] = []
var _stands: bool = false
var _held_move: Vector2 = Vector2.ZERO


func _setup() -> void:
	_last_tick = Game.tick
	_retune()


func _retune() -> void:
	var fan: PackedVector2Array = PackedVector2Array([Vector2.ZERO] if arc_deg < 360.0 else [])
	var slices: int = ceili(arc_deg / SLICE)
	for index: int in slices + fan.size():
		fan.append(KilnAngles.direction(deg_to_rad(arc_deg * (float(index) / slices - 0.5))) * radius())
	hull = KilnHull.of_polygon(fan)


## After whatever steers it, so that it can hold it still. A build puts it ahead of the movement components.
func _tick_order() -> TickOrder:
	return TickOrder.MOVE


func _tick(_delta: float) -> void:
	if host.player_number:
		_follow_input()
	else:
		_fight()
	if not is_swinging or World.ticks < blow_tick:
		return
	if World.ticks == blow_tick:
		_begin_blow()
	for other: Entity in World.entities.duplicate() if host.team == "player" else World.players:
		if host.alive and other.alive and other.id <= _last_id and not _struck.has(other.id):
			_strike(other)
	is_swinging = World.ticks + 1 < blow_tick + to_ticks(duration)


func _respawn() -> void:
	is_swinging = false


## Begins a swing, unless the last was too recent or it has nothing to swing. @audit
func swing() -> void:
	if is_swinging or World.ticks < ready_tick or not is_armed():
		return
	is_swinging = true
	direction = pointing()
	# A rule may ask after this tick's turn has gone by.
	blow_tick = World.ticks + maxi(ticks_to_blow(), 1)
	ready_tick = blow_tick + to_ticks(duration + cooldown)
	if not host.player_number:
		World.happened.emit(&"winding_up", host, {"seconds": wind_up + telegraph})


## Whether it is enabled and has the item that it needs. @audit
func is_armed() -> bool:
	return enabled and (not needs_item or not host.player_number or GameState.items.get(needs_item, 0) > 0)


## From the entity's centre to the far edge of the blow. @internal
func radius() -> float:
	return (host.size.x if Game.main.side_view else maxf(host.size.x, host.size.y)) / 2.0 + reach


## @internal
func ticks_to_blow() -> int:
	return to_ticks(wind_up + (0.0 if host.player_number else telegraph))


## The way that a swing would go now. @internal
func pointing() -> Vector2:
	if sibling(&"Aim"):
		return sibling(&"Weapon").get(&"aim_direction")
	return Vector2(host.motion.facing, 0) if Game.main.side_view else host.motion.direction


## Where a blow from a point would land on an entity: a hit zone, Hurtbox.BODY or Hurtbox.MISS. @internal
func zone_of(other: Entity, from: Vector2, way: Vector2) -> int:
	var hurtbox: Hurtbox = other.component(&"Hurtbox")
	var zone: int = hurtbox.zone_under(hull, Transform2D(way, -way.orthogonal(), from)) if hurtbox else Hurtbox.MISS
	return zone if zone != Hurtbox.MISS and World.terrain.line_is_clear(from, other.position) else Hurtbox.MISS


## Whether such a blow would meet a box, with nothing between. The box may be a part of a wall. @internal
func meets(box: Rect2, from: Vector2, way: Vector2) -> bool:
	var inside: Vector2 = from.clamp(box.position + Vector2.ONE, box.end - Vector2.ONE)
	var surface: Vector2 = from.clamp(box.position - Vector2.ONE, box.end + Vector2.ONE)
	var shape: KilnHull = KilnHull.of("rect", Vector2.ONE, PackedVector2Array(), 1.0)
	return (
		hull.overlaps(Transform2D(way, -way.orthogonal(), from), shape, Transform2D(0.0, inside))
		and World.terrain.line_is_clear(from, surface)
	)


func _follow_input() -> void:
	# The press that closed a dialogue is not a swing.
	if Game.tick <= _last_tick + 1 and Game.frame.of_player(host.player_number).just_pressed(action):
		_pressed_tick = World.ticks
	_last_tick = Game.tick
	if World.ticks <= _pressed_tick + PRESS_BUFFER and World.ticks >= ready_tick:
		_pressed_tick = -KilnMotion.LONG_AGO
		swing()


## It stands its ground while it swings and while a foe is in reach, and then goes on as it was steered.
func _fight() -> void:
	var motion: KilnMotion = host.motion
	var foe: Entity = _foe_in_reach() if enabled and not is_swinging else null
	if is_swinging and motion.stun_left > 0 and World.ticks <= blow_tick:
		is_swinging = false
	elif foe and motion.stun_left == 0 and World.ticks >= ready_tick:
		_face(foe.position - host.position)
		swing()
	if foe or is_swinging:
		_held_move = motion.move if motion.move or not _stands else _held_move
		motion.move = Vector2.ZERO
	elif _stands and not motion.move:
		motion.move = _held_move
	_stands = foe or is_swinging


func _foe_in_reach() -> Entity:
	var foe: Entity = World.nearest_foe(host, radius() + World.terrain.tile_size * 2.0)
	if not foe:
		return null
	var box: Rect2 = foe.rect()
	var gap: Vector2 = host.position.clamp(box.position, box.end) - host.position
	var is_beside: bool = not Game.main.side_view or absf(gap.y) < host.size.y / 2.0
	if is_beside and gap.length() <= radius() - reach * (1.0 - STRIKING_SHARE):
		return foe if World.terrain.line_is_clear(host.position, foe.position) else null
	return null


func _face(offset: Vector2) -> void:
	var motion: KilnMotion = host.motion
	motion.facing = int(signf(offset.x)) if offset.x else motion.facing
	if offset:
		var mover: Component = sibling(&"TopDownMovement")
		var is_four_way: bool = mover and mover.get(&"four_way")
		motion.direction = TopDownMovement.nearest_way(offset, Vector2.ZERO) if is_four_way else offset.normalized()


func _begin_blow() -> void:
	# A player who turns and presses in one moment means the new way.
	direction = pointing() if host.player_number else direction
	_struck = [host.id]
	_last_id = World.last_id
	World.happened.emit(&"swung", host, {"direction": direction, "reach": radius(), "arc": arc_deg, "seconds": duration})
	swung.emit()
	_strike_terrain()


func _strike_terrain() -> void:
	var terrain: KilnTerrain = World.terrain
	var span: Rect2i = terrain.cells_under(Rect2(host.position, Vector2.ZERO).grow(radius()))
	# All are found before any breaks, or one blow would go through several.
	var met: Array[Rect2] = []
	for row: int in range(span.position.y, span.end.y):
		for column: int in range(span.position.x, span.end.x):
			var cell: Rect2 = Rect2(Vector2(column, row) * terrain.tile_size, Vector2.ONE * terrain.tile_size)
			if terrain.cells[row * terrain.columns + column] & KilnTerrain.BREAKS and meets(cell, host.position, direction):
				met.append(cell.grow(-1.0))
	for cell: Rect2 in met:
		terrain.strike(cell, damage, host, "melee")


func _strike(other: Entity) -> void:
	if host.position.distance_to(other.position) > radius() + other.reach.length() + World.terrain.tile_size:
		return
	var switch: Switch = other.component(&"Switch")
	if switch and switch.answers_to("blow") and meets(switch.box(), host.position, direction):
		_struck.append(other.id)
		switch.press()
	elif other.team != host.team:
		var zone: int = zone_of(other, host.position, direction)
		if zone != Hurtbox.MISS and other.component(&"Hurtbox").call(&"receive", damage, knockback, host, zone):
			_struck.append(other.id)
			hit.emit(other)
