class_name KilnHud
extends Control
## The graph's `hud`: it reads what each item shows, and stacks the items in the corners and along the edges.

const MARGIN := 6
const GAP := 3
const BAR_DRAIN := 0.5
const POP_TIME := 0.2
## On a screen no wider than this, what is in the middle of an edge does not fit between the corners.
const NARROW := 400
const BELOW_CORNERS := 39
## Where each place is, as shares of the screen. The corners come first, since the rest make way for them.
const PLACES := {
	"top_left": Vector2(0, 0),
	"top_right": Vector2(1, 0),
	"bottom_left": Vector2(0, 1),
	"bottom_right": Vector2(1, 1),
	"top": Vector2(0.5, 0),
	"bottom": Vector2(0.5, 1),
	"left": Vector2(0, 0.5),
	"right": Vector2(1, 0.5),
	"center": Vector2(0.5, 0.5),
}
## Where things go that would be under a thumb.
const OUT_OF_THE_WAY := {
	"bottom_left": "top_left", "left": "top_left", "bottom_right": "top_right", "right": "top_right"
}

## The view's bar, as it was last read.
var bar := {}
## What is on the screen, in the order in which it is drawn.
var parts: Array[KilnHudPart] = []

var _presentation: KilnPresentation
var _items: Array = Game.main.look.get("hud", [])
## Trails the bar, to show how much the last hits took.
var _bar_trail := 1.0
var _score_pop := 0.0
var _drawn := []
## The room that each place's stack takes.
var _taken: Dictionary[String, Rect2] = {}


class Icon:
	var texture: Texture2D
	## From the middle of the drawing to the middle of its frame.
	var offset := Vector2.ZERO
	var width := 11.0

	## A stock icon, or an entity's that the build has drawn.
	func _init(icon_name: String) -> void:
		texture = KilnUi.icon(icon_name)
		width = maxf(texture.get_width(), width)


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	GameState.score_changed.connect(_on_score_changed)


func _process(delta: float) -> void:
	var in_play: bool = GameState.phase in ["playing", "paused"]
	visible = in_play or _presentation.save.muted
	_score_pop = maxf(_score_pop - delta, 0)
	bar = _presentation.view.bar()
	_bar_trail = maxf(_bar_trail - BAR_DRAIN * delta, bar.get("share", 0))
	var readings: Array[Dictionary] = []
	for index in _items.size() if in_play else 0:
		readings.append_array(_read(index))
	var shown := [readings, size, _presentation.save.muted, _presentation.device, GameState.level]
	if shown != _drawn:
		_drawn = shown
		_lay_out(readings)
		queue_redraw()


func _draw() -> void:
	if _presentation.save.muted:
		draw_texture(KilnUi.icon("muted"), size - Vector2.ONE * (MARGIN + KilnHudPart.HEART_STEP))
	for part in parts:
		part.draw(self)


static func minutes(seconds: float, decimals := 0) -> String:
	var whole := "%d:%02d" % [floori(seconds / 60), int(seconds) % 60]
	var scale := roundi(pow(10, decimals))
	return "%s.%0*d" % [whole, decimals, int(seconds * scale + 1e-6) % scale] if decimals else whole


## The lowest point of what is shown at one of the top places, or 0.
func foot(place: String) -> float:
	return _taken[place].end.y if _taken.has(place) else 0.0


## What an item shows now, as plain values: nothing, one part, or one for each player or kind of held item.
func _read(index: int) -> Array[Dictionary]:
	var item: Dictionary = _items[index]
	var main := Game.main
	var found: Array[Dictionary] = []
	if not main.holds(item.condition):
		return found
	for kind: String in GameState.items if item.kind == "items" else {}:
		var is_alone := _items.any(func(other: Dictionary) -> bool: return other.kind == "item" and other.value == kind)
		if GameState.items[kind] > 0 and not is_alone and _presentation.view.item_icon(kind):
			found.append({"text": "×%d" % GameState.items[kind], "held": kind})
	if item.kind == "health":
		found = _read_health(main.text(item.label))
	var reading := _read_one(item)
	if reading:
		found.append(reading)
	for each in found:
		each.merge({"index": index, "label": main.text(item.label), "icon": main.text(item.icon)})
	return found


## With two players, a part for each.
func _read_health(label: String) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for player: int in range(1, KilnBindings.players() + 1):
		var hearts := _presentation.view.hearts() if player == 1 else _presentation.view.second_hearts()
		var whose := KilnUi.word("player_short", {"number": player}) if Game.main.second_player else ""
		if hearts:
			found.append({"full": hearts.x, "hearts": hearts.y, "label": (label + " " + whose).strip_edges()})
	return found


func _read_one(item: Dictionary) -> Dictionary:
	var value: Variant = Game.main.evaluate(item.value) if item.value is int else null
	var most: Variant = null if item.most == null else KilnValue.number(Game.main.evaluate(item.most))
	var out_of := "" if most == null else "/" + KilnValue.text(most)
	var decimals: int = item.decimals if item.decimals else 0
	var found := {}
	match item.kind:
		"hearts":
			var full := maxi(ceili(KilnValue.number(value)), 0)
			found = {"full": full, "hearts": full if most == null else maxi(ceili(most), 0)}
		"lives":
			found = {"text": "×%d" % GameState.lives}
		"item":
			var count: int = GameState.items.get(item.value, 0)
			found = {"text": str(count) + out_of if out_of else "×%d" % count, "held": item.value}
		"score":
			found = {"text": str(_presentation.view.score()), "pops": _score_pop > 0}
		"value":
			var is_rounded: bool = item.decimals != null and (value is float or value is int)
			found = {"text": ("%.*f" % [decimals, value] if is_rounded else KilnValue.text(value)) + out_of}
		"clock", "run_timer":
			found = {"text": minutes(GameState.time if item.kind == "clock" else Game.run_ticks / 60.0, decimals)}
		"time":
			found = {"text": minutes(maxf(KilnValue.number(value), 0), decimals)}
		"timer" when Game.clock.timers.has(item.value):
			# A countdown shows 0:01 until it has run out.
			var left: float = Game.clock.timers[item.value].x / 60.0
			found = {"text": minutes(left if decimals else ceilf(left), decimals)}
		"bar":
			found = {"share": clampf(KilnValue.number(value) / most, 0, 1) if most > 0 else 0.0}
		"boss" when bar.get("share"):
			found = bar.merged({"trail": _bar_trail})
		"label":
			found = {"text": ""}
	return found


func _lay_out(readings: Array[Dictionary]) -> void:
	var touch := _presentation.touch_controls
	var covered: float = touch.covered_share() if touch else 0.0
	var under_thumbs := touch != null and _presentation.device == "touch" and covered == 0
	var stacks := {}
	for reading in readings:
		var item: Dictionary = _items[reading.index]
		var place: String = OUT_OF_THE_WAY.get(item.at, item.at) if under_thumbs else item.at
		var room := size.x - 4 * MARGIN if PLACES[place].x == 0.5 else size.x / 2 - MARGIN
		var part := KilnHudPart.new(item, reading, _presentation.view, size, room)
		part.offset = item.offset if place == item.at else Vector2.ZERO
		_stack(part, stacks.get_or_add(place, []), room if PLACES[place].x == 0.5 else 0.0)
	parts.clear()
	_taken.clear()
	for place: String in PLACES:
		if stacks.has(place):
			_put(stacks[place], place, Vector2(size.x, size.y - roundf(covered * size.y)))


## Adds it to the last line, or begins another. With no `room`, a line ends once it has passed the screen's middle.
func _stack(part: KilnHudPart, lines: Array, room: float) -> void:
	if lines and _line_of(lines[-1][0].index) == _line_of(part.index):
		var taken := _width(lines[-1]) + GAP
		if taken + part.size.x <= room if room else MARGIN + taken + part.padding <= size.x / 2:
			lines[-1].append(part)
			return
		part.size.x -= part.padding
		part.padding = 0
	lines.append([part])


## The item that begins the line which this one is on, even while that one is hidden.
func _line_of(index: int) -> int:
	var first := index
	for before in range(index - 1, -1, -1):
		if _items[first].beside and _items[before].at == _items[index].at:
			first = before
	return first


func _width(line: Array) -> float:
	return line.reduce(func(total: float, part: KilnHudPart) -> float: return total + part.size.x + GAP, -GAP)


func _tallest(line: Array) -> KilnHudPart:
	return line.reduce(
		func(one: KilnHudPart, other: KilnHudPart) -> KilnHudPart: return other if other.size.y > one.size.y else one
	)


func _put(lines: Array, place: String, screen: Vector2) -> void:
	var share: Vector2 = PLACES[place]
	var height := -_tallest(lines[-1]).space_below
	for line: Array in lines:
		height += _tallest(line).size.y + _tallest(line).space_below
	var inside := Rect2(Vector2.ZERO, screen).grow(-MARGIN)
	var top := inside.position.y + floorf((inside.size.y - height) * share.y)
	top += lines[0][0].headroom * (1 - 2 * share.y)
	if place == "top" and size.x <= NARROW:
		top = maxf(top, maxf(BELOW_CORNERS, maxf(foot("top_left"), foot("top_right"))) if _has_corners() else 0.0)
	elif place == "bottom" and size.x <= NARROW:
		for corner: String in ["bottom_left", "bottom_right"]:
			if _taken.has(corner):
				top = minf(top, _taken[corner].position.y - MARGIN - height)
	elif place == "bottom_right" and _presentation.save.muted:
		top -= KilnHudPart.HEART_STEP + GAP
	_taken[place] = Rect2(0, top, 0, height)
	for line: Array in lines:
		var tallest := _tallest(line)
		var pen := Vector2(inside.position.x + (inside.size.x - _width(line)) * share.x, top)
		for part: KilnHudPart in line:
			part.position = pen + part.offset + Vector2(0, floorf((tallest.size.y - part.size.y) / 2))
			pen.x += part.size.x + GAP
			parts.append(part)
		top += tallest.size.y + tallest.space_below


func _has_corners() -> bool:
	return _taken.has("top_left") or _taken.has("top_right")


func _on_score_changed(_score: int) -> void:
	_score_pop = POP_TIME
