class_name KilnItinerary
extends RefCounted
## The links that are left on the way to an objective, and the making of the next one from where the player really is.

const MAX_FAILURES: int = 6
## Ticks between two tries of a jump to or from a moving platform, and the tiles by which it may be off its station.
const RETRY: int = 5
const LEEWAY: float = 3.0
## After each failure it starts this much further back, so that the next try is a different one.
const STEP_BACK: float = 9.0

var router: KilnRouter

var _ghost: KilnGhost
var _tactics: KilnTactics
var _links: Array[KilnLink] = []
var _failures: int = 0
var _next_try: int = 0


func _init(ghost: KilnGhost, tactics: KilnTactics, gunner: KilnGunner) -> void:
	_ghost = ghost
	_tactics = tactics
	router = KilnRouter.new(ghost, gunner)


func clear() -> void:
	_links = []


## The link that leaves this footing, on a new route if the player has left the old one. Null if there is none.
func next_link(footing: KilnFooting, objective: KilnObjective) -> KilnLink:
	while _links.size() > 1 and (_links[0].kind == KilnLink.Kind.RIDE or not footing.stands_for(_links[0].outline.from)):
		_links.pop_front()
		_failures = 0
	# Links from a wall hold only for the height that they were rehearsed at.
	if not (_links and footing.stands_for(_links[0].outline.from)) or (footing.face and footing != _links[0].outline.from):
		router.find(footing, World.player.position, [objective])
		_links = router.route
		while _links and _links[0].kind == KilnLink.Kind.RIDE:
			_links.pop_front()
	return _links[0] if _links else null


func ticks_left() -> float:
	var first: KilnLink = _links[0]
	var ticks: float = router.linker.ticks_for(first.outline.from.distance_between(World.player.position, first.start()))
	for index: int in range(1, _links.size()):
		var before: KilnLink = _links[index - 1]
		ticks += before.cost + router.linker.ticks_for(before.landing.distance_to(_links[index].start()))
	return ticks


## The x on this footing that the player is making for.
func aim(objective: KilnObjective) -> float:
	if not (_links and objective and objective.is_open()):
		return World.player.position.x
	return objective.target.position.x if _links[0].kind == KilnLink.Kind.ARRIVAL else _links[0].start().x


func is_empty() -> bool:
	return _links.is_empty()


func passes(footing: KilnFooting) -> bool:
	for link: KilnLink in _links:
		if footing.stands_for(link.outline.from) or (link.end and footing.stands_for(link.end)):
			return true
	return false


## The next link, if it works from here and now; else getting ready for it. Null asks for another route at once.
func attempt(footing: KilnFooting) -> KilnFlight:
	var link: KilnLink = _links[0]
	var leap: KilnLeap = link.leap if link.leap else link.outline
	var is_timed: bool = leap.from.is_moving() or (leap.to != null and leap.to.is_moving())
	if not is_timed or _is_due(leap):
		for option: KilnLeap in _variants(link, leap, is_timed):
			var flight: KilnFlight = _ghost.fly(option)
			if flight.succeeds() and not _lands_on_rim(flight):
				return _tactics.judge(flight, 0)
	var awaits_ground: bool = leap.to != null and leap.to.is_fragile and _failures > 0
	_failures += int(not (is_timed or awaits_ground))
	if _failures > (0 if footing.face else MAX_FAILURES):
		router.banned[link] = true
		_links = []
		_failures = 0
		if footing.face:
			return null  # There is no waiting on a wall.
	if footing.kind == KilnFooting.Kind.WATER:
		return _tactics.try(_tactics.swim(link.start(), RETRY * 3))
	return _tactics.try(_get_ready(link) if footing.kind == KilnFooting.Kind.GROUND else _tactics.stay(4))


func _is_due(leap: KilnLeap) -> bool:
	var askew: Vector2 = leap.from.drift() - (leap.to.drift() if leap.to else Vector2.ZERO)
	if World.ticks < _next_try or askew.length() >= World.terrain.tile_size * LEEWAY:
		return false
	_next_try = World.ticks + RETRY
	return true


## Straight from where it is, as rehearsed, and then the other ways of timing it.
func _variants(link: KilnLink, leap: KilnLeap, is_timed: bool) -> Array[KilnLeap]:
	var variants: Array[KilnLeap] = [leap.but({&"run_up": NAN}), leap]
	if (link.leap and _failures == 0 and not is_timed) or leap.from.kind != KilnFooting.Kind.GROUND:
		variants.append_array([leap.but({&"late": leap.late + 1}), leap.but({&"late": maxi(leap.late - 1, 0)})])
		if not link.points:
			variants.append_array(link.styles(_ghost.movement))
	return variants


## The first moment at which a moving platform can just be reached is too early.
func _lands_on_rim(flight: KilnFlight) -> bool:
	var to: KilnFooting = flight.leap.to
	if not (to and to.is_moving()):
		return false
	var ground: KilnBlock = flight.end.ground
	return not ground or absf(ground.rect.get_center().x - flight.end.position.x) >= to.span.size.x / 2.0


func _get_ready(link: KilnLink) -> KilnLeap:
	var from: KilnFooting = link.outline.from
	var spot: Vector2 = from.nearest(link.start(), KilnLinker.LANDING_INSET + _failures * STEP_BACK)
	if from.is_moving():
		spot = from.span.get_center()
	if absf(spot.x + from.drift().x - World.player.position.x) <= 8.0:
		return _tactics.stay(RETRY)
	return _tactics.walk(spot.x, RETRY + 1).but({&"to": from if from.is_moving() else null})
