class_name KilnCardGame
extends KilnTurnGame
## The rules of one run. A state is a KilnCardRun, and a move is a whole number, which input gives as its choice.

const SCRIPT: String = "res://effects.gd"
## In a fight, a move below this plays a card, and one from it on drinks a potion. Elsewhere it takes an offer.
const FIRST_POTION: int = 500
## Ends the turn, leaves a room, or goes back.
const DONE: int = 999
## As a level's first choice, this plus N starts run N in place of run 0.
const FIRST_DEAL: int = 1000

var effects: KilnCardEffects
var catalog: KilnCardCatalog
var fight: KilnCardFight
var rooms: KilnCardRooms
## The level's deck, relics and numbers, by their keys in the graph.
var setup: Dictionary

var _seed: int


func _init(level_setup: Dictionary, random_seed: int) -> void:
	setup = level_setup
	_seed = random_seed
	effects = load(SCRIPT).new()
	effects.define_rows()
	catalog = effects.catalog
	fight = KilnCardFight.new(effects, setup["hand"])
	rooms = KilnCardRooms.new(effects, fight, setup)


static func card_move(place: int, slot: int = 0) -> int:
	return place + 100 * slot


static func potion_move(place: int, slot: int = 0) -> int:
	return FIRST_POTION + place + 10 * slot


func start() -> Variant:
	return dealt(0)


## The run of this number. A trial of the playtest starts with its own `deck`, `relics` and `health`.
func dealt(deal: int, first: Dictionary = setup) -> KilnCardRun:
	var run: KilnCardRun = KilnCardRun.new()
	run.deal = deal
	run.fate = hash([_seed, deal])
	run.hero = KilnFighter.new()
	run.hero.max_health = first["health"]
	run.hero.health = first["health"]
	run.gold = setup["gold"]
	run.max_energy = setup["energy"]
	run.deck = first["deck"]
	begin(run)
	rooms.begin_act()
	for relic: String in first["relics"]:
		effects.gain_relic(relic)
	end(true)
	return run


## A card that is not aimed is listed once, with the first enemy that lives.
func moves(state: Variant) -> Array:
	var run: KilnCardRun = state
	var found: Array = []
	effects.run = run
	if run.screen != "fight":
		for place: int in run.offers.size():
			if rooms.can_take(run.offers[place]):
				found.append(place)
		return found + [DONE] if rooms.can_leave() else found
	var living: Array[KilnFighter] = run.living()
	for place: int in run.hand.size():
		var card: KilnCardRow = catalog.cards[run.cards[run.hand[place]]]
		for enemy: KilnFighter in living if card.aimed else living.slice(0, 1):
			if fight.can_play(card, enemy):
				found.append(card_move(place, enemy.slot if card.aimed else 0))
	for place: int in run.potions.size():
		for enemy: KilnFighter in living if catalog.potions[run.potions[place]].aimed else living.slice(0, 1):
			found.append(potion_move(place, enemy.slot if catalog.potions[run.potions[place]].aimed else 0))
	return found + [DONE]


func allows(run: KilnCardRun, move: int) -> bool:
	effects.run = run
	if move == DONE:
		return run.screen == "fight" or rooms.can_leave()
	if move < 0 or move > DONE:
		return false
	if run.screen != "fight":
		return move < run.offers.size() and rooms.can_take(run.offers[move])
	var enemy: KilnFighter = _aimed_at(run, move)
	if move >= FIRST_POTION:
		return move % 10 < run.potions.size() and enemy != null
	return move % 100 < run.hand.size() and enemy and fight.can_play(catalog.cards[run.cards[run.hand[move % 100]]], enemy)


## With a fault, the state is no longer of use.
func apply(state: Variant, move: Variant) -> bool:
	var run: KilnCardRun = state
	if not allows(run, move):
		return false
	begin(run)
	var is_finished: bool = false
	if run.screen != "fight":
		is_finished = rooms.leave() if move == DONE else rooms.take(move)
	elif move == DONE:
		fight.end_turn()
	elif move >= FIRST_POTION:
		fight.drink(move % 10, _aimed_at(run, move))
	else:
		fight.play(move % 100, _aimed_at(run, move))
	end(is_finished)
	return effects.fault.is_empty()


func copy(state: Variant) -> Variant:
	return state.copy()


func outcome(state: Variant) -> Outcome:
	var run: KilnCardRun = state
	return Outcome.WON if run.screen == "won" else Outcome.LOST if run.screen == "lost" else Outcome.PLAYING


## A player knows which cards are in the draw pile, but not their order, nor anything that chance will bring.
func sample(state: Variant, rng: RandomNumberGenerator) -> Variant:
	var run: KilnCardRun = state.copy()
	run.deal = 0
	run.fate = rng.randi()
	run.luck = rng.randi() << 30 | rng.randi()
	run.draw_pile.sort()
	KilnCardCatalog.shuffle(run.draw_pile, rng)
	return run


## Every change to a run stands between this and end().
func begin(run: KilnCardRun) -> void:
	effects.run = run
	effects.rng.state = run.luck
	effects.triggers = 0
	if effects.fault:
		effects.fault = {}


## `is_finished` is true if nothing more is to be done on the screen that is open.
func end(is_finished: bool) -> void:
	rooms.go_on(is_finished)
	effects.run.luck = effects.rng.state
	if effects.fault:
		fault = effects.fault


## With slot 0, the first enemy that lives. Null if there is no such enemy.
func _aimed_at(run: KilnCardRun, move: int) -> KilnFighter:
	@warning_ignore("integer_division")
	var slot: int = (move - FIRST_POTION) / 10 if move >= FIRST_POTION else move / 100
	for at: int in range(slot, run.enemies.size()):
		if run.enemies[at].health > 0:
			return run.enemies[at] if slot == 0 or at == slot else null
	return null
