extends Component
## Pays the player at the first touch, and drops an entity at a fixed tick.
## @body area

## It paid out.
signal paid(amount: int)

## Points for the first touch.
@export_range(0, 100) var prize: int = 3
## What it drops.
## @entity
@export var drops: String = "Gem"

var ticks: int = 0

var _paid := false
var _bonus := 0


func _setup() -> void:
	_bonus = World.rng.randi_range(1, 50)


func _tick(_delta: float) -> void:
	ticks += 1
	if ticks == 5:
		World.spawn(drops, host.position + Vector2(32, 0))


func _touch(other: Entity) -> void:
	if _paid or other != World.player or not just_entered(other) or other.component("Health") == null:
		return
	_paid = true
	GameState.add_score(prize + _bonus)
	GameState.set_var("paid", true)
	paid.emit(prize)


func _retune() -> void:
	_bonus += 100


func _save() -> Dictionary:
	return {"paid": _paid}


func _load(saved: Dictionary) -> void:
	_paid = saved.paid
