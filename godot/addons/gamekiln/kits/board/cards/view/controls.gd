class_name KilnDeckControls
extends Node
## Turns the mouse, fingers, keys and pads into a focus on one of the table's spots, and into moves.

const ACTIONS := preload("../person_input.gd").ACTIONS
## How far a pressed card moves before it counts as dragged.
const DRAG := 10.0
const STICK_DOWN := 0.6
const STICK_UP := 0.35
## A move that the game has not answered within this many ticks was refused.
const PATIENCE := 3
const MOST_WAITING := 16
const FRESH := 0.4

## The ids of the spot that has the focus, and of the card or potion for which an enemy is being chosen.
var focus := ""
var aiming := ""
var dragging := false
var pointer := Vector2.INF

var _table: KilnDeckTable
var _pointing := true
## What was done since the last frame. Each is a Callable, and the table is drawn again before the next press.
var _waiting: Array[Callable] = []
var _pressed := ""
var _pressed_at := Vector2.ZERO
var _was_focused := false
var _finger := -1
var _tilted: Dictionary[String, bool] = {}
var _last_rect := Rect2()
var _taken_at := Vector2.INF
var _sent_at := -INF
var _allowed: Array = []
var _allowed_in: KilnCardRun


func _init(table: KilnDeckTable) -> void:
	_table = table
	World.moved.connect(_on_moved.unbind(2))


func _process(_delta: float) -> void:
	if not _is_listening():
		_waiting.clear()
		_let_go()
	elif _waiting and not _has_sent():
		_waiting.pop_front().call()
	elif _pointing and _table.presentation.device != "touch" and not (_pressed and not aiming):
		_hover()


func _unhandled_input(event: InputEvent) -> void:
	if not _is_listening() or _waiting.size() >= MOST_WAITING:
		return
	if event is InputEventScreenTouch or event is InputEventScreenDrag:
		_notice_finger(event)
	elif event is InputEventMouseMotion and event.device != InputEvent.DEVICE_ID_EMULATION:
		_move_to(_table.make_input_local(event).position)
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		_waiting.append((_press if event.pressed else _release).bind(_table.make_input_local(event).position))
	elif event is InputEventMouseButton and event.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		if event.pressed:
			_waiting.append(_act_on.bind("page:1" if event.button_index == MOUSE_BUTTON_WHEEL_DOWN else "page:-1"))
	elif event is InputEventKey and event.is_action_pressed(&"pause") and (aiming or _table.opened):
		_waiting.append(_do.bind("back"))
		get_viewport().set_input_as_handled()
	else:
		_notice_button(event)


func is_pointing() -> bool:
	return _pointing


func is_waiting() -> bool:
	return not _waiting.is_empty() or _has_sent()


## The moves that the rules allow now.
func allowed() -> Array:
	if _allowed_in != World.run:
		_allowed_in = World.run
		_allowed = World.rules.moves(World.run)
	return _allowed


## The enemy that is being aimed at, or -1.
func target() -> int:
	return int(focus.get_slice(":", 1)) if aiming and focus.begins_with("enemy:") else -1


func focused() -> KilnDeckTable.Spot:
	return find(focus)


func find(id: String) -> KilnDeckTable.Spot:
	var index := _table.spots.find_custom(func(each: KilnDeckTable.Spot) -> bool: return each.id == id)
	return _table.spots[index] if index >= 0 else null


## Where the offer that was last taken lay.
func last_taken(otherwise: Vector2) -> Vector2:
	return _taken_at if _taken_at.is_finite() and _table.rooms.offers_cards() else otherwise


func forget() -> void:
	_let_go()
	focus = ""
	_last_rect = Rect2()


## With keys or a pad, something always has the focus. The table calls this when it has been drawn.
func settle() -> void:
	if aiming and not find(aiming):
		_let_go()
	if _table.presentation.device == "gamepad":
		_pointing = false
	if _table.show.is_locked() and not (_pointing or _table.opened):
		focus = ""
		_last_rect = Rect2()
	elif focused():
		_last_rect = focused().rect
	elif not _pointing:
		var best := INF
		for spot in _table.spots:
			var far := spot.rect.position.distance_to(_last_rect.position) if _last_rect else 0.0
			far += 0.0 if spot.primary else 1e4 if spot.id == "done" else 1e5
			# While cards are still being dealt, it must not settle on the end of the turn.
			if far < best and spot.for_keys and (not _table.show.is_behind() or spot.primary and spot.id != "done"):
				best = far
				focus = spot.id


func send(move: int) -> void:
	if _table.show.is_locked():
		_table.show.hurried = true
	elif Game.input is not KilnPersonInput:
		return
	elif move in allowed():
		_taken_at = focused().rect.get_center() if focused() else Vector2.INF
		_sent_at = Game.tick
		Game.input.answer(move)
	else:
		_table.sound("refuse")


## Plays a card or drinks a potion, or first asks at whom.
func take_up(id: String) -> void:
	var living := _table.stage.living()
	if _move_of(id, living[0].slot if living else 0) < 0:
		_refuse(id)
	elif _is_aimed(id) and living.size() > 1:
		aiming = id
		focus = focus if _pointing else "enemy:%d" % living[0].slot
		_table.sound("blip", 1.2, 0.6)
	else:
		send(_move_of(id, living[0].slot if living else 0))


## Ends the aiming at this fighter.
func strike(slot: int) -> void:
	if aiming and slot >= 0:
		var move := _move_of(aiming, slot)
		focus = aiming
		_last_rect = find(aiming).rect
		_let_go()
		send(move)


func _on_moved() -> void:
	_sent_at = -INF


func _has_sent() -> bool:
	return Game.tick >= _sent_at and Game.tick - _sent_at < PATIENCE


func _is_listening() -> bool:
	return GameState.phase == "playing" and not World.dialogue and _table.show.run != null


func _let_go() -> void:
	aiming = ""
	dragging = false
	_pressed = ""


func _is_aimed(id: String) -> bool:
	var run: KilnCardRun = World.run
	var number := int(id.get_slice(":", 1))
	if run.screen != "fight":
		return false
	return (
		World.faces.potion(run.potions[number]).aimed
		if id.begins_with("potion")
		else _table.show.face(run.cards[number]).aimed
	)


func _move_of(id: String, slot: int) -> int:
	var number := int(id.get_slice(":", 1))
	if id.begins_with("card"):
		return _table.hand.move_for(number, slot)
	# While a potion is being drunk, those after it are still drawn in their old places.
	if World.run.potions != _table.show.run.potions or _table.show.is_locked():
		return -1
	var move: int = KilnCardGame.potion_move(number, slot if _is_aimed(id) else 0)
	return move if move in allowed() else -1


func _refuse(id: String) -> void:
	if _table.show.is_locked():
		_table.show.hurried = true
		return
	var run: KilnCardRun = World.run
	var too_dear: bool = (
		id.begins_with("card") and _table.show.face(run.cards[int(id.get_slice(":", 1))], true).cost > run.energy
	)
	var at := (
		_table.stage.middle(-1) - Vector2(0, 50) if _table.show.is_fighting() else find(id).rect.end + Vector2(0, 30)
	)
	_table.effects.caption(KilnUi.word("no_energy" if too_dear else "not_now"), at, KilnDeckPen.RED)
	_table.sound("refuse")


func _notice_finger(event: InputEvent) -> void:
	var at: Vector2 = _table.make_input_local(event).position
	if event is InputEventScreenDrag:
		if event.index == _finger:
			_move_to(at)
	elif event.pressed:
		_finger = event.index
		_waiting.append(_press.bind(at))
	elif event.index == _finger:
		_finger = -1
		_waiting.append(_let_go if event.canceled else _release.bind(at))


func _notice_button(event: InputEvent) -> void:
	for way: String in KilnInputFrame.WAYS:
		var entry := KilnBindings.mapped(way)
		var is_new := event.is_action_pressed(entry, true)
		if event is InputEventJoypadMotion and event.is_action(entry):
			var strength := event.get_action_strength(entry)
			is_new = strength > STICK_DOWN and not _tilted.get(way, false)
			_tilted[way] = strength > (STICK_UP if _tilted.get(way, false) else STICK_DOWN)
		if is_new:
			_waiting.append(_step.bind(KilnInputFrame.WAYS[way]))
	for action in ACTIONS:
		if event.is_action_pressed(KilnBindings.mapped(action)):
			_waiting.append(_do.bind(action))
	if (
		event is InputEventKey
		and event.pressed
		and not event.echo
		and event.physical_keycode in range(KEY_0, KEY_9 + 1)
	):
		_waiting.append(_take_numbered.bind(posmod(event.physical_keycode - KEY_1, 10)))


func _do(action: String) -> void:
	match action:
		"interact" when focused() == null:
			_pointing = false
			_table.show.hurried = true
		"interact":
			_pointing = false
			_act_on(focus)
		"back" when aiming:
			focus = aiming
			_let_go()
		"back":
			_let_go()
			if _table.opened or _table.show.screen == "pick":
				_act_on("done")
		"end_turn":
			_let_go()
			# One press too many at the end of a fight must not skip its rewards.
			if _table.screen_age > FRESH:
				_act_on("done")
		_:
			_table.look_into(action)


## The digits stand for the cards in hand, the enemies while one is being chosen, or else the offers.
func _take_numbered(index: int) -> void:
	var group := "enemy" if aiming else "card" if _table.show.is_fighting() else "offer"
	var found := _table.spots.filter(func(each: KilnDeckTable.Spot) -> bool: return each.group() == group)
	if aiming:
		found.sort_custom(func(one: KilnDeckTable.Spot, other: KilnDeckTable.Spot) -> bool: return one.id < other.id)
	if index < found.size():
		_pointing = false
		focus = found[index].id
		_act_on(focus)


func _act_on(id: String) -> void:
	var spot := find(id)
	if spot and spot.act.is_valid():
		spot.act.call()


## To the nearest spot that lies that way. Along a row, its own kind comes first.
func _step(way: Vector2) -> void:
	var from := focused()
	_pointing = false
	if from == null:
		return
	var best := INF
	for spot in _table.spots:
		var apart := spot.rect.get_center() - from.rect.get_center()
		var along := apart.dot(way)
		var aside := absf(apart.cross(way))
		var far := along + aside * (0.6 if way.y else 3.0)
		far -= 500 * int(spot.group() == from.group() and aside < 36)
		var is_open := spot.group() == "enemy" if aiming else spot.for_keys and (way.y != 0 or aside < 90)
		if is_open and along > (16 if way.y else 4) and far < best:
			best = far
			focus = spot.id
	if best < INF:
		_table.sound("tick")


func _spot_at(at: Vector2) -> String:
	var held := focused()
	for index in range(_table.spots.size() - 1, -1, -1):
		var spot := _table.spots[index]
		if aiming and spot.group() == "enemy" and spot.rect.grow(10).has_point(at):
			return spot.id
		if not aiming and spot.rect.has_point(at):
			return spot.id
	return held.id if held and not aiming and held.lifted.has_point(at) else ""


func _hover() -> void:
	var before := focus
	focus = _spot_at(pointer)
	if focus != before and focus and focused().act.is_valid() and not focus.begins_with("hero"):
		_table.sound("tick", 1.0, 0.6)


func _move_to(at: Vector2) -> void:
	pointer = at
	_pointing = true
	if _pressed.begins_with("card:") and not dragging and at.distance_to(_pressed_at) > DRAG:
		if at.y < _pressed_at.y - DRAG and _move_of(_pressed, -1) >= 0:
			dragging = true
		elif _spot_at(at).begins_with("card:"):
			# Sliding along the hand reads one card after another.
			_was_focused = _was_focused and _spot_at(at) == _pressed
			_pressed = _spot_at(at)
			focus = _pressed
	if dragging and not aiming and at.y < _table.hand.rest_top() + 20 and _is_aimed(_pressed):
		aiming = _pressed
	if aiming:
		_hover()


func _press(at: Vector2) -> void:
	pointer = at
	_pointing = true
	var id := _spot_at(at)
	# A finger that has raised a card plays it by tapping an enemy.
	if (
		id.begins_with("enemy:")
		and not aiming
		and _table.presentation.device == "touch"
		and focused()
		and focused().careful
	):
		aiming = focus if _is_aimed(focus) and _move_of(focus, -1) >= 0 else ""
	_was_focused = id == focus
	focus = id
	_pressed = id
	_pressed_at = at
	if id == "":
		_table.show.hurried = true


func _release(at: Vector2) -> void:
	_move_to(at)
	var id := _pressed
	var is_above := at.y < _table.hand.rest_top()
	if aiming:
		var living := _table.stage.living()
		var slot := living[0].slot if dragging and is_above and living.size() == 1 else target()
		strike(slot)
		_let_go()
	elif dragging:
		_let_go()
		if is_above:
			take_up(id)
	else:
		_pressed = ""
		var spot := find(id)
		if spot and _spot_at(at) == id and (_was_focused or not spot.careful or _table.presentation.device != "touch"):
			_act_on(id)
