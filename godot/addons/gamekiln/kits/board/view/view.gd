extends KilnView
## Shows a puzzle: the whole level on the screen, each move as it happens, and how the level ended.

const CHEER_TIME := 0.75

var show: KilnShow
var captions: KilnCaptions

var _ended := false


func _ready() -> void:
	captions = presentation.add_to_ui(KilnCaptions.new(presentation))
	Game.level_loaded.connect(_on_level_loaded)
	World.played.connect(_on_played)
	World.undone.connect(_on_undone)


func new_grid() -> KilnPixelGrid:
	var main := Game.main
	return KilnFittedGrid.new(main.look.viewport, main.zoom, main.look.pixel_size, main.tile_size)


## The camera moves only in a level that is too large for the screen.
func followed() -> Node2D:
	return show.players().pop_front() if is_instance_valid(show) else null


func box_of(entity: Node) -> Rect2:
	return Rect2(entity.position, Vector2.ZERO).grow(Game.main.tile_size / 2.0)


func is_behind() -> bool:
	return show.seconds_left() > 0


func pick(point: Vector2) -> Dictionary:
	var thing: KilnThing = World.entity_at(point)
	if thing == null:
		return {}
	return {"entity": thing.kind, "placement": "", "x": thing.position.x, "y": thing.position.y, "box": box_of(thing)}


func hints() -> Array[Array]:
	var rows: Array[Array] = []
	if Game.main.own["puzzle"]["players"]:
		rows.append([KilnUi.word("move"), KilnBindings.move_keys(), KilnUi.word("stick")])
	if Game.main.own["puzzle"]["acts"]:
		rows.append(hint("interact"))
	rows.append(hint("restart"))
	return rows


func touch_buttons() -> Dictionary[String, String]:
	var buttons: Dictionary[String, String] = {}
	if Game.main.own["puzzle"]["acts"]:
		buttons["interact"] = "hand"
	buttons["undo"] = "undo"  # Nearer to the thumb than restart.
	return buttons


func _on_level_loaded(level: KilnLevel) -> void:
	if is_instance_valid(show):
		return
	presentation.notices.messages.clear()
	captions.urgent = false
	show = KilnShow.new(presentation)
	show.caught_up.connect(_on_caught_up)
	level.add_child(show)
	_ended = false
	if World.history.outcome() == KilnTurnGame.Outcome.LOST:
		_on_caught_up()


func _on_played(move: String, beats: Array[Dictionary], counted: bool) -> void:
	# A new build is making the moves again, and will be shown as it ends up.
	if not is_instance_valid(show):
		return
	var direction: Vector2 = World.ARROWS.get(move, Vector2.ZERO)
	if counted:
		show.add_move(beats, false)
	elif not beats.map(func(beat: Dictionary) -> bool: return show.voice(beat["patterns"])).has(true):
		presentation.speakers.play("land", 0.05, 0.6, 0.4)
	if not counted or beats[0]["moved"].is_empty():
		for player in show.players():
			player.bump(direction)
	# A replay holds its last key for as long as it wants the solved board to be seen.
	if World.history.outcome() == KilnTurnGame.Outcome.WON and not Game.options.has("driver"):
		Game.hit_stop(show.seconds_left() + CHEER_TIME)


func _on_undone(beat: Dictionary) -> void:
	_ended = false
	captions.urgent = false
	show.add_move([beat], true)
	presentation.speakers.play("blip", 0, 0.7, 0.5)


func _on_caught_up() -> void:
	var outcome: KilnTurnGame.Outcome = World.history.outcome()
	if _ended or outcome == KilnTurnGame.Outcome.PLAYING:
		return
	_ended = true
	if outcome == KilnTurnGame.Outcome.LOST:
		captions.urgent = true
		presentation.speakers.play("hurt")
		presentation.camera.shake(0.35)
		return
	presentation.speakers.play("powerup")
	for figure: KilnFigure in show.shown():
		if figure.placed or figure in show.players():
			figure.pop()
			show.burst(figure, 16, KilnUi.color("good"))
			presentation.particles.ring(figure.position, Game.main.tile_size, KilnUi.color("accent"))
