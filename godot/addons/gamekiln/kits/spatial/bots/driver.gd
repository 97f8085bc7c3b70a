extends KilnBotDriver
## Has the bot of a 3D level play each attempt.

const Bot := preload("bot.gd")

## The charts of the levels, which take longer to make than a run takes to play.
var _atlas: Dictionary = {}


class SpatialRecorder:
	extends KilnRecorder

	## A fall is marked at the edge that it was from.
	func _is_on_map() -> bool:
		return World.player.motion.on_floor or World.player.position.y >= _last_on_map.y

	func _plain(at: Variant) -> Dictionary:
		return {"x": snappedf(at.x, 0.125), "y": snappedf(at.y, 0.125), "z": snappedf(at.z, 0.125)}


func bot(plan: Dictionary, profile: KilnProfile, record: KilnRecorder) -> KilnBot:
	return Bot.new(plan, profile, record, _atlas)


func recorder() -> KilnRecorder:
	return SpatialRecorder.new()
