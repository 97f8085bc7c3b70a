extends RefCounted
## Takes the game out of the player's hands until give_back(): it stands still, hears no input, and writes no save.

const SETTINGS: Array[String] = ["sound_volume", "music_volume", "muted", "calm", "best_score", "bindings"]

var _was_presenting := Game.presenting
var _was_manual := Game.manual
var _input := Game.input
var _save: KilnSaveFile
var _speakers: KilnSpeakers


func _init() -> void:
	if _was_presenting:
		_save = Game.presentation.save
		_speakers = Game.presentation.speakers
		KilnPresentation._kept_save = KilnSaveFile.new()
		for setting in SETTINGS:
			KilnPresentation._kept_save.set(setting, _save.get(setting))
	Game.manual = true
	Game.get_viewport().gui_disable_input = true


## Calls what opens a level, in silence. It is then shown by a new presentation, in which nothing is left of the last.
## Or it is not, and play is then unseen, unheard and fast.
func open_level(opening: Callable, is_shown: bool) -> void:
	drop_presentation()
	if is_shown and _was_presenting:
		RenderingServer.render_loop_enabled = true
		GameState.phase = "playing"  # Or it would begin with the screen of the phase that is being left.
		Game.presenting = true
		Game.presentation = load(Game.PRESENTATION).new()
		Game.main.add_child(Game.presentation)
		_speakers.sounds = {}
	opening.call()
	if Game.presenting:
		_speakers.sounds = Game.main.look.sounds


## So that the paths show through it.
func fade_speech() -> void:
	if Game.presentation and Game.presentation._dialogue and World.dialogue == null:
		Game.presentation._dialogue.modulate.a = 0.3


func drop_presentation() -> void:
	if is_instance_valid(Game.presentation):
		Game.presentation.free()
	Game.presentation = null
	Game.presenting = false
	if _was_presenting:
		_speakers.sounds = {}


## A presentation would do this, but there may be none.
func before_swap() -> void:
	KilnUi.forget()
	drop_presentation()


## All but the passing of time.
func give_back() -> void:
	if _was_presenting:
		KilnPresentation._kept_save = _save
		Game.presentation.save = _save
	# A new one, since the old one has not heard what was let go meanwhile.
	Game.input = World.person_input() if _input is KilnPersonInput else _input
	Game.get_viewport().gui_disable_input = false


func let_go() -> void:
	Game.manual = _was_manual
