class_name KilnShow
extends Node2D
## Plays one level's beats, one after another, with their sounds. It hurries when the player is ahead of it.

## The last beat of a move has been shown.
signal caught_up

const CHANGE_TIME := 0.07
const MOST_BURSTS := 12
const SHADE := Color(0, 0, 0, 0.07)

## By the instance id of their things.
var figures: Dictionary[int, KilnFigure] = {}

var _presentation: KilnPresentation
var _rules: Dictionary = Game.main.own["puzzle"]
var _juicy: bool = Game.main.own["juice"]
var _players: Array[KilnFigure] = []
var _queue: Array[Act] = []
var _moves_waiting := 0


class Act:
	var moved: Dictionary[KilnFigure, Vector2i] = {}
	var appeared: Dictionary[KilnFigure, Vector2i] = {}
	var removed: Array[KilnFigure] = []
	var patterns: Array = []
	var seconds := 0.0
	var age := -1.0
	var is_first := false
	var is_last := false
	var is_undo := false


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	y_sort_enabled = true
	for thing: KilnThing in World.pieces.things.values():
		_figure_of(thing)
	_light(true)


func _process(delta: float) -> void:
	var time := 0.0 if GameState.phase == "paused" else delta * maxi(_moves_waiting, 1)
	while _queue and time > 0:
		var act := _queue[0]
		if act.age < 0:
			_begin(act)
		act.age += time
		time = act.age - act.seconds
		for figure in act.moved:
			figure.slide(minf(act.age / act.seconds, 1), act.is_first and _juicy)
		if time >= 0:
			_end(_queue.pop_front())


## A chequer, so that cells can be counted.
func _draw() -> void:
	var grid: KilnGrid = World.puzzle.grid
	var tile := Vector2.ONE * Game.main.tile_size
	for cell in grid.area:
		var place := grid.place_of(cell)
		if not grid.walls[cell] and (place.x + place.y) % 2:
			draw_rect(Rect2(Vector2(place) * tile, tile), SHADE)


func seconds_left() -> float:
	var total := 0.0
	for act in _queue:
		total += act.seconds - maxf(act.age, 0)
	return total


func players() -> Array[KilnFigure]:
	return _players.filter(func(figure: KilnFigure) -> bool: return figure.visible)


func shown() -> Array:
	return figures.values().filter(func(figure: KilnFigure) -> bool: return figure.visible)


func add_move(beats: Array[Dictionary], is_undo: bool) -> void:
	var is_first := true
	for beat in beats:
		var act := _act_of(beat)
		var reach := 0.0
		for figure in act.moved:
			reach = maxf(reach, Vector2(act.moved[figure] - _last_cell(figure)).length())
		var ticks: int = World.STEP_TICKS if is_first and not is_undo else World.SLIDE_TICKS
		if act.moved:
			act.seconds = ticks * sqrt(maxf(reach, 1)) / 60.0
		elif act.removed or act.appeared:
			act.seconds = CHANGE_TIME
		act.is_first = is_first and not act.moved.is_empty()
		act.is_undo = is_undo
		is_first = is_first and act.moved.is_empty()
		_queue.append(act)
	_queue[-1].is_last = true
	_moves_waiting += 1


## Gives whether any of them had a sound.
func voice(patterns: Array) -> bool:
	var heard := false
	for pattern: Dictionary in patterns:
		if pattern.has("sound"):
			_presentation.speakers.play(pattern["sound"], 0.04)
			heard = true
		if pattern.has("message"):
			_presentation.notices.say(pattern["message"])
	return heard


func burst(figure: KilnFigure, count: int, tint: Color) -> void:
	if _juicy:
		_presentation.particles.burst(figure.position, count, tint, Vector2.UP * Game.main.tile_size * 4)


func _act_of(beat: Dictionary) -> Act:
	var act := Act.new()
	act.patterns = beat["patterns"]
	for each: Array in beat["appeared"]:
		var figure := _figure_of(World.pieces.thing_of(each[0]))
		figure.visible = false
		figure.put(each[1])
		act.appeared[figure] = each[1]
	for id: int in beat["moved"]:
		act.moved[_figure_of(World.pieces.thing_of(id))] = beat["moved"][id]
	for id: int in beat["removed"]:
		act.removed.append(_figure_of(World.pieces.thing_of(id)))
	return act


## Where it will be once all that is queued has been shown.
func _last_cell(figure: KilnFigure) -> Vector2i:
	for index in range(_queue.size() - 1, -1, -1):
		if _queue[index].moved.has(figure):
			return _queue[index].moved[figure]
	return figure.cell


func _figure_of(thing: KilnThing) -> KilnFigure:
	var key := thing.get_instance_id()
	if not figures.has(key):
		figures[key] = KilnFigure.new(thing)
		add_child(figures[key])
		if thing.kind in _rules["players"]:
			_players.append(figures[key])
	return figures[key]


func _begin(act: Act) -> void:
	act.age = 0
	var heard := voice(act.patterns)
	for figure in act.moved:
		figure.head_for(act.moved[figure], act.is_undo)
	var quiet := act.is_undo or act.removed.size() > MOST_BURSTS
	for figure in act.removed:
		figures.erase(figure.thing_id)
		_players.erase(figure)
		if quiet or act.appeared.keys().any(figure.is_replaced_by):
			figure.queue_free()
		else:
			figure.leave()
			burst(figure, 6, figure.color)
	for figure in act.appeared:
		figure.visible = true
		if _juicy and act.appeared.size() <= MOST_BURSTS:
			figure.pop()
	if act.is_first and not heard and not act.is_undo:
		var pushes := act.moved.size() > players().size()
		_presentation.speakers.play("land", 0.08, 0.8 if pushes else 1.7, 0.8 if pushes else 0.3)


func _end(act: Act) -> void:
	if act.is_last:
		_moves_waiting -= 1
		_light(act.is_undo)
		if _queue.is_empty():
			caught_up.emit()


## Marks the upper thing of each pair that a win condition brings together.
func _light(quietly: bool) -> void:
	var lit: Dictionary[KilnFigure, bool] = {}
	var all := shown()
	for condition: Dictionary in _rules["win"]:
		var places: Dictionary[Vector2i, KilnFigure] = {}
		for figure: KilnFigure in all:
			if figure.kind in condition["on"] and condition["amount"] != "no":
				places[figure.cell] = figure
		for figure: KilnFigure in all if places else []:
			if figure.kind in condition["objects"] and places.has(figure.cell):
				lit[figure if figure.z_index > places[figure.cell].z_index else places[figure.cell]] = true
	for figure: KilnFigure in all:
		if figure.placed != lit.has(figure):
			figure.set_placed(lit.has(figure))
			if figure.placed and not quietly:
				_presentation.speakers.play("coin", 0, 1, 0.6)
				burst(figure, 8, KilnUi.color("accent"))
