class_name KilnContacts
extends RefCounted
## Tells entities of one another. Only the few that watch, such as the player, are held against the rest.

var _all: Array[Entity] = []


func add(entity: Entity) -> void:
	_all.append(entity)


func erase(entity: Entity) -> void:
	_all.erase(entity)


## Nothing is filed by place, so a move changes nothing.
func refile(_entity: Entity) -> void:
	pass


func watch(entity: Entity) -> void:
	entity.watchful = true


func introduce_all() -> void:
	# By index, so that whatever is spawned meanwhile waits for the next tick.
	for index in _all.size():
		var one := _all[index]
		if one.watchful and one.alive:
			for other in near(one):
				if not (other.watchful and other.id < one.id):
					one.meet(other)
					other.meet(one)


## The living that it may be touching.
func near(entity: Entity) -> Array[Entity]:
	var found: Array[Entity] = []
	var at := entity.get_position()
	var reach := entity.reach
	for other in _all:
		if at.distance_to(other.get_position()) <= reach + other.reach and other.alive and other != entity:
			found.append(other)
	return found
