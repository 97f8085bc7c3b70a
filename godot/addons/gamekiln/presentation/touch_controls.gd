extends Control
## On-screen controls: a stick under the left thumb, and buttons or an aiming stick under the right.
##
## They press the same input actions as keys do. Sizes follow the screen, since thumbs do not scale with the art.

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

var _presentation: KilnPresentation
## Centres, by action.
var _buttons := {}
var _icons: Dictionary[String, String] = {}
var _aims := false
var _can_talk := false
## By touch index.
var _fingers: Dictionary[int, Finger] = {}
## The strength of each action that is pressed.
var _pressed := {}


class Finger:
	## The actions of the stick that it holds; empty if it is on the buttons.
	var stick: Array[String] = []
	var origin: Vector2
	var at: Vector2


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	World.happened.connect(_on_happened)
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
	if event is InputEventScreenDrag:
		if _fingers.has(event.index):
			var finger := _fingers[event.index]
			finger.at = at
			# The stick trails a thumb that slides too far, so that turning round is always a short move.
			finger.origin = at + (finger.origin - at).limit_length(_unit(STICK_RADIUS))
	elif not event.pressed:
		_fingers.erase(event.index)
	elif _button_at(at) == "pause":
		Game.set_paused(true)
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
		KilnUi.draw_centered(self, KilnUi.icon(_icons[action]), _buttons[action])


## The share of the screen's height that the controls keep for themselves. On a wide screen they lie over the game.
func covered_share() -> float:
	var canvas := _presentation.grid.canvas
	return UPRIGHT_PAD * canvas.x / canvas.y if _presentation.device == "touch" and canvas.y > canvas.x * 1.3 else 0.0


func _in_use() -> bool:
	return _presentation.device == "touch" and GameState.phase == "playing" and World.dialogue == null


func _unit(share: float) -> float:
	return roundf(minf(size.x, size.y) * share)


func _radius(action: String) -> float:
	return _unit(BUTTON_RADIUS * (0.55 if action == "pause" else 1.0))


## Where the left (-1) or right (1) thumb rests.
func _corner(side: int) -> Vector2:
	var inset := _unit(0.21)
	return Vector2(inset if side < 0 else size.x - inset, size.y - inset)


func _lay_out() -> void:
	_icons = _presentation.view.touch_buttons().duplicate()
	_aims = _presentation.view.aims_by_hand()
	if _can_talk:
		_icons["interact"] = "talk"
	var actions := _icons.keys()
	_icons["pause"] = "pause"
	var places: Array[Vector2] = [
		Vector2(0.04, 0.04), Vector2(-0.18, 0.08), Vector2(0.08, -0.18), Vector2(-0.14, -0.13)
	]
	if _aims:
		places = [Vector2(0.08, -0.27), Vector2(-0.15, -0.24), Vector2(-0.27, -0.04)]
	var top := size.y * (1 - covered_share()) + _unit(0.08) if covered_share() else PAUSE_BELOW_HUD
	_buttons = {"pause": Vector2(_unit(0.08) if covered_share() else size.x - _unit(0.08), top).round()}
	for index in actions.size():
		_buttons[actions[index]] = (_corner(1) + places[index] * _unit(1)).round()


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
	return finger


func _let_go() -> void:
	_fingers.clear()
	_press_actions()


func _press_actions() -> void:
	var wanted := {}
	for finger: Finger in _fingers.values():
		if finger.stick.is_empty():
			wanted[_button_at(finger.at)] = 1.0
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
			Input.action_release(action)
	_pressed.clear()
	for action: String in wanted:
		if wanted[action] and not action in ["", "pause"]:
			_pressed[action] = wanted[action]
			Input.action_press(action, wanted[action])


func _draw_stick(stick: Array[String], rest: Vector2, icon: String) -> void:
	var base := rest
	var knob := rest
	for finger: Finger in _fingers.values():
		if finger.stick == stick:
			base = finger.origin.round()
			knob = finger.at.round()
	var radius := _unit(STICK_RADIUS)
	_draw_disc(base, radius, 0.2)
	var arrows := {"left": Vector2.LEFT, "right": Vector2.RIGHT, "up": Vector2.UP, "down": Vector2.DOWN}
	for arrow: String in arrows:
		KilnUi.draw_centered(self, KilnUi.icon(arrow), base + arrows[arrow] * (radius - 8), Color(1, 1, 1, 0.7))
	_draw_disc(knob, roundf(radius * 0.42), 0.5)
	if icon:
		KilnUi.draw_centered(self, KilnUi.icon(icon), knob)


func _draw_disc(centre: Vector2, radius: float, alpha: float) -> void:
	draw_circle(centre, radius, KilnUi.color("faint", alpha))
	draw_arc(centre, radius + 1, 0, TAU, 48, KilnUi.color("ink", 0.6))
	draw_arc(centre, radius, 0, TAU, 48, KilnUi.color("text", alpha + 0.3))


func _on_happened(what: StringName, _entity: Node, details: Dictionary) -> void:
	if what == &"prompt":
		_can_talk = details.shown
