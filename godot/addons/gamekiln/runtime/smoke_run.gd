extends "res://addons/gamekiln/runtime/scripted_run.gd"
## The driver of `doit smoke`: runs as much of the game's code as it can in the least time.

const OWN_COMPONENTS: String = "res://components"
## A little over two seconds, so that what happens once a second happens twice.
const TICKS_PER_LEVEL: int = 130
const TICKS_PER_TRIAL: int = 2

var _tried: Dictionary[String, bool] = {}


func _ready() -> void:
	if _own_components_compile():
		Game.input = Fidget.new()
		for level: String in Game.main.levels:
			if not Game.halted:
				_try_level(level)
		if not Game.halted:
			_spawn_everything()
			_steps(TICKS_PER_FRAME)
	var state: Dictionary = Game.state()
	# The engine is stopped at the report, so what scripts put off, do in a frame or do as they leave comes first.
	await get_tree().process_frame
	await get_tree().process_frame
	World.close()
	Game.report("finished", {"state": state})
	get_tree().quit()


## Even those that no entity uses yet.
func _own_components_compile() -> bool:
	var sound: bool = true
	if DirAccess.dir_exists_absolute(OWN_COMPONENTS):
		for file: String in DirAccess.get_files_at(OWN_COMPONENTS):
			if file.ends_with(".gd"):
				var script: Script = load(OWN_COMPONENTS.path_join(file))
				sound = sound and script != null and (script.can_instantiate() or script.is_abstract())
	return sound


## Plays from the start, and then does what the kit thinks worth a try.
func _try_level(level: String) -> void:
	Game.new_run(level)
	var trials: Dictionary[String, Callable] = World.smoke_trials()
	_steps(TICKS_PER_LEVEL)
	for trial: String in trials:
		if Game.halted or _tried.has(trial):
			continue
		_tried[trial] = true
		if GameState.phase != "playing" or GameState.level != level or World.dialogue:
			Game.new_run(level)
		trials[trial].call()
		_steps(TICKS_PER_TRIAL)


func _steps(count: int) -> void:
	for tick: int in count:
		Game.step()
