class_name KilnHud
extends Control
## Health, lives, held items, the score, and a boss's health bar.

const MARGIN := 6
const ROW := 18
const HEART_STEP := 11
## Beyond this many, health is one heart and a number.
const MAX_HEARTS := 10
const LARGEST_ICON := 18
const BOSS_BAR := Vector2(180, 5)
const BOSS_DRAIN := 0.5
const POP_TIME := 0.2

var boss: Entity

var _stage: KilnPresentation
var _item_icons := {}
var _bosses := []
## Trails the boss's health, to show how much the last hits took.
var _boss_trail := 1.0
var _score_pop := 0.0
var _drawn := []


class Icon:
	var texture: Texture2D
	## From the middle of the drawing to the middle of its frame.
	var offset := Vector2.ZERO
	var width := 11.0


func _init(stage: KilnPresentation) -> void:
	_stage = stage
	World.entity_added.connect(_on_entity_added)
	GameState.score_changed.connect(_on_score_changed)


func _process(delta: float) -> void:
	visible = GameState.phase in ["playing", "paused"] or _stage.save.muted
	_score_pop = maxf(_score_pop - delta, 0)
	boss = _awake_boss() if _bosses else null
	var boss_share := _share(_health_of(boss))
	_boss_trail = maxf(_boss_trail - BOSS_DRAIN * delta, boss_share)
	var health := _health_of(World.player)
	var shown := [GameState.phase, GameState.score, GameState.lives, GameState.items.hash(), _score_pop > 0]
	shown += [health, _share(health), boss_share, _boss_trail, _stage.save.muted, _stage.device, _clock()]
	if shown != _drawn:
		_drawn = shown
		queue_redraw()


func _draw() -> void:
	if _stage.save.muted:
		draw_texture(KilnUi.icon("muted"), size - Vector2.ONE * (MARGIN + HEART_STEP))
	if not GameState.phase in ["playing", "paused"]:
		return
	var pen := Vector2(MARGIN, MARGIN)
	if _health_of(World.player):
		_draw_health(_health_of(World.player), pen)
		pen.y += ROW
	else:
		pen.y += 4
	pen.x = _draw_count(_icon_of(World.player, "life"), "×%d" % GameState.lives, pen + Vector2(2, 0))
	for kind: String in GameState.items:
		if GameState.items[kind] > 0 and _item_icons.get(kind, true):
			if pen.x > size.x / 2:
				pen = Vector2(MARGIN, pen.y + ROW)
			var icon: Icon = _item_icons.get(kind, _icon_of(null, "key" if "key" in kind.to_lower() else "coin"))
			pen.x = _draw_count(icon, "×%d" % GameState.items[kind], pen)
	var score_color := KilnUi.color("accent" if _score_pop else "text")
	var score_at := Vector2(size.x - MARGIN - 1, MARGIN + (0 if _score_pop else 1))
	KilnText.draw(self, str(GameState.score), score_at, score_color, 2, KilnText.RIGHT)
	var star_x := score_at.x - KilnText.width(str(GameState.score), 2) - 9
	KilnUi.draw_centered(self, KilnUi.icon("star"), Vector2(star_x, MARGIN + 8))
	if _clock():
		_draw_count(_icon_of(null, "clock"), _clock(), Vector2(size.x - MARGIN - KilnText.width(_clock()) - 15, 26))
	if _share(_health_of(boss)) > 0:
		_draw_boss_bar()


static func minutes(seconds: float) -> String:
	return "%d:%02d" % [floori(seconds / 60), int(seconds) % 60]


## The entity's own picture if it is small and on the HUD's grid, or else a stock icon.
func _icon_of(entity: Entity, stock: String) -> Icon:
	var icon := Icon.new()
	icon.texture = KilnUi.icon(stock)
	var sprite := entity.get_node_or_null("Visual/Sprite") as AnimatedSprite2D if entity else null
	var pixel := _stage.grid.pixel * _stage.grid.ui_scale
	if (
		sprite
		and is_equal_approx(sprite.scale.x, pixel)
		and entity.size[entity.size.max_axis_index()] <= LARGEST_ICON * pixel
	):
		var frames := sprite.sprite_frames
		icon.texture = frames.get_frame_texture("idle" if frames.has_animation("idle") else sprite.animation, 0)
		icon.offset = sprite.position / pixel
		icon.width = maxf(ceilf(entity.size.x / pixel) + 4, icon.width)
	return icon


## Returns where the next one can start.
func _draw_count(icon: Icon, text: String, at: Vector2) -> float:
	KilnUi.draw_centered(self, icon.texture, at + Vector2(icon.width / 2, 5.5) + icon.offset)
	at += Vector2(icon.width + 2, 2)
	KilnText.draw(self, text, at, KilnUi.color("text"))
	return at.x + KilnText.width(text) + 7


func _draw_health(health: Health, at: Vector2) -> void:
	if health.max_health > MAX_HEARTS:
		_draw_count(_icon_of(null, "heart"), "%d/%d" % [health.current, health.max_health], at)
		return
	for index in health.max_health:
		draw_texture(
			KilnUi.icon("heart" if index < health.current else "heart_empty"), at + Vector2(index * HEART_STEP, 0)
		)


func _draw_boss_bar() -> void:
	var extent := BOSS_BAR.min(size * 0.6).round()
	var bar := Rect2(Vector2(roundf((size.x - extent.x) / 2), 19 if size.x > 400 else 52), extent)
	var share := _share(_health_of(boss))
	var title: String = boss.component(&"Boss").title
	KilnText.draw(
		self,
		title if title else boss.kind.capitalize(),
		Vector2(size.x / 2, bar.position.y - 13),
		KilnUi.color("text"),
		1,
		KilnText.CENTER
	)
	draw_rect(bar.grow(3), KilnUi.color("ink"))
	draw_rect(bar.grow(2), KilnUi.color("dim"))
	draw_rect(bar.grow(1), KilnUi.color("ink"))
	draw_rect(Rect2(bar.position, (extent * Vector2(_boss_trail, 1)).ceil()), KilnUi.color("text"))
	draw_rect(Rect2(bar.position, (extent * Vector2(share, 1)).ceil()), KilnUi.color("bad"))
	draw_rect(Rect2(bar.position, Vector2(ceilf(extent.x * share), 1)), KilnUi.color("text", 0.4))
	for threshold: float in boss.component("Boss").thresholds:
		draw_rect(
			Rect2(bar.position + Vector2(roundf(extent.x * threshold), 0), Vector2(1, extent.y)), KilnUi.color("ink")
		)
	KilnUi.draw_centered(self, KilnUi.icon("skull"), bar.position + Vector2(-6, extent.y / 2))


## Shown only in games whose rules count the seconds.
func _clock() -> String:
	return minutes(GameState.time) if Game.main.look.get("clock") else ""


func _health_of(entity: Variant) -> Health:
	return entity.component("Health") if is_instance_valid(entity) else null


func _share(health: Health) -> float:
	return float(health.current) / health.max_health if health else 0.0


func _on_score_changed(_score: int) -> void:
	_score_pop = POP_TIME


func _awake_boss() -> Entity:
	_bosses = _bosses.filter(is_instance_valid)
	for entity: Entity in _bosses:
		if entity.component(&"Boss").is_awake:
			return entity
	return null


## Takes each kind of item's icon from the first one placed, so that items held from a save have theirs too.
func _on_entity_added(entity: Entity) -> void:
	var item := entity.component(&"Collectible")
	# What only heals is used up at once, and is not shown as held.
	if item and item.heal > 0 and item.score == 0:
		_item_icons.get_or_add(item.kind)
	elif item and not _item_icons.get(item.kind):
		_item_icons[item.kind] = _icon_of(entity, "key" if "key" in item.kind.to_lower() else "coin")
	elif entity.component(&"Boss"):
		_bosses.append(entity)
