extends KilnPilot
## Takes the player along a route: on foot, through the air and on platforms, and out of the way of harm.

const Approach := preload("ways/approach.gd")
const Fighter := preload("fighter.gd")
const Leap := preload("ways/leap.gd")
const Linker := preload("ways/linker.gd")
const Lookout := preload("lookout.gd")
const Router := preload("ways/router.gd")
## How near a point of the route counts as there.
const THERE: float = 0.35
## How many points ahead it looks for a straight way.
const SHORTCUTS: Array[int] = [10, 5, 2]
## Ticks: between rehearsals while it waits, for coming to rest at a takeoff, and for a platform to come.
const RETRY: int = 6
const SETTLE: int = 40
const LONGEST_WAIT: int = 3600
## Ticks without moving after which it hops and looks for the way again.
const STALLED: int = 30
## It tries this many objectives for one from which there is a way back.
const MOST_CANDIDATES: int = 6
## In points of the chart.
const LONGEST_DETOUR: int = 60

## The way to go, as x and z.
var wish: Vector2 = Vector2.ZERO

var _router: Router
var _lookout: Lookout
var _fighter: Fighter
var _approach: Approach
var _path: PackedInt64Array = PackedInt64Array()
## For each point of the path, the metres from there on.
var _left: PackedFloat32Array = PackedFloat32Array()
var _index: int = 0
var _leap: Leap
## Where the leap began, and the index at which the path goes on after it.
var _takeoff: Vector3
var _resumes_at: int = 0
var _waited: int = 0
## Ticks spent waiting for platforms, which count as progress.
var _credit: float = 0.0
var _stalled: int = 0
var _last_floor: Vector3
var _jump: bool = false
## What it does in place of its wish until the next look, or INF.
var _swerve: Vector2 = Vector2.INF
var _wanders_until: int = 0
var _obstacle: Entity
## By id, the objectives that it found no way to: the router's version, the region that it was in, and their place.
var _hopeless: Dictionary[int, Array] = {}


func _init(router: Router, lookout: Lookout, fighter: Fighter) -> void:
	_router = router
	_lookout = lookout
	_fighter = fighter
	_router.survey(false)
	_last_floor = World.player.position


func survey() -> bool:
	var has_changed := _router.survey(is_reckless)
	if has_changed:
		_forget_route()
	return has_changed


func is_free() -> bool:
	return not _leap and World.player.motion.on_floor


func reset() -> void:
	start_afresh()
	_last_floor = World.respawn_point


## It has been put somewhere else.
func start_afresh() -> void:
	_leap = null
	wish = Vector2.ZERO
	_last_floor = World.player.position
	_lose_way()


func wander() -> void:
	_router.forgive()
	_hopeless = {}
	_swerve = Vector2.from_angle(profile.rng.randf() * TAU)
	_wanders_until = World.ticks + 40


## The nearest from which it can come back; and if there is none, the one that leaves most of the rest within reach.
func choose(objectives: Array[KilnObjective], later: Array[KilnObjective]) -> KilnObjective:
	var here := _router.locate(World.player.motion)
	var one_way: Array[Array] = []
	for candidate: KilnObjective in _nearest_first(objectives) if here >= 0 else []:
		var approach := _approach_to(candidate, here)
		if not approach:
			continue
		var end := approach.landing if approach.landing >= 0 else approach.point
		var is_only: bool = objectives.size() == 1 and not (later or candidate.is_optional)
		if is_only or candidate.is_last or _is_walk(approach) or _router.route(end, here):
			return _take_up(candidate, approach)
		if not candidate.is_optional:
			one_way.append([-_router.reached_from(end).size(), one_way.size(), candidate, approach])
		if one_way.size() >= MOST_CANDIDATES:
			break
	one_way.sort()
	return _take_up(one_way[0][2], one_way[0][3]) if one_way else null


## The ids of the doors and other barriers on the way to any of these.
func barriers_before(objectives: Array[KilnObjective]) -> Array[int]:
	var here := _router.locate(World.player.motion)
	var ids: Array[int] = []
	for each: KilnObjective in objectives if here >= 0 else []:
		for spot: int in Approach.spots(_router, each.target).slice(0, 1) if each.target.body != "static" else []:
			ids += _router.barriers_between(here, spot)
	return ids


func fill(frame: KilnInputFrame, has_looked: bool) -> void:
	var motion := World.player.motion
	_jump = false
	if _leap and (_leap.is_over(motion) or _leap.has_fallen(motion, _takeoff)):
		_land(motion)
	if not _leap and motion.events & KilnMotion.Event.SPRUNG:
		_spring(motion)
	if not _leap:
		wish = _go(motion, has_looked)
	if _leap:
		_leap.steer(motion)
		wish = _leap.wish
		_jump = _leap.jump
		frame.dash = _leap.dash
	frame.jump = _jump
	if has_looked:
		_measure()


func _measure() -> void:
	if _index < _path.size():
		var metres := _left[_index] + Linker.across(World.player.position, _place(_index))
		remaining = metres * 60.0 / maxf(_router.legs.max_speed, 0.1) - _credit


func _go(motion: KilnMotion, has_looked: bool) -> Vector2:
	if _fighter.is_engaged(_obstacle if is_instance_valid(_obstacle) else null):
		var stance := _fighter.stance()
		_jump = _fighter.jump
		if motion.on_floor and _jump:
			_fighter.take_off()
		return _dodged(_footed(stance), has_looked, true) if motion.on_floor else _above_ground(stance)
	if not motion.on_floor:
		_jump = motion.jump_held and motion.velocity.y > 0.0
		return _above_ground(_toward(motion, _place(_index)) if _index < _path.size() else Vector2.ZERO)
	if World.ticks % RETRY == 0 and _router.is_open(_router.chart.point_at(motion.position, 0.3)):
		_last_floor = motion.position
	var way := _follow(motion) if objective and objective.is_open() and _path else _stay(motion)
	return way if _leap else _dodged(way, has_looked, false)


func _follow(motion: KilnMotion) -> Vector2:
	while _index < _path.size() and not _is_link(_index) and _is_at(motion, _index):
		_index += 1
		_waited = 0
		_cut_corners(motion)
	if _index < _path.size() and _is_link(_index):
		return _take_link(motion, _router.linker.links[_path[_index]])
	if _index == _path.size() and _approach.landing >= 0:
		return _take_off(motion, _approach.leap, _approach.point, _index)
	var goal: Vector3 = _place(_index) if _index < _path.size() else objective.target.position
	if _index == _path.size() and (objective.defeat or objective.target.gap_to(motion.position) > 1.2):
		is_lost = not objective.defeat
		return _footed(_toward(motion, goal))
	if World.ticks % (RETRY * 2) == 0:
		_cut_corners(motion)
	_stalled = _stalled + 1 if Vector2(motion.velocity.x, motion.velocity.z).length() < 0.3 and wish else 0
	var is_astray := absf(goal.y - motion.position.y) > 1.0 + Linker.across(goal, motion.position) * 1.1
	if _stalled > STALLED or (is_astray and _index < _path.size()):
		_jump = _stalled > STALLED
		_lose_way()
	if _stalled > 1 and World.space.sweep(motion.shape, motion.centre(), goal + Vector3(0, motion.shape.y + 0.1, 0)) < 1.0:
		# At the corner of a narrow gap, the little that it has to go sideways is less than the stick can say.
		var aside := (goal - motion.position).slide(World.space.normal)
		return _toward(motion, goal) * 0.7 + Vector2(aside.x, aside.z).normalized() * 0.3
	return _toward(motion, goal) if _index < _path.size() - 1 else Leap.steering(_router.legs, motion, goal)


func _is_at(motion: KilnMotion, index: int) -> bool:
	if _router.carrier_at(_path[index]):
		return true
	var at := _place(index)
	var is_last := index + 1 == _path.size() or _is_link(index + 1)
	if _router.launch_at(_path[index]) and is_last:
		return false  # The spring itself says when.
	return Linker.across(at, motion.position) < THERE * (1.0 if is_last else 0.8) and absf(at.y - motion.position.y) < 1


func _cut_corners(motion: KilnMotion) -> void:
	var last := _index
	while last + 1 < _path.size() and last < _index + SHORTCUTS[0] and not (_is_link(last) or _is_link(last + 1)):
		last += 1
	for step in SHORTCUTS:
		var index := mini(_index + step, last)
		if index > _index and _router.is_straight(motion.position, _place(index), 1.0):
			_index = index
			return


func _take_link(motion: KilnMotion, link: Linker.Link) -> Vector2:
	var way := _take_off(motion, _router.leap_to.bind(link.to), link.from, _index + 1, link.stop)
	if not _path:
		_router.rule_out(link.point)
	return way


## Leaps as soon as a rehearsal from where it really is says that it can. Until then it keeps to the takeoff.
func _take_off(motion: KilnMotion, make: Callable, from: int, resumes_at: int, stop: Vector3 = Vector3.INF) -> Vector2:
	var under := _router.carrier_at(from)
	var spot: Vector3 = under.host.position if under else _place(resumes_at - 1 - int(_is_link(resumes_at - 1)))
	var is_ride := under != null or stop != Vector3.INF
	var is_settled := (Linker.across(spot, motion.position) < 0.1 and motion.velocity.length() < 0.5) or _waited > SETTLE
	_credit += 0.3 * int(is_ride)
	_waited += 1
	if _waited == 1 or (_waited % RETRY == 0 and (is_settled or is_ride)):
		var leap: Leap = make.call()
		var is_possible := (not is_ride or _is_near(motion, leap, under, stop)) and leap.find(motion, false)
		if is_possible and _lookout.is_safe(leap.trace):
			_commit(leap, resumes_at)
		elif not is_possible and (_waited > LONGEST_WAIT if is_ride else _waited > 1 and _swerve == Vector2.INF):
			_lose_way()
	if under and _router.carrier_under(motion) < 0:
		is_lost = true
	return Leap.steering(_router.legs, motion, spot)


## Whether a leap to or from a platform is worth rehearsing now: it is short, or as short as it gets.
func _is_near(motion: KilnMotion, leap: Leap, under: MovingPlatform, stop: Vector3) -> bool:
	var platform := leap.carrier if leap.carrier else under
	var top := platform.position_at(World.ticks + (25 if leap.carrier else 5)) + Vector3(0, platform.host.size.y, 0)
	if leap.via:
		return Linker.across(top, leap.via.position) < platform.host.size.x + 1.0
	var landing := top if leap.carrier else leap.to
	var gap := Linker.across(motion.position, landing) - platform.host.size.x * (1.0 if under and leap.carrier else 0.5)
	var most: float = _router.linker.reach(landing.y - motion.position.y)
	var daring := (0.6 if under and leap.carrier else 0.4) + _waited / 1500.0
	var is_short := gap < most * daring and landing.y > motion.position.y - 2.5
	return is_short or (gap < most + 1.5 and (top.distance_to(stop) < 0.8 or _waited > LONGEST_WAIT / 4))


## A person's hand slips, and their eye misjudges the landing.
func _commit(leap: Leap, resumes_at: int) -> void:
	_leap = leap
	_takeoff = World.player.position
	_resumes_at = resumes_at
	leap.press_at = maxi(leap.press_at + profile.slip(), 0) if leap.press_at >= 0 else leap.press_at
	leap.to += Vector3(profile.rng.randfn(), 0, profile.rng.randfn()) * profile.misjudgement * 0.5


func _land(motion: KilnMotion) -> void:
	var is_made: bool = _leap.is_landing.call(motion)
	if not is_made:
		recorder.miss_jump(_takeoff, _leap.press_at > _leap.ran_for and _leap.ran_for >= 0)
	if is_made and _resumes_at < _path.size() and not _leap.via:
		_index = _resumes_at
		_waited = 0
		_cut_corners(motion)
	else:
		_lose_way()
	_leap = null


## A spring has thrown it. If that is what the route wanted, it steers for what comes next.
func _spring(motion: KilnMotion) -> void:
	var index := _index
	while index < _path.size() and index < _index + 8 and not _is_link(index):
		index += 1
	var has_link := index < _path.size() and _is_link(index)
	if not _path or not (has_link or index == _path.size() and _approach.landing >= 0):
		return
	if _router.launch_at(_path[index - 1]) and objective and objective.is_open():
		var leap := _router.leap_to(_path[index + 1]) if has_link else _approach.leap()
		if leap.find(motion, false):
			_commit(leap, index + 1)
		else:
			_index = index - 1
			_waited += 1
			if _waited > (40 if leap.carrier else 2) and has_link:
				_router.rule_out(_path[index])
				_lose_way()


func _stay(motion: KilnMotion) -> Vector2:
	var riding := _router.carrier_under(motion)
	return Leap.steering(_router.legs, motion, _router.platforms[riding].host.position) if riding >= 0 else Vector2.ZERO


## The way that is most like `way` and safe for as long as any. It changes its mind only when it has looked.
func _dodged(way: Vector2, has_looked: bool, is_fighting: bool) -> Vector2:
	if has_looked and World.ticks >= _wanders_until:
		_swerve = Vector2.INF
		var speed := _router.legs.max_speed
		var spared := _fighter.mark if is_fighting and _fighter.means_to_close() else null
		var time := _lookout.first_hit(way * speed * (0.4 if is_fighting else 1.0), spared)
		_obstacle = _lookout.culprit if _lookout.culprit or not is_fighting else _obstacle
		var best := time - 1.0
		var from := World.player.position
		for index in 9 if time < INF else 0:
			var other := (way.normalized() if way else Vector2.UP).rotated(TAU * index / 8.0) * int(index < 8)
			var score := minf(_lookout.first_hit(other * speed, spared), 1.0) * 4.0 - 2.0 + other.dot(way) * 0.5
			if score > best and _router.is_straight(from, from + Vector3(other.x, 0, other.y) * 1.3, 9.0):
				best = score
				_swerve = other
		if time < INF and not is_fighting and (_swerve == Vector2.INF or _swerve.dot(way) < 0.1):
			_vault()
	return way if _swerve == Vector2.INF else _footed(_swerve)


## With no way round what is in the way, it may jump over it.
func _vault() -> void:
	var motion := World.player.motion
	var index := _index
	while index + 1 < _path.size() and not _is_link(index + 1) and Linker.across(_place(index), motion.position) < 3.5:
		index += 1
	if index >= _path.size() or _is_link(index) or _router.carrier_at(_path[index]) or _fighter.has_mark():
		return
	var leap := _router.leap_to(_path[index])
	if leap.jumps_now(motion) and _lookout.is_safe(leap.trace):
		_commit(leap, index)


## The same way, or as much of it as does not lead off the floor.
func _footed(way: Vector2) -> Vector2:
	var from := World.player.position
	for turn: float in [0.0, 0.8, -0.8] if way else []:
		var step := way.normalized().rotated(turn) * 0.7
		if _router.is_straight(from, from + Vector3(step.x, 0, step.y), 9.0):
			return way.rotated(turn)
	return _stay(World.player.motion)


## In the air: the same way, or back to where it stood if there would be nothing to land on.
func _above_ground(way: Vector2) -> Vector2:
	var motion := World.player.motion
	var ahead := motion.position + motion.velocity * Vector3(0.2, 0, 0.2)
	var ground := World.space.floor_under(ahead + Vector3(0, 0.5, 0), maxf(ahead.y - _last_floor.y, 0.0) + 1.5)
	if ground == -INF or _router.is_harmful(Vector3(ahead.x, ground + 0.05, ahead.z)):
		return Leap.steering(_router.legs, motion, _last_floor)
	return way


func _nearest_first(objectives: Array[KilnObjective]) -> Array:
	var scored: Array = []
	for each in objectives:
		var way: Vector3 = (each.target.position - World.player.position) * Vector3(1, 3, 1)
		var is_current := objective != null and objective.id == each.id
		scored.append([way.length() * profile.rng.randf_range(0.85, 1.15) * (0.6 if is_current else 1.0), each.id, each])
	scored.sort()
	return scored.map(func(entry: Array) -> KilnObjective: return entry[2])


func _approach_to(candidate: KilnObjective, here: int) -> Approach:
	var region: int = _router.chart.region_of[here]
	if _hopeless.get(candidate.id) == [_router.version, region, candidate.target.position.round()]:
		return null
	var approach := Approach.new(_router, here, candidate.target, _fighter.fighting_range() * int(candidate.defeat))
	if approach.path and not (candidate.is_optional and _is_long(approach)):
		return approach
	_hopeless[candidate.id] = [_router.version, region, candidate.target.position.round()]
	return null


## Too much so for a detour.
func _is_long(approach: Approach) -> bool:
	return approach.path.size() > LONGEST_DETOUR or Array(approach.path).any(_is_ride)


func _is_ride(point: int) -> bool:
	return _router.carrier_at(point) != null


func _is_walk(approach: Approach) -> bool:
	var points: int = _router.chart.points.size()
	return approach.landing < 0 and Array(approach.path).max() < points


func _take_up(chosen: KilnObjective, approach: Approach) -> KilnObjective:
	var is_same: bool = objective != null and objective.id == chosen.id
	var was_waiting_at: int = _path[_index] if is_same and _index < _path.size() and _is_link(_index) else -1
	_credit *= int(is_same)
	objective = chosen
	_approach = approach
	_path = approach.path
	_index = mini(1, _path.size() - 1) if not (_path.size() > 1 and _is_link(1)) else 0
	_waited = _waited if was_waiting_at in _path else 0
	_stalled = 0
	_left.resize(_path.size())
	_left[-1] = 0.0
	for index in range(_path.size() - 2, -1, -1):
		_left[index] = _left[index + 1] + _place(index).distance_to(_place(index + 1))
	_cut_corners(World.player.motion)
	_measure()
	return chosen


func _place(index: int) -> Vector3:
	if index == _path.size() - 1 and objective and objective.is_open():
		return _router.chart.place_on(_path[index], objective.target.position)
	return _router.chart.graph.get_point_position(_path[index])


func _is_link(index: int) -> bool:
	return _path[index] >= _router.chart.points.size()


func _toward(motion: KilnMotion, point: Vector3) -> Vector2:
	return Vector2(point.x - motion.position.x, point.z - motion.position.z).normalized()


func _lose_way() -> void:
	is_lost = true
	_forget_route()


func _forget_route() -> void:
	_path = PackedInt64Array()
	_index = 0
	_stalled = 0
