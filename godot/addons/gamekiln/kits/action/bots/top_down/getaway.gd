extends RefCounted
## A course past pursuers that cannot be fought. It searches runs and dashes, with the pursuers reacting to each, so
## that outrunning them, going round them and drawing them out of a doorway all come of the one search.

## Ticks for which one way is held, and between two steps of the pursuers.
const STRIDE: int = 8
const CHASER_STEP: int = 4
## The strides that one search may try out.
const MAX_STRIDES: int = 200
## Points of the path that one course has to cover, and strides for which it must stay unhurt after that.
const STRETCH: int = 14
const SAFE_STRIDES: int = 4
## How much more the way left counts than the time spent.
const DISTANCE_WEIGHT: float = 2.0
## Pixels within which two situations count as the same.
const GRAIN: float = 24.0
## Pixels by which the player may be off its course.
const LEEWAY: float = 4.0
const MAX_THREATS: int = 8
## Ticks after a search in vain before the next.
const REST: int = 30
## The ways of a stride are eighths of a circle, or one of these. Adding DASH makes it a dash.
const ALONG_PATH: int = 8
const STAY: int = 9
const DASH: int = 10


class Stride:
	var before: Stride
	var motion: KilnMotion
	var dashes: bool = false
	## The way in which the shortest path goes on from its end.
	var onward: Vector2
	## Ticks from the start of the course to the end of this stride.
	var tick: int = 0
	## Strides since the goal was reached, this one included.
	var past_goal: int = 0
	var moves: PackedVector2Array = PackedVector2Array()
	var points: PackedVector2Array = PackedVector2Array()
	## Where each threat is at its end.
	var foes: PackedVector2Array = PackedVector2Array()


var _lookout: KilnLookout
var _profile: KilnProfile
var _movement: TopDownMovement
var _grid: KilnFreeSpace
var _goal: Rect2
var _paths: Dictionary[Vector2i, PackedVector2Array] = {}
var _threats: Array[KilnThreat] = []
var _course: Array[Stride] = []
var _objective_id: int = 0
var _start_tick: int = 0
var _rest_until: int = 0


func _init(lookout: KilnLookout, profile: KilnProfile, movement: TopDownMovement) -> void:
	_lookout = lookout
	_profile = profile
	_movement = movement


## Keeps the course while it is safe, or looks for another. `path` is the shortest one, from its end backwards.
func review(objective: KilnObjective, path: PackedVector2Array, grid: KilnFreeSpace) -> void:
	_pick_threats()
	var is_same: bool = objective.id == _objective_id
	if (is_same and grid == _grid and _still_holds()) or (is_same and World.ticks < _rest_until):
		return
	_objective_id = objective.id
	_grid = grid
	_goal = objective.touch_area(World.player.motion.half)
	if path.size() > STRETCH:
		_goal = Rect2(path[-STRETCH], Vector2.ZERO).grow(grid.step)
	_start_tick = World.ticks
	_paths.clear()
	_course = _search()
	_rest_until = 0 if _course else World.ticks + REST


## Presses what the course asks for now. False if there is none.
func fill(frame: KilnInputFrame) -> bool:
	var tick: int = World.ticks - _start_tick
	if tick >= _course.size() * STRIDE:
		return false
	var stride: Stride = _course[tick / STRIDE]
	frame.move = stride.moves[tick % STRIDE]
	frame.dash = stride.dashes and tick % STRIDE == 0
	return true


func drop() -> void:
	_course = []


func _pick_threats() -> void:
	var from: Vector2 = World.player.position
	_threats = _lookout.near.filter(
		func(each: KilnThreat) -> bool:
			return each.is_shunned or (each.hurts and (_lookout.minds_fixed or not each.is_fixed))
	)
	_threats.sort_custom(
		func(a: KilnThreat, b: KilnThreat) -> bool: return from.distance_to(a.path[0]) < from.distance_to(b.path[0])
	)
	_threats = _threats.slice(0, MAX_THREATS)


func _foes_now() -> PackedVector2Array:
	return PackedVector2Array(_threats.map(func(each: KilnThreat) -> Vector2: return each.path[0]))


func _still_holds() -> bool:
	var now: int = World.ticks - _start_tick
	var end: int = _course.size() * STRIDE
	if now < 1 or now >= end or _course[now / STRIDE].past_goal > 1:
		return false
	if _point(now - 1).distance_to(World.player.position) > LEEWAY:
		return false
	var foes: PackedVector2Array = _foes_now()
	for tick: int in range(now + CHASER_STEP, end + 1, CHASER_STEP):
		if _is_caught(foes, _point(tick - 1), tick - now, 0.0):
			return false
	return true


func _point(tick: int) -> Vector2:
	return _course[tick / STRIDE].points[tick % STRIDE]


## Best first. A stride is queued on a guess of its worth, and tried out only when its turn comes.
func _search() -> Array[Stride]:
	var root: Stride = Stride.new()
	root.motion = World.player.motion.copy()
	root.foes = _foes_now()
	var strides: Array[Stride] = [root]
	var queue: Array[Vector3] = []
	var seen: Dictionary[Array, bool] = {}
	_offer(root, 0, queue)
	var effort: int = 0
	while queue and effort < MAX_STRIDES:
		var entry: Vector3 = queue.pop_back()
		if not _is_worth_trying(strides[int(entry.y)], int(entry.z), seen):
			continue
		effort += 1
		var stride: Stride = _try(strides[int(entry.y)], int(entry.z))
		if not stride:
			continue
		if stride.past_goal > SAFE_STRIDES:
			var course: Array[Stride] = []
			while stride.before:
				course.push_front(stride)
				stride = stride.before
			return course
		strides.append(stride)
		_offer(stride, strides.size() - 1, queue)
	return []


## False if the way leads into a wall, straight at a threat, or to much the same situation as one already tried.
func _is_worth_trying(stride: Stride, way: int, seen: Dictionary[Array, bool]) -> bool:
	var at: Vector2 = stride.motion.position
	var heading: Vector2 = stride.onward if way == ALONG_PATH else _heading(way)
	var speed: float = _movement.dash_speed if way >= DASH else _movement.max_speed
	var end: Vector2 = at + (heading * speed * 2.0 + stride.motion.velocity) / 3.0 * STRIDE * Component.DELTA
	if way != ALONG_PATH and way != STAY and not _grid.is_open(at + heading * _grid.step * 0.75):
		return false
	var situation: Array = [stride.past_goal, way == ALONG_PATH, Vector2i(end / GRAIN)]
	for index: int in mini(stride.foes.size(), 2):
		if _threats[index].pursuit and _threats[index].gap_to(end - stride.foes[index]) < 0.0:
			return false
		situation.append(Vector2i(stride.foes[index] / GRAIN))
	var is_new: bool = not seen.has(situation)
	seen[situation] = true
	return is_new


## Queues the ways on from a stride, each as its worth, the stride's index and the way.
func _offer(stride: Stride, index: int, queue: Array[Vector3]) -> void:
	var at: Vector2 = stride.motion.position
	var left: float = -stride.past_goal * STRIDE
	var onward: Vector2 = stride.motion.direction
	if not stride.past_goal:
		var path: PackedVector2Array = _path_from(at)
		if not path:
			return
		left = at.distance_to(path[0])
		for point: int in range(1, path.size()):
			left += path[point - 1].distance_to(path[point])
		left /= _movement.max_speed * Component.DELTA
		onward = at.direction_to(path[mini(2, path.size() - 1)])
	stride.onward = onward
	var can_dash: bool = _movement.dash_speed > 0.0 and stride.motion.dash_wait == 0 and stride.motion.dash_left == 0
	for way: int in DASH + ALONG_PATH if can_dash else DASH:
		var gain: float = 0.0 if way == STAY else 1.1 if way == ALONG_PATH else _heading(way).dot(onward)
		if way != ALONG_PATH or not stride.past_goal:
			var cost: float = stride.tick + (left - gain * STRIDE) * DISTANCE_WEIGHT + (STRIDE if way >= DASH else 0)
			var entry: Vector3 = Vector3(-cost, index, way)
			queue.insert(queue.bsearch(entry), entry)


func _heading(way: int) -> Vector2:
	return Vector2.ZERO if way == STAY else Vector2.from_angle(way % DASH * TAU / 8.0)


func _path_from(at: Vector2) -> PackedVector2Array:
	var cell: Vector2i = Vector2i((at / _grid.step).round())
	if not _paths.has(cell):
		var path: PackedVector2Array = _grid.path(at, _goal)
		_paths[cell] = path.slice(1) + PackedVector2Array([_goal.get_center()]) if path else path
	return _paths[cell]


## The stride that follows another by going one way, or null if it gets hurt.
func _try(before: Stride, way: int) -> Stride:
	var stride: Stride = Stride.new()
	var motion: KilnMotion = before.motion.copy()
	var path: PackedVector2Array = _path_from(motion.position) if way == ALONG_PATH else PackedVector2Array()
	var next: int = 0
	var move: Vector2 = _heading(way)
	var margin: float = 1.0 + _profile.caution * _lookout.wariness / 2.0
	var has_arrived: bool = before.past_goal > 0
	stride.foes = before.foes.duplicate()
	stride.dashes = way >= DASH
	motion.dash_requested = stride.dashes
	for tick: int in range(before.tick + 1, before.tick + STRIDE + 1):
		if path:
			if next < path.size() - 1 and motion.position.distance_to(path[next]) < _grid.step * 0.75:
				next += 1
			move = motion.position.direction_to(path[next])
		motion.move = move.snappedf(1.0 / KilnInputFrame.MOVE_STEPS)
		_movement.step(motion, World.terrain)
		stride.moves.append(motion.move)
		stride.points.append(motion.position)
		has_arrived = has_arrived or _goal.has_point(motion.position)
		# The margin grows from nothing, or one who is already inside it would see no way out.
		if tick % CHASER_STEP == 0 and _is_caught(stride.foes, motion.position, tick, minf(margin, tick * 0.5)):
			return null
	stride.before = before
	stride.motion = motion
	stride.tick = before.tick + STRIDE
	stride.past_goal = before.past_goal + int(has_arrived)
	return stride


## Moves `foes` on by one beat, to `tick` ticks from now, and says whether one of them touches the player there.
func _is_caught(foes: PackedVector2Array, player: Vector2, tick: int, margin: float) -> bool:
	for index: int in foes.size():
		var threat: KilnThreat = _threats[index]
		foes[index] = threat.follow(foes[index], player, tick, CHASER_STEP)
		var apart: Vector2 = player - foes[index] - (Vector2.ZERO if threat.is_fixed else _lookout.blur)
		if threat.gap_to(apart) < (1.0 if threat.is_fixed else margin):
			return true
	return false
