extends Node3D
## An entity as it is seen: between its last two ticks, squashed, flashing or spinning, over its blob of shadow.

const Paints := preload("paints.gd")
const Shapes := preload("shapes.gd")
const TURN_RATE := 18.0
## A longer step in one tick is a leap, and is not smoothed.
const LEAP := 3.0
## The entity is up a step in one tick. Its picture follows at this rate.
const STEP_RATE := 20.0
const STEP := 0.6
const SPIN_SPEED := 2.6
const BOB := 0.1
const BLOB_REACH := 30.0
const BLOB := Color(0.02, 0.02, 0.08, 0.45)
const CORPSE_FADE := 0.25

## Null once it has left the level, and its picture does the dying.
var entity: Entity
var juice: Juice
var size: Vector3
var color: Color
## The model, or else the plain shape.
var body: Node3D
var blob: MeshInstance3D
## In first person, or when the camera is squeezed against it.
var is_hidden := false
var is_shot: bool

var _meshes: Array[MeshInstance3D]
var _health: Health
var _spins: bool
var _before: Vector3
var _now: Vector3
var _was_on_floor := false
var _sunk := 0.0
var _yaw: float
var _stretch := 0.0
var _stretch_age := INF
var _flash_left := 0.0
var _shiver_left := 0.0
var _corpse_left := 0.0
var _corpse_tick := 0.0


func _init(shown: Entity, its_juice: Juice) -> void:
	entity = shown
	juice = its_juice
	size = entity.size
	color = entity.color
	body = KilnModelNode.new(entity.pose) if entity.pose else _plain_shape()
	add_child(body)
	_health = entity.component(&"Health") if entity.player_number else null
	is_shot = entity.component(&"Projectile") != null
	_spins = juice.spin and entity.component(&"Collectible") != null
	if entity.body == "character" or entity.component(&"Collectible"):
		blob = MeshInstance3D.new()
		blob.mesh = Shapes.disc(0, 0.7)
		blob.material_override = Paints.unlit(BLOB, true)
		blob.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		blob.top_level = true
		blob.hide()
		add_child(blob)
	settle()


func _ready() -> void:
	Paints.dress(body)
	_meshes = Paints.meshes_in(body)


## To where the entity is, with no smoothing.
func settle() -> void:
	_now = entity.position
	_before = _now
	position = _now
	_yaw = entity.yaw
	_sunk = 0


## After each physics frame, whether or not a tick was played in it.
func note_tick() -> void:
	_before = _now
	_now = entity.position
	if _before == _now:
		return
	var on_floor: bool = entity.body == "character" and entity.motion.on_floor
	var step := _now - _before
	if step.length() > LEAP:
		settle()
	elif on_floor and _was_on_floor and absf(step.y) > Vector2(step.x, step.z).length() + 0.08 and absf(step.y) < STEP:
		_sunk = clampf(_sunk + step.y, -STEP, STEP)
		_before.y = _now.y
	_was_on_floor = on_floor


## `share` is how far it is from one tick to the next.
func move(share: float, delta: float) -> void:
	_sunk *= exp(-STEP_RATE * delta)
	position = _before.lerp(_now, share) + Vector3.DOWN * _sunk
	visible = entity.visible or _corpse_left > 0


func pose(tick: float, delta: float, is_calm: bool) -> void:
	_stretch_age += delta
	_flash_left -= delta
	_shiver_left -= delta
	var grown := 1.0
	if _corpse_left > 0:
		_corpse_left -= delta
		_corpse_tick += delta * 60
		tick = _corpse_tick
		grown = clampf(_corpse_left / CORPSE_FADE, 0.01, 1)
	elif entity:
		_yaw = lerp_angle(_yaw, entity.yaw, 1 - exp(-TURN_RATE * delta) if entity.body == "character" else 1.0)
	var seconds := tick / 60 + position.x * 0.3 + position.z * 0.2
	var tall := 1 + _stretch * exp(-11 * _stretch_age) * cos(16 * _stretch_age) if _stretch_age < 0.6 else 1.0
	var shape := Basis.from_scale(Vector3(1 / sqrt(tall), tall, 1 / sqrt(tall)) * grown)
	body.basis = Basis(Vector3.UP, _yaw + (seconds * SPIN_SPEED if _spins else 0.0)) * shape
	body.position.y = (1 + sin(seconds * 3)) * BOB if _spins else 0.0
	body.position.x = sin(_shiver_left * 70) * 0.05 if _shiver_left > 0 else 0.0
	if body is KilnModelNode:
		body.show_pose(tick)
	_paint(is_calm)
	if blob:
		_place_blob()


func middle() -> Vector3:
	return position + Vector3.UP * size.y / 2


## Upwards, or flatter if the amount is negative. It springs back.
func stretch(amount: float) -> void:
	_stretch = clampf(amount, -0.6, 1)
	_stretch_age = 0


func flash(seconds: float) -> void:
	_flash_left = seconds


func shiver(seconds: float) -> void:
	_shiver_left = seconds


## Plays the rest of its model's last clip by itself, since the entity is hidden or freed at once.
func die() -> void:
	if entity.pose and entity.pose.clip == "die":
		_corpse_left = clampf(entity.pose.ticks_left() / 60.0, 0.2, 2) + CORPSE_FADE
		_corpse_tick = World.ticks


func revive() -> void:
	_corpse_left = 0
	settle()


func is_dying() -> bool:
	return _corpse_left > 0


func _plain_shape() -> Node3D:
	var holder := Node3D.new()
	if entity.shape != "none":
		var shape := MeshInstance3D.new()
		shape.mesh = Shapes.solid(entity.shape)
		shape.set_surface_override_material(0, Paints.lit(color))
		shape.transform = Transform3D(Basis.from_scale(size), Vector3.UP * size.y / 2)
		holder.add_child(shape)
	return holder


func _paint(is_calm: bool) -> void:
	var is_safe := _health and juice.flash and entity.alive and _health.is_invincible() and GameState.phase == "playing"
	var blinks: bool = is_safe and not is_calm and _flash_left <= 0 and World.ticks % 10 < 3
	for mesh in _meshes:
		mesh.material_override = Paints.unlit(Color.WHITE) if _flash_left > 0 and not is_calm else null
		if is_hidden or blinks:
			mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
		else:
			mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_ON


## Straight below, whatever the sun does, since that is where it will land.
func _place_blob() -> void:
	if blob.visible and blob.get_meta(&"under") == position and entity:
		return
	var from := position + Vector3.UP * minf(size.y / 2, STEP)
	var ground: float = World.space.floor_under(from, BLOB_REACH) if entity and entity.alive else -INF
	blob.visible = ground > -INF
	if blob.visible:
		var normal: Vector3 = World.space.normal
		var radius := maxf(size.x, size.z) * 0.72 * lerpf(1, 0.6, minf((position.y - ground) / 6, 1))
		blob.basis = Basis(Quaternion(Vector3.UP, normal)) * radius
		blob.position = Vector3(position.x, ground, position.z) + normal * 0.025
		blob.set_meta(&"under", position)
