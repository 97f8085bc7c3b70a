extends KilnBot
## The bot of a 3D level.

const Fighter := preload("fighter.gd")
const Goals := preload("goals.gd")
const Lookout := preload("lookout.gd")
const Pilot := preload("pilot.gd")
const Router := preload("ways/router.gd")
## The angles by which the camera turns in a tick, and within which it does not bother to.
const TURN: Vector2 = Vector2(0.09, 0.3)

var _lookout: Lookout
var _fighter: Fighter
var _walker: Pilot
## The way the camera looks, as x and z.
var _gaze: Vector2
## How far rules had teleported the player by the last tick.
var _relocated_by: Vector3


func _init(level_plan: Dictionary, profile: KilnProfile, recorder: KilnRecorder, atlas: Dictionary) -> void:
	var goals := Goals.new(level_plan)
	var legs := World.player.component(&"Movement") as Movement
	var router: Router = Router.new(goals, legs, atlas) if legs else null
	_lookout = Lookout.new(goals, profile, router)
	_fighter = Fighter.new(goals, profile, _lookout, router)
	_walker = Pilot.new(router, _lookout, _fighter) if legs else null
	_gaze = World.player.motion.direction
	super(goals, _walker if _walker else KilnPilot.new(), profile, recorder)


func _look() -> void:
	var objective := _pilot.objective if _pilot.objective and _pilot.objective.is_open() else null
	_lookout.wariness = _wariness
	_lookout.spared = objective.id if objective and not objective.defeat else 0
	_lookout.look()
	_fighter.look(objective.target if objective and objective.defeat else null)


func _act(frame: KilnInputFrame, has_looked: bool) -> void:
	if World.player.relocated_by != _relocated_by and _walker:
		_walker.start_afresh()
	_relocated_by = World.player.relocated_by
	super(frame, has_looked)
	var wish := _walker.wish if _walker else Vector2.ZERO
	var aim := _fighter.fight(frame)
	if aim:
		_gaze = aim
	elif wish.length() > 0.7 and World.player.motion.on_floor and absf(_gaze.angle_to(wish)) > TURN.y:
		_gaze = _gaze.rotated(TURN.x * signf(_gaze.angle_to(wish)))
	frame.aim = _gaze
	# The stick has eighths, so a full tilt is overdone to make sure that it stays full.
	frame.move = Vector2(-wish.dot(_gaze.orthogonal()), -wish.dot(_gaze)) * (1.08 if wish.length() > 0.97 else 1.0)


func _has_reached(objective: KilnObjective) -> bool:
	var door := objective.target.component(&"Door") as Door
	# A portal has moved it on before it can see that they touch.
	var was_at := World.player.position - World.player.relocated_by + _relocated_by
	var is_through: bool = World.player.relocated_by != _relocated_by and objective.target.gap_to(was_at) < 1.0
	return super(objective) or is_through or (door != null and door.is_open)


func _dealt_with() -> int:
	return super() + World.doors.filter(func(door: Door) -> bool: return door.key and not door.is_locked).size()


## Keys are used up, so it spends them first on what stands between it and what it wants.
func _choose_needed(wanted: Array[KilnObjective], openers: Array[KilnObjective]) -> KilnObjective:
	var chosen := _pilot.choose(wanted, openers) if wanted else null
	if chosen or not (wanted and _walker):
		return chosen
	var locks := openers.filter(func(each: KilnObjective) -> bool: return not each.defeat and each.target.body == "static")
	var barriers: Array = _walker.barriers_before(wanted) if locks else []
	if locks and not barriers:
		barriers = _walker.barriers_before(openers)
	var useful := openers.filter(func(each: KilnObjective) -> bool: return each not in locks or each.id in barriers)
	chosen = _pilot.choose(useful, [])
	return chosen if chosen or useful.size() == openers.size() else _pilot.choose(openers, [])
