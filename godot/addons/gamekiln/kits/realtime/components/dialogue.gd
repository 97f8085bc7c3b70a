class_name Dialogue
extends Component
## A sign or a conversation. Text alone shows while the player is near; pages or choices stop the game until answered.
## @role dialogue
## @audit

## It began to show. @audit touch
signal opened
## The player picked one of the choices. The first has index 0. @audit touch
signal chosen(choice: String, index: int)
## It ended. @audit touch
signal closed


## What it says first. @audit counted
@export_multiline var text: String = ""
## Who is speaking. @audit shown
@export var speaker: String = ""
## What it says next, a page at a time. @audit counted
@export var pages: PackedStringArray = PackedStringArray()
## Answers offered with the last page. @audit
@export var choices: PackedStringArray = PackedStringArray()
## What opens it: coming near, pressing interact while near, or only open(). @audit
@export_enum("touch", "interact", "rule") var opens: String = "touch"
## Whether the player can open it only once. @audit
@export var once: bool = false

## Whether it is showing.
var is_open: bool = false

var _page: int = 0
var _used: bool = false
var _player_is_near: bool = false
## A bit for each player.
var _interact_was_held: int = 0


func _setup() -> void:
	if World.ticks == 0:  # The press that opened a door is still held.
		for player: Entity in World.players:
			_interact_was_held |= player.player_number if Game.frame.of_player(player.player_number).interact else 0


func _tick(_delta: float) -> void:
	var nearby: int = 0
	var held: int = 0
	for player: Entity in World.players:
		if opens != "rule" and player.alive and host.is_beside(player):
			nearby |= player.player_number
		if Game.frame.of_player(player.player_number).interact:
			held |= player.player_number
	var near: bool = nearby != 0
	var pressed: bool = nearby & held & ~_interact_was_held != 0
	var arrived: bool = near and not _player_is_near
	_interact_was_held = held
	if near != _player_is_near:
		_player_is_near = near
		if opens == "interact":
			World.happened.emit(&"prompt", host, {"shown": near and not (once and _used), "player": 2 if nearby == 2 else 1})
		if not near:
			close()
	if near and not (once and _used) and (pressed or (arrived and opens == "touch")):
		open()


func _save() -> Dictionary:
	return {"used": _used and not is_open, "near": _player_is_near and not is_open and opens == "touch"}


func _load(saved: Dictionary) -> void:
	_used = saved["used"]
	_player_is_near = saved["near"]


## Shows it from the start, unless another conversation is waiting for an answer. @audit
func open() -> void:
	if is_open or World.dialogue:
		return
	is_open = true
	_used = true
	_page = 1 if text.is_empty() and pages else 0
	if pages or choices or opens == "rule":
		World.dialogue = self
		if not host.player_number:
			host.face(World.nearest_player(host.position))
	_show_page()
	opened.emit()


## Hides it. @audit shuts
func close() -> void:
	if not is_open:
		return
	is_open = false
	if World.dialogue == self:
		World.dialogue = null
	World.happened.emit(&"dialogue_hidden", host, {})
	closed.emit()


## The choices on the page that is showing. @internal
func offered() -> PackedStringArray:
	return choices if _page == pages.size() else PackedStringArray()


## Turns the page, or takes a choice on the last one. @internal
func answer(index: int) -> void:
	_interact_was_held = ~0  # The press that answers must not open it again.
	if _page < pages.size():
		_page += 1
		_show_page()
	elif choices.is_empty():
		close()
	elif index < choices.size():
		close()  # First, so that a rule on the choice can open another.
		chosen.emit(choices[index], index)


func _show_page() -> void:
	var words: String = text if _page == 0 else pages[_page - 1]
	var details: Dictionary = {"speaker": speaker, "text": words, "choices": offered(), "modal": World.dialogue == self}
	World.happened.emit(&"dialogue_shown", host, details)
