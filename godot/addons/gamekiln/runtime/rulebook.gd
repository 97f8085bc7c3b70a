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

var _scripts: Array[KilnRules] = []
var _listeners: Dictionary[String, Array] = {}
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
	_scripts.clear()


func listen(kind: String, component: StringName, signal_name: StringName, rule: Callable, rule_path: String) -> void:
	_listeners.get_or_add(kind, []).append([component, signal_name, rule, rule_path])


## With `only`, the rule runs only when that is the signal's first argument.
func listen_to_game(signal_name: StringName, rule: Callable, rule_path: String, only: Variant = null) -> void:
	var relay: Callable = _relay(GameState, signal_name, null, rule, rule_path)
	var filtered: Callable = func(...values: Array) -> void:
		if only == null or values[0] == only:
			relay.callv(values)
	_connect_game(Signal(GameState, signal_name), filtered)


func _connect_game(source: Signal, handler: Callable) -> void:
	source.connect(handler)
	_game_connections.append([source, handler])


func _connect_entity(entity: Node) -> void:
	for listener: Array in _listeners.get(entity.kind, []):
		var component: Node = entity.component(listener[0])
		if component:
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
