class_name KilnParticles
extends Node2D
## Every speck, ring and floating text in the world, drawn by one node on whole canvas pixels.

const MAX_SPECKS := 320
const MAX_LABELS := 12
const DRAG := 3.5
const LABEL_TIME := 0.8
const LABEL_RISE := 18.0
const RING_TIME := 0.22

var specks: Array[Speck] = []
var labels: Array[Speck] = []

var _rings: Array[Speck] = []
var _dice := RandomNumberGenerator.new()


## Measured in canvas pixels.
class Speck:
	var at: Vector2
	var velocity: Vector2
	var gravity: float
	var size: float
	var color: Color
	var text: String
	var age := 0.0
	var life: float


func _init(pixel: float) -> void:
	scale = Vector2(pixel, pixel)
	z_index = 50
	_dice.seed = 0  # A screenshot is the same each time.


func _process(delta: float) -> void:
	if specks.is_empty() and labels.is_empty() and _rings.is_empty():
		return
	for list: Array[Speck] in [specks, labels, _rings]:
		for index in range(list.size() - 1, -1, -1):
			var speck := list[index]
			speck.age += delta
			if speck.age >= speck.life:
				list.remove_at(index)
	var drag := exp(-DRAG * delta)
	for speck in specks:
		speck.velocity = speck.velocity * drag + Vector2(0, speck.gravity * delta)
		speck.at += speck.velocity * delta
	queue_redraw()


func _draw() -> void:
	for speck in specks:
		var side := ceilf(speck.size * (1 - speck.age / speck.life))
		draw_rect(Rect2((speck.at - Vector2(side, side) / 2).round(), Vector2(side, side)), speck.color)
	for hoop in _rings:
		draw_arc(hoop.at, hoop.size * ease(hoop.age / hoop.life, 0.4) + 1, 0, TAU, 24, hoop.color)
	for label in labels:
		var rise := LABEL_RISE * ease(label.age / label.life, 0.3)
		KilnText.draw(self, label.text, label.at - Vector2(0, rise), label.color, 1, KilnText.CENTER)


func clear() -> void:
	specks.clear()
	labels.clear()
	_rings.clear()
	queue_redraw()


## Throws specks from a point in the world, within `spread` radians of `velocity` (world pixels a second).
func burst(at: Vector2, count: int, color: Color, velocity: Vector2, spread := PI, size := 2.0, gravity := 0.0) -> void:
	for index in mini(count, MAX_SPECKS - specks.size()):
		var speck := _speck(at, color.lightened(_dice.randf() * 0.35), _dice.randf_range(0.25, 0.55))
		speck.velocity = velocity.rotated(_dice.randf_range(-spread, spread)) * _dice.randf_range(0.35, 1) / scale
		speck.gravity = gravity / scale.y
		speck.size = size * _dice.randf_range(0.7, 1.3)
		specks.append(speck)


func ring(at: Vector2, radius: float, color: Color) -> void:
	if _rings.size() < MAX_LABELS:
		_rings.append(_speck(at, color, RING_TIME))
		_rings[-1].size = radius / scale.x


func float_text(at: Vector2, text: String, color: Color) -> void:
	if labels.size() < MAX_LABELS:
		labels.append(_speck(at, color, LABEL_TIME))
		labels[-1].text = text


func _speck(at: Vector2, color: Color, life: float) -> Speck:
	var speck := Speck.new()
	speck.at = (at / scale).round()
	speck.color = color
	speck.life = life
	return speck
