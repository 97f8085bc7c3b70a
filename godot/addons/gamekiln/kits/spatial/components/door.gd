class_name Door
extends KilnDoor
## One of a level's doors. It opens for a player who comes near, if it is not locked or they have its key.
## The level's script makes doors: do not give this to an entity of your own.
## @body static
## @audit

## Its key was used. @audit open once
signal unlocked(by: Node)
## The player came without the key.
signal refused(by: Node)

## How near the player has to come, and the ticks that it takes to open.
const NEAR: float = 0.9
const TICKS: int = 18

## Its place among the level's doors. @audit fixed
@export var index: int = -1

## The `kind` of the Collectible that unlocks it, or nothing.
var key: String = ""
## While it is, only its key or a rule opens it.
var is_locked: bool = false
## Which way the leaf swings: 1 or -1. @internal
var swing: int = 1
## From 0 to 1, for the view. @internal
var openness: float:
	get:
		var share := minf((World.ticks - _changed_at) / float(TICKS), 1.0)
		return share if is_open else 1.0 - share

var _changed_at: int = -TICKS


func _setup() -> void:
	if index < 0:  # It was spawned, and so is none of the level's.
		return
	var door: Dictionary = World.level.layout["doors"][index]
	key = door["key"]
	is_locked = door["locked"] or key != ""
	World.set_block(host, KilnBlock.of(door["collider"]))
	World.doors.append(self)
	host.reach += NEAR
	super()


func _exit_tree() -> void:
	World.doors.erase(self)


func _near(other: Entity) -> void:
	if is_open or not other.player_number or not host.is_within(other, NEAR):
		return
	var arrived := just_entered(other)
	swing = 1 if host.way_to(other.position).dot(host.motion.direction) < 0.0 else -1
	if is_locked and key and GameState.items.get(key, 0) > 0:
		GameState.add_items(key, -1)
		is_locked = false
		World.happened.emit(&"unlocked", host, {"door": self})
		unlocked.emit(other)
	if not is_locked:
		open()
	elif arrived:
		World.happened.emit(&"refused", host, {"door": self, "key": key, "count": 1})
		refused.emit(other)


func _save() -> Dictionary:
	if index < 0:
		return super()
	var door: Dictionary = World.level.layout["doors"][index]
	return super().merged({"locked": is_locked} if is_locked != (door["locked"] or key != "") else {})


func _load(saved: Dictionary) -> void:
	super(saved)
	is_locked = saved.get("locked", is_locked)
	_changed_at = -TICKS


## Shuts it, and keeps it shut until its key or a rule opens it. @audit shuts pushes
func lock() -> void:
	is_locked = true
	close()


## Lets it open for whoever comes near. @audit
func unlock() -> void:
	is_locked = false


func _become(now_open: bool) -> void:
	_changed_at = World.ticks if now_open != is_open else _changed_at
	super(now_open)
	host.block.enabled = not now_open
	World.push_aside(host)
