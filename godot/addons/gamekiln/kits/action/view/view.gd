extends KilnView
## Shows the entities, and tells the camera, the HUD and the controls about the player's character.

const Tiles := preload("tiles.gd")
const LARGEST_ICON := 18
## World pixels. Small things that move are hard to pick exactly.
const PICK_REACH := 10.0

var actors: KilnActors
var tiles: Tiles

var _item_icons := {}
var _searched: Array[String] = []
var _bosses := []


func _ready() -> void:
	actors = KilnActors.new(presentation)
	add_child(actors)
	tiles = Tiles.new()
	add_child(tiles)
	World.entity_added.connect(_on_entity_added)
	World.player_respawned.connect(_on_player_respawned)


func followed() -> Node2D:
	return World.player if is_instance_valid(World.player) else null


func companion() -> Node2D:
	return World.second_avatar()


func heading() -> Vector2:
	return Vector2(World.player.motion.facing, 0) if Game.main.side_view else World.player.motion.move


func is_airborne() -> bool:
	return not (World.player.motion.on_floor or World.player.motion.climbing)


func box_of(entity: Node) -> Rect2:
	return entity.rect()


func pick(point: Vector2) -> Dictionary:
	var found := {}
	var best_rank := Vector2.INF
	for entity in World.entities:
		var box := entity.rect()
		var distance := point.distance_to(point.clamp(box.position, box.end))
		# The nearest wins, and of several under the point, the smallest.
		var rank := Vector2(distance, box.get_area())
		if entity.alive and distance <= PICK_REACH and rank < best_rank:
			var placement := str(entity.name) if entity.placed else ""
			found = {"entity": entity.kind, "placement": placement, "x": entity.position.x, "y": entity.position.y, "box": box}
			best_rank = rank
	return found


func hearts() -> Vector2i:
	return _hearts_of(World.player)


func second_hearts() -> Vector2i:
	return _hearts_of(World.second_avatar())


func bar() -> Dictionary:
	_bosses = _bosses.filter(is_instance_valid)
	for boss: Boss in _bosses:
		var health: Health = boss.sibling(&"Health")
		if boss.is_awake and health:
			var title := boss.title if boss.title else boss.host.kind.capitalize()
			return {"title": title, "share": float(health.current) / health.max_health, "marks": boss.thresholds}
	return {}


func life_icon() -> KilnHud.Icon:
	return _icon_of(World.player, super())


func item_icon(kind: String) -> KilnHud.Icon:
	if not _item_icons.has(kind):
		_find_item_icon(kind)
	return _item_icons.get(kind, super(kind))


func hints() -> Array[Array]:
	return _hints_of(World.player)


func second_hints() -> Array[Array]:
	return _hints_of(World.second_avatar())


func touch_buttons() -> Dictionary[String, String]:
	return _abilities_of(World.player)


func has_stick() -> bool:
	return KilnBindings.move_keys(Game.main.side_view).strip_edges() != ""


func aims_by_hand() -> bool:
	return _aims(World.player)


func _aims(player: Entity) -> bool:
	return is_instance_valid(player) and player.component(&"Aim") and player.component(&"Aim").mode == "mouse"


func _hints_of(player: Entity) -> Array[Array]:
	var number := player.player_number
	var keys := KilnBindings.move_keys(Game.main.side_view, number)
	var rows: Array[Array] = [[KilnUi.word("move"), keys, KilnUi.word("stick")]]
	rows.resize(int(has_stick()))
	var abilities := _abilities_of(player)
	for action in abilities:
		var word: String = {"shoot": "shoot", "sword": "attack"}.get(abilities[action], "")
		rows.append(hint(action, KilnUi.word(word) if word else "", number))
	if _aims(player):
		var shoot := hint("fire", KilnUi.word("shoot"), number)
		# The buttons that leave a hand free to aim.
		if number == 1 and "MouseLeft" in KilnBindings.buttons("fire", "keys"):
			shoot[1] = KilnBindings.title_of("MouseLeft")
		if "RT" in KilnBindings.buttons("fire", "pad"):
			shoot[2] = "RT"
		var aim := [KilnUi.word("aim"), KilnUi.word("mouse") if number == 1 else "", KilnUi.word("right_stick")]
		rows.append_array([aim, shoot])
	return rows


## What a player's character can do, and no more: icons by action.
func _abilities_of(player: Entity) -> Dictionary[String, String]:
	var found: Dictionary[String, String] = {}
	if not is_instance_valid(player):
		return found
	var movement := player.component(&"PlatformerMovement")
	if movement:
		found["jump"] = "jump"
	else:
		movement = player.component(&"TopDownMovement")
	if movement and movement.dash_speed > 0:
		found["dash"] = "dash"
	var weapon := player.component(&"Weapon")
	if weapon and weapon.is_armed() and not weapon.auto_fire and not _aims(player):
		found["fire"] = "shoot"
	var melee := player.component(&"Melee")
	if melee and melee.is_armed() and not found.has(melee.action) and not (melee.action == "fire" and _aims(player)):
		found[melee.action] = "sword"
	return found


func _hearts_of(player: Entity) -> Vector2i:
	var health: Health = player.component(&"Health") if is_instance_valid(player) else null
	return Vector2i(health.current, health.max_health) if health else Vector2i.ZERO


## The entity's own picture if it is small and on the HUD's grid, or else the stock icon.
func _icon_of(entity: Entity, icon: KilnHud.Icon) -> KilnHud.Icon:
	var sprite := entity.get_node_or_null("Visual/Sprite") as AnimatedSprite2D if entity else null
	var pixel := presentation.grid.pixel * presentation.grid.ui_scale / presentation.grid.zoom_out
	if sprite and is_equal_approx(sprite.scale.x, pixel) and maxf(entity.size.x, entity.size.y) <= LARGEST_ICON * pixel:
		var frames := sprite.sprite_frames
		icon.texture = frames.get_frame_texture("idle" if frames.has_animation("idle") else sprite.animation, 0)
		icon.offset = sprite.position / pixel
		icon.width = maxf(ceilf(entity.size.x / pixel) + 4, icon.width)
	return icon


## Takes each kind of item's icon from the first one placed.
func _on_entity_added(entity: Entity) -> void:
	if entity.component(&"Collectible"):
		_note_item(entity, entity.component(&"Collectible"))
	elif entity.component(&"Boss"):
		_bosses.append(entity.component(&"Boss"))


func _note_item(entity: Entity, item: Component) -> void:
	# What only heals is used up at once, and is not shown as held.
	if item.heal > 0 and item.score == 0:
		_item_icons.get_or_add(item.kind)
	elif not _item_icons.get(item.kind):
		_item_icons[item.kind] = _icon_of(entity, super.item_icon(item.kind))


## For what has not been seen lying anywhere: it was bought, or comes from a save in another room.
func _find_item_icon(kind: String) -> void:
	if _searched.has(kind) or GameState.items.get(kind, 0) == 0:
		return
	_searched.append(kind)
	for entity_name: String in Game.main.entities:
		var entity: Entity = Game.main.instantiate(entity_name)
		var item := entity.get_node_or_null(^"Collectible")
		if item and item.kind == kind:
			_note_item(entity, item)
		entity.free()


## Hides the camera's leap to a distant checkpoint.
func _on_player_respawned(player: Entity) -> void:
	if not presentation.camera.view.has_point(player.position):
		presentation.notices.wipe()
