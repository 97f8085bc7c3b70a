class_name Juice
extends Component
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

## Squash and stretch on jumps, landings and hits.
@export var squash: bool = true
## How far the entity squashes.
@export_range(0, 0.8, 0.01) var squash_amount: float = 0.28
## Flash white when hurt, and blink while invincible.
@export var flash: bool = true
## Screen shake when hurt.
@export_range(0, 1, 0.01) var shake_on_hurt: float = 0.35
## Screen shake on dying.
@export_range(0, 1, 0.01) var shake_on_death: float = 0.45
## Screen shake on firing.
@export_range(0, 1, 0.01) var shake_on_fire: float = 0.06
## Seconds that the game stands still when this is hurt.
@export_range(0, 0.3, 0.01) var hitstop_on_hurt: float = 0.06
## Seconds that the game stands still when this dies.
@export_range(0, 0.3, 0.01) var hitstop_on_death: float = 0.04
## Dust, sparks, debris and floating numbers.
@export var particles: bool = true
## Leave fading copies behind during a dash.
@export var dash_trail: bool = true
## Turn to face the way it moves.
@export var face_movement: bool = true
## Play sounds.
@export var sounds: bool = true
## How much the pitch of each sound varies.
@export_range(0, 0.5, 0.01) var pitch_variance: float = 0.1
## Played on jumping. @sound
@export var sound_jump: String = "jump"
## Played on landing. @sound
@export var sound_land: String = "land"
## Played when hurt. @sound
@export var sound_hurt: String = "hurt"
## Played on dying. @sound
@export var sound_death: String = "explosion"
## Played on firing. @sound
@export var sound_fire: String = "shoot"
## Played when collected. @sound
@export var sound_collect: String = "coin"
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
