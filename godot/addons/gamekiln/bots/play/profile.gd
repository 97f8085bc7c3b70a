class_name KilnProfile
extends RefCounted
## What sets one bot apart from another, and the seeded source of its mistakes.

## Ticks before it notices something new.
var reaction: int
## The standard deviation, in ticks, of the moment at which it presses a button.
var timing_error: float
## The distance that it tries to keep from whatever moves and hurts.
var caution: float
## The standard deviation of where it thinks such things are.
var misjudgement: float
## The standard deviation of its aim, in radians.
var aim_error: float
## How far, in tiles or metres, it goes out of its way for a pickup that it does not need.
var greed: float
## Changes to its plan that it can try at one look, where it has to search.
var tries: int
var rng: RandomNumberGenerator = RandomNumberGenerator.new()


func _init(numbers: Dictionary, bot_seed: int) -> void:
	reaction = maxi(roundi(numbers["reaction_time"] * 60.0), 1)
	timing_error = numbers["timing_error"] * 60.0
	caution = numbers["caution"]
	misjudgement = numbers["misjudgement"]
	aim_error = deg_to_rad(numbers["aim_error"])
	greed = numbers["greed"]
	tries = numbers["tries"]
	rng.seed = hash([bot_seed, reaction])


## Ticks by which a press comes late, or early if negative.
func slip() -> int:
	return roundi(rng.randfn(0.0, timing_error))
