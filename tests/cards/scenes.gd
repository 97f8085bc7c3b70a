extends Node
## Plays the scenes of test_card_play.py, and prints how each ended.


func _ready() -> void:
	var scenes: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(Game.options["scenes"]))
	for title: String in scenes:
		Game.new_run()
		print("REPORT ", JSON.stringify({"title": title}.merged(_play(scenes[title]))))
	get_tree().quit()


func _play(scene: Dictionary) -> Dictionary:
	var rules: KilnCardGame = World.rules
	var hand: Array = scene.get("hand", [])
	var run: KilnCardRun = rules.dealt(0, {"deck": ["guard", "strike"], "relics": scene.get("relics", []), "health": 30})
	var events: Array = []
	var refused: Array = []
	run.row = 0
	run.potions = scene.get("potions", [])
	run.hero.health = scene.get("health", run.hero.health)
	run.later = [{"screen": "fight", "encounter": scene.get("against", "one")}]
	if scene.has("room"):
		run.row = -1
		run.later = []
		run.map[0][0]["kind"] = scene["room"]
	rules.begin(run)
	rules.end(true)
	if run.enemies:
		run.cards = hand + ["guard", "guard", "guard", "guard", "guard", "guard"]
		run.hand = range(hand.size())
		run.draw_pile = range(hand.size(), run.cards.size())
	World.run = run
	World.moved.connect(func(_move: int, more: Array) -> void: events.append_array(more))
	for step: String in scene["steps"].split(" ", false):
		if not World.play(_move(step)):
			refused.append(step)
	run = World.run
	var found: Dictionary = KilnCardStorage.plain(run).merged({"events": events, "refused": refused, "fault": rules.fault})
	for pile: String in ["hand", "discard_pile", "exhausted"]:
		found[pile] = run.names(found[pile])
	found["faces"] = found["hand"].map(func(card: String) -> Dictionary: return World.faces.card(run, card))
	found["intents"] = range(run.enemies.size()).map(func(at: int) -> Dictionary: return World.faces.intent(run, at))
	return found.merged({"score": GameState.score})


## `end`, or the name or kind of a card, a potion or an offer, with `@SLOT` for a target.
func _move(step: String) -> int:
	var run: KilnCardRun = World.run
	var word: String = step.get_slice("@", 0)
	var slot: int = step.get_slice("@", 1).to_int()
	if word == "end":
		return KilnCardGame.DONE
	if run.screen != "fight":
		return run.offers.find_custom(func(each: Dictionary) -> bool: return word in [each["name"], each["kind"]])
	if word in run.potions:
		return KilnCardGame.potion_move(run.potions.find(word), slot)
	return KilnCardGame.card_move(run.names(run.hand).find(word), slot)
