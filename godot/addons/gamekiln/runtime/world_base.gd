class_name KilnWorld
extends Node
## What the core asks of the level in play. A kit's world.gd extends this, and is the autoload `World`.
##
## Every hook has a default that does no harm. To the core an entity is any node with a `kind`, a `position` and a
## method `component(name)`, and it may have a `placement_name` and `vars`. A kit that keeps plain data has none.
## @api_name World

## An entity has entered the level, and its components are set up. @api
signal entity_added(entity: Node)
## Something worth showing or counting: [the kinds](mechanics.md#events). @api
signal happened(what: StringName, entity: Node, details: Dictionary)
## progress() has changed, and should be saved.
signal progress_made

## The root of [the level's scene](godot.md). @api
var level: KilnLevel
## The extent of a flat map, in pixels. Empty if there is none. @api
var bounds: Rect2
## The only randomness that game logic may use. Effects must leave it alone. @api
var rng: RandomNumberGenerator = RandomNumberGenerator.new()
## Ticks since the level began. @api
var ticks: int = 0
## What is waiting for a call of its answer(index) while the world stands still, or null.
var dialogue: Node


## Takes over a fresh level. An override calls this, which puts the level in the tree.
func open(new_level: KilnLevel, random_seed: int) -> void:
	level = new_level
	rng.seed = random_seed
	Game.main.add_child(level)
	Game.main.move_child(level, 0)


## The level has begun, and the rules on Game.ready have run.
func begin() -> void:
	pass


## Play is about to go on in another level. A kit that has rooms puts what lasts in GameState.rooms.
## `way` has the `entry` that a rule named, or `next` for next_level(), or what the kit gave Game.travel().
func leave(_to: String, _way: Dictionary) -> void:
	pass


## The `level` in which to try again after a loss, and what is `carried` into it. `start` is how this one began.
func retry(start: Dictionary) -> Dictionary:
	return {"level": GameState.level, "carried": start}


## Frees the level, if there is one, and forgets everything about it. An override calls this.
func close() -> void:
	if is_instance_valid(level):
		level.free()
	level = null
	dialogue = null
	ticks = 0


## Drops what was kept from level to level, since the game is closed or another build of it is coming.
func forget() -> void:
	pass


## One tick of play, with the input in Game.frame.
func advance() -> void:
	pass


## Comes after the rules of every tick, even when the world stands still or the game is over.
func end_tick() -> void:
	pass


## What reads the keys, pads and touches of someone who plays.
func person_input() -> KilnPersonInput:
	return KilnPersonInput.new()


## The path of the kit's KilnView. Only a run that is shown loads it.
func view_script() -> String:
	return "res://addons/gamekiln/presentation/view.gd"


## Plain values for Game.digest(), in which two runs differ if they went different ways.
func facts() -> Array:
	return []


## The kit's fields of Game.state().
func state() -> Dictionary:
	var at: Variant = avatar().position if avatar() else Vector2.ZERO
	var found: Dictionary = {"player": {"x": at.x, "y": at.y}}
	if second_avatar():
		found["second_player"] = {"x": second_avatar().position.x, "y": second_avatar().position.y}
	return found


## The kit's fields of KilnSnapshot.take(), as plain values.
func take() -> Dictionary:
	return {}


## Goes on from a snapshot of another build. The level has just been opened, and rules are muted.
func restore(_saved: Dictionary) -> void:
	pass


## Where play stands in this level, as JSON can hold it, for another sitting. If empty, that starts the level again.
func progress() -> Dictionary:
	return {}


## Goes on from what progress() gave, perhaps in another version of the game. False if it cannot. Rules are muted.
func resume(_saved: Dictionary) -> bool:
	return false


## What the smoke run should try in the level that has just begun, by name. It tries each name once in a game.
func smoke_trials() -> Dictionary[String, Callable]:
	return {}


## The entity that the player controls, or null.
func avatar() -> Node:
	return null


## The entity that the second player controls, or null.
func second_avatar() -> Node:
	return null


## Where an entity is on a flat map of the level, in pixels: for trails and drawn paths.
func on_map(entity: Node) -> Vector2:
	return entity.position


## The column and row of a point in the level. @api
func cell_at(point: Vector2) -> Vector2i:
	return Vector2i((point / Game.main.tile_size).floor())


## The point in the middle of a cell. @api
func middle_of(cell: Vector2i) -> Vector2:
	return (Vector2(cell) + Vector2(0.5, 0.5)) * Game.main.tile_size


## The entity that a click at this point is on, or null.
func entity_at(_point: Vector2) -> Node:
	return null


func is_entity(_value: Object) -> bool:
	return false


## The kinds that have this tag; for any other name, that name.
func kinds_of(group: String) -> Array:
	return Game.main.tags.get(group, [group])


## Whether the entity is of this kind, has this tag, or is the placement of this name.
func is_a(entity: Node, group: String) -> bool:
	return kinds_of(group).has(entity.kind) or (group != "" and entity.get(&"placement_name") == group)


## The entity whose node has this name, or null. A swap finds entities again by it.
func named(_entity_name: String) -> Node:
	return null


## How many are in play of a kind, with a tag, or of a placement's name. @api
func count(_kind: String) -> int:
	return 0


## The entities whose components a rule reaches through a target, which is one entity or such a name as count() takes.
func targets(_target: Variant) -> Array:
	return []


func destroy(_target: Variant) -> void:
	pass


## `at` is an entity's position, or null to leave it to the kit. `blame` is the place in the graph that asked.
func spawn_near(_kind: String, _at: Variant, _blame: String) -> void:
	pass


func spawn_in_cell(_kind: String, _column: int, _row: int, _blame: String) -> void:
	pass


## An entity's `x` or `y` in pixels, or its `column` or `row`.
func coordinate(entity: Node, axis: String) -> float:
	var along: float = entity.position.x if axis == "x" or axis == "column" else entity.position.y
	return along if axis.length() == 1 else floorf(along / Game.main.tile_size)


## Between two entities' centres, in pixels.
func distance(one: Node, other: Node) -> float:
	return one.position.distance_to(other.position)


## Puts an entity in a cell at once, or in the nearest if that is off the map.
func move_to_cell(_entity: Node, _column: int, _row: int) -> void:
	pass


## Puts an entity where another is, at once.
func move_to_entity(_entity: Node, _other: Node) -> void:
	pass


## A rule has just set one of a component's parameters.
func parameter_set(_component: Node, _parameter: StringName) -> void:
	pass
