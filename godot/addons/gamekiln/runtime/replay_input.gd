class_name KilnReplayInput
extends KilnInputSource
## Plays back encoded input frames, one per tick, and then presses nothing.

var _codes: PackedInt32Array
var _next: int = 0


func _init(codes: PackedInt32Array) -> void:
	_codes = codes


func fill(frame: KilnInputFrame) -> void:
	if not is_finished():
		frame.decode(_codes[_next])
		_next += 1


func is_finished() -> bool:
	return _next >= _codes.size()
