class_name Collectible
extends KilnCollectible
## The player picks it up by touching it.
## @body area
## @centred
## @audit

## How far its picture floats up and down. @audit shown
@export_range(0, 32, 0.1) var bob_height: float = 3.0
