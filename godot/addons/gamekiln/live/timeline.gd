extends Node
## The last minute of play: what happened in each tick, and the moments that play can be taken up from.

const Members := preload("members.gd")
const Moments := preload("moments.gd")
const Recorder := preload("recorder.gd")

## Ticks between two moments.
const SPACING := 15
## Among more entities than FEW, taking play whole so often would be felt. It then waits this long for each of them, and
## a moment in between is found by playing the input again, which LONGEST_WAIT keeps short.
const FEW := 20
const WAIT_PER_ENTITY := 3
const LONGEST_WAIT := 900
## A swap is on show before a moment is taken in it. The frame after one catches up on at most this many ticks.
const SWAP_TICKS := 8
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

## Each is {at, level, state, mark, build, number, play}: how many of `ticks` came before it; what describe() gave; the
## recorder's mark; and what Moments took. One with no `play` follows from the last before it that has, in this build.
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
## How many ticks ago play was taken whole, or INF if it has not followed from that by its input alone.
var _since_whole := INF
var _since_swap := SWAP_TICKS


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
	_since_whole = INF
	_since_swap = 0
	moments.assign(moments.filter(is_whole))
	taker = Moments.new()


func moment_now(whole := true) -> Dictionary:
	_taken += 1
	var now := {"at": ticks.size(), "level": GameState.level, "state": describe(), "mark": _recorder.mark()}
	return now.merged({"build": build, "number": _taken}).merged({"play": taker.take()} if whole else {})


static func is_whole(moment: Dictionary) -> bool:
	return moment.has("play")


## Makes each of these whole, oldest first, by playing up to it from the last one that is.
func complete(some: Array[Dictionary]) -> void:
	var at := -1
	for moment in some:
		var earlier := moments.filter(func(each: Dictionary) -> bool: return is_whole(each) and each.at < moment.at)
		var base: Dictionary = earlier[-1]
		if base.at != at:
			restore(base)
		Game.input = input_of(ticks.slice(base.at, moment.at))
		for _tick: int in moment.at - base.at:
			Game.step()
		moment.play = taker.take()
		at = moment.at


static func input_of(some: Array[Dictionary]) -> KilnReplayInput:
	return KilnReplayInput.new(some.map(func(tick: Dictionary) -> Variant: return tick.input))


func restore(moment: Dictionary) -> void:
	_is_restoring = true
	taker.restore(moment.play)
	_is_restoring = false
	GameState.phase = moment.get("phase", GameState.phase)


## The ticks that follow a moment in its level, for as long as one led to the next.
func after(moment: Dictionary) -> Array[Dictionary]:
	var end: int = moment.at
	while end < ticks.size() and ticks[end].level == moment.level and not ticks[end].has("anew"):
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
	_since_whole = INF
	_left_at = _position()


## How play stands, as a tick has it.
func describe() -> Dictionary:
	var world := taker.world
	var outcome := GameState.phase if GameState.phase in ["won", "lost"] else world.outcome()
	var found := {"places": world.places(), "drift": world.drift(), "score": GameState.score, "turn": world.turn()}
	if world.heights():
		found["heights"] = world.heights()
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
		_deaths.append(World.on_map(entity))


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
		_since_swap += 1
		_since_whole = INF if latest.has("anew") or latest.outcome == "left" else _since_whole + 1
		if GameState.phase == "playing" and not Game._change and _is_due() and taker.world.can_take():
			var size := taker.world.size()
			moments.append(moment_now(size <= FEW or _since_whole >= mini(size * WAIT_PER_ENTITY, LONGEST_WAIT)))
			_since_whole = 0.0 if is_whole(moments[-1]) else _since_whole
		_forget_old()


func _is_due() -> bool:
	if moments.is_empty() or latest.has("anew") or latest.outcome == "left":
		return true
	var since: int = ticks.size() - moments[-1].at
	if latest.turn != null:
		return latest.turn != moments[-1].state.turn or since >= MOST_TURN_TICKS / 2.0
	return since >= SPACING and _since_swap > SWAP_TICKS


func _forget_old() -> void:
	var in_turns: bool = latest.turn != null
	var most := MOST_TURN_TICKS if in_turns else MOST_TICKS
	if not in_turns and moments.size() > RECENT and moments[-1].at == ticks.size():
		var is_needed := is_whole(moments[-RECENT - 1]) and not is_whole(moments[-RECENT])
		if moments[-RECENT - 1].number % THINNING != 0 and not is_needed:
			moments.remove_at(moments.size() - RECENT - 1)
	while moments and (ticks.size() - moments[0].at > most or (in_turns and moments.size() > MOST_TURNS)):
		moments.pop_front()
	while moments and not is_whole(moments[0]):
		moments.pop_front()
	var unused: int = moments[0].at if moments else ticks.size()
	if unused >= MOST_TICKS / 4.0:
		ticks = ticks.slice(unused)
		for moment in moments:
			moment.at -= unused
