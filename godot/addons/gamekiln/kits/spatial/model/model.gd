class_name KilnModel
extends RefCounted
## One baked model, shared by all that use it. Only its figures are read at first; the rest when it is first needed.
##
## The files are written by assets/models/rig_file.py.

## The places in a track.
enum { BONE, CHANNEL, TIMES, VALUES, IS_STEP }
enum Channel { TRANSLATION, ROTATION, SCALE }

const FOLDER: String = "res://assets/models/"
const KNOWN: StringName = &"kiln_models"
const UNCOMPRESSED_MESHES: int = 64

var key: String
## About its feet, in its own units. It holds every pose.
var radius: float
## Each clip's length in ticks. Layers are among them.
var lengths: Dictionary
## The clip that its name suggests for idle, walk and so on.
var roles: Dictionary
## For each additive clip, whether it loops and the weight that it starts with.
var layers: Dictionary
var zones: PackedStringArray
## Its bones, their rest poses and the clips' tracks.
var skeleton: Dictionary:
	get:
		if not skeleton:
			skeleton = _read(1)
		return skeleton
## Its hit mesh, and where to aim for each zone.
var surface: Dictionary:
	get:
		if not surface:
			surface = _read(2)
		return surface

var _digest: String
var _checked_for: int
var _mesh: Mesh
var _skin: Skin


## A swap brings a new main scene, and so that is when a model may have changed.
static func named(model_key: String) -> KilnModel:
	if not World.has_meta(KNOWN):
		World.set_meta(KNOWN, {})  # A static variable would hold its meshes until after the renderer has gone.
	var known: Dictionary = World.get_meta(KNOWN)
	var main: int = Game.main.get_instance_id() if is_instance_valid(Game.main) else 0
	if not known.has(model_key) or known[model_key]._checked_for != main:
		var fresh := KilnModel.new(model_key)
		if not known.has(model_key) or known[model_key]._digest != fresh._digest:
			known[model_key] = fresh
		known[model_key]._checked_for = main
	return known[model_key]


func _init(model_key: String) -> void:
	key = model_key
	var figures := _read(0)
	radius = figures["radius"]
	lengths = figures["lengths"]
	roles = figures["roles"]
	layers = figures["layers"]
	zones = PackedStringArray(figures["zones"])
	_digest = figures["digest"]


## The clip or layer of this name, loosely spelled; or the clip in this role; or nothing.
func find(wanted: String) -> String:
	if lengths.has(wanted):
		return wanted
	for clip: String in lengths:
		for piece in clip.split("|") + PackedStringArray([clip]):
			if _folded(piece) == _folded(wanted):
				return clip
	return roles.get(wanted, "")


## Each bone's place in its parent, as an array for each Channel, this many ticks into a clip.
func sample(clip: String, time: float) -> Array:
	var bones: Array = []
	for channel: String in ["translation", "rotation", "scale"]:
		bones.append(skeleton[channel].duplicate())
	for track: Array in skeleton["tracks"].get(clip, []):
		bones[track[CHANNEL]][track[BONE]] = _value(track, time)
	return bones


## Adds a share of an additive clip to what sample() gave.
func lay_over(bones: Array, layer: String, time: float, weight: float) -> void:
	for track: Array in skeleton["tracks"][layer]:
		var bone: int = track[BONE]
		match track[CHANNEL]:
			Channel.TRANSLATION:
				bones[Channel.TRANSLATION][bone] += _value(track, time) * weight
			Channel.ROTATION:
				bones[Channel.ROTATION][bone] *= mixed(Quaternion.IDENTITY, _value(track, time), weight)
			Channel.SCALE:
				bones[Channel.SCALE][bone] *= Vector3.ONE.lerp(_value(track, time), weight)


## Each bone's place in the model, which stands on its origin.
func chained(bones: Array) -> Array[Transform3D]:
	var parents: PackedInt32Array = skeleton["parents"]
	var found: Array[Transform3D] = []
	for bone in parents.size():
		var above: Transform3D = found[parents[bone]] if bone else Transform3D(Basis.IDENTITY, skeleton["offset"])
		var basis := Basis(bones[Channel.ROTATION][bone] as Quaternion) * Basis.from_scale(bones[Channel.SCALE][bone])
		found.append(above * Transform3D(basis, bones[Channel.TRANSLATION][bone]))
	return found


## Between two rotations. Unlike slerp() it takes no sine, and so is the same on every machine.
static func mixed(from: Quaternion, to: Quaternion, share: float) -> Quaternion:
	return (from * (1.0 - share) + to * (share if from.dot(to) >= 0.0 else -share)).normalized()


func mesh() -> Mesh:
	if not _mesh:
		var state := GLTFState.new()
		state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_EMBED_AS_UNCOMPRESSED
		var bytes := FileAccess.get_file_as_bytes(FOLDER + key + ".glb")
		GLTFDocument.new().append_from_buffer(bytes, "", state, UNCOMPRESSED_MESHES)
		_mesh = state.get_meshes()[0].mesh.get_mesh()
	return _mesh


func skin() -> Skin:
	if not _skin:
		_skin = Skin.new()
		for joint: int in skeleton["joints"].size():
			_skin.add_bind(skeleton["joints"][joint], skeleton["binds"][joint])
	return _skin


func _value(track: Array, time: float) -> Variant:
	var times: PackedFloat32Array = track[TIMES]
	var next := times.bsearch(time, false)
	if next == 0 or next == times.size() or track[IS_STEP]:
		return track[VALUES][maxi(next - 1, 0)]
	var share := (time - times[next - 1]) / (times[next] - times[next - 1])
	if track[CHANNEL] == Channel.ROTATION:
		return mixed(track[VALUES][next - 1], track[VALUES][next], share)
	return track[VALUES][next - 1].lerp(track[VALUES][next], share)


func _read(place: int) -> Dictionary:
	var file := FileAccess.open(FOLDER + key + ".rig", FileAccess.READ)
	for skipped in place:
		var size := file.get_32()
		file.seek(file.get_position() + size)
	return file.get_var()


func _folded(word: String) -> String:
	return word.to_lower().remove_chars(" _-")
