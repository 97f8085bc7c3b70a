class_name Camera
extends Component
## How the player is seen. Without one, the camera is behind the player, with these defaults.
## @audit cosmetic

## From behind the player, or through the player's eyes.
@export_enum("third", "first") var view: String = "third"
## Metres behind the player, where no wall is in the way.
@export_range(1.5, 30, 0.1) var distance: float = 6.5
## Degrees by which the camera looks down at the player, until it is tilted.
@export_range(-10, 80, 1) var tilt: float = 16.0
## Metres to the player's right, for a view over the shoulder.
@export_range(-2, 2, 0.05) var shoulder: float = 0.0
## Degrees from the top of the picture to its foot.
@export_range(25, 110, 1) var field_of_view: float = 60.0
## How readily the camera falls in behind a player who does not turn it. At 0 it never does.
@export_range(0, 3, 0.05) var follow: float = 1.0
## How fast the mouse, the stick, the keys and a finger turn it. At 0 they cannot.
@export_range(0, 4, 0.05) var sensitivity: float = 1.0
## Pushing the mouse or the stick forward looks down.
@export var invert_y: bool = false
