class_name Entity
extends Node2D
## A thing in the level, centred on its position. Its Component children give it behaviour.
## @api_name Entity

## A rule has teleported it, by this much.
signal relocated(shift: Vector2)

## Solids are touched, never overlapped, so they are met from this far away.
const TOUCH_MARGIN: float = 1.0
const EARSHOT: float = 6.0

## Its name in the graph. @api
@export var kind: String = ""
## As in the graph: character, static or area. @api
@export_enum("character", "static", "area") var body: String = "character"
## As in the graph: player, enemy or neutral. @api
@export_enum("player", "enemy", "neutral") var team: String = "neutral"
@export_enum("rect", "circle", "capsule", "triangle", "spikes", "none") var shape: String = "rect"
## Of its shape, in pixels. @api
@export var size: Vector2 = Vector2(28, 28)
## Of its shape. @api
@export var color: Color = Color.WHITE
## Where in a cell it is placed: on the bottom, at the centre or against the top.
@export_enum("standing", "centred", "hanging") var anchor: String = "standing"
## The drawing's outline, facing right. When present, overlaps use it in place of the shape.
@export var outline: PackedVector2Array = PackedVector2Array()
## Hit zones: dictionaries of name, factor and polygon.
@export var zones: Array = []
## The `name` that the graph gave this placement, or nothing. @api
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
## 1 or 2 if it is a player, and else 0. @api
var player_number: int = 0
## True if the level placed it, false if it was spawned. @api
var placed: bool = false
## How it is moving. @api
var motion: KilnMotion = KilnMotion.new()
## In pixels a second. @api
var velocity: Vector2:
	get:
		return motion.velocity
	set(value):
		motion.velocity = value
## The parent of its picture. Changing it changes only what is seen. @api
var visual: Node2D
## Its place in the terrain, if it is a static body, a ladder or a spring. @api
var block: KilnBlock
var hull: KilnHull
## The way a projectile's shapes point. Zero for everything else, which only faces left or right.
var heading: Vector2 = Vector2.ZERO
## Who fired it: an id, and a name that outlives the shooter.
var shooter_id: int = 0
var shooter_kind: String = ""
var components: Array[Component] = []
## Its own variables, by name. Rules read and set those that the graph declares. @api
var vars: Dictionary = {}
## How far rules have teleported it in all.
var relocated_by: Vector2 = Vector2.ZERO
## The tick of the level in which they last did.
var relocated_at: int = -2
## Parameters that rules have set: values by [component, parameter].
var retuned: Dictionary[Array, Variant] = {}

## Half the size of a box that holds all of its shapes.
var reach: Vector2 = Vector2.ZERO
## Only pairs with a watchful member are tested for overlap, so a crowd of enemies costs nothing.
var watchful: bool = false
var near_listeners: Array[Component] = []
var touch_listeners: Array[Component] = []
var bucket: int = 0
var is_plain_shot: bool = false

var _by_name: Dictionary[StringName, Component] = {}


## Finds its parts. The world calls this before any component is set up.
func assemble() -> void:
	visual = get_node_or_null(^"Visual")
	for child: Node in get_children():
		if child is Component:
			child.host = self
			components.append(child)
			_by_name[child.name] = child
	motion.position = position
	motion.half = size / 2.0
	motion.rounded = shape == "circle" or shape == "capsule"
	hull = scaled_hull(1.0)
	watchful = team == "player"


## Its component of that name, or null. @api
func component(component_name: StringName) -> Component:
	return _by_name.get(component_name)


## Whether it is of this kind, has this tag, or is the placement of this name. @api
func is_a(group: String) -> bool:
	return World.is_a(self, group)


## What its components want kept, by component name.
func states() -> Dictionary:
	var found: Dictionary = {}
	for part: Component in components:
		var state: Dictionary = part._save()
		if state:
			found[String(part.name)] = state
	return found


## Where its centre goes when it is placed in a cell.
func cell_position(column: int, row: int, tile_size: float) -> Vector2:
	var half: float = size.y / 2.0
	var below_top: float = {"standing": tile_size - half, "centred": tile_size / 2.0, "hanging": half}[anchor]
	return Vector2((column + 0.5) * tile_size, row * tile_size + below_top)


## The box that collides with the terrain. @api
func rect() -> Rect2:
	return Rect2(position - size / 2.0, size)


## Its shape at another scale, for a hitbox or a hurtbox.
func scaled_hull(factor: float) -> KilnHull:
	var scaled: KilnHull = KilnHull.of(shape, size, outline, factor)
	extend_reach(scaled.bounds.abs().end.max(-scaled.bounds.position).max(size / 2.0))
	return scaled


func extend_reach(half: Vector2) -> void:
	reach = reach.max(half + Vector2(TOUCH_MARGIN, TOUCH_MARGIN))


## Where its shapes are, and which way round.
func pose() -> Transform2D:
	if heading != Vector2.ZERO:
		return Transform2D(heading, -heading.orthogonal(), position)
	return Transform2D(Vector2(motion.facing, 0), Vector2.DOWN, position)


## True if the two shapes overlap, or if one is solid and the other is up against it. @api
func overlaps(other: Entity) -> bool:
	if body == "static" or other.body == "static":
		return rect().grow(TOUCH_MARGIN).intersects(other.rect())
	return hull.overlaps(pose(), other.hull, other.pose())


## Whether the two are close enough to talk.
func is_beside(other: Entity) -> bool:
	return rect().grow(EARSHOT).intersects(other.rect())


func face(other: Entity) -> void:
	motion.facing = -1 if other.position.x < position.x else 1


func meet(other: Entity) -> void:
	for listener: Component in near_listeners:
		if alive and other.alive:
			listener._near(other)
	if touch_listeners and overlaps(other):
		for listener: Component in touch_listeners:
			if alive and other.alive:
				listener._touch(other)


## Moves it at once. A component may also set the position of its own entity in _tick. @api
func teleport(to: Vector2) -> void:
	position = World.terrain.nearest_free(to, motion.half, motion.flies) if body == "character" else to
	motion.position = position
	motion.on_floor = false
	motion.ground = null
	motion.clear = Rect2()
	if block:
		World.terrain.move_block(block, Rect2(position - block.rect.size / 2.0, block.rect.size))
		block.shift = Vector2.ZERO
	World.contacts.refile(self)
	if Game.scroll and player_number:
		Game.scroll.keep(position)


## Teleports it as a rule does: a character comes to rest, and any path that it follows moves with it.
func relocate(to: Vector2) -> void:
	var from: Vector2 = position
	var block_rect: Rect2 = block.rect if block else Rect2()
	if body == "character" and heading == Vector2.ZERO:
		var facing: int = motion.facing
		motion.rest()
		motion.facing = facing
	teleport(to)
	relocated_by += position - from
	relocated_at = World.ticks
	if block:
		World.terrain.move_block(block, Rect2(block_rect.position + position - from, block_rect.size))
		block.shift = Vector2.ZERO
		World.push_aside(self)
	relocated.emit(position - from)


## The player loses a life; anything else leaves the level. @api
func die(cause: String = "rule") -> void:
	World.kill(self, cause)


## Takes it out of the level without a death. It stops counting at once and is freed at the end of the tick. @api
func remove() -> void:
	World.take_out(self)
