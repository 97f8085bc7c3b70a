extends KilnView
## Shows a 3D level and its entities, and tells the HUD, the dialogue box and the controls about them.

const Actor := preload("actor.gd")
const Canvas := preload("canvas.gd")
const Daylight := preload("daylight.gd")
const Effects := preload("effects.gd")
const Mouse := preload("mouse.gd")
const Overlay := preload("overlay.gd")
const Paints := preload("paints.gd")
const Rig := preload("rig.gd")
const Scenery := preload("scenery.gd")
const Specks := preload("specks.gd")

const LOOKS: Array[String] = ["look_left", "look_right", "look_up", "look_down"]
## Metres from the camera beyond which an actor only moves, and is not posed.
const POSED_WITHIN := 70.0
## In first person a shot starts at the eye, where it would fill the picture.
const NEAREST_SHOT := 1.2
## In the HUD's pixels. Small things that move are hard to pick exactly.
const PICK_REACH := 5.0

var rig: Rig
var daylight := Daylight.new()
var specks := Specks.new()
var overlay: Overlay
var scenery: Scenery
var actors: Dictionary[Entity, Actor] = {}

var _mipmaps := Paints.Mipmaps.new()
var _effects: Effects
var _corpses: Array[Actor] = []
var _bosses := []
## What an entity with no Juice has.
var _juice := Juice.new()
## Where the player is on the canvas.
var _marker := Node2D.new()
var _tick_before := 0
var _tick_now := 0


func _ready() -> void:
	rig = Rig.new(presentation)
	overlay = presentation.add_to_ui(Overlay.new(presentation, rig))
	overlay.get_parent().move_child(overlay, 0)
	_effects = Effects.new(presentation, rig, specks, overlay)
	for node: Node in [rig, daylight, specks, Mouse.new(rig), _marker]:
		add_child(node)
	if not Game.main.own.get("juice", true):
		for property: Dictionary in _juice.get_script().get_script_property_list():
			if property.type in [TYPE_BOOL, TYPE_FLOAT] and property.usage & PROPERTY_USAGE_EDITOR:
				_juice.set(property.name, type_convert(0, property.type))
	Game.level_loaded.connect(_on_level_loaded)
	World.entity_added.connect(_on_entity_added)
	World.happened.connect(_on_happened)
	World.player_respawned.connect(_on_player_respawned)


func _enter_tree() -> void:
	GLTFDocument.register_gltf_document_extension(_mipmaps)


func _exit_tree() -> void:
	GLTFDocument.unregister_gltf_document_extension(_mipmaps)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_juice.free()


## Game, which is higher in the tree, has just played its tick.
func _physics_process(_delta: float) -> void:
	_tick_before = _tick_now
	_tick_now = World.ticks
	for actor: Actor in actors.values():
		actor.note_tick()


func _process(delta: float) -> void:
	if scenery:
		_show(0.0 if GameState.phase == "paused" else delta)


func new_grid() -> KilnPixelGrid:
	return Canvas.Grid.new(Game.main.look.viewport)


func new_camera() -> KilnCamera:
	return Canvas.StillCamera.new(presentation)


func sketcher_script() -> String:
	return get_script().resource_path.get_base_dir().path_join("../bots/sketch.gd").simplify_path()


func followed() -> Node2D:
	return _marker if is_instance_valid(World.player) and not rig.hides_player() else null


## What is behind the camera is put at the foot of the screen.
func box_of(entity: Node) -> Rect2:
	var shown: Entity = World.player if entity == _marker else entity
	var at: Vector3 = actors[shown].position if actors.has(shown) else shown.position
	var middle := at + Vector3.UP * shown.size.y / 2
	if rig.is_position_behind(middle):
		return Rect2(Vector2(presentation.grid.canvas) * Vector2(0.5, 0.9), Vector2.ZERO)
	var centre := rig.unproject_position(middle)
	var metre := centre.distance_to(rig.unproject_position(middle + rig.basis.x))
	var extent := Vector2(maxf(shown.size.x, shown.size.z), shown.size.y) * metre
	return Rect2(centre - extent / 2, extent)


func seen_at(point: Vector2, height: float) -> Vector2:
	var at := Vector3(point.x / Game.main.tile_size, height + 0.1, point.y / Game.main.tile_size)
	return Vector2.INF if rig.is_position_behind(at + rig.basis.z * 0.5) else rig.unproject_position(at)


func pick(point: Vector2) -> Dictionary:
	var found := {}
	var best_rank := Vector2.INF
	for entity in actors:
		var middle := actors[entity].middle()
		if not entity.alive or actors[entity].is_hidden or rig.is_position_behind(middle):
			continue
		var box := box_of(entity)
		# The nearest to the point wins, and of several under it, the nearest to the camera.
		var rank := Vector2(point.distance_to(point.clamp(box.position, box.end)), middle.distance_to(rig.position))
		if rank.x <= PICK_REACH * presentation.grid.ui_scale and rank < best_rank and _is_in_sight(actors[entity]):
			var at: Vector3 = entity.position
			found = {"entity": entity.kind, "placement": str(entity.name) if entity.placed else "", "box": box}
			found.merge({"x": at.x, "y": at.y, "z": at.z})
			best_rank = rank
	return found


func hearts() -> Vector2i:
	var health: Health = _of_player(&"Health")
	return Vector2i(health.current, health.max_health) if health else Vector2i.ZERO


func life_icon() -> KilnHud.Icon:
	return KilnHud.Icon.new(Game.main.player) if Game.main.look.icons.has(Game.main.player) else super()


func item_icon(kind: String) -> KilnHud.Icon:
	var looks: Dictionary = Game.main.own.get("item_icons", {})
	if not looks.has(kind):
		return super(kind)
	return KilnHud.Icon.new(looks[kind]) if looks[kind] else null


func bar() -> Dictionary:
	_bosses = _bosses.filter(is_instance_valid)
	for boss: KilnBoss in _bosses:
		var health: Health = boss.sibling(&"Health")
		if boss.is_awake and health:
			var title := boss.title if boss.title else boss.host.kind.capitalize()
			return {"title": title, "share": float(health.current) / health.max_health, "marks": boss.thresholds}
	return {}


func hints() -> Array[Array]:
	var rows: Array[Array] = [[KilnUi.word("move"), KilnBindings.move_keys(), KilnUi.word("stick")]]
	if rig.settings.sensitivity:
		var keys := [KilnUi.word("mouse"), KilnBindings.shown("look_left"), KilnBindings.shown("look_right")]
		rows.append([KilnUi.word("look"), " ".join(keys).strip_edges(), KilnUi.word("right_stick")])
	var abilities := touch_buttons()
	for action in abilities:
		var word: String = {"shoot": "shoot", "sword": "attack"}.get(abilities[action], "")
		rows.append(hint(action, KilnUi.word(word) if word else ""))
		if KilnBindings.buttons(action, "keys").find("MouseLeft") > 0:
			rows[-1][1] = KilnBindings.title_of("MouseLeft") + " " + rows[-1][1]
	return rows


func hinted_actions() -> Array:
	return super().filter(func(action: String) -> bool: return action not in LOOKS)


## What the player's character can do, and no more.
func touch_buttons() -> Dictionary[String, String]:
	var found: Dictionary[String, String] = {}
	var movement := _of_player(&"Movement")
	if movement and movement.jump_velocity > 0:
		found["jump"] = "jump"
	if _of_player(&"Weapon") and _of_player(&"Weapon").is_armed():
		found["fire"] = "shoot"
	if _of_player(&"Melee") and _of_player(&"Melee").is_armed():
		found.get_or_add(_of_player(&"Melee").action, "sword")
	if movement and movement.dash_speed > 0:
		found.get_or_add("dash", "dash")
	return found


func has_stick() -> bool:
	return KilnBindings.move_keys().strip_edges() != ""


func turns_by_drag() -> bool:
	return true


func drag(by: Vector2) -> void:
	rig.turn(by * Vector2(3.2, 2.0))


func _show(delta: float) -> void:
	# A film has a frame for each tick.
	var share := 1.0 if Game.manual else Engine.get_physics_interpolation_fraction()
	var tick := lerpf(_tick_before, _tick_now, share)
	for actor: Actor in actors.values():
		actor.move(share, delta)
	if is_instance_valid(World.player) and actors.has(World.player):
		rig.place(actors[World.player].position, delta)
		actors[World.player].is_hidden = rig.hides_player()
		_marker.position = box_of(_marker).get_center()
	for actor: Actor in actors.values() + _corpses:
		if actor.visible and (actor.is_dying() or actor.position.distance_to(rig.position) < POSED_WITHIN):
			if actor.is_shot:
				actor.is_hidden = actor.middle().distance_to(rig.position) < NEAREST_SHOT
			actor.pose(tick, delta, presentation.save.calm)
	for corpse: Actor in _corpses.filter(func(each: Actor) -> bool: return not each.is_dying()):
		_corpses.erase(corpse)
		corpse.free()
	scenery.advance(delta, tick, rig.position)
	daylight.follow(rig.position)
	specks.advance(delta)
	overlay.advance(delta)


func _of_player(component: StringName) -> Component:
	return World.player.component(component) if is_instance_valid(World.player) else null


func _is_in_sight(actor: Actor) -> bool:
	var nearest := actor.middle().move_toward(rig.position, actor.size.length() / 2 + 0.05)
	return World.space.ray(rig.position, nearest) == 1 or World.space.block == actor.entity.block


func _on_level_loaded(level: KilnLevel) -> void:
	for old: Node in _corpses + ([scenery] if scenery else []):
		old.free()
	_corpses = []
	specks.clear()
	overlay.labels.clear()
	daylight.enter(level)
	scenery = Scenery.new(level.layout)
	add_child(scenery)
	_tick_before = World.ticks
	_tick_now = World.ticks
	for actor: Actor in actors.values():
		actor.settle()
	rig.enter()
	scenery.advance(INF, World.ticks, rig.position)
	_show(0)


func _on_entity_added(entity: Entity) -> void:
	var own: Juice = entity.component(&"Juice") if Game.main.own.get("juice", true) else null
	actors[entity] = Actor.new(entity, own if own else _juice)
	add_child(actors[entity])
	entity.tree_exiting.connect(_on_entity_gone.bind(entity))
	if World.ticks > 0 and not (entity.placed or actors[entity].is_shot):
		_on_happened(&"spawned", entity, {})
	if entity.component(&"Boss"):
		_bosses.append(entity.component(&"Boss"))
	if entity.component(&"Health"):
		entity.component(&"Health").healed.connect(_on_healed.bind(entity))


func _on_entity_gone(entity: Entity) -> void:
	var actor := actors[entity]
	actors.erase(entity)
	if actor.is_dying() and not entity.player_number:
		actor.entity = null
		_corpses.append(actor)
	else:
		actor.hide()
		actor.queue_free()


func _on_happened(what: StringName, entity: Entity, details: Dictionary) -> void:
	if actors.has(entity) and not Game.rulebook.muted:
		if what == &"died":
			actors[entity].die()
		_effects.react(what, actors[entity], details)


func _on_healed(amount: int, entity: Entity) -> void:
	_on_happened(&"healed", entity, {"amount": amount})


func _on_player_respawned(player: Entity) -> void:
	actors[player].revive()
	rig.enter()
	presentation.notices.wipe()
	_on_happened(&"respawned", player, {})
