class_name KilnDeckStage
extends RefCounted
## The floor and those who stand on it, with their health, block, statuses and intents.

const PROP_ROOM := 40.0
const FRAME_RATE := 6.0
const LUNGE_TIME := 0.3
const LUNGE := 34.0
const HIT_TIME := 0.3
const FALL_TIME := 0.5
const ENTER_TIME := 0.45
const STATUS_WIDTH := 23.0
## How far the stage moves on with each room.
const ROOM_LENGTH := 170.0
## A game's own sprite is enlarged by a whole number, to about this height.
const SPRITE_HEIGHT := 60.0
const DUSK := 0.7
const HEALTH := Color("d8344c")
const GUARD := Color("3f8fe8")

var hero: Actor
var enemies: Array[Actor] = []
var travelled := 0.0

var _table: KilnDeckTable
var _pen: KilnDeckPen
var _extras: Dictionary[String, Actor] = {}
var _destination := 0.0


class Actor:
	## As of the last move that has been shown.
	var fighter: KilnFighter
	var slot := -1
	var name := ""
	var health := 1
	var max_health := 1
	var block := 0
	var statuses := {}
	var intent := {}
	## The part of the health bar that was lost lingers.
	var lingering := 1.0
	var strip: Texture2D
	var frames := 1
	var clips: SpriteFrames
	## The part of a clip's frames that the figure at rest fills.
	var body: Rect2
	## Its size as it was drawn, and as there is room to show it.
	var natural := Vector2(48, 48)
	var extent := natural
	var foot := Vector2.ZERO
	## Seconds since each of these.
	var lunged := INF
	var struck := INF
	var entered := INF
	var fell := -1.0
	## By status, seconds since it last changed or acted.
	var pulsed := {}

	func box() -> Rect2:
		return Rect2(foot - Vector2(extent.x / 2, extent.y), extent)


func _init(table: KilnDeckTable) -> void:
	_table = table
	_pen = table.pen


func clear() -> void:
	hero = null
	enemies = []


## The line that fighters stand on, and the floor's far edge.
func ground() -> float:
	var foot := _table.room().end.y
	# With no hand to make room for, there is more of the backdrop to see.
	if enemies.is_empty() and GameState.phase != "title":
		return roundf(foot * 0.82)
	return roundf(foot - clampf(foot * 0.36, 250, 296) if _table.is_upright() else foot - clampf(foot * 0.47, 116, 190))


func horizon() -> float:
	return ground() - 24


func actor(slot: int) -> Actor:
	return enemies[slot] if slot >= 0 and slot < enemies.size() else hero


func middle(slot: int) -> Vector2:
	return actor(slot).box().get_center()


func living() -> Array[Actor]:
	return enemies.filter(func(each: Actor) -> bool: return each.health > 0)


func follow(run: KilnCardRun) -> void:
	_destination = (run.act * run.map.size() + run.row) * ROOM_LENGTH
	hero = _like(hero if hero else _new_actor("hero/" + GameState.level), run.hero, run)
	var before := enemies
	enemies = []
	for fighter: KilnFighter in run.enemies:
		var same := fighter.slot < before.size() and before[fighter.slot].name == fighter.name
		enemies.append(_like(before[fighter.slot] if same else _new_actor("enemy/" + fighter.name), fighter, run))
	_arrange(0.0)


## Is at once where it was going.
func arrive() -> void:
	travelled = _destination
	for each: Actor in enemies + [hero]:
		each.fell = INF if each.health <= 0 else -1.0


func enter() -> void:
	for each in enemies:
		each.entered = -0.08 * each.slot


## Names the move that an enemy makes, in place of its intent.
func announce(slot: int, move: String) -> void:
	_table.effects.caption(move, _intent_place(actor(slot)) + Vector2(0, 10), KilnDeckPen.GOLD)
	actor(slot).intent = {}


func lunge(slot: int) -> void:
	actor(slot).lunged = 0.0


func advance(delta: float) -> void:
	travelled = move_toward(lerpf(travelled, _destination, 1 - exp(-5 * delta)), _destination, 30 * delta)
	for each: Actor in enemies + [hero]:
		each.lunged += delta
		each.struck += delta
		each.entered += delta
		each.fell += delta * int(each.fell >= 0)
		if each.struck > HIT_TIME:
			each.lingering = maxf(each.lingering - each.max_health * delta, each.health)
		for status: String in each.pulsed:
			each.pulsed[status] += delta
	_arrange(1 - exp(-9 * delta))


func play(event: Dictionary, after: KilnCardRun) -> void:
	var who := actor(event.get("who", -1))
	var at := who.box().get_center() if _table.show.is_fighting() else _table.bar.health_place()
	var effects := _table.effects
	match event.what:
		"damaged":
			_strike(who, event, at)
		"block":
			who.block = event.block
			if event.amount > 0:
				effects.emblem("intent/block", at)
				effects.number("+%d" % event.amount, at, KilnDeckPen.BLUE)
				_table.sound("guard")
		"healed":
			who.health = event.health
			who.max_health = maxi(who.max_health, who.health)
			effects.number("+%d" % event.amount, at, KilnDeckPen.GREEN)
			effects.sparks(at, KilnDeckPen.GREEN, 14, -160)
			_table.sound("heal")
		"status":
			_change_status(who, event)
		"triggered":
			who.pulsed[event.name] = 0.0
		"intent" when who.slot >= 0 and who.slot < after.enemies.size():
			who.intent = World.faces.intent(after, who.slot) if after.enemies[who.slot].health > 0 else {}
		"died":
			who.health = 0
			who.fell = 0.0
			effects.sparks(at, Color.WHITE, 30, 60)
			_table.sound("explosion", 1.0, 0.7)
		"summoned" when event.who < after.enemies.size():
			var fighter: KilnFighter = after.enemies[event.who]
			enemies.resize(maxi(enemies.size(), event.who + 1))
			enemies[event.who] = _like(_new_actor("enemy/" + fighter.name), fighter, after)
			enemies[event.who].entered = 0.0
			_table.sound("debuff", 0.7)


func paint_floor() -> void:
	var strip := _pen.picture("floor/" + GameState.level)
	# The light fails from act to act.
	_table.shade(DUSK * (1 - 1.0 / _table.show.run.act))
	var top := horizon() - PROP_ROOM
	var width := strip.get_width()
	var rest := Rect2(-8, top + strip.get_height() - 1, _table.size.x + 16, _table.size.y)
	_table.draw_texture_rect_region(strip, rest, Rect2(0, strip.get_height() - 1, 1, 1))
	for left in range(-posmod(roundi(travelled), width) - 8, int(_table.size.x) + 8, width):
		_table.draw_texture(strip, Vector2(left, top))


func paint_title() -> void:
	var upright := _table.is_upright()
	var foot := ground() + (40 if upright else 14)
	stand("hero/" + GameState.level, Vector2(_table.size.x * 0.2, foot))
	if Game.main.own["villain"]:
		stand(Game.main.own["villain"], Vector2(_table.size.x * (0.74 if upright else 0.8), foot), true)


## A figure that takes no part in a fight.
func stand(key: String, foot: Vector2, faces_left := false) -> void:
	if not _extras.has(key):
		_extras[key] = _new_actor(key)
	_extras[key].foot = foot.round()
	_extras[key].slot = 0 if faces_left else -1
	_paint_body(_extras[key])


func paint_fight() -> void:
	var all: Array[Actor] = enemies.filter(func(each: Actor) -> bool: return each.fell < FALL_TIME)
	all.append(hero)
	all.sort_custom(func(one: Actor, other: Actor) -> bool: return one.foot.y < other.foot.y)
	for each in all:
		_paint_body(each)
	for each in all:
		if each.fell < 0 and each.entered > ENTER_TIME / 2:
			_paint_facts(each)


func _strike(who: Actor, event: Dictionary, at: Vector2) -> void:
	var effects := _table.effects
	var lost: int = maxi(who.health - event.health, 0)
	who.health = event.health
	who.block = event.block
	if event.attack:
		effects.slash(at, who.slot < 0)
	if event.blocked > 0:
		effects.sparks(at, KilnDeckPen.BLUE, 10, 200)
		effects.emblem("intent/block" if event.block > 0 else "broken", at + Vector2(14 if who.slot < 0 else -14, 0))
		_table.sound("clang")
	if lost == 0 and event.blocked > 0:
		effects.caption(KilnUi.word("blocked"), at - Vector2(0, 20), KilnDeckPen.BLUE)
		return
	var amount: int = maxi(lost, event.amount)
	who.struck = 0.0
	effects.number(str(amount), at, KilnDeckPen.RED if who.slot < 0 else KilnDeckPen.GOLD, amount >= 15)
	effects.sparks(at, KilnDeckPen.RED if event.attack else KilnDeckPen.GREEN, mini(6 + amount, 24), 260)
	_table.presentation.camera.shake(clampf(amount / 30.0, 0.25, 0.8))
	_table.sound("hurt" if who.slot < 0 else "hit", clampf(1.2 - amount / 50.0, 0.7, 1.2))


func _change_status(who: Actor, event: Dictionary) -> void:
	who.statuses[event.name] = event.stacks
	who.pulsed[event.name] = 0.0
	if event.stacks == 0:
		who.statuses.erase(event.name)
	if event.amount > 0:
		var face: Dictionary = World.faces.status(event.name, event.stacks)
		var is_bad: bool = face.harmful
		var tint := Color("e0a0ff") if is_bad else KilnDeckPen.GREEN
		var at := who.box().get_center()
		_table.effects.caption("%s %+d" % [face.title, event.amount], at, tint, "status/" + event.name)
		_table.effects.sparks(at, tint, 10, 120 if is_bad else -200)
		_table.sound("debuff" if is_bad else "buff")


func _like(shown: Actor, fighter: KilnFighter, run: KilnCardRun) -> Actor:
	if shown.name != fighter.name or shown.lingering < fighter.health:
		shown.lingering = fighter.health
	shown.fighter = fighter
	shown.name = fighter.name
	shown.slot = fighter.slot
	shown.health = fighter.health
	shown.max_health = maxi(fighter.max_health, 1)
	shown.block = fighter.block
	shown.statuses = fighter.statuses.duplicate()
	shown.intent = World.faces.intent(run, fighter.slot) if fighter.slot >= 0 and fighter.health > 0 else {}
	shown.fell = -1.0 if fighter.health > 0 else maxf(shown.fell, 0)
	return shown


func _new_actor(key: String) -> Actor:
	var made := Actor.new()
	var look := KilnDeckPen.look(key)
	if look.has("entity"):
		var entity: Node = load(Game.main.entities[look.entity]).instantiate()
		var sprite: AnimatedSprite2D = entity.get_node(^"Visual/Sprite")
		var shape := Vector2(look.width, look.height) / sprite.scale
		made.clips = sprite.sprite_frames
		var middle_of_body := made.clips.get_frame_texture(&"idle", 0).get_size() / 2 - sprite.position / sprite.scale
		made.body = Rect2(middle_of_body - shape / 2, shape)
		entity.free()
		var wanted: float = SPRITE_HEIGHT * look.size / maxf(made.body.size.y, 1)
		made.natural = made.body.size * (roundf(wanted) if wanted > 0.6 else wanted)
	elif look:
		made.strip = _pen.picture(key)
		made.frames = look.frames
		made.natural = made.strip.get_size() / Vector2(made.frames, 1)
	made.extent = made.natural
	return made


## Enemies share the right of the stage. Where that is too narrow, every other one steps forward.
func _arrange(share: float) -> void:
	var size := _table.size
	for each: Actor in enemies + [hero]:
		var fitting := (ground() - _table.bar.foot() - 8) / each.natural.y
		each.extent = (each.natural * clampf(floorf(fitting * 4) / 4, 0.5, 1)).round()
	var standing := enemies.filter(func(each: Actor) -> bool: return each.fell < FALL_TIME)
	var widths := standing.map(func(each: Actor) -> float: return maxf(each.extent.x, 66) + 10)
	var wanted: float = widths.reduce(func(sum: float, each: float) -> float: return sum + each, 0.0)
	var is_in_front := _table.is_upright() and wanted > size.x * 0.66
	hero.foot = Vector2(size.x * (0.16 if _table.is_upright() else 0.22), ground() + 66 * int(is_in_front)).round()
	var first := hero.foot.x + (16 if is_in_front else 48)
	var squeeze := minf((size.x - 8 - first) / maxf(wanted, 1), 1)
	var left := clampf(size.x * 0.68 - wanted / 2, first, maxf(size.x - 8 - wanted, first))
	for index in standing.size():
		var each: Actor = standing[index]
		var step := (index % 2 * 30 - 16) * int(squeeze < 0.85)
		var place := Vector2(left + widths[index] * squeeze / 2, ground() + step)
		each.foot = each.foot.lerp(place, share) if each.foot and _table.age > 0.2 else place
		left += widths[index] * squeeze


func _paint_body(who: Actor) -> void:
	var forward := 1.0 if who.slot < 0 else -1.0
	var lunging := minf(who.lunged / LUNGE_TIME, 1)
	var reeling := 1 - minf(who.struck / HIT_TIME, 1)
	var falling := clampf(who.fell / FALL_TIME, 0, 1)
	var coming := 1 - clampf(who.entered / ENTER_TIME, 0, 1)
	var reach := LUNGE * minf(lunging * 3, (1 - lunging) * 1.5) - 10 * reeling * reeling - 90 * coming * coming
	var foot := (who.foot + Vector2(reach * forward, 0)).round()
	var tint := Color(1, 1 - reeling * 0.6, 1 - reeling * 0.6, (1 - falling) * (1 - coming))
	if (reeling > 0.7 or falling > 0) and not _table.presentation.save.calm:
		tint = Color(3, 3, 3, tint.a)
	_pen.oval(foot - Vector2(0, 1), Vector2(who.extent.x * 0.42, 5), Color(KilnDeckPen.INK, 0.4 * tint.a))
	var extent := who.extent * Vector2(1 + falling * 0.3 - reeling * 0.06, 1 - falling * 0.5 + reeling * 0.05)
	var box := Rect2((foot - Vector2(extent.x / 2, extent.y)).round(), extent)
	var beat := _table.age * FRAME_RATE + who.slot * 1.7 + 12
	if who.clips:
		var clip := &"hurt" if reeling else &"attack" if lunging < 1 else &"idle"
		clip = clip if who.clips.has_animation(clip) else &"idle"
		var frame := int(beat / FRAME_RATE * who.clips.get_animation_speed(clip)) % who.clips.get_frame_count(clip)
		_table.draw_set_transform(foot, 0, extent / who.body.size.maxf(1) * Vector2(forward, 1))
		_table.draw_texture(
			who.clips.get_frame_texture(clip, frame), -who.body.position - who.body.size * Vector2(0.5, 1), tint
		)
		_table.draw_set_transform(Vector2.ZERO)
	elif who.strip:
		var region := Rect2(Vector2(int(beat) % who.frames * who.natural.x, 0), who.natural)
		_table.draw_texture_rect_region(who.strip, box, region, tint)


func _paint_facts(who: Actor) -> void:
	var width := roundf(clampf(who.extent.x * 0.85, 56, 110) / 2) * 2
	var bar := Rect2(who.foot.round() + Vector2(-width / 2, 6), Vector2(width, 7))
	var color := GUARD if who.block else HEALTH
	_pen.slab(bar.grow(2 if who.block else 1), KilnDeckPen.INK)
	if who.block:
		_pen.slab(bar.grow(1), KilnDeckPen.BLUE)
	_table.draw_rect(bar, Color("40243c"))
	for part: Array in [
		[who.lingering, Color("ffe9b0"), 7], [who.health, color, 7], [who.health, color.lightened(0.35), 2]
	]:
		_table.draw_rect(
			Rect2(bar.position, Vector2(ceilf(width * minf(part[0] / float(who.max_health), 1)), part[2])), part[1]
		)
	_pen.label("%d/%d" % [who.health, who.max_health], bar.get_center())
	if who.block:
		var at := Vector2(bar.position.x - 6, bar.get_center().y)
		_pen.icon("block", at)
		_pen.label(str(who.block), at)
	var id := "hero" if who.slot < 0 else "enemy:%d" % who.slot
	var box := who.box().merge(bar).expand(_intent_place(who) - Vector2(0, 12) if who.intent else bar.position)
	var spot := _table.spot(id, box, _table.controls.strike.bind(who.slot), _tips_of.bind(who))
	spot.shunned = box
	for other in living() if who.slot >= 0 else []:
		spot.shunned = spot.shunned.merge(other.box())
	if _table.is_focused(id) and (_table.controls.aiming or not _table.controls.is_pointing()):
		var swell := 3 + roundf(sin(_table.age * 8))
		_pen.brackets(who.box().grow(swell), KilnDeckPen.RED if _table.controls.aiming else KilnDeckPen.GOLD)
	_paint_statuses(who, bar)
	if who.intent:
		_paint_intent(who)


func _paint_statuses(who: Actor, bar: Rect2) -> void:
	var across := floori(bar.size.x / STATUS_WIDTH) + 1
	var names := who.statuses.keys()
	for index in names.size():
		var status: String = names[index]
		var at := bar.position + Vector2(5 + index % across * STATUS_WIDTH, 18 + floori(float(index) / across) * 17)
		var stacks: int = who.statuses[status]
		_pen.icon("status/" + status, at, 1 + maxf(1 - who.pulsed.get(status, INF) * 4, 0))
		_pen.label(str(stacks), at + Vector2(13, 5), Color.WHITE, KilnText.RIGHT)
		var tips := func() -> Array: return [KilnDeckTips.of_status(status, stacks, who.fighter)]
		_table.spot("status:%d:%s" % [who.slot, status], Rect2(at, Vector2.ZERO).grow(9), Callable(), tips).for_keys = false


## Over the head; or before the face of one who is too tall for that.
func _intent_place(who: Actor) -> Vector2:
	var top := who.box().position.y - 15
	var highest := _table.bar.HEIGHT + 15.0
	return Vector2(who.foot.x - (who.extent.x / 2 + 8) * int(top < highest - 14), maxf(top, highest))


func _paint_intent(who: Actor) -> void:
	var kinds: Array = who.intent.kinds if who.intent.kinds else ["unknown"]
	var text := ""
	if "attack" in kinds:
		text = str(who.intent.damage) + ("x%d" % who.intent.hits if who.intent.hits > 1 else "")
	var text_width := KilnText.width(text, 2) + 3 if text else 0
	var at := (
		_intent_place(who) + Vector2(11 - (kinds.size() * 22 + text_width) / 2.0, sin(_table.age * 3 + who.slot) * 1.5)
	)
	for kind: String in kinds:
		_pen.icon("intent/" + kind, at)
		if kind == "attack":
			_pen.label(text, at + Vector2(11, 1), Color("ffb0a8"), KilnText.LEFT, INF, 2)
			at.x += text_width
		at.x += 22


func _tips_of(who: Actor) -> Array:
	var rows := []
	if who.slot >= 0:
		var title: String = World.faces.enemy(who.name).title
		var intent := who.intent
		var parts: Array = [[intent.title + ": ", "keyword"]] + intent.parts if intent.get("title") else []
		rows.append({"title": title, "parts": parts})
	if who.block:
		rows.append(KilnDeckTips.of_word("block", "block"))
	for status: String in who.statuses:
		rows.append(KilnDeckTips.of_status(status, who.statuses[status], who.fighter))
	return rows
