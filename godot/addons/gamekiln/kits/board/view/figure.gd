class_name KilnFigure
extends Node2D
## The picture of one thing. It follows the thing at the pace of the show, and outlives it for as long as that takes.

const WALKS: Array[String] = ["run", "walk", "move"]
const HOP := 0.06
const BUMP := 0.14
const BUMP_TIME := 0.14
const POP_TIME := 0.18
const LEAVE_TIME := 0.2
## The walk goes on this long after a step, so that it is not cut between two.
const WALK_ON := 0.08
const LIT := Color(1.3, 1.3, 0.85)

## The instance id of its thing.
var thing_id: int
var kind: String
var color: Color
var cell: Vector2i
## It stands where a win condition wants it.
var placed := false

var _visual: Node2D
var _sprite: AnimatedSprite2D
var _rest: String
var _turns: bool
var _facing := Vector2i.RIGHT
var _side := 1
var _from: Vector2
var _walk_left := 0.0
var _bump := Vector2.ZERO
var _bump_left := 0.0
var _pop_left := 0.0
var _lift := 0.0
var _leaving := false


## Takes the thing's Visual for its own.
func _init(thing: KilnThing) -> void:
	thing_id = thing.get_instance_id()
	kind = thing.kind
	color = thing.color
	z_index = 1 + thing.layer()
	_rest = thing.piece().clip
	_visual = thing.get_node(^"Visual")
	_visual.owner = null
	thing.remove_child(_visual)
	add_child(_visual)
	_sprite = _visual.get_node_or_null(^"Sprite")
	_turns = kind in Game.main.own["puzzle"]["players"] or _clip_among(WALKS + ["attack", "walk_left"]) != ""
	put(thing.cell)


func _process(delta: float) -> void:
	if GameState.phase == "paused":
		delta = 0
	_walk_left -= delta
	_bump_left = maxf(_bump_left - delta, 0)
	_pop_left = maxf(_pop_left - delta, 0)
	var pop := _pop_left / POP_TIME
	var size := Vector2(1 + 0.22 * pop, 1 - 0.18 * pop)
	_visual.position = _bump * sin(PI * _bump_left / BUMP_TIME) + Vector2(0, -_lift)
	_visual.scale = size * Vector2(_side, 1)
	if _sprite and not _leaving:
		_animate()
	elif not _sprite:
		_visual.modulate = LIT if placed else Color.WHITE
	# A board of hundreds of still things costs nothing.
	set_process(_walk_left > 0 or _bump_left > 0 or _pop_left > 0)


func put(at: Vector2i) -> void:
	cell = at
	position = World.middle_of(at)
	_from = position


## Sets out for a cell. Then slide() says how far it has got. Undo goes `backwards`.
func head_for(to: Vector2i, backwards: bool) -> void:
	face((cell - to if backwards else to - cell).sign())
	_from = position
	cell = to


func slide(share: float, hops: bool) -> void:
	position = _from.lerp(World.middle_of(cell), share).snappedf(Game.presentation.grid.pixel)
	_lift = sin(PI * share) * HOP * Game.main.tile_size if hops and _turns else 0.0
	_walk_left = WALK_ON
	set_process(true)


func face(direction: Vector2i) -> void:
	if _turns and direction:
		_facing = direction
		_side = direction.x if direction.x else _side
		set_process(true)


## A step that came to nothing.
func bump(direction: Vector2) -> void:
	face(Vector2i(direction))
	_bump = direction * BUMP * Game.main.tile_size
	_bump_left = BUMP_TIME
	set_process(true)


func pop() -> void:
	_pop_left = POP_TIME
	set_process(true)


func set_placed(value: bool) -> void:
	placed = value
	set_process(true)


func is_replaced_by(other: KilnFigure) -> bool:
	return other.cell == cell and other.z_index == z_index


## Opens if it can, and else shrinks away.
func leave() -> void:
	_leaving = true
	var tween := create_tween()
	if _clip_among(["open"]):
		_sprite.play("open")
		tween.tween_property(self, "modulate:a", 0, LEAVE_TIME).set_delay(LEAVE_TIME)
	else:
		tween.tween_property(self, "scale", Vector2.ONE * 0.1, LEAVE_TIME).set_ease(Tween.EASE_IN)
	tween.finished.connect(queue_free)


## A sheet may have clips for each way, such as walk_up. Without, the figure faces right and is mirrored.
func _animate() -> void:
	var plain: Array = (WALKS if _walk_left > 0 else ["active"] if placed else []) + [_rest, "idle"]
	var way: String = World.ARROWS.find_key(Vector2(_facing)) if World.ARROWS.find_key(Vector2(_facing)) else "right"
	var wanted := []
	for clip: String in plain:
		wanted += [clip + "_" + way, clip]
	var clip := _clip_among(wanted)
	if clip.ends_with("_" + way):
		_visual.scale.x = absf(_visual.scale.x)
	if clip and clip != _sprite.animation:
		_sprite.play(clip)
	_visual.modulate = LIT if placed and not _clip_among(["active"]) else Color.WHITE


func _clip_among(clips: Array) -> String:
	for clip: String in clips if _sprite else []:
		if _sprite.sprite_frames.has_animation(clip):
			return clip
	return ""
