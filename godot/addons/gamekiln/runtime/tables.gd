class_name KilnTables
extends RefCounted
## `Game.tables`: the graph's tables. A row is a Dictionary of its cells by column, with `name`. None can be changed.
## @api_name Game.tables

var _rows: Dictionary[String, Array] = {}
var _by_name: Dictionary[String, Dictionary] = {}


func _init(tables: Dictionary = {}) -> void:
	for table: String in tables:
		_rows[table] = tables[table]
		_rows[table].make_read_only()
		_by_name[table] = {}
		for each: Dictionary in _rows[table]:
			each.make_read_only()
			for value: Variant in each.values():
				if value is Array:
					value.make_read_only()
			if each["name"]:
				_by_name[table][each["name"]] = each


## All the rows of a table, in order. Empty if there is no such table. @api
func rows(table: String) -> Array:
	return _rows.get(table, [])


## One row, by its number from 0 or by its name. Empty if there is no such row. @api
func row(table: String, key: Variant) -> Dictionary:
	var wanted: Variant = KilnValue.of(key)
	if typeof(wanted) == TYPE_STRING:
		return _by_name.get(table, {}).get(wanted, {})
	return rows(table)[int(wanted)] if _is_inside(rows(table), wanted) else {}


## A cell as a rule's value, or a whole list.
func cell(table: String, key: Variant, column: String) -> Variant:
	return as_value(row(table, key).get(column))


## Each row's name, or else its number.
func keys(table: String) -> Array:
	var found: Array = []
	for each: Dictionary in rows(table):
		found.append(each["name"] if each["name"] else found.size())
	return found


static func entry(list: Variant, index: Variant) -> Variant:
	return as_value(list[int(index)]) if list is Array and _is_inside(list, KilnValue.of(index)) else null


## To a rule, a colour is text.
static func as_value(value: Variant) -> Variant:
	return "#" + value.to_html(value.a < 1.0) if typeof(value) == TYPE_COLOR else KilnValue.of(value)


static func _is_inside(list: Array, index: Variant) -> bool:
	return typeof(index) == TYPE_FLOAT and index >= 0.0 and index < list.size()
