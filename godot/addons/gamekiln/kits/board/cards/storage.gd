class_name KilnCardStorage
extends RefCounted
## A run as plain values and back, for swaps, rewind and saves. The tables may have changed in between.

const FORMAT: int = 1
## The kinds of offer that name a row. Its table is the kind's plural.
const NAMED: Array[String] = ["card", "relic", "potion", "option"]


static func plain(run: KilnCardRun) -> Dictionary:
	return _fields(run).merged({"hero": _fields(run.hero), "enemies": Array(run.enemies).map(_fields)}, true)


## With what it was made under, so that revived() can tell what has been edited since.
static func kept(run: KilnCardRun, game: KilnCardGame) -> Dictionary:
	return {"run": plain(run), "setup": game.setup.duplicate(true)}


## JSON would round the generator's state, and a file may be damaged, so a save holds the bytes and their hash.
static func sealed(values: Dictionary) -> Dictionary:
	var text: String = Marshalls.variant_to_base64(values)
	return {"format": FORMAT, "run": text, "hash": text.sha256_text()}


## Empty if it is damaged or of another format.
static func unsealed(saved: Dictionary) -> Dictionary:
	var text: Variant = saved.get("run")
	var is_whole: bool = text is String and KilnValue.equal(saved.get("hash"), text.sha256_text())
	return Marshalls.base64_to_variant(text) if is_whole and KilnValue.equal(saved.get("format"), FORMAT) else {}


## What no longer has a row is dropped. Changes to the level's numbers, deck and relics, and to enemies' health, apply.
static func revived(values: Dictionary, game: KilnCardGame) -> KilnCardRun:
	var saved: Dictionary = values["run"].duplicate(true)
	var run: KilnCardRun = KilnCardRun.new()
	run.hero = _filled(KilnFighter.new(), saved["hero"])
	run.enemies.assign(saved["enemies"].map(func(each: Dictionary) -> Object: return _filled(KilnFighter.new(), each)))
	saved.erase("hero")
	saved.erase("enemies")
	_filled(run, saved)
	game.begin(run)
	_follow_setup(run, values["setup"], game)
	_fit_belongings(run, game)
	for enemy: KilnFighter in run.enemies:
		_fit_enemy(enemy, game)
	var is_finished: bool = _fit_screens(run, game)
	if run.screen != "won" and run.screen != "lost":
		game.end(is_finished)
	return run


static func _fields(object: Object) -> Dictionary:
	var found: Dictionary = {}
	for property: Dictionary in object.get_script().get_script_property_list():
		if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
			var value: Variant = object.get(property["name"])
			found[property["name"]] = value.duplicate(true) if value is Array or value is Dictionary else value
	return found


static func _filled(object: Object, fields: Dictionary) -> Object:
	for field: String in fields:
		object.set(field, fields[field])
	return object


static func _follow_setup(run: KilnCardRun, before: Dictionary, game: KilnCardGame) -> void:
	var now: Dictionary = game.setup
	_set_max_health(run.hero, run.hero.max_health + now["health"] - before["health"])
	run.gold = maxi(run.gold + now["gold"] - before["gold"], 0)
	run.energy = maxi(run.energy + now["energy"] - before["energy"], 0) if run.enemies else 0
	run.max_energy = now["energy"]
	var gone: Array = before["deck"].duplicate()
	for card: String in now["deck"]:
		if card in gone:
			gone.erase(card)
		else:
			game.effects.add_card(card, "deck", 1)
			game.effects.add_card(card, "hand", int(not run.enemies.is_empty()))
	run.deck = run.deck.duplicate()
	for card: String in gone:
		run.deck.erase(card)
	run.relics = run.relics.filter(func(x: String) -> bool: return x in now["relics"] or not x in before["relics"])
	run.relics = run.relics.filter(game.catalog.relics.keys().has)
	run.relics += now["relics"].filter(func(each: String) -> bool: return not each in before["relics"] + run.relics)


static func _set_max_health(fighter: KilnFighter, most: int) -> void:
	if fighter.health > 0:
		fighter.health = maxi(fighter.health + maxi(most, 1) - fighter.max_health, 1)
	fighter.max_health = maxi(most, 1)


static func _fit_belongings(run: KilnCardRun, game: KilnCardGame) -> void:
	var catalog: KilnCardCatalog = game.catalog
	var fitted: Callable = func(card: String) -> String: return card if catalog.cards.has(card) else card.trim_suffix("+")
	run.deck = run.deck.map(fitted).filter(catalog.cards.keys().has)
	run.deck = run.deck if run.deck else game.setup["deck"]
	run.potions = run.potions.filter(catalog.potions.keys().has)
	run.cards = run.cards.map(fitted)
	for pile: StringName in [&"hand", &"draw_pile", &"discard_pile", &"exhausted"]:
		run.set(pile, run.get(pile).filter(func(id: int) -> bool: return catalog.cards.has(run.cards[id])))
	for fighter: KilnFighter in [run.hero] + Array(run.enemies):
		for status: String in fighter.statuses.keys():
			if not catalog.statuses.has(status):
				fighter.statuses.erase(status)


## One whose row has gone is dead, under a name that the view can show.
static func _fit_enemy(enemy: KilnFighter, game: KilnCardGame) -> void:
	if not game.catalog.enemies.has(enemy.name):
		enemy.name = game.catalog.enemies.keys()[0]
		enemy.health = 0
	var cells: Dictionary = game.catalog.enemies[enemy.name].cells
	_set_max_health(enemy, cells["health"])
	if enemy.health == 0 and not enemy.move in cells["moves"]:
		enemy.move = ""
	elif enemy.move and not enemy.move in cells["moves"]:
		game.effects.choose_move(enemy)


## Gives whether nothing is left of the screen that is open.
static func _fit_screens(run: KilnCardRun, game: KilnCardGame) -> bool:
	var catalog: KilnCardCatalog = game.catalog
	var known: Array = catalog.encounters.keys() + [null]
	run.later = run.later.filter(func(each: Dictionary) -> bool: return each.get("encounter") in known)
	run.later = run.later.map(_fit_screen.bind(catalog))
	run.back = _fit_screen(run.back, catalog)
	run.event = run.event if catalog.events.has(run.event) else ""
	if run.screen == "pick":
		run.offers = game.rooms.picks(run.picking)
	elif run.screen == "event":
		run.offers = game.rooms.options(run.event) if run.event else []
	else:
		run.offers = _fit_screen({"offers": run.offers}, catalog)["offers"]
	return run.offers.is_empty() and run.screen in ["pick", "event", "reward"]


static func _fit_screen(screen: Dictionary, catalog: KilnCardCatalog) -> Dictionary:
	var offers: Array = []
	for offer: Dictionary in screen.get("offers", []):
		if not offer["kind"] in NAMED:
			offers.append(offer)
			continue
		var row: KilnCardRow = catalog.get(offer["kind"] + "s").get(offer["name"])
		if row:
			offers.append(offer.merged({"price": catalog.price(row)}, true) if offer.has("price") else offer)
	return screen.merged({"offers": offers}, true) if screen.has("offers") else screen
