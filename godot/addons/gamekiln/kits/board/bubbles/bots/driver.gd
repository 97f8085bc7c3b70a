extends KilnDriver
## Plays a level as a player would: the search chooses each shot, and a hand that may shake aims it.

## How far each bot's aim may be off, in steps of about a third of a degree.
const SHAKE: Dictionary[String, int] = {"novice": 6, "average": 3, "expert": 0}
## Ticks for which a replay waits before its first shot, swings round, and looks at a shot and at the end.
const FIRST_PAUSE: int = 40
const SWING: int = 8
const PAUSE: int = 14
const LAST_PAUSE: int = 100
const MOST_SHOTS: int = 300
const MOST_ANSWERS: int = 1000

var _level: String
var _opened: int
var _has_finished: bool = false


class Hand:
	extends KilnInputSource

	var action: String = ""
	var aim: Vector2 = Vector2.ZERO
	var answers: int = 0

	func fill(frame: KilnInputFrame) -> void:
		# A menu that a rule opens is got out of the way, by trying each choice in turn.
		if World.dialogue:
			frame.choice = answers % (World.dialogue.offered.size() + 1)
			answers += 1
			return
		frame.aim = aim
		if action:
			frame.hold(action)


func _init() -> void:
	Game.level_finished.connect(func(_name: String) -> void: _has_finished = true)


func play(plan: Dictionary, attempt: Dictionary) -> Dictionary:
	var skill: String = attempt["profile"] if SHAKE.has(attempt["profile"]) else "expert"
	var rng: RandomNumberGenerator = RandomNumberGenerator.new()
	rng.seed = hash([int(attempt["seed"]), skill])
	_has_finished = false
	Game.input = Hand.new()
	Game.new_run(attempt["level"], null, attempt["carried"])
	_inputs = []
	_level = attempt["level"]
	_opened = World.level.get_instance_id()
	var shooter: KilnShooter = World.shooter
	var search: KilnSearch = KilnSearch.new(shooter)
	var last_tick: int = int(attempt["limit"]) * 60 if plan["endless"] else 1 << 30
	var board: Dictionary = World.board
	_hold("", FIRST_PAUSE)
	while _is_playing() and World.board["shots"] < MOST_SHOTS and Game.tick < last_tick:
		var move: int = search.choose(World.board, skill, rng)
		if move > KilnShooter.SWAP:
			move -= KilnShooter.SWAP_AND
			_hold("swap", 1)
			_hold("", PAUSE)
		# A further try for the proof must not be the same run again.
		var shake: int = SHAKE[skill] + int(attempt["varies"])
		board = _shoot(move + rng.randi_range(-shake, shake))
	var run: Dictionary = {"outcome": _outcome(shooter, board, last_tick), "ticks": Game.tick, "inputs": _inputs}
	run.merge({"score": GameState.score, "shots": board["shots"], "left": shooter.left(board)})
	return run.merged({"detail": Game.diagnostic["message"] if Game.halted else ""})


## Gives the state that the shot led to.
func _shoot(angle: int) -> Dictionary:
	var from: int = World.angle
	for tick: int in SWING:
		_hold("", 1, KilnHexes.direction(roundi(lerpf(from, angle, smoothstep(0, SWING, tick + 1)))))
	var board: Dictionary = World.board
	var shooter: KilnShooter = World.shooter
	_hold("", 2)
	_hold("fire", 1)
	board = World.board if World.shooter == shooter else board
	var flight: int = ceili(shooter.shot.get("distance", 0.0) / World.SHOT_SPEED)
	_hold("fire", flight + LAST_PAUSE if board["outcome"] != KilnTurnGame.Outcome.PLAYING else 0)
	_hold("", flight + PAUSE * (3 if shooter.shot.get("popped") else 1))
	return board


func _outcome(shooter: KilnShooter, board: Dictionary, last_tick: int) -> String:
	if Game.halted or _has_finished:
		return "error" if Game.halted else "won"
	if _is_playing():
		return "survived" if Game.tick >= last_tick else "gave up"
	if board["outcome"] != KilnTurnGame.Outcome.LOST:
		return "stopped by a rule"
	return "reached the line" if shooter.rows_in(board["cells"]) > shooter.room(board) else "out of shots"


func _hold(action: String, ticks: int, aim: Vector2 = Vector2.ZERO) -> void:
	Game.input.action = action
	Game.input.aim = aim
	while ticks > 0 and _is_playing():
		ticks -= int(World.dialogue == null)
		Game.step()
		_note_input(Game.frame.pack())
	heartbeat()


func _is_playing() -> bool:
	var is_same_try: bool = GameState.level == _level and World.level.get_instance_id() == _opened
	return GameState.phase == "playing" and is_same_try and Game.input.answers < MOST_ANSWERS
