class_name KilnBot
extends KilnInputSource
## Plays one level by pressing what a person would. It reads the world and never changes it.

const PILOTS: Dictionary[String, String] = {
	"walk": "res://addons/gamekiln/kits/action/bots/side_view/side_pilot.gd",
	"roam": "res://addons/gamekiln/kits/action/bots/top_down/roam_pilot.gd",
}
## Only a level with blocks, switches or breakable tiles needs it, so it is compiled then.
const CHORES: String = "res://addons/gamekiln/kits/action/bots/verbs/chores.gd"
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
## With less than the first share of a scrolling view ahead of it, it waits until there is the second.
const ROOM_AHEAD: Vector2 = Vector2(0.3, 0.42)

## True once it has run out of ideas.
var has_quit: bool = false

var _profile: KilnProfile
var _recorder: KilnRecorder
var _goals: KilnGoals
var _lookout: KilnLookout
var _gunner: KilnGunner
var _pilot: KilnPilot
var _chores: RefCounted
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
var _waits_for_view: bool = false


func _init(level_plan: Dictionary, profile: KilnProfile, recorder: KilnRecorder, goals: KilnGoals = null) -> void:
	_profile = profile
	_recorder = recorder
	_goals = goals if goals else KilnGoals.new(level_plan)
	_lookout = KilnLookout.new(_goals, profile)
	_gunner = KilnGunner.new(_goals, profile)
	if level_plan["has_chores"] or World.terrain.present & KilnTerrain.BREAKS:
		_chores = load(CHORES).new(profile, _gunner, _lookout)
		_goals.chores = weakref(_chores)
	_pilot = KilnPilot.new()
	for kind: String in PILOTS:
		if KilnTraits.part(World.player, kind):
			_pilot = load(PILOTS[kind]).new()
	_pilot.lookout = _lookout
	_pilot.gunner = _gunner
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
		_lookout.look()
		_gunner.choose_mark(_lookout, _pilot.objective.id if _pilot.objective else 0)
		_watch_progress()
	_lookout.parried = _gunner.fencer.parried() if _gunner.fencer else 0
	var reached: int = _finish_objective(frame)
	if _is_ahead_of_view():
		_pilot.objective = null
		_next_thought = 0
		_success_tick = World.ticks
	elif (World.ticks >= _next_thought or _pilot.is_lost) and _pilot.is_free() and not (_chores and _chores.is_busy()):
		_think()
	_pilot.fill(frame, has_looked)
	if _chores:
		_chores.fill(frame, _pilot)
	_gunner.fill(frame)
	for action: StringName in _goals.presses:
		var places: Array = _goals.presses[action]
		if reached in places if places else (reached != 0 or World.ticks % TAP_INTERVAL == 0):
			frame.hold(action)


## The leading edge is a wall that it has not mapped, and a jump into it would fall short.
func _is_ahead_of_view() -> bool:
	var scroll: KilnScroll = Game.scroll
	if not scroll or scroll.has_arrived() or (Game.main.side_view and scroll.axis == Vector2.AXIS_Y):
		return false
	if _pilot.is_free():
		var share: float = scroll.ahead(World.player.position) / scroll.frame.size[scroll.axis]
		_waits_for_view = share < (ROOM_AHEAD.y if _waits_for_view else ROOM_AHEAD.x)
	return _waits_for_view


func _converse(frame: KilnInputFrame) -> void:
	_reading += 1
	if _reading % (20 + _profile.reaction) == 0 and Game.menus.current:
		frame.choice = _goals.choice_in_menu(_taken, _profile.rng)
		_taken.append(frame.choice)
		if not Game.menus.menu()["stay"] or frame.choice == Game.menus.offered.size():
			_taken.clear()
		_next_thought = 0
	elif _reading % (20 + _profile.reaction) == 0:
		var dialogue: Dialogue = World.dialogue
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
		if objective.defeat or objective.is_chore or not World.player.overlaps(objective.target):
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
	_lookout.minds_fixed = not _pilot.is_reckless
	var has_changed: bool = _pilot.survey()
	var wanted: Array[KilnObjective] = _not_shunned(_goals.wanted())
	var extras: Array[KilnObjective] = _not_shunned(_goals.extras(_profile.greed * World.terrain.tile_size))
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
	var is_brawler: bool = not (_gunner.weapon or _gunner.has_blade() or KilnTraits.part(World.player, "stomp"))
	_lookout.spared = objective.id if objective and (is_brawler or not objective.defeat) else 0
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
	chosen = chosen if chosen else _pilot.choose(openers, [])
	for objectives: Array[KilnObjective] in [wanted, openers] if _chores else []:
		chosen = chosen if chosen else _chores.clear_way(objectives, _pilot)
	return chosen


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
	var dealt_with: int = World.gone.size() + (_chores.done if _chores else 0)
	var standing: Array = [GameState.score, dealt_with, GameState.vars.hash(), GameState.items.hash()]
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
	_lookout.wariness = clampf(inverse_lerp(PATIENCE.y, PATIENCE.x, stalled), 0.0, 1.0)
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


## In a scrolling view, what is only worth a detour is not worth one towards the trailing edge.
func _is_worth_trying(objective: KilnObjective) -> bool:
	if Game.scroll:
		var least: float = Game.scroll.behind(World.player.position) if objective.is_optional else 0.0
		if Game.scroll.behind(objective.target.position) < least:
			return false
	return _shunned_until.get(objective.id, 0) <= World.ticks
