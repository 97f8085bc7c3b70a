extends RefCounted
## Measures what each status and card is worth, by trying it under the real rules in a made-up fight.
##
## The unit is a point of the hero's health. No figure depends on a run, or on the order in which they are asked for.

## What a point of an enemy's health is worth.
const DAMAGE: float = 0.55
## A drawn card, as a share of a point of energy.
const DRAW: float = 0.45
const TURNS: int = 7
const MOST_STACKS: int = 12
## The turns that a fight has left when a card is played in it.
const USUAL_TURNS: float = 3.0
const PLENTY: int = 100_000

## What a point of energy buys with the first deck, and what that deck deals in a turn.
var unit: float = 3.0
var pace: float = 12.0
## What each kind of enemy deals in a turn, and the mean of them all.
var threats: Dictionary[String, float] = {}
var threat: float = 0.0

var _game: KilnCardGame
var _effects: KilnCardEffects
var _cards: Dictionary[String, float] = {}
## By status, then by stacks, which are negative on an enemy: its worth after each turn.
var _statuses: Dictionary[String, Dictionary] = {}
var _baseline: PackedFloat64Array


## It needs rules of its own, since it is asked in the middle of other work.
func _init(game: KilnCardGame) -> void:
	_game = game
	_effects = game.effects
	for kind: String in game.catalog.enemies:
		threats[kind] = _threat_of(kind)
		threat += threats[kind] / game.catalog.enemies.size()
	threat = maxf(threat, 1.0)
	var dealt: float = 0.0
	var cost: float = 0.0
	for name: String in game.setup["deck"]:
		var run: KilnCardRun = _after(game.catalog.cards[name], false)
		dealt += PLENTY - run.enemies[0].health
		cost += maxi(game.catalog.cards[name].cost, 1) if run.enemies[0].health < PLENTY else 0
	var per_energy: float = dealt / cost if cost else threat * 0.6
	unit = per_energy * DAMAGE
	pace = per_energy * maxf(game.setup["energy"], 1.0) * 0.75
	_baseline = _try_status("", 0)


## To the hero, over the turns that are left.
func status(name: String, stacks: int, is_on_hero: bool, turns: float) -> float:
	var key: int = mini(stacks, MOST_STACKS) * (1 if is_on_hero else -1)
	var known: Dictionary = _statuses.get_or_add(name, {})
	if not known.has(key):
		var scores: PackedFloat64Array = _try_status(name, key)
		for turn: int in scores.size():
			scores[turn] -= _baseline[turn]
		known[key] = scores
	var totals: PackedFloat64Array = known[key]
	var at: float = clampf(turns, 0.0, TURNS - 1.001)
	return lerpf(totals[int(at)], totals[int(at) + 1], at - int(at)) * maxf(float(stacks) / MOST_STACKS, 1.0)


## What playing it gains, without what it costs. A card that cannot be played has what holding it does.
func card(name: String) -> float:
	if not _cards.has(name):
		var row: KilnCardRow = _game.catalog.cards[name]
		_cards[name] = 0.0  # It may make copies of itself.
		_cards[name] = 0.65 * _gain(row, false) + 0.35 * _gain(row, true)
	return _cards[name]


func potion(name: String) -> float:
	if not _cards.has("potion " + name):
		_cards["potion " + name] = _gain(_game.catalog.potions[name], false)
	return _cards["potion " + name]


func _threat_of(kind: String) -> float:
	var run: KilnCardRun = _arena(1)
	var moves: Array = _game.catalog.enemies[kind].cells["moves"]
	var total: float = 0.0
	run.enemies[0].name = kind
	for move: String in moves:
		run.enemies[0].move = move
		total += _effects.foresee(run.enemies[0])
	return total / moves.size()


## A fight that nobody can die of, with some of the first deck in each pile.
func _arena(enemies: int) -> KilnCardRun:
	var run: KilnCardRun = KilnCardRun.new()
	run.screen = "fight"
	run.hero = KilnFighter.new()
	run.hero.max_health = 2 * PLENTY
	run.hero.health = PLENTY + (PLENTY >> 1)
	for slot: int in enemies:
		run.enemies.append(_effects.new_enemy(_game.catalog.enemies.keys()[0], slot))
		run.enemies[slot].max_health = PLENTY + (PLENTY >> 1)
		run.enemies[slot].health = PLENTY
	run.turn = 2
	run.max_energy = _game.setup["energy"]
	run.energy = run.max_energy
	run.deck = _game.setup["deck"]
	run.cards = range(12).map(func(at: int) -> String: return run.deck[at % run.deck.size()])
	run.hand = [0, 1, 2]
	run.draw_pile = [3, 4, 5, 6, 7, 8]
	run.discard_pile = [9, 10, 11]
	_game.begin(run)
	_effects.rng.seed = 1
	_effects.asked.clear()
	return run


## The fight after a card or a potion. A `rich` one has two enemies, block, and harmful statuses for it to build on.
func _after(row: KilnCardRow, rich: bool) -> KilnCardRun:
	var run: KilnCardRun = _prepared(rich)
	var actions: Callable = row.actions if row.is_playable or row.table != "cards" else row.held
	_effects.spent = run.energy if row.spends_all else row.cost
	_effects.cast(run.hero, run.enemies[0], row.type == "attack", row.table == "cards")
	_effects.previewing = true
	if not actions.is_null():
		actions.call()
	_effects.previewing = false
	return run


func _prepared(rich: bool) -> KilnCardRun:
	var run: KilnCardRun = _arena(2 if rich else 1)
	if rich:
		run.played = 2
		run.hero.block = roundi(threat * 0.6)
		for row: KilnCardRow in _game.catalog.statuses.values():
			if row.cells["harmful"]:
				run.enemies[0].statuses[row.name] = 2
	return run


func _gain(row: KilnCardRow, rich: bool) -> float:
	var before: KilnCardRun = _prepared(rich)
	var after: KilnCardRun = _after(row, rich)
	var lost_cards: int = _effects.asked.filter(func(each: Dictionary) -> bool: return each["screen"] == "pick").size()
	var added: float = 0.0
	for id: int in range(before.cards.size(), after.cards.size()):
		var made: KilnCardRow = _game.catalog.cards[after.cards[id]]
		added += (card(made.name) - unit * made.cost) * 0.5 - unit * DRAW * (1.0 if id in after.hand else 0.5)
	return _standing(after) - _standing(before) + added - lost_cards * unit * DRAW * 0.5


func _standing(run: KilnCardRun) -> float:
	var wanted: float = threat * 1.3 * run.enemies.size()
	var total: float = _score(run) + 0.7 * minf(run.hero.block, wanted) + 0.1 * run.hero.block
	total += run.hero.max_health * 0.5 + run.gold * unit * 0.03 + run.potions.size() * unit + run.relics.size() * unit * 5
	for fighter: KilnFighter in [run.hero] + Array(run.enemies):
		for name: String in fighter.statuses:
			total += status(name, fighter.statuses[name], fighter == run.hero, USUAL_TURNS)
	return total


func _score(run: KilnCardRun) -> float:
	var total: float = run.hero.health + unit * (run.energy + DRAW * run.hand.size())
	for enemy: KilnFighter in run.enemies:
		total -= enemy.health * DAMAGE
	return total


## The score before the first turn and after each, of a fight in which both sides do the usual.
func _try_status(name: String, key: int) -> PackedFloat64Array:
	var run: KilnCardRun = _arena(1)
	var enemy: KilnFighter = run.enemies[0]
	var scores: PackedFloat64Array = PackedFloat64Array([_score(run)])
	var extra: float = 0.0
	if name:
		(run.hero if key > 0 else enemy).statuses[name] = absi(key)
	for turn: int in TURNS - 1:
		_effects.triggers = 0
		_usual_plays(run, turn)
		_effects.trigger(&"turn_end", run.hero)
		_game.fight.drop_block(enemy)
		_effects.trigger(&"turn_start", enemy)
		var blow: float = _effects.modified(&"damage_dealt", threat, enemy, run.hero, true)
		blow = _effects.modified(&"damage_taken", blow, run.hero, enemy, true)
		_effects.strike(run.hero, _effects.whole(maxf(blow + 0.5, 0.0)), enemy, true)
		_effects.trigger(&"turn_end", enemy)
		_game.fight.fade(run.hero)
		_game.fight.fade(enemy)
		run.turn += 1
		run.played = 0
		_game.fight.drop_block(run.hero)
		_effects.trigger(&"turn_start", run.hero)
		scores.append(_score(run) + extra)
		# Energy and cards are spent in their turn, so they are counted and taken back.
		extra += unit * (run.energy - run.max_energy + DRAW * (run.hand.size() - 3))
		run.energy = run.max_energy
		run.hand = [0, 1, 2]
		run.draw_pile = [3, 4, 5, 6, 7, 8]
	return scores


## Two attacks and a skill that blocks; in the first turn, which is under way, one attack fewer.
func _usual_plays(run: KilnCardRun, turn: int) -> void:
	var card_row: KilnCardRow = _game.catalog.cards[run.deck[0]]
	var type: String = card_row.type
	for play: int in range(int(turn == 0), 3):
		_effects.cast(run.hero, run.enemies[0], true, true)
		if play < 2:
			_effects.damage(roundi(pace / 2.0), KilnCardEffects.Whom.TARGET)
		else:
			_effects.block(roundi(threat * (1.2 if turn % 3 == 1 else 0.3)), KilnCardEffects.Whom.SELF)
		run.played += 1
		card_row.type = "attack" if play < 2 else "skill"
		_effects.card = card_row
		_effects.trigger_all(&"card_played")
	card_row.type = type
	if turn % 2 == 1:
		_effects.trigger_all(&"card_exhausted")
		_effects.trigger_all(&"shuffled")
