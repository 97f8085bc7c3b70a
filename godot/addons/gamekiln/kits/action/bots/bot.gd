class_name KilnFlatBot
extends KilnBot
## The bot of a flat map.

const PILOTS: Dictionary[String, String] = {
	"walk": "res://addons/gamekiln/kits/action/bots/side_view/side_pilot.gd",
	"roam": "res://addons/gamekiln/kits/action/bots/top_down/roam_pilot.gd",
}
## Only a level with blocks, switches or breakable tiles needs it, so it is compiled then.
const CHORES: String = "res://addons/gamekiln/kits/action/bots/verbs/chores.gd"
## With less than the first share of a scrolling view ahead of it, it waits until there is the second.
const ROOM_AHEAD: Vector2 = Vector2(0.3, 0.42)

var _lookout: KilnLookout
var _gunner: KilnGunner
var _chores: RefCounted
var _waits_for_view: bool = false


func _init(level_plan: Dictionary, profile: KilnProfile, recorder: KilnRecorder, goals: KilnGoals = null) -> void:
	_goals = goals if goals else KilnFlatGoals.new(level_plan)
	_lookout = KilnLookout.new(_goals, profile)
	_gunner = KilnGunner.new(_goals, profile)
	if level_plan["has_chores"] or World.terrain.present & KilnTerrain.BREAKS:
		_chores = load(CHORES).new(profile, _gunner, _lookout)
		_goals.chores = weakref(_chores)
	_pilot = KilnFlatPilot.new()
	for kind: String in PILOTS:
		if KilnTraits.part(World.player, kind):
			_pilot = load(PILOTS[kind]).new()
	_pilot.lookout = _lookout
	_pilot.gunner = _gunner
	super(_goals, _pilot, profile, recorder)


func _look() -> void:
	_lookout.look()
	_gunner.choose_mark(_lookout, _pilot.objective.id if _pilot.objective else 0)


func _watch_progress() -> void:
	super()
	_lookout.wariness = _wariness


func _act(frame: KilnInputFrame, has_looked: bool) -> void:
	_lookout.parried = _gunner.fencer.parried() if _gunner.fencer else 0
	super(frame, has_looked)
	if _chores:
		_chores.fill(frame, _pilot)
	_gunner.fill(frame)


func _is_free() -> bool:
	return super() and not (_chores and _chores.is_busy())


func _dealt_with() -> int:
	return super() + (_chores.done if _chores else 0)


## The leading edge is a wall that it has not mapped, and a jump into it would fall short.
func _must_hang_back() -> bool:
	var scroll: KilnScroll = Game.scroll
	if not scroll or scroll.has_arrived() or (Game.main.side_view and scroll.axis == Vector2.AXIS_Y):
		return false
	if _pilot.is_free():
		var share: float = scroll.ahead(World.player.position) / scroll.frame.size[scroll.axis]
		_waits_for_view = share < (ROOM_AHEAD.y if _waits_for_view else ROOM_AHEAD.x)
	return _waits_for_view


func _think() -> void:
	_lookout.minds_fixed = not _pilot.is_reckless
	super()
	var objective: KilnObjective = _pilot.objective
	var is_brawler: bool = not (_gunner.weapon or _gunner.has_blade() or KilnTraits.part(World.player, "stomp"))
	_lookout.spared = objective.id if objective and (is_brawler or not objective.defeat) else 0


func _choose_needed(wanted: Array[KilnObjective], openers: Array[KilnObjective]) -> KilnObjective:
	var chosen: KilnObjective = super(wanted, openers)
	for objectives: Array[KilnObjective] in [wanted, openers] if _chores and wanted else []:
		chosen = chosen if chosen else _chores.clear_way(objectives, _pilot)
	return chosen


## In a scrolling view, what is only worth a detour is not worth one towards the trailing edge.
func _is_worth_trying(objective: KilnObjective) -> bool:
	if Game.scroll:
		var least: float = Game.scroll.behind(World.player.position) if objective.is_optional else 0.0
		if Game.scroll.behind(objective.target.position) < least:
			return false
	return super(objective)
