extends Node3D
## A level's sky, sun and fog, and how finely the picture is drawn: less so on a machine that cannot keep up.

const Paints := preload("paints.gd")
const SkyMesh := preload("sky.gd")
const SHADOW_DISTANCE := 42.0
## This share of the ambient light comes from one side, or all that is in the shade would look flat.
const FILL := 0.45
const GAMMA := 2.2
## From the finest: the most rows of pixels, the smoothing of edges, and the size of the shadow map.
const QUALITIES: Array[Array] = [
	[1200, Viewport.MSAA_4X, 4096],
	[720, Viewport.MSAA_DISABLED, 2048],
	[540, Viewport.MSAA_DISABLED, 1024],
	[360, Viewport.MSAA_DISABLED, 1024],
]
## Where a machine with no graphics card begins.
const IN_SOFTWARE := 2
const SOFTWARE: Array[String] = ["SwiftShader", "llvmpipe", "Basic Render"]
const RENDERER := """(() => {
	const gl = document.getElementById("canvas")?.getContext("webgl2");
	return gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) ?? "";
})()"""
## Slower than a browser that saves power by drawing 30 frames a second.
const SLOW_MSEC := 40
## The quality drops once slow frames have outweighed quick ones by this long.
const PATIENCE_MSEC := 1200
## So that one long wait, for a shader or a level, does not count for more.
const LONGEST_MSEC := 200

static var quality := _first_quality()

var sky := {}

var _dome := MeshInstance3D.new()
var _sun := DirectionalLight3D.new()
var _fill := DirectionalLight3D.new()
var _air := Environment.new()
var _last_frame := 0
var _slow_for := 0
var _applied := []


func _ready() -> void:
	var world := WorldEnvironment.new()
	world.environment = _air
	_air.background_mode = Environment.BG_COLOR
	_air.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_air.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	_air.fog_enabled = true
	_air.fog_sky_affect = 0
	_dome.material_override = Paints.unlit(Color.WHITE)
	_dome.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_sun.shadow_enabled = true
	_sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	_sun.directional_shadow_max_distance = SHADOW_DISTANCE
	_sun.shadow_bias = 0.06
	_sun.shadow_normal_bias = 1.6
	for node: Node in [world, _dome, _sun, _fill]:
		add_child(node)
	_apply_quality()


func _process(_delta: float) -> void:
	var spent := mini(Time.get_ticks_msec() - _last_frame, LONGEST_MSEC)
	_last_frame = Time.get_ticks_msec()
	# A film is not made in real time, and with no screen nothing is drawn.
	var is_slow := spent > SLOW_MSEC and not Game.manual and DisplayServer.get_name() != "headless"
	_slow_for = maxi(_slow_for + (spent if is_slow else -spent), 0)
	if _slow_for > PATIENCE_MSEC:
		_slow_for = 0
		quality = mini(quality + 1, QUALITIES.size() - 1)
	_apply_quality()


static func _first_quality() -> int:
	var renderer := RenderingServer.get_video_adapter_name()
	if OS.has_feature("web"):
		renderer = str(JavaScriptBridge.eval(RENDERER))
	var is_software := SOFTWARE.any(func(each: String) -> bool: return each in renderer)
	return IN_SOFTWARE if is_software and not Game.manual else 0


static func is_coarsest() -> bool:
	return quality == QUALITIES.size() - 1


func enter(level: KilnLevel) -> void:
	sky = level.look.sky
	var last := Paints.kept(&"kiln_sky")
	if last.get("sky") != sky:
		last.merge({"sky": sky, "mesh": SkyMesh.new(sky).mesh()}, true)
	_dome.mesh = last.mesh
	_air.background_color = Color(sky.horizon)
	_air.fog_light_color = Color(sky.horizon)
	_air.fog_density = sky.fog
	_air.ambient_light_color = Color(sky.ambient)
	_air.ambient_light_energy = sky.ambient_energy * (1 - FILL * 0.7)
	var to_sun := Vector3(sky.sun[0], sky.sun[1], sky.sun[2])
	_fill.basis = Basis.looking_at(-Vector3(-to_sun.z, 1.1, to_sun.x))
	_fill.light_color = Color(sky.ambient)
	_fill.light_energy = sky.ambient_energy * FILL
	_sun.basis = Basis.looking_at(-to_sun)
	_sun.light_color = _added_sunlight(to_sun.y)


## The sky is as far away wherever the eye goes.
func follow(eye: Vector3) -> void:
	_dome.position = eye


## This renderer adds a light that casts shadows after gamma. Gives the colour that lights level ground as it should.
func _added_sunlight(slant: float) -> Color:
	var shade: Color = Color(sky.ambient).srgb_to_linear() * sky.ambient_energy
	var sunny: Color = shade + Color(sky.sunlight).srgb_to_linear() * sky.sun_energy * slant
	var added := Color.WHITE
	for channel: int in 3:
		added[channel] = (pow(sunny[channel], 1 / GAMMA) - pow(shade[channel], 1 / GAMMA)) / pow(slant, 1 / GAMMA)
	return added


func _apply_quality() -> void:
	var viewport := get_viewport()
	var size := viewport.get_visible_rect().size
	if _applied != [quality, size]:
		_applied = [quality, size]
		viewport.scaling_3d_scale = clampf(QUALITIES[quality][0] / maxf(minf(size.x, size.y), 1), 0.25, 1)
		viewport.msaa_3d = QUALITIES[quality][1]
		viewport.anisotropic_filtering_level = Viewport.ANISOTROPY_DISABLED if quality else Viewport.ANISOTROPY_8X
		RenderingServer.directional_shadow_atlas_set_size(QUALITIES[quality][2], true)
