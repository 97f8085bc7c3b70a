class_name KilnMain
extends Node2D
## The main scene: a game's settings, and where its entities, levels and rules are.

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
## The name of the entity that the player controls.
@export var player: String = "Player"
## Scene paths by entity name.
@export var entities: Dictionary = {}
## Scene paths by level name, in playing order.
@export var levels: Dictionary = {}
@export_file("*.gd") var rules: String = ""
## Sounds, credits and colours, for the presentation.
@export var look: Dictionary = {}

var _scenes: Dictionary[String, PackedScene] = {}
var _tiles: Dictionary[String, PackedByteArray] = {}


func _ready() -> void:
	Game.open(self)


func _exit_tree() -> void:
	Game.close(self)


func instantiate(kind: String) -> Entity:
	return _scene(entities[kind]).instantiate()


## Adds a fresh copy of a level to the tree and hands it to the world.
func open_level(level_name: String, run_seed: int) -> void:
	var level: KilnLevel = _scene(levels[level_name]).instantiate()
	if not _tiles.has(level_name):
		_tiles[level_name] = level.read_tiles()
	var terrain: KilnTerrain = KilnTerrain.new(level.size, tile_size, _tiles[level_name], bottom_is_wall)
	terrain.gravity = gravity
	level.trim(Game.presenting)
	add_child(level)
	move_child(level, 0)
	# Each level has its own stream of random numbers, so it plays the same however it was reached.
	World.open(level, terrain, run_seed * 1_000_003 + level_name.hash())


## Where an entity's centre goes when it is placed in a cell.
func cell_position(entity: Entity, column: int, row: int) -> Vector2:
	var half: float = entity.size.y / 2.0
	var below_top: float = {"standing": tile_size - half, "centred": tile_size / 2.0, "hanging": half}[entity.perch]
	return Vector2((column + 0.5) * tile_size, row * tile_size + below_top)


func _scene(path: String) -> PackedScene:
	if not _scenes.has(path):
		_scenes[path] = load(path)
	return _scenes[path]
