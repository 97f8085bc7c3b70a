class_name Projectile
extends Component
## Flies in a straight line until it hits something or its time is up. Give it a Hitbox to do damage.
## @body area
## @centred
## @role projectile
## @audit

## It ran out of time, met a wall or used up its hits.
signal expired

## The longest move between two looks for a target, unless the projectile is longer than that.
const MAX_STRIDE: float = 16.0

## Its speed. @audit
@export_range(0, 5000) var speed: float = 620.0
## Seconds that it lasts. @audit
@export_range(0.05, 20, 0.01) var lifetime: float = 1.4
## Targets that it passes through before the one that stops it. @audit
@export_range(0, 99) var pierce: int = 0

## The way it flies.
var direction: Vector2 = Vector2.RIGHT:
	set(value):
		direction = value.normalized()
		if host:
			host.heading = direction
			host.velocity = direction * speed
			if host.visual:
				host.visual.rotation = direction.angle()

var _age: int = 0
var _hits: int = 0
var _hitbox: Component


func _setup() -> void:
	direction = direction
	host.extend_reach(Vector2.ONE * host.size.length() / 2.0)
	_hitbox = sibling(&"Hitbox")
	if _hitbox:
		_hitbox.connect(&"hit", _on_hit)


func _tick_order() -> TickOrder:
	return TickOrder.MOVE


func _tick(_delta: float) -> void:
	_age += 1
	if _age * DELTA > lifetime:
		expire()
		return
	var distance: float = speed * DELTA
	while distance > 0.0 and host.alive:
		var stride: float = minf(distance, MAX_STRIDE)
		distance -= stride
		host.translate(direction * stride)
		if _meets_wall(host.get_position()):
			expire()
		elif distance > 0.0:
			World.contacts.introduce(host)


## Ends its flight. @audit
func expire() -> void:
	if host.alive:
		host.remove()
		expired.emit()


func _meets_wall(at: Vector2) -> bool:
	var terrain: KilnTerrain = World.terrain
	if not World.bounds.has_point(at):
		return true
	var cell: int = terrain.cells[int(at.y / terrain.tile_size) * terrain.columns + int(at.x / terrain.tile_size)]
	if cell & KilnTerrain.HAS_BLOCK:
		var block: KilnBlock = terrain.block_at(Rect2(at, Vector2(0.1, 0.1)), KilnBlock.Kind.SOLID)
		# A solid that can be hurt is a target, and the Hitbox deals with it.
		if block and block.entity.id != host.shooter_id:
			return not (_hitbox and block.entity.team != host.team and block.entity.component(&"Hurtbox"))
	if cell < KilnTerrain.STOPS_FEET:
		return cell & KilnTerrain.SOLID != 0
	var is_wall: bool = terrain.stops_shot(at)
	if is_wall or not cell & KilnTerrain.SLOPE:
		return terrain.strike(Rect2(at, Vector2(0.1, 0.1)), _hitbox.get(&"damage") if _hitbox else 1, host) or is_wall
	return false


func _on_hit(target: Node) -> void:
	_hitbox.call(&"spare", target, lifetime)
	_hits += 1
	if _hits > pierce:
		expire()
