class_name Collectible
extends KilnCollectible
## The player picks it up by touching it.
## @body area
## @audit

## How far its model floats up and down. @audit shown
@export_range(0, 2, 0.01) var bob_height: float = 0.12
