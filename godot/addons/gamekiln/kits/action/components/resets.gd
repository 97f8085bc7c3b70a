class_name Resets
extends Component
## Its room does not remember it: each time the player comes in, it is back as it was placed.
## @role resets
## @audit

## The name of one of the game's variables. If that is true as the player leaves, it is remembered after all. @audit
@export var until: String = ""
