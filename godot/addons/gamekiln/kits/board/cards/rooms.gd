class_name KilnCardRooms
extends RefCounted
## The screens of a run: what each offers, what taking an offer does, and which comes next.

var _effects: KilnCardEffects
var _catalog: KilnCardCatalog
var _fight: KilnCardFight
var _setup: Dictionary


func _init(effects: KilnCardEffects, fight: KilnCardFight, setup: Dictionary) -> void:
	_effects = effects
	_catalog = effects.catalog
	_fight = fight
	_setup = setup


func begin_act() -> void:
	var run: KilnCardRun = _effects.run
	_effects.rng.seed = hash([run.fate, run.act])
	run.map = KilnCardMap.draw(_setup["floors"], run.act, _catalog, _effects.rng)
	run.row = -1
	run.trail = []


func can_take(offer: Dictionary) -> bool:
	var run: KilnCardRun = _effects.run
	match offer["kind"]:
		"potion" when run.potions.size() >= KilnCardEffects.MOST_POTIONS:
			return false
		"card" when run.deck.size() >= KilnCardEffects.MOST_CARDS:
			return false
		"upgrade", "remove" when picks(offer["kind"]).is_empty():
			return false
	return offer.get("price", 0) <= run.gold


func can_leave() -> bool:
	return _effects.run.screen in ["reward", "shop", "rest"] or not _effects.run.back.is_empty()


## Gives whether the screen is finished with.
func take(place: int) -> bool:
	var run: KilnCardRun = _effects.run
	var offer: Dictionary = run.offers[place]
	var kind: String = offer["kind"]
	var before: Dictionary = {"screen": run.screen, "offers": run.offers, "gold": run.gold, "later": run.later}
	run.offers = run.offers.slice(0, place) + run.offers.slice(place + 1)
	_effects.cast(run.hero, null)
	_effects.gain_gold(-offer.get("price", 0))
	match kind:
		"room":
			_enter(offer["index"])
		"card":
			_effects.add_card(offer["name"], "deck", 1)
			if run.screen == "reward":
				run.offers = run.offers.filter(func(each: Dictionary) -> bool: return each["kind"] != "card")
		"relic":
			_effects.gain_relic(offer["name"])
		"potion":
			_effects.gain_potion(offer["name"])
		"heal":
			_effects.add_health(run.hero, offer["amount"])
			_effects.trigger(&"rested", run.hero)
		"upgrade", "remove":
			_effects.asked.append({"screen": "pick", "picking": kind, "back": before})
		"option" when not _catalog.options[offer["name"]].actions.is_null():
			_catalog.options[offer["name"]].actions.call()
		"pick":
			_pick(offer["index"])
	return not (run.screen == "shop" or (run.screen == "reward" and run.offers))


## Gives whether the screen is finished with.
func leave() -> bool:
	var run: KilnCardRun = _effects.run
	var back: Dictionary = run.back
	if back:
		_effects.gain_gold(back["gold"] - run.gold)
		run.later = back["later"]
		_show(back["screen"], back["offers"])
	return back.is_empty()


## After a move: ends the fight or the run if that is over, and opens what effects have asked for or what comes next.
func go_on(is_finished: bool) -> void:
	var run: KilnCardRun = _effects.run
	while run.hero.health > 0 and not _effects.fault:
		if run.enemies and _fight.is_over():
			_win_fight()
			is_finished = true
			continue
		if _effects.asked:
			is_finished = _queue_asked(is_finished)
		if not is_finished:
			return
		if run.later:
			var next: Dictionary = run.later[-1]
			run.later = run.later.slice(0, -1)
			is_finished = not _open(next)
		else:
			_travel_on()
			return
	_effects.asked.clear()
	_show("lost", [])


## The cards that can be picked for this. A deck keeps one card.
func picks(purpose: String) -> Array:
	var run: KilnCardRun = _effects.run
	var names: Array = run.deck if purpose in ["upgrade", "remove"] else run.names(run.hand)
	var found: Array = []
	for index: int in 0 if purpose == "remove" and names.size() < 2 else names.size():
		if purpose != "upgrade" or _catalog.cards.has(names[index] + "+"):
			found.append({"kind": "pick", "name": names[index], "index": index})
	return found


func options(event: String) -> Array:
	var found: Array = []
	for option: String in _catalog.events[event].cells["options"]:
		var condition: Callable = _catalog.options[option].condition
		_effects.cast(_effects.run.hero, null)
		if condition.is_null() or condition.call():
			found.append({"kind": "option", "name": option})
	return found


func _queue_asked(is_finished: bool) -> bool:
	var run: KilnCardRun = _effects.run
	var first: Array = []
	for screen: Dictionary in _effects.asked:
		# What changes the deck waits until the fight is over.
		if run.enemies and not screen.get("picking") in ["discard", "exhaust"]:
			run.later = [screen] + run.later
		else:
			first.push_front(screen)
	_effects.asked.clear()
	if first and not is_finished:
		first.push_front({"screen": run.screen, "offers": run.offers})
	run.later = run.later + first
	return is_finished or not first.is_empty()


## False if it has nothing to offer.
func _open(next: Dictionary) -> bool:
	var run: KilnCardRun = _effects.run
	var screen: String = next["screen"]
	var offers: Array = next.get("offers", [])
	if screen == "pick":
		offers = picks(next["picking"])
	elif screen == "event":
		offers = options(run.event)
	elif screen == "reward" and not next.has("offers"):
		offers = _offers("cards", _setup["card_choices"])
	if offers.is_empty() and screen != "fight" and screen != "shop":
		return false
	_show(screen, offers, next.get("picking", ""))
	run.back = next.get("back", {})
	if next.has("encounter"):
		_fight.start(next["encounter"])
	return true


func _show(screen: String, offers: Array, picking: String = "") -> void:
	var run: KilnCardRun = _effects.run
	run.screen = screen
	run.offers = offers
	run.picking = picking
	run.back = {}
	if _effects.traced:
		_effects.note("screen", {"screen": screen})


func _travel_on() -> void:
	var run: KilnCardRun = _effects.run
	run.event = ""
	if run.row == run.map.size() - 1:
		if run.act >= _setup["acts"]:
			_show("won", [])
			return
		run.act += 1
		_effects.add_health(run.hero, run.hero.max_health)
		begin_act()
	var offers: Array = []
	for column: int in run.map[run.row][run.column]["next"] if run.row >= 0 else range(run.map[0].size()):
		offers.append({"kind": "room", "name": run.map[run.row + 1][column]["kind"], "index": column})
	_show("map", offers)


## Each room has chance of its own, so what is done in one does not change what the next one holds.
func _enter(column: int) -> void:
	var run: KilnCardRun = _effects.run
	run.row += 1
	run.column = column
	run.trail = run.trail + [column]
	_effects.rng.seed = hash([run.fate, run.act, run.row, column])
	var kind: String = run.room()
	if _effects.traced:
		_effects.note("entered", {"kind": kind, "row": run.row, "column": column})
	var next: Dictionary = {"screen": kind}
	match kind:
		"treasure":
			_find_gold(kind)
			next = {"screen": "reward", "offers": _offers("relics", 1)}
		"shop":
			next["offers"] = _stock()
		"rest":
			# As floats, a tenth of 30 is a little over 3.
			var healed: int = ceili(run.hero.max_health * _setup["rest_heals"] - 1e-6)
			next["offers"] = [{"kind": "heal", "name": "", "amount": healed}, {"kind": "upgrade", "name": ""}]
		"event":
			run.event = _meet(kind)
			next = next if run.event else {}
		_:
			var encounter: String = _meet(kind)
			next = {"screen": "fight", "encounter": encounter} if encounter else {}
	run.later = [next] if next else []


## Empty if there is none, which a swap to other tables can bring about.
func _meet(kind: String) -> String:
	var run: KilnCardRun = _effects.run
	var all: Array = _catalog.meetings(kind, run.act, run.row + 1)
	var table: String = "events." if kind == "event" else "encounters."
	var unmet: Array = all.filter(func(each: String) -> bool: return not table + each in run.met)
	all = unmet if unmet else all
	var chosen: String = all[_effects.rng.randi() % all.size()] if all else ""
	run.met = run.met + [table + chosen]
	return chosen


func _stock() -> Array:
	var offers: Array = []
	for table: String in ["cards", "relics", "potions"]:
		for offer: Dictionary in _offers(table, _setup["shop_" + table]):
			offers.append(offer.merged({"price": _catalog.price(_catalog.get(table)[offer["name"]])}))
	return offers + [{"kind": "remove", "name": "", "price": _setup["removal_price"]}]


func _find_gold(kind: String) -> void:
	_effects.gain_gold(_effects.rng.randi_range(_setup[kind + "_gold"][0], _setup[kind + "_gold"][1]))


func _offers(table: String, wanted: int, rarer: bool = false) -> Array:
	var but: Array = _effects.run.relics if table == "relics" else []
	var names: Array = _catalog.offer(table, wanted, _effects.rng, but, rarer)
	return names.map(func(each: String) -> Dictionary: return {"kind": table.trim_suffix("s"), "name": each})


func _pick(index: int) -> void:
	var run: KilnCardRun = _effects.run
	if run.picking == "discard" or run.picking == "exhaust":
		_effects.put_away(run.hand.pop_at(index), run.picking == "exhaust")
		return
	var card: String = run.deck[index]
	var is_upgrade: bool = run.picking == "upgrade"
	run.deck = run.deck.slice(0, index) + ([card + "+"] if is_upgrade else []) + run.deck.slice(index + 1)
	if _effects.traced:
		_effects.note("upgraded" if is_upgrade else "removed", {"card": card + "+" if is_upgrade else card})


func _win_fight() -> void:
	var run: KilnCardRun = _effects.run
	var kind: String = run.room()
	if _effects.traced:
		_effects.note("fight_won", {})
	_effects.trigger(&"fight_won", run.hero)
	_fight.finish()
	run.fights_won += 1
	var outlasts: Callable = func(each: Dictionary) -> bool:
		var is_under_way: bool = each["screen"] == "fight" and not each.has("encounter")
		return not (is_under_way or each.get("picking") in ["discard", "exhaust"])
	run.later = run.later.filter(outlasts)
	_effects.asked.assign(_effects.asked.filter(outlasts))
	if kind == "boss" and run.act >= _setup["acts"]:
		run.later = []
		_effects.asked.clear()
		return
	var is_great: bool = kind == "elite" or kind == "boss"
	_effects.rng.seed = hash([run.fate, run.act, run.row, run.column, run.encounter])
	_find_gold(kind if is_great else "fight")
	var offers: Array = _offers("cards", _setup["card_choices"], is_great) + _offers("relics", int(is_great))
	offers += _offers("potions", int(_effects.rng.randf() < _setup["potion_chance"]))
	run.later = run.later + [{"screen": "reward", "offers": offers}]
