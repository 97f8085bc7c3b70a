class_name CrumblingPlatform
extends Component
## Gives way soon after the player steps on it.
## @body static
## @hanging
## @traversal crumble delay=delay respawn=respawn_time oneway=one_way
## @audit

## It gave way. @audit touch
signal crumbled
## It came back.
signal restored

## Seconds from the first step until it gives way. @audit
@export_range(0, 10, 0.01) var delay: float = 0.5
## Seconds until it comes back. With zero it stays away until the player respawns. @audit
@export_range(0, 60, 0.01) var respawn_time: float = 2.5
## Whether it can be jumped through from below. @audit
@export var one_way: bool = false

## Whether it can be stood on.
var is_solid: bool = true
## The value of World.ticks at which it will give way, or -1. @internal
var falls_at: int = -1

var _returns_at: int = 0


func _setup() -> void:
	_retune()


func _retune() -> void:
	if host.block:
		host.block.kind = KilnBlock.Kind.ONEWAY if one_way else KilnBlock.Kind.SOLID


func _tick(_delta: float) -> void:
	if falls_at >= 0 and World.ticks >= falls_at:
		falls_at = -1
		_returns_at = World.ticks + to_ticks(respawn_time)
		_become(false)
		crumbled.emit()
	elif not is_solid and _is_due() and not World.players.any(_is_inside):
		_become(true)
		restored.emit()


func _near(other: Entity) -> void:
	var gap: Vector2 = (host.position - other.position) - Vector2(0, (host.size.y + other.size.y) / 2.0)
	if other.player_number and other.motion.on_floor and absf(gap.y) < 0.5:
		if absf(gap.x) < (host.size.x + other.size.x) / 2.0:
			crumble()


func _save() -> Dictionary:
	return {"solid": is_solid, "falls_at": falls_at, "returns_at": _returns_at}


func _load(saved: Dictionary) -> void:
	falls_at = saved["falls_at"]
	_returns_at = saved["returns_at"]
	_become(saved["solid"])


## Starts it crumbling, as a step would. @audit
func crumble() -> void:
	if is_solid and falls_at < 0:
		falls_at = World.ticks + to_ticks(delay)
		World.happened.emit(&"crumbling", host, {"seconds": delay})


func _is_due() -> bool:
	return World.ticks >= _returns_at if respawn_time > 0.0 else World.players.any(_is_dead)


func _is_dead(player: Entity) -> bool:
	return not player.alive


func _is_inside(player: Entity) -> bool:
	return player.alive and host.rect().intersects(player.rect())


func _become(solid: bool) -> void:
	is_solid = solid
	World.set_solid(host, solid)
