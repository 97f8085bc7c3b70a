extends RefCounted
## A kit's part of a moment of play. A kit extends this in its live/moment.gd. One that does not gets what a swap keeps.

const Members := preload("members.gd")

var members := Members.new()


## The level has begun, and the rules on Game.ready have run.
func note_start() -> void:
	pass


## An entity has been made since then.
func note_added(_entity: Node) -> void:
	pass


## As plain values.
func take() -> Dictionary:
	return World.take()


## The level has just begun, perhaps in another build, and rules are muted.
func restore(saved: Dictionary) -> void:
	World.restore(saved)


## The view has been told of the restored level, and can now be told what is open in it.
func show() -> void:
	pass


## How much work take() is, in entities.
func size() -> int:
	return 0


## In a turn-based game, a value that changes with each move. Null in real time.
func turn() -> Variant:
	return null


## Whether play could go on from here.
func can_take() -> bool:
	return true


## Where each of those is whose path is drawn, or Vector2.INF while it is out of play.
func places() -> PackedVector2Array:
	var found := PackedVector2Array()
	for avatar: Node in [World.avatar(), World.second_avatar()]:
		if avatar:
			found.append(World.on_map(avatar) if avatar.visible else Vector2.INF)
	return found


## In a world that is not flat, how high each of those is.
func heights() -> PackedFloat32Array:
	return PackedFloat32Array()


## How far the obstacles move in this tick, in a game that brings them to the player.
func drift() -> Vector2:
	return Vector2.ZERO


## A word for how the level stands if it is over though the game goes on, such as "solved".
func outcome() -> String:
	return ""
