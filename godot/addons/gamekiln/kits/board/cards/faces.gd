class_name KilnCardFaces
extends RefCounted
## What the player reads: titles, texts with the numbers of the moment, and what each enemy is about to do.
##
## A face has a `name`, a `title`, a `text`, and that text as `parts`: pairs of words and a tone, which is plain,
## number, better, worse or keyword.

var _game: KilnCardGame
var _effects: KilnCardEffects
var _was_traced: bool
var _real_events: Array[Dictionary]


func _init(game: KilnCardGame) -> void:
	_game = game
	_effects = game.effects


## In a fight, a `live` text has what the card would do now, to the enemy in that slot or else to the only one.
func card(run: KilnCardRun, card_name: String, slot: int = -1, live: bool = true) -> Dictionary:
	var row: KilnCardRow = _game.catalog.cards[card_name]
	var living: Array[KilnFighter] = run.living()
	var numbers: Array = []
	if live and living and not row.numbers.is_null():
		# As it will be when the card takes effect: paid for, and out of the hand.
		var trial: KilnCardRun = _begin_trial(run)
		var aim: int = slot if slot >= 0 else living[0].slot if living.size() == 1 else -1
		_effects.spent = run.energy if row.spends_all else row.cost
		trial.energy = maxi(run.energy - _effects.spent, 0)
		trial.hand.pop_back()
		_effects.cast(trial.hero, trial.enemies[aim] if aim >= 0 else null, row.type == "attack", true)
		numbers = row.numbers.call()
		_end_trial()
	var cost: String = "" if not row.is_playable else "X" if row.spends_all else str(row.cost)
	var kind: Dictionary = {"type": row.type, "rarity": row.cells["rarity"], "upgraded": row.name != row.base}
	return _face(row, numbers).merged(kind).merged({"cost": row.cost, "cost_text": cost})


## With no `bearer`, what it reads of one is taken to be 0.
func status(status_name: String, stacks: int = 1, bearer: KilnFighter = null) -> Dictionary:
	var row: KilnCardRow = _game.catalog.statuses[status_name]
	var numbers: Array = []
	if not row.numbers.is_null():
		_effects.run = World.run
		_effects.cast(bearer if bearer else KilnFighter.new(), null)
		_effects.stacks = stacks
		numbers = row.numbers.call()
	return _face(row, numbers).merged({"harmful": row.cells["harmful"]})


func relic(relic_name: String) -> Dictionary:
	return _face(_game.catalog.relics[relic_name])


func potion(potion_name: String) -> Dictionary:
	return _face(_game.catalog.potions[potion_name])


func enemy(enemy_name: String) -> Dictionary:
	return _face(_game.catalog.enemies[enemy_name])


func event(event_name: String) -> Dictionary:
	var row: KilnCardRow = _game.catalog.events[event_name]
	return _face(row).merged({"text": row.cells["text"], "parts": [[row.cells["text"], "plain"]]}, true)


func option(option_name: String) -> Dictionary:
	return _face(_game.catalog.options[option_name])


## Has `kinds`, and of an attack the `damage` of its first hit, the number of `hits` and their `total`.
## The move is made on a copy, so these are what will happen unless the player changes it, or chance does.
func intent(run: KilnCardRun, slot: int) -> Dictionary:
	var found: Dictionary = {"name": "", "title": "", "text": "", "parts": [], "kinds": []}
	found.merge({"damage": 0, "hits": 0, "total": 0})
	if run.enemies[slot].health == 0 or not run.enemies[slot].move:
		return found
	var row: KilnCardRow = _game.catalog.moves[run.enemies[slot].move]
	found.merge(_face(row, [] if row.numbers.is_null() else _rehearse(run, slot, row.numbers), false), true)
	var move: Callable = func() -> Array:
		row.actions.call()
		return _effects.events.filter(func(each: Dictionary) -> bool: return not each.has("set_off"))
	for happened: Dictionary in [] if row.actions.is_null() else _rehearse(run, slot, move):
		var kind: String = _kind_of(happened, slot)
		if kind == "attack":
			found["total"] += happened["amount"] + happened["blocked"]
			found["damage"] = found["damage"] if found["hits"] else found["total"]
			found["hits"] += 1
		if kind and not kind in found["kinds"]:
			found["kinds"].append(kind)
	return found


## Calls it where an enemy would make its move, after the enemies before it.
func _rehearse(run: KilnCardRun, slot: int, move: Callable) -> Array:
	var trial: KilnCardRun = _begin_trial(run)
	var acting: Array[KilnFighter] = trial.living()
	for each: KilnFighter in acting:
		_game.fight.drop_block(each)
	for each: KilnFighter in acting:
		if each.slot < slot:
			_game.fight.act(each)
	_effects.trigger(&"turn_start", trial.enemies[slot])
	_effects.cast(trial.enemies[slot], trial.hero, true, true)
	_effects.events = []
	var found: Array = move.call()
	_end_trial()
	return found


## Until _end_trial(), effects change only the copy that this gives, and nobody dies of them.
func _begin_trial(run: KilnCardRun) -> KilnCardRun:
	_was_traced = _effects.traced
	_real_events = _effects.events
	_effects.run = run.copy()
	_effects.events = []
	_effects.rng.state = 0
	_effects.triggers = 0
	_effects.traced = true
	_effects.previewing = true
	_effects.sparing = true
	return _effects.run


func _end_trial() -> void:
	_effects.sparing = false
	_effects.previewing = false
	_effects.traced = _was_traced
	_effects.events = _real_events
	_effects.asked.clear()
	_effects.fault = {}


func _kind_of(happened: Dictionary, slot: int) -> String:
	var is_hero: bool = happened.get("who") == KilnFighter.HERO
	match happened["what"]:
		"damaged" when is_hero and happened["by"] == slot:
			return "attack"
		"status":
			return "debuff" if is_hero else "buff" if happened["amount"] > 0 else ""
		"created", "gold":
			return "debuff"
		"block", "healed", "summoned" when not is_hero:
			return {"block": "block", "healed": "heal", "summoned": "summon"}[happened["what"]]
	return ""


func _face(row: KilnCardRow, numbers: Array = [], compares: bool = true) -> Dictionary:
	var parts: Array = []
	var text: String = ""
	var next: int = 0
	for part: Array in row.parts:
		var shown: Array = part.slice(0, 2)
		if part[2] and numbers:
			var change: int = numbers[next] - part[0].to_int() if compares and part[0].is_valid_int() else 0
			shown = [str(numbers[next]), "better" if change > 0 else "worse" if change < 0 else "number"]
			next += 1
		parts.append(shown)
		text += shown[0]
	return {"name": row.name, "title": row.title, "text": text, "parts": parts, "aimed": row.aimed}
