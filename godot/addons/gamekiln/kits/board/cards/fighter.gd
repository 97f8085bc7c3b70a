class_name KilnFighter
extends RefCounted
## The hero or an enemy, as plain data.

const HERO: int = -1

var name: String = ""
## Its place among the enemies, or HERO.
var slot: int = HERO
var health: int = 1
var max_health: int = 1
var block: int = 0
## Stacks by name. One that has none is left out.
var statuses: Dictionary = {}
## The statuses that it got in the enemies' turn, which do not fade as that ends. It is replaced, never changed.
var fresh: Array = []
## An enemy's next move, how often in a row it has chosen that, and where it is in its cycle.
var move: String = ""
var repeats: int = 0
var step: int = 0


func copy() -> KilnFighter:
	var other: KilnFighter = KilnFighter.new()
	other.name = name
	other.slot = slot
	other.health = health
	other.max_health = max_health
	other.block = block
	other.statuses = statuses.duplicate()
	other.fresh = fresh
	other.move = move
	other.repeats = repeats
	other.step = step
	return other
