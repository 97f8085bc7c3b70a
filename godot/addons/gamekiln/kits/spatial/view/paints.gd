extends RefCounted
## The materials of all that is shown. They share a few small shaders, which last from one build to the next.
##
## Godot's own materials will not do: its Compatibility renderer takes glTF's linear vertex colours for sRGB, and a
## browser stands still for each large shader that it compiles.

const CODE := """shader_type spatial;
render_mode specular_disabled, diffuse_lambert{modes};
uniform vec4 color : source_color;
uniform vec3 glow : source_color;
uniform float metal;
uniform float cutoff;
uniform sampler2D picture : source_color, hint_default_white, {filter};
void vertex() {
	if (OUTPUT_IS_SRGB) {
		COLOR.rgb = max(1.055 * pow(COLOR.rgb, vec3(0.41667)) - 0.055, 0.0);
	}
}
void fragment() {
	vec4 seen = color * COLOR{picture};
	ALBEDO = seen.rgb;
	{more}
}
"""
## Metal has no surroundings to reflect here, so it gets a sheen that moves with the eye.
const LIT := """float sheen = pow(abs(dot(NORMAL, normalize(VIEW + vec3(-0.4, 0.6, 0.0)))), 6.0);
	EMISSION = glow + seen.rgb * metal * sheen * 0.55;"""
const MOST_KEPT := 512


## While it is registered, the pictures in a GLB get mipmaps. To add them later would mean reading the card's memory.
class Mipmaps:
	extends GLTFDocumentExtension

	func _parse_image_data(_state: GLTFState, data: PackedByteArray, mime_type: String, image: Image) -> Error:
		var error := image.load_jpg_from_buffer(data) if mime_type == "image/jpeg" else image.load_png_from_buffer(data)
		return error if error else image.generate_mipmaps()


## A store that outlasts a swap. A static variable would hold what is in it until after the renderer has gone.
static func kept(store: StringName) -> Dictionary:
	if not World.has_meta(store):
		World.set_meta(store, {})
	return World.get_meta(store)


## Gives every mesh under the node the look of its own materials. One with a shader of its own is left alone.
static func dress(node: Node) -> void:
	for part: MeshInstance3D in meshes_in(node):
		for surface: int in part.mesh.get_surface_count():
			var source := part.get_active_material(surface) as BaseMaterial3D
			if source:
				if not source.has_meta(&"kiln_paint"):
					source.set_meta(&"kiln_paint", _made(look_of(source)))
				part.set_surface_override_material(surface, source.get_meta(&"kiln_paint"))


static func meshes_in(node: Node) -> Array[MeshInstance3D]:
	var found: Array[MeshInstance3D] = []
	for each: Node in [node] + node.find_children("*", "MeshInstance3D", true, false):
		if each is MeshInstance3D and each.mesh:
			found.append(each)
	return found


static func lit(color: Color) -> ShaderMaterial:
	return _of_color(color, false, false)


## Light and fog leave it as it is. A `clear` one lets what is behind show through, by its alpha.
static func unlit(color: Color, clear := false) -> ShaderMaterial:
	return _of_color(color, true, clear)


static func _of_color(color: Color, is_unlit: bool, clear: bool) -> ShaderMaterial:
	var key := [color.to_rgba32(), is_unlit, clear]
	var plain := kept(&"kiln_paints")
	if not plain.has(key):
		if plain.size() >= MOST_KEPT:
			plain.clear()
		plain[key] = _made({"color": color, "unlit": is_unlit, "blend": clear, "two_sided": clear})
	return plain[key]


## All that is heeded of a material.
static func look_of(material: Material) -> Dictionary:
	if material is not BaseMaterial3D:
		return material.get_meta(&"kiln_look", lit(Color.WHITE).get_meta(&"kiln_look"))
	var source: BaseMaterial3D = material
	var is_cut := source.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	var nearest := [BaseMaterial3D.TEXTURE_FILTER_NEAREST, BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS]
	return {
		"color": source.albedo_color,
		"glow": source.emission * source.emission_energy_multiplier if source.emission_enabled else Color.BLACK,
		"metal": source.metallic,
		"picture": source.albedo_texture,
		"nearest": source.texture_filter in nearest,
		"cutoff": source.alpha_scissor_threshold if is_cut else 0.0,
		"blend": source.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED and not is_cut,
		"unlit": source.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED,
		"two_sided": source.cull_mode == BaseMaterial3D.CULL_DISABLED,
	}


static func _made(look: Dictionary) -> ShaderMaterial:
	var code := CODE.format({
		"modes": ", unshaded, fog_disabled".repeat(int(look.unlit)) + ", cull_disabled".repeat(int(look.two_sided)),
		"filter": "filter_nearest" if look.get("nearest") else "filter_linear_mipmap_anisotropic",
		"picture": "" if look.unlit and not look.get("picture") else " * texture(picture, UV)",
		"more": (
			("" if look.unlit else LIT)
			+ ("ALPHA = seen.a;" if look.blend else "if (seen.a < cutoff) { discard; }" if look.get("cutoff") else "")
		),
	})
	var shaders := kept(&"kiln_shaders")
	if not shaders.has(code):
		shaders[code] = Shader.new()
		shaders[code].code = code
	var material := ShaderMaterial.new()
	material.shader = shaders[code]
	for uniform: String in ["color", "glow", "metal", "cutoff", "picture"]:
		if look.get(uniform) != null:
			material.set_shader_parameter(uniform, look[uniform])
	material.set_meta(&"kiln_look", look)
	return material
