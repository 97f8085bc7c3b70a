extends Node
## Plays the levels of test_view.py a frame at a time with the view on, and reports what was to be seen and heard.

const ScriptedRun := preload("res://addons/gamekiln/runtime/scripted_run.gd")

var seen: Dictionary = {}
var heard: Array[String] = []
var live: Node = load("res://addons/gamekiln/live/live.gd").new()
var view: Node:
	get:
		return Game.presentation.view


func _ready() -> void:
	add_child(live)
	Game.manual = false
	Game.presentation.speakers.played.connect(func(sound: String, _pitch: float) -> void: heard.append(sound))
	for part: Callable in [walls, keys, eyes, replays, juice, doors, ruin, screened, doorways, lamps, picks, swap, rewind]:
		seen[part.get_method()] = await part.call()
	print("REPORT ", JSON.stringify(seen))
	get_tree().quit()


func begin(level: String, input: KilnInputSource = World.person_input()) -> void:
	Game.input = input
	Game.new_run(level)
	heard.clear()


func frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().create_timer(0.0).timeout


func hold(held: Array[Key], count: int) -> void:
	for pressed: bool in [true, false]:
		for key: Key in held:
			var event: InputEventKey = InputEventKey.new()
			event.physical_keycode = key
			event.pressed = pressed
			Input.parse_input_event(event)
		await frames(count if pressed else 1)


func stance() -> Dictionary:
	var eye: Vector3 = view.rig.position
	var angles: Dictionary = {"yaw": rad_to_deg(view.rig.yaw), "pitch": rad_to_deg(view.rig.pitch)}
	return Game.state()["player"].merged(angles).merged({"eye": [eye.x, eye.y, eye.z]})


## The corners of the near plane, while the player runs at random and the camera is thrown about.
func walls() -> Dictionary:
	var dice: RandomNumberGenerator = RandomNumberGenerator.new()
	dice.seed = 1
	var found: Dictionary = {"corners": []}
	begin("cellar", ScriptedRun.Fidget.new())
	found["colliders"] = World.level.layout["colliders"]
	for frame: int in 900:
		if frame % 30 == 0:
			World.player.teleport(Vector3(dice.randf_range(-4.1, 4.1), 0.0, dice.randf_range(-2.2, 4.1)))
		view.rig.turn(Vector2(dice.randfn(0.03, 0.3), dice.randfn(0.0, 0.3)))
		World.player.component(&"Camera").shoulder = floorf(frame / 300.0) - 1.0
		await frames(1)
		for corner: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]:
			var at: Vector3 = view.rig.project_position(corner * Game.presentation.camera.view.size, view.rig.near)
			found["corners"].append([at.x, at.y, at.z])
	return found


func keys() -> Dictionary:
	begin("field")
	var found: Dictionary = {"start": stance()}
	await hold([KEY_Q], 39)
	found["turned"] = stance()
	await hold([KEY_W], 30)
	found["ran"] = stance()
	begin("field")
	await hold([KEY_RIGHT], 90)
	found["towed"] = stance()
	begin("field")
	World.player.component(&"Camera").follow = 0.0
	await hold([KEY_RIGHT], 30)
	found["still"] = stance()
	return found


func eyes() -> Dictionary:
	begin("field")
	World.player.component(&"Camera").view = "first"
	view.rig.enter()
	await hold([KEY_LEFT, KEY_PAGEUP], 20)
	var found: Dictionary = {"turned": stance(), "crosshair": view.overlay.has_crosshair()}
	await hold([KEY_X], 2)
	var way: Vector3 = World.all("Bolt")[0].component(&"Projectile").direction
	found["off_the_crosshair"] = rad_to_deg(way.angle_to(-view.rig.basis.z))
	found["hidden"] = view.actors[World.player].is_hidden
	return found


func replays() -> Dictionary:
	var found: Dictionary = {}
	for way: String in ["aimed", "run"]:
		var frame: KilnInputFrame = KilnInputFrame.new()
		frame.aim = Vector2.RIGHT if way == "aimed" else Vector2.ZERO
		frame.move = Vector2.UP if way == "aimed" else Vector2.RIGHT
		var tape: Array = range(150).map(func(_tick: int) -> int: return frame.encode())
		begin("field", KilnReplayInput.new(tape))
		await frames(150)
		found[way] = stance()
	return found


func juice() -> Dictionary:
	begin("fair")
	await frames(2)
	var coin: Node3D = view.actors[World.all("Coin")[0]].body
	var found: Dictionary = {"spins": [coin.rotation.y]}
	await hold([KEY_SPACE], 15)
	found["spins"].append(coin.rotation.y)
	var hero: Node3D = view.actors[World.player]
	found["jump"] = {"feet": hero.position.y, "blob": hero.blob.position.y, "specks": view.specks.live.size()}
	await hold([KEY_W], 35)
	await hold([KEY_ENTER], 20)
	found["corpses"] = [view.get_children().filter(is_corpse).size(), World.count("Slime")]
	await frames(200)
	found["corpses"].append(view.get_children().filter(is_corpse).size())
	return found.merged({"heard": heard.duplicate(), "left": view.specks.live.size()})


func is_corpse(node: Node) -> bool:
	return node.has_method(&"is_dying") and node.entity == null


## The middle of each leaf, shut and then open.
func doors() -> Array:
	begin("gates")
	var found: Array = []
	for ticks: int in [1, 110]:
		await hold([KEY_W], ticks)
		for leaf: Node3D in view.scenery.leaves:
			var middle: Vector3 = (leaf.get_child(0).global_transform * leaf.get_child(0).get_aabb()).get_center()
			found.append([middle.x, middle.z])
	return found


## Whether an open leaf is drawn when it is between the eye and the player, and when it is not.
func screened() -> Array:
	begin("gates")
	World.doors[0].open()
	World.ticks += 60
	await frames(1)
	var leaf: Node3D = view.scenery.leaves[0]
	var middle: Vector3 = (leaf.get_child(0).global_transform * leaf.get_child(0).get_aabb()).get_center()
	World.player.position = Vector3(middle.x + 1, 0, middle.z)
	var found: Array = []
	for side: float in [-2.0, 3.0]:
		view.scenery.advance(0, World.ticks, middle + Vector3(side, 0, 0))
		found.append(leaf.visible)
	return found


## Which leaves are drawn once the first door is destroyed.
func ruin() -> Array:
	begin("gates")
	await frames(1)
	World.destroy(World.doors[0].host)
	await frames(3)
	return view.scenery.leaves.map(func(leaf: Node3D) -> bool: return leaf.visible)


## The camera's place in each frame, on the way through both doors.
func doorways() -> Array:
	begin("gates", KilnReplayInput.new(range(200).map(func(_tick: int) -> int: return 24 << 5)))
	var found: Array = []
	for _frame: int in 200:
		await frames(1)
		found.append(stance()["eye"] + [World.player.position.z])
	return found


func lamps() -> Array:
	begin("street")
	var found: Array = []
	for z: float in [0.0, -95.0]:
		World.player.teleport(Vector3(0, 0, z))
		await frames(60)
		var lit: Array = view.scenery.lamps.filter(func(lamp: Light3D) -> bool: return lamp.visible)
		found.append(lit.map(func(lamp: Light3D) -> float: return lamp.position.z))
	return found


func picks() -> Dictionary:
	begin("fair")
	await frames(2)
	var found: Dictionary = {}
	for kind: String in ["Hero", "Sage", "Hidden"]:
		var at: Vector2 = view.rig.unproject_position(World.all(kind)[0].centre()) / Game.presentation.camera.view.size
		found[kind] = live._handle({"do": "pick", "x": at.x, "y": at.y})
	return found


func swap() -> Array:
	begin("field")
	await hold([KEY_W, KEY_E, KEY_PAGEDOWN], 20)
	await frames(60)
	var before: Dictionary = stance()
	live._handle({"do": "swap", "patch": Game.options["patch"], "resources": []})
	await frames(2)
	return [before, stance()]


## Where the path of a jump is drawn, from the top of the screen, and where the player was seen to be.
func rewind() -> Dictionary:
	begin("field")
	await hold([KEY_SPACE], 90)
	live._handle({"do": "rewind", "step": "open"})
	var paths: Node2D = live.rewind.paths
	live._handle({"do": "rewind", "step": "seek", "to": live.rewind._choices.rfind_custom(is_at_start)})
	await frames(2)
	var line: PackedVector2Array = paths.lines(paths._as_seen(paths.old), 0)[0]
	var heights: Array = Array(line).map(func(at: Vector2) -> float: return at.y)
	var feet: Vector3 = World.player.position
	var ends: Array = [feet, feet + Vector3.UP * 1.8].map(view.rig.unproject_position)
	return {"drawn": [heights.max(), heights.min()], "seen": [ends[0].y, ends[1].y]}


func is_at_start(moment: Dictionary) -> bool:
	return moment["state"]["heights"][0] < 0.1 and live.rewind.timeline.after(moment).size() > 80
