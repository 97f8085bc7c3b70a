extends Node
## A driver that plays fixed input for a while, prints the state and its digest, and quits.
##
## `--ticks=N` is how long; `--inputs=FILE` is a JSON list of encoded frames to play in place of the built-in ones;
## `--tour` plays every level, with one of every entity added.

const DEFAULT_TICKS: int = 300
## The engine gets a frame after this many ticks, so that the presentation's code runs too.
const TICKS_PER_FRAME: int = 30


## Runs both ways, jumps, dashes, shoots all round and answers whatever asks. It tries the game's own actions too.
class Fidget:
	extends KilnInputSource

	func fill(frame: KilnInputFrame) -> void:
		_fill_player(frame, Game.tick)
		if Game.main.second_player:
			_fill_player(frame.of_player(2), Game.tick + 170)
		frame.choice = 0 if Game.tick % 10 == 0 else -1
		if Game.menus.current and frame.choice == 0:
			# Now the first option that it can have, and now the last, which is the way out of a shop.
			var choices: Array = range(Game.menus.offered.size() + 1).filter(Game.menus.can_choose)
			frame.choice = choices[0 if Game.tick % 20 == 0 else -1]
		if Game.main.uses_pointer:
			var start: Vector2 = World.avatar().position if World.avatar() else World.bounds.get_center()
			frame.pointer.position = start + KilnAngles.direction(Game.tick * 0.3) * (Game.tick % 120 - 5) * 2.0
			frame.pointer.pressed = Game.tick % 15 in [5, 6, 7]
			frame.pointer.clicked = Game.tick % 15 == 5

	func _fill_player(frame: KilnInputFrame, tick: int) -> void:
		frame.move = Vector2(-1.0 if tick % 240 >= 190 else 1.0, [0.0, -1.0, 0.0, 1.0][(tick >> 5) % 4])
		frame.jump = tick % 45 >= 25
		frame.dash = tick % 100 == 70
		frame.fire = tick % 60 < 40
		frame.interact = tick % 20 == 0
		frame.aim = KilnAngles.direction(tick * 0.05)
		var own: Array = KilnBindings.own_actions()
		if own and tick % 3 != 0:
			frame.hold(own[floori(tick / 3.0) % own.size()])


func _ready() -> void:
	var touring: bool = Game.options.has("tour")
	var ticks: int = int(Game.options.get("ticks", str(DEFAULT_TICKS)))
	for level: String in Game.main.levels.keys() if touring else [""]:
		Game.input = _input_source()
		if Game.halted:
			break
		Game.report("level", {"name": level})
		Game.new_run(level)
		await _play(ticks)
		if touring and not Game.halted and level == Game.main.levels.keys()[-1]:
			_spawn_everything()
			await _play(TICKS_PER_FRAME)
		if Game.halted:
			break
	Game.report("finished", {"digest": Game.digest(), "state": Game.state()})
	get_tree().quit(1 if Game.halted else 0)


func _input_source() -> KilnInputSource:
	if not (Game.options.has("inputs") or Game.options.has("replay")):
		return Fidget.new()
	var json: JSON = JSON.new()
	json.parse(FileAccess.get_file_as_string(Game.options["inputs"]) if Game.options.has("inputs") else "")
	if json.data is Array and json.data.all(_is_frame):
		return KilnReplayInput.new(json.data)
	var hint: String = "A replay is played with `gamekiln run DIR --replay FILE`."
	Game.halt("", "What was given is not a JSON list of input frames, as in --inputs=FILE with [8, 8, 1032].", hint)
	return KilnInputSource.new()


func _is_frame(value: Variant) -> bool:
	return value is float or (value is Dictionary and not value.has("level"))


func _play(ticks: int) -> void:
	for tick: int in ticks:
		Game.step()
		if Game.presenting and tick % TICKS_PER_FRAME == 0:
			await get_tree().process_frame


func _spawn_everything() -> void:
	Game.new_run(GameState.level)
	for kind: String in Game.main.entities:
		if kind != Game.main.player and kind != Game.main.second_player:
			World.spawn_near(kind, null, "")
