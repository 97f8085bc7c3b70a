class_name Switch
extends Component
## A lever, a plate or a button in a wall. It can work gates and platforms without any rule.
## @body area
## @traversal switch target=target mode=mode pressers=by joint=combine
## @audit

## It turned on. @audit touch
signal switched_on
## It turned off.
signal switched_off
## It turned on, and so is every other Switch that has the same target and `combine`. @audit touch
signal completed

## A button in a wall is pressed from this close to the wall, by a body that has this much of its side against it.
const WALL_REACH: float = 2.0
## The share of a block's size that has to be over a plate.
const BLOCK_CORE: float = 0.4

## "once" stays on, "toggle" flips at each touch, and "hold" is on only while touched. @audit
@export_enum("once", "toggle", "hold") var mode: String = "once"
## Each change toggles the Gate or Doorway, or starts or stops the MovingPlatform, of these. @entities @optional
## @audit
@export var target: String = ""
## Seconds after the last touch at which it turns off again. Zero is never. @audit
@export_range(0, 600, 0.01) var reset_time: float = 0.0
## What presses it. "anything" is any character or Pushable; "shot" and "blow" are the player's Weapon and Melee.
## @entities player enemy anything shot blow @audit fixed added
@export var by: String = "player"
## How it works with others that have a target in common and the same `combine`. With "toggle" each change counts; else
## the target is worked while "all" of them are on, or "any". @audit fixed added
@export_enum("toggle", "all", "any") var combine: String = "toggle"

## Whether it is on.
var is_on: bool = false

var _pressed_tick: int = 0
var _pressers: PackedStringArray = PackedStringArray(["player"])
## The cells of the wall that it is set in, or nothing.
var _wall: Rect2 = Rect2()


func _setup() -> void:
	host.relocated.connect(func(_shift: Vector2) -> void: _find_wall())
	_retune()
	if is_in_wall():
		World.terrain.cell_changed.connect(func(_column: int, _row: int) -> void: _find_wall())


func _retune() -> void:
	_pressers = _names_in(by)
	if by != "player":
		World.contacts.watch(host)
	_find_wall()


func _tick(_delta: float) -> void:
	if is_on and (mode == "hold" or reset_time > 0.0) and World.ticks > _pressed_tick + 1 + to_ticks(reset_time):
		turn_off()


func _near(other: Entity) -> void:
	if not (_is_hit_by(other) if other.heading else yields_to(other) and is_under(other, other.position)):
		return
	_pressed_tick = World.ticks
	if just_entered(other):
		press()
	if other.heading and other.component(&"Projectile"):
		other.component(&"Projectile").call(&"expire")


func _save() -> Dictionary:
	return {"on": is_on, "pressed": _pressed_tick}


func _load(saved: Dictionary) -> void:
	is_on = saved["on"]
	_pressed_tick = saved["pressed"]


## Turns it on. @audit
func turn_on() -> void:
	_pressed_tick = World.ticks
	_turn(true)


## Turns it off. @audit
func turn_off() -> void:
	_turn(false)


## As if something had just come onto it. @internal
func press() -> void:
	_pressed_tick = World.ticks
	_turn(not is_on if mode == "toggle" else true)


## Whether `by` has this word. @internal
func answers_to(word: String) -> bool:
	return _pressers.has(word)


## Whether the entity can press it by touch. @internal
func yields_to(other: Entity) -> bool:
	if other.player_number and (_pressers.has("player") or _pressers.has("anything")):
		return true
	if by == "player":
		return false
	var walks: bool = other.body == "character" and not other.motion.flies
	if _pressers.has("anything") and (walks or other.component(&"Pushable")):
		return true
	return (walks and other.team == "enemy" and _pressers.has("enemy")) or _is_among(other, _pressers)


## Whether the entity would touch it, with its centre at this point. @internal
func is_under(other: Entity, at: Vector2) -> bool:
	var body: Rect2 = Rect2(at - other.size / 2.0, other.size)
	if _wall.has_area():
		var across: Rect2 = _wall.grow_individual(WALL_REACH, -WALL_REACH, WALL_REACH, -WALL_REACH)
		return body.intersects(across) or body.intersects(across.grow_individual(-4, 4, -4, 4))
	if other.body != "static":
		return host.hull.overlaps(host.pose(), other.hull, other.pose().translated(at - other.position))
	# A block in the next cell is up against a plate, and not on it.
	var core: Vector2 = other.size * Vector2(BLOCK_CORE, 1.0 if Game.main.side_view else BLOCK_CORE)
	return host.rect().intersects(Rect2(at - core / 2.0, core))


## What a blow or a shot has to meet. @internal
func box() -> Rect2:
	return _wall if _wall.has_area() else host.rect()


## @internal
func is_in_wall() -> bool:
	return _wall.has_area()


## Whether it is on, and so are those that have to be on with it. @internal
func is_complete() -> bool:
	return is_on and (combine != "all" or _are_peers_on())


## Whether the entity is one of its targets. @internal
func works(other: Entity) -> bool:
	return _is_among(other, _names_in(target))


static func _names_in(list: String) -> PackedStringArray:
	return list.replace(" ", "").split(",", false)


static func _is_among(entity: Entity, names: PackedStringArray) -> bool:
	for each: String in names:
		if entity.is_a(each):
			return true
	return false


## One that sticks out of its wall is simply touched, and one under a breakable tile is only hidden.
func _find_wall() -> void:
	var terrain: KilnTerrain = World.terrain
	var span: Rect2i = terrain.cells_under(host.rect().grow(-KilnTerrain.SKIN))
	_wall = Rect2(span.position * terrain.tile_size, span.size * terrain.tile_size)
	for row: int in range(span.position.y, span.end.y):
		for column: int in range(span.position.x, span.end.x):
			if terrain.cells[row * terrain.columns + column] & (KilnTerrain.SOLID | KilnTerrain.BREAKS) != KilnTerrain.SOLID:
				_wall = Rect2()
	if _wall.has_area() or answers_to("shot"):
		host.extend_reach((box().end - host.position).max(host.position - box().position) + Vector2.ONE * WALL_REACH)
	if answers_to("shot"):
		host.extend_reach(box().size + Vector2.ONE * Projectile.MAX_STRIDE)
	World.contacts.refile(host)


## A shot ends at a wall before anything meets it there, so its next stride counts.
func _is_hit_by(shot: Entity) -> bool:
	if by == "player" or not ((shot.team == "player" and answers_to("shot")) or _is_among(shot, _pressers)):
		return false
	if not is_in_wall():
		return host.overlaps(shot)
	var stride: float = minf(shot.velocity.length() * DELTA, Projectile.MAX_STRIDE)
	return _wall.has_point(shot.position + shot.heading * stride)


func _turn(on: bool) -> void:
	if on == is_on:
		return
	is_on = on
	var peers: Array[Switch] = []
	peers.assign(_peers() if combine != "toggle" else [])
	for other: Entity in _targets():
		if _is_decided_by(peers.filter(func(peer: Switch) -> bool: return peer.works(other))):
			continue
		var platform: Component = other.component(&"MovingPlatform")
		for door: Component in [other.component(&"Gate"), other.component(&"Doorway")]:
			if door:
				door.call(&"toggle")
		if platform:
			platform.call(&"stop" if platform.get(&"is_moving") else &"start")
	World.happened.emit(&"switched", host, {"on": on})
	if not on:
		switched_off.emit()
		return
	var is_last: bool = completed.has_connections() and _are_peers_on()
	switched_on.emit()
	if is_last:
		completed.emit()


func _targets() -> Array[Entity]:
	var found: Array[Entity] = []
	for each: String in _names_in(target):
		found.append_array(World.all(each).filter(func(other: Entity) -> bool: return not found.has(other)))
	return found


func _peers() -> Array[Switch]:
	var found: Array[Switch] = []
	for other: Entity in World.entities:
		var peer: Switch = other.component(name) as Switch
		if peer and peer != self and other.alive and peer.combine == combine:
			found.append(peer)
	return found


func _are_peers_on() -> bool:
	return _peers().all(func(peer: Switch) -> bool: return peer.is_on or peer.target != target)


## Whether the others settle it, whichever way this one is.
func _is_decided_by(others: Array) -> bool:
	return others.any(func(peer: Switch) -> bool: return peer.is_on == (combine == "any"))
