class_name KilnInputSource
extends RefCounted
## Where input comes from: a person, a bot, a replay or a script. This one presses nothing.
## @api_name KilnInputSource


## Extend this class to write a driver's input. This is called once a tick, with a cleared frame. @api
func fill(_frame: KilnInputFrame) -> void:
	pass


## Called with every event from the keyboard, mouse or gamepad.
func notice(_event: InputEvent) -> void:
	pass


## Called when the dialogue box on screen is answered.
func answer(_index: int) -> void:
	pass
