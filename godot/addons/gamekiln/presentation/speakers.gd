class_name KilnSpeakers
extends Node
## Plays sounds from a pool of voices, and loops the music.
##
## There is one, under the root, so that the music plays on when the main scene is replaced by a new build.

signal played(sound: String, pitch: float)
signal music_changed

const VOICES := 12
## Many entities that make one sound together would only make it loud.
const REPEAT_FRAMES := 3
const MUSIC_LEVEL := 0.55
## The web runtime loops by starting again once a sound has ended, which leaves a gap. Browsers can loop without one.
const GAPLESS_LOOP := """
if (!('gamekilnMusicLength' in window)) {
	const start = AudioBufferSourceNode.prototype.start;
	AudioBufferSourceNode.prototype.start = function (...when) {
		this.loop ||= Math.abs(this.buffer?.duration - window.gamekilnMusicLength) < 0.002;
		return start.apply(this, when);
	};
}
window.gamekilnMusicLength = %f;
"""

static var _shared: KilnSpeakers

## Resource paths, by sound name.
var sounds := {}
var music := AudioStreamPlayer.new()

var _voices: Array[AudioStreamPlayer] = []
var _next_voice := 0
var _sound_level := 1.0
var _music_path := ""
var _last_played := {}
# The browser keeps the samples of every stream object that was ever played, so each is loaded only once.
var _streams := {}
var _dice := RandomNumberGenerator.new()
var _audible := DisplayServer.get_name() != "headless"


static func shared(tree: SceneTree) -> KilnSpeakers:
	if not is_instance_valid(_shared):
		_shared = KilnSpeakers.new()
		tree.root.add_child.call_deferred(_shared)
	return _shared


func _init() -> void:
	name = "Speakers"
	add_to_group("swap_listeners")
	Game.sound_requested.connect(play)
	add_child(music)
	for index in VOICES:
		_voices.append(AudioStreamPlayer.new())
		add_child(_voices[-1])


func _ready() -> void:
	_start_music()


func play(sound: String, pitch_variance := 0.0, pitch := 1.0, level := 1.0) -> void:
	var frame := Engine.get_physics_frames()
	if not sounds.get(sound) or frame - _last_played.get(sound, -REPEAT_FRAMES) < REPEAT_FRAMES:
		return
	_last_played[sound] = frame
	var voice := _free_voice()
	voice.stream = _stream(sounds[sound])
	voice.pitch_scale = pitch * (1 + _dice.randf_range(-pitch_variance, pitch_variance))
	voice.volume_linear = _sound_level * level
	if _audible and is_inside_tree():
		voice.play()
	played.emit(sound, voice.pitch_scale)


## An empty path is silence. The track that is playing already plays on.
func play_music(path: String) -> void:
	if path == _music_path:
		return
	_music_path = path
	music.stream = _looping(_stream(path)) if path else null
	music_changed.emit()
	_start_music()


func follow(settings: KilnSaveFile) -> void:
	# Squared, because the ear hears ratios.
	_sound_level = pow(float(settings.sound_volume) / KilnSaveFile.VOLUME_STEPS, 2)
	music.volume_linear = MUSIC_LEVEL * pow(float(settings.music_volume) / KilnSaveFile.VOLUME_STEPS, 2)
	AudioServer.set_bus_mute(0, settings.muted)


func before_swap(changed: PackedStringArray) -> void:
	for path in changed:
		_streams.erase(path)
		if path == _music_path:
			play_music("")


func _start_music() -> void:
	if music.stream and _audible and is_inside_tree():
		if OS.has_feature("web"):
			JavaScriptBridge.eval(GAPLESS_LOOP % music.stream.get_length(), true)
		music.play()


## An idle voice, or else the one that has played longest.
func _free_voice() -> AudioStreamPlayer:
	for tried in VOICES + 1:
		_next_voice = (_next_voice + 1) % VOICES
		if not _voices[_next_voice].playing:
			break
	return _voices[_next_voice]


func _stream(path: String) -> AudioStream:
	if not _streams.has(path):
		_streams[path] = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	return _streams[path]


func _looping(stream: AudioStream) -> AudioStream:
	if stream is AudioStreamWAV:
		stream.loop_end = roundi(stream.get_length() * stream.mix_rate)
		stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
	else:
		stream.set("loop", true)
	return stream
