extends Node
## Plays replays with the presentation on, and gives a frame at each tick that is asked for. It takes orders as
## run_server.gd does.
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

var _results: FileAccess
var _comma: String
var _sketch: Sketch = Sketch.new() if DisplayServer.get_name() == "headless" else null
## Ticks that have been played, and those that have passed since the game ended.
var _now: int = 0
var _stride: int = 0
var _frames: int = 0
var _frames_over: int = 0
var _unrendered_seconds: float = 0.0
## Particles on the graphics card move only in frames that are rendered.
var _renders_all: bool = false


func _ready() -> void:
	process_physics_priority = -1000  # Where Game would step: before the camera.
	RenderingServer.render_loop_enabled = false
	get_tree().node_added.connect(_on_node_added)
	while true:
		await _drawn()
		var takes: Array = _next_orders()
		_results = FileAccess.open(Game.options["results"], FileAccess.WRITE)
		_results.store_string('{"shots": [')
		_comma = ""
		for take: Dictionary in takes:
			await _film(take)
		_results.store_string("]}")
		_results.close()
		Game.report("ran", {})
		if _sketch:
			_sketch.forget_pictures()
		Game.report("ready", {})


func _physics_process(_delta: float) -> void:
	for _step: int in _stride:
		var before: int = Game.tick
		var is_over: bool = GameState.phase != "playing"
		Game.step()
		_now += int(is_over or Game.tick != before)


func _next_orders() -> Array:
	var path: String = Game.options["orders"]
	while not FileAccess.file_exists(path):
		OS.delay_msec(2)
	var orders: Array = JSON.parse_string(FileAccess.get_file_as_string(path))
	DirAccess.remove_absolute(path)
	return orders


func _film(take: Dictionary) -> void:
	_start_afresh()
	var player: Player = Player.new()
	Game.manual = true
	Game.presentation.notices.wipes = not take["still"]
	player.begin(take["replay"])
	for tick: int in take["ticks"]:
		while _now < tick:
			await _pass_frame(clampi(tick - RUN_UP - _now, 1, STRIDE))
		if _frames == 0:
			await _pass_frame(0)
		while take["still"] and _is_unsettled():
			await _pass_frame(0)
		var shot: Dictionary = _sketch.frame(_now / 60.0) if _sketch else _photograph()
		shot["level"] = GameState.level
		shot["digest"] = Game.digest()
		var grid: KilnPixelGrid = Game.presentation.grid
		var window: Vector2i = Game.main.look.viewport if _sketch else get_window().size
		shot["window"] = [window.x, window.y]
		shot["canvas"] = [grid.canvas.x, grid.canvas.y]
		shot["scale"] = float(grid.magnification) / grid.zoom_out
		_results.store_string(_comma + JSON.stringify(shot, "", false))
		_comma = ","
		Game.report("playing", {})
	player.free()


## Nothing that one take showed is left for the next.
func _start_afresh() -> void:
	var path: String = Game.main.scene_file_path
	Game.input = KilnInputSource.new()
	Game.main.free()
	GameState.phase = "title"
	KilnPresentation.forget_save()
	get_tree().root.add_child(load(path).instantiate())
	get_tree().current_scene = Game.main
	_now = 0
	_frames = 0
	_frames_over = 0


## A still waits, with the game standing still, until the last move has been shown and the ending has come in.
func _is_unsettled() -> bool:
	var is_ending: bool = GameState.phase != "playing" and _frames_over < ENDING
	return is_ending or (GameState.phase != "paused" and Game.presentation.view.is_behind())


func _pass_frame(ticks: int) -> void:
	_stride = ticks
	Engine.time_scale = maxi(ticks, 1)
	await get_tree().process_frame
	await _drawn()
	_stride = 0
	_frames += 1
	_unrendered_seconds += Engine.time_scale / 60.0
	if _renders_all and ticks <= 1:
		_render()
	_frames_over = 0 if GameState.phase == "playing" else _frames_over + 1
	if _frames % HEARTBEAT == 0:
		Game.report("playing", {})


## Timers run after _process() and after the redraws that it asked for.
func _drawn() -> Signal:
	return get_tree().create_timer(0.0).timeout


func _photograph() -> Dictionary:
	_render()
	return {"png": Marshalls.raw_to_base64(get_viewport().get_texture().get_image().save_png_to_buffer())}


func _render() -> void:
	RenderingServer.force_draw(false, _unrendered_seconds)
	_unrendered_seconds = 0.0


func _on_node_added(node: Node) -> void:
	_renders_all = _renders_all or (node is GPUParticles2D and not _sketch)
