extends Node
## The last minute of play: what happened in each tick, and the moments that play can be taken up from.

const Members := preload("members.gd")
const Moments := preload("moments.gd")
const Recorder := preload("recorder.gd")

## Ticks between two moments. A level with more entities than CROWD waits longer, so that taking them costs no more.
const SPACING := 15
const CROWD := 60
## Of moments older than this many, only one in THINNING is kept.
const RECENT := 60
const THINNING := 4
const MOST_TICKS := 3600
## A turn-based game keeps a moment for each move, however long the player thinks, up to these.
const MOST_TURNS := 100
const MOST_TURN_TICKS := 108_000
## A rewind opens this many ticks before the end, or before a death no older than RECENT_DEATH. Or this many moves.
const TICKS_BACK := 150
const RECENT_DEATH := 240
const MOVES_BACK := 5

## Each is {at, play, mark, build, number}: how many of `ticks` came before it; what Moments took; the recorder's mark.
var moments: Array[Dictionary] = []
## Each is {input, level, places, drift, deaths, score, turn, outcome}, with `anew` after a break, such as a restart.
var ticks: Array[Dictionary] = []
## Counts the swaps.
var build := 0
var taker: Moments
## While this is false, a tick is only described, in `latest`.
var keeps := true
## The last tick that was played, or nothing.
var latest := {}

var _recorder: Recorder
var _packed: Variant = null
var _level := ""
var _deaths := PackedVector2Array()
var _left_at := []
var _is_anew := false
var _is_restoring := false
var _taken := 0


func _init(recorder: Recorder) -> void:
	_recorder = recorder


func _ready() -> void:
	taker = Moments.new()
	Game.input_read.connect(_on_input_read)
	Game.ticked.connect(_on_ticked)
	Game.level_loaded.connect(_listen_last.unbind(1))
	GameState.phase_changed.connect(_listen_last.unbind(1))
	World.entity_added.connect(_on_entity_added)
	World.happened.connect(_on_happened)


## Before a swap, since nothing may hold on to the old build's scripts.
func forget_build() -> void:
	build += 1
	taker = Moments.new()


func moment_now() -> Dictionary:
	_taken += 1
	var now := {"at": ticks.size(), "play": taker.take(), "mark": _recorder.mark(), "build": build, "number": _taken}
	return now.merged({"state": describe()})


func restore(moment: Dictionary) -> void:
	_is_restoring = true
	taker.restore(moment.play)
	_is_restoring = false
	GameState.phase = moment.get("phase", GameState.phase)


## The ticks that follow a moment in its level, for as long as one led to the next.
func after(moment: Dictionary) -> Array[Dictionary]:
	var end: int = moment.at
	while end < ticks.size() and ticks[end].level == moment.play.level and not ticks[end].has("anew"):
		end += 1
	return ticks.slice(moment.at, end)


## The moments that something came after.
func choices() -> Array[Dictionary]:
	return moments.filter(_has_a_sequel)


## Which of them the player most likely wants. It is not so far back that another level, or another try, lies between.
func likeliest(among: Array[Dictionary]) -> int:
	var end: int = among[-1].at + 1
	var chosen := among.size() - MOVES_BACK
	if among[-1].state.turn == null:
		for index in range(ticks.size() - 1, maxi(ticks.size() - RECENT_DEATH, 0), -1):
			if ticks[index].deaths:
				end = index
				break
		chosen = among.rfind_custom(func(each: Dictionary) -> bool: return each.at <= end - TICKS_BACK)
	chosen = maxi(chosen, 0)
	while chosen < among.size() - 1 and among[chosen].at + after(among[chosen]).size() < end:
		chosen += 1
	return chosen


func seconds_since(moment: Dictionary) -> float:
	return (ticks.size() - moment.at) / 60.0


## Forgets what came after a moment, which is now being played on from.
func cut(moment: Dictionary) -> void:
	moments.assign(moments.filter(func(each: Dictionary) -> bool: return each.at <= moment.at))
	ticks.resize(moment.at)
	_left_at = _position()


## How play stands, as a tick has it.
func describe() -> Dictionary:
	var world := taker.world
	var outcome := GameState.phase if GameState.phase in ["won", "lost"] else world.outcome()
	var found := {"places": world.places(), "drift": world.drift(), "score": GameState.score, "turn": world.turn()}
	return found.merged({"outcome": outcome})


## Rules connect to level_started for each level. What they do then is part of how it starts, so this must come after.
func _listen_last() -> void:
	if GameState.level_started.is_connected(_on_level_started):
		GameState.level_started.disconnect(_on_level_started)
	GameState.level_started.connect(_on_level_started)


func _on_level_started(_name: String) -> void:
	if not _is_restoring:
		taker.note_start()


func _on_entity_added(entity: Node) -> void:
	taker.note_added(entity)


func _on_happened(what: StringName, entity: Node, _details: Dictionary) -> void:
	if what == &"died" and entity in [World.avatar(), World.second_avatar()]:
		_deaths.append(entity.position)


## In a turn-based game that takes a press. It may have done nothing: that may be the very thing to change.
func _has_a_sequel(moment: Dictionary) -> bool:
	var index: int = moment.at
	while index < ticks.size() and not ticks[index].has("anew"):
		var input: Variant = ticks[index].input
		var is_press: bool = input.has("clicked") or input.get("code", 0) != 0 if input is Dictionary else input != 0
		if moment.state.turn == null or ticks[index].turn != moment.state.turn:
			return true
		if is_press and index > 0 and not Members.same(input, ticks[index - 1].input):
			return true
		index += 1
	return false


func _position() -> Array:
	return [GameState.level, World.ticks, Game.tick]


func _on_input_read() -> void:
	_packed = Game.frame.pack()
	_level = GameState.level
	_deaths = PackedVector2Array()
	_is_anew = _position() != _left_at


func _on_ticked() -> void:
	if _packed == null:
		return
	var tick := describe().merged({"input": _packed, "level": _level, "deaths": _deaths})
	_packed = null
	if Game.halted:
		tick.outcome = "halted"
	elif GameState.level != _level:
		tick.merge({"outcome": "left", "for": GameState.level, "places": PackedVector2Array()}, true)
	if keeps and _is_anew:
		tick.anew = true
	latest = latest if tick == latest else tick  # Standing still takes no memory.
	if keeps:
		_left_at = _position()
		ticks.append(latest)
		if GameState.phase == "playing" and not Game._change and _is_due() and taker.world.can_take():
			moments.append(moment_now())
		_forget_old()


func _is_due() -> bool:
	if moments.is_empty() or latest.has("anew") or latest.outcome == "left":
		return true
	var since: int = ticks.size() - moments[-1].at
	if latest.turn != null:
		return latest.turn != moments[-1].state.turn or since >= MOST_TURN_TICKS / 2.0
	return since >= SPACING * ceili(maxi(taker.world.size(), 1) / float(CROWD))


func _forget_old() -> void:
	var in_turns: bool = latest.turn != null
	var most := MOST_TURN_TICKS if in_turns else MOST_TICKS
	if not in_turns and moments.size() > RECENT and moments[-1].at == ticks.size():
		if moments[-RECENT - 1].number % THINNING != 0:
			moments.remove_at(moments.size() - RECENT - 1)
	while moments and (ticks.size() - moments[0].at > most or (in_turns and moments.size() > MOST_TURNS)):
		moments.pop_front()
	var unused: int = moments[0].at if moments else ticks.size()
	if unused >= MOST_TICKS / 4.0:
		ticks = ticks.slice(unused)
		for moment in moments:
			moment.at -= unused
