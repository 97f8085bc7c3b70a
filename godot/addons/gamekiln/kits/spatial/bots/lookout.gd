extends RefCounted
## Keeps track of what moves and hurts, and says when a course would run into it.

const Router := preload("ways/router.gd")
const SIGHT: float = 14.0
## Seconds that it looks ahead.
const HORIZON: float = 0.5


class Threat:
	## An upright cylinder, as it was last seen. The radius includes the player's own.
	var entity: Entity
	var at: Vector3
	var velocity: Vector3
	var radius: float
	var height: float
	## If it is swinging: at the player's team, as a rule.
	var blade: Melee


## From 1 down to 0, as a bot that makes no progress takes more risks.
var wariness: float = 1.0
## The id of an entity that the bot means to touch, whatever it does.
var spared: int = 0
var threats: Array[Threat] = []
## All within sight that is of another team and can be hurt.
var foes: Array[Entity] = []
## What the course last checked runs into first.
var culprit: Entity

var _goals: KilnGoals
var _profile: KilnProfile
var _router: Router
var _can_be_hurt: bool
## By id, those that may matter: the entity, the tick at which it came, and where it was at the last look.
var _known: Dictionary[int, Array] = {}
var _last_id: int = 0
var _looked_at: int = 0


func _init(goals: KilnGoals, profile: KilnProfile, router: Router) -> void:
	_goals = goals
	_profile = profile
	_router = router
	_can_be_hurt = KilnTraits.part(World.player, "hurtbox") != null


func look() -> void:
	_meet_newcomers()
	threats = []
	foes = []
	var seconds := maxf(World.ticks - _looked_at, 1.0) / 60.0
	_looked_at = World.ticks
	for id: int in _known.keys():
		var known := _known[id]
		if not is_instance_valid(known[0]) or not known[0].alive:
			_known.erase(id)
			continue
		var entity: Entity = known[0]
		var velocity := entity.velocity if entity.velocity else (entity.position - known[1] as Vector3) / seconds
		known[1] = entity.position
		var distance := entity.position.distance_to(World.player.position)
		if distance < SIGHT * 2.0 and entity.component(&"Hurtbox") and entity.team != World.player.team:
			foes.append(entity)
		if distance < SIGHT and id != spared and (velocity or not known[2]):
			_notice(entity, velocity)


## Seconds until one who runs this way is hurt, or INF.
func first_hit(velocity: Vector2, ignored: Entity = null) -> float:
	var from := World.player.position
	var soonest := INF
	var since := (World.ticks - _looked_at) / 60.0
	culprit = null
	for threat: Threat in threats if wariness > 0.0 else []:
		if not is_instance_valid(threat.entity) or threat.entity == ignored:
			continue
		var at := threat.at + threat.velocity * since
		var time := _meeting(threat, Vector2(at.x - from.x, at.z - from.z), velocity)
		if time < INF and not _is_level(threat, at.y + threat.velocity.y * time, from.y):
			time = INF
		if is_instance_valid(threat.blade) and _is_level(threat, at.y, from.y):
			time = minf(time, _blow(threat, Vector2(from.x - at.x, from.z - at.z), velocity))
		if time < soonest:
			soonest = time
			culprit = threat.entity
	return soonest


## Whether a course, with a position for each tick from now, gets through unhurt.
func is_safe(course: PackedVector3Array) -> bool:
	for threat: Threat in threats if wariness > 0.0 else []:
		for tick in range(2, course.size() + 6, 2):
			var at := threat.at + threat.velocity * minf((World.ticks - _looked_at + tick) / 60.0, 1.0)
			var point := course[mini(tick, course.size() - 1)]
			if Vector2(at.x - point.x, at.z - point.z).length() < threat.radius and _is_level(threat, at.y, point.y):
				return false
	return true


func _notice(entity: Entity, velocity: Vector3) -> void:
	var blade := entity.component(&"Melee") as Melee if _can_be_hurt else null
	var hurts := (_can_be_hurt and KilnTraits.part(entity, "hitbox") != null) or _goals.is_fatal(entity)
	if not hurts and not (blade and blade.is_swinging):
		return
	var threat := Threat.new()
	var rng := _profile.rng
	threat.entity = entity
	threat.at = entity.position + Vector3(rng.randfn(), 0, rng.randfn()) * _profile.misjudgement
	threat.velocity = Vector3(velocity.x, 0, velocity.z) if entity.body == "character" else velocity
	threat.radius = (maxf(entity.size.x, entity.size.z) + World.player.size.x) / 2.0 + _profile.caution * wariness
	threat.radius *= int(hurts)
	threat.height = entity.size.y
	threat.blade = blade if blade and blade.is_swinging else null
	threats.append(threat)


func _is_level(threat: Threat, its_feet: float, own_feet: float) -> bool:
	return own_feet < its_feet + threat.height + 0.1 and its_feet < own_feet + World.player.size.y


func _meeting(threat: Threat, apart: Vector2, velocity: Vector2) -> float:
	var closing := velocity - Vector2(threat.velocity.x, threat.velocity.z)
	var toward := apart.dot(closing)
	var excess := apart.length_squared() - threat.radius * threat.radius
	if toward <= 0.0:
		return INF if excess > 0.0 or toward < -apart.length() else 0.1
	var root := toward * toward - closing.length_squared() * excess
	var time := (toward - sqrt(root)) / closing.length_squared() if root > 0.0 else INF
	return maxf(time, 0.0) if time < HORIZON else INF


func _blow(threat: Threat, apart: Vector2, velocity: Vector2) -> float:
	var blade := threat.blade
	var begins := (blade.blow_tick - World.ticks) / 60.0
	if begins > HORIZON * 1.2 or not blade.is_swinging:
		return INF
	var reach := blade.reach + (threat.entity.size.x + World.player.size.x) / 2.0 + _profile.caution * wariness
	for time: float in [maxf(begins, 0.0), maxf(begins + blade.duration, 0.0)]:
		var at := apart + velocity * maxf(time - 0.05, 0.0)
		if at.length() < reach and absf(blade.direction.angle_to(at)) < deg_to_rad(blade.arc_deg / 2.0) + 0.15:
			return minf(time, HORIZON)
	return INF


func _meet_newcomers() -> void:
	var index := World.entities.size() - 1
	while index >= 0 and World.entities[index].id > _last_id:
		var entity := World.entities[index]
		index -= 1
		var fights := KilnTraits.has_any(entity, [&"hitbox", &"hurtbox", &"melee"])
		if (fights and entity.team != World.player.team) or _goals.is_fatal(entity):
			_known[entity.id] = [entity, entity.position, _router != null and _router.has_charted(entity)]
	_last_id = World.last_id
