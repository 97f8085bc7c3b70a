class_name KilnPresentation
extends Node
## All that is seen and heard besides the level itself. It listens to the game, and changes it only as a player could.

const FOLDER := "res://addons/gamekiln/presentation/"
const SAVE_PATH := "user://save.json"
## By phase. Each is compiled when it is first shown.
const SCREENS := {"title": "title", "paused": "pause", "won": "ending", "lost": "ending"}

static var _kept_save: KilnSaveFile
## The engine sets the icon as it starts. After that, only a swap can change it.
static var _icon_changed := false

var grid: KilnPixelGrid
var save: KilnSaveFile
var speakers: KilnSpeakers
var camera: KilnCamera
var particles: KilnParticles
var view: KilnView
var hud: KilnHud
var notices: KilnNotices
var screen: Control
var touch_controls: Control
## With two players, the point between them.
var pair: Node2D
## What the player last used, so that hints name the right buttons: keyboard, gamepad or touch.
var device := "keyboard"
var beat_best_score := false

var _ui := Control.new()
var _layer := CanvasLayer.new()
var _dialogue: Control
var _choices: Control
var _fitted_to: Vector2i
## By the instance id of each entity that waits for a press of interact, the player who is at it.
var _prompts: Dictionary[int, int] = {}


func _ready() -> void:
	if _kept_save == null:
		# A bot's or a replay's run is not the player's.
		_kept_save = KilnSaveFile.new("" if Game.options.has("driver") or Game.options.has("replay") else SAVE_PATH)
	save = _kept_save
	KilnBindings.chosen = save.bindings
	KilnBindings.install()
	if _keeps_levels():
		save.infer_levels()
	speakers = KilnSpeakers.shared(get_tree())
	speakers.sounds = Game.main.look.sounds
	speakers.follow(save)
	_build()
	if _icon_changed and DisplayServer.has_feature(DisplayServer.FEATURE_ICON):
		DisplayServer.set_icon(KilnUi.picture("window_icon").get_image())
	_icon_changed = false
	add_to_group("swap_listeners")
	Input.emulate_mouse_from_touch = false
	if DisplayServer.is_touchscreen_available():
		_use("touch")
	Game.level_loaded.connect(_on_level_loaded)
	Game.shake_requested.connect(camera.shake)
	GameState.phase_changed.connect(_on_phase_changed)
	GameState.level_started.connect(_on_level_started)
	Game.level_finished.connect(_on_level_finished)
	Game.menus.changed.connect(_on_menu_changed)
	World.happened.connect(_on_happened)
	World.progress_made.connect(_save_progress, CONNECT_DEFERRED)
	_show_screen_for(GameState.phase)


## The window's size_changed is about the canvas, whose size is set here, so it is silent when only the window changes.
func _process(_delta: float) -> void:
	if get_window().size != _fitted_to:
		fit_window()


func _input(event: InputEvent) -> void:
	if event is InputEventScreenTouch:
		_use("touch")
	elif event is InputEventJoypadButton or (event is InputEventJoypadMotion and absf(event.axis_value) > 0.5):
		_use("gamepad")
	elif event is InputEventKey or event is InputEventMouseButton:
		_use("keyboard")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("mute"):
		save.muted = not save.muted
		settings_changed()
	elif event.is_action_pressed("pause") and GameState.phase in ["playing", "paused"]:
		Game.set_paused(GameState.phase == "playing")
		speakers.play("blip")


static func forget_save() -> void:
	_kept_save = null


func before_swap(changed: PackedStringArray) -> void:
	_icon_changed = changed.has(Game.main.look.get("window_icon", ""))
	KilnUi.forget()


func settings_changed() -> void:
	speakers.follow(save)
	save.store()


## Shows one of the scripts in screens/, in place of the screen that is there. An empty name shows none.
func show_screen(script_name: String) -> void:
	if screen:
		_ui.remove_child(screen)
		screen.queue_free()
	screen = _add_lazily("screens/" + script_name) if script_name else null
	if screen and GameState.phase == "title" and KilnUi.picture("title_picture"):
		var behind: Control = load(FOLDER + "title_picture.gd").new()
		screen.add_child(behind)


## Lays a control over the whole screen, in the pixels of the HUD.
func add_to_ui(control: Control) -> Control:
	control.mouse_filter = Control.MOUSE_FILTER_IGNORE
	control.set_anchors_preset(Control.PRESET_FULL_RECT)
	_ui.add_child(control)
	return control


func _build() -> void:
	view = load(World.view_script()).new()
	view.presentation = self
	grid = view.new_grid()
	camera = view.new_camera()
	particles = KilnParticles.new(grid.pixel)
	hud = KilnHud.new(self)
	notices = KilnNotices.new(self)
	_layer.layer = 10
	_ui.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_layer.add_child(_ui)
	add_to_ui(hud)
	add_to_ui(notices)
	if Game.main.second_player:
		pair = load(FOLDER + "pair.gd").new(self)
		add_child(pair)
	for node: Node in [camera, view, particles, _layer]:
		add_child(node)
	fit_window()


func _add_lazily(script_name: String) -> Control:
	return add_to_ui(load(FOLDER + script_name + ".gd").new(self))


func fit_window() -> void:
	_fitted_to = get_window().size
	var map := camera.extent() if World.bounds.has_area() else Vector2.INF
	grid.whole = camera.must_show()
	grid.covered = 0
	grid.apply(get_window(), map)
	# What the controls cover is known only once the canvas has the window's shape.
	if grid.whole and touch_controls and touch_controls.covered_share():
		grid.covered = touch_controls.covered_share()
		grid.apply(get_window(), map)
	_layer.scale = Vector2.ONE * grid.ui_scale
	_ui.size = (Vector2(grid.canvas) / grid.ui_scale).ceil()


## The `entity` that last asked for a press of interact and still does, and its `player`; or nothing.
func prompt() -> Dictionary:
	var ids := _prompts.keys().filter(is_instance_id_valid)
	return {"entity": instance_from_id(ids[-1]), "player": _prompts[ids[-1]]} if ids else {}


func _use(used: String) -> void:
	if used != device:
		_fitted_to = Vector2i.ZERO
	device = used
	if used == "touch" and touch_controls == null and view.has_touch_controls():
		touch_controls = _add_lazily("touch_controls")
		_ui.move_child(touch_controls, 0)


func _show_screen_for(phase: String) -> void:
	show_screen(SCREENS.get(phase, ""))
	var aiming := phase == "playing" and view.aims_by_hand()
	Input.set_default_cursor_shape(Input.CURSOR_CROSS if aiming else Input.CURSOR_ARROW)


func _on_level_loaded(level: KilnLevel) -> void:
	fit_window()
	camera.enter(level)
	particles.clear()
	_prompts.clear()
	# A level that is only passed through must not restart the music.
	_play_level_music.call_deferred()


func _play_level_music() -> void:
	speakers.play_music(Game.main.look.music.get(GameState.level, ""))


func _on_level_started(level: String) -> void:
	# Looking at the first level again does not cost the player a save from a later one.
	if level != Game.main.levels.keys()[0] or Game.came_in():
		_save_progress.call_deferred()
	if _keeps_levels() and Game.main.has_start(level) and not (Game.came_in() and save.is_open(level)):
		save.note_level(level, {"start": Game.level_start.duplicate(true)})


func _keeps_levels() -> bool:
	return Game.main.look.level_select != "none"


func _on_level_finished(level: String) -> void:
	if _keeps_levels():
		save.note_level(Game.main.start_for(level), {"finished": true})


func _on_menu_changed() -> void:
	if _choices:
		_ui.remove_child(_choices)
		_choices.queue_free()
	_choices = _add_lazily("choice_box") if Game.menus.current else null


func _save_progress() -> void:
	if GameState.phase == "playing":
		save.progress = KilnSnapshot.progress()
		save.store()


func _on_phase_changed(phase: String) -> void:
	if phase in ["won", "lost"]:
		beat_best_score = GameState.score > save.best_score
		save.best_score = maxi(save.best_score, GameState.score)
		if phase == "won":
			save.progress = {}
		save.progress.erase("within")
		save.store()
	_show_screen_for(phase)


func _on_happened(what: StringName, entity: Node, details: Dictionary) -> void:
	if what == &"prompt":
		_prompts.erase(entity.get_instance_id())
		if details.shown:
			_prompts[entity.get_instance_id()] = details.get("player", 1)
	if _dialogue == null and what in [&"dialogue_shown", &"prompt"]:
		_dialogue = _add_lazily("dialogue_box")
	if _dialogue:
		_dialogue.hear(what, entity, details)
