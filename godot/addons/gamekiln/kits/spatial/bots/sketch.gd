extends RefCounted
## The 3D part of a frame where there is no screen: the camera, the light, and each mesh with its place and its pose.
## playtest/scene_painting.py paints it.

const Paints := preload("../view/paints.gd")

## By instance id, the number of each mesh, material and picture that has been told of.
var _numbers: Dictionary[int, int] = {}
var _new: Dictionary[int, Variant] = {}


## The `scene`, and the `meshes` and materials that no earlier frame had. What cannot be painted goes in `missing`.
func frame(missing: Dictionary[String, bool]) -> Dictionary:
	var view: Node = Game.presentation.view
	var camera: Camera3D = view.get_viewport().get_camera_3d()
	var scene: Dictionary = {"sky": view.daylight.sky, "lamps": [], "things": []}
	var size: Vector2 = view.get_viewport().get_visible_rect().size
	var half: float = (
		tan(deg_to_rad(camera.fov / 2.0)) * (size.y / size.x if camera.keep_aspect == Camera3D.KEEP_WIDTH else 1.0)
	)
	scene["camera"] = {
		"place": _rows(camera.global_transform), "fov": rad_to_deg(atan(half)) * 2.0, "near": camera.near
	}
	_new = {}
	for node: VisualInstance3D in view.get_tree().root.find_children("*", "VisualInstance3D", true, false):
		if not node.is_visible_in_tree() or node.get_parent() == view.daylight and node is Light3D:
			continue
		if node is OmniLight3D or node is SpotLight3D:
			scene["lamps"].append(_lamp(node))
		elif node is not MeshInstance3D:
			missing["a %s" % node.get_class()] = true
		elif node.mesh and node.cast_shadow != GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY:
			scene["things"].append(_thing(node, missing))
	return {"scene": JSON.stringify(scene), "meshes": _new}


func _lamp(lamp: Light3D) -> Dictionary:
	var at: Vector3 = lamp.global_position
	var found: Dictionary = {"at": [at.x, at.y, at.z], "reach": lamp.get_param(Light3D.PARAM_RANGE)}
	found["color"] = _linear(lamp.light_color).slice(0, 3).map(
		func(each: float) -> float: return each * lamp.light_energy
	)
	if lamp is SpotLight3D:
		var toward: Vector3 = -lamp.global_basis.z
		found.merge({"toward": [toward.x, toward.y, toward.z], "angle": lamp.spot_angle})
	return found


func _thing(node: MeshInstance3D, missing: Dictionary[String, bool]) -> Dictionary:
	var materials: Array[int] = []
	for surface: int in node.mesh.get_surface_count():
		var material: Material = node.get_active_material(surface)
		if material is ShaderMaterial and not material.has_meta(&"kiln_look"):
			missing["a shader of the game's own"] = true
		material = material if material else Paints.lit(Color.WHITE)
		materials.append(_number(material, _material.bind(material)))
	var mesh: int = _number(node.mesh, _mesh.bind(node.mesh))
	return {"mesh": mesh, "materials": materials, "place": _rows(node.global_transform), "bones": _bones(node)}


## Each bone's move from where the mesh was bound, in the order by which its vertices count them.
func _bones(node: MeshInstance3D) -> Array:
	var skeleton: Skeleton3D = node.get_node_or_null(node.skeleton) as Skeleton3D
	var found: Array = []
	for bind: int in node.skin.get_bind_count() if skeleton and node.skin else 0:
		var named: String = node.skin.get_bind_name(bind)
		var bone: int = skeleton.find_bone(named) if named else node.skin.get_bind_bone(bind)
		found.append(_rows(skeleton.get_bone_global_pose(bone) * node.skin.get_bind_pose(bind)))
	return found


func _number(resource: Resource, describe: Callable) -> int:
	if not _numbers.has(resource.get_instance_id()):
		var number: int = _numbers.size()
		_numbers[resource.get_instance_id()] = number
		_new[number] = describe.call()
	return _numbers[resource.get_instance_id()]


## Each array is the base 64 of its 32-bit numbers.
func _mesh(mesh: Mesh) -> Array:
	var kinds: Dictionary[String, int] = {
		"positions": Mesh.ARRAY_VERTEX,
		"normals": Mesh.ARRAY_NORMAL,
		"colors": Mesh.ARRAY_COLOR,
		"uvs": Mesh.ARRAY_TEX_UV,
		"joints": Mesh.ARRAY_BONES,
		"weights": Mesh.ARRAY_WEIGHTS,
		"triangles": Mesh.ARRAY_INDEX,
	}
	var surfaces: Array = []
	for surface: int in mesh.get_surface_count():
		var arrays: Array = mesh.surface_get_arrays(surface)
		surfaces.append({})
		for kind: String in kinds:
			if arrays[kinds[kind]]:
				surfaces[-1][kind] = Marshalls.raw_to_base64(arrays[kinds[kind]].to_byte_array())
	return surfaces


func _material(material: Material) -> Dictionary:
	var look: Dictionary = Paints.look_of(material).duplicate()
	look["color"] = _linear(look["color"])
	look["glow"] = _linear(look.get("glow", Color.BLACK)).slice(0, 3)
	look["picture"] = _number(look["picture"], _png.bind(look["picture"])) if look.get("picture") else null
	return look


func _png(texture: Texture2D) -> String:
	return Marshalls.raw_to_base64(texture.get_image().save_png_to_buffer())


static func _linear(color: Color) -> Array:
	var linear: Color = color.srgb_to_linear()
	return [linear.r, linear.g, linear.b, linear.a]


## The top three rows of its matrix.
static func _rows(place: Transform3D) -> Array:
	var rows: Array = []
	for row: int in 3:
		rows.append([place.basis.x[row], place.basis.y[row], place.basis.z[row], place.origin[row]])
	return rows
