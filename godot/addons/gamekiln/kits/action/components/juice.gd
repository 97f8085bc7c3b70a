class_name Juice
extends KilnJuice
## Makes what happens to an entity seen and heard. It never changes how a run goes.
## @audit cosmetic

# The work is in presentation/juice_effects.gd, which a run with nothing shown never loads.
## @internal
signal stretch_requested(amount: float, duration: float)
## @internal
signal flash_requested(duration: float)
## @internal
signal tremble_requested(duration: float)
## @internal
signal burst_requested

## How far the entity squashes.
@export_range(0, 0.8, 0.01) var squash_amount: float = 0.28
## Leave fading copies behind during a dash.
@export var dash_trail: bool = true
## Turn to face the way it moves.
@export var face_movement: bool = true
## Played on dashing. @sound
@export var sound_dash: String = "dash"


## Stretches the entity upwards, or squashes it if the amount is negative, and lets it spring back.
func squash_stretch(amount: float = 0.28, duration: float = 0.25) -> void:
	stretch_requested.emit(amount, duration)


## Turns the entity white for a moment.
func flash_white(duration: float = 0.1) -> void:
	flash_requested.emit(duration)


## Makes the entity tremble, as a warning.
func tremble(duration: float = 0.5) -> void:
	tremble_requested.emit(duration)


## Scatters fragments of the entity, with the sound of its death.
func burst() -> void:
	burst_requested.emit()
