extends RefCounted
## Thinks of what to push, cut or hit when touching things is not enough, and does it once the pilot is there.

const Blocks: GDScript = preload("blocks.gd")
const Chore: GDScript = preload("chore.gd")
const FloorPlan: GDScript = preload("floor_plan.gd")
## The steps that it would rather walk than cut through one cell.
const CUTTING: int = 4
const MOST_SPOTS: int = 16
## How often one chore may fail, and how often it is done in all, before it is left alone.
const MOST_FAILURES: int = 2
const MOST_TIMES: int = 8
## It breaks off for what would hurt it within this many ticks.
const ALARM: int = 14

## How many it has finished.
var done: int = 0

var _blocks: Blocks
var _gunner: KilnGunner
var _lookout: KilnLookout
var _current: Chore
## By a chore's key: the turns that it has used up.
var _turns: Dictionary[Array, int] = {}
var _floor: FloorPlan
var _floor_tick: int = -1


func _init(profile: KilnProfile, gunner: KilnGunner, lookout: KilnLookout) -> void:
	_blocks = Blocks.new(profile)
	_gunner = gunner
	_lookout = lookout


## Whether a switch takes more than the player's touch.
func is_special(switch: Switch) -> bool:
	if switch.is_in_wall() or not switch.yields_to(World.player):
		return true
	if switch.mode != "hold" or switch.by == "player":
		return false
	return _is_one_of_many(switch) or not _fresh(_weights_for(switch)).is_empty()


## The ways of pressing such a switch.
func for_switch(switch: Switch) -> Array[Chore]:
	if switch.is_on and switch.mode != "toggle" and not _is_stood_on(switch):
		return []
	var was_on: bool = switch.is_on
	var reference: WeakRef = weakref(switch)
	var has_turned: Callable = func() -> bool: return not reference.get_ref() or reference.get_ref().is_on != was_on
	var found: Array[Chore] = _weights_for(switch)
	if found and switch.mode == "hold":
		return _fresh(found)
	if switch.is_in_wall() and switch.yields_to(World.player):
		found += _presses(switch, has_turned)
	for blow: String in _blows():
		if switch.answers_to("blow" if blow == "melee" else blow):
			found += _hits(switch.host.kind, switch.box(), blow, has_turned)
	return _fresh(found)


## The ways of breaking the nearest tiles that can be hit, for a rule that rewards it.
func for_tiles() -> Array[Chore]:
	var floor_plan: FloorPlan = _floor_plan()
	var by_distance: Array[Vector2] = []
	for cell: int in floor_plan.cells.size():
		if floor_plan.cells[cell] == FloorPlan.BREAKABLE:
			by_distance.append(Vector2(floor_plan.middle(cell).distance_to(World.player.position), cell))
	by_distance.sort()
	var found: Array[Chore] = []
	for entry: Vector2 in by_distance.slice(0, MOST_SPOTS):
		var kind: KilnTileKind = World.terrain.kind_at_point(floor_plan.middle(int(entry.y)))
		found += _cuts(int(entry.y), _blows_for(kind)[0])
	return found


## The first thing to cut or push on the way to one of the objectives, of those that the pilot can get to. Or null.
func clear_way(objectives: Array[KilnObjective], pilot: KilnPilot) -> KilnObjective:
	var chosen: KilnObjective = _cut_toward(objectives, pilot) if objectives else null
	if chosen or not objectives or not _floor_plan().blocks or _is_anything_moving():
		return chosen
	for chore: Chore in _fresh(_blocks.out_of_way(objectives, _floor_plan())):
		chosen = pilot.choose([chore], [])
		chosen = chosen if chosen else _cut_toward([chore], pilot)
		if chosen:
			return chosen
	_blocks.forget()
	return null


## Whether it is in the middle of something, and should not think again yet.
func is_busy() -> bool:
	return (_current and _current.is_begun()) or (not Game.main.side_view and _is_anything_moving())


## Comes after the pilot, and takes over at the spot.
func fill(frame: KilnInputFrame, pilot: KilnPilot) -> void:
	if _current and (_current != pilot.objective or not _current.is_open()):
		_close(pilot)
	var chore: Chore = pilot.objective as Chore
	if not chore or not chore.is_open():
		return
	_current = chore
	if chore.is_in_place() and not _is_in_danger():
		chore.work(frame, _gunner)
		pilot.reset()
	elif chore.is_begun():
		chore.pause()
		_turns[chore.key] = _turns.get(chore.key, 0) + int(not chore.block and _lookout.wariness < 1.0)
		pilot.is_lost = true


func _close(pilot: KilnPilot) -> void:
	if not _current.is_open():
		# From the side a push is a guess, and pushing back would only undo it.
		var is_guess: bool = Game.main.side_view and _current.block != null
		var used: int = MOST_TIMES / MOST_FAILURES if _current.has_failed or is_guess else 1
		_turns[_current.key] = _turns.get(_current.key, 0) + used
		done += int(not _current.has_failed)
		if _current.has_failed:
			_blocks.forget()
		pilot.reset()
	_current = null


func _is_in_danger() -> bool:
	if not _lookout.near:
		return false
	_lookout.refresh()
	return _lookout.first_hit(PackedVector2Array([World.player.position]), 0, ALARM) < ALARM


func _is_anything_moving() -> bool:
	for block: KilnBlock in World.terrain.blocks:
		if block.enabled and KilnTraits.argument(block.entity, "push", "is_moving") == true:
			return true
	return false


## Whether standing on it is no use, since another that has to be down as well is not.
func _is_one_of_many(switch: Switch) -> bool:
	for entity: Entity in World.entities if switch.combine == "all" and switch.reset_time == 0.0 else []:
		var other: Switch = KilnTraits.part(entity, "switch") as Switch
		if other and other != switch and other.combine == "all" and other.target == switch.target:
			if not other.is_on or _is_stood_on(other):
				return true
	return false


func _is_stood_on(switch: Switch) -> bool:
	var player: Entity = World.player
	return switch.mode == "hold" and switch.yields_to(player) and switch.is_under(player, player.position)


func _fresh(chores: Array[Chore]) -> Array[Chore]:
	return chores.filter(func(chore: Chore) -> bool: return _turns.get(chore.key, 0) < MOST_TIMES)


func _floor_plan() -> FloorPlan:
	if _floor_tick != World.ticks:
		_floor_tick = World.ticks
		var hazards: Array[Rect2] = []
		hazards.assign([] if Game.main.side_view else _lookout.fixed_areas())
		_floor = FloorPlan.new(func(kind: KilnTileKind) -> bool: return not _blows_for(kind).is_empty(), hazards)
	return _floor


func _weights_for(switch: Switch) -> Array[Chore]:
	var takes_block: bool = switch.mode == "hold" or not switch.yields_to(World.player)
	if not takes_block or not _floor_plan().blocks.any(switch.yields_to):
		return []
	return _blocks.onto(switch, _floor_plan())


## What the player can hit things with now, the handiest first.
func _blows() -> Array[String]:
	var movement: Component = KilnTraits.part(World.player, "walk" if Game.main.side_view else "roam")
	var has: Dictionary[String, bool] = {
		"melee": _gunner.has_blade(),
		"shot": _gunner.weapon != null,
		"dash": movement != null and movement.get(&"dash_speed") > 0.0,
		"head": Game.main.side_view,
	}
	return has.keys().filter(func(blow: String) -> bool: return has[blow])


func _blows_for(kind: KilnTileKind) -> Array[String]:
	var shot: String = _gunner.weapon.projectile if _gunner.weapon else ""
	var breaks: Callable = func(blow: String) -> bool:
		var striker: String = shot if blow == "shot" else World.player.kind
		return kind.broken_by.any(func(word: String) -> bool: return word == blow or striker in World.kinds_of(word))
	return _blows().filter(breaks)


## One for each face of the wall that is open.
func _presses(switch: Switch, has_turned: Callable) -> Array[Chore]:
	var found: Array[Chore] = []
	var wall: Rect2 = switch.box()
	var half: Vector2 = World.player.motion.half
	for way: Vector2 in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
		# Short of the wall, so that one who is already pressing it steps back first.
		var gap: float = 0.0 if Game.main.side_view else minf(Switch.WALL_REACH * 2.0, World.terrain.tile_size / 8.0)
		var spot: Vector2 = wall.get_center() - way * (wall.size / 2.0 + half + Vector2(gap, gap))
		if Game.main.side_view and way.x:
			spot.y = wall.end.y - half.y
		if World.terrain.is_free(spot, half):
			found.append(Chore.new(switch.host.kind, spot, way, has_turned))
	return found


## One for each spot from which the box can be hit, the nearest to the player first.
func _hits(about: String, box: Rect2, blow: String, is_done: Callable) -> Array[Chore]:
	var floor_plan: FloorPlan = _floor_plan()
	var tile: float = World.terrain.tile_size
	var reach: float = _gunner.shot_range if blow == "shot" else _gunner.fencer.melee.radius() if blow == "melee" else tile
	var around: Rect2 = box.grow(reach).grow_side(SIDE_BOTTOM, tile * 3.0 if Game.main.side_view else 0.0)
	var found: Array[Chore] = []
	for cell: int in floor_plan.under(around):
		var spot: Vector2 = floor_plan.stand(cell)
		var way: Vector2 = _way_to_hit(box, spot, blow, reach) if floor_plan.can_stand(cell) else Vector2.ZERO
		if way:
			found.append(Chore.new(about, spot, way, is_done))
			found[-1].box = box
			found[-1].blow = blow
			found[-1].key.append(box)
	var from: Vector2 = World.player.position
	found.sort_custom(func(a: Chore, b: Chore) -> bool: return from.distance_to(a.spot) < from.distance_to(b.spot))
	return found.slice(0, MOST_SPOTS)


## The way to face, or zero if it cannot be hit from there. From the side it may take a jump.
func _way_to_hit(box: Rect2, spot: Vector2, blow: String, reach: float) -> Vector2:
	var terrain: KilnTerrain = World.terrain
	var offset: Vector2 = box.get_center() - spot
	var way: Vector2 = Vector2(signf(offset.x), 0)
	if blow == "head":
		var is_below: bool = absf(offset.x) < box.size.x / 2.0 and offset.y < 0.0
		return Vector2.UP if is_below and terrain.line_is_clear(spot, Vector2(spot.x, box.end.y + 1.0)) else Vector2.ZERO
	var from: Vector2 = spot
	if not Game.main.side_view:
		way = TopDownMovement.nearest_way(offset, Vector2.ZERO)
	elif box.end.y < spot.y and not (blow == "shot" and _gunner.aims_freely):
		from.y = box.get_center().y
	if not way or not terrain.line_is_clear(spot, from):
		return Vector2.ZERO
	if blow == "melee":
		return way if _gunner.fencer.melee.meets(box, from, way) else Vector2.ZERO
	offset = box.get_center() - from
	var sizes_away: Vector2 = offset.abs() / (box.size / 2.0 + Vector2.ONE)
	var face: Vector2 = box.get_center() - offset / maxf(sizes_away.x, sizes_away.y)
	var is_lined_up: bool = absf(offset.cross(way)) < box.size[int(way.x != 0.0)] / 2.0
	var can_hit: bool = (is_lined_up or (blow == "shot" and _gunner.aims_freely)) and from.distance_to(face) < reach
	return way if can_hit and terrain.line_is_clear(from, face) else Vector2.ZERO


## Along the shortest way through the cells, whatever gravity has to say about it.
func _cut_toward(objectives: Array[KilnObjective], pilot: KilnPilot) -> KilnObjective:
	if not World.terrain.present & KilnTerrain.BREAKS:
		return null
	var floor_plan: FloorPlan = _floor_plan()
	var costs: PackedInt32Array = floor_plan.distances(floor_plan.ends_of(objectives), CUTTING, true)
	var cell: int = floor_plan.cell_at(World.player.position)
	var candidates: Array[int] = []
	while costs[cell] > 0 and costs[cell] < FloorPlan.FAR:
		var steps: Array = Array(floor_plan.ways).map(func(way: int) -> int: return cell + way)
		var next: int = steps.reduce(func(a: int, b: int) -> int: return a if costs[a] <= costs[b] else b)
		cell = next
		# A body that is taller than a cell needs the one above as well.
		var is_tall: bool = World.player.size.y > World.terrain.tile_size
		candidates.append_array([cell, cell - floor_plan.width] if is_tall else [cell])
	for each: int in candidates.filter(func(one: int) -> bool: return floor_plan.cells[one] == FloorPlan.BREAKABLE):
		for blow: String in _blows_for(World.terrain.kind_at_point(floor_plan.middle(each))):
			var chores: Array[KilnObjective] = []
			chores.assign(_cuts(each, blow))
			var chosen: KilnObjective = pilot.choose(chores, []) if chores else null
			if chosen:
				return chosen
	return null


func _cuts(cell: int, blow: String) -> Array[Chore]:
	var at: Vector2i = World.cell_at(_floor_plan().middle(cell))
	var kind: StringName = World.terrain.kind_at(at.x, at.y)
	var is_gone: Callable = func() -> bool: return World.terrain.kind_at(at.x, at.y) != kind
	return _fresh(_hits(kind, _floor_plan().box_of(cell), blow, is_gone))
