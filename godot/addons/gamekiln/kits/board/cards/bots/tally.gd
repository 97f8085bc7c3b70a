extends RefCounted
## Watches a bot's run, for the balance report: which cards were worth playing, and whether a turn went on for ever.

const Outlook: GDScript = preload("outlook.gd")
## A turn is taken to be endless after so many cards, or when it has come back to the same hand so often.
const MOST_PLAYS: int = 40
const MOST_RETURNS: int = 3
## A play is worth making if it gains this share of what its energy usually buys.
const WORTHWHILE: float = 0.2

## By card: the turns in which it could be played, and those in which it was, to some gain.
var cards: Dictionary[String, Array] = {}
## The cards that went round in the first endless turn.
var loop: Array = []
## Whether this turn should now be ended.
var is_going_round: bool = false
## The health that each kind of enemy took, shared out among those of its fight.
var harm: Dictionary[String, float] = {}

var _outlook: Outlook
var _turn: Array = []
var _playable: Dictionary[String, bool] = {}
var _plays: Array = []
## By hand: the energy and the health when it was last held, how often it came back, and after which play.
var _hands: Dictionary[int, Array] = {}


func _init(outlook: Outlook) -> void:
	_outlook = outlook


func note(before: KilnCardRun, move: int, after: KilnCardRun) -> void:
	if before.screen != "fight":
		return
	if _turn != [before.fights_won, before.turn]:
		_turn = [before.fights_won, before.turn]
		_playable = {}
		_plays = []
		_hands = {}
	for allowed: int in _outlook.moves(before):
		var name: String = _card(before, allowed).base if allowed < KilnCardGame.FIRST_POTION else ""
		if name and not _playable.has(name):
			_playable[name] = false
			cards.get_or_add(name, [0, 0])[0] += 1
	var living: Array[KilnFighter] = before.living()
	for enemy: KilnFighter in living if after.hero.health < before.hero.health else []:
		harm[enemy.name] = harm.get(enemy.name, 0.0) + float(before.hero.health - after.hero.health) / living.size()
	is_going_round = false
	if move < KilnCardGame.FIRST_POTION:
		_note_play(before, _card(before, move), after)


func _note_play(before: KilnCardRun, card: KilnCardRow, after: KilnCardRun) -> void:
	_plays.append(card.base)
	if not _playable[card.base] and _is_worthwhile(before, card, after):
		_playable[card.base] = true
		cards[card.base][1] += 1
	var hand: Array = after.names(after.hand)
	hand.sort()
	var key: int = hash([hand, after.draw_pile.size() + after.discard_pile.size() > 0])
	var last: Array = _hands.get(key, [])
	var is_back: bool = last and after.energy >= last[0] and after.hero.health >= last[1]
	is_back = is_back and after.exhausted.size() == last[4]
	_hands[key] = [after.energy, after.hero.health, last[2] + 1 if is_back else 0, _plays.size(), after.exhausted.size()]
	if after.enemies and (_hands[key][2] >= MOST_RETURNS or _plays.size() >= MOST_PLAYS):
		is_going_round = _plays.size() >= MOST_PLAYS
		if loop.is_empty():
			loop = _plays.slice(last[3]) if is_back else _plays.filter(func(x: String) -> bool: return _plays.count(x) > 4)


func _is_worthwhile(before: KilnCardRun, card: KilnCardRow, after: KilnCardRun) -> bool:
	var unit: float = _outlook.appraiser.unit
	var paid: int = before.energy if card.spends_all else card.cost
	var gain: float = _outlook.standing(after) - _outlook.standing(before)
	gain += unit * (after.energy - before.energy + paid + 0.45 * (after.hand.size() - before.hand.size() + 1))
	return after.enemies.is_empty() or gain >= WORTHWHILE * unit * maxi(paid, 1)


func _card(run: KilnCardRun, move: int) -> KilnCardRow:
	return _outlook.catalog.cards[run.cards[run.hand[move % 100]]]
