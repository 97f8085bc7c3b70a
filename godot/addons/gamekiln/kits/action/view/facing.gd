extends RefCounted
## Which of four ways a sprite faces, and its clip for that way: run_up, run_down, run_left or run_right.

## It keeps its way until it heads 55 degrees off it, so a diagonal does not flicker between two.
const KEEPS: float = 0.57
## A clip such as power_up is no sign that a sprite turns.
const TURNING: Array[String] = ["idle", "run", "walk", "move", "fly", "attack"]
## A drift slower than this, in pixels a second, turns nothing.
const CREEP: float = 8.0

var way: String = "right"
## 1 or -1: how to mirror the chosen clip.
var mirror: int = 1

var _entity: Entity
var _frames: SpriteFrames
var _side: int = 1
var _steered: bool
var _heading: Vector2 = Vector2.RIGHT


static func has_ways(frames: SpriteFrames) -> bool:
	for clip: String in frames.get_animation_names():
		if clip.get_slice("_", 0) in TURNING and KilnInputFrame.WAYS.has(clip.get_slice("_", 1)):
			return true
	return false


func _init(entity: Entity, frames: SpriteFrames) -> void:
	_entity = entity
	_frames = frames
	_steered = entity.component(&"TopDownMovement") != null
	# Until it moves or strikes, a character seen from above shows its face.
	way = "right" if Game.main.side_view else "down"


## Turns to where the entity aims or goes. Says whether it may need another clip.
func follow(aim: Weapon, attacking: bool) -> bool:
	var motion: KilnMotion = _entity.motion
	if Game.main.side_view:
		return turn(Vector2(signf(aim.aim_direction.x + 0.01 * motion.facing) if aim else float(motion.facing), 0))
	if aim:
		return turn(aim.aim_direction)
	if not (_steered or attacking):
		return motion.velocity.length() > CREEP and turn(motion.velocity)
	if not (attacking or motion.move or motion.direction != _heading):
		return false
	_heading = motion.direction
	return turn(_heading)


func turn(toward: Vector2) -> bool:
	var swaps_side: bool = toward.x * _side < 0
	_side = -_side if swaps_side else _side
	if not toward or toward.normalized().dot(KilnInputFrame.WAYS[way]) >= KEEPS:
		return swaps_side
	if absf(toward.x) >= absf(toward.y) * 0.99:
		way = "right" if toward.x > 0 else "left"
	else:
		way = "down" if toward.y > 0 else "up"
	return true


## The first of the clips that the sprite has for this way, else from the side; else it stands.
func choose(clips: Array) -> String:
	var found: String = _first(clips, true)
	if not found and clips != ["idle"]:
		found = _first(clips, false)
	if not found:
		found = _first(["idle"], true)
	return found if found else _first(["idle"], false)


## Left and right stand in for each other, mirrored.
func _first(clips: Array, turned: bool) -> String:
	var endings: Dictionary[String, int] = {"": _side}
	if turned:
		endings = {"_" + way: 1}
		if KilnInputFrame.WAYS[way].x:
			endings["_left" if way == "right" else "_right"] = -1
	for clip: String in clips:
		for ending: String in endings:
			if _frames.has_animation(clip + ending):
				mirror = endings[ending]
				return clip + ending
	return ""
