extends Node
## Sees whether a player reaches a thing, in the sense of errand.gd.

const Errand: GDScript = preload("errand.gd")

var has_reached: bool = false

var _errand: Errand
var _board: PackedByteArray


func _init() -> void:
	World.played.connect(_on_played)
	World.undone.connect(_look.unbind(1))


## Called as each level is loaded, with a kind or a tag; or with "" to look away.
func watch(wanted: String) -> void:
	_errand = Errand.new(World.puzzle, wanted) if wanted else null
	_look()
	has_reached = has_reached or (_errand != null and _errand.reaches(_board, []))


func _on_played(_move: String, _beats: Array[Dictionary], counted: bool) -> void:
	has_reached = has_reached or (counted and _errand != null and _errand.reaches(_board, World.puzzle.turn.frames))
	_look()


func _look() -> void:
	_board = World.history.state.duplicate()
