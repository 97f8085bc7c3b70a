extends RefCounted
## Gives the page the parts of the recording that can be kept. They have the shapes of live/recorded.py.

const Recorder := preload("recorder.gd")
## More marks than this on the page's sliders would tell nothing.
const MOST_MARKS := 40
## A level that has only just begun is not what someone wants to keep.
const JUST_BEGUN := 120

var _recorder: Recorder
## The takes from which a stretch is being chosen: one stream of input.
var _stream: Array[Recorder.Take] = []
var _line: Line2D


func _init(recorder: Recorder) -> void:
	_recorder = recorder


## After a win, the whole run; and else the level that was just left, with any tries that led up to it.
func finished() -> Variant:
	var takes := _recorder.takes.filter(func(take: Recorder.Take) -> bool: return take.ending in ["left", "won"])
	if takes.is_empty() or (takes[-1].ending == "left" and takes[-1].frames.is_empty()):
		return null
	var first := 0 if takes[-1].ending == "won" else takes.size() - 1
	while first > 0 and takes[first].follows and takes[first - 1].level == takes[-1].level:
		first -= 1
	var played := takes.slice(first).map(func(take: Recorder.Take) -> Dictionary: return _played([take]))
	return {"takes": played, "then": null if takes[-1].ending == "won" else GameState.level}


func handle(request: Dictionary) -> Variant:
	match request.step:
		"open":
			return _open()
		"stretch":
			return _stretch(int(request.from), int(request.to), request.with_input)
		"close":
			Game.set_physics_process(true)
			_erase_line()
			_stream = []
	return null


## Holds the game still, and says how long the stream is and where something happened in it.
func _open() -> Dictionary:
	Game.set_physics_process(false)  # A pause would put its menu over the level.
	var first := _recorder.takes.size() - 1
	while first > 0 and _recorder.takes[first].follows:
		first -= 1
	_stream = _recorder.takes.slice(maxi(first, 0))
	var ticks := 0
	var from := 0
	var marks: Array = []
	for take in _stream:
		from = ticks if take.frames.size() >= JUST_BEGUN else from
		marks += take.states.keys().map(func(tick: int) -> int: return ticks + tick)
		ticks += take.frames.size()
	return {"ticks": ticks, "from": from, "marks": marks if marks.size() <= MOST_MARKS else []}


## Its input starts with the level that `from` is in.
func _stretch(from: int, to: int, with_input: bool) -> Dictionary:
	_draw_line(from, to)
	var takes := _stream.duplicate()
	while takes.size() > 1 and from >= takes[0].frames.size():
		var skipped: int = takes.pop_front().frames.size()
		from -= skipped
		to -= skipped
	var played := _played(takes, to if with_input else 0)
	return {"play": played, "since": from, "before": _moment(takes, from), "after": _moment(takes, to)}


## The player's way through as much of the stretch as is in the level on show.
func _draw_line(from: int, to: int) -> void:
	_erase_line()
	var take := _stream[-1]
	var earlier := 0
	for each: Recorder.Take in _stream.slice(0, -1):
		earlier += each.frames.size()
	if take.level != GameState.level or to < earlier:
		return
	_line = Line2D.new()
	var points := Array(take.path.slice(maxi(from - earlier, 0), to - earlier + 1))
	for index in points.size() if take.heights and Game.presentation else 0:
		points[index] = Game.presentation.view.seen_at(points[index], take.heights[maxi(from - earlier, 0) + index])
	_line.points = points.filter(func(point: Vector2) -> bool: return point.is_finite())
	_line.default_color = Color("ff8a3d")
	_line.width = Game.main.tile_size / 8.0
	_line.joint_mode = Line2D.LINE_JOINT_ROUND
	_line.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	Game.main.add_child(_line)


func _erase_line() -> void:
	if is_instance_valid(_line):
		_line.free()


func _played(takes: Array, most_ticks: int = Recorder.MOST_TICKS) -> Dictionary:
	var inputs: Array[Array] = []
	var swapped := false
	for take: Recorder.Take in takes:
		var frames := take.frames.slice(0, most_ticks)
		most_ticks -= frames.size()
		swapped = swapped or take.swapped
		for frame: Variant in frames:
			if inputs and typeof(inputs[-1][0]) == typeof(frame) and inputs[-1][0] == frame:
				inputs[-1][1] += 1
			else:
				inputs.append([frame, 1])
	var first: Recorder.Take = takes[0]
	var played := {"level": first.level, "start": Recorder.for_file(first.start), "inputs": inputs, "swapped": swapped}
	return played.merged({"resumed": first.resumed})


## The tick that ends one level is the start of the next.
func _moment(takes: Array, ticks: int) -> Dictionary:
	var index := 0
	while index < takes.size() - 1 and ticks >= takes[index].frames.size():
		ticks -= takes[index].frames.size()
		index += 1
	var take: Recorder.Take = takes[index]
	var changes := take.states.keys()
	var state: Dictionary = bytes_to_var(take.states[changes[changes.bsearch(ticks, false) - 1]])
	var players := {}
	for at: Vector2 in [take.path[ticks], take.second_path[ticks]]:
		var kind: String = state.players.pop_front()
		if kind:
			players[kind] = [at.x, at.y] + Array(take.heights.slice(ticks, ticks + 1))
	return {"level": take.level, "phase": state.phase, "players": players, "carried": Recorder.for_file(state)}
