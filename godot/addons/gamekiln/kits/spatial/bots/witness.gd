extends Component
## Sees whether the player gets to an entity, before a pickup goes or a door opens.

var has_reached: bool = false

var _wanted: String


## Called as each level is loaded, with a kind, a tag or a placement's name; or with "" to look away.
func watch(wanted: String) -> void:
	_wanted = wanted
	if wanted:
		World.player.near_listeners.push_front(self)


func _near(other: Entity) -> void:
	var gap := Door.NEAR if other.component(&"Door") is Door else 0.0
	has_reached = has_reached or (other.is_a(_wanted) and other.is_within(World.player, gap))
