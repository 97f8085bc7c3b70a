class_name KilnPose
extends RefCounted
## How one model stands: the clips that it is playing and blending, and the weights of its layers.
##
## A pose is worked out from `state` and World.ticks when someone asks, so one that nobody looks or shoots at is free.
## It uses only arithmetic and square roots, on which all machines agree.
## @api_name host.pose, in 3D

## The places in a playing clip: at tick SINCE it was TIME ticks in. It began to blend in at BEGAN, for BLEND ticks.
enum { NAME, SINCE, TIME, SPEED, LOOPS, BEGAN, BLEND }
## The places in a layer: its weight goes FROM one value TO another, in TAKES ticks from CHANGED.
enum { FROM, TO, CHANGED, TAKES, STARTED }

const Surface := preload("surface.gd")
const MOST_BLENDED: int = 4

var model: KilnModel
var scale: float
## In degrees.
var turn: float
## About the feet, in metres. It holds every pose. @api
var radius: float
## All that play changes, as plain data.
var state: Dictionary = {"clip": "idle", "clips": [], "layers": {}}
## What was last played, under the name that it was asked for by. @api
var clip: String:
	get:
		return state["clip"]

var _skinning: Array[Transform3D] = []
var _skinned_for: Array = []


func _init(key: String, its_scale: float = 1.0, its_turn: float = 0.0) -> void:
	model = KilnModel.named(key)
	scale = its_scale
	turn = its_turn
	radius = model.radius * scale
	state["clips"].append([model.roles.get("idle", ""), 0, 0.0, 1.0, true, 0, 0])


## Blends to a clip of the model, over some ticks. With a name that it does not have, it blends to its rest pose.
func play(clip_name: String, loops: bool = true, speed: float = 1.0, blend: int = 0, skip: float = 0.0) -> void:
	var clips: Array = state["clips"]
	for index in range(clips.size() - 1, 0, -1):
		if _share(clips[index], World.ticks) == 1.0:
			clips.assign(clips.slice(index))  # It hides those under it.
			break
	if clips.size() == MOST_BLENDED:
		clips.remove_at(1)
	state["clip"] = clip_name
	clips.append([model.find(clip_name), World.ticks, skip, speed, loops, World.ticks, blend])


## The clip goes on from where it is, at another speed.
func pace(speed: float) -> void:
	var playing: Array = state["clips"][-1]
	if playing[SPEED] != speed:
		playing[TIME] = _time(playing, World.ticks)
		playing[SINCE] = World.ticks
		playing[SPEED] = speed


## Until the clip ends, or comes round again.
func ticks_left() -> int:
	var playing: Array = state["clips"][-1]
	var left: float = model.lengths.get(playing[NAME], 0.0) - _time(playing, World.ticks)
	return ceili(left / playing[SPEED]) if playing[SPEED] > 0.0 else 0


## Brings a layer's weight to this, from 0 to 1, over some ticks.
func weigh(layer: String, weight: float, ticks: int = 0) -> void:
	var was := _layer(layer)
	if was[TO] != clampf(weight, 0.0, 1.0):
		state["layers"][layer] = [_weight(was, World.ticks), clampf(weight, 0.0, 1.0), World.ticks, ticks, was[STARTED]]


## Plays a layer from its start.
func restart(layer: String) -> void:
	state["layers"][layer] = _layer(layer).slice(0, STARTED) + [World.ticks]


func take() -> Dictionary:
	return state.duplicate(true)


func restore(saved: Dictionary) -> void:
	state.assign(saved.duplicate(true))


## Each bone's place in its parent at this tick, as KilnModel.sample() gives them.
func bones_at(tick: float) -> Array:
	var clips: Array = state["clips"]
	var first := clips.size() - 1
	while first > 0 and _share(clips[first], tick) < 1.0:
		first -= 1
	var bones := model.sample(clips[first][NAME], _time(clips[first], tick))
	for playing: Array in clips.slice(first + 1):
		_blend(bones, model.sample(playing[NAME], _time(playing, tick)), _share(playing, tick))
	for layer: String in model.layers:
		var entry := _layer(layer)
		var weight := _weight(entry, tick)
		var length: float = model.lengths[layer]
		var time: float = maxf(tick - entry[STARTED], 0.0)
		if weight > 0.0 and model.layers[layer][0]:
			model.lay_over(bones, layer, fposmod(time, length), weight)
		elif weight > 0.0 and entry[STARTED] >= 0:
			model.lay_over(bones, layer, time, weight)
	return bones


## What each joint of the skin does to a vertex, at this tick.
func skinning() -> Array[Transform3D]:
	var wanted := [World.ticks, state] if model.lengths else [0]
	if _skinned_for != wanted:
		_skinned_for = wanted.duplicate(true)
		_skinning = skinning_of(bones_at(World.ticks))
	return _skinning


func skinning_of(bones: Array) -> Array[Transform3D]:
	var places := model.chained(bones)
	var found: Array[Transform3D] = []
	for joint: int in model.skeleton["joints"].size():
		found.append(places[model.skeleton["joints"][joint]] * model.skeleton["binds"][joint])
	return found


## Where a line first meets the posed triangles of a model that stands `at` a point, facing `yaw` radians: its
## `fraction` of the way, the `point`, the `normal` and the hit `zone`. Empty if it meets none. @api
func cast(at: Vector3, yaw: float, from: Vector3, to: Vector3) -> Dictionary:
	if from == to or not Surface.passes_within(from - at, to - from, radius):
		return {}
	var facing := _facing(yaw)
	var inward := facing.transposed().scaled(Vector3.ONE / scale)
	var hit := Surface.cast(model.surface["clusters"], skinning(), inward * (from - at), inward * (to - from))
	if not hit:
		return {}
	var normal: Vector3 = (facing * hit[1]).normalized()
	return {"fraction": hit[0], "point": from.lerp(to, hit[0]), "normal": normal, "zone": model.zones[hit[2]]}


## A point to aim at for this hit zone, as it is posed now. With no such zone, one for the whole body. @api
func zone_center(at: Vector3, yaw: float, zone: String) -> Vector3:
	var anchor: Array = model.surface["anchors"][model.zones.find(zone)]
	return at + _facing(yaw) * (skinning()[anchor[0]] * (anchor[1] as Vector3)) * scale


func _facing(yaw: float) -> Basis:
	var way := KilnAngles.direction(yaw + deg_to_rad(turn))
	return Basis(Vector3(way.x, 0, -way.y), Vector3.UP, Vector3(way.y, 0, way.x))


func _time(playing: Array, tick: float) -> float:
	var length: float = model.lengths.get(playing[NAME], 0.0)
	var time: float = playing[TIME] + maxf(tick - playing[SINCE], 0.0) * playing[SPEED]
	return fposmod(time, length) if playing[LOOPS] and length > 0.0 else minf(time, length)


func _share(playing: Array, tick: float) -> float:
	return clampf((tick - playing[BEGAN]) / playing[BLEND], 0.0, 1.0) if playing[BLEND] > 0 else 1.0


## One that does not loop has not STARTED until it is played.
func _layer(layer: String) -> Array:
	var baked: Array = model.layers[layer]
	return state["layers"].get(layer, [baked[1], baked[1], 0, 0, 0 if baked[0] else -1])


func _weight(entry: Array, tick: float) -> float:
	var share: float = clampf((tick - entry[CHANGED]) / entry[TAKES], 0.0, 1.0) if entry[TAKES] > 0 else 1.0
	return lerpf(entry[FROM], entry[TO], share)


func _blend(bones: Array, other: Array, share: float) -> void:
	for bone: int in bones[0].size():
		bones[0][bone] = bones[0][bone].lerp(other[0][bone], share)
		bones[1][bone] = KilnModel.mixed(bones[1][bone], other[1][bone], share)
		bones[2][bone] = bones[2][bone].lerp(other[2][bone], share)
