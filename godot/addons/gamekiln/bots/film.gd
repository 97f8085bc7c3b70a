extends Node
## Plays replays with the presentation on, and gives a frame at each tick that is asked for.
##
## With a screen a frame is a PNG. Without, it is a list of marks for playtest/painting.py.

const Player := preload("replay_player.gd")
const Sketch := preload("sketch.gd")
const HEARTBEAT: int = 60
## Ticks before a frame that get an engine frame each, so that the camera and every effect are where they would be.
const RUN_UP: int = 240
## Before those, one engine frame stands for up to this many ticks.
const STRIDE: int = 12
## Frames that the ending screen takes to come in.
const ENDING: int = 45

var _results: FileAccess = FileAccess.open(Game.options["results"], FileAccess.WRITE)
var _sketch: Sketch = Sketch.new() if DisplayServer.get_name() == "headless" else null
## Game.tick, but it goes on once the game is over.
var _now: int = 0
var _stride: int = 0
var _frames: int = 0
var _frames_over: int = 0


func _ready() -> void:
	process_physics_priority = -1000  # Where Game would step: before the camera.
	RenderingServer.render_loop_enabled = false
	var takes: Array = JSON.parse_string(FileAccess.get_file_as_string(Game.options["orders"]))
	await _drawn()
	for take: Dictionary in takes:
		await _film(take)
	_results.flush()
	Game.report("played", {})
	get_tree().quit()


func _physics_process(_delta: float) -> void:
	for _step: int in _stride:
		var before: int = Game.tick
		var is_over: bool = GameState.phase != "playing"
		Game.step()
		_now += 1 if is_over else Game.tick - before


func _film(take: Dictionary) -> void:
	_start_afresh()
	var player: Player = Player.new()
	Game.manual = true
	player.begin(take["replay"])
	for tick: int in take["ticks"]:
		while _now < tick:
			await _pass_frame(clampi(tick - RUN_UP - _now, 1, STRIDE))
		if _frames == 0:
			await _pass_frame(0)
		if take["still"]:
			await _clear_the_view()
		var shot: Dictionary = {"level": GameState.level}.merged(_sketch.frame() if _sketch else _photograph())
		var grid: KilnPixelGrid = Game.presentation.grid
		shot["canvas"] = [grid.canvas.x, grid.canvas.y]
		shot["scale"] = float(grid.magnification) / grid.zoom_out
		_results.store_line(JSON.stringify(shot, "", false))
		Game.report("playing", {})
	player.free()


## Nothing that one take showed is left for the next.
func _start_afresh() -> void:
	var path: String = Game.main.scene_file_path
	Game.main.free()
	KilnPresentation.forget_save()
	seed(0)
	get_tree().root.add_child(load(path).instantiate())
	get_tree().current_scene = Game.main
	_now = 0
	_frames = 0
	_frames_over = 0


## A still is of no use under the wipe that opens a level, or before the ending has said what happened.
func _clear_the_view() -> void:
	Game.presentation.notices.end_wipe()
	await _drawn()
	while GameState.phase != "playing" and _frames_over < ENDING:
		await _pass_frame(0)


func _pass_frame(ticks: int) -> void:
	_stride = ticks
	Engine.time_scale = maxi(ticks, 1)
	await get_tree().process_frame
	await _drawn()
	_stride = 0
	_frames += 1
	_frames_over = 0 if GameState.phase == "playing" else _frames_over + 1
	if _frames % HEARTBEAT == 0:
		Game.report("playing", {})


## Timers run after _process() and after the redraws that it asked for.
func _drawn() -> Signal:
	return get_tree().create_timer(0.0).timeout


func _photograph() -> Dictionary:
	RenderingServer.force_draw(false)
	return {"png": Marshalls.raw_to_base64(get_viewport().get_texture().get_image().save_png_to_buffer())}
