class_name KilnRules
extends RefCounted
## What a generated rule script extends: the events it can listen to and the actions it can take.
##
## A `target` is an entity's name, for every living one of that kind, or one entity.

const MAX_WAITING: int = 10000

var book: KilnRulebook


## The script registers its rules here, with on(), on_game() and on_timer().
func _listen() -> void:
	pass


func on(kind: String, component: StringName, signal_name: StringName, rule: Callable, path: String) -> void:
	book.listen(kind, component, signal_name, rule, path)


## "ready", which comes whenever a level starts, or one of GameState's signals.
func on_game(signal_name: StringName, rule: Callable, path: String) -> void:
	book.listen_to_game(&"level_started" if signal_name == &"ready" else signal_name, rule, path)


func on_timer(timer_name: String, rule: Callable, path: String) -> void:
	book.listen_to_game(&"timer_finished", rule, path, timer_name)


func get_var(var_name: Variant) -> Variant:
	return KilnValue.of(GameState.vars.get(KilnValue.text(var_name), 0.0))


func count(kind: Variant) -> float:
	return World.count(KilnValue.text(kind))


func random() -> float:
	return World.rng.randf()


## A property of the first target, or null.
func read(target: Variant, component: StringName, property: StringName) -> Variant:
	var found: Array[Node] = _components(target, component)
	return KilnValue.of(found[0].get(property)) if found else null


func add_score(points: Variant) -> void:
	GameState.add_score(int(KilnValue.number(points)))


func add_lives(extra: Variant) -> void:
	GameState.add_lives(int(KilnValue.number(extra)))


func set_var(var_name: Variant, value: Variant) -> void:
	GameState.set_var(KilnValue.text(var_name), KilnValue.of(value))


func add_var(var_name: Variant, delta: Variant) -> void:
	set_var(var_name, KilnValue.add(KilnValue.number(get_var(var_name)), KilnValue.number(delta)))


func win() -> void:
	Game.win()


func lose() -> void:
	Game.lose()


func restart() -> void:
	Game.restart()


func next_level() -> void:
	Game.next_level()


func goto_level(level: Variant) -> void:
	Game.goto_level(KilnValue.text(level))


func spawn(kind: Variant, event: KilnEvent) -> void:
	World.spawn_near(KilnValue.text(kind), event.position, event.path)


func spawn_at(kind: Variant, column: Variant, row: Variant) -> void:
	World.spawn_in_cell(KilnValue.text(kind), int(KilnValue.number(column)), int(KilnValue.number(row)), book.path)


func destroy(target: Variant) -> void:
	World.destroy(target)


func shake(amount: Variant) -> void:
	Game.shake_requested.emit(clampf(KilnValue.number(amount), 0.0, 1.0))


func freeze(seconds: Variant) -> void:
	Game.hit_stop(KilnValue.number(seconds))


func sound(sound_name: Variant) -> void:
	Game.sound_requested.emit(KilnValue.text(sound_name))


func message(text: Variant, seconds: Variant = 0.0) -> void:
	Game.message_requested.emit(KilnValue.text(text), maxf(KilnValue.number(seconds), 0.0))


## Await this. The rest of the rule is dropped if the level ends first.
func wait(seconds: Variant) -> Signal:
	if Game.clock.waiting >= MAX_WAITING:
		Game.halt(book.path, "%d rules are waiting at once." % MAX_WAITING, KilnRulebook.LOOP_HINT)
	return Game.clock.after(KilnValue.number(seconds))


func start_timer(timer_name: Variant, seconds: Variant, repeat: Variant = false) -> void:
	Game.clock.start_timer(KilnValue.text(timer_name), KilnValue.number(seconds), KilnValue.truthy(repeat))


func stop_timer(timer_name: Variant) -> void:
	Game.clock.timers.erase(KilnValue.text(timer_name))


## Calls a component's method on every target.
func invoke(target: Variant, component: StringName, method: StringName, arguments: Array) -> void:
	for found: Node in _components(target, component):
		found.callv(method, _as_arguments(found, method, arguments))


## Sets a parameter on every target, within the parameter's range or choices.
func set_param(target: Variant, component: StringName, parameter: StringName, value: Variant) -> void:
	for found: Node in _components(target, component):
		found.set(parameter, _as_parameter(found, parameter, value))
		World.parameter_set(found, parameter)


func _components(target: Variant, component: StringName) -> Array[Node]:
	var found: Array[Node] = []
	for entity: Node in World.targets(target):
		if entity.component(component):
			found.append(entity.component(component))
	return found


func _as_arguments(component: Node, method: StringName, values: Array) -> Array:
	var converted: Array = []
	if values:
		for description: Dictionary in component.get_script().get_script_method_list():
			if description["name"] == method:
				for index: int in mini(values.size(), description["args"].size()):
					converted.append(KilnValue.to_type(values[index], description["args"][index]["type"]))
				break
	return converted


func _as_parameter(component: Node, parameter: StringName, value: Variant) -> Variant:
	for description: Dictionary in component.get_script().get_script_property_list():
		if description["name"] != parameter:
			continue
		var hints: PackedStringArray = description["hint_string"].split(",")
		var converted: Variant = KilnValue.to_type(value, description["type"])
		if description["hint"] == PROPERTY_HINT_RANGE:
			return type_convert(clampf(converted, float(hints[0]), float(hints[1])), description["type"])
		if description["hint"] == PROPERTY_HINT_ENUM and converted is String and not hints.has(converted):
			break
		return converted
	return component.get(parameter)
