extends Node
## Holds the game at an earlier moment, and plays the input that followed it again in each new build.

## status() has something new to say.
signal changed

const Paths := preload("paths.gd")
const Recorder := preload("recorder.gd")
const Takeover := preload("takeover.gd")
const Timeline := preload("timeline.gd")

## Playing ahead gives the page a turn this often.
const SLICE_MSEC := 60
## While a path is watched, it is drawn again less often for each this many ticks of its length.
const TICKS_PER_DRAWING := 400.0
## When moves are watched again, thinking is cut to this many ticks.
const LONGEST_THOUGHT := 18
## This many moments on each side of the first choice are made whole, so that they can still be chosen after an edit.
## Among more entities than CROWD it is fewer.
const NEIGHBOURS := 8
const CROWD := 60

## off; held at the moment; trying the input with nothing shown; watching it; or waiting for the player to play on.
var mode := "off"
var timeline: Timeline
var paths := Paths.new()

var _recorder: Recorder
## The moments that can be chosen, oldest first, and which one is.
var _choices: Array[Dictionary] = []
var _chosen := 0
## Where Leave goes back to, and its phase.
var _left := {}
var _replay: KilnReplayInput
var _takeover: Takeover


func _init(recorder: Recorder) -> void:
	_recorder = recorder
	timeline = Timeline.new(recorder)
	add_child(timeline)
	add_child(paths)
	paths.hide()


func _process(_delta: float) -> void:
	if mode == "trying":
		_try_on()


func _physics_process(_delta: float) -> void:
	if mode == "watching":
		watch_on()


func _input(event: InputEvent) -> void:
	if mode == "waiting" and event.is_pressed() and not event.is_echo():
		_let_go()


## What the page asks: `step` is open, seek, watch, play_on, leave or status. Gives status().
func handle(request: Dictionary) -> Dictionary:
	var is_open := _is_open()
	match request.step:
		"open" when not is_open:
			open()
		"seek" when is_open:
			seek(int(request.to), request.get("settled", true))
		"watch" when is_open:
			watch()
		"play_on" when is_open:
			play_on()
		"leave" when is_open:
			leave()
	return status()


## Does nothing if nothing has been played.
func open() -> void:
	if mode == "waiting":
		_let_go()
	_choices = timeline.choices()
	if _choices.is_empty():
		return
	var is_whole := GameState.phase != "title" and not Game.halted
	_left = timeline.moment_now() if is_whole else {"at": timeline.ticks.size(), "mark": _recorder.mark()}
	_left.merge({"phase": GameState.phase, "snapshot": KilnSnapshot.take()})
	_take_over()
	var likeliest := timeline.likeliest(_choices)
	var reach := mini(NEIGHBOURS, floori(NEIGHBOURS * CROWD / maxf(timeline.taker.world.size(), 1)))
	_complete(_choices.slice(maxi(likeliest - reach, 0), likeliest + reach + 1))
	seek(likeliest)


## While the scrubber is being dragged it is not `settled`, and only the old path is drawn.
func seek(choice: int, settled := true) -> void:
	_chosen = clampi(choice, 0, _choices.size() - 1)
	_complete([_moment()])
	paths.old = [_moment().state] as Array[Dictionary] + timeline.after(_moment())
	paths.fresh = []
	paths.forget_frame()
	if settled and _moment().build != timeline.build:
		try()
	else:
		_hold()


## Plays the input from the moment with nothing shown or heard, and then shows the moment with the new path.
func try() -> void:
	if not _has_level():
		paths.fresh = []
		_hold()
		return
	_go_back(_moment(), false)
	_begin_input()
	mode = "trying"
	_try_on()


## Plays it at its own speed. While that goes on, stops it.
func watch() -> void:
	if mode == "watching":
		mode = "held"
	elif _has_level():
		_go_back(_moment(), true)
		paths.frame(true)
		_begin_input()
		mode = "watching"
	changed.emit()


## One frame's worth of watching.
func watch_on() -> void:
	var goes_on := _step()
	while goes_on and _is_long_thought():
		goes_on = _step()
	paths.shown = paths.fresh.size() - 1
	paths.visible = GameState.level == _moment().level
	if not goes_on or Engine.get_physics_frames() % ceili(paths.old.size() / TICKS_PER_DRAWING) == 0:
		paths.queue_redraw()
	if goes_on:
		return
	mode = "held"
	# Where it ends well it stays, to be played on from.
	if _summary(paths.fresh).died != null or paths.fresh[-1].outcome in ["lost", "failed", "halted"]:
		_hold()
	changed.emit()


## Hands the game to the player at what is on show. The game waits for a key, since that may be in mid-air.
func play_on() -> void:
	if not _has_level():
		return
	var moment := _moment()
	var watched := paths.old.slice(1, paths.shown + 1)
	_go_back(moment, watched.is_empty())
	timeline.cut(moment)
	_record_from(moment)
	if watched:
		Game.input = Timeline.input_of(watched)
		for _each: Dictionary in watched:
			Game.step()
		var reached := timeline.moment_now().merged({"phase": GameState.phase})
		_recorder.deaf = true
		_go_back(reached, true)
		_recorder.deaf = false
	_give_back()
	if GameState.phase == "playing":
		mode = "waiting"
		changed.emit()
	else:
		_let_go()


## Back to where the player was when it was opened.
func leave() -> void:
	if _left.has("play") and Game.main.levels.has(_left.level):
		_go_back(_left, true)
		_record_from(_left)
	else:
		_takeover.open_level(Game.show_title, true)
		_record_from(_left)
		_recorder.across(KilnSnapshot.restore.bind(_left.snapshot))
	_give_back()
	_let_go()


## Calls what swaps another build in. Its argument says whether it should carry play over.
func across(swap: Callable) -> String:
	timeline.forget_build()
	if not _is_open():
		return _recorder.across(swap.bind(true))
	var moment := _moment()
	_choices.assign(_choices.filter(Timeline.is_whole))
	_chosen = _choices.find_custom(is_same.bind(moment))
	_takeover.before_swap()
	var outcome: String = swap.call(false)
	if outcome != "failed":
		try()
	return outcome


## For a page that reloads: a snapshot of play; or while it is open, the chosen moment and what followed it.
func save() -> Dictionary:
	if not _is_open():
		return KilnSnapshot.take()
	var at: int = _moment().at
	var saved := {"moment": _moment().duplicate(), "left": _left.duplicate(), "ticks": timeline.ticks.slice(at)}
	for moment: Dictionary in [saved.moment, saved.left]:
		moment.merge({"at": moment.at - at, "mark": _recorder.plain(moment.mark)}, true)
	return {"rewind": Recorder.to_text(saved)}


func restore(play: Dictionary) -> void:
	if not play.has("rewind"):
		_recorder.across(KilnSnapshot.restore.bind(play))
		return
	var saved: Dictionary = Recorder.from_text(play.rewind)
	for moment: Dictionary in [saved.moment, saved.left]:
		moment.merge({"build": -1, "mark": _recorder.revived(moment.mark)}, true)
	timeline.moments = [saved.moment]
	timeline.ticks.assign(saved.ticks)
	_choices = [saved.moment]
	_left = saved.left
	_take_over()
	seek(0)


## `mode`; and while it is open: how far `back` each choice is, in which `unit`; the `chosen` one and its `level`, which
## may be `gone`; how many ticks have been `watched`; and what came of the `old` and the `new` path.
func status() -> Dictionary:
	if not _is_open():
		return {"mode": mode}
	var in_turns: bool = _moment().state.turn != null
	return {
		"mode": mode,
		"unit": "move" if in_turns else "second",
		"back": range(_choices.size(), 0, -1) if in_turns else _choices.map(timeline.seconds_since),
		"chosen": _chosen,
		"level": _moment().level,
		"gone": not _has_level(),
		"watched": paths.shown,
		"old": _summary(paths.old),
		"new": _summary(paths.fresh) if paths.fresh and mode == "held" and not _can_step() else null,
		"same": paths.fresh == paths.old,
	}


func _is_open() -> bool:
	return mode != "off" and mode != "waiting"


func _moment() -> Dictionary:
	return _choices[_chosen]


func _has_level() -> bool:
	return Game.main.levels.has(_moment().level)


func _complete(moments: Array[Dictionary]) -> void:
	var lacking := moments.filter(func(each: Dictionary) -> bool: return not Timeline.is_whole(each))
	if lacking:
		_takeover.open_level(timeline.complete.bind(lacking), false)


func _summary(ticks: Array[Dictionary]) -> Dictionary:
	var death := ticks.find_custom(func(tick: Dictionary) -> bool: return not tick.get("deaths", []).is_empty())
	var ends := []
	for player: int in ticks[0].places.size():
		for line: PackedVector2Array in Paths.lines(ticks, player).slice(-1):
			ends.append([line[-1].x, line[-1].y])
	return {
		"ticks": ticks.size() - 1,
		"died": death if death >= 0 else null,
		"outcome": ticks[-1].outcome,
		"for": ticks[-1].get("for"),
		"score": ticks[-1].score - ticks[0].score,
		"ends": ends,
	}


func _begin_input() -> void:
	_replay = Timeline.input_of(paths.old.slice(1))
	Game.input = _replay
	paths.fresh = [timeline.describe()]
	if Game.halted:
		paths.fresh[0].outcome = "halted"


func _can_step() -> bool:
	return not _replay.is_finished() and paths.fresh[-1].outcome not in ["won", "lost", "left", "halted"]


## Whether there is more to play after it.
func _step() -> bool:
	if _can_step():
		Game.step()
		paths.fresh.append(timeline.latest)
	return _can_step()


func _is_long_thought() -> bool:
	var last := paths.fresh[-1]
	return last.turn != null and paths.fresh.slice(-LONGEST_THOUGHT).count(last) == LONGEST_THOUGHT


func _try_on() -> void:
	var until := Time.get_ticks_msec() + SLICE_MSEC
	while _step():
		if Time.get_ticks_msec() >= until:
			RenderingServer.render_loop_enabled = false  # The last picture stays.
			changed.emit()
			return
	_hold()


func _hold() -> void:
	mode = "held"
	if _has_level():
		_go_back(_moment(), true)
		paths.frame(false)
		_takeover.fade_speech()
	else:
		_takeover.open_level(Game.show_title, true)
	paths.visible = _has_level()
	paths.queue_redraw()
	changed.emit()


func _go_back(moment: Dictionary, is_shown: bool) -> void:
	_takeover.open_level(timeline.restore.bind(moment), is_shown)
	paths.shown = 0
	paths.show()


func _take_over() -> void:
	_takeover = Takeover.new()
	_recorder.deaf = true
	timeline.keeps = false


func _record_from(moment: Dictionary) -> void:
	timeline.keeps = true
	_recorder.go_back(moment.mark, moment.get("build") != timeline.build)
	_recorder.deaf = false


func _give_back() -> void:
	_takeover.give_back()
	paths.forget_frame()
	paths.hide()
	_choices = []
	_left = {}


func _let_go() -> void:
	_takeover.let_go()
	mode = "off"
	changed.emit()
