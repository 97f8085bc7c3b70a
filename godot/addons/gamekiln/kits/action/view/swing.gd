extends Node2D
## The crescent that a blow cuts through the air. It covers the blow's own reach and arc, and goes with its owner.

const INK: Color = Color("1a1430")
const FRIEND: Color = Color("8fdcff")
const FOE: Color = Color("ff8a6b")
## Seconds for which the tail is still catching up when the blow is over.
const LINGER: float = 0.1
const STEPS: int = 14
## At its widest, as a share of the reach.
const WIDTH: float = 0.42

var _owner: Entity
var _radius: float
var _arc: float
var _seconds: float
var _color: Color
var _age: float = 0.0


func _init(by: Entity, blow: Dictionary, pixel: float) -> void:
	_owner = by
	_radius = blow.reach / pixel
	_arc = deg_to_rad(minf(blow.arc, 340.0))
	_seconds = blow.seconds
	_color = FOE if by.team == "enemy" else FRIEND
	z_index = 3
	position = by.position
	rotation = blow.direction.angle()
	# To either side it comes down from above.
	scale = Vector2(pixel, -pixel if blow.direction.x < -0.1 else pixel)


func _process(delta: float) -> void:
	_age += 0.0 if GameState.phase == "paused" else delta
	if _age >= _seconds + LINGER or not is_instance_valid(_owner):
		queue_free()
		return
	position = _owner.position.snappedf(scale.x)
	queue_redraw()


func _draw() -> void:
	var head: float = 0.35 + 0.65 * ease(minf(_age / _seconds * 1.4, 1.0), 0.5)
	var spent: float = ease(_age / (_seconds + LINGER), 3.0)
	var width: float = maxf(_radius * WIDTH * (1.0 - spent), 1.0)
	var tail: float = minf(spent, head - 0.1)
	draw_colored_polygon(_crescent(tail, head, _radius + 1.0, width, 3.0), INK)
	draw_colored_polygon(_crescent(tail, head, _radius, width, 1.0), _color)
	draw_colored_polygon(_crescent(tail, head, _radius, width * 0.55, 1.0), Color.WHITE)


## From one share of the arc to another: thin at both ends, and widest near its head.
func _crescent(tail: float, head: float, radius: float, width: float, least: float) -> PackedVector2Array:
	var outer: PackedVector2Array = []
	var inner: PackedVector2Array = []
	for step: int in STEPS + 1:
		var along: float = float(step) / STEPS
		var way: Vector2 = Vector2.from_angle(_arc * (lerpf(tail, head, along) - 0.5))
		outer.append(way * radius)
		inner.append(way * maxf(radius - least - width * sin(along * along * PI), radius * 0.1))
	inner.reverse()
	return outer + inner
