class_name KilnMain
extends Node2D
## The main scene: a game's settings, and where its entities, levels and rules are.

const EXPRESSIONS: String = "res://expressions.gd"

@export var title: String = ""
## Identifies the build that is playing.
@export var build: String = ""
@export var side_view: bool = true
## If not, whatever falls out of the map dies.
@export var bottom_is_wall: bool = false
@export var tile_size: int = 32
@export var gravity: float = 1600.0
@export var lives: int = 3
@export var random_seed: int = 0
@export var zoom: float = 1.0
## The name of the entity that the player controls, if there is one.
@export var player: String = ""
## The name of the second player's entity, if there is one.
@export var second_player: String = ""
## Each action's `keys`, `keys2` and `pad`, and any `label`, `icon` and `touch`, by its name.
@export var actions: Dictionary = {}
## The names of those that mean something in this game.
@export var used_actions: Array = []
@export var uses_pointer: bool = false
## Scene paths by entity name.
@export var entities: Dictionary = {}
## Scene paths by level name, in playing order.
@export var levels: Dictionary = {}
## For each level that is a room: the names of its `entries`, and whether it `has_start`.
@export var rooms: Dictionary = {}
@export_file("*.gd") var rules: String = ""
## The kinds of entity that have each tag.
@export var tags: Dictionary = {}
## Rows by table name. Read them through Game.tables.
@export var tables: Dictionary = {}
## The menus of choices by name. In them and in the HUD, an expression is a number for evaluate().
@export var menus: Dictionary = {}
## Sounds, credits and colours, for the presentation.
@export var look: Dictionary = {}
## Plain data that only the kit reads.
@export var own: Dictionary = {}

var _scenes: Dictionary[String, PackedScene] = {}
var _expressions: RefCounted


func _ready() -> void:
	Game.open(self)


func _exit_tree() -> void:
	Game.close(self)


func instantiate(kind: String) -> Node:
	return _scene(entities[kind]).instantiate()


func instantiate_level(level_name: String) -> KilnLevel:
	return _scene(levels[level_name]).instantiate()


## False for a room with no player of its own, which is only a part of the level before it.
func has_start(level_name: String) -> bool:
	return rooms.get(level_name, {}).get("has_start", true)


## The levels as a player counts them.
func starts() -> Array:
	return levels.keys().filter(has_start)


## The one of those that a level is, or is a part of. Empty if there is no such level.
func start_for(level_name: String) -> String:
	var earlier: Array = levels.keys().slice(0, levels.keys().find(level_name) + 1).filter(has_start)
	return earlier[-1] if earlier else ""


## The value of one of the expressions of the HUD or a menu.
func evaluate(expression: int) -> Variant:
	if not _expressions:
		_expressions = load(EXPRESSIONS).new()
	return _expressions.call("value_%d" % expression, null)


## Null stands for no condition.
func holds(condition: Variant) -> bool:
	return condition == null or KilnValue.truthy(evaluate(condition))


## Text as it was typed, or an expression's value as text.
func text(shown: Variant) -> String:
	return KilnValue.text(evaluate(shown)) if shown is int else shown


func _scene(path: String) -> PackedScene:
	if not _scenes.has(path):
		_scenes[path] = load(path)
	return _scenes[path]
