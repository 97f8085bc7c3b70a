extends Node3D
## A level as it is seen: its meshes, its doors, the models placed in it, and the lamps near the player.

const Daylight := preload("daylight.gd")
const Paints := preload("paints.gd")
const LEVELS := "res://assets/levels/%s.glb"
## The importer's flag that keeps vertices exact, so that no cracks open between the parts of a large level.
const UNCOMPRESSED := 64
## The renderer lights a mesh with no more than eight lamps of a kind, and a level is one mesh.
const MOST_LAMPS := 6
const LAMP_FADE := 0.4
const CHOOSE_LAMPS_EVERY := 0.25
## A lamp that is behind a wall counts as this many metres farther away.
const HIDDEN_BY := 12.0
## Each lamp that is lit costs time in every pixel. A slow machine lights those whose light ends within this distance.
const THRIFTY_GAP := 5.0
const POSED_WITHIN := 60.0

## By the door's number.
var leaves: Array[Node3D] = []
var lamps: Array[Light3D] = []

var _layout: Dictionary
var _openness: Array[float] = []
var _models: Array[KilnModelNode] = []
var _chosen: Array[Light3D] = []
var _chosen_for := INF


func _init(layout: Dictionary) -> void:
	_layout = layout


func _ready() -> void:
	var bytes := FileAccess.get_file_as_bytes(LEVELS % GameState.level)
	# A restart, a rewind and most swaps bring the same file.
	var last := Paints.kept(&"kiln_level")
	if last.get("bytes") != bytes:
		last.merge({"bytes": bytes, "parts": _parts_of(bytes)}, true)
	var by_name := {}
	for part: Array in last.parts:
		var node := MeshInstance3D.new()
		node.mesh = part[1]
		node.transform = part[2]
		by_name[part[0]] = node
		add_child(node)
	for door: Dictionary in _layout.doors:
		# Its own frame, so that it turns and slides from where it is when shut.
		leaves.append(Node3D.new())
		add_child(leaves[-1])
		leaves[-1].position = KilnSpace.point(door.hinge)
		if by_name.has(door.node):
			by_name[door.node].reparent(leaves[-1])
		_openness.append(0)
	for placed: Dictionary in _layout.models:
		_models.append(KilnModelNode.new(KilnPose.new(placed.key, placed.scale, 0)))
		_models[-1].position = KilnSpace.point(placed.at)
		_models[-1].rotation_degrees.y = placed.yaw
		add_child(_models[-1])
	Paints.dress(self)
	for light: Dictionary in _layout.lights:
		_add_lamp(light)


## A `delta` of INF shows everything as it ends up.
func advance(delta: float, tick: float, eye: Vector3) -> void:
	var shown: Array[int] = []
	for door: Door in World.doors:  # A rule may have destroyed some.
		_move_door(door)
		if not _hides_player(door, eye):
			shown.append(door.index)
	for at in leaves.size():
		leaves[at].visible = at in shown
	for model in _models:
		if model.position.distance_to(eye) < POSED_WITHIN:
			model.show_pose(tick)
	_chosen_for += delta
	if _chosen_for >= CHOOSE_LAMPS_EVERY and lamps:
		_choose_lamps(World.player.position + Vector3.UP if is_instance_valid(World.player) else eye)
	for lamp in lamps:
		var full: float = lamp.get_meta(&"energy")
		if lamp.visible or lamp in _chosen:
			lamp.light_energy = move_toward(lamp.light_energy, full * int(lamp in _chosen), minf(delta / LAMP_FADE, 1) * full)
			lamp.visible = lamp.light_energy > 0


## The name, the mesh and the place of each.
static func _parts_of(bytes: PackedByteArray) -> Array[Array]:
	var parts: Array[Array] = []
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_EMBED_AS_UNCOMPRESSED
	if document.append_from_buffer(bytes, "", state, UNCOMPRESSED) != OK:
		return parts
	var root := document.generate_scene(state)
	for node in Paints.meshes_in(root):
		var place := node.transform
		var above := node.get_parent()
		while above is Node3D:
			place = above.transform * place
			above = above.get_parent()
		parts.append([str(node.name), node.mesh, place])
	root.free()
	return parts


## An open leaf is not solid, so the camera can get behind it.
func _hides_player(door: Door, eye: Vector3) -> bool:
	var made: Dictionary = _layout.doors[door.index]
	if made.type != "hinged" or door.openness < 1.0 or not is_instance_valid(World.player):
		return false
	var across := KilnSpace.point(made.at) - KilnSpace.point(made.hinge)
	var box := AABB(Vector3.ZERO, Vector3(across.x * 2.0, made.height, across.z * 2.0)).abs().grow(0.1)
	var into_own := leaves[door.index].transform.affine_inverse()
	var head := into_own * (World.player.position + Vector3(0, World.player.size.y * 0.8, 0))
	return not box.has_point(head) and box.intersects_segment(into_own * eye, head) != null


func _move_door(door: Door) -> void:
	if _openness[door.index] == door.openness:
		return
	_openness[door.index] = door.openness
	var made: Dictionary = _layout.doors[door.index]
	var hinge := KilnSpace.point(made.hinge)
	var eased := ease(door.openness, 0.5 if door.is_open else 1.0)
	var forwards := signf(Vector3.UP.cross(KilnSpace.point(made.at) - hinge).dot(door.host.forward()))
	leaves[door.index].position = hinge + KilnSpace.point(made.slide) * eased
	leaves[door.index].rotation.y = door.swing * forwards * eased * PI / 2 if made.type == "hinged" else 0.0


func _add_lamp(light: Dictionary) -> void:
	var lamp: Light3D = SpotLight3D.new() if light.toward else OmniLight3D.new()
	if light.toward:
		lamp.basis = Basis(Quaternion(Vector3.FORWARD, KilnSpace.point(light.toward).normalized()))
		lamp.spot_angle = light.angle
	lamp.set_param(Light3D.PARAM_RANGE, light.range)
	lamp.position = KilnSpace.point(light.at)
	lamp.light_color = Color(light.color)
	lamp.light_energy = 0
	lamp.visible = false
	lamp.set_meta(&"energy", light.energy)
	lamps.append(lamp)
	add_child(lamp)


func _choose_lamps(near: Vector3) -> void:
	_chosen_for = 0
	_chosen = lamps
	if Daylight.is_coarsest():
		_chosen = lamps.filter(func(lamp: Light3D) -> bool: return _gap(lamp, near) < THRIFTY_GAP)
	if _chosen.size() <= MOST_LAMPS:
		return
	var ranked := _chosen.map(func(lamp: Light3D) -> Array: return [_gap(lamp, near), lamp.get_index(), lamp])
	ranked.sort()
	ranked = ranked.slice(0, 2 * MOST_LAMPS)
	for each: Array in ranked:
		each[0] += HIDDEN_BY * int(World.space.ray(near, each[2].position.move_toward(near, 0.4)) < 1)
	ranked.sort()
	_chosen = []
	_chosen.assign(ranked.slice(0, MOST_LAMPS).map(func(each: Array) -> Light3D: return each[2]))


## From the edge of its light. One that is lit already is favoured a little, so that two do not take turns.
func _gap(lamp: Light3D, near: Vector3) -> float:
	return lamp.position.distance_to(near) - lamp.get_param(Light3D.PARAM_RANGE) - int(lamp.visible)
