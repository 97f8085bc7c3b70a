extends RefCounted
## Makes a theme's sky as one unlit mesh round the origin: the dome, stars, sun, far hills and clouds.
##
## A mesh costs a browser that draws in software far less than a sky shader, and a screenshot can paint it.

const Shapes := preload("shapes.gd")
const RADIUS := 420.0
const SIDES := 16
## Degrees above the horizon, and how far the colour has gone from the horizon's to that of the top or the ground.
const BANDS: Array[Vector2] = [
	Vector2(-90, 1),
	Vector2(-35, 0.95),
	Vector2(-14, 0.55),
	Vector2(-3, 0),
	Vector2(1, 0),
	Vector2(8, 0.38),
	Vector2(18, 0.68),
	Vector2(38, 0.92),
	Vector2(90, 1),
]
const STARS := 220
const CLOUDS := 16
const HILL_POINTS := 72

var _sky: Dictionary
var _shape := Shapes.new()
var _dice := RandomNumberGenerator.new()
var _horizon: Color


func _init(sky: Dictionary) -> void:
	_sky = sky
	_horizon = Color(sky.horizon)
	_dice.seed = 7


func mesh() -> ArrayMesh:
	for band: int in BANDS.size() - 1:
		var low := BANDS[band].x
		var high := BANDS[band + 1].x
		for side: int in SIDES:
			_wall(TAU * side / SIDES, TAU * (side + 1) / SIDES, [low, high, high, low], 1.0, _air(low), _air(high))
	for star: int in STARS if _sky.stars else 0:
		var height := rad_to_deg(asin(_dice.randf_range(0.08 if _sky.hills else -1.0, 1)))
		var color := _air(height).lerp(Color(_sky.stars), _dice.randf_range(0.35, 1))
		_spot(_dice.randf() * TAU, height, _dice.randf_range(0.1, 0.24), 0.95, 4, color, color)
	if _sky.disc:
		_add_disc()
	if _sky.hills:
		_add_hills(0.8, 7.0, 0.45)
		_add_hills(0.76, 3.8, 0.8)
	for cloud: int in CLOUDS if _sky.clouds else 0:
		_add_cloud(
			TAU * (cloud + _dice.randf()) / CLOUDS, [8.0, 19.0, 12.0, 30.0][cloud % 4] + _dice.randf_range(-2, 2)
		)
	return _shape.mesh()


static func _point(around: float, degrees_up: float, far: float) -> Vector3:
	return Vector3.BACK.rotated(Vector3.LEFT, deg_to_rad(degrees_up)).rotated(Vector3.UP, around) * RADIUS * far


func _air(degrees_up: float) -> Color:
	var band := maxi(BANDS.find_custom(func(each: Vector2) -> bool: return each.x >= degrees_up), 1)
	var share := remap(degrees_up, BANDS[band - 1].x, BANDS[band].x, BANDS[band - 1].y, BANDS[band].y)
	return _horizon.lerp(Color(_sky.top if degrees_up > 0 else _sky.ground), share)


## A piece that faces the origin. `heights` are in degrees: its foot and top at `from`, then its top and foot at `to`.
func _wall(from: float, to: float, heights: Array[float], far: float, foot: Color, top: Color) -> void:
	var corners: Array[Vector3] = []
	for corner: int in [3, 2, 1, 0]:
		corners.append(_point(from if corner < 2 else to, heights[corner], far))
	_shape.quad(corners, [foot, top, top, foot])


func _spot(around: float, height: float, degrees: float, far: float, sides: int, middle: Color, rim: Color) -> void:
	var centre := _point(around, height, far)
	var edge := centre.cross(Vector3.UP).normalized() * centre.length() * deg_to_rad(degrees)
	for side: int in sides:
		var one := centre + edge.rotated(centre.normalized(), TAU * side / sides)
		var next := centre + edge.rotated(centre.normalized(), TAU * (side + 1) / sides)
		_shape.triangle([centre, one, next], [middle, rim, rim])


func _add_disc() -> void:
	var around := atan2(_sky.sun[0], _sky.sun[2])
	var height := rad_to_deg(asin(_sky.sun[1]))
	var color := Color(_sky.disc)
	_spot(around, height, 9, 0.92, 24, _air(height).lerp(color, 0.6), _air(height))
	_spot(around, height, 3.4, 0.9, 24, color, color)


## A ring of them, at most `degrees` high, whose feet are lost in the haze.
func _add_hills(far: float, degrees: float, strength: float) -> void:
	var heights: Array[float] = []
	var phase := _dice.randf() * TAU
	for point: int in HILL_POINTS:
		var around := TAU * point / HILL_POINTS
		var rolling := 0.55 + 0.25 * sin(around * 5 + phase) + 0.2 * sin(around * 11 + 2 * phase)
		var jagged: float = _dice.randf_range(0.15, 0.55) * (1 if point % 2 else -0.4)
		heights.append(degrees * maxf(rolling + jagged * _sky.peaks, 0.1))
	for point: int in HILL_POINTS:
		var next := heights[(point + 1) % HILL_POINTS]
		var color := _horizon.lerp(
			Color(_sky.hills), strength * (1.0 if next > heights[point] else 1 - 0.18 * _sky.peaks)
		)
		_wall(
			TAU * point / HILL_POINTS,
			TAU * (point + 1) / HILL_POINTS,
			[-3, heights[point], next, -3],
			far,
			_horizon,
			color
		)


## Half discs side by side on a flat base.
func _add_cloud(around: float, height: float) -> void:
	var size := _dice.randf_range(1.6, 3.0)
	var top := _air(height).lerp(Color(_sky.clouds), 0.95)
	var base := _air(height).lerp(Color(_sky.clouds), 0.55)
	var far := _dice.randf_range(0.82, 0.88)
	for puff: int in 4:
		var radius: float = size * [0.55, 1.0, 0.8, 0.45][puff] * _dice.randf_range(0.85, 1.15)
		var middle := around + deg_to_rad((puff - 1.5) * size * 1.35)
		for step: int in 8:
			var one := Vector2.from_angle(PI * (8 - step) / 8) * Vector2(deg_to_rad(radius) * 1.6, radius)
			var next := Vector2.from_angle(PI * (7 - step) / 8) * Vector2(deg_to_rad(radius) * 1.6, radius)
			var corners: Array[Vector3] = [_point(middle, height, far)]
			corners.append_array(
				[_point(middle + next.x, height + next.y, far), _point(middle + one.x, height + one.y, far)]
			)
			_shape.triangle(corners, [base, base.lerp(top, next.y / size), base.lerp(top, one.y / size)])
		far -= 0.003
