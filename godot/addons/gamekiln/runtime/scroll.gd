class_name KilnScroll
extends RefCounted
## The part of the level that a scrolling camera shows. It moves in ticks, and no window changes its size.

## It stands still for this long as it starts, so that the player can look round.
const WAIT_TICKS: int = 60
## The share of its length that lies behind the player as it starts.
const BEHIND: float = 0.3

## Across the direction of travel it spans the whole level.
var frame: Rect2
var direction: Vector2
## Vector2.AXIS_X or Vector2.AXIS_Y.
var axis: int
## What it does to the player: push, carry or kill.
var edge: String
## How far it moved in this tick.
var step: Vector2 = Vector2.ZERO
## Pixels a tick.
var speed: float

var _wait: int = 0


func _init(camera: Dictionary) -> void:
	direction = camera["direction"]
	axis = direction.abs().max_axis_index()
	edge = camera["edge"]
	speed = camera["speed"] / 60.0
	frame = World.bounds
	frame.size[axis] = minf(camera["size"][axis], frame.size[axis])
	start_at(World.avatar().position if World.avatar() else frame.get_center() - direction * World.bounds.size)


func start_at(point: Vector2) -> void:
	shift(behind(point) - frame.size[axis] * BEHIND)
	_wait = WAIT_TICKS


func advance() -> void:
	var before: Vector2 = frame.position
	if _wait > 0:
		_wait -= 1
	else:
		shift(speed)
	step = frame.position - before


## Moves it forwards, or back, within the level.
func shift(distance: float) -> void:
	var bounds: Rect2 = World.bounds
	var wanted: float = frame.position[axis] + distance * direction[axis]
	frame.position[axis] = clampf(wanted, bounds.position[axis], bounds.end[axis] - frame.size[axis])


## How much of it lies behind a point. Negative once the trailing edge has passed.
func behind(point: Vector2) -> float:
	return (point - frame.get_center()).dot(direction) + frame.size[axis] / 2.0


func ahead(point: Vector2) -> float:
	return frame.size[axis] - behind(point)


func has_arrived() -> bool:
	return ahead(World.bounds.end if direction[axis] > 0.0 else World.bounds.position) > -0.01


func take() -> Dictionary:
	return {"direction": direction, "position": frame.position[axis], "wait": _wait}


## A new build may scroll another way, or show less, and must not leave the player behind.
func restore(saved: Dictionary) -> void:
	if saved.get("direction") == direction:
		frame.position[axis] = saved["position"]
		shift(0.0)
		_wait = saved["wait"]
	if World.avatar():
		keep(World.avatar().position)


## Starts again at a point that is out of view.
func keep(point: Vector2) -> void:
	if behind(point) < 0.0 or ahead(point) < 0.0:
		start_at(point)
