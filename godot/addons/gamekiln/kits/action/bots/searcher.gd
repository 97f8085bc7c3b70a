extends KilnInputSource
## Stays alive in a game whose movement it knows nothing of, by trying presses on the real game and taking them back.
##
## It keeps a plan for the next moment. While that ends badly it tries small changes to it, and keeps the best.
## Its presses then come early or late, as the profile has it, so a gap that asks for exact timing costs it lives.

## To change a plan: make the rest of it earlier or later; hold an action as well; or in place of the rest, hold it
## once, again and again, or after a wait.
enum Way { SHIFT, ADD, REPLACE, REPEAT, WAIT }

const Savestate: GDScript = preload("../../../bots/savestate.gd")
const CLICK: String = "pointer"
## Ticks that a plan covers.
const HORIZON: int = 90
## Ticks between two looks at the plan: when it is in trouble, and while all goes as planned.
const LEAST_INTERVAL: int = 12
const MOST_INTERVAL: int = 40
## How long before the harm the changes of each batch may begin, in turn.
const LEADS: Array[int] = [30, 55, 90]
const BATCH: int = 6
const MOST_REMEMBERED: int = 12
const HOLDS: Array[int] = [3, 3, 6, 12, 24, 40]
## With more entities than this in play it tries less, so that a crowd takes little longer.
const EASY_CROWD: float = 60.0
## How many times more often it tries an action that it has seen do something.
const FAVOUR: int = 12
const PROBE_TICKS: int = 20

var _profile: KilnProfile
var _heartbeat: Callable
var _actions: Array
## Indexes into the actions, of which a change draws one.
var _choices: Array[int] = []
## For each tick from `_start`, a bit for each action that is held.
var _plan: PackedInt64Array = PackedInt64Array()
## The latest changes that got it out of trouble. They are likely to do so again.
var _helped: Array = []
var _start: int = 0
var _next_look: int = 0
var _next_probe: int = 0
## The first tick of the plan that was tried last in which the player came to harm, or HORIZON.
var _harm: int
var _has_finished: bool


func _init(actions: Array, profile: KilnProfile, heartbeat: Callable) -> void:
	_heartbeat = heartbeat
	_actions = actions.slice(0, 62)
	_profile = profile
	_choices.assign(range(_actions.size()))
	World.happened.connect(_on_happened)
	Game.level_finished.connect(_on_level_finished)


func fill(frame: KilnInputFrame) -> void:
	if World.dialogue:
		if Game.tick % LEAST_INTERVAL == 0:
			frame.choice = _any_choice()
		return
	var held: int = _plan[Game.tick - _start]
	for index: int in _actions.size() if held else 0:
		if held >> index & 1 and _actions[index] != CLICK:
			frame.hold(_actions[index])
		elif held >> index & 1 and frame.pointer.was_pressed:
			frame.pointer.pressed = true
		elif held >> index & 1:
			var cell: Vector2i = World.cell_at(World.player.position)
			frame.pointer.click(cell.x, cell.y)


## Call before each tick.
func think() -> void:
	if Game.tick < _next_look:
		return
	var kept: PackedInt64Array = _plan.slice(Game.tick - _start)
	kept.resize(HORIZON)
	_start = Game.tick
	_next_look = _start + maxi(_profile.reaction, LEAST_INTERVAL)
	_plan = kept
	if World.player.alive and not World.dialogue:
		var saved: Savestate = Savestate.new()
		if Game.tick >= _next_probe:
			_probe(saved)
		_plan = _fumbled(_improved(kept, saved))


## Mostly one of a menu's options, and now and then the way out. It draws on nothing that a try would disturb.
func _any_choice() -> int:
	var options: int = Game.menus.offered.size() if Game.menus.current else 0
	return hash(Game.tick) % (4 * options + 1) / 4


func _improved(plan: PackedInt64Array, saved: Savestate) -> PackedInt64Array:
	var best: Array = _try(plan, saved)
	var tries: int = ceili(_profile.tries * minf(EASY_CROWD / World.entities.size(), 1.0))
	if best[0] == HORIZON:
		var greedy: PackedInt64Array = _changed(plan, _new_change(), _profile.rng.randi_range(1, HORIZON), 0)
		plan = greedy if _try(greedy, saved) > best else plan
	var batch: int = 0
	while best[0] < HORIZON and batch * BATCH < tries:
		# The changes of a batch share the ticks before them, which are played once.
		var first: int = maxi(best[0] - LEADS[batch % LEADS.size()], 0)
		batch += 1
		_plan = plan
		for _tick: int in first:
			saved.try_tick()
		var later: Savestate = Savestate.new() if first else saved
		for tried: int in BATCH:
			var is_known: bool = _helped and _profile.rng.randf() < 0.6
			var change: Dictionary = _helped[_profile.rng.randi() % _helped.size()] if is_known else _new_change()
			var changed: PackedInt64Array = _changed(plan, change, best[0], first)
			var worth: Array = _try(changed, later) if changed != plan else best
			if worth[0] == HORIZON:
				_helped = _helped.slice(-MOST_REMEMBERED) + [change]
			# An obstacle is met at one moment however near the miss, so the way past may lead over plans no better.
			if worth > best or (worth == best and tried % 2 == 0):
				plan = changed
				best = worth
			if best[0] == HORIZON:
				break
		saved.restore()
	if best[0] == HORIZON:
		_next_look = _start + MOST_INTERVAL
	return plan


## Its worth, to be compared in order: the ticks until any harm, the ticks alive, and the score.
func _try(plan: PackedInt64Array, saved: Savestate) -> Array:
	_plan = plan
	_harm = HORIZON
	_has_finished = false
	var lived: int = Game.tick - _start
	while lived < HORIZON and saved.try_tick() and World.player.alive:
		lived += 1
	if _has_finished:
		lived = HORIZON
	var worth: Array = [mini(_harm, lived), lived + int(_has_finished), GameState.score]
	saved.restore()
	_heartbeat.call()
	return worth


func _new_change() -> Dictionary:
	var rng: RandomNumberGenerator = _profile.rng
	return {
		"way": rng.randi() % Way.size(),
		"lead": rng.randi_range(1, LEADS[rng.randi() % LEADS.size()]),
		"bit": 1 << _choices[rng.randi() % _choices.size()],
		"length": HOLDS[rng.randi() % HOLDS.size()],
		"pause": rng.randi_range(6, 42),
	}


## The change comes before the tick `harm`, by more than a press is ever late. It leaves those before `first` alone.
func _changed(plan: PackedInt64Array, change: Dictionary, harm: int, first: int) -> PackedInt64Array:
	var lead: int = maxi(change["lead"] + _profile.rng.randi_range(-3, 3), ceili(_profile.timing_error * 3.0))
	var at: int = clampi(harm - lead, first, HORIZON - 1)
	var way: Way = change["way"]
	if way == Way.SHIFT:
		return _shifted(plan, at, maxi(_profile.rng.randi_range(-12, 12), first - at))
	var changed: PackedInt64Array = plan.duplicate()
	var period: int = change["length"] + change["pause"] if way == Way.REPEAT else HORIZON
	for tick: int in range(maxi(at - change["pause"], first) if way == Way.WAIT else at, HORIZON):
		var is_held: bool = tick >= at and (tick - at) % period < change["length"]
		changed[tick] = (plan[tick] if way == Way.ADD else 0) | (change["bit"] if is_held else 0)
	return changed


## A press may come early or late, and so does all that follows it. It takes the bot its reaction time to notice.
func _fumbled(plan: PackedInt64Array) -> PackedInt64Array:
	for tick: int in range(1, _next_look - _start + 1):
		var slip: int = _profile.slip() if plan[tick] & ~plan[tick - 1] else 0
		if slip:
			_next_look = _start + mini(maxi(tick + slip, 1) + _profile.reaction, HORIZON / 2)
			return _shifted(plan, tick, slip)
	return plan


func _shifted(plan: PackedInt64Array, at: int, ticks: int) -> PackedInt64Array:
	var shifted: PackedInt64Array = plan.slice(0, maxi(at + mini(ticks, 0), 0))
	for _tick: int in ticks:
		shifted.append(plan[maxi(at - 1, 0)])
	shifted.append_array(plan.slice(at))
	shifted.resize(HORIZON)
	return shifted


## Finds which actions make any difference just now.
func _probe(saved: Savestate) -> void:
	_next_probe = Game.tick * 2 + PROBE_TICKS
	var idle: String = _after_holding(0, saved)
	for index: int in _actions.size():
		if _choices.count(index) == 1 and _after_holding(1 << index, saved) != idle:
			for _copy: int in FAVOUR:
				_choices.append(index)


func _after_holding(held: int, saved: Savestate) -> String:
	_plan = _plan.duplicate()
	_plan.fill(held)
	for _tick: int in PROBE_TICKS:
		if not saved.try_tick():
			break
	var digest: String = Game.digest()
	saved.restore()
	return digest


func _on_happened(what: StringName, entity: Node, _details: Dictionary) -> void:
	if what == &"hurt" and entity == World.player:
		_harm = mini(_harm, Game.tick - _start - 1)


func _on_level_finished(_level: String) -> void:
	_has_finished = true
