class_name KilnAngles
extends RefCounted
## Trigonometry for game logic. Platforms disagree on the last bit of a sine, so results are rounded well above it.
## @api_name KilnAngles

const STEPS: float = 65536.0


## The unit vector at this angle in radians. Unlike sin() and cos(), it is the same on every machine. @api
static func direction(radians: float) -> Vector2:
	return Vector2(roundf(cos(radians) * STEPS), roundf(sin(radians) * STEPS)) / STEPS


static func rotated(vector: Vector2, radians: float) -> Vector2:
	var turn: Vector2 = direction(radians)
	return vector * turn.x - vector.orthogonal() * turn.y
