extends RefCounted
## One visit to a level in a game that has rooms: arriving, coming back after a death, and leaving.
##
## All that lasts is in GameState.rooms, which is replaced as a room is left and never changed in place:
##   memory      by room, what memory.gd keeps, and its terrain, waits and timers
##   players     what each player takes along
##   waits, timers   those that go along too
##   arrival     the way in: `entry` or `door`; `side`, `along` and `motion`; or `back`, after a death
##   checkpoint  the room of the last Checkpoint
##   footing     the room and the spot where the player last stood, while they have been in the air since

const Edges := preload("edges.gd")
const Memory := preload("memory.gd")
const Stored := preload("stored.gd")

const WAIT_KEYS: Array[String] = ["path", "wait", "on", "wording", "ticks", "event"]

## False in a plain level of such a game, which is never remembered.
var is_room: bool = Game.main.rooms.has(GameState.level)
## How the player came in. It is empty at the start of a game or of a level.
var arrival: Dictionary = Stored.part(GameState.rooms, "arrival", {})

var _saved: Dictionary = Stored.part(Stored.part(GameState.rooms, "memory", {}), GameState.level, {})
var _memory: Memory = Memory.new()
var _edges: Edges
## The last tick in which each player was still on the door that they came in by.
var _on_a_door: Array = [0, 0]
## False from coming in through the air until a player stands on something.
var _has_footing: bool = true


## The terrain is there, and no entity is set up yet.
func _init() -> void:
	_edges = Edges.new(Stored.part(GameState.rooms, "memory", {}))
	if not is_room:
		return
	if _saved.has("terrain"):
		World.terrain.apply_changes(_memory.stored.unpack(_saved.terrain))
	# A button that is held through a door is not pressed again.
	for player: Entity in World.players:
		for action: Variant in Stored.part(arrival.get("held"), str(player.player_number), []):
			Game.frame.of_player(player.player_number).hold(str(action))
	Game.frame.settle()


## The entities are set up.
func arrive() -> void:
	if not is_room:
		return
	var spots: Array = World.players.map(_spot_at.bind(_entry()))
	_memory.note_built()
	_memory.recall_room(_saved, Stored.part(GameState.rooms, "checkpoint", "") == GameState.level)
	for player: Entity in World.players:
		_memory.recall_player(player, Stored.part(GameState.rooms.get("players"), str(player.player_number), {}))
		_place(player, spots[player.player_number - 1])
	if Stored.part(arrival, "side", "") in Edges.OUTWARD:
		var by: int = clampi(int(KilnValue.number(arrival.get("by"))), 1, World.players.size())
		var is_there := _edges.arrive(arrival, World.players[by - 1])
		_has_footing = not (is_there and World.player.component(&"PlatformerMovement")) or World.player.motion.on_floor
	_come_back_here(World.player.position, World.players[-1].position)
	for timers: Variant in [_saved.get("timers"), GameState.rooms.get("timers")]:
		for timer: String in timers if timers is Dictionary else {}:
			if _memory.stored.unpack(timers[timer]) is Vector2i:
				Game.clock.timers[timer] = _memory.stored.unpack(timers[timer])


## The rules on Game.ready have run.
func begin() -> void:
	if not is_room:
		return
	_memory.note_begun()
	var waits: Array = _memory.stored.unpack(Stored.part(_saved, "waits", []))
	waits += Stored.new().unpack(Stored.part(GameState.rooms, "waits", []))
	waits = waits.filter(func(wait: Variant) -> bool: return wait is Dictionary and wait.has_all(WAIT_KEYS))
	if waits:
		var timers := Game.clock.timers.duplicate()
		Game.rulebook.restore({"waits": waits, "wordings": []})
		Game.clock.timers.assign(timers)


func before_move() -> void:
	_edges.note_speeds()


## At the end of a tick.
func advance() -> void:
	for player: Entity in World.players:
		if not player.alive or GameState.phase != "playing" or Game.is_leaving():
			continue
		var crossing := _edges.crossing(player) if World.level.joins else {}
		if crossing:
			Game.travel(crossing.to, crossing.way)
		elif not _has_footing and _stands_safely(player):
			_has_footing = true
			_come_back_here(_beside(player, World.player), _beside(player, World.players[-1]))


## A door asks in each tick that it is touched.
func is_still_on_a_door(player: Entity) -> bool:
	var index: int = player.player_number - 1
	if _on_a_door[index] >= World.ticks - 1:
		_on_a_door[index] = World.ticks
	return _on_a_door[index] == World.ticks


func go_through(door: Component) -> void:
	var to: String = door.to if door.to else GameState.level
	if GameState.phase != "playing":
		return
	if door.entry or not Game.main.levels.has(to):
		Game.goto_level(to, door.entry)
	else:
		Game.travel(to, {"door": door.host.placement_name, "at": String(door.host.name)})


## A dead player is due back. True if that is in another room, to which play then goes.
func sends_back(player: Entity) -> bool:
	_on_a_door[player.player_number - 1] = World.ticks
	var back := _way_back(GameState.rooms) if not World.players.any(func(each: Entity) -> bool: return each.alive) else {}
	if back:
		Game.travel(back.to, back.way)
	return not back.is_empty()


## The `level` and what is `carried` for another try after a loss: the world as this room was entered, at full health.
func retry(start: Dictionary) -> Dictionary:
	var state: Dictionary = Stored.part(start, "rooms", {}).duplicate(true)
	for record: Variant in Stored.part(state, "players", {}).values():
		Stored.part(record, "states", {}).erase("Health")
	var back := _way_back(state)
	if World.checkpoint and Stored.part(state, "checkpoint", "") == GameState.level:
		back = {"to": GameState.level, "way": {"back": "checkpoint"}}
	if back:
		state.arrival = back.way
	return {"level": back.get("to", GameState.level), "carried": start.merged({"rooms": state}, true)}


## Replaces GameState.rooms with what is carried from here to another level.
func leave(to: String, way: Dictionary) -> void:
	var state: Dictionary = GameState.rooms.duplicate()
	var goes_on: bool = is_room and Game.main.rooms.has(to) and not way.has("next")
	state.footing = _footing() if goes_on and way.has("side") else {}
	state.checkpoint = (GameState.level if World.checkpoint else state.get("checkpoint", "")) if goes_on else ""
	state.arrival = way.merged(_bearing()) if way and not way.has("next") else {}
	if is_room:
		var clock := _clock(goes_on)
		var memory := _memory.of_room().merged(clock.here)
		if World.terrain.changes():
			memory.merge({"terrain": Stored.pack(World.terrain.changes()), "border": Edges.changed_border()})
		state.memory = _filled(Stored.part(state, "memory", {}).merged({GameState.level: _filled(memory)}, true))
		state.players = {}
		for player: Entity in World.players:
			state.players[str(player.player_number)] = Memory.of_player(player)
		state.players = _filled(state.players)
		state.merge(clock.along, true)
	# So that play goes on from here exactly as it does from a save or a replay.
	GameState.rooms = JSON.parse_string(JSON.stringify(_filled(state)))


## For a swap or a rewind.
func take() -> Dictionary:
	var spots := [World.respawn_point, World._second_start] if _has_footing and arrival.has("side") else []
	return {"on_a_door": _on_a_door.duplicate(), "footing": [_has_footing, spots], "held_back": _edges.held_back}


func restore(saved: Dictionary) -> void:
	if saved:
		_on_a_door = saved.on_a_door.duplicate()
		_has_footing = saved.footing[0]
		_edges.held_back &= saved.held_back
		if saved.footing[1]:
			_come_back_here(saved.footing[1][0], saved.footing[1][1])


static func _filled(values: Dictionary) -> Dictionary:
	var found := {}
	for key: String in values:
		if values[key]:
			found[key] = values[key]
	return found


## The placement to come out at, or null. kits/action/ways.py works out the same.
func _entry() -> Entity:
	var named: Array[Entity] = World.all(Stored.part(arrival, "entry", ""))
	if named or not arrival.has("door"):
		return named[0] if named else null
	var from: String = Stored.part(arrival, "from", "")
	var back: Array[Entity] = []
	for entity: Entity in World.entities:
		var door: Component = entity.component(&"Doorway")
		var is_the_same: bool = from == GameState.level and entity.name == Stored.part(arrival, "at", "")
		if door and (door.to if door.to else GameState.level) == from and not is_the_same:
			if door.entry and Game.entry_named(from, door.entry) == str(arrival.door):
				return entity
			back.append(entity)
	return back[0] if back else null


## From the side, feet go where the other's are.
func _beside(other: Entity, player: Entity) -> Vector2:
	return other.position + Vector2(0, (other.size.y - player.size.y) / 2.0 if Game.main.side_view else 0.0)


func _spot_at(player: Entity, entry: Entity) -> Vector2:
	if not entry:
		return player.position
	var cell := Memory.cell_of(entry.name)
	return player.cell_position(cell.x, cell.y, World.terrain.tile_size)


func _place(player: Entity, spot: Vector2) -> void:
	var stood: Variant = _memory.stored.unpack(arrival.get("stood"))
	if stood is Vector2 and World.bounds.has_point(stood):
		spot = stood + _beside(World.player, player) - World.player.position
	elif arrival.has("back") and World.checkpoint:
		spot = World.respawn_point_of(player)
	player.teleport(spot)
	var facing: Variant = _memory.stored.unpack(Stored.part(arrival.get("facing"), str(player.player_number), []))
	if facing.size() == 2 and facing[1] is Vector2:
		player.motion.facing = -1 if KilnValue.number(facing[0]) < 0.0 else 1
		player.motion.direction = facing[1]
	for part: Component in player.components if arrival.has("back") else []:
		part._respawn()


func _come_back_here(first: Vector2, second: Vector2) -> void:
	World._second_start = second
	if not World.checkpoint:
		World.respawn_point = first


func _stands_safely(player: Entity) -> bool:
	var health: Component = player.component(&"Health")
	return player.motion.on_floor and not player.motion.ground and not (health and health.is_invincible())


func _footing() -> Dictionary:
	if not World.player.component(&"PlatformerMovement"):
		return {}
	if _has_footing:
		return {"room": GameState.level, "at": Stored.pack(World.respawn_point)}
	return Stored.part(GameState.rooms, "footing", {})


## The `to` and the `way` by which a player comes back after a death, unless that is within this room.
func _way_back(state: Dictionary) -> Dictionary:
	var checkpoint: String = Stored.part(state, "checkpoint", "")
	var footing: Dictionary = Stored.part(state, "footing", {})
	if World.checkpoint or not is_room:
		return {}
	if Game.main.rooms.has(checkpoint) and checkpoint != GameState.level:
		return {"to": checkpoint, "way": {"back": "checkpoint"}}
	if not _has_footing and Game.main.rooms.has(Stored.part(footing, "room", "")):
		return {"to": footing.room, "way": {"back": "footing", "stood": footing.get("at")}}
	return {}


## Where the players come from, which way they face and what they hold down.
func _bearing() -> Dictionary:
	var found := {"from": GameState.level, "facing": {}, "held": {}}
	for player: Entity in World.players:
		var frame: KilnInputFrame = Game.frame.of_player(player.player_number)
		var actions: Array = Array(KilnInputFrame.DIRECTIONS + KilnInputFrame.BUTTONS) + KilnBindings.own_actions()
		found.held[str(player.player_number)] = actions.filter(frame.held).map(str)
		found.facing[str(player.player_number)] = Stored.pack([float(player.motion.facing), player.motion.direction])
	return found


## The waits and timers that stay `here`, and those that go `along`.
func _clock(goes_on: bool) -> Dictionary:
	var travelling: Dictionary = Game.main.own.travelling
	var found := {"here": {"waits": [], "timers": {}}, "along": {"waits": [], "timers": {}}}
	for wait: Dictionary in Game.rulebook.take().waits:
		found["along" if wait.path in travelling.rules else "here"].waits.append(Stored.pack(wait))
	for timer: String in Game.clock.timers:
		var travels: bool = goes_on and timer in travelling.timers
		found["along" if travels else "here"].timers[timer] = Stored.pack(Game.clock.timers[timer])
	return found
