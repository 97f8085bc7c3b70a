extends "res://addons/gamekiln/runtime/scripted_run.gd"
## The driver of `doit smoke`: runs as much of the game's code as it can in the least time.

const OWN_COMPONENTS: String = "res://components"
## A little over two seconds, so that what happens once a second happens twice.
const TICKS_PER_LEVEL: int = 130
const TICKS_PER_MEETING: int = 2

var _met: Dictionary[String, bool] = {}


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


## Plays from the start. Then the player is put on one of each kind, which sets off what touching it does.
func _try_level(level: String) -> void:
	Game.new_run(level)
	var kinds: Array[String] = []
	for entity: Entity in World.entities:
		if entity != World.player and not _met.has(entity.kind):
			_met[entity.kind] = true
			kinds.append(entity.kind)
	_steps(TICKS_PER_LEVEL)
	for kind: String in kinds:
		if Game.halted:
			return
		if GameState.phase != "playing" or GameState.level != level or World.dialogue or not World.player.alive:
			Game.new_run(level)
		for other: Entity in World.all(kind).slice(0, 1):
			World.player.position = other.position
			World.player.motion.position = other.position
			_steps(TICKS_PER_MEETING)


func _steps(count: int) -> void:
	for tick: int in count:
		Game.step()
