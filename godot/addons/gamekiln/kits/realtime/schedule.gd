class_name KilnSchedule
extends RefCounted
## Who ticks, and in what order: by TickOrder, and then in order of arrival.

const HOOKS: Array[StringName] = [&"_tick", &"_touch", &"_near"]

static var _hooks_by_script: Dictionary[Script, Array] = {}

## Entities with a component that ticks. The rest cost nothing until something comes near.
var movers: Array[Entity] = []
## The movers that are also blocks in the terrain.
var moving_blocks: Array[Entity] = []

var _queues: Array[Array] = [[], [], []]


static func forget_scripts() -> void:
	_hooks_by_script.clear()


func add(entity: Entity) -> void:
	var ticks: bool = false
	for component: Component in entity.components:
		var hooks: Array = _overridden_hooks(component.get_script())
		if hooks.has(&"_tick"):
			_queues[component._tick_order()].append(component)
			ticks = true
		if hooks.has(&"_near"):
			entity.near_listeners.append(component)
		if hooks.has(&"_touch"):
			entity.touch_listeners.append(component)
			entity.watchful = true
	if ticks:
		movers.append(entity)
		if entity.block:
			moving_blocks.append(entity)


func erase(entity: Entity) -> void:
	for component: Component in entity.components:
		if _overridden_hooks(component.get_script()).has(&"_tick"):
			_queues[component._tick_order()].erase(component)
	movers.erase(entity)
	moving_blocks.erase(entity)


func run(order: Component.TickOrder) -> void:
	var components: Array = _queues[order]
	# By index, so that whatever is spawned meanwhile waits for the next tick.
	for index: int in components.size():
		var component: Component = components[index]
		if component.host.alive:
			component._tick(Component.DELTA)


static func _overridden_hooks(script: Script) -> Array:
	if not _hooks_by_script.has(script):
		# The list holds a method once for each script in the chain that declares it, Component included.
		var names: Array[StringName] = []
		for method: Dictionary in script.get_script_method_list():
			names.append(method["name"])
		_hooks_by_script[script] = HOOKS.filter(func(hook: StringName) -> bool: return names.count(hook) > 1)
	return _hooks_by_script[script]
