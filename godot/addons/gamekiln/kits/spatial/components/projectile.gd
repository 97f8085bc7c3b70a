class_name Projectile
extends Component
## Flies in a straight line until it hits something or its time is up. Give it a Hitbox to do damage.
## @body area
## @role projectile
## @audit

## It ran out of time, met a wall or used up its hits.
signal expired

## Its speed. @audit
@export_range(0, 500, 0.1) var speed: float = 18.0
## Seconds that it lasts. @audit
@export_range(0.05, 20, 0.01) var lifetime: float = 1.6
## Targets that it passes through before the one that stops it. @audit
@export_range(0, 99) var pierce: int = 0

## The way it flies. @internal
var direction: Vector3

var _age: int = 0
var _passed: Array[int] = []


func _setup() -> void:
	direction = host.forward()


func _tick_order() -> TickOrder:
	return TickOrder.MOVE


func _tick(_delta: float) -> void:
	var from := host.centre()
	var by := direction * speed * DELTA
	var share := World.space.ray(from, from + by)
	var wall: KilnBlock = World.space.block
	host.velocity = direction * speed
	host.position += by * share
	_age += 1
	var hitbox: Hitbox = sibling(&"Hitbox")
	for met in _targets(hitbox, from, from + by * share, wall) if hitbox else []:
		if host.alive and hitbox.strike(met[1], met[2], met[3]):
			_passed.append(met[1].id)
			if _passed.size() > pierce:
				_stop_at(met[3])
	if wall:
		_stop_at(host.centre())
	elif _age >= to_ticks(lifetime):
		expire()


## Ends its flight. @audit
func expire() -> void:
	if host.alive:
		host.remove()
		expired.emit()


## What lies on this stretch, nearest first, each as its distance, the entity, the zone and the point.
func _targets(hitbox: Hitbox, from: Vector3, to: Vector3, wall: KilnBlock) -> Array[Array]:
	var found: Array[Array] = []
	var radius := host.size.x * hitbox.size_scale / 2.0
	var reach := from.distance_to(to) + radius
	for other in World.entities:
		if from.distance_to(other.get_position()) > reach + other.reach or _passed.has(other.id):
			continue
		if hitbox.may_hurt(other):
			var hit: Dictionary = other.component(&"Hurtbox").call(&"cast", from, to, radius)
			if hit or (wall and wall.entity == other):
				found.append([from.distance_to(hit.get("at", to)), other, hit.get("zone", ""), hit.get("at", to)])
	found.sort_custom(func(one: Array, other: Array) -> bool: return [one[0], one[1].id] < [other[0], other[1].id])
	return found


func _stop_at(at: Vector3) -> void:
	if host.alive:
		World.happened.emit(&"struck", host, {"at": at})
		expire()
