class_name KilnRulebook
extends RefCounted
## Connects the rules of the level in play to their events, and stops them if they set one another off for ever.

const MAX_DEPTH: int = 64
const MAX_FIRINGS_PER_TICK: int = 20000
const LOOP_HINT: String = "One of its actions causes the event that it listens for. Add an 'if' that ends the loop."

## The place in the graph of the rule that ran last.
var path: String = "rules"
## How many rules are running, one inside the other.
var depth: int = 0
var firings: int = 0
## While true, events set off no rules.
var muted: bool = false
var listens_to_input: bool = false

var _scripts: Array[KilnRules] = []
var _listeners: Dictionary[String, Array] = {}
## What is left of a rule after each of its waits, by path and wait: `run`, `path`, `wait`, `on`, `wording`.
var _parts: Dictionary[String, Dictionary] = {}
var _presses: Array = []
var _game_connections: Array[Array] = []


func _init(script_paths: PackedStringArray) -> void:
	for script_path: String in script_paths:
		if script_path:
			var rules: KilnRules = load(script_path).new()
			_scripts.append(rules)
			rules.book = self
			rules._listen()
	for kind: String in _listeners:
		for entity: Node in World.targets(kind):
			_connect_entity(entity)
	if _listeners:
		_connect_game(World.entity_added, _connect_entity)


func close() -> void:
	muted = true
	for connection: Array in _game_connections:
		connection[0].disconnect(connection[1])
	for rules: KilnRules in _scripts:
		rules.book = null
	_game_connections.clear()
	_listeners.clear()
	_parts.clear()
	_scripts.clear()


## With `only`, the rule runs only for the placement of that name.
func listen(
	kind: String, component: StringName, signal_name: StringName, rule: Callable, rule_path: String, only: String = ""
) -> void:
	_listeners.get_or_add(kind, []).append([component, signal_name, rule, rule_path, only])


## With `only`, the rule runs only when that is the signal's first argument.
func listen_to_game(signal_name: StringName, rule: Callable, rule_path: String, only: Variant = null) -> void:
	var relay: Callable = _relay(GameState, signal_name, null, rule, rule_path)
	var filtered: Callable = func(...values: Array) -> void:
		if only == null or values[0] == only:
			relay.callv(values)
	_connect_game(Signal(GameState, signal_name), filtered)
	listens_to_input = listens_to_input or signal_name.begins_with("action_") or signal_name.begins_with("pointer_")
	if signal_name == &"action_pressed":
		_presses.append(only)


## Whether a press of the action sets a rule off.
func listens_for(action: String) -> bool:
	return action in _presses


func add_part(part: Dictionary) -> void:
	_parts[part["path"] + " " + part["wait"]] = part


func resume(part: String, event: KilnEvent) -> void:
	if _parts.has(part):
		path = event.path
		_parts[part]["run"].call(event)


## The rules that are waiting, as plain values.
func take() -> Dictionary:
	var waits: Array = []
	for each: Array in Game.clock.waits():
		var saved: Dictionary = _parts[each[1]].merged({"ticks": each[0], "event": each[2].take()})
		saved.erase("run")
		waits.append(saved)
	return {"waits": waits, "wordings": _parts.values().map(func(part: Dictionary) -> String: return part["wording"])}


## Puts the saved waits in place of those that began with the level. One of those stays only if its rule is new.
func restore(saved: Dictionary) -> void:
	var fresh: Array[Array] = Game.clock.waits()
	var resumed: Dictionary[String, bool] = {}
	Game.clock.cancel()
	for wait: Dictionary in saved["waits"]:
		var key: String = _part_like(wait, saved["wordings"])
		if key:
			resumed[_parts[key]["path"]] = true
			Game.clock.wait(wait["ticks"], key, KilnEvent.restore(wait["event"], _parts[key]["path"]))
	for each: Array in fresh:
		if not resumed.has(each[2].path) and not saved["wordings"].has(_parts[each[1]]["wording"]):
			Game.clock.wait(each[0], each[1], each[2])


## The same wait of the rule with the same wording, wherever that now stands. Failing that, of the rule that was edited:
## the one in the same place, on the same event, whose wording is new.
func _part_like(wait: Dictionary, old_wordings: Array) -> String:
	var in_place: String = wait["path"] + " " + wait["wait"]
	for key: String in ([in_place] if _parts.has(in_place) else []) + _parts.keys():
		if _parts[key]["wording"] == wait["wording"] and _parts[key]["wait"] == wait["wait"]:
			return key
	var edited: Dictionary = _parts.get(in_place, {})
	return in_place if edited and edited["on"] == wait["on"] and not old_wordings.has(edited["wording"]) else ""


func _connect_game(source: Signal, handler: Callable) -> void:
	source.connect(handler)
	_game_connections.append([source, handler])


func _connect_entity(entity: Node) -> void:
	for listener: Array in _listeners.get(entity.kind, []):
		var component: Node = entity.component(listener[0])
		if component and (not listener[4] or listener[4] == entity.get(&"placement_name")):
			component.connect(listener[1], _relay(component, listener[1], entity, listener[2], listener[3]))


func _relay(emitter: Node, signal_name: StringName, source: Node, rule: Callable, rule_path: String) -> Callable:
	var script: Script = emitter.get_script()
	return func(...values: Array) -> void: _fire(rule, KilnEvent.new(source, script, signal_name, values, rule_path))


func _fire(rule: Callable, event: KilnEvent) -> void:
	if muted or Game.halted:
		return
	firings += 1
	if depth >= MAX_DEPTH or firings > MAX_FIRINGS_PER_TICK:
		Game.halt(event.path, "This rule keeps setting itself off.", LOOP_HINT)
		return
	var outer: String = path
	path = event.path
	depth += 1
	rule.call(event)
	depth -= 1
	if depth > 0:
		path = outer
