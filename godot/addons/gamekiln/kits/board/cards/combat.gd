class_name KilnCardCombat
extends KilnRules
## What effects are made of: blows, block, stacks and drawn cards, and the statuses and relics that answer to them.

const MOST: int = 1_000_000
const MOST_IN_HAND: int = 10
## Triggers inside triggers, and triggers in one move, beyond which they are taken never to end.
const DEEPEST: int = 40
const MOST_TRIGGERS: int = 5000

var catalog: KilnCardCatalog = KilnCardCatalog.new()
var rng: RandomNumberGenerator = RandomNumberGenerator.new()
## The state that is being changed.
var run: KilnCardRun
## Whether what happens is noted in `events`, for the view.
var traced: bool = false
var events: Array[Dictionary] = []
## Chance takes the middle way and draws nothing, so that a preview gives nothing away.
var previewing: bool = false
## Nobody dies, so that a preview shows all of a move.
var sparing: bool = false
## As KilnTurnGame's.
var fault: Dictionary = {}
var triggers: int = 0
var is_enemies_turn: bool = false
## Whose `died` triggers are running.
var dying: KilnFighter

## Whose effect is running and at whom, and what else it may read.
var actor: KilnFighter
var target: KilnFighter
var card: KilnCardRow
var stacks: int = 0
var amount: int = 0
var spent: int = 0
## What a modifier reads as `amount`.
var exact_amount: float = 0.0
## It is an attack card or an enemy's move, whose damage statuses change. Block is changed for any card or move.
var is_attack: bool = false
var is_played: bool = false

var _depth: int = 0


func random() -> float:
	return 0.5 if previewing else rng.randf()


## An event that a status or a relic caused is marked as `set_off`.
func note(what: String, details: Dictionary) -> void:
	events.append({"what": what}.merged(details).merged({"set_off": true} if _depth else {}))


## Gives the next effect its owner and its target.
func cast(by: KilnFighter, at: KilnFighter, attack: bool = false, played: bool = false) -> void:
	actor = by
	target = at
	is_attack = attack
	is_played = played


## What an attack deals, after the attacker's statuses and then the victim's, if there is one. `uses` spends them.
func dealt(base: int, by: KilnFighter, to: KilnFighter, uses: bool = false) -> int:
	var value: float = base
	if by.slot != KilnFighter.HERO:
		value = roundf(value * catalog.enemies[by.name].cells["power"])
	value = modified(&"damage_dealt", value, by, to, uses)
	return clampi(floori(modified(&"damage_taken", value, to, by, uses) if to else value), 0, MOST)


func modified(column: StringName, value: float, bearer: KilnFighter, other: KilnFighter, uses: bool) -> float:
	if bearer.slot != KilnFighter.HERO and bearer.statuses.is_empty():
		return value
	for row: KilnCardRow in catalog.modifying[column]:
		var count_held: int = bearer.statuses.get(row.name, 0) if not row.is_relic else held_by(row, bearer)
		if count_held:
			var outer_actor: KilnFighter = actor
			var outer_target: KilnFighter = target
			var outer_stacks: int = stacks
			actor = bearer
			target = other
			stacks = count_held
			value = _change(row.modifiers[column], value)
			actor = outer_actor
			target = outer_target
			stacks = outer_stacks
			if uses and row.is_used_up:
				_use_up(row, bearer)
	return value


func held_by(row: KilnCardRow, bearer: KilnFighter) -> int:
	if row.is_relic:
		return int(bearer.slot == KilnFighter.HERO and run.relics.has(row.name))
	return bearer.statuses.get(row.name, 0)


## Block takes what it can, unless the blow `pierces`.
func strike(victim: KilnFighter, blow: int, by: KilnFighter, attack: bool, pierces: bool = false) -> void:
	var blocked: int = 0 if pierces else mini(victim.block, blow)
	var lost: int = mini(victim.health - int(sparing), blow - blocked)
	victim.block -= blocked
	victim.health -= lost
	if traced:
		var after: Dictionary = {"health": victim.health, "block": victim.block, "attack": attack}
		note("damaged", {"who": victim.slot, "by": by.slot, "amount": blow - blocked, "blocked": blocked}.merged(after))
	var is_fatal: bool = lost > 0 and victim.health == 0
	if attack:
		trigger(&"attacking", by, victim, lost)
		trigger(&"attacked", victim, by, blow)
	if is_fatal:
		_die(victim)
	elif lost > 0 and victim.health > 0:
		trigger(&"hurt", victim, null, lost)


func add_block(bearer: KilnFighter, gained: int) -> void:
	if gained > 0:
		bearer.block = mini(bearer.block + gained, MOST)
		if traced:
			note("block", {"who": bearer.slot, "amount": gained, "block": bearer.block})
		trigger(&"block_gained", bearer, null, gained)


func add_health(bearer: KilnFighter, gained: int) -> void:
	var healed: int = mini(gained, bearer.max_health - bearer.health)
	if healed > 0:
		bearer.health += healed
		if traced:
			note("healed", {"who": bearer.slot, "amount": healed, "health": bearer.health})


func add_stacks(bearer: KilnFighter, status: String, added: int) -> void:
	var before: int = bearer.statuses.get(status, 0)
	var after: int = clampi(before + added, 0, MOST)
	if after == before:
		return
	if after:
		bearer.statuses[status] = after
	else:
		bearer.statuses.erase(status)
	if is_enemies_turn and before == 0:
		bearer.fresh = bearer.fresh + [status]
	if traced:
		note("status", {"who": bearer.slot, "name": status, "amount": after - before, "stacks": after})


func draw_cards(wanted: int) -> void:
	for _each: int in mini(wanted, MOST_IN_HAND):
		if run.draw_pile.is_empty() and run.discard_pile and run.hand.size() < MOST_IN_HAND:
			run.draw_pile = run.discard_pile
			run.discard_pile = []
			KilnCardCatalog.shuffle(run.draw_pile, rng)
			if traced:
				note("shuffled", {"count": run.draw_pile.size()})
			trigger_all(&"shuffled")
		if run.draw_pile.is_empty() or run.hand.size() >= MOST_IN_HAND:
			return
		run.hand.append(run.draw_pile.pop_back())
		if traced:
			note("drawn", {"id": run.hand[-1], "card": run.cards[run.hand[-1]]})


## Of a card that is in no pile.
func put_away(id: int, exhausts: bool) -> void:
	(run.exhausted if exhausts else run.discard_pile).append(id)
	if traced:
		note("exhausted" if exhausts else "discarded", {"id": id})
	if exhausts:
		var outer: KilnCardRow = card
		card = catalog.cards[run.cards[id]]
		trigger_all(&"card_exhausted")
		card = outer


## Sets off the hero's statuses and relics, and then those of each enemy that lives.
func trigger_all(what: StringName) -> void:
	if catalog.triggered.has(what):
		trigger(what, run.hero)
		for enemy: KilnFighter in run.living():
			trigger(what, enemy)


func trigger(what: StringName, bearer: KilnFighter, other: KilnFighter = null, about: int = 0) -> void:
	if not catalog.triggered.has(what):
		return
	for row: KilnCardRow in catalog.triggered[what]:
		if bearer.statuses.has(row.name) if not row.is_relic else held_by(row, bearer) > 0:
			set_off(row, bearer, other, about)


func set_off(row: KilnCardRow, bearer: KilnFighter, other: KilnFighter = null, about: int = 0) -> void:
	triggers += 1
	if fault or _depth >= DEEPEST or triggers > MOST_TRIGGERS:
		var message: String = "%s is set off again and again in one move, without end." % row.name
		var hint: String = "Give it an 'if', let it fade 'each_use', or change what sets it off."
		fault = fault if fault else {"path": row.path + ".on", "message": message, "hint": hint}
		return
	var outer: Array = [actor, target, is_attack, is_played, stacks, amount]
	cast(bearer, other)
	stacks = held_by(row, bearer)
	amount = about
	_depth += 1
	if row.condition.is_null() or row.condition.call():
		if traced:
			note("triggered", {"who": bearer.slot, "name": row.name, "relic": row.is_relic})
		# It is spent first, or one that sets itself off would never run out.
		if row.is_used_up:
			_use_up(row, bearer)
		row.actions.call()
	_depth -= 1
	cast(outer[0], outer[1], outer[2], outer[3])
	stacks = outer[4]
	amount = outer[5]


## Gives it the next of its moves that it may make. In a random order none comes three times running, if another can.
func choose_move(enemy: KilnFighter) -> void:
	var cells: Dictionary = catalog.enemies[enemy.name].cells
	var listed: Array = cells["moves"]
	var allowed: Array = []
	var is_cycle: bool = cells["order"] == "cycle"
	for offset: int in listed.size():
		var row: KilnCardRow = catalog.moves[listed[(enemy.step + offset) % listed.size()]]
		cast(enemy, run.hero)
		if row.condition.is_null() or row.condition.call():
			allowed.append(row)
			if is_cycle:
				enemy.step = (enemy.step + offset + 1) % listed.size()
				break
	if enemy.repeats >= 2 and allowed.any(func(row: KilnCardRow) -> bool: return row.name != enemy.move):
		allowed = allowed.filter(func(row: KilnCardRow) -> bool: return row.name != enemy.move)
	var odds: Array = allowed.map(func(row: KilnCardRow) -> int: return row.cells["weight"])
	var chosen: String = allowed[0 if is_cycle else KilnCardCatalog.weighted(odds, rng)].name if allowed else ""
	enemy.repeats = enemy.repeats + 1 if chosen == enemy.move else 1
	enemy.move = chosen
	if traced:
		note("intent", {"who": enemy.slot})


func new_enemy(kind: String, slot: int) -> KilnFighter:
	var enemy: KilnFighter = KilnFighter.new()
	enemy.name = kind
	enemy.slot = slot
	enemy.max_health = catalog.enemies[kind].cells["health"]
	enemy.health = enemy.max_health
	return enemy


func enter(enemy: KilnFighter) -> void:
	if not catalog.enemies[enemy.name].start.is_null():
		cast(enemy, run.hero)
		catalog.enemies[enemy.name].start.call()


func _use_up(row: KilnCardRow, bearer: KilnFighter) -> void:
	if row.is_relic:
		run.relics = run.relics.filter(func(each: String) -> bool: return each != row.name)
	else:
		add_stacks(bearer, row.name, -1)


## The next modifier gets this one's fraction, so that rounding happens once.
func _change(modifier: Callable, value: float) -> float:
	exact_amount = value
	var changed: Variant = modifier.call()
	return changed if changed is float else KilnValue.number(changed)


## What its death sets off may heal it, and then it lives.
func _die(victim: KilnFighter) -> void:
	var outer: KilnFighter = dying
	dying = victim
	trigger(&"died", victim)
	dying = outer
	if victim.health > 0:
		return
	victim.block = 0
	victim.statuses.clear()
	if traced:
		note("died", {"who": victim.slot})
	if victim.slot != KilnFighter.HERO:
		trigger_all(&"enemy_died")
