extends Node2D
## Bubbles that have left the board: they swell and burst, or fall, bounce and burst, and their points float up.

const SWELL_TIME := 0.09
const RING_TIME := 0.24
const BLAST_TIME := 0.35
const LABEL_TIME := 0.7
const PRAISE_TIME := 1.1
const GRAVITY := 820.0
const MOST_BITS := 500
## Each pop of a shot sounds the next note of this scale, in semitones.
const NOTES: Array[int] = [0, 2, 4, 7, 9, 12, 14, 16, 19]

var _show: Node2D
var _lists := {"pops": [], "falls": [], "rings": [], "beams": [], "bits": [], "labels": [], "praise": []}
var _dice := RandomNumberGenerator.new()
var _size := Vector2(World.shooter.hexes.width, World.floor_height()) * 16
var _landings := 0


## Its `age` is below zero while it waits for its turn.
class Bit:
	var at: Vector2
	var velocity: Vector2
	var age: float
	var life: float
	var size: float
	var color: Color
	var text: String
	var kind: Dictionary
	var points: int
	var count: int
	var goes_off: bool


func _init(show: Node2D) -> void:
	_show = show
	_dice.seed = 0  # A screenshot is the same each time.


func _process(delta: float) -> void:
	if GameState.phase == "paused":
		return
	for list: String in _lists:
		for bit: Bit in _lists[list]:
			bit.age += delta
			if bit.age > 0 and list in ["falls", "bits"]:
				bit.velocity.y += GRAVITY * delta * (1.0 if list == "falls" else 0.35)
				bit.at += bit.velocity * delta
			if bit.age > 0 and list == "falls":
				_bounce(bit)
			if bit.age >= bit.life and bit.kind:
				_burst(bit, list == "falls")
		_lists[list] = _lists[list].filter(func(bit: Bit) -> bool: return bit.age < bit.life)
	queue_redraw()


func _draw() -> void:
	for bit: Bit in _lists.falls:
		_show.art.draw(self, bit.kind.name, bit.at)
	for bit: Bit in _lists.pops:
		var swell := clampf(bit.age / SWELL_TIME, 0, 1)
		_show.art.draw(self, bit.kind.name, bit.at, Vector2.ONE * (1 + 0.3 * swell))
		draw_circle(bit.at.round(), 7.5 * (1 + 0.3 * swell), Color(1, 1, 1, swell * (0.3 if _show.is_calm() else 0.85)))
	for bit: Bit in _lists.rings:
		var share := bit.age / bit.life
		var radius := bit.size * (0.45 + 0.55 * ease(share, 0.35))
		if bit.goes_off:
			draw_circle(bit.at, radius, Color(1, 0.85, 0.4, 0.7 * (1 - share)))
		draw_arc(bit.at, radius, 0, TAU, 28, Color(bit.color, 1 - share * share), maxf(3.0 - 3 * share, 1))
	for bit: Bit in _lists.beams:
		_draw_beam(bit)
	for bit: Bit in _lists.bits:
		if bit.age >= 0:
			var side := ceilf(bit.size * (1 - pow(bit.age / bit.life, 2)))
			draw_rect(Rect2((bit.at - Vector2(side, side) / 2).round(), Vector2(side, side)), bit.color)
	for bit: Bit in _lists.labels + _lists.praise:
		if bit.age >= 0:
			_draw_label(bit)


func is_busy() -> bool:
	return not (_lists.pops.is_empty() and _lists.falls.is_empty())


func points_to_come() -> int:
	return (_lists.pops + _lists.falls).reduce(func(total: int, bit: Bit) -> int: return total + bit.points, 0)


## `count` is how many of this shot's bubbles pop before it.
func pop(kind: Dictionary, at: Vector2, delay: float, count: int, goes_off: bool) -> void:
	var bit := _add("pops", at, SWELL_TIME, delay)
	bit.kind = kind
	bit.points = kind.points
	bit.count = count
	bit.goes_off = goes_off
	_landings = 0


func drop(kind: Dictionary, at: Vector2, delay: float, bonus: int) -> void:
	var bit := _add("falls", at, INF, delay + _dice.randf() * 0.1)
	bit.kind = kind
	bit.points = kind.points * bonus
	bit.velocity = Vector2(_dice.randf_range(-38, 38), _dice.randf_range(-95, -25))


func sparks(at: Vector2, color: Color, count: int, speed := 70.0, delay := 0.0, life := 0.5) -> void:
	for index: int in mini(count, MOST_BITS - _lists.bits.size()) if Game.main.own.juice else 0:
		var bit := _add("bits", at, life * _dice.randf_range(0.6, 1.1), delay)
		var way := Vector2.from_angle(TAU * (index + _dice.randf()) / count)
		bit.velocity = way * speed * _dice.randf_range(0.5, 1.2) - Vector2(0, speed * 0.4)
		bit.color = color.lightened(0.7) if index % 3 == 0 else color
		bit.size = _dice.randf_range(1.5, 3.2)


## It takes the place of any earlier word.
func praise(text: String, at: Vector2, delay: float, life := PRAISE_TIME) -> void:
	var half := minf(KilnText.width(text, 2) / 2.0 + 4, _size.x / 2)
	_lists.praise.clear()
	var bit := _add("praise", Vector2(clampf(at.x, half, _size.x - half), maxf(at.y + 34, 40)), life, delay)
	bit.text = text
	bit.size = 2
	bit.color = KilnUi.color("accent")


func celebrate(delay: float) -> void:
	var kinds: Array = World.shooter.level.bubbles
	for index in 10:
		var at := _size * Vector2(_dice.randf_range(0.1, 0.9), _dice.randf_range(0.12, 0.6))
		sparks(at, _show.art.color(kinds[_dice.randi() % kinds.size()][0]), 22, 85, delay + index * 0.11, 0.9)
	praise(KilnUi.word("cleared"), _size * Vector2(0.5, 0.25), delay, 2.5)
	create_tween().tween_callback(_show.sound.bind("powerup")).set_delay(delay + 0.1)


func _add(list: String, at: Vector2, life: float, delay := 0.0) -> Bit:
	var bit := Bit.new()
	bit.at = at
	bit.life = life
	bit.age = -delay
	_lists[list].append(bit)
	return bit


## Off the walls, and once off the ground.
func _bounce(bit: Bit) -> void:
	if bit.at.x < 8 or bit.at.x > _size.x - 8:
		bit.at.x = clampf(bit.at.x, 8, _size.x - 8)
		bit.velocity.x *= -1
	if bit.at.y > _size.y - 8 and bit.life == INF:
		bit.at.y = _size.y - 8
		bit.velocity = Vector2(bit.velocity.x * 1.5, -_dice.randf_range(130, 270))
		bit.life = bit.age - bit.velocity.y / GRAVITY
		bit.count = _landings
		_landings += 1


func _burst(bit: Bit, has_fallen: bool) -> void:
	var color: Color = _show.art.color(bit.kind.name)
	var ring := _add("rings", bit.at, RING_TIME)
	ring.color = color.lightened(0.45)
	ring.size = 14
	sparks(bit.at, color, 9)
	_show.sound("plink" if has_fallen else "pop", pow(2, NOTES[mini(bit.count, NOTES.size() - 1)] / 12.0))
	if bit.points:
		var label := _add("labels", bit.at - Vector2(0, 3), LABEL_TIME)
		label.text = str(bit.points)
		label.size = 1
		label.color = KilnUi.color("accent") if has_fallen else color.lightened(0.65)
	if bit.goes_off and bit.kind.blast:
		ring.size = 16 * bit.kind.blast + 12
		ring.life = BLAST_TIME
		ring.goes_off = true
		ring.color = Color("fff3b0")
		sparks(bit.at, Color("ff8a2b"), 26, 150)
	if bit.goes_off and bit.kind.clears_row:
		_add("beams", bit.at, BLAST_TIME)
	if bit.goes_off:
		_show.sound("explosion" if bit.kind.blast else "dash")
		_show.shake(0.55)
	if bit.kind.goal:
		sparks(bit.at, KilnUi.color("accent"), 24, 120, 0, 0.8)
		_show.sound("coin")


func _draw_beam(bit: Bit) -> void:
	var left := 1 - bit.age / bit.life
	var points := PackedVector2Array()
	for step in int(_size.x / 8) + 1:
		points.append(Vector2(step * 8, bit.at.y + sin(step * 2.4 + floorf(bit.age * 24) * 1.7) * 5))
	draw_rect(Rect2(0, bit.at.y - 8 * left, _size.x, 16 * left), Color(1, 0.9, 0.4, 0.5))
	draw_polyline(points, Color(1, 1, 0.9, minf(left * 2, 1)), 2)


func _draw_label(bit: Bit) -> void:
	var size := int(bit.size)
	var tint := Color(bit.color, clampf((bit.life - bit.age) / 0.2, 0, 1))
	var at := bit.at - Vector2(0, 12 * ease(minf(bit.age / LABEL_TIME, 1), 0.3))
	if size == 1:
		KilnText.draw(self, bit.text, at, tint, 1, KilnText.CENTER)
		return
	var grown := 1 + 0.6 * exp(-bit.age * 12) * cos(bit.age * 22)
	draw_set_transform(at.round(), 0, Vector2.ONE * (grown if bit.age < 0.3 else 1.0))
	KilnText.draw(self, bit.text, Vector2(0, -7), tint, size, KilnText.CENTER)
	draw_set_transform(Vector2.ZERO)
