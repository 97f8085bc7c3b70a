class_name KilnTileEffects
extends RefCounted
## What tiles do to bodies, and bodies to tiles, besides being in the way.

## The share of a body's shorter side by which it may dip into a hurting tile unharmed.
const GRAZE: float = 0.25
## The fewest seconds between two hurts from tiles, for what has no invincibility of its own.
const HURT_INTERVAL: float = 0.25
const BLOWS: Array[String] = ["shot", "melee", "head", "dash"]


## The kind that changes how a body moves, or null. If it stands on one and is inside another, they are joined.
static func felt_by(motion: KilnMotion, terrain: KilnTerrain) -> KilnTileKind:
	var around: KilnTileKind = terrain.kind_at_point(motion.position)
	if around.flags & KilnTerrain.SLOPE:  # A slope on the bed of a pool is under water.
		around = terrain.kind_at_point(motion.position - Vector2(0, terrain.tile_size))
		around = around if around.swim else terrain.kind_at_point(motion.position)
	if motion.flies or around.flags & (KilnTerrain.FELT | KilnTerrain.GROUND) != KilnTerrain.FELT:
		around = null
	var under: KilnTileKind = _under(motion, terrain) if motion.on_floor and not motion.ground else null
	if not (under and under.flags & KilnTerrain.FELT):
		return around
	if not around:
		return under
	var both: KilnTileKind = KilnTileKind.new()
	both.swim = around.swim
	both.speed = around.speed * under.speed
	both.grip = around.grip * under.grip
	both.push = around.push + under.push
	return both


## Notes whether it is in water, and a splash if it has just got in or out.
static func note_water(motion: KilnMotion, felt: KilnTileKind) -> void:
	if motion.swimming != (felt != null and felt.swim):
		motion.swimming = not motion.swimming
		motion.events |= KilnMotion.SPLASHED


## The kind that does most damage to a body there, or null.
static func hurting(terrain: KilnTerrain, centre: Vector2, half: Vector2, is_player: bool) -> KilnTileKind:
	var box: Rect2 = Rect2(centre - half, half * 2.0)
	var core: Rect2 = box.grow(-minf(half.x, half.y) * 2.0 * GRAZE)
	var span: Rect2i = terrain.cells_under(box.grow(Entity.TOUCH_MARGIN))
	var worst: KilnTileKind = null
	for row: int in range(span.position.y, span.end.y):
		for column: int in range(span.position.x, span.end.x):
			var index: int = row * terrain.columns + column
			if terrain.cells[index] & KilnTerrain.HURTS:
				var kind: KilnTileKind = terrain.kind_of(index)
				if (is_player or kind.hurts == "all") and (not worst or kind.damage > worst.damage):
					worst = kind if _touches(terrain, Vector2i(column, row), box, core) else worst
	return worst


## One tick of the tiles that hurt, and of those that break at a touch or a dash.
static func run(terrain: KilnTerrain) -> void:
	if terrain.present & KilnTerrain.BREAKS:
		for player: Entity in World.players:
			if player.alive and player.motion.dash_left > 0:
				_dash_into(terrain, player)
		for group: String in terrain.breakers:
			for entity: Entity in World.all(group):
				if entity.alive and not entity.component(&"Projectile"):
					for box: Rect2 in _sides(entity.rect()):
						terrain.strike(box, 1 << 20, entity, "touch")
	if terrain.present & KilnTerrain.HURTS:
		for entity: Entity in World.entities.duplicate() if terrain.hurts_all else World.players:
			if entity.alive and entity.body == "character" and not entity.motion.flies:
				var kind: KilnTileKind = hurting(terrain, entity.position, entity.motion.half, entity.player_number > 0)
				if kind and entity.component(&"Health"):
					_hurt(entity, kind)


## Whether this blow is one that breaks the kind. One from no entity always is.
static func breaks(kind: KilnTileKind, by: Entity, blow: String) -> bool:
	if not by:
		return true
	if not blow:
		blow = "shot" if by.component(&"Projectile") else "melee"
	for word: String in kind.broken_by:
		if (word == blow and by.team == "player") if word in BLOWS else by.is_a(word):
			return true
	return false


## What is under its middle, if that is the ground that it stands on; else what holds up one of its ends.
static func _under(motion: KilnMotion, terrain: KilnTerrain) -> KilnTileKind:
	var feet: Vector2 = motion.position + Vector2(0, motion.half.y + KilnSlopes.DEPTH)
	var end: Vector2 = Vector2(motion.half.x - KilnTerrain.SKIN, 0)
	for point: Vector2 in [feet, feet - end, feet + end]:
		var kind: KilnTileKind = terrain.kind_at_point(point)
		if kind.flags & KilnTerrain.GROUND and terrain.supports(point):
			return kind
	return null


static func _touches(terrain: KilnTerrain, cell: Vector2i, box: Rect2, core: Rect2) -> bool:
	var index: int = cell.y * terrain.columns + cell.x
	var flags: int = terrain.cells[index]
	var tile: Rect2 = Rect2(Vector2(cell) * terrain.tile_size, Vector2.ONE * terrain.tile_size)
	if not flags & KilnTerrain.GROUND:
		return tile.intersects(core)
	if flags & KilnTerrain.SLOPE:
		tile = tile.grow_side(SIDE_TOP, tile.position.y - KilnSlopes.top(terrain, index, box.position.x, box.end.x))
		return tile.intersects(box.grow(Entity.TOUCH_MARGIN))
	# A wall is touched with the middle of a side, so that one can stand on the tile next to it.
	var across: Rect2 = Rect2(box.position.x - 1.0, core.position.y, box.size.x + 2.0, core.size.y)
	var upright: Rect2 = Rect2(core.position.x, box.position.y - 1.0, core.size.x, box.size.y + 2.0)
	return tile.intersects(across) or tile.intersects(upright)


static func _hurt(entity: Entity, kind: KilnTileKind) -> void:
	var health: Health = entity.component(&"Health")
	var hurtbox: Hurtbox = entity.component(&"Hurtbox")
	var amount: int = mini(kind.damage, health.current)
	if health.is_invincible():
		return
	if hurtbox:
		hurtbox.last_hit_by = kind.name
		hurtbox.last_zone = ""
	if health.wound(amount, kind.name):
		health.grant_invincibility(HURT_INTERVAL)
		if hurtbox:
			hurtbox.hurt.emit(amount)
		if health.current == 0:
			entity.die(kind.name)


## It looks a tick ahead, so that a dash goes through at full speed. One that breaks nothing ends there.
static func _dash_into(terrain: KilnTerrain, player: Entity) -> void:
	var motion: KilnMotion = player.motion
	var way: Vector2 = Vector2(motion.facing, 0) if Game.main.side_view else motion.direction
	var ahead: Vector2 = way * (motion.velocity.length() * Component.DELTA + Entity.TOUCH_MARGIN)
	var box: Rect2 = player.rect().grow(-KilnSlopes.DEPTH)
	box = box.merge(Rect2(box.position + ahead, box.size))
	if terrain.strike(box, 1, player, "dash") and terrain.flags_under(box) & KilnTerrain.BREAKS:
		motion.dash_left = 0
		motion.velocity = Vector2.ZERO


## The box a little wider, and a little taller, so that a cell which only a corner meets is not touched.
static func _sides(box: Rect2) -> Array[Rect2]:
	return [box.grow_individual(1, -0.5, 1, -0.5), box.grow_individual(-0.5, 1, -0.5, 1)]
