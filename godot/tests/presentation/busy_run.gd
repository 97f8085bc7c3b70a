extends Node
## A driver that runs left, jumping and shooting, in real frames, and reports where that ends.

const TICKS := 600

var _frames := 0


class Rampage:
	extends KilnInputSource

	func fill(frame: KilnInputFrame) -> void:
		frame.move.x = -1
		frame.jump = Game.tick % 70 > 55
		frame.dash = Game.tick % 90 == 30
		frame.fire = Game.tick % 50 < 30


func _ready() -> void:
	Game.input = Rampage.new()
	Game.new_run()
	Game.manual = false


func _physics_process(_delta: float) -> void:
	_frames += 1
	if Game.tick == TICKS:
		var outcome := {"digest": Game.digest(), "frames": _frames, "gone": World.gone, "vars": GameState.vars}
		print("REPORT ", JSON.stringify(outcome))
		get_tree().quit()
