extends KilnWorld
## Autoload `World` in a deckbuilder: the run, and the moves made in it.
##
## A move happens whole in the tick that has its choice. The view shows it in its own time.

## `events` tell what came of it, in order. Each has a `what`, and the values as they were just after it.
signal moved(move: int, events: Array[Dictionary])

const FOLDER: String = "res://addons/gamekiln/kits/board/cards/"
## How long the end of a run is shown before the level ends.
const END_TICKS: int = 90
const SMOKE_MOVES: int = 150

var rules: KilnCardGame
var faces: KilnCardFaces
## A move gives a new one, and leaves the old one as it was.
var run: KilnCardRun
## Moves made so far, with the deal.
var moves: int = 0

var _ticks_over: int = 0


func open(new_level: KilnLevel, random_seed: int) -> void:
	super(new_level, random_seed)
	bounds = Rect2(Vector2.ZERO, Game.main.look["viewport"])
	rules = KilnCardGame.new(Game.main.own["runs"][GameState.level], random_seed)
	faces = KilnCardFaces.new(rules)
	run = rules.start()
	rules.effects.traced = true
	_publish(false)


func close() -> void:
	super()
	moves = 0
	_ticks_over = 0


func advance() -> void:
	var choice: int = Game.frame.choice
	if rules.fault:
		Game.halt(rules.fault["path"], rules.fault["message"], rules.fault["hint"])
	elif rules.outcome(run) != KilnTurnGame.Outcome.PLAYING:
		_ticks_over += 1
		if _ticks_over == END_TICKS:
			(Game.next_level if run.screen == "won" else Game.lose).call()
	elif choice >= KilnCardGame.FIRST_DEAL and wants_deal():
		moves = 1
		_replace(rules.dealt(choice - KilnCardGame.FIRST_DEAL))
	elif choice >= 0:
		play(choice)
	elif Game.frame.just_pressed(&"end_turn") and run.screen == "fight":
		play(KilnCardGame.DONE)


## Whether another run can still be dealt.
func wants_deal() -> bool:
	return moves == 0


## False if the move is not allowed.
func play(move: int) -> bool:
	var next: KilnCardRun = run.copy()
	var events: Array[Dictionary] = []
	rules.effects.events = events
	if not rules.apply(next, move):
		return false
	run = next
	moves += 1
	moved.emit(move, events)
	for event: Dictionary in events:
		if event["what"] == "rule":
			rules.effects.callv(event["action"], event["arguments"])
	_publish(true)
	progress_made.emit()
	return true


func person_input() -> KilnPersonInput:
	return load(FOLDER + "person_input.gd").new()


func view_script() -> String:
	return FOLDER + "view/view.gd"


func facts() -> Array:
	return [KilnCardStorage.plain(run), _ticks_over]


## All that a player sees, with the `moves` that can be made, by their choice.
func state() -> Dictionary:
	var found: Dictionary = {"screen": run.screen, "deal": run.deal, "hero": _describe(run.hero), "gold": run.gold}
	found.merge({"deck": run.deck, "relics": run.relics, "potions": run.potions, "offers": run.offers})
	if run.enemies:
		var hand: Array = run.hand.map(func(id: int) -> Dictionary: return faces.card(run, run.cards[id]))
		found["energy"] = run.energy
		found["hand"] = hand.map(func(x: Dictionary) -> Dictionary: return {"name": x.name, "cost": x.cost, "text": x.text})
		found["enemies"] = Array(run.enemies).map(_describe)
	if is_instance_valid(Game.presentation):
		found["view"] = Game.presentation.view.state()
	return super().merged({"cards": found.merged({"moves": rules.moves(run)})})


func take() -> Dictionary:
	return {"cards": KilnCardStorage.kept(run, rules), "moves": moves, "ticks_over": _ticks_over}


## Before the first room there is nothing to lose, so the map is drawn under the new rules.
func restore(saved: Dictionary) -> void:
	var before: Dictionary = saved["cards"]["run"]
	var has_begun: bool = before["row"] >= 0 or before["act"] > 1 or saved["moves"] > 1
	moves = saved["moves"]
	_ticks_over = saved["ticks_over"]
	_replace(KilnCardStorage.revived(saved["cards"], rules) if has_begun else rules.dealt(before["deal"]))


func progress() -> Dictionary:
	return KilnCardStorage.sealed(take()) if moves else {}


func resume(saved: Dictionary) -> bool:
	var values: Dictionary = KilnCardStorage.unsealed(saved)
	if values:
		restore(values)
	return not values.is_empty()


func smoke_trials() -> Dictionary[String, Callable]:
	var wander: Callable = func() -> void:
		for _each: int in SMOKE_MOVES:
			var allowed: Array = rules.moves(run)
			if allowed and not rules.fault:
				play(allowed[rng.randi() % allowed.size()])
				state()
		advance()
	return {GameState.level: wander}


func _replace(other: KilnCardRun) -> void:
	var events: Array[Dictionary] = [{"what": "reset"}]
	run = other
	rules.effects.events = []
	moved.emit(-1, events)
	_publish(true)


## Rules, checks and the HUD see the run as variables, and its relics as items. All are set before any rule is told.
func _publish(tells: bool) -> void:
	var living: Array[KilnFighter] = run.living()
	var numbers: Dictionary = {"act": run.act, "floor": run.row + 1, "gold": run.gold, "fights_won": run.fights_won}
	numbers.merge({"health": run.hero.health, "max_health": run.hero.max_health, "block": run.hero.block})
	numbers.merge({"deck": run.deck.size(), "potions": run.potions.size(), "hand": run.hand.size()})
	numbers.merge({"turn": run.turn, "energy": run.energy, "cards_played": run.cards_played, "enemies": living.size()})
	numbers["enemy_health"] = living.reduce(func(sum: int, enemy: KilnFighter) -> int: return sum + enemy.health, 0)
	var values: Dictionary = numbers.merged({"screen": run.screen, "room": run.room(), "last_card": run.last_card})
	var changed: Array = []
	for key: String in values:
		values[key] = KilnValue.of(values[key])
		if not is_same(GameState.vars.get(key), values[key]):
			changed.append(key)
	GameState.vars.merge(values, true)
	for relic: String in rules.catalog.relics:
		var more: int = int(relic in run.relics) - GameState.items.get(relic, 0)
		if more and tells:
			GameState.add_items(relic, more)
		elif more:
			GameState.items[relic] = int(relic in run.relics)
	for key: String in changed if tells else []:
		GameState.var_changed.emit(key, values[key])


func _describe(fighter: KilnFighter) -> Dictionary:
	var found: Dictionary = {"health": fighter.health, "block": fighter.block, "statuses": fighter.statuses}
	if fighter.slot == KilnFighter.HERO:
		return found
	return found.merged({"name": fighter.name, "intent": faces.intent(run, fighter.slot)["text"]})
