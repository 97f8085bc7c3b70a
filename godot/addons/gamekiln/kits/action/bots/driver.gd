extends KilnBotDriver
## Has the bot of a flat map play each attempt.

## Only an endless game needs a searcher, and only a region a journey, so they are compiled then.
const HERE: String = "res://addons/gamekiln/kits/action/bots/"


func bot(plan: Dictionary, profile: KilnProfile, record: KilnRecorder) -> KilnBot:
	return KilnFlatBot.new(plan, profile, record)


func searcher(plan: Dictionary, profile: KilnProfile) -> KilnInputSource:
	return load(HERE + "searcher.gd").new(plan["actions"], profile, heartbeat)


func _journey(plans: Dictionary, attempt: Dictionary) -> RefCounted:
	return load(HERE + "rooms/journey.gd").new(plans, attempt)


func _traveller(plan: Dictionary, profile: KilnProfile, record: KilnRecorder, memory: RefCounted) -> KilnBot:
	return load(HERE + "rooms/traveller.gd").new(plan, profile, record, memory)
