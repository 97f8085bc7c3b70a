class_name KilnWalker
extends Component
## What the AIs that walk share: looking where they put their feet.
## @body character
## @team enemy
## @internal

## Ticks between looks at the ground, and for the player. A crowd spreads these over the ticks.
const LOOK_EVERY: int = 6
## It walks down no more than this.
const SAFE_DROP: float = 1.0


func _is_time_to_look() -> bool:
	return (World.ticks + host.id) % LOOK_EVERY == 0 or World.ticks == 1


## Whether there is a floor as far that way as it could go before it has looked again and stopped.
func _has_floor(way: Vector2) -> bool:
	var ahead := way.normalized() * (host.motion.shape.x + host.velocity.length() * DELTA * (LOOK_EVERY + 4))
	var from := host.centre() + Vector3(ahead.x, 0, ahead.y)
	if not host.motion.on_floor or World.space.ray(host.centre(), from) < 1.0:
		return true
	return World.space.floor_under(from, host.size.y / 2.0 + SAFE_DROP) > -INF


func _has_bumped() -> bool:
	return host.motion.events & KilnMotion.Event.BUMPED != 0
