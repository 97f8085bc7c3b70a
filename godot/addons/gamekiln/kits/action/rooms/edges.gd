extends RefCounted
## Takes a player over the border of a room, and sets them down on the other side, still moving.

const Stored := preload("stored.gd")

const OUTWARD: Dictionary[String, Vector2] = KilnInputFrame.WAYS
const OPPOSITE: Dictionary[String, String] = {"left": "right", "right": "left", "up": "down", "down": "up"}
const MOTION: Array[String] = [
	"velocity", "on_floor", "climbing", "jumping", "air_jumps_used", "floor_age", "dash_left", "dash_wait"
]
const TOUCH: float = 0.1

## A bit for each player who came in pressing towards the way back, and has not let go yet.
var held_back: int = 0

var _came_by: String = ""
## Where a belt or a current brought the players in. None takes them back from there, or two could do so for ever.
var _carried_in_at: Vector2i = -Vector2i.ONE
## Of each player before the tick's move, since meeting the border stops them.
var _speeds: PackedVector2Array = PackedVector2Array([Vector2.ZERO, Vector2.ZERO])


## Sets the level's `edges` to the stretches of its `joins` that have no wall beyond them, as those rooms were left.
func _init(memories: Dictionary) -> void:
	for join: Dictionary in World.level.joins:
		var changed: Dictionary = Stored.part(Stored.part(memories.get(join.to), "border", {}), OPPOSITE[join.side], {})
		var first: int = join.first
		for cell: int in range(join.first, join.last + 2):
			if cell > join.last or Stored.part(changed, str(cell + int(join.shift)), cell in join.walls):
				if cell > first:
					World.level.edges.append({"side": join.side, "first": first, "last": cell - 1, "to": join.to, "shift": join.shift})
				first = cell + 1


## By side, and by cell along it: whether it is a wall now. Only those that play has changed, as the map may be edited.
static func changed_border() -> Dictionary:
	var last := Vector2i(World.terrain.columns - 1, World.terrain.rows - 1)
	var found := {}
	for change: Array in World.terrain.changed_kinds():
		var cell := Vector2i(change[0], change[1])
		for side: String in OUTWARD:
			var axis := _axis_of(side)
			if cell[axis] == (0 if OUTWARD[side][axis] < 0.0 else last[axis]):
				found.get_or_add(side, {})[str(cell[1 - axis])] = _is_wall(cell)
	return found


func note_speeds() -> void:
	for player: Entity in World.players:
		_speeds[player.player_number - 1] = player.velocity


## The `to` and the `way` of the edge that a player is crossing, or nothing.
func crossing(player: Entity) -> Dictionary:
	if held_back & player.player_number and player.motion.move.dot(OUTWARD[_came_by]) <= 0.0:
		held_back &= ~player.player_number
	if World.bounds.grow(-TOUCH).encloses(player.rect()):
		return {}
	for edge: Dictionary in World.level.edges:
		if _is_at(player, edge) and _is_leaving(player, edge.side):
			var along := 1 - _axis_of(edge.side)
			var low: float = edge.first * World.terrain.tile_size + player.motion.half[along]
			var high: float = (edge.last + 1) * World.terrain.tile_size - player.motion.half[along]
			if low <= high + TOUCH:
				return {"to": edge.to, "way": _way(player, edge, clampf(player.position[along], low, maxf(low, high)))}
	_stand_on_the_room_below(player)
	return {}


## False if the edge is no longer there.
func arrive(way: Dictionary, by: Entity) -> bool:
	var side: String = way.side
	var axis := _axis_of(side)
	var spot := by.motion.half if OUTWARD[side][axis] < 0.0 else World.bounds.end - by.motion.half
	spot[1 - axis] = KilnValue.number(way.get("along"))
	var cell := World.cell_at(spot)
	if not World.bounds.has_point(spot) or _is_wall(cell):
		return false
	_came_by = side
	if way.has("carried"):
		_carried_in_at = cell
	var motion: Dictionary = Stored.new().unpack(Stored.part(way, "motion", {}))
	for player: Entity in World.players:
		var own := player.motion.half if OUTWARD[side][axis] < 0.0 else World.bounds.end - player.motion.half
		own[1 - axis] = spot[1 - axis] + (by.motion.half.y - player.motion.half.y if axis == 0 else 0.0)
		player.teleport(own)
		for key: String in MOTION if player == by or axis == 1 else ["on_floor"]:
			player.motion.set(key, Stored.part(motion, key, player.motion.get(key)))
		if side == "down":
			_lift(player)
		elif player.motion.on_floor:
			_set_down(player)
		held_back |= player.player_number if player != by else 0
	return true


static func _is_wall(cell: Vector2i) -> bool:
	return World.terrain.cells[cell.y * World.terrain.columns + cell.x] & (KilnTerrain.SOLID | KilnTerrain.STOPS_FEET) != 0


static func _axis_of(side: String) -> int:
	return Vector2.AXIS_X if side in ["left", "right"] else Vector2.AXIS_Y


func _is_at(player: Entity, stretch: Dictionary) -> bool:
	var axis := _axis_of(stretch.side)
	var box := player.rect()
	var gap: float = box.position[axis] if OUTWARD[stretch.side][axis] < 0.0 else World.bounds.end[axis] - box.end[axis]
	var cell: int = World.cell_at(player.position)[1 - axis]
	return gap <= TOUCH and cell >= stretch.first and cell <= stretch.last


## A blow does not knock a player into the next room, but a fall always leads on.
func _is_leaving(player: Entity, side: String) -> bool:
	var motion := player.motion
	if side == "down" and not Game.main.bottom_is_wall:
		return motion.velocity.y > 0.0
	if side == _came_by and held_back & player.player_number:
		return false
	var keeps_going: bool = _speeds[player.player_number - 1].dot(OUTWARD[side]) > 0.0 and motion.stun_left == 0
	var is_lifted: bool = side == "up" and Game.main.side_view and motion.events & KilnMotion.JUMPED != 0
	var drifts: bool = _is_pushed(player, side) and World.cell_at(player.position) != _carried_in_at
	return motion.move.dot(OUTWARD[side]) > 0.0 or keeps_going or is_lifted or drifts


## Whether a belt or a current carries the player that way.
static func _is_pushed(player: Entity, side: String) -> bool:
	var felt: KilnTileKind = KilnTileEffects.felt_by(player.motion, World.terrain) if World.terrain.present else null
	return felt != null and felt.push.dot(OUTWARD[side]) > 0.0 and not player.motion.climbing


func _way(player: Entity, edge: Dictionary, along: float) -> Dictionary:
	var motion := {}
	for key: String in MOTION:
		motion[key] = player.motion.get(key)
	var axis := _axis_of(edge.side)
	if motion.velocity[axis] == 0.0:
		motion.velocity[axis] = _speeds[player.player_number - 1][axis]
	# An age only matters while it is small, and two crossings that play the same should be equal.
	motion.floor_age = motion.floor_age if motion.floor_age < 60 else KilnMotion.LONG_AGO
	var spot: float = along + edge.shift * World.terrain.tile_size
	var way := {"side": OPPOSITE[edge.side], "along": spot, "by": player.player_number, "motion": Stored.pack(motion)}
	return way.merged({"carried": true}) if _is_pushed(player, edge.side) else way


## A box rests on a slope by its uphill corner, so one that crosses on the way down is up to its width too high.
func _set_down(player: Entity) -> void:
	if not KilnSweep.vertically(player.motion, World.terrain, player.size.x + TOUCH, true):
		player.motion.position = player.position
	player.position = player.motion.position


## One who comes up through the floor gets a whole jump, to reach the ground beside the hole. A swimmer swims on.
func _lift(player: Entity) -> void:
	var movement: Component = player.component(&"PlatformerMovement")
	var climbs: bool = player.motion.climbing and World.terrain.block_at(player.rect(), KilnBlock.Kind.LADDER) != null
	if movement and not climbs and not World.terrain.kind_at_point(player.position).swim:
		player.motion.launch(maxf(-player.velocity.y, movement.jump_velocity))


## Where the top of the room below is a wall, that is a floor and no pit.
func _stand_on_the_room_below(player: Entity) -> void:
	var depth: float = player.rect().end.y - World.bounds.end.y
	if depth <= 0.0 or depth > player.velocity.y * Component.DELTA + TOUCH:
		return
	if World.level.joins.any(func(join: Dictionary) -> bool: return join.side == "down" and _is_at(player, join)):
		player.position.y -= depth
		player.motion.position = player.position
		player.motion.velocity.y = 0.0
		player.motion.on_floor = true
