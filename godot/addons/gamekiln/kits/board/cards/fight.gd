class_name KilnCardFight
extends RefCounted
## The order of things in a fight. It changes the run that its effects have.

var _effects: KilnCardEffects
var _catalog: KilnCardCatalog
var _hand_size: int


func _init(effects: KilnCardEffects, hand_size: int) -> void:
	_effects = effects
	_catalog = effects.catalog
	_hand_size = hand_size


func start(encounter: String) -> void:
	var run: KilnCardRun = _effects.run
	run.encounter = encounter
	run.turn = 1
	run.played = 0
	run.energy = run.max_energy
	run.cards = run.deck
	var order: Array = range(run.cards.size())
	KilnCardCatalog.shuffle(order, _effects.rng)
	var innate: Array = order.filter(func(id: int) -> bool: return _catalog.cards[run.cards[id]].cells["innate"])
	run.draw_pile = order.filter(func(id: int) -> bool: return not id in innate) + innate
	for kind: String in _catalog.encounters[encounter].cells["enemies"]:
		run.enemies.append(_effects.new_enemy(kind, run.enemies.size()))
	if _effects.traced:
		_effects.note("fight_started", {})
		_effects.note("turn", {"who": KilnFighter.HERO, "turn": run.turn})
	for enemy: KilnFighter in run.living():
		_effects.enter(enemy)
	_effects.draw_cards(maxi(_hand_size, innate.size()))
	_effects.trigger_all(&"fight_start")
	_effects.trigger(&"turn_start", run.hero)
	_choose_moves()


## Leaves nothing of it in the run.
func finish() -> void:
	var run: KilnCardRun = _effects.run
	run.enemies = []
	run.hero.block = 0
	run.hero.statuses = {}
	run.hero.fresh = []
	run.turn = 0
	run.played = 0
	run.energy = 0
	run.cards = []
	run.hand = []
	run.draw_pile = []
	run.discard_pile = []
	run.exhausted = []


func can_play(card: KilnCardRow, enemy: KilnFighter) -> bool:
	if not card.is_playable or card.cost > _effects.run.energy:
		return false
	if card.condition.is_null():
		return true
	_effects.cast(_effects.run.hero, enemy)
	_effects.spent = _effects.run.energy if card.spends_all else card.cost
	return card.condition.call()


## While a card takes effect it is in no pile, so it cannot draw itself.
func play(place: int, enemy: KilnFighter) -> void:
	var run: KilnCardRun = _effects.run
	var id: int = run.hand.pop_at(place)
	var card: KilnCardRow = _catalog.cards[run.cards[id]]
	if _effects.traced:
		_effects.note("played", {"id": id, "card": card.name, "target": enemy.slot if card.aimed else KilnFighter.HERO})
	_effects.spent = run.energy if card.spends_all else card.cost
	_effects.gain_energy(-_effects.spent)
	_effects.cast(run.hero, enemy if card.aimed else null, card.type == "attack", true)
	if not card.actions.is_null():
		card.actions.call()
	run.played += 1
	run.cards_played += 1
	run.last_card = card.base
	_effects.card = card
	_effects.trigger_all(&"card_played")
	if card.type != "power":
		_effects.put_away(id, card.cells["exhaust"])
	elif _effects.traced:
		_effects.note("spent", {"id": id})


func drink(place: int, enemy: KilnFighter) -> void:
	var run: KilnCardRun = _effects.run
	var potion: KilnCardRow = _catalog.potions[run.potions[place]]
	run.potions = run.potions.slice(0, place) + run.potions.slice(place + 1)
	if _effects.traced:
		var aim: int = enemy.slot if potion.aimed else KilnFighter.HERO
		_effects.note("potion", {"name": potion.name, "place": place, "target": aim})
	_effects.cast(run.hero, enemy if potion.aimed else null)
	if not potion.actions.is_null():
		potion.actions.call()


## The enemies take their turns, and the hero's next one begins, unless the fight ends first.
func end_turn() -> void:
	var run: KilnCardRun = _effects.run
	_effects.trigger(&"turn_end", run.hero)
	_put_hand_away()
	if is_over():
		return
	if _effects.traced:
		_effects.note("turn", {"who": 0, "turn": run.turn})
	_effects.is_enemies_turn = true
	var acting: Array[KilnFighter] = run.living()
	for enemy: KilnFighter in acting:
		drop_block(enemy)
	for enemy: KilnFighter in acting:
		if enemy.health > 0 and run.hero.health > 0:
			act(enemy)
	_effects.is_enemies_turn = false
	if is_over():
		return
	for fighter: KilnFighter in [run.hero] + run.living():
		fade(fighter)
	run.turn += 1
	begin_turn()
	_choose_moves()


func begin_turn() -> void:
	var run: KilnCardRun = _effects.run
	run.played = 0
	if _effects.traced:
		_effects.note("turn", {"who": KilnFighter.HERO, "turn": run.turn})
	drop_block(run.hero)
	_effects.gain_energy(run.max_energy - run.energy)
	_effects.draw_cards(_hand_size)
	_effects.trigger(&"turn_start", run.hero)


## An enemy's whole turn.
func act(enemy: KilnFighter) -> void:
	_effects.trigger(&"turn_start", enemy)
	if enemy.health > 0 and enemy.move:
		if _effects.traced:
			_effects.note("acted", {"who": enemy.slot, "move": enemy.move})
		_effects.cast(enemy, _effects.run.hero, true, true)
		if not _catalog.moves[enemy.move].actions.is_null():
			_catalog.moves[enemy.move].actions.call()
	if enemy.health > 0:
		_effects.trigger(&"turn_end", enemy)


func is_over() -> bool:
	for enemy: KilnFighter in _effects.run.enemies:
		if enemy.health > 0:
			return _effects.run.hero.health == 0
	return true


func drop_block(fighter: KilnFighter) -> void:
	if fighter.block == 0:
		return
	for row: KilnCardRow in _catalog.keeping_block:
		if _effects.held_by(row, fighter):
			return
	if _effects.traced:
		_effects.note("block", {"who": fighter.slot, "amount": -fighter.block, "block": 0})
	fighter.block = 0


## When the enemies' turn is over.
func fade(fighter: KilnFighter) -> void:
	for status: String in fighter.statuses.keys():
		var fades: String = _catalog.statuses[status].cells["fades"]
		if (fades == "each_turn" or fades == "after_turn") and not status in fighter.fresh:
			_effects.add_stacks(fighter, status, -1 if fades == "each_turn" else -fighter.statuses[status])
	fighter.fresh = []


func _put_hand_away() -> void:
	var run: KilnCardRun = _effects.run
	for id: int in run.hand.duplicate():
		var card: KilnCardRow = _catalog.cards[run.cards[id]]
		if not card.held.is_null():
			_effects.cast(run.hero, null)
			_effects.spent = 0
			card.held.call()
	for id: int in run.hand.duplicate():
		var cells: Dictionary = _catalog.cards[run.cards[id]].cells
		if cells["ethereal"] or not cells["retain"]:
			run.hand.erase(id)
			_effects.put_away(id, cells["ethereal"])


func _choose_moves() -> void:
	for enemy: KilnFighter in _effects.run.living():
		_effects.choose_move(enemy)
