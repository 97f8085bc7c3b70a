class_name KilnCardEffects
extends KilnCardCombat
## The actions that effects can take. The script that is compiled from a game's tables extends this.

enum Whom { SELF, TARGET, PLAYER, ENEMIES, RANDOM_ENEMY, ALLIES }

const MOST_ENEMIES: int = 5
const MOST_POTIONS: int = 3
const MOST_CARDS: int = 200
const MOST_HITS: int = 100

## The screens that effects have asked for in this move, as in KilnCardRun.later.
var asked: Array[Dictionary] = []
## The rules' compiler hands this on. An effect has none.
var event: KilnEvent

## While it is 0 or more, no action happens, and damage to the hero adds up here.
var _foreseen: int = -1
## How many enemies are entering, each called in by the one before.
var _summoning: int = 0


## The compiled script calls define() here, for each row.
func define_rows() -> void:
	pass


func define(table: String, at: int, row_name: String, made: Dictionary) -> void:
	catalog.add(KilnCardRow.new(table, at, row_name, made))


func whole(value: Variant) -> int:
	return floori(clampf(KilnValue.number(value), -MOST, MOST))


## The target, or where there is none, a fighter that has nothing.
func opponent() -> KilnFighter:
	return target if target else KilnFighter.new()


## What the enemy's next move would deal to the hero, if nothing in it changed that. It is quick, for the bots.
func foresee(enemy: KilnFighter) -> int:
	if not enemy.move or catalog.moves[enemy.move].actions.is_null():
		return 0
	cast(enemy, run.hero, true, true)
	_foreseen = 0
	previewing = true
	catalog.moves[enemy.move].actions.call()
	previewing = false
	var total: int = _foreseen
	_foreseen = -1
	return total


func shown_damage(base: int, whom: Whom) -> int:
	return dealt(base, actor, _only(whom)) if is_attack else maxi(base, 0)


func shown_block(base: int, whom: Whom) -> int:
	return _block_for(_only(whom), base, false) if is_played and _only(whom) else maxi(base, 0)


func damage(base: int, whom: Whom) -> void:
	if _foreseen >= 0:
		_foreseen += 0 if whom == Whom.SELF or whom == Whom.ALLIES else dealt(base, actor, run.hero)
		return
	for victim: KilnFighter in _fighters(whom):
		# An enemy that is killed in the middle of its attack breaks it off.
		if victim.health > 0 and (actor.health > 0 or not is_attack):
			strike(victim, dealt(base, actor, victim, true) if is_attack else maxi(base, 0), actor, is_attack)


func hits(times: int, base: int, whom: Whom) -> void:
	for _each: int in mini(times, MOST_HITS):
		damage(base, whom)


func block(base: int, whom: Whom) -> void:
	for bearer: KilnFighter in _fighters(whom):
		if bearer.health > 0:
			add_block(bearer, _block_for(bearer, base, true))


func apply(status: String, added: int, whom: Whom) -> void:
	for bearer: KilnFighter in _fighters(whom):
		if _knows("statuses", status) and bearer.health > 0:
			add_stacks(bearer, status, added)


func gain(status: String, added: int) -> void:
	apply(status, added, Whom.SELF)


func clear(status: String, whom: Whom) -> void:
	apply(status, -MOST, whom)


## Only what its own death sets off can heal the dead.
func heal(gained: int, whom: Whom) -> void:
	for bearer: KilnFighter in _fighters(whom):
		if bearer.health > 0 or (dying == bearer and bearer == actor):
			add_health(bearer, gained)


func lose_health(lost: int, whom: Whom) -> void:
	for victim: KilnFighter in _fighters(whom):
		if victim.health > 0 and lost > 0:
			strike(victim, lost, actor, false, true)


func draw(wanted: int) -> void:
	if _foreseen < 0:
		draw_cards(wanted)


func gain_energy(gained: int) -> void:
	if _foreseen < 0:
		var before: int = run.energy
		run.energy = clampi(before + gained, 0, MOST)
		if traced:
			note("energy", {"amount": run.energy - before, "energy": run.energy})


func discard(wanted: int) -> void:
	_ask({"screen": "pick", "picking": "discard"}, mini(wanted, MOST_IN_HAND))


func exhaust(wanted: int) -> void:
	_ask({"screen": "pick", "picking": "exhaust"}, mini(wanted, MOST_IN_HAND))


func upgrade_card() -> void:
	_ask({"screen": "pick", "picking": "upgrade"})


func remove_card() -> void:
	_ask({"screen": "pick", "picking": "remove"})


func choose_card() -> void:
	_ask({"screen": "reward"})


func fight(encounter: String) -> void:
	_ask({"screen": "fight", "encounter": encounter}, int(_knows("encounters", encounter)))


## A card that finds the hand full is discarded.
func add_card(card_name: String, pile: String, copies: int) -> void:
	for _each: int in mini(copies, MOST_CARDS) if _foreseen < 0 and _knows("cards", card_name) else 0:
		if pile == "deck" and run.deck.size() < MOST_CARDS:
			run.deck = run.deck + [card_name]
			_note_gain("card", card_name)
		elif pile != "deck" and run.hand.size() + run.draw_pile.size() + run.discard_pile.size() < 2 * MOST_CARDS:
			_create(card_name, "discard" if pile == "hand" and run.hand.size() >= MOST_IN_HAND else pile)


func gain_gold(gained: int) -> void:
	if _foreseen < 0:
		var before: int = run.gold
		run.gold = clampi(before + gained, 0, MOST)
		if traced and run.gold != before:
			note("gold", {"amount": run.gold - before, "gold": run.gold})


func gain_max_health(gained: int) -> void:
	if _foreseen < 0 and run.hero.health > 0:
		run.hero.max_health = clampi(run.hero.max_health + gained, 1, MOST)
		run.hero.health = mini(run.hero.health, run.hero.max_health)
		add_health(run.hero, gained)


## With no name, one at random. The hero has at most one of each.
func gain_relic(relic: String) -> void:
	for each: String in [] if _foreseen >= 0 else [relic] if relic else catalog.offer("relics", 1, rng, run.relics):
		if _knows("relics", each) and not each in run.relics:
			run.relics = run.relics + [each]
			_note_gain("relic", each)
			if catalog.relics[each].cells["on"] == "picked_up":
				set_off(catalog.relics[each], run.hero)


func gain_potion(potion: String) -> void:
	for each: String in [] if _foreseen >= 0 else [potion] if potion else catalog.offer("potions", 1, rng):
		if _knows("potions", each) and run.potions.size() < MOST_POTIONS:
			run.potions = run.potions + [each]
			_note_gain("potion", each)


## It takes the first empty place, if there is one, and makes its first move in the enemies' next turn.
func summon(kind: String) -> void:
	if _foreseen >= 0 or not _knows("enemies", kind):
		return
	var slot: int = run.enemies.find_custom(func(each: KilnFighter) -> bool: return each.health == 0 and each != dying)
	if slot < 0 and run.enemies.size() >= MOST_ENEMIES or _summoning >= MOST_ENEMIES:
		return
	var enemy: KilnFighter = new_enemy(kind, slot if slot >= 0 else run.enemies.size())
	run.enemies.resize(maxi(run.enemies.size(), enemy.slot + 1))
	run.enemies[enemy.slot] = enemy
	if traced:
		note("summoned", {"who": enemy.slot})
	var outer: Array = [actor, target, is_attack, is_played]
	_summoning += 1
	enter(enemy)
	_summoning -= 1
	if not is_enemies_turn:
		choose_move(enemy)
	cast(outer[0], outer[1], outer[2], outer[3])


## One of the rules' own actions, which World takes once the move is made.
func tell(action: StringName, arguments: Array) -> void:
	if traced and _foreseen < 0:
		note("rule", {"action": action, "arguments": arguments})


func _fighters(whom: Whom) -> Array:
	if _foreseen >= 0:
		return []
	if whom == Whom.SELF:
		return [actor]
	if whom == Whom.TARGET and target:
		return [target]
	if whom == Whom.PLAYER or (actor.slot == KilnFighter.HERO) == (whom == Whom.ALLIES):
		return [run.hero]
	var living: Array = run.living()
	return living if whom == Whom.ENEMIES or whom == Whom.ALLIES or not living else [living[int(_draw(living.size()))]]


## Null unless it is sure to be just one.
func _only(whom: Whom) -> KilnFighter:
	var all: Array = [target] if whom == Whom.TARGET else _fighters(Whom.ENEMIES if whom == Whom.RANDOM_ENEMY else whom)
	return all[0] if all.size() == 1 else null


func _block_for(bearer: KilnFighter, base: int, uses: bool) -> int:
	return clampi(floori(modified(&"block_gained", base, bearer, null, uses)) if is_played else base, 0, MOST)


func _create(card_name: String, pile: String) -> void:
	var id: int = run.cards.size()
	run.cards = run.cards + [card_name]
	if pile == "draw":
		run.draw_pile.insert(rng.randi() % (run.draw_pile.size() + 1), id)
	else:
		(run.hand if pile == "hand" else run.discard_pile).append(id)
	if traced:
		note("created", {"id": id, "card": card_name, "pile": pile})


func _ask(screen: Dictionary, times: int = 1) -> void:
	for _each: int in times if _foreseen < 0 else 0:
		asked.append(screen)


func _note_gain(kind: String, gained: String) -> void:
	if traced:
		note("gained", {"kind": kind, "name": gained})


## A name that was worked out in play may be empty, which stands for nothing.
func _knows(table: String, row_name: String) -> bool:
	if catalog.get(table).has(row_name):
		return true
	if row_name and not fault:
		var message: String = "An effect named '%s', and the table %s has no such row." % [row_name, table]
		fault = {"path": "tables." + table, "message": message, "hint": "Add the row, or correct the name."}
	return false
