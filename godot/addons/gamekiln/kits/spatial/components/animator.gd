class_name Animator
extends Component
## Plays the model's clip that suits what the entity is doing. Each is found by its name, unless it is given here.
## @audit

## What stands in for a clip that the model lacks, in order.
const STAND_INS: Dictionary[String, Array] = {
	"walk": ["run", "idle"],
	"run": ["walk", "idle"],
	"jump": ["fall", "run", "walk", "idle"],
	"fall": ["jump", "run", "walk", "idle"],
	"shoot": ["attack"],
	"active": ["idle"],
}
## The metres a second that a walk and a run are taken to cover, as they were made.
const STRIDES: Dictionary[String, float] = {"walk": 2.0, "run": 5.5}
## Below this it stands still, and above this it is really falling and not just going down a step.
const STILL_SPEED: float = 0.2
const FALL_SPEED: float = 3.0
## How far into an attack the blow is taken to land, and the most ticks that the rest of it, or a flinch, may take.
const BLOW: float = 0.35
const RECOVERY: float = 24.0

## The clip for standing still. @audit
@export var idle: String = ""
## The clip for moving slowly. @audit
@export var walk: String = ""
## The clip for moving fast. @audit
@export var run: String = ""
## The clip for rising. @audit
@export var jump: String = ""
## The clip for falling. @audit
@export var fall: String = ""
## The clip for a swing of its Melee. @audit
@export var attack: String = ""
## The clip for firing its Weapon. @audit
@export var shoot: String = ""
## The clip for being hit. @audit
@export var hurt: String = ""
## The clip for dying. @audit
@export var die: String = ""
## Metres a second from which it runs. @audit
@export_range(0, 60, 0.1) var run_speed: float = 3.5
## Seconds that one clip takes to blend into the next. @audit
@export_range(0, 2, 0.01) var blend_time: float = 0.12

## What it is playing: idle, walk, run, jump, fall, attack, shoot, hurt, die, active, or a clip that a rule gave.
var state: String:
	get:
		return _pose_state.get("clip", "idle")

## The pose's own Dictionary. It is held here, since a component's variables are what a rewind puts back.
var _pose_state: Dictionary = {}:
	set(value):
		_pose_state = value
		if host and host.pose and value:
			host.pose.state = value
## It chooses no clip until this tick.
var _busy_until: int = 0
var _resting: String = "idle"
var _leaves_floor: bool = false
## For walk and run, the stride of the clip that each plays. Looking it up on every tick would be slow.
var _strides: Dictionary = {}


func _setup() -> void:
	if not host.pose:
		_busy_until = 1 << 62
		return
	_pose_state = host.pose.state
	_leaves_floor = sibling(&"Movement") != null and sibling(&"FlyingAI") == null
	host.happened.connect(_on_happened)
	_start("idle", true, 1.0, 0)


func _tick_order() -> TickOrder:
	return TickOrder.ACT


func _tick(_delta: float) -> void:
	if World.ticks < _busy_until:
		return
	var motion := host.motion
	var speed := Vector2(motion.velocity.x, motion.velocity.z).length() if host.body == "character" else 0.0
	var now: String = _pose_state["clip"]
	var wanted := _resting if speed < STILL_SPEED else "walk" if speed < run_speed else "run"
	if _leaves_floor and not motion.on_floor:
		if motion.velocity.y > 0.0:
			wanted = "jump"
		elif motion.velocity.y < -FALL_SPEED or now == "jump" or now == "fall":
			wanted = "fall"
	if wanted != now or _busy_until:
		_busy_until = 0
		_go_on_with(wanted, now)
	if STRIDES.has(wanted):
		if not _strides.has(wanted):
			_strides[wanted] = STRIDES.get(_role_for(wanted), 0.0)
		host.pose.pace(clampf(snappedf(speed / _strides[wanted], 0.125), 0.625, 1.75) if _strides[wanted] else 1.0)


func _respawn() -> void:
	if host.pose:
		_busy_until = 0
		_start(_resting, true, 1.0, 0)


func _retune() -> void:
	_strides = {}
	if host.pose and _pose_state["clips"][-1][KilnPose.NAME] != _clip_for(state):
		_busy_until = 1  # So that it chooses again.


func _save() -> Dictionary:
	return {"pose": host.pose.take(), "busy": _busy_until, "resting": _resting} if host.pose else {}


func _load(saved: Dictionary) -> void:
	if host.pose:
		host.pose.restore(saved["pose"])
		_busy_until = saved["busy"]
		_resting = saved["resting"]
		_retune()


## Plays one of the model's clips once, in place of the one that it would choose. A layer plays over that one. @audit
func play(clip: String) -> void:
	var found := _clip_for(clip)
	if found and host.pose.model.layers.has(found):
		host.pose.restart(found)
	elif found:
		_once(clip, 1.0)


## From now on it loops this clip whenever it stands still. "idle" puts things back. @audit
func rest(clip: String) -> void:
	if clip == "idle" or (_clip_for(clip) and not host.pose.model.layers.has(_clip_for(clip))):
		_resting = clip


## Brings the weight of one of the model's layers to this, from 0 to 1, over some seconds. @audit
func weigh(layer: String, weight: float, seconds: float = 0.25) -> void:
	if host.pose and host.pose.model.layers.has(_clip_for(layer)):
		host.pose.weigh(_clip_for(layer), weight, to_ticks(seconds))


func _on_happened(what: StringName, details: Dictionary) -> void:
	match what:
		&"died":
			_once("die", 1.0)
		&"hurt" when host.alive and not (state == "attack" and World.ticks < _busy_until):
			_once("hurt", maxf(_length("hurt") / RECOVERY, 1.0))
		&"winding_up":
			_once("attack", _length("attack") * BLOW / maxi(to_ticks(details.get("seconds", 0.0)), 1))
		&"swung":
			_follow_through()
		&"fired" when host.motion.velocity.length() < STILL_SPEED or not _leaves_floor:
			_once("shoot", maxf(_length("shoot") / RECOVERY, 1.0))
		&"jumped" when _role_for("jump") == "jump" and World.ticks >= _busy_until:
			# The first half of a clip such as Jump_Start is the crouch, and the entity has left the ground already.
			var skip := _length("jump") / 2.0 if _clip_for("jump").containsn("start") else 0.0
			_start("jump", false, 1.0, mini(to_ticks(blend_time), 4), skip)
		&"sprung" when _role_for("active") == "active":
			_once("active", 1.0)
		&"checkpoint":
			_resting = "active"
		&"gate":
			_resting = "active" if details.get("open") else "idle"


func _follow_through() -> void:
	var speed := maxf(_length("attack") * (1.0 - BLOW) / RECOVERY, 1.0)
	if state == "attack" and World.ticks < _busy_until and not host.player_number:
		host.pose.pace(speed)
		_busy_until = World.ticks + host.pose.ticks_left()
	else:
		_once("attack", speed, _length("attack") * BLOW / 2.0)


## Where two states share a clip, as a walk that stands in for a run, the clip carries on.
func _go_on_with(wanted: String, now: String) -> void:
	var loops := _role_for(wanted) != "jump"
	var playing: Array = _pose_state["clips"][-1]
	if playing[KilnPose.NAME] == _clip_for(wanted) and playing[KilnPose.LOOPS] == loops:
		_pose_state["clip"] = wanted
		host.pose.pace(1.0)
	else:
		_start(wanted, loops, 1.0, to_ticks(blend_time * (1.5 if now == "jump" else 1.0)))


func _once(wanted: String, speed: float, skip: float = 0.0) -> void:
	if _clip_for(wanted):
		_start(wanted, false, maxf(speed, 0.05), mini(to_ticks(blend_time), 4), skip)
		_busy_until = World.ticks + maxi(host.pose.ticks_left(), 1)


func _start(wanted: String, loops: bool, speed: float, blend: int, skip: float = 0.0) -> void:
	host.pose.play(_clip_for(wanted), loops, speed, blend, skip)
	_pose_state["clip"] = wanted


func _length(wanted: String) -> float:
	return host.pose.model.lengths.get(_clip_for(wanted), 0.0)


## The state whose clip it plays for this one: itself, or a stand-in.
func _role_for(wanted: String) -> String:
	if _own_clip(wanted):
		return wanted
	for other: String in STAND_INS.get(wanted, []):
		if _own_clip(other):
			return other
	return wanted


func _clip_for(wanted: String) -> String:
	return _own_clip(_role_for(wanted)) if host.pose else ""


func _own_clip(wanted: String) -> String:
	var model := host.pose.model
	if wanted not in ["idle", "walk", "run", "jump", "fall", "attack", "shoot", "hurt", "die", "active"]:
		return model.find(wanted)
	return model.find(get(wanted)) if get(wanted) else model.roles.get(wanted, "")
