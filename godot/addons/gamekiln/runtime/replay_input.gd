class_name KilnReplayInput
extends KilnInputSource
## Plays back packed input frames, one per tick, and then presses nothing.

var _frames: Array
var _next: int = 0


## `frames` is any kind of array, of what KilnInputFrame.pack() or encode() gave.
func _init(frames: Variant) -> void:
	_frames = Array(frames)


func fill(frame: KilnInputFrame) -> void:
	if not is_finished():
		frame.unpack(_frames[_next])
		_next += 1


func is_finished() -> bool:
	return _next >= _frames.size()
