class_name KilnBot
extends KilnInputSource
## Plays one level by pressing what a person would. It reads the world and never changes it.
##
## This part chooses what to do next and knows when to give up. A kit adds eyes, hands and a KilnPilot.

## Ticks without progress after which it starts to take risks, takes any risk, and gives the objective up.
const PATIENCE: Vector3i = Vector3i(240, 600, 900)
## Ticks for which an objective that was given up is left alone.
const RETRY_DELAY: int = 600
## Ticks after a success for which it lets a rule that is in a wait() finish.
const RULE_WAIT: int = 600
const RETHINK: int = 45
## Ticks between taps of an action that a rule is waiting for.
const TAP_INTERVAL: int = 20
## It stops for good after this many ticks in which nothing at all has been achieved.
const QUIT_AFTER: int = 3600
const MAX_DEAD_ENDS: int = 6

## True once it has run out of ideas.
var has_quit: bool = false

var _profile: KilnProfile
var _recorder: KilnRecorder
var _goals: KilnGoals
var _pilot: KilnPilot
var _next_look: int = 0
var _next_thought: int = 0
var _progress_tick: int = 0
var _success_tick: int = 0
var _closest: float = INF
var _standing: Array = []
var _dead_ends: int = 0
var _shunned_until: Dictionary[int, int] = {}
var _answers: Dictionary[int, int] = {}
var _reading: int = 0
var _taken: Array[int] = []
## From 1 down to 0, as it makes no progress and so takes more risks.
var _wariness: float = 1.0


func _init(goals: KilnGoals, pilot: KilnPilot, profile: KilnProfile, recorder: KilnRecorder) -> void:
	_profile = profile
	_recorder = recorder
	_goals = goals
	_pilot = pilot
	_pilot.profile = profile
	_pilot.recorder = recorder
	_next_look = profile.rng.randi_range(0, profile.reaction)


func fill(frame: KilnInputFrame) -> void:
	_play(frame)
	_recorder.press(frame.pack())


func _play(frame: KilnInputFrame) -> void:
	if World.dialogue:
		_converse(frame)
		return
	if not World.player.alive:
		_pilot.reset()
		_pilot.objective = null
		_next_thought = 0
		return
	var has_looked: bool = World.ticks >= _next_look
	if has_looked:
		_next_look = World.ticks + _profile.reaction
		_look()
		_watch_progress()
	var reached: int = _finish_objective(frame)
	if _must_hang_back():
		_pilot.objective = null
		_next_thought = 0
		_success_tick = World.ticks
	elif (World.ticks >= _next_thought or _pilot.is_lost) and _is_free():
		_think()
	_act(frame, has_looked)
	for action: StringName in _goals.presses:
		var places: Array = _goals.presses[action]
		if reached in places if places else (reached != 0 or World.ticks % TAP_INTERVAL == 0):
			frame.hold(action)


## Takes in where things are. It does so only as often as its reaction allows.
func _look() -> void:
	pass


## Moves and fights.
func _act(frame: KilnInputFrame, has_looked: bool) -> void:
	_pilot.fill(frame, has_looked)


func _is_free() -> bool:
	return _pilot.is_free()


## Whether it has to wait where it is, whatever there is to do.
func _must_hang_back() -> bool:
	return false


## How much has been dealt with for good. While this grows, it is getting somewhere.
func _dealt_with() -> int:
	return World.gone.size()


## Whether it is at what it set out to touch.
func _has_reached(objective: KilnObjective) -> bool:
	return World.player.overlaps(objective.target)


func _converse(frame: KilnInputFrame) -> void:
	_reading += 1
	if _reading % (20 + _profile.reaction) == 0 and Game.menus.current:
		frame.choice = _goals.choice_in_menu(_taken, _profile.rng)
		_taken.append(frame.choice)
		if not Game.menus.menu()["stay"] or frame.choice == Game.menus.offered.size():
			_taken.clear()
		_next_thought = 0
	elif _reading % (20 + _profile.reaction) == 0:
		var dialogue: Node = World.dialogue
		frame.choice = _goals.answer(dialogue, _answers.get(dialogue.host.id, 0))
		if dialogue.offered():
			_answers[dialogue.host.id] = _answers.get(dialogue.host.id, 0) + 1
		_next_thought = 0


## Gives the id of the entity that it has just got to, or 0.
func _finish_objective(frame: KilnInputFrame) -> int:
	var objective: KilnObjective = _pilot.objective
	if not objective:
		return 0
	if objective.is_open():
		if objective.defeat or objective.is_chore or not _has_reached(objective):
			return 0
		# Text that opens by touch is open by now, and pressing interact again would only repeat it.
		frame.interact = KilnTraits.argument(objective.target, "dialogue", "opens") in [null, "interact"]
		_goals.visit(objective.id)
	_pilot.objective = null
	_next_thought = World.ticks + 1
	return objective.id


func _think() -> void:
	var previous: KilnObjective = _pilot.objective
	_next_thought = World.ticks + RETHINK
	var has_changed: bool = _pilot.survey()
	var wanted: Array[KilnObjective] = _not_shunned(_goals.wanted())
	var extras: Array[KilnObjective] = _not_shunned(_goals.extras(_profile.greed * _goals.unit()))
	var is_underway: bool = previous and previous.is_open() and not (has_changed or _pilot.is_lost)
	if is_underway and not previous.defeat and (previous.is_optional or not extras):
		return
	_pilot.is_lost = false
	_pilot.objective = _choose(wanted, extras)
	var objective: KilnObjective = _pilot.objective
	if previous and previous.is_open() and not objective and not previous.is_optional:
		_recorder.give_up(previous)
	if objective:
		_recorder.take_up(objective)
	if not (objective and previous and objective.id == previous.id):
		_closest = INF
	var expects_something: bool = Game.clock.waiting > 0 and World.ticks - _success_tick < RULE_WAIT
	if not (objective or _goals.is_waiting or expects_something):
		_meet_dead_end(wanted)


func _choose(wanted: Array[KilnObjective], extras: Array[KilnObjective]) -> KilnObjective:
	var openers: Array[KilnObjective] = _not_shunned(_goals.openers())
	_pilot.is_desperate = false
	var chosen: KilnObjective = _pilot.choose(extras, []) if extras else null
	chosen = chosen if chosen else _choose_needed(wanted, openers)
	if not chosen and not _goals.is_waiting and (_dead_ends > 0 or not wanted):
		chosen = _pilot.choose(_not_shunned(_goals.anything()), [])
	if not chosen and _dead_ends > 0:
		_pilot.is_desperate = true
		chosen = _choose_needed(wanted, openers)
	return chosen


func _choose_needed(wanted: Array[KilnObjective], openers: Array[KilnObjective]) -> KilnObjective:
	if not wanted:
		return null
	var chosen: KilnObjective = _pilot.choose(wanted, openers)
	return chosen if chosen else _pilot.choose(openers, [])


## Nothing that it can think of is within reach: it tries what it would not before, and in the end it stops.
func _meet_dead_end(wanted: Array[KilnObjective]) -> void:
	_dead_ends += 1
	if _dead_ends == 2:
		_recorder.get_stuck()
		for objective: KilnObjective in wanted + _goals.openers():
			_recorder.give_up(objective)
	has_quit = _dead_ends > MAX_DEAD_ENDS and Game.clock.waiting == 0
	_pilot.is_reckless = _dead_ends > 2
	if _dead_ends > 1:
		_shunned_until.clear()
		_pilot.wander()
	if _dead_ends % 2 == 0:
		_goals.forget_visits()


func _watch_progress() -> void:
	var objective: KilnObjective = _pilot.objective
	var standing: Array = [GameState.score, _dealt_with(), GameState.vars.hash(), GameState.items.hash()]
	var health: Variant = null
	if objective and objective.is_open():
		health = KilnTraits.argument(objective.target, "health", "current")
	if standing != _standing.slice(0, 4) or (health != null and _standing[4] == objective.id and health < _standing[5]):
		_success_tick = World.ticks
		_progress_tick = World.ticks
		_dead_ends = mini(_dead_ends, int(_pilot.is_desperate))
		_pilot.is_reckless = _pilot.is_reckless and objective != null
	_standing = standing + ([objective.id, health] if health != null else [0, 0])
	if not objective or _pilot.remaining < _closest - 8.0:
		if objective and _closest < INF:
			_success_tick = mini(_success_tick + 30, World.ticks)
		_progress_tick = World.ticks if not objective or _closest < INF else _progress_tick
		_closest = _pilot.remaining
	var stalled: int = World.ticks - _progress_tick
	_wariness = clampf(inverse_lerp(PATIENCE.y, PATIENCE.x, stalled), 0.0, 1.0)
	if objective and stalled > (PATIENCE.x if objective.is_optional else PATIENCE.z):
		_recorder.get_stuck()
		_recorder.give_up(objective)
		_shunned_until[objective.id] = World.ticks + (QUIT_AFTER if objective.is_optional else RETRY_DELAY)
		_progress_tick = World.ticks
		_pilot.objective = null
		_pilot.wander()
	has_quit = has_quit or (World.ticks - _success_tick > QUIT_AFTER and not _goals.is_waiting)
	if has_quit and objective:
		_recorder.give_up(objective)


func _not_shunned(objectives: Array[KilnObjective]) -> Array[KilnObjective]:
	return objectives.filter(_is_worth_trying)


func _is_worth_trying(objective: KilnObjective) -> bool:
	return _shunned_until.get(objective.id, 0) <= World.ticks
