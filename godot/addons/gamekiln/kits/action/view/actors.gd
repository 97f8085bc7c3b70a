class_name KilnActors
extends Node
## Keeps an actor for each entity, poses those in view, and leaves copies behind: trails, corpses and open doors.

const Swing := preload("swing.gd")
const MARGIN := 96.0
const TRAIL_TIME := 0.22
const CORPSE_TIME := 0.7
const MAX_COPIES := 60

var _presentation: KilnPresentation
var _actors: Dictionary[Entity, KilnActor] = {}
var _effects: KilnJuiceEffects
var _time := 0.0


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	_effects = KilnJuiceEffects.new(presentation, self)
	World.entity_added.connect(_on_entity_added)
	World.happened.connect(_on_happened)
	Game.level_loaded.connect(_on_level_loaded)


func _process(delta: float) -> void:
	if GameState.phase == "paused":
		delta = 0
	_time += delta
	var view := _presentation.camera.view.grow(MARGIN)
	for entity in _actors:
		if view.has_point(entity.position):
			_actors[entity].pose(delta, _time)


func of(entity: Entity) -> KilnActor:
	return _actors.get(entity)


func in_view(entity: Entity) -> bool:
	return _presentation.camera.view.grow(MARGIN).has_point(entity.position)


func leave_trail(actor: KilnActor) -> void:
	if get_child_count() < MAX_COPIES:
		var copy := _copy(actor, "", self)
		copy.modulate = Color(actor.entity.color.lightened(0.3) * 3, 0.5)
		_fade(copy, 0, TRAIL_TIME)


## The entity is freed at once, so a copy of its picture does the dying.
func leave_corpse(actor: KilnActor) -> void:
	if get_child_count() < MAX_COPIES:
		_fade(_copy(actor, actor.clip_for("die"), self), CORPSE_TIME, 0.25)


## A copy of the entity's picture where it stands, playing a clip or else standing still.
func _copy(actor: KilnActor, clip: String, parent: Node) -> Node2D:
	var copy: Node2D = actor.entity.visual.duplicate(0)
	copy.transform = actor.entity.visual.global_transform
	copy.modulate = Color.WHITE
	copy.z_index = actor.entity.z_index
	var sprite := copy.get_node_or_null("Sprite") as AnimatedSprite2D
	if sprite:
		sprite.autoplay = ""
		sprite.speed_scale = 1
		if clip:
			sprite.play(clip)
	parent.add_child(copy)
	return copy


func _fade(copy: Node2D, delay: float, duration: float) -> Tween:
	var tween := copy.create_tween()
	tween.tween_property(copy, "modulate:a", 0, duration).set_delay(delay)
	tween.finished.connect(copy.queue_free)
	return tween


## The runtime hides a gate, a lock or a crumbling platform the moment it stops being solid.
func _on_solid_toggled(actor: KilnActor) -> void:
	var entity := actor.entity
	if entity.visible:
		actor.stretch(-0.2, 0.25)
		return
	var crumbles := entity.component(&"CrumblingPlatform") != null
	var clip := actor.clip_for("crumble" if crumbles else "open")
	var copy := _copy(actor, clip, entity.get_parent())
	# Behind the other entities, so that the player walks in front of an open door.
	entity.get_parent().move_child(copy, 0)
	var was_open := World.ticks == 0 or Game.rulebook.muted
	if clip and not crumbles:
		if was_open:
			copy.get_node("Sprite").frame = actor.sprite.sprite_frames.get_frame_count(clip) - 1
		entity.visibility_changed.connect(copy.queue_free, CONNECT_ONE_SHOT)
		entity.tree_exiting.connect(copy.queue_free)
	elif crumbles:
		_fade(copy, 0.1, 0.3).parallel().tween_property(copy, "position:y", 24, 0.4).as_relative()
	else:
		var tween := _fade(copy, 0.2, 0.15).set_parallel()
		tween.tween_property(copy, "scale:y", 0.05, 0.35)
		tween.tween_property(copy, "position:y", -entity.size.y / 2, 0.35).as_relative()
	if not was_open:
		_effects.on_solid_gone(actor, crumbles)


func _on_entity_added(entity: Entity) -> void:
	if entity.visual == null:
		return
	var actor := KilnActor.new(entity, _presentation)
	_actors[entity] = actor
	entity.tree_exiting.connect(_on_entity_removed.bind(entity))
	if actor.juice:
		_effects.attach(actor)
	if entity.body == "static":
		entity.visibility_changed.connect(_on_solid_toggled.bind(actor))
		if not entity.visible and actor.clip_for("open"):
			_on_solid_toggled(actor)


func _on_entity_removed(entity: Entity) -> void:
	_actors.erase(entity)


func _on_happened(what: StringName, entity: Entity, details: Dictionary) -> void:
	var actor := of(entity)
	if what == &"broke" or what == &"cracked":
		_effects.on_tile_struck(actor if actor and actor.juice else of(World.player), details, what == &"broke")
	if actor == null:
		return
	if what == &"died" and actor.clip_for("die") and in_view(entity):
		leave_corpse(actor)
	elif what == &"swung" and in_view(entity):
		add_child(Swing.new(entity, details, _presentation.grid.pixel))
	elif what == &"winding_up":
		# A warning that play depends on, so it shows with no Juice too.
		actor.shiver(details.seconds)
	elif what == &"sprung":
		actor.play_once("bounce")
	elif what == &"dialogue_shown" and is_instance_valid(World.player):
		actor.face(World.player)
	if actor.juice and (in_view(entity) or entity.player_number > 0 or what == &"gate"):
		_effects.react(what, actor, details)


func _on_level_loaded(_level: KilnLevel) -> void:
	for copy in get_children():
		copy.queue_free()
