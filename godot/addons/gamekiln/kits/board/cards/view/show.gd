class_name KilnDeckShow
extends RefCounted
## Plays the events of each move at a pace that can be followed. What is drawn is its state, which trails the world's.

const HURRY := 3.5
## With more moves than this waiting, as in a bot's replay, the oldest are skipped.
const MOST_WAITING := 5
## Seconds for which an event holds up the next.
const PAUSES: Dictionary[String, float] = {
	"entered": 0.3,
	"fight_started": 0.3,
	"turn": 0.4,
	"played": 0.12,
	"drawn": 0.07,
	"discarded": 0.03,
	"exhausted": 0.08,
	"shuffled": 0.3,
	"created": 0.2,
	"acted": 0.3,
	"damaged": 0.2,
	"block": 0.14,
	"healed": 0.2,
	"status": 0.14,
	"triggered": 0.08,
	"died": 0.3,
	"summoned": 0.25,
	"potion": 0.15,
	"fight_won": 0.8,
	"gained": 0.25,
	"removed": 0.6,
	"upgraded": 0.7,
}
const WIND_UP := 0.1
## Until these have been shown, the player does not see what a move would be made on.
const TURNING: Array[String] = ["screen", "turn", "entered", "fight_won", "died", "drawn"]

## The run as of the last move that has been shown, or of the screen that has just come up.
var run: KilnCardRun
var screen := ""
var gold := 0
## Since the room was entered.
var gold_found := 0
var hurried := false

var _table: KilnDeckTable
## Each has the `events` that are left, and the `run` that they lead to.
var _moves: Array[Dictionary] = []
var _pause := 0.0
var _wound_up := false
var _faces := {}


func _init(table: KilnDeckTable) -> void:
	_table = table


## Shows the world as it is, at once.
func reset() -> void:
	_moves = []
	_pause = 0
	gold_found = 0
	_table.opened = ""
	_table.effects.clear()
	_table.controls.forget()
	run = null
	if World.run:
		_table.stage.clear()
		_table.hand.clear()
		_catch_up(World.run)
		_table.stage.arrive()
		_table.hand.arrive()


func add(_move: int, events: Array[Dictionary]) -> void:
	if run == null or events.any(func(event: Dictionary) -> bool: return event.what == "reset"):
		reset()
		return
	_moves.append({"events": events.duplicate(), "run": World.run})
	if _moves.size() > MOST_WAITING:
		_catch_up(_moves.pop_front().run)
	# The game ends a moment after its last move, which may take longer to show.
	if World.run.screen in ["won", "lost"] and not Game.options.has("driver"):
		Game.hit_stop(
			events.reduce(func(sum: float, event: Dictionary) -> float: return sum + PAUSES.get(event.what, 0.0), 0.0)
		)


## Gives the time that has passed at the show's own pace.
func advance(delta: float) -> float:
	delta *= maxf(HURRY if hurried else 1.0, _moves.size())
	_pause -= delta
	while _moves and _pause <= 0:
		var events: Array = _moves[0].events
		if events.is_empty():
			_catch_up(_moves.pop_front().run)
		elif events[0].what == "damaged" and events[0].attack and not _wound_up:
			_wound_up = true
			_table.stage.lunge(events[0].by)
			_pause += WIND_UP
		else:
			_wound_up = false
			var event: Dictionary = events.pop_front()
			_play(event, _moves[0].run)
			_pause += PAUSES.get(event.what, 0.0)
	if _moves.is_empty():
		_pause = 0
		hurried = false
	return delta


func is_behind() -> bool:
	return not _moves.is_empty()


func is_fighting() -> bool:
	return not _table.stage.enemies.is_empty()


## Whether moves must wait. In a fight, one card may be played while the last is still being shown.
func is_locked() -> bool:
	if _moves and (screen != "fight" or World.run.screen != "fight" or World.run.turn != run.turn):
		return true
	var turns := func(event: Dictionary) -> bool: return event.what in TURNING
	return _moves.any(func(move: Dictionary) -> bool: return move.events.any(turns))


## A card's text as it would work out now, against that enemy; or, if it is not `live`, as it is printed.
func face(card: String, live := false, target := -1) -> Dictionary:
	var key := [card, live and not run.enemies.is_empty(), target]
	if not _faces.has(key):
		_faces[key] = World.faces.card(run, card, target, key[1])
	return _faces[key]


func _catch_up(to: KilnCardRun) -> void:
	# The hero falls where the fight was.
	if to.screen == "lost" and run:
		screen = to.screen
		return
	var is_new := run != null and to.screen != screen and (to.enemies.is_empty() or not is_fighting())
	if run and (is_new or to.screen != screen):
		_table.controls.forget()
	if is_new or (run and to.screen == "event" and to.event != run.event):
		_table.opened = ""
		_table.turn_page()
	run = to
	screen = to.screen
	gold = to.gold
	_faces = {}
	_table.stage.follow(to)
	_table.hand.follow(to)


func _play(event: Dictionary, after: KilnCardRun) -> void:
	var effects := _table.effects
	match event.what:
		"entered":
			gold_found = 0
			_table.map.walk_to(event.row, event.column)
			_table.sound("step")
		"fight_started", "screen":
			if after.enemies and not is_fighting():
				_catch_up(after)
				_table.stage.enter()
				_table.hand.gather(after)
		"turn":
			effects.banner(KilnUi.word("your_turn" if event.who < 0 else "enemy_turn"), event.who < 0)
			_table.sound("turn", 1.0 if event.who < 0 else 0.75)
			if event.who < 0 and after.enemies:
				run = after
				_faces = {}
		"fight_won":
			effects.banner(KilnUi.word("victory"), true)
			_table.sound("powerup")
		"gold":
			gold = event.gold
			gold_found += maxi(event.amount, 0)
			_table.bar.count_gold(event.amount)
		"acted":
			_table.stage.announce(event.who, World.rules.catalog.moves[event.move].title)
		"gained" when event.kind != "card":
			_table.bar.welcome(event.kind, event.name)
		"potion":
			_table.sound("potion")
			effects.fling(
				"potion/" + event.name, _table.bar.potion_place(event.place), _table.stage.middle(event.target)
			)
		"triggered" when event.relic:
			_table.bar.flash(event.name)
		_:
			_table.stage.play(event, after)
			_table.hand.play(event)
