class_name Lock
extends Component
## A barrier that opens when the player touches it holding the right Collectible.
## @body static
## @traversal lock key=key count=count
## @audit

## It opened. `by` is null if a rule opened it. @audit open once
signal unlocked(by: Node)
## The player touched it without the key.
signal refused(by: Node)

## The `kind` of the Collectible that opens it. @audit
@export var key: String = "key"
## How many it takes. @audit
@export_range(1, 999) var count: int = 1
## Whether opening it uses them up. @audit
@export var consumes: bool = true

## Whether it is open.
var is_open: bool = false


func _near(other: Entity) -> void:
	if is_open or not other.player_number or not host.overlaps(other):
		return
	if GameState.items.get(key, 0) >= count:
		if consumes:
			GameState.add_items(key, -count)
		_open(other)
	elif just_entered(other):
		World.happened.emit(&"refused", host, {"key": key, "count": count})
		refused.emit(other)


func _save() -> Dictionary:
	return {"open": true} if is_open else {}


func _load(_saved: Dictionary) -> void:
	is_open = true
	World.set_solid(host, false)


## Opens it without a key. @audit
func unlock() -> void:
	_open(null)


## A door made of several cells is one door: every Lock of the same entity and key that it touches opens too.
func _open(by: Entity) -> void:
	var parts: Array[Lock] = [self]
	while parts:
		var part: Lock = parts.pop_back()
		if part.is_open:
			continue
		part.is_open = true
		World.set_solid(part.host, false)
		for other: Entity in World.contacts.near(part.host):
			if other.kind == host.kind and other.component(&"Lock").get(&"key") == key and part.host.overlaps(other):
				parts.append(other.component(&"Lock"))
		World.happened.emit(&"unlocked", part.host, {})
		if part == self:
			unlocked.emit(by)
