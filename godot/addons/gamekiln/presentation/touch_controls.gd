extends Control
## On-screen controls: a stick under the left thumb, and buttons or an aiming stick under the right.
##
## They press the same input actions as keys do, and are the first player's. In a game that reads the pointer, a finger
## that is on none of them is the pointer. Sizes follow the screen, since thumbs do not scale with the art.

const MOVE: Array[String] = ["move_left", "move_right", "move_up", "move_down"]
const AIM: Array[String] = ["aim_left", "aim_right", "aim_up", "aim_down"]
## Shares of a stick's radius.
const DEAD_ZONE := 0.2
const CLIMB_ZONE := 0.6
## Shares of the screen's shorter side.
const STICK_RADIUS := 0.14
const BUTTON_RADIUS := 0.09
const UPRIGHT_PAD := 0.62
const PAUSE_BELOW_HUD := 56.0
## From the right thumb's rest, in shares of the screen's shorter side. Further buttons stand in rows above these.
const PLACES: Array[Vector2] = [Vector2(0.04, 0.04), Vector2(-0.18, 0.08), Vector2(0.08, -0.18), Vector2(-0.14, -0.13)]
const PLACES_BY_STICK: Array[Vector2] = [Vector2(0.08, -0.27), Vector2(-0.15, -0.24), Vector2(-0.27, -0.04)]
const SMALL_BUTTON := 0.7

var _presentation: KilnPresentation
## Centres, by action.
var _buttons := {}
var _icons: Dictionary[String, String] = {}
var _small: Array = []
var _aims := false
## By touch index.
var _fingers: Dictionary[int, Finger] = {}
## The strength of each action that is pressed.
var _pressed := {}
## The index of the touch that is the pointer, and where it is on the canvas.
var _pointing := -1
var _pointed := Vector2.ZERO


class Finger:
	## The actions of the stick that it holds; empty if it is on the buttons.
	var stick: Array[String] = []
	var turns_view := false
	var origin: Vector2
	var at: Vector2


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	# The controls move from under the thumbs when the screen is turned.
	resized.connect(_let_go)


func _process(_delta: float) -> void:
	visible = _presentation.device == "touch"
	if not _in_use():
		_let_go()
	if visible:
		_lay_out()
		queue_redraw()


func _notification(what: int) -> void:
	if what in [NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_EXIT_TREE]:
		_let_go()


func _unhandled_input(event: InputEvent) -> void:
	if not _in_use() or not (event is InputEventScreenTouch or event is InputEventScreenDrag):
		return
	var at: Vector2 = make_input_local(event).position
	if event.index == _pointing:
		_point(event.index, event.position, null if event is InputEventScreenDrag else event.pressed)
	elif event is InputEventScreenDrag:
		if _fingers.has(event.index):
			var finger := _fingers[event.index]
			if finger.turns_view:
				_presentation.view.drag((at - finger.at) / _unit(1))
			finger.at = at
			# The stick trails a thumb that slides too far, so that turning round is always a short move.
			finger.origin = at + (finger.origin - at).limit_length(_unit(STICK_RADIUS))
	elif not event.pressed:
		_fingers.erase(event.index)
	elif _button_at(at) == "pause":
		Game.set_paused(true)
	elif Game.main.uses_pointer and not _is_on_controls(at):
		if _pointing < 0:
			_point(event.index, event.position, true)
	else:
		_fingers[event.index] = _new_finger(at)
	_press_actions()


func _draw() -> void:
	var covered := roundf(covered_share() * size.y)
	if covered:
		draw_rect(Rect2(0, size.y - covered, size.x, covered), KilnUi.color("dark"))
		draw_rect(Rect2(0, size.y - covered, size.x, 2), KilnUi.color("faint"))
	elif not _in_use():
		return
	if _presentation.view.has_stick():
		_draw_stick(MOVE, _corner(-1), "")
	if _aims:
		_draw_stick(AIM, _corner(1), "shoot")
	for action: String in _buttons:
		_draw_disc(_buttons[action], _radius(action), 0.6 if _pressed.has(action) else 0.3)
		if _icons[action]:
			KilnUi.draw_centered(self, KilnUi.icon(_icons[action]), _buttons[action])
		else:
			var lines := KilnText.wrap_lines(KilnUi.action_word(action), _radius(action) * 2.4).slice(0, 3)
			KilnText.draw_lines(self, lines, _buttons[action] - Vector2(0, KilnText.height(lines) / 2.0))


## The share of the screen's height that the controls keep for themselves. On a wide screen they lie over the game.
func covered_share() -> float:
	var canvas := _presentation.grid.canvas
	return UPRIGHT_PAD * canvas.x / canvas.y if _presentation.device == "touch" and canvas.y > canvas.x * 1.3 else 0.0


func _in_use() -> bool:
	return _presentation.device == "touch" and GameState.phase == "playing" and World.dialogue == null


func _unit(share: float) -> float:
	return roundf(minf(size.x, size.y) * share)


func _radius(action: String) -> float:
	return _unit(BUTTON_RADIUS * (0.55 if action == "pause" else SMALL_BUTTON if action in _small else 1.0))


## Where the left (-1) or right (1) thumb rests.
func _corner(side: int) -> Vector2:
	var inset := _unit(0.21)
	return Vector2(inset if side < 0 else size.x - inset, size.y - inset)


func _lay_out() -> void:
	_icons = _presentation.view.touch_buttons().duplicate()
	_aims = _presentation.view.aims_by_hand()
	for action: String in Game.main.actions:
		var given: Dictionary = Game.main.actions[action]
		if not given.get("touch", _icons.has(action) or action in KilnBindings.own_actions()):
			_icons.erase(action)
		elif action != "pause":
			_icons[action] = given.get("icon", "" if given.has("label") else _icons.get(action, ""))
	# Last, so that the others do not move when it comes and goes.
	if _presentation.prompt() and not Game.main.actions["interact"].has("touch"):
		_icons["interact"] = Game.main.actions["interact"].get("icon", "talk")
	var actions := _icons.keys()
	_icons["pause"] = "pause"
	var places := PLACES_BY_STICK if _aims else PLACES
	_small = actions.slice(places.size())
	var below_hud := maxf(PAUSE_BELOW_HUD, _presentation.hud.foot("top_right") + 17)
	var top := size.y * (1 - covered_share()) + _unit(0.08) if covered_share() else below_hud
	_buttons = {"pause": Vector2(_unit(0.08) if covered_share() else size.x - _unit(0.08), top).round()}
	for index in actions.size():
		var place := places[index] if index < places.size() else _small_place(index - places.size())
		_buttons[actions[index]] = (_corner(1) + place * _unit(1)).round()


## Along the foot between the thumbs on a wide screen; over the panel on an upright one.
func _small_place(index: int) -> Vector2:
	var step := BUTTON_RADIUS * SMALL_BUTTON * 2.3
	var across := maxi(floori((size.x / _unit(1) - (0.0 if covered_share() else 0.95)) / step), 1)
	var first := Vector2(0.13, -0.5) if covered_share() else Vector2(-0.44, 0.12)
	return first - Vector2(index % across, floori(float(index) / across)) * step


func _is_on_controls(at: Vector2) -> bool:
	var reach := _unit(STICK_RADIUS) * 1.3
	var on_left := _presentation.view.has_stick() and at.distance_to(_corner(-1)) < reach
	var on_right := _aims and at.distance_to(_corner(1)) < reach
	return on_left or on_right or _button_at(at) != "" or at.y > size.y * (1 - covered_share())


## On an upright screen, where they have a panel of their own.
func _is_above_controls(at: Vector2) -> bool:
	return covered_share() > 0 and at.y < size.y * (1 - covered_share())


func _point(index: int, at: Vector2, down: Variant) -> void:
	_pointing = -1 if down == false else index
	_pointed = at
	if Game.input is KilnPersonInput:
		Game.input.point(at, down)


## The nearest button, forgiving a thumb that lands a little outside it.
func _button_at(point: Vector2) -> String:
	var found := ""
	var nearest := 1.45
	for action: String in _buttons:
		var radii := point.distance_to(_buttons[action]) / _radius(action)
		if radii < nearest:
			found = action
			nearest = radii
	return found


func _new_finger(at: Vector2) -> Finger:
	var finger := Finger.new()
	finger.at = at
	finger.origin = at
	if _button_at(at):
		return finger
	var side := -1 if at.x < size.x / 2 else 1
	if _presentation.view.has_stick() if side < 0 else _aims:
		finger.stick = MOVE if side < 0 else AIM
		# A thumb on the drawn stick tilts it at once; anywhere else the stick comes to the thumb.
		if at.distance_to(_corner(side)) < _unit(STICK_RADIUS):
			finger.origin = _corner(side)
	if _presentation.view.turns_by_drag() and (finger.stick.is_empty() or _is_above_controls(at)):
		finger.stick = []
		finger.turns_view = true
	return finger


func _let_go() -> void:
	_fingers.clear()
	if _pointing >= 0:
		_point(_pointing, _pointed, false)
	_press_actions()


func _press_actions() -> void:
	var wanted := {}
	for finger: Finger in _fingers.values():
		if finger.stick.is_empty():
			wanted["" if finger.turns_view else _button_at(finger.at)] = 1.0
			continue
		var tilt := (finger.at - finger.origin) / _unit(STICK_RADIUS)
		if tilt.length() < DEAD_ZONE:
			continue
		if finger.stick == AIM:
			wanted["fire"] = 1.0
		if finger.stick == MOVE and Game.main.side_view:
			tilt = Vector2(
				signf(tilt.x) * int(absf(tilt.x) > DEAD_ZONE), signf(tilt.y) * int(absf(tilt.y) > CLIMB_ZONE)
			)
		else:
			tilt = tilt.normalized()
		wanted[finger.stick[0 if tilt.x < 0 else 1]] = absf(tilt.x)
		wanted[finger.stick[2 if tilt.y < 0 else 3]] = absf(tilt.y)
	for action: String in _pressed:
		if not wanted.get(action):
			Input.action_release(KilnBindings.mapped(action))
	var before := _pressed
	_pressed = {}
	for action: String in wanted:
		if wanted[action] and not action in ["", "pause"]:
			_pressed[action] = wanted[action]
			Input.action_press(KilnBindings.mapped(action), wanted[action])
			if not before.has(action):
				_tell_of_press(action)


## As a key's event would, so that a tap between two ticks counts.
func _tell_of_press(action: String) -> void:
	var event := InputEventAction.new()
	event.action = KilnBindings.mapped(action)
	event.pressed = true
	if action in KilnBindings.SYSTEM:
		get_viewport().push_input.call_deferred(event)
	elif _buttons.has(action):
		Game.input.notice(event)


func _draw_stick(stick: Array[String], rest: Vector2, icon: String) -> void:
	var base := rest
	var knob := rest
	for finger: Finger in _fingers.values():
		if finger.stick == stick:
			base = finger.origin.round()
			knob = finger.at.round()
	var radius := _unit(STICK_RADIUS)
	_draw_disc(base, radius, 0.2)
	for arrow: String in KilnInputFrame.WAYS:
		var at := base + KilnInputFrame.WAYS[arrow] * (radius - 8)
		KilnUi.draw_centered(self, KilnUi.icon(arrow), at, Color(1, 1, 1, 0.7))
	_draw_disc(knob, roundf(radius * 0.42), 0.5)
	if icon:
		KilnUi.draw_centered(self, KilnUi.icon(icon), knob)


func _draw_disc(centre: Vector2, radius: float, alpha: float) -> void:
	draw_circle(centre, radius, KilnUi.color("faint", alpha))
	draw_arc(centre, radius + 1, 0, TAU, 48, KilnUi.color("ink", 0.6))
	draw_arc(centre, radius, 0, TAU, 48, KilnUi.color("text", alpha + 0.3))
