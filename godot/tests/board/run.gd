extends SceneTree
## Plays or solves puzzles with the model alone. Its two arguments are a JSON file of cases and one for the results.


## Two jugs, of 3 and 5 litres, to measure 4: a game with no grid, whose state is a Dictionary.
class Jugs:
	extends KilnTurnGame

	const SIZES: Dictionary = {"small": 3, "large": 5, "well": 99}

	func start() -> Variant:
		return {"small": 0, "large": 0, "well": 50}

	func moves(_state: Variant) -> Array:
		var pairs: Array = []
		for from: String in SIZES:
			for to: String in SIZES:
				if from != to:
					pairs.append([from, to])
		return pairs

	func apply(state: Variant, move: Variant) -> bool:
		var poured: int = mini(state[move[0]], SIZES[move[1]] - state[move[1]])
		state[move[0]] -= poured
		state[move[1]] += poured
		return poured > 0

	func outcome(state: Variant) -> Outcome:
		return Outcome.WON if state["large"] == 4 else Outcome.PLAYING


## A coin lies hidden. Calling it right scores 4, and wrong -6; passing scores 1. Saving scores nothing, but lets the
## next move cash in for 3.
class Coin:
	extends KilnTurnGame

	func start() -> Variant:
		return {"coin": "heads", "score": 0, "saved": false}

	func moves(state: Variant) -> Array:
		return ["cash"] if state["saved"] else ["heads", "tails", "pass", "save"]

	func apply(state: Variant, move: Variant) -> bool:
		state["score"] += {"pass": 1, "save": 0, "cash": 3, state["coin"]: 4}.get(move, -6)
		state["saved"] = move == "save"
		return true

	func sample(state: Variant, rng: RandomNumberGenerator) -> Variant:
		return state.merged({"coin": ["heads", "tails"][rng.randi() % 2]}, true)

	func worth(state: Variant) -> float:
		return state["score"]

	func looks_past(_state: Variant, move: Variant) -> bool:
		return move == "save"


func _init() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var results: Array = []
	for case: Dictionary in JSON.parse_string(FileAccess.get_file_as_string(arguments[0])):
		if case.has("skill"):
			results.append(_chosen(case))
			continue
		var game: KilnTurnGame = Jugs.new()
		if case.has("puzzle"):
			game = KilnPuzzle.new(case["puzzle"], case["rows"], case["things"])
		var result: Dictionary = {}
		if case.has("budget"):
			var search: KilnSearch = KilnSearch.new(game)
			search.most_bytes = int(case.get("bytes", search.most_bytes))
			result = search.solve(int(case["budget"]), int(case.get("polish", KilnSearch.POLISH)))
		results.append(result.merged(_played(game, result.get("moves", case.get("moves", [])))))
	FileAccess.open(arguments[1], FileAccess.WRITE).store_string(JSON.stringify(results))
	quit()


## What a bot of that `skill` does about that `coin`, with each of many seeds.
func _chosen(case: Dictionary) -> Array:
	var game: Coin = Coin.new()
	var chosen: Array = []
	for number: int in 200:
		var rng: RandomNumberGenerator = RandomNumberGenerator.new()
		rng.seed = number
		chosen.append(KilnSearch.new(game).choose(game.start().merged({"coin": case["coin"]}, true), case["skill"], rng))
	return chosen


func _played(game: KilnTurnGame, moves: Array) -> Dictionary:
	var history: KilnHistory = KilnHistory.new(game)
	for move: Variant in moves:
		if move is String and move == "undo":
			history.undo()
		else:
			history.play(move)
	var things: Array = []
	if game is KilnPuzzle:
		var cells: PackedByteArray = game.grid.whole(history.state)
		for slot: int in cells.size() - game.grid.area:
			if cells[slot]:
				things.append([game.grid.names[cells[slot]], game.grid.place_of(slot).x, game.grid.place_of(slot).y])
	var outcome: String = KilnTurnGame.Outcome.find_key(history.outcome()).to_lower()
	return {"things": things, "outcome": outcome, "count": history.moves.size(), "fault": game.fault}
