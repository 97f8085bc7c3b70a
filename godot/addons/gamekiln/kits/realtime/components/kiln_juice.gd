class_name KilnJuice
extends Component
## The effects that flat games and 3D ones both have.
## @internal

## Squash and stretch on jumps, landings and hits.
@export var squash: bool = true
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
