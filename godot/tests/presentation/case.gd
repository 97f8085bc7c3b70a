extends "res://tests/case.gd"
## What a case of the presentation extends. It runs in a built game, in real frames, with a person's input devices.

var presentation: KilnPresentation
var sounds: Array


func _ready() -> void:
	super()
	presentation = Game.presentation
	presentation.save = KilnSaveFile.new()
	KilnPresentation._kept_save = presentation.save
	KilnBindings.chosen = presentation.save.bindings
	presentation.speakers.follow(presentation.save)
	presentation.notices.messages.clear()
	presentation.camera.trauma = 0
	sounds = []
	presentation.speakers.played.connect(_on_played)
	for action in InputMap.get_actions():
		Input.action_release(action)
	Game.new_run()


## Replaces the main scene and carries play over, as `doit watch` does.
func swap_build() -> void:
	var play := KilnSnapshot.take()
	var scene: PackedScene = load(Game.main.scene_file_path)
	Game.main.free()
	get_tree().root.add_child(scene.instantiate())
	KilnSnapshot.restore(play)
	presentation = Game.presentation
	await frames(1)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func key(code: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	await _tap(event)


func button(index: JoyButton) -> void:
	var event := InputEventJoypadButton.new()
	event.button_index = index
	await _tap(event)


func tilt(axis: JoyAxis, value: float) -> void:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	Input.parse_input_event(event)
	await frames(1)


func stand_at(kind: String) -> Entity:
	var entity := first(kind)
	player.teleport(Vector2(entity.position.x, player.position.y))
	await frames(6)
	return entity


func sprite_of(entity: Entity) -> AnimatedSprite2D:
	return entity.get_node("Visual/Sprite")


func heard(sound: String) -> bool:
	return sounds.any(func(played: Array) -> bool: return played[0] == sound)


func labels() -> Array:
	return presentation.screen.items.map(func(item: KilnMenu.Item) -> String: return item.label)


func _tap(event: InputEvent) -> void:
	for pressed: bool in [true, false]:
		var copy: InputEvent = event.duplicate()
		copy.pressed = pressed
		Input.parse_input_event(copy)
		await frames(2)


func _on_played(sound: String, pitch: float) -> void:
	sounds.append([sound, pitch])
