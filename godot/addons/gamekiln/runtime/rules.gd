# gdlint: disable=max-public-methods
class_name KilnRules
extends RefCounted
## What a generated rule script extends: the events it can listen to and the actions it can take.
##
## A `target` is one entity, or the name of a kind, a tag or a placement, for every living one that has it.

const MAX_WAITING: int = 10000

var book: KilnRulebook


## The script registers its rules here, with on(), on_game() and on_timer().
func _listen() -> void:
	pass


## With `only`, the rule is for the placement of that name alone.
func on(
	kind: String, component: StringName, signal_name: StringName, rule: Callable, path: String, only: String = ""
) -> void:
	book.listen(kind, component, signal_name, rule, path, only)


## "ready", which comes whenever a level starts, or one of GameState's signals, with `only` as its first argument.
func on_game(signal_name: StringName, rule: Callable, path: String, only: Variant = null) -> void:
	book.listen_to_game(&"level_started" if signal_name == &"ready" else signal_name, rule, path, only)


func on_timer(timer_name: String, rule: Callable, path: String) -> void:
	book.listen_to_game(&"timer_finished", rule, path, timer_name)


## Registers what follows one of a rule's waits. `event` and `wording` find the rule again in another build.
func after_wait(path: String, which: String, event: String, wording: String, rest: Callable) -> void:
	book.add_part({"path": path, "wait": which, "on": event, "wording": wording, "run": rest})


func get_var(var_name: Variant) -> Variant:
	return KilnValue.of(GameState.vars.get(KilnValue.text(var_name), 0.0))


func count(kind: Variant) -> float:
	return World.count(KilnValue.text(kind))


func random() -> float:
	return World.rng.randf()


## Both ends are included.
func random_whole(one: Variant, other: Variant) -> float:
	var ends: Array[float] = [floorf(KilnValue.number(one)), floorf(KilnValue.number(other))]
	return ends.min() + _draw(absf(ends[0] - ends[1]) + 1.0)


func pick(list: Variant) -> Variant:
	return KilnTables.entry(list, _draw(length(list)))


func length(list: Variant) -> float:
	return list.size() if list is Array else 0


func held(kind: Variant) -> float:
	return GameState.items.get(KilnValue.text(kind), 0)


func is_held(action: Variant, player: Variant = 1) -> bool:
	return Game.frame.of_player(int(KilnValue.number(player))).held(KilnValue.text(action))


func pointer(part: String) -> Variant:
	var now: KilnPointer = Game.frame.pointer
	match part:
		"x", "y":
			return now.position[part]
		"column", "row":
			return float(now.cell.x if part == "column" else now.cell.y)
	return now.get(part)


func terrain(column: Variant, row: Variant) -> String:
	return World.get(&"terrain").kind_at(floori(KilnValue.number(column)), floori(KilnValue.number(row)))


func is_a(target: Variant, group: Variant) -> bool:
	var found: Array = World.targets(target)
	return not found.is_empty() and World.is_a(found[0], KilnValue.text(group))


func coordinate(target: Variant, axis: String) -> Variant:
	var found: Array = World.targets(target)
	return World.coordinate(found[0], axis) if found else null


## Between the nearest two. With nothing on one side it is the largest number, so that nothing is near what is gone.
func distance(target: Variant, other: Variant) -> float:
	var nearest: float = KilnValue.LIMIT
	var others: Array = World.targets(other)
	for one: Node in World.targets(target):
		for each: Node in others:
			if one != each:
				nearest = minf(nearest, World.distance(one, each))
	return nearest


## From the first target that has the variable, or null.
func get_entity_var(target: Variant, var_name: String) -> Variant:
	var found: Array = _having(target, var_name)
	return KilnValue.of(found[0].vars[var_name]) if found else null


## A property of the first target, or null.
func read(target: Variant, component: StringName, property: StringName) -> Variant:
	var found: Array[Node] = _components(target, component)
	return KilnValue.of(found[0].get(property)) if found else null


func add_score(points: Variant) -> void:
	GameState.add_score(int(KilnValue.number(points)))


func add_lives(extra: Variant) -> void:
	GameState.add_lives(int(KilnValue.number(extra)))


func add_item(kind: Variant, amount: Variant) -> void:
	if KilnValue.text(kind) and int(KilnValue.number(amount)) != 0:
		GameState.add_items(KilnValue.text(kind), int(KilnValue.number(amount)))


func set_entity_var(target: Variant, var_name: String, value: Variant) -> void:
	for entity: Node in _having(target, var_name):
		entity.vars[var_name] = KilnValue.of(value)


func add_entity_var(target: Variant, var_name: String, delta: Variant) -> void:
	for entity: Node in _having(target, var_name):
		entity.vars[var_name] = KilnValue.add(KilnValue.number(entity.vars[var_name]), KilnValue.number(delta))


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


func open_menu(menu: Variant) -> void:
	Game.menus.open(KilnValue.text(menu), book.path)


func next_level() -> void:
	Game.next_level()


func goto_level(level: Variant, entry: Variant = "") -> void:
	Game.goto_level(KilnValue.text(level), KilnValue.text(entry))


func spawn(kind: Variant, event: KilnEvent) -> void:
	if _can_spawn(KilnValue.text(kind)):
		World.spawn_near(KilnValue.text(kind), event.position, event.path)


func spawn_at(kind: Variant, column: Variant, row: Variant) -> void:
	if _can_spawn(KilnValue.text(kind)):
		World.spawn_in_cell(KilnValue.text(kind), int(KilnValue.number(column)), int(KilnValue.number(row)), book.path)


func destroy(target: Variant) -> void:
	World.destroy(target)


func teleport(target: Variant, column: Variant, row: Variant) -> void:
	for entity: Node in World.targets(target):
		World.move_to_cell(entity, int(KilnValue.number(column)), int(KilnValue.number(row)))


## To the first of the others that is not the target itself.
func teleport_to(target: Variant, other: Variant) -> void:
	var others: Array = World.targets(other)
	for entity: Node in World.targets(target):
		var index: int = others.find_custom(func(each: Node) -> bool: return each != entity)
		if index >= 0:
			World.move_to_entity(entity, others[index])


## A name that was worked out in play may be empty, which stands for nothing.
func set_terrain(column: Variant, row: Variant, kind: Variant) -> void:
	if KilnValue.text(kind):
		var cell: Vector2i = Vector2i(floori(KilnValue.number(column)), floori(KilnValue.number(row)))
		World.get(&"terrain").set_kind(cell.x, cell.y, KilnValue.text(kind), book.path)


func shake(amount: Variant) -> void:
	Game.shake_requested.emit(clampf(KilnValue.number(amount), 0.0, 1.0))


func freeze(seconds: Variant) -> void:
	Game.hit_stop(KilnValue.number(seconds))


func sound(sound_name: Variant) -> void:
	Game.sound_requested.emit(KilnValue.text(sound_name))


func message(text: Variant, seconds: Variant = 0.0) -> void:
	Game.message_requested.emit(KilnValue.text(text), maxf(KilnValue.number(seconds), 0.0))


## Goes on with what after_wait() registered under this path and name, unless the level ends first.
func wait(seconds: Variant, path: String, which: String, event: KilnEvent) -> void:
	if Game.clock.waiting >= MAX_WAITING:
		Game.halt(book.path, "%d rules are waiting at once." % MAX_WAITING, KilnRulebook.LOOP_HINT)
	Game.clock.wait(KilnClock.ticks_in(KilnValue.number(seconds)), path + " " + which, event)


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


## A whole number below `options`.
func _draw(options: float) -> float:
	return minf(floorf(random() * options), options - 1.0)


## A name that was worked out in play may be empty, which stands for nothing.
func _can_spawn(kind: String) -> bool:
	var is_player: bool = kind != "" and kind in [Game.main.player, Game.main.second_player]
	if is_player:
		Game.halt(book.path, "There can be only one %s." % kind, "The player respawns by itself while lives remain.")
	return kind != "" and not is_player


func _having(target: Variant, var_name: String) -> Array:
	return World.targets(target).filter(func(entity: Node) -> bool: return entity.vars.has(var_name))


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
