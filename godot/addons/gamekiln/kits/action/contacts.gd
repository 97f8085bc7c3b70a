class_name KilnContacts
extends RefCounted
## Finds which entities are near one another, with a spatial hash, and introduces them in a repeatable order.
##
## Hot loops here and in the components call get_position(), which costs a third of reading `position`.

const LARGE: int = 1 << 40
const ROW_STRIDE: int = 1 << 16
## An entity made only of these is a plain shot. Two of them can do nothing to each other.
const SHOT_PARTS: Array[StringName] = [&"Projectile", &"Hitbox", &"Juice", &"Animator"]
## Pairs that one tick can introduce at full speed.
const EASY_PAIRS: int = 10_000
## A pile that has run up this many pairs beyond those is taken for a runaway.
const MAX_BACKLOG: int = 300_000

var _cell: float
## Each entity is filed once, by its centre. One that reaches further than this goes in the LARGE bucket.
var _max_reach: float
var _buckets: Dictionary[int, Array] = {LARGE: []}
## Plain shots are filed apart, so that a cloud of them costs no more than their number.
var _shots: Dictionary[int, Array] = {LARGE: []}
var _backlog: int = 0
var _watchers: Array[Entity] = []
var _found: Array[Entity] = []


func _init(tile_size: float) -> void:
	_cell = maxf(tile_size, 32.0) * 2.0
	_max_reach = _cell * 0.625


func add(entity: Entity) -> void:
	entity.is_plain_shot = _is_plain_shot(entity)
	entity.bucket = _bucket_for(entity)
	_files_of(entity).get_or_add(entity.bucket, []).append(entity)
	if entity.watchful:
		_watchers.append(entity)


func erase(entity: Entity) -> void:
	_files_of(entity)[entity.bucket].erase(entity)
	if entity.watchful:
		_watchers.erase(entity)


## Files an entity again after it has moved or grown.
func refile(entity: Entity) -> void:
	var bucket: int = _bucket_for(entity)
	if bucket == entity.bucket:
		return
	var files: Dictionary[int, Array] = _files_of(entity)
	if files.has(entity.bucket):
		var index: int = files[entity.bucket].find(entity)
		if index >= 0:
			files[entity.bucket].remove_at(index)
			entity.bucket = bucket
			files.get_or_add(bucket, []).append(entity)


func watch(entity: Entity) -> void:
	if not entity.watchful:
		entity.watchful = true
		if _files_of(entity).get(entity.bucket, []).has(entity):
			_watchers.append(entity)


## Introduces every near pair that has a watchful member, once.
func introduce_all(movers: Array[Entity]) -> void:
	for mover: Entity in movers:
		var cell: Vector2i = Vector2i(mover.get_position() / _cell)
		if cell.y * ROW_STRIDE + cell.x != mover.bucket:
			refile(mover)
	_backlog = maxi(0, _backlog - EASY_PAIRS)
	for index: int in _watchers.size():
		var watcher: Entity = _watchers[index]
		if watcher.alive:
			_gather(watcher, watcher.id, _found)
			_backlog += _found.size()
			if _backlog > MAX_BACKLOG:
				var message: String = "Too many entities lie in one pile, '%s' among them." % watcher.kind
				Game.halt("entities.%s" % watcher.kind, message, "Spawn or fire fewer, or make them move apart or go away.")
				return
			for other: Entity in _found:
				_introduce(watcher, other)


## Introduces one entity to those near it now, for something too fast to wait for the end of the tick.
func introduce(entity: Entity) -> void:
	for other: Entity in near(entity):
		_introduce(entity, other)


## The living entities whose reach overlaps this one's. A plain shot finds no others of its sort.
func near(entity: Entity) -> Array[Entity]:
	var found: Array[Entity] = []
	_gather(entity, 0, found)
	return found


func _introduce(one: Entity, other: Entity) -> void:
	# The player's side acts first, so that a stomp beats the touch that would have hurt.
	if other.team == "player":
		other.meet(one)
		one.meet(other)
	else:
		one.meet(other)
		other.meet(one)


## Leaves out watchers with an id below `first_watcher`: they have had their turn.
func _gather(entity: Entity, first_watcher: int, found: Array[Entity]) -> void:
	found.clear()
	var at: Vector2 = entity.get_position()
	var span: Vector2 = entity.reach + Vector2(_max_reach, _max_reach)
	var first: Vector2i = Vector2i((at - span) / _cell)
	var last: Vector2i = Vector2i((at + span) / _cell)
	var meets_shots: bool = _shots.size() > 1 and not entity.is_plain_shot
	for row: int in range(first.y, last.y + 1):
		for bucket: int in range(row * ROW_STRIDE + first.x, row * ROW_STRIDE + last.x + 1):
			if _buckets.get(bucket):
				_sift(_buckets[bucket], entity, first_watcher, found)
			if meets_shots and _shots.get(bucket):
				_sift(_shots[bucket], entity, first_watcher, found)
	if _buckets[LARGE]:
		_sift(_buckets[LARGE], entity, first_watcher, found)
	if _shots[LARGE] and not entity.is_plain_shot:
		_sift(_shots[LARGE], entity, first_watcher, found)


func _sift(bucket: Array, entity: Entity, first_watcher: int, found: Array[Entity]) -> void:
	var at: Vector2 = entity.get_position()
	var reach: Vector2 = entity.reach
	for other: Entity in bucket:
		var gap: Vector2 = (other.get_position() - at).abs() - other.reach - reach
		if gap.x < 0.0 and gap.y < 0.0 and other != entity and other.alive:
			if other.id > first_watcher or not other.watchful:
				found.append(other)


func _files_of(entity: Entity) -> Dictionary[int, Array]:
	return _shots if entity.is_plain_shot else _buckets


func _is_plain_shot(entity: Entity) -> bool:
	if not entity.component(&"Projectile"):
		return false
	return entity.components.all(func(part: Component) -> bool: return part.name in SHOT_PARTS)


func _bucket_for(entity: Entity) -> int:
	if entity.reach.x > _max_reach or entity.reach.y > _max_reach:
		return LARGE
	var cell: Vector2i = Vector2i(entity.position / _cell)
	return cell.y * ROW_STRIDE + cell.x
