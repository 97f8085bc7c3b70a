extends KilnDriver
## Plays whole runs with the search. A bot's run goes through the game's input, so that it can be replayed. A trial,
## which starts with other cards than the game gives, is played on the rules alone.

const Outlook: GDScript = preload("outlook.gd")
const Tally: GDScript = preload("tally.gd")
const TRIAL: String = "trial"
const TRIAL_SKILL: String = "average"
## Ticks for which a replay waits after a move, and more after the end of a turn, so that it can be watched.
const PAUSE: int = 35
const TURN_PAUSE: int = 110
const ENDS: Array[String] = ["won", "lost"]
const MOST_TURNS: int = 60
const MOST_MOVES: int = 20_000
const MOST_ANSWERS: int = 1000

## By level. What one has measured is the same for every run.
var _outlooks: Dictionary[String, Outlook] = {}
var _finished: bool = false
## Those of the run in play, and its last state. World has others once a level has ended or begun again.
var _rules: KilnCardGame
var _latest: KilnCardRun
## Nothing in the game depends on time, so a pause is written down and not played. It would take most of a run's time.
var _skips_pauses: bool = false
var _skipped: int = 0


class Chooser:
	extends KilnInputSource

	var choice: int = -1
	var answers: int = 0

	func fill(frame: KilnInputFrame) -> void:
		# A menu that a rule opens is got out of the way, by trying each choice in turn.
		if World.dialogue:
			frame.choice = answers % (World.dialogue.offered.size() + 1)
			answers += 1
		else:
			frame.choice = choice
			choice = -1


func _init() -> void:
	Game.level_finished.connect(func(_level: String) -> void: _finished = true)


func play(plan: Dictionary, attempt: Dictionary) -> Dictionary:
	var level: String = attempt["level"]
	var deal: int = attempt["seed"]
	Game.input = Chooser.new()
	Game.new_run(level, null, attempt["carried"])
	_inputs = []
	_finished = false
	_skips_pauses = not plan["is_timed"]
	_skipped = 0
	if not _outlooks.has(level):
		_outlooks[level] = Outlook.new(World.rules.setup, 0)
	if attempt["profile"] == TRIAL:
		return _trial(plan["levels"][level]["trials"][deal], attempt)
	var rules: KilnCardGame = World.rules
	var make: Callable = func(run: KilnCardRun, move: int) -> KilnCardRun:
		_press(move, TURN_PAUSE if move == KilnCardGame.DONE and run.enemies else PAUSE)
		return _latest if _latest != run else null
	_rules = rules
	_latest = World.run
	_press(KilnCardGame.FIRST_DEAL + deal, PAUSE)
	var found: Dictionary = _play_out(rules, _latest, attempt["profile"], attempt, make, plan["endless"])
	if found["outcome"] in ENDS:
		_press(-1, World.END_TICKS)
	if _finished or found["outcome"] == "won":
		found["outcome"] = "won" if _finished else "lost"
	if Game.halted and not rules.fault:
		found.merge({"outcome": "error", "detail": Game.diagnostic["message"]}, true)
	return found.merged({"ticks": Game.tick + _skipped, "inputs": _inputs, "score": GameState.score})


func _trial(trial: Dictionary, attempt: Dictionary) -> Dictionary:
	var rules: KilnCardGame = World.rules
	var outlook: Outlook = _outlooks[attempt["level"]]
	rules.effects.traced = false
	rules.catalog.withheld = trial["withheld"]
	outlook.catalog.withheld = trial["withheld"]
	var make: Callable = func(run: KilnCardRun, move: int) -> KilnCardRun:
		var next: KilnCardRun = run.copy()
		return next if rules.apply(next, move) else null
	var first: KilnCardRun = rules.dealt(int(trial["deal"]), trial["start"])
	var found: Dictionary = _play_out(rules, first, TRIAL_SKILL, attempt, make, false)
	outlook.catalog.withheld = []
	# It is no win of the real game, so the proof must not take it for one.
	return found.merged({"outcome": "cleared"} if found["outcome"] == "won" else {}, true)


## `make` makes a move, and gives the run after it, or null if play cannot go on.
func _play_out(
	rules: KilnCardGame, run: KilnCardRun, skill: String, attempt: Dictionary, make: Callable, has_limit: bool
) -> Dictionary:
	var outlook: Outlook = _outlooks[attempt["level"]]
	var search: KilnSearch = KilnSearch.new(outlook)
	var tally: Tally = Tally.new(outlook)
	var rng: RandomNumberGenerator = RandomNumberGenerator.new()
	rng.seed = hash([skill, int(attempt["seed"])])
	outlook.fault = {}
	var outcome: String = "stalled"
	for _each: int in MOST_MOVES:
		heartbeat()
		if run.screen in ENDS or run.turn > MOST_TURNS:
			outcome = "stalled" if run.turn > MOST_TURNS else run.screen
			break
		if has_limit and Game.tick + _skipped >= attempt["limit"] * 60:
			outcome = "survived"
			break
		var move: Variant = KilnCardGame.DONE if tally.is_going_round and run.screen == "fight" else null
		move = search.choose(run, skill, rng) if move == null else move
		var next: KilnCardRun = make.call(run, move) if move != null and not (outlook.fault or rules.fault) else null
		if next == null:
			outcome = "fault" if rules.fault or outlook.fault else "lost"
			break
		tally.note(run, move, next)
		run = next
	var fault: Dictionary = rules.fault if rules.fault else outlook.fault
	var found: Dictionary = {"outcome": outcome, "fault": fault, "detail": fault.get("message", "")}
	found.merge({"act": run.act, "floor": run.row + 1, "health": run.hero.health, "deck": run.deck, "relics": run.relics})
	found["met"] = run.encounter if run.enemies else run.event if run.event else run.room()
	return found.merged({"cards": tally.cards, "loop": tally.loop, "harm": tally.harm})


## Gives the choice once any menu is out of the way, and then waits.
func _press(choice: int, pause: int) -> void:
	var level: String = GameState.level
	Game.input.choice = choice
	Game.input.answers = 0
	var ticks: int = pause
	while ticks >= 0 and GameState.phase == "playing" and not _finished and Game.input.answers < MOST_ANSWERS:
		# After a fault the next tick would halt the game, and then the engine's other runs would count for nothing.
		if _rules.fault or World.rules != _rules:
			return
		ticks -= int(World.dialogue == null)
		Game.step()
		_latest = World.run if World.rules == _rules else _latest
		_note_input(Game.frame.pack() if GameState.level == level else 0)
		if _skips_pauses and 0 < ticks and ticks < pause - 1 and not World.dialogue and _latest.screen not in ENDS:
			_note_input(0, ticks)
			_skipped += ticks
			ticks = 0
