extends Node
## What a test case extends: it sets up a small game, presses buttons, and states what it expects.

const Scenes: GDScript = preload("res://tests/scenes.gd")

const HERO: Dictionary = {
	"as": "P",
	"team": "player",
	"shape": "capsule",
	"size": Vector2(20, 30),
	"PlayerInput": {},
	"PlatformerMovement": {},
	"Health": {},
	"Hurtbox": {},
}
const ROAMER: Dictionary = {
	"as": "P", "team": "player", "shape": "circle", "PlayerInput": {}, "TopDownMovement": {}, "Health": {}, "Hurtbox": {}
}
const BULLET: Dictionary = {"body": "area", "shape": "circle", "size": Vector2(8, 8), "Projectile": {}, "Hitbox": {}}
const COIN: Dictionary = {"as": "c", "body": "area", "size": Vector2(14, 14), "Collectible": {}}
const SPIKES: Dictionary = {"as": "^", "body": "area", "team": "enemy", "size": Vector2(30, 14), "Hitbox": {}}
const DOOR: Dictionary = {"as": "D", "body": "static", "size": Vector2(24, 64), "Gate": {}}
const DUMMY: Dictionary = {"as": "d", "team": "enemy", "Health": {"invincibility_time": 0}, "Hurtbox": {}}

var failures: int = 0
## What is held down. It stays held until changed.
var pad: KilnInputFrame = KilnInputFrame.new()
## Everything that World.happened sent: the details of each, by kind.
var events: Dictionary = {}
var player: Entity:
	get:
		return World.player

var _scenes: Scenes = Scenes.new()
var _main: KilnMain


class Pad:
	extends KilnInputSource
	var held: KilnInputFrame

	func fill(frame: KilnInputFrame) -> void:
		frame.unpack(held.pack())
		held.choice = -1


func _ready() -> void:
	World.happened.connect(_note)


## A copy of an entity with more components or other parameters.
static func but(description: Dictionary, changes: Dictionary) -> Dictionary:
	return description.merged(changes, true)


## A floor with one row on it, under open air.
static func strip(row: String, air: int = 8) -> Array:
	var rows: Array = []
	rows.resize(air)
	rows.fill(".".repeat(row.length()))
	return rows + [row, "#".repeat(row.length())]


## Starts a game and plays two ticks, so that everything has found the floor. `maps` is rows, or rows by level name.
## `rules` is the body of a rule script's _listen(), then its other functions.
func play(maps: Variant, cast: Dictionary = {}, rules: String = "") -> void:
	open(maps, cast, rules)
	Game.new_run()
	run(2)


## Opens a game at its title, in place of any that is open.
func open(maps: Variant, cast: Dictionary = {}, rules: String = "") -> void:
	if _main:
		_main.free()
	var all: Dictionary = cast.merged({"Player": HERO})
	var side_view: bool = not all["Player"].has("TopDownMovement")
	_main = _scenes.build(maps if maps is Dictionary else {"main": maps}, all, rules, side_view)
	add_child(_main)
	pad.clear()
	events.clear()
	Game.input = Pad.new()
	Game.input.held = pad


func run(ticks: int) -> void:
	for _tick: int in ticks:
		Game.step()


## Runs until the condition holds, and gives the number of ticks that took.
func run_until(condition: Callable, limit: int = 900) -> int:
	for tick: int in limit:
		if condition.call():
			return tick
		Game.step()
	expect(false, "it never came to pass")
	return limit


## Runs, and gives the greatest height that the player gained.
func rise_over(ticks: int) -> float:
	var start: float = player.position.y
	var top: float = start
	for _tick: int in ticks:
		Game.step()
		top = minf(top, player.position.y)
	return start - top


func first(kind: String) -> Entity:
	return World.all(kind)[0]


func part(kind: String, component: StringName) -> Component:
	return (player if kind == "Player" else first(kind)).component(component)


func times(what: StringName) -> int:
	return events.get(what, []).size()


## A list that gains the arguments of each emission.
func record(source: Signal) -> Array:
	var emissions: Array = []
	source.connect(func(...values: Array) -> void: emissions.append(values))
	return emissions


func expect(condition: bool, otherwise: String = "expected true") -> void:
	if not condition:
		failures += 1
		var callers: Array = get_stack().filter(func(frame: Dictionary) -> bool: return "/cases/" in frame["source"])
		print("FAIL ", "line %d: " % callers[0]["line"] if callers else "", otherwise)


func same(actual: Variant, wanted: Variant) -> void:
	expect(actual == wanted, "got %s, expected %s" % [actual, wanted])


func about(actual: float, wanted: float, tolerance: float = 0.1) -> void:
	expect(absf(actual - wanted) <= tolerance, "got %s, expected %s within %s" % [actual, wanted, tolerance])


func _note(what: StringName, _entity: Entity, details: Dictionary) -> void:
	events.get_or_add(what, []).append(details)
