extends Node3D
## Dust, sparks, rings and the trails of blades: small unlit meshes from one pool.

const Paints := preload("paints.gd")
const Shapes := preload("shapes.gd")
const MOST := 96
const DRAG := 3.5

var live: Array[Speck] = []

var _spare: Array[MeshInstance3D] = []
var _dice := RandomNumberGenerator.new()


class Speck:
	var node: MeshInstance3D
	var velocity := Vector3.ZERO
	var gravity := 0.0
	var turned := Basis.IDENTITY
	## Radians that it turns about its own y in its life.
	var spin := 0.0
	var first_size: Vector3
	var last_size: Vector3
	var fades := false
	var color: Color
	var age := 0.0
	var life: float


func _init() -> void:
	_dice.seed = 0  # A screenshot is the same each time.


func advance(delta: float) -> void:
	for index in range(live.size() - 1, -1, -1):
		var speck := live[index]
		speck.age += delta
		if speck.age >= speck.life:
			speck.node.hide()
			_spare.append(speck.node)
			live.remove_at(index)
			continue
		var share := speck.age / speck.life
		speck.velocity = speck.velocity * exp(-DRAG * delta) + Vector3.DOWN * speck.gravity * delta
		var size := speck.first_size.lerp(speck.last_size, ease(share, 0.4 if speck.fades else 2.0)).maxf(0.001)
		var turned := speck.turned * Basis(Vector3.UP, speck.spin * ease(share, 0.4)) * Basis.from_scale(size)
		speck.node.transform = Transform3D(turned, speck.node.position + speck.velocity * delta)
		if speck.fades:
			speck.node.material_override = Paints.unlit(
				Color(speck.color, snappedf(1 - share * share, 0.2) * 0.85), true
			)


func clear() -> void:
	advance(INF)


## Throws specks at `velocity`, give or take `scatter` on each axis.
func burst(
	at: Vector3, count: int, color: Color, velocity: Vector3, scatter: Vector3, size := 0.14, gravity := 0.0
) -> void:
	for index in count:
		var speck := _add(Shapes.solid("speck"), at, color.lightened(index % 3 * 0.15), _dice.randf_range(0.3, 0.6))
		var way := Vector3(_dice.randfn(), _dice.randfn(), _dice.randfn()).normalized()
		speck.velocity = (velocity + way * scatter) * _dice.randf_range(0.6, 1)
		speck.gravity = gravity
		speck.spin = _dice.randf_range(-5, 5)
		speck.turned = Basis(way, _dice.randf() * TAU)
		speck.first_size = Vector3.ONE * size * _dice.randf_range(0.7, 1.3)


func ring(at: Vector3, radius: float, color: Color) -> void:
	var speck := _add(Shapes.disc(0.85, 0.95), at, color, 0.35)
	speck.fades = true
	speck.first_size = Vector3.ONE * radius * 0.3
	speck.last_size = Vector3.ONE * radius


## Gives the speck, so that it can be moved along with whoever swings.
func swing(at: Vector3, yaw: float, reach: float, radians: float, seconds: float) -> Speck:
	var speck := _add(Shapes.arc(radians * 0.7), at, Color.WHITE, seconds)
	speck.fades = true
	speck.turned = Basis(Vector3.UP, yaw) * Basis(Vector3.FORWARD, -0.2) * Basis(Vector3.UP, -radians * 0.3)
	speck.spin = radians * 0.5
	speck.first_size = Vector3.ONE * reach * 0.85
	speck.last_size = Vector3.ONE * reach
	return speck


## When the pool is empty, the oldest makes way.
func _add(mesh: Mesh, at: Vector3, color: Color, life: float) -> Speck:
	if live.size() >= MOST:
		_spare.append(live.pop_front().node)
	if _spare.is_empty():
		_spare.append(MeshInstance3D.new())
		_spare[0].cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		add_child(_spare[0])
	var speck := Speck.new()
	speck.node = _spare.pop_back()
	speck.node.mesh = mesh
	speck.node.material_override = Paints.unlit(color)
	speck.node.transform = Transform3D(Basis.from_scale(Vector3.ONE * 0.001), at)
	speck.node.show()
	speck.color = color
	speck.life = life
	live.append(speck)
	return speck
