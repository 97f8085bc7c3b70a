class_name KilnDriver
extends Node
## Plays the attempts of a job one after another, and writes each result to a file as soon as it is known.
## A kit's bots/driver.gd extends this. While it plays, it calls heartbeat() every second or so.

const HEARTBEAT_MSEC: int = 500

## What _note_input() has been given: each packed frame, with the ticks for which it lasted.
var _inputs: Array[Array] = []
var _last_heartbeat: int = 0


func _ready() -> void:
	# An engine that was started ahead waits here.
	while not FileAccess.file_exists(Game.options["orders"]):
		OS.delay_msec(2)
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(Game.options["orders"]))
	var results: FileAccess = FileAccess.open(Game.options["results"], FileAccess.WRITE)
	for attempt: Dictionary in job["attempts"]:
		results.store_line(JSON.stringify(play(job["plan"], attempt), "", false, true))
		results.flush()
		Game.report("ran", {})
		await get_tree().process_frame  # Lets the engine free what the run queued for deletion.
	Game.report("played", {})
	get_tree().quit()


## Plays `attempt.level` from `attempt.carried`, and gives the fields of the plan's Run: outcome, ticks, inputs.
func play(_plan: Dictionary, _attempt: Dictionary) -> Dictionary:
	return {"outcome": "error", "detail": "this kit's driver has no play()"}


## Gives the program that started the engine a sign of life, unless it has just had one.
func heartbeat() -> void:
	if Time.get_ticks_msec() - _last_heartbeat > HEARTBEAT_MSEC:
		_last_heartbeat = Time.get_ticks_msec()
		Game.report("playing", {})


func _note_input(packed: Variant, ticks: int = 1) -> void:
	if _inputs and _inputs[-1].slice(0, 1) == [packed]:
		_inputs[-1][1] += ticks
	else:
		_inputs.append([packed, ticks])
