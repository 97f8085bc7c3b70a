extends Component
## Sees whether a player touches an entity. It hears of a meeting first, before a pickup goes or a portal acts.

var has_reached: bool = false

var _wanted: String


## Called as each level is loaded, with a kind, a tag or a placement's name; or with "" to look away.
func watch(wanted: String) -> void:
	_wanted = wanted
	for player: Entity in World.players if wanted else []:
		player.near_listeners.push_front(self)


func _near(other: Entity) -> void:
	if not other.player_number and other.is_a(_wanted):
		for player: Entity in World.players:
			has_reached = has_reached or (player.alive and other.overlaps(player))
