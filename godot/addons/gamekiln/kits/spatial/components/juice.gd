class_name Juice
extends KilnJuice
## Changes how what happens to an entity is seen and heard. Without one, an entity has these defaults.
## @audit cosmetic

## How far the entity squashes.
@export_range(0, 0.8, 0.01) var squash_amount: float = 0.22
## A Collectible spins and bobs.
@export var spin: bool = true
## Played on dashing, and on swinging a weapon. @sound
@export var sound_dash: String = "dash"
