class_name KilnCardRow
extends RefCounted
## A row of one of the tables, with its compiled effects. An upgraded card is a row of its own.

var name: String
## The same, without the + of an upgrade.
var base: String
var table: String
## Where it stands in the graph.
var path: String
## As the table has them.
var cells: Dictionary

var title: String
## Its text. Each part has its words, its tone, and whether `numbers` gives what to show in their place.
var parts: Array
## The player chooses an enemy for it.
var aimed: bool

## Each of these is null if its column is empty.
var actions: Callable
var condition: Callable
var held: Callable
var start: Callable
var numbers: Callable
## By column.
var modifiers: Dictionary[StringName, Callable] = {}

var type: String
var cost: int
var is_relic: bool
var is_used_up: bool
var is_playable: bool
var spends_all: bool


func _init(table_name: String, at: int, row_name: String, made: Dictionary) -> void:
	table = table_name
	name = row_name
	base = name.trim_suffix("+")
	path = "tables.%s.rows[%d]" % [table, at]
	cells = Game.tables.row(table, at)
	title = made["title"]
	parts = made["parts"]
	aimed = made["aimed"]
	actions = made.get("do", Callable())
	condition = made.get("if", Callable())
	held = made.get("held", Callable())
	start = made.get("start", Callable())
	numbers = made.get("numbers", Callable())
	for column: StringName in [&"damage_dealt", &"damage_taken", &"block_gained"]:
		if made.has(column):
			modifiers[column] = made[column]
	is_relic = table == "relics"
	is_used_up = cells["once"] if is_relic else table == "statuses" and cells["fades"] == "each_use"
	if table == "cards":
		type = cells["type"]
		cost = cells["upgraded_cost"] if name != base and cells["upgraded_cost"] >= 0 else cells["cost"]
		is_playable = not cells["unplayable"]
		spends_all = cells["spends_all"]
		cost = 0 if spends_all or not is_playable else cost
