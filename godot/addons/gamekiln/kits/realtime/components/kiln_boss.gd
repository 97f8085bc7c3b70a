class_name KilnBoss
extends Component
## A Boss, but for how far it sees.
## @internal

## The player came in sight, or hurt it.
signal woke
## Its health fell to the next threshold. @audit defeat
signal phase_changed(phase: int)

## The speed parameter of each component that moves things.
const SPEEDS: Dictionary[StringName, StringName] = {
	&"PlatformerMovement": &"max_speed", &"TopDownMovement": &"max_speed", &"Movement": &"max_speed", &"FlyingAI": &"speed"
}

## The name on its health bar. If empty, the entity's. @audit shown
@export var title: String = ""
## The shares of full health at which phases 2, 3 and so on begin. @audit
@export var thresholds: PackedFloat32Array = PackedFloat32Array([0.66, 0.33])
## Multiplies its speed in each new phase. @audit
@export_range(0.1, 5, 0.01) var speed_up: float = 1.25
## Multiplies its Weapon's fire rate in each new phase. @audit
@export_range(0.1, 5, 0.01) var fire_rate_up: float = 1.3

## The phase that it is in, from 1.
var phase: int = 1
## Whether the fight has begun.
var is_awake: bool = false

var _health: Health


func _setup() -> void:
	_health = sibling(&"Health")
	_health.damaged.connect(_on_damaged)


func _save() -> Dictionary:
	return {"phase": phase}


func _load(saved: Dictionary) -> void:
	while phase < mini(saved["phase"], thresholds.size() + 1):
		_next_phase()


func _wake() -> void:
	is_awake = true
	World.happened.emit(&"boss_woke", host, {"title": title if title else host.kind.capitalize()})
	woke.emit()


func _on_damaged(_amount: int) -> void:
	if not is_awake:
		_wake()
	var due: int = 1
	for threshold: float in thresholds:
		if _health.current <= threshold * _health.max_health + 1e-4:
			due += 1
	while phase < due and _health.current > 0:
		_next_phase()
		World.happened.emit(&"boss_phase", host, {"phase": phase})
		phase_changed.emit(phase)


func _next_phase() -> void:
	phase += 1
	for mover: StringName in SPEEDS:
		_multiply(mover, SPEEDS[mover], speed_up)
	_multiply(&"Weapon", &"fire_rate", fire_rate_up)


func _multiply(component_name: StringName, parameter: StringName, factor: float) -> void:
	var component: Component = sibling(component_name)
	if component:
		component.set(parameter, component.get(parameter) * factor)
		component._retune()


func _wake_within(radius: float) -> void:
	var foe: Entity = World.nearest_foe(host, radius)
	if foe and World.sees(host, foe):
		_wake()
