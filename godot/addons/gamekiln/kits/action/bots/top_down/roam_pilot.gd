extends KilnFlatPilot
## Steers a player who moves freely on a plane: along the shortest path, swerving from what would hurt.

const Getaway: GDScript = preload("res://addons/gamekiln/kits/action/bots/top_down/getaway.gd")

## Ticks for which each way of going is tried out.
const LOOKAHEAD: int = 20
## The turns away from the wanted direction that it tries, in eighths of a circle.
const SWERVES: PackedInt32Array = [1, -1, 2, -2, 3, -3, 4]
## The number of nearest objectives whose paths are compared.
const SHORTLIST: int = 4
const SHOOTING_DISTANCE: float = 200.0
const TOO_CLOSE: float = 80.0
## Ticks before being caught at which it stops shooting and runs.
const FLEE_TICKS: int = 12
## An unarmed bot compares this many ways to run, each for some strides of some ticks.
const ESCAPES: int = 12
const ESCAPE_STRIDES: int = 7
const STRIDE: int = 8
const SAFE_DISTANCE: float = 90.0
## On ice: the points of the path in which it looks for a turn, and the pixels a second at which it takes one.
const BRAKING_POINTS: int = 12
const CORNER_SPEED: float = 35.0

var _grid: KilnFreeSpace
var _getaway: Getaway
var _path: PackedVector2Array = PackedVector2Array()
var _path_goal: Vector2 = Vector2.INF
var _swerve: Vector2 = Vector2.ZERO
var _escape: Vector2 = Vector2.ZERO
var _is_swerving: bool = false
var _wander_until: int = 0
var _dashes: bool = false
var _ghost: KilnMotion = KilnMotion.new()


func survey() -> bool:
	var previous: KilnFreeSpace = _grid
	if not _getaway:
		_getaway = Getaway.new(lookout, profile, KilnTraits.part(World.player, "roam"))
	_grid = KilnFreeSpace.current(([] as Array[Rect2]) if is_reckless else lookout.fixed_areas(), lookout.door_areas())
	return _grid != previous


func choose(objectives: Array[KilnObjective], _later: Array[KilnObjective]) -> KilnObjective:
	var from: Vector2 = World.player.position
	var by_distance: Array[Vector2] = []
	for index: int in objectives.size():
		by_distance.append(Vector2(from.distance_to(objectives[index].target.position), index))
	by_distance.sort()
	var best: KilnObjective
	var shortest: float = INF
	var tried: int = 0
	for entry: Vector2 in by_distance:
		var candidate: KilnObjective = objectives[int(entry.y)]
		if entry.x > shortest or tried == SHORTLIST:
			break
		var path: PackedVector2Array = _grid.path(from, candidate.touch_area(World.player.motion.half))
		var length: float = entry.x if _can_shoot(candidate) else path.size() * _grid.step if path else INF
		if candidate.is_optional and length > entry.x * 2.0 + _grid.step * 4.0:
			continue
		tried += int(length < INF)
		if length < shortest:
			best = candidate
			shortest = length
	_path_goal = Vector2.INF
	return best


func fill(frame: KilnInputFrame, has_looked: bool) -> void:
	if World.ticks < _wander_until:
		frame.move = _swerve
		return
	if has_looked or not _is_swerving:
		frame.move = _wanted_move()
	if has_looked:
		if _is_hunted() and objective and objective.is_open() and not (objective.is_optional or is_lost):
			_getaway.review(objective, _path, _grid)
		else:
			_getaway.drop()
	if _getaway.fill(frame):
		_is_swerving = false
		return
	if has_looked:
		var is_hunted: bool = _is_hunted()
		var wanted: Vector2 = frame.move if objective else Vector2.ZERO
		_escape = _find_escape(wanted) if is_hunted else Vector2.ZERO
		_dodge(_escape if is_hunted else frame.move)
		if is_hunted and not _is_swerving and not _escape.is_equal_approx(wanted):
			_is_swerving = true
			_swerve = _escape
	if _is_swerving:
		frame.move = _swerve
		frame.dash = _dashes


func wander() -> void:
	_swerve = Vector2.from_angle(profile.rng.randf() * TAU)
	_wander_until = World.ticks + 25


func reset() -> void:
	if _getaway:
		_getaway.drop()
	_is_swerving = false
	_path_goal = Vector2.INF


func _wanted_move() -> Vector2:
	var from: Vector2 = World.player.position
	if gunner.has_blade() and gunner.fencer.has_foe():
		var move: Vector2 = _fence(gunner.fencer.foe)
		if move.is_finite():
			return move
	var mark: Entity = gunner.mark if is_instance_valid(gunner.mark) else null
	if mark and (not objective or objective.defeat or from.distance_to(mark.position) < SHOOTING_DISTANCE * 0.7):
		var offset: Vector2 = mark.position - from
		if not gunner.aims_freely and not gunner.is_lined_up(mark, 0.7):
			return offset.normalized()
		if offset.length() < minf(SHOOTING_DISTANCE, gunner.shot_range * 0.8) or not objective:
			var backs_off: bool = gunner.aims_freely and offset.length() < minf(TOO_CLOSE, gunner.shot_range * 0.5)
			return -offset.normalized() if backs_off and KilnTraits.part(mark, "hitbox") else Vector2.ZERO
	return _follow_path() if objective and objective.is_open() else _keep_away()


## The move against a foe that is close, or INF to go on along the path.
func _fence(foe: Entity) -> Vector2:
	var from: Vector2 = World.player.position
	var is_quarry: bool = objective != null and objective.id == foe.id
	if not is_quarry and lookout.wariness < 1.0:
		return Vector2.INF
	var station: Vector2 = gunner.fencer.station(foe)
	var is_ready: bool = gunner.fencer.is_ready(foe)
	if is_ready and gunner.fencer.reaches(foe):
		return Vector2.ZERO
	if not is_ready and station.distance_to(foe.position) < from.distance_to(foe.position) + _grid.step / 2.0:
		return Vector2.ZERO
	var way: Vector2 = from.direction_to(station)
	for turn: int in [0] if is_ready else [0, 1, -1, 2, -2]:
		var ahead: Vector2 = from + way.rotated(turn * TAU / 8.0) * _grid.step
		if World.terrain.is_free(ahead, World.player.motion.half * 0.8) and _is_harmless(ahead):
			return way.rotated(turn * TAU / 8.0)
	return Vector2.INF if is_ready else Vector2.ZERO


func _is_harmless(point: Vector2) -> bool:
	return World.terrain.damage_at(point, World.player.motion.half) == 0 or World.player.motion.flies


## The move that goes one way over ice or a belt: slow enough for the next turn, and leaning against the drift.
func _over_tiles(way: Vector2, goal: Vector2) -> Vector2:
	var terrain: KilnTerrain = World.terrain
	var movement: TopDownMovement = KilnTraits.part(World.player, "roam")
	var from: Vector2 = World.player.position
	var under: KilnTileKind = terrain.kind_at_point(from)
	var grip: float = under.grip
	var turn: Vector2 = _path[-1] if _path else goal
	for index: int in range(_path.size() - 2, maxi(_path.size() - BRAKING_POINTS, 0) - 1, -1):
		if turn.direction_to(_path[index]).dot(way) < 0.9:
			break
		turn = _path[index]
		grip = minf(grip, terrain.kind_at_point(turn).grip)
	var top: float = maxf(movement.max_speed * under.speed, 1.0)
	var speed: float = top
	if grip < 1.0:
		speed = minf(top, CORNER_SPEED + sqrt(movement.acceleration * grip * from.distance_to(turn)))
	var sideways: Vector2 = under.push.slide(way) if way else Vector2.ZERO
	var onward: float = minf(speed, sqrt(maxf(top * top - sideways.length_squared(), 0.0)))
	return ((way * onward - sideways) / top).limit_length()


func _follow_path() -> Vector2:
	var from: Vector2 = World.player.position
	var goal: Vector2 = objective.target.position
	var has_strayed: bool = _path and from.distance_to(_path[-1]) > _grid.step * 3.0
	if has_strayed or not goal.distance_to(_path_goal) < _grid.step * 2.0:
		_path_goal = goal
		_path = _grid.path(from, objective.touch_area(World.player.motion.half))
		_path.reverse()
		is_lost = _path.is_empty() and not _can_shoot(objective)
	while _path and from.distance_to(_path[-1]) < _grid.step * 0.75:
		_path.resize(_path.size() - 1)
	remaining = _path.size() * 4.0
	var way: Vector2 = from.direction_to(_path[-1] if _path else goal)
	return _over_tiles(way, goal) if World.terrain.present & KilnTerrain.FELT and not World.player.motion.flies else way


## With nothing to do but last, it makes for open ground, where it cannot be cornered.
func _keep_away() -> Vector2:
	return _escape if _is_hunted() else Vector2.ZERO


## Unarmed, with something after it, and still patient enough to care.
func _is_hunted() -> bool:
	if gunner.weapon or gunner.has_blade() or lookout.sees_swing() or lookout.wariness <= 0.0:
		return false
	return lookout.near.any(func(threat: KilnThreat) -> bool: return threat.pursuit != Vector2.ZERO)


## The straight run that leaves the most room, both from pursuers on the way and from walls at its end.
func _find_escape(wanted: Vector2) -> Vector2:
	var movement: TopDownMovement = KilnTraits.part(World.player, "roam")
	var terrain: KilnTerrain = World.terrain
	var motion: KilnMotion = World.player.motion
	var hunters: Array[KilnThreat] = lookout.near.filter(
		func(each: KilnThreat) -> bool: return each.pursuit != Vector2.ZERO
	)
	var best: Vector2 = Vector2.ZERO
	var highest: float = -INF
	for index: int in ESCAPES:
		var way: Vector2 = (wanted if wanted else Vector2.RIGHT).rotated(index * TAU / ESCAPES)
		var points: PackedVector2Array = PackedVector2Array([motion.position])
		var velocity: Vector2 = motion.velocity
		for _stride: int in ESCAPE_STRIDES:
			var before: Vector2 = velocity
			velocity = velocity.move_toward(way * movement.max_speed, movement.acceleration * STRIDE * Component.DELTA)
			var next: Vector2 = points[-1] + (before + velocity) / 2.0 * STRIDE * Component.DELTA
			points.append(next if _grid.is_open(next) and terrain.line_is_clear(points[-1], next) else points[-1])
		var worth: float = _clearance(points, hunters) * 3.0 + _grid.openness(points[-1]) * (10.0 if wanted else 60.0)
		worth += (points[-1] - points[0]).dot(wanted) * 0.25 + way.dot(_escape) * 10.0
		if worth > highest:
			highest = worth
			best = way
	return best


## How close the pursuers come to a course, up to a distance that is safe. A distant danger counts for less.
func _clearance(points: PackedVector2Array, hunters: Array[KilnThreat]) -> float:
	var closest: float = SAFE_DISTANCE * (1.0 if not objective else 0.4 * lookout.wariness)
	for hunter: KilnThreat in hunters:
		var at: Vector2 = hunter.path[0]
		for index: int in range(1, points.size()):
			at = at.move_toward(points[index], hunter.pursuit.x * STRIDE)
			closest = minf(closest, at.distance_to(points[index]) - hunter.reach.length() + index * 4.0)
	return closest


func _can_shoot(candidate: KilnObjective) -> bool:
	var from: Vector2 = World.player.position
	var to: Vector2 = candidate.target.position
	return candidate.defeat and from.distance_to(to) < gunner.shot_range and World.terrain.line_is_clear(from, to)


func _dodge(wanted: Vector2) -> void:
	_is_swerving = false
	_dashes = false
	var latest: int = _try(wanted, false, true) if lookout.near else KilnLookout.NEVER
	# A weapon that points the way the player moves is no use to one who runs at the first sign of trouble.
	var stands_ground: bool = not gunner.aims_freely and is_instance_valid(gunner.mark) and latest > FLEE_TICKS
	if latest == KilnLookout.NEVER or (stands_ground and KilnTraits.part(gunner.mark, "hitbox")):
		return
	var ahead: Vector2 = wanted if wanted else World.player.motion.direction
	var ways: Array[Vector2] = [Vector2.ZERO if wanted else ahead]
	for turn: int in SWERVES:
		ways.append(ahead.rotated(turn * TAU / 8.0))
	ways.insert(4, ways.pop_front())
	var movement: TopDownMovement = KilnTraits.part(World.player, "roam")
	for dashes: bool in [false, true] if movement.dash_speed > 0.0 and World.player.motion.dash_wait == 0 else [false]:
		for way: Vector2 in ways:
			var hit: int = _try(way, dashes, false)
			if hit > latest:
				latest = hit
				_swerve = way
				_dashes = dashes
				_is_swerving = true
			if hit == KilnLookout.NEVER:
				return


## The tick on which going one way gets hurt. The wanted way bends as the path does.
func _try(way: Vector2, dashes: bool, is_wanted: bool) -> int:
	var movement: TopDownMovement = KilnTraits.part(World.player, "roam")
	var terrain: KilnTerrain = World.terrain
	var points: PackedVector2Array = PackedVector2Array()
	var next: int = _path.size() - 1
	var bends: bool = is_wanted and next >= 0 and way.is_equal_approx(World.player.position.direction_to(_path[next]))
	var minds_tiles: bool = not is_wanted and terrain.present & KilnTerrain.HURTS and _is_harmless(World.player.position)
	_ghost.copy_from(World.player.motion)
	_ghost.move = way
	_ghost.dash_requested = dashes
	for _tick: int in LOOKAHEAD + profile.reaction / 2:
		if bends:
			if next > 0 and _ghost.position.distance_to(_path[next]) < _grid.step * 0.75:
				next -= 1
			_ghost.move = _ghost.position.direction_to(_path[next])
		if way or _ghost.velocity or terrain.present & KilnTerrain.FELT:
			movement.step(_ghost, terrain)
		points.append(_ghost.position)
		if minds_tiles and not _is_harmless(_ghost.position):
			return mini(points.size(), lookout.first_hit(points, 0, 0))
	return lookout.first_hit(points, 0, 0)
