class_name KilnMenus
extends Node
## The graph's menus of choices. While one is open it is World.dialogue, so the game waits for a tick's choice.

## A menu has opened or closed.
signal changed

const MAX_WAITING: int = 1000

## The name of the menu that is open, or "".
var current: String = ""
## Its options on offer, as indexes into the graph's. A choice is a place in this list, and the one after it leaves.
var offered: Array = []

var _waiting: Array = []


## It opens at the end of the tick, or once what is open has been answered.
func open(menu_name: String, blame: String) -> void:
	if not Game.main.menus.has(menu_name):
		Game.halt(blame, "There is no menu named '%s'." % menu_name, "Use a name from the graph's menus.")
	elif _waiting.size() >= MAX_WAITING:
		Game.halt(blame, "%d menus are waiting to open." % MAX_WAITING, "Give the rule an 'if'.")
	else:
		_waiting.append(menu_name)


func open_next() -> void:
	if _waiting.is_empty() or World.dialogue or GameState.phase != "playing":
		return
	var menu_name: String = _waiting.pop_front()
	var drawn: Array = _draw(Game.main.menus[menu_name])
	if drawn:
		_show(menu_name, drawn)
	else:
		GameState.menu_closed.emit(menu_name)


func menu() -> Dictionary:
	return Game.main.menus[current]


func can_choose(choice: int) -> bool:
	if choice == offered.size():
		return menu()["leave"] or not range(offered.size()).any(can_choose)
	return choice >= 0 and choice < offered.size() and Game.main.holds(menu()["options"][offered[choice]]["condition"])


## A choice that is greyed out does nothing.
func answer(choice: int) -> void:
	if not can_choose(choice):
		return
	var stays: bool = menu()["stay"] and choice < offered.size()
	var waited: int = _waiting.size()
	# The option's actions may open a conversation or another menu, which then takes this one's place.
	World.dialogue = null
	if choice < offered.size():
		GameState.menu_chosen.emit(current, offered[choice])
	# A kit that saves in mid-level would else go on from its last move, without what was chosen here.
	if World.progress():
		World.progress_made.emit()
	if stays and not World.dialogue and _waiting.size() == waited and GameState.phase == "playing":
		World.dialogue = self
		return
	var closed: String = current
	_show("", [])
	GameState.menu_closed.emit(closed)


## Menus end with the level, as waits and timers do.
func cancel() -> void:
	_waiting.clear()
	if current:
		_show("", [])


func take() -> Dictionary:
	var count: int = menu()["options"].size() if current else 0
	return {"current": current, "offered": offered.duplicate(), "count": count, "waiting": _waiting.duplicate()}


## The same options are offered again, unless the new build has another number of them.
func restore(saved: Dictionary) -> void:
	var menus: Dictionary = Game.main.menus
	_waiting = saved["waiting"].filter(func(menu_name: String) -> bool: return menus.has(menu_name))
	if not menus.has(saved["current"]):
		return
	var now: Dictionary = menus[saved["current"]]
	if now["pick"] >= saved["offered"].size() and now["options"].size() == saved["count"]:
		_show(saved["current"], saved["offered"])
	else:
		_waiting.push_front(saved["current"])
		open_next()


func _draw(from: Dictionary) -> Array:
	var options: Array = from["options"]
	var drawn: Array = range(options.size())
	if from["pick"] == 0:
		return drawn
	var left: Array = drawn.filter(func(index: int) -> bool: return Game.main.holds(options[index]["allowed"]))
	drawn = []
	while left and drawn.size() < from["pick"]:
		drawn.append(left.pop_at(World.rng.randi_range(0, left.size() - 1)))
	return drawn


func _show(menu_name: String, options: Array) -> void:
	current = menu_name
	offered = options
	if current:
		World.dialogue = self
	elif World.dialogue == self:
		World.dialogue = null
	changed.emit()
