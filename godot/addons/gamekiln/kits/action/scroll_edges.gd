extends RefCounted
## What the edges of a scrolling view do to the player.

## Where the player can climb or fall, the view keeps this share of its length ahead, and has no wall there.
const LEAD: float = 0.3


static func hold(player: Entity, scroll: KilnScroll) -> void:
	var half: float = player.motion.half[scroll.axis]
	if scroll.edge == "carry":
		_shove(player, scroll.step)
	if Game.main.side_view and scroll.axis == Vector2.AXIS_Y:
		scroll.shift(maxf(scroll.frame.size.y * LEAD - scroll.ahead(player.position), 0.0))
	elif scroll.ahead(player.position) < half:
		_stop(player, -scroll.direction, half - scroll.ahead(player.position), scroll)
	if scroll.edge != "kill" and scroll.behind(player.position) < half:
		_stop(player, scroll.direction, half - scroll.behind(player.position), scroll)
	# One who is pushed against a wall stays there while the view goes on.
	if scroll.behind(player.position) < -half:
		player.die("scroll")


static func _stop(player: Entity, inward: Vector2, depth: float, scroll: KilnScroll) -> void:
	var outward_speed: float = maxf(-player.velocity.dot(inward), 0.0)
	_shove(player, inward * minf(depth, outward_speed / 60.0 + scroll.speed + World.terrain.tile_size / 4.0))
	# Running against the leading edge, the player keeps its pace.
	player.velocity += inward * maxf(outward_speed - maxf(-scroll.step.dot(inward), 0.0) * 60.0, 0.0)


## In steps too short to pass through a wall.
static func _shove(player: Entity, by: Vector2) -> void:
	var steps: int = ceili(by.length() / 2.0)
	for _step: int in steps:
		if not World.terrain.is_free(player.position + by / steps, player.motion.half):
			break
		player.position += by / steps
	player.motion.position = player.position
	World.contacts.refile(player)
