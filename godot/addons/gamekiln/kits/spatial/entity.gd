class_name Entity
extends Node3D
## A thing in the level. Its position is the middle of its feet, and its Component children give it behaviour.
## @api_name Entity, in 3D

## A rule has teleported it, by this much.
signal relocated(shift: Vector3)
## World.happened, for this entity alone. @api
signal happened(what: StringName, details: Dictionary)

## Solids are touched, never overlapped, so they are met from this far away.
const TOUCH_MARGIN: float = 0.05
const EARSHOT: float = 1.0

## Its name in the graph. @api
@export var kind: String = ""
## As in the graph: character, static or area. @api
@export_enum("character", "static", "area") var body: String = "character"
## As in the graph: player, enemy or neutral. @api
@export_enum("player", "enemy", "neutral") var team: String = "neutral"
## Its width, height and depth, in metres. @api
@export var size: Vector3 = Vector3.ONE
## What it is drawn as if it has no model.
@export_enum("box", "ball", "capsule", "none") var shape: String = "box"
@export var color: Color = Color.WHITE
## Its baked model, or nothing; and how that is scaled, and turned in degrees.
@export var model_key: String = ""
@export var model_scale: float = 1.0
@export var model_turn: float = 0.0
## The way it was placed to face, as x and z.
@export var facing: Vector2 = Vector2.UP
## The `name` that the level gave this placement, or nothing. @api
@export var placement_name: String = ""
## What `vars` start as.
@export var starting_vars: Dictionary = {}:
	set(values):
		starting_vars = values
		vars = values.duplicate()

## Counts up in order of arrival in the level. @api
var id: int = 0
## False once it has died or been removed. @api
var alive: bool = false
## 1 if it is the player, and else 0. @api
var player_number: int = 0
## True if the level placed it, false if it was spawned. @api
var placed: bool = false
## How it is moving. @api
var motion: KilnMotion = KilnMotion.new()
## In metres a second. @api
var velocity: Vector3:
	get:
		return motion.velocity
	set(value):
		motion.velocity = value
## The way it faces, in radians anticlockwise from -z. For showing it: play goes by motion.direction.
var yaw: float:
	get:
		return atan2(-motion.direction.x, -motion.direction.y)
## How its model stands at this tick, or null if it has none.
var pose: KilnPose:
	get:
		if not pose and model_key:
			pose = KilnPose.new(model_key, model_scale, model_turn)
		return pose
## Its own variables, by name. @api
var vars: Dictionary = {}
var block: KilnBlock
var components: Array[Component] = []
## Who fired it: an id, and a name that outlives the shooter.
var shooter_id: int = 0
var shooter_kind: String = ""
## How far rules have teleported it in all, and the tick of the level in which they last did.
var relocated_by: Vector3 = Vector3.ZERO
var relocated_at: int = -2
## Parameters that rules have set: values by [component, parameter].
var retuned: Dictionary[Array, Variant] = {}

## From its position, the distance within which all of it lies.
var reach: float = 0.0
## Only pairs with a watchful member are tested for overlap.
var watchful: bool = false
var near_listeners: Array[Component] = []
var touch_listeners: Array[Component] = []

var _by_name: Dictionary[StringName, Component] = {}


## Finds its parts. The world calls this before any component is set up.
func assemble() -> void:
	components.assign(get_children().filter(func(child: Node) -> bool: return child is Component))
	for part in components:
		part.host = self
		_by_name[part.name] = part
	motion.position = position
	motion.direction = facing
	motion.shape = Vector2(minf(minf(size.x, size.z), size.y), size.y) / 2.0
	extend_reach(1.0)
	watchful = team == "player" and not component(&"Projectile")


## Its component of that name, or null. @api
func component(component_name: StringName) -> Component:
	return _by_name.get(component_name)


## Whether it is of this kind, has this tag, or is the placement of this name. @api
func is_a(group: String) -> bool:
	return World.is_a(self, group)


## What its components want kept, by component name.
func states() -> Dictionary:
	var found: Dictionary = {}
	for part in components:
		var state := part._save()
		if state:
			found[String(part.name)] = state
	return found


## The middle of its box. @api
func centre() -> Vector3:
	return position + Vector3(0, size.y / 2.0, 0)


## The way it faces, level. @api
func forward() -> Vector3:
	return Vector3(motion.direction.x, 0, motion.direction.y)


## From its own axes, in which it faces -z, to the level's. @api
func turn() -> Basis:
	return basis_of(motion.direction)


static func basis_of(direction: Vector2) -> Basis:
	return Basis(Vector3(-direction.y, 0, direction.x), Vector3.UP, Vector3(-direction.x, 0, -direction.y))


## Offsets in the axes that it was placed with, in the level's.
func placed_path(path: PackedVector3Array) -> Array[Vector3]:
	var turned: Array[Vector3] = []
	for offset in path:
		turned.append(basis_of(facing) * offset)
	return turned


## Turns it at once towards another. @api
func face(other: Entity) -> void:
	if way_to(other.position):
		motion.direction = way_to(other.position).normalized()


## From it to a point, as x and z. @api
func way_to(point: Vector3) -> Vector2:
	return Vector2(point.x - position.x, point.z - position.z)


func extend_reach(factor: float) -> void:
	reach = maxf(reach, (Vector3(size.x / 2.0, size.y, size.z / 2.0) * maxf(factor, 1.0)).length() + TOUCH_MARGIN)


## How far a point is from its outline, seen from above. A character as wide as deep is round, and the rest are boxes.
func gap_to(point: Vector3, factor: float = 1.0) -> float:
	var way := way_to(point)
	if body == "character" and size.x == size.z:
		return maxf(way.length() - size.x * factor / 2.0, 0.0)
	var own := Vector2(way.cross(motion.direction), way.dot(motion.direction)).abs()
	return (own - Vector2(size.x, size.z) * factor / 2.0).maxf(0.0).length()


## True if the two overlap, or if one is solid and the other is up against it. @api
func overlaps(other: Entity) -> bool:
	return is_within(other, 0.0)


## Whether the gap between the two is at most this, with each at a share of its size.
func is_within(other: Entity, gap: float, factor: float = 1.0, other_factor: float = 1.0) -> bool:
	var is_solid := body == "static" or other.body == "static"
	gap += TOUCH_MARGIN if is_solid else 0.0
	if absf(centre().y - other.centre().y) > (size.y * factor + other.size.y * other_factor) / 2.0 + gap:
		return false
	# The smaller one counts as round. A solid stops a capsule up to half its radius early, at a corner.
	var slack := 1.45 if is_solid else 1.0
	if size.x * size.z * factor > other.size.x * other.size.z * other_factor:
		return gap_to(other.position, factor) <= minf(other.size.x, other.size.z) * other_factor / 2.0 * slack + gap
	return other.gap_to(position, other_factor) <= minf(size.x, size.z) * factor / 2.0 * slack + gap


## Whether the two are close enough to talk.
func is_beside(other: Entity) -> bool:
	return is_within(other, EARSHOT)


func meet(other: Entity) -> void:
	for listener in near_listeners:
		if alive and other.alive:
			listener._near(other)
	for listener in touch_listeners:
		if alive and other.alive and overlaps(other):
			listener._touch(other)


## Moves it at once, and a character out of any solid. A component may also set its own entity's position. @api
func teleport(to: Vector3) -> void:
	var up := Vector3(0, motion.shape.y, 0)
	position = World.space.nearest_free(motion.shape, to + up) - up if body == "character" else to
	motion.position = position
	motion.leave_floor()
	if block:
		block.move_to(position)
		block.shift = Vector3.ZERO


## Teleports it as a rule does: a character comes to rest, and any path that it follows moves with it.
func relocate(to: Vector3) -> void:
	var from := position
	if body == "character":
		motion.rest()
	teleport(to)
	relocated_at = World.ticks
	relocated_by += position - from
	if block:
		World.push_aside(self)
	relocated.emit(position - from)


## The player loses a life; anything else leaves the level. @api
func die(cause: String = "rule") -> void:
	World.kill(self, cause)


## Takes it out of the level without a death. It stops counting at once and is freed at the end of the tick. @api
func remove() -> void:
	World.take_out(self)
