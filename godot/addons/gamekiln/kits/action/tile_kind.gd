class_name KilnTileKind
extends RefCounted
## One row of the game's table of terrain. docs/terrain.md says what each field means.

var name: StringName
## The character that stands for it in a level's cells.
var code: int
## What a cell of it holds in KilnTerrain.cells.
var flags: int = 0
var solid: bool = false
var oneway: bool = false
var stops_feet: bool = false
## The ground's height at the cell's left and right, as shares of a cell. Zero if it is no slope.
var slope: Vector2 = Vector2.ZERO
var swim: bool = false
var speed: float = 1.0
var grip: float = 1.0
var push: Vector2 = Vector2.ZERO
var damage: int = 0
var hurts: String = "players"
var hit_points: int = 0
var becomes: StringName = &"empty"
var broken_by: Array = ["dash", "head", "melee", "shot"]


func _init(character: String = ".", row: Dictionary = {}) -> void:
	code = character.unicode_at(0)
	for field: String in row:
		set(field, row[field])
	flags = (
		KilnTerrain.SOLID * int(solid)
		| KilnTerrain.ONEWAY * int(oneway)
		| KilnTerrain.STOPS_FEET * int(stops_feet)
		| KilnTerrain.SLOPE * int(slope != Vector2.ZERO)
		| KilnTerrain.FELT * int(swim or speed != 1.0 or grip != 1.0 or push != Vector2.ZERO)
		| KilnTerrain.HURTS * int(damage > 0)
		| KilnTerrain.BREAKS * int(hit_points > 0)
	)
