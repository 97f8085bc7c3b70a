extends KilnCardGame
## A run as the search sees it: up to the end of this turn or the next room, and with a worth for every state.

const Appraiser: GDScript = preload("appraiser.gd")
## The screen of a state in which the turn was ended or a room was chosen. What follows is judged, not played.
const HORIZON: String = "horizon"
const IN_A_FIGHT: Dictionary[String, Dictionary] = {
	"novice": {"noticed": 4, "samples": 1, "width": 0, "depth": 0},
	"average": {"noticed": 0, "samples": 1, "width": 0, "depth": 0},
	"expert": {"noticed": 0, "samples": 1, "width": 3, "depth": 3},
}
const ELSEWHERE: Dictionary[String, Dictionary] = {
	"novice": {"noticed": 2, "samples": 1, "width": 2, "depth": 1},
	"average": {"noticed": 0, "samples": 1, "width": 12, "depth": 1},
	"expert": {"noticed": 0, "samples": 2, "width": 12, "depth": 1},
}
## For each kind of room: the share of all health that it is expected to cost, and what it gains, as such a share.
const ROOMS: Dictionary[String, Vector2] = {
	"fight": Vector2(0.1, 0.11),
	"elite": Vector2(0.28, 0.3),
	"event": Vector2(0.02, 0.07),
	"treasure": Vector2(0.0, 0.2),
	"shop": Vector2(0.0, 0.0),
	"rest": Vector2(0.0, 0.08),
	"boss": Vector2(0.0, 0.0),
}
const RELIC_SHARE: float = 0.22
const GOLD_SHARE: float = 0.0009

var appraiser: Appraiser

var _deck: Array = []
var _deck_worth: float = 0.0


func _init(level_setup: Dictionary, random_seed: int) -> void:
	super(level_setup, random_seed)
	appraiser = Appraiser.new(KilnCardGame.new(level_setup, random_seed))


func apply(state: Variant, move: Variant) -> bool:
	var run: KilnCardRun = state
	if run.screen == "map":
		run.column = run.offers[move]["index"]
		run.row += 1
	elif move != DONE or run.screen != "fight":
		return super(state, move)
	run.screen = HORIZON
	return true


## Of cards that are alike, one. Ending the turn comes first, so that a card is played only if it gains something.
func candidates(state: Variant) -> Array:
	var run: KilnCardRun = state
	var all: Array = moves(run)
	var found: Array = [DONE] if DONE in all and run.screen != "pick" else []
	var seen: Dictionary = {}
	for move: int in all:
		if move == DONE:
			continue
		var key: Variant = move
		if run.screen == "pick":
			key = run.offers[move]["name"]
		elif run.screen == "fight" and move < FIRST_POTION:
			key = run.cards[run.hand[move % 100]].hash() + move - move % 100
		if not seen.has(key):
			seen[key] = true
			found.append(move)
	return found


func looks_past(state: Variant, _move: Variant) -> bool:
	return state.screen == "fight" or state.screen == "pick"


func effort(state: Variant, skill: String) -> Dictionary:
	return (IN_A_FIGHT if state.enemies else ELSEWHERE)[skill]


func worth(state: Variant) -> float:
	var run: KilnCardRun = state
	if run.screen == HORIZON and run.enemies.is_empty():
		return _path(run, run.row, run.column, float(run.hero.health) / run.hero.max_health, 4)
	return standing(run) + (_potential(run) if run.enemies and run.screen != HORIZON else 0.0)


## In points of the hero's health, if nothing more were done in this turn.
func standing(run: KilnCardRun) -> float:
	var most: float = setup["health"]
	var floors_left: float = setup["floors"] * (setup["acts"] - run.act + 1) - run.row - 1
	var health: float = run.hero.health
	var total: float = run.hero.max_health * 0.4 + most * (RELIC_SHARE * run.relics.size() + GOLD_SHARE * run.gold)
	if not is_same(run.deck, _deck):
		_deck = run.deck
		_deck_worth = _worth_of_deck(run.deck)
	total += _deck_worth * (6.0 + minf(floors_left, 12.0) * 1.4)
	for potion: String in run.potions:
		# It is kept for a fight in which it does better than usual, unless this is the last chance.
		total += maxf(appraiser.potion(potion), appraiser.unit) * (0.0 if floors_left == 0 else 1.15)
	if run.enemies:
		effects.run = run
		var incoming: int = 0
		var left: float = 0.0
		var cost: float = 0.0
		for enemy: KilnFighter in run.enemies:
			if enemy.health > 0:
				incoming += effects.foresee(enemy)
				left += enemy.health
				# The root makes it better to finish one enemy than to hurt all alike.
				cost += appraiser.threats[enemy.name] * (0.7 + 0.6 * sqrt(enemy.health / appraiser.pace))
				cost += enemy.block * 0.02
		health -= maxi(incoming - run.hero.block, 0)
		cost += left * Appraiser.DAMAGE * 0.8
		total -= maxf(cost - _worth_of_statuses(run, left / appraiser.pace + 0.5), cost * 0.1) + appraiser.unit
	# The last points of health are the dearest.
	return total + health + (2.0 * most * sqrt(health / most) * 0.25 if health > 0 else -4.0 * most)


func _worth_of_statuses(run: KilnCardRun, turns: float) -> float:
	var total: float = 0.0
	for name: String in run.hero.statuses:
		total += appraiser.status(name, run.hero.statuses[name], true, turns)
	for enemy: KilnFighter in run.enemies:
		for name: String in enemy.statuses:
			var own_turns: float = minf(turns, enemy.health / appraiser.pace + 1.0)
			total += minf(appraiser.status(name, enemy.statuses[name], false, own_turns), enemy.health)
	return total


## A guess at what the rest of the hand can still do with the energy that is left.
func _potential(run: KilnCardRun) -> float:
	var total: float = 0.0
	var priced: float = 0.0
	var cost: int = 0
	for id: int in run.hand:
		var row: KilnCardRow = catalog.cards[run.cards[id]]
		if row.is_playable and row.cost <= run.energy:
			var gain: float = maxf(appraiser.card(row.name), 0.0)
			var needs: int = maxi(run.max_energy, 1) if row.spends_all else row.cost
			total += 0.0 if needs else gain
			priced += gain if needs else 0.0
			cost += needs
	return 0.6 * (total + (priced * minf(float(run.energy) / cost, 1.0) if cost else 0.0))


## What a turn's hand gains, beyond what its energy would be worth anyway.
func _worth_of_deck(deck: Array) -> float:
	var total: float = 0.0
	var powers: int = 0
	for name: String in deck:
		var row: KilnCardRow = catalog.cards[name]
		var net: float = appraiser.card(name) - 0.62 * appraiser.unit * (setup["energy"] if row.spends_all else row.cost)
		total += maxf(net, 0.0) if row.is_playable else net
		powers += int(row.type == "power")
	return total / maxf(deck.size() - 0.4 * powers, setup["hand"]) * setup["hand"]


## The best way on from a room, over so many floors, for a hero with this share of health.
func _path(run: KilnCardRun, row: int, column: int, health: float, floors: int) -> float:
	var room: Dictionary = run.map[row][column]
	var gain: float = ROOMS[room["kind"]].y
	var left: float = health - ROOMS[room["kind"]].x
	if room["kind"] == "shop":
		gain = run.gold * GOLD_SHARE
	elif room["kind"] == "rest" and health < 0.7:
		left += setup["rest_heals"]
		gain = 0.0
	var best: float = left if floors == 1 or room["next"].is_empty() else -INF
	for next: int in room["next"] if floors > 1 else []:
		best = maxf(best, _path(run, row + 1, next, left, floors - 1))
	return best + gain - 2.0 * maxf(0.35 - left, 0.0)
