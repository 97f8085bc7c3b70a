class_name KilnPilot
extends RefCounted
## Moves the player towards an objective. There is one kind for each way of moving.

## What it is about; null to stay out of harm's way.
var objective: KilnObjective
## How much of the way is left, in ticks. A bot that sees this stop falling is stuck.
var remaining: float = INF
## Set when the objective turns out to be out of reach after all.
var is_lost: bool = false
## Whether it should look for moves beyond the usual ones.
var is_desperate: bool = false
## Whether it may cross spikes, for want of another way.
var is_reckless: bool = false

var profile: KilnProfile
var recorder: KilnRecorder


## Picks the objective to do first, or null if none can be reached. `later` are those that should stay possible.
func choose(_objectives: Array[KilnObjective], _later: Array[KilnObjective]) -> KilnObjective:
	return null


## Whether it can take up another objective now: not in the middle of a jump.
func is_free() -> bool:
	return true


## Brings its map up to date. True if doors, hazards or the player's abilities have changed.
func survey() -> bool:
	return false


## `has_looked` is true on the ticks on which the bot has just seen where things are.
func fill(_frame: KilnInputFrame, _has_looked: bool) -> void:
	pass


## Goes off in some direction for a moment, to get out of a rut.
func wander() -> void:
	pass


## Drops whatever it was in the middle of.
func reset() -> void:
	pass
