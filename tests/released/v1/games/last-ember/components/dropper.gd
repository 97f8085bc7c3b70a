extends Component
## Hangs from the ceiling, trembles when the player comes under it, falls, and grows back.
## @body area
## @needs Juice
## @team enemy
## @hanging

## It hit the ground.
signal shattered

enum State { HANGING, TREMBLING, FALLING, GONE }

const OUT_OF_SIGHT: Vector2 = Vector2(0, -2000)

## It lets go when the player is this close sideways. With zero it waits for drop().
@export_range(0, 300) var alarm_distance: float = 56.0
## Seconds of trembling before it falls.
@export_range(0.1, 3, 0.05) var warning: float = 0.5
## Seconds until it has grown back.
@export_range(0.1, 30, 0.1) var regrow_time: float = 2.5

var _state: State = State.HANGING
var _seconds: float = 0.0
var _home: Vector2


func _setup() -> void:
	_home = host.position


func _tick(delta: float) -> void:
	_seconds += delta
	if _state == State.HANGING and _has_player_below():
		drop()
	elif _state == State.TREMBLING and _seconds >= warning:
		_enter(State.FALLING)
	elif _state == State.FALLING:
		_fall(delta)
	elif _state == State.GONE and _seconds >= regrow_time:
		host.teleport(_home)
		_enter(State.HANGING)


## Makes it tremble and fall, if it is hanging.
func drop() -> void:
	if _state == State.HANGING:
		sibling("Juice").tremble(warning)
		_enter(State.TREMBLING)


func _has_player_below() -> bool:
	var offset: Vector2 = World.player.position - _home
	var is_near: bool = absf(offset.x) < alarm_distance and offset.y > 0.0
	return is_near and World.terrain.line_is_clear(_home, World.player.position)


func _fall(delta: float) -> void:
	host.velocity.y += World.terrain.gravity * delta
	host.position += host.velocity * delta
	if World.terrain.supports(host.position) or not World.bounds.has_point(host.position):
		sibling("Juice").burst()
		shattered.emit()
		host.velocity = Vector2.ZERO
		host.teleport(_home + OUT_OF_SIGHT)
		_enter(State.GONE)


func _enter(state: State) -> void:
	_state = state
	_seconds = 0.0
