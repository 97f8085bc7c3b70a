extends Node2D
## The guide, the launcher with its loaded and next bubbles, and the character who works it.

const DOTS := 16.0
## From the launcher to where the next bubble waits.
const NEXT_AT := Vector2(-38, 21)
const HOP_TIME := 0.18
## In bubbles' widths: between the guide's dots, and the length of one that shows no bounces.
const DOT_GAP := 0.55
const STUB := 4.0
const BRASS: Array[Color] = [Color("5c3514"), Color("c98a2b"), Color("ffd35c")]
const SILVER: Array[Color] = [Color("1d1430"), Color("8792b8"), Color("e6edfa")]
const DISH: Array[Rect2] = [Rect2(-8, 6, 16, 3), Rect2(-2, 9, 4, 2), Rect2(-6, 11, 12, 2)]

var _show: Node2D
var _shooter: KilnShooter = World.shooter
var _at := _shooter.hexes.launcher(_shooter.level.depth) * DOTS
## When it last shot, swapped and had cause to cheer, by the show's age.
var _fired := -INF
var _swapped := -INF
var _cheered := -INF


func _init(show: Node2D) -> void:
	_show = show
	World.swapped.connect(_on_swapped)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var is_playing: bool = World.board.outcome == KilnTurnGame.Outcome.PLAYING
	if is_playing and GameState.phase != "title" and not _show.is_flying() and _show.lowered == World.board.lowered:
		_draw_guide()
	var has_arrow: bool = _show.ended < 0 or _show.board.outcome == KilnTurnGame.Outcome.LOST
	if has_arrow:
		# A small character leaves this post to be seen.
		var post := Rect2(_at - Vector2(1, 0), Vector2(2, World.floor_height() * DOTS - _at.y))
		draw_rect(post.grow_individual(1, 0, 1, 0), SILVER[0])
		draw_rect(post, SILVER[1])
	_draw_character()
	if has_arrow:
		_draw_arrow()
	_draw_stand()
	if is_playing:
		_draw_hand()


func recoil() -> void:
	_fired = _show.age


func cheer() -> void:
	_cheered = _show.age


func _on_swapped() -> void:
	_swapped = _show.age
	_show.sound("swap")


func _draw_guide() -> void:
	var bounces: int = Game.main.own.guides[GameState.level]
	var way := _shooter.hexes.way(World.angle, _shooter.room(World.board))
	var stop := way.stop(World.board.cells)
	var color: Color = _show.art.color(_show.name_of(World.board.loaded)).lightened(0.3)
	var top := Vector2(0, World.board.lowered * DOTS * KilnHexes.ROW_HEIGHT)
	var seen := 0.01 if bounces else STUB
	for index: int in mini(bounces + 1, way.corners.size() - 1) if bounces else 0:
		seen += way.corners[index].distance_to(way.corners[index + 1])
	var distance := 1.7 + (0.0 if _show.is_calm() else fmod(_show.age * 1.6, DOT_GAP))
	while distance < minf(seen, way.distances[stop] - 0.4):
		var at: Vector2 = (_show.along(way, distance) + top).round()
		draw_rect(Rect2(at - Vector2(2, 1), Vector2(4, 2)), color)
		draw_rect(Rect2(at - Vector2(1, 2), Vector2(2, 4)), color)
		draw_rect(Rect2(at - Vector2(1, 1), Vector2(2, 2)), color.lightened(0.7))
		distance += DOT_GAP
	if bounces and seen >= way.distances[stop]:
		var ghost: Vector2 = _show.middle_of(way.landings[stop])
		_show.art.draw(self, _show.name_of(World.board.loaded), ghost, Vector2.ONE, Color(1, 1, 1, 0.3))
		for dash in 6:
			var from: float = TAU * dash / 6 + (0.0 if _show.is_calm() else _show.age * 1.5)
			draw_arc(ghost, 7.5, from, from + 0.62, 4, color.lightened(0.5))


func _draw_character() -> void:
	var entity: String = World.launcher.kind
	var clip := "left" if World.angle < -50 else "right" if World.angle > 50 else "idle"
	var since: float = _show.age
	if _show.ended >= 0 and _show.board.outcome == KilnTurnGame.Outcome.LOST:
		clip = "hurt"
		since = _show.ended
	elif _show.ended >= 0 or _show.age - _cheered < 1.0:
		clip = "cheer" if _show.art.has_clip(entity, "cheer") else "jump"
	elif _show.age - _fired < 0.22:
		clip = "attack"
		since = _show.age - _fired
	elif _show.spare_rows() < 2:
		clip = "worry"
	var hop := absf(sin(_show.ended * 7)) * 14 if clip in ["cheer", "jump"] and _show.ended >= 0 else 0.0
	var feet := Vector2(_at.x, World.floor_height() * DOTS - hop)
	_show.art.draw(self, entity, feet - Vector2(0, _show.art.half_height(entity)), Vector2.ONE, Color.WHITE, clip, since)


func _draw_arrow() -> void:
	var kick := 5 * exp(-(_show.age - _fired) * 14)
	var turn := Transform2D(TAU * World.angle / KilnInputFrame.AIM_STEPS, _at).translated_local(Vector2(0, kick))
	var color: Color = _show.art.color(_show.name_of(World.board.loaded))
	for layer: Array in [[SILVER[0], 1.4], [color.lightened(0.15), 0.0]]:
		var more: float = layer[1]
		var head := PackedVector2Array([Vector2(0, -23 - 1.6 * more), Vector2(6 + 1.6 * more, -14 + more)])
		head.append_array([Vector2(2.5 + more, -14 + more), Vector2(2.5 + more, -8), Vector2(-2.5 - more, -8)])
		head.append_array([Vector2(-2.5 - more, -14 + more), Vector2(-6 - 1.6 * more, -14 + more)])
		draw_colored_polygon(turn * head, layer[0])
	var lit := PackedVector2Array([Vector2(0, -22), Vector2(0, -14), Vector2(-5, -14)])
	draw_colored_polygon(turn * lit, color.lightened(0.6))
	var middle := _at + Vector2(0, roundf(kick / 2))
	draw_circle(middle, 11.5, SILVER[0])
	draw_circle(middle, 10.5, SILVER[1])
	draw_arc(middle, 9.5, PI * 0.85, PI * 1.9, 12, SILVER[2], 2)
	draw_circle(middle, 8, SILVER[0])


## The dish that the next bubble lies in, with arrows that say that it can be swapped.
func _draw_stand() -> void:
	var at := _at + NEXT_AT
	for part in DISH:
		draw_rect(Rect2(at + part.position, part.size).grow(1), BRASS[0])
	for part in DISH:
		draw_rect(Rect2(at + part.position, part.size), BRASS[1])
		draw_rect(Rect2(at + part.position, Vector2(part.size.x, 1)), BRASS[2])
	var tint := Color(1, 1, 1, 0.55 if _show.ended < 0 else 0.0)
	draw_arc(at + Vector2(19, -7), 16, PI * 1.12, PI * 1.5, 8, tint)
	draw_colored_polygon([at + Vector2(23, -23), at + Vector2(18, -26.5), at + Vector2(18, -19.5)], tint)
	draw_colored_polygon([at + Vector2(2.5, -9.5), at + Vector2(1.5, -15.5), at + Vector2(8, -13)], tint)


func _draw_hand() -> void:
	var share := clampf((_show.age - maxf(_fired, _swapped)) / HOP_TIME, 0, 1)
	var arc := Vector2(0, sin(share * PI) * 12)
	var next: String = _show.name_of(World.board.next)
	if _swapped > _fired:
		_show.art.draw(self, next, _at + NEXT_AT * share + arc)
	else:
		_show.art.draw(self, next, _at + NEXT_AT, Vector2.ONE * share)
	_show.art.draw(self, _show.name_of(World.board.loaded), _at + NEXT_AT * (1 - share) - arc)
