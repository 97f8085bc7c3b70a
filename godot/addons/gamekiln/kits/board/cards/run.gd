class_name KilnCardRun
extends RefCounted
## The whole state of a run, as plain data. It names the tables' rows, and holds nothing of them.
##
## A card is its row's name, with + once it is upgraded. Copies share every list but the piles and the enemies, so
## those lists are replaced and never changed in place.

## One of map, fight, reward, shop, rest, event, pick, won and lost.
var screen: String = "map"
## What can be chosen on it: each has a `kind` and a `name`, and may have a `price`, an `index` or an `amount`.
var offers: Array = []
## What a card is being picked for: upgrade, remove, discard or exhaust.
var picking: String = ""
## The screens that come after this one, the next one last.
var later: Array = []
## What going back from a pick restores. Empty if there is no way back.
var back: Dictionary = {}
var event: String = ""

## The number of the run, from which all of its chance follows.
var deal: int = 0
## Hidden from the player: the seed of the rooms to come, and the state of the generator.
var fate: int = 0
var luck: int = 0

var act: int = 1
## Rows of rooms, each with a `kind`, a `lane` to be drawn in, and the `next` rooms' places in the next row.
var map: Array = []
var row: int = -1
var column: int = 0
var trail: Array = []
## The encounters and events so far, which are not met again while there are others.
var met: Array = []
var encounter: String = ""
var fights_won: int = 0

var hero: KilnFighter
var gold: int = 0
var deck: Array = []
var relics: Array = []
var potions: Array = []

## Empty outside a fight. The dead keep their places.
var enemies: Array[KilnFighter] = []
var turn: int = 0
var energy: int = 0
var max_energy: int = 0
## Cards played in this turn, and in the whole run.
var played: int = 0
var cards_played: int = 0
var last_card: String = ""
## The fight's cards. The piles hold places in this list, and the next card to be drawn is the last.
var cards: Array = []
var hand: Array = []
var draw_pile: Array = []
var discard_pile: Array = []
var exhausted: Array = []


func copy() -> KilnCardRun:
	var other: KilnCardRun = KilnCardRun.new()
	other.screen = screen
	other.offers = offers
	other.picking = picking
	other.later = later
	other.back = back
	other.event = event
	other.deal = deal
	other.fate = fate
	other.luck = luck
	other.act = act
	other.map = map
	other.row = row
	other.column = column
	other.trail = trail
	other.met = met
	other.encounter = encounter
	other.fights_won = fights_won
	other.hero = hero.copy()
	other.gold = gold
	other.deck = deck
	other.relics = relics
	other.potions = potions
	for enemy: KilnFighter in enemies:
		other.enemies.append(enemy.copy())
	other.turn = turn
	other.energy = energy
	other.max_energy = max_energy
	other.played = played
	other.cards_played = cards_played
	other.last_card = last_card
	other.cards = cards
	other.hand = hand.duplicate()
	other.draw_pile = draw_pile.duplicate()
	other.discard_pile = discard_pile.duplicate()
	other.exhausted = exhausted.duplicate()
	return other


func living() -> Array[KilnFighter]:
	var found: Array[KilnFighter] = []
	for enemy: KilnFighter in enemies:
		if enemy.health > 0:
			found.append(enemy)
	return found


func fighter(slot: int) -> KilnFighter:
	return hero if slot == KilnFighter.HERO else enemies[slot]


## The kind of room that the hero is in, or "" before an act's first.
func room() -> String:
	return map[row][column]["kind"] if row >= 0 else ""


## The cards in a pile.
func names(pile: Array) -> Array:
	return pile.map(func(id: int) -> String: return cards[id])
