class_name KilnValue
extends RefCounted
## The rule language's operators. A value is null, a bool, a number, a string or an entity, and no operator can fail.

const LIMIT: float = 1e15
const MAX_TEXT: int = 2000


## Any Variant as a rule's value: all numbers are floats, and an entity that is gone is null.
static func of(value: Variant) -> Variant:
	match typeof(value):
		TYPE_INT:
			return float(value)
		TYPE_STRING_NAME:
			return String(value)
		TYPE_OBJECT:
			return value if is_instance_valid(value) else null
	return value


## A value that can be stored: an entity becomes its node's name, as a NodePath, and any other object null.
static func plain(value: Variant) -> Variant:
	if typeof(value) == TYPE_OBJECT:
		return NodePath(value.name) if is_instance_valid(value) and World.is_entity(value) else null
	return _each(value, plain)


## The reverse of plain(), in the level that is open.
static func revived(value: Variant) -> Variant:
	return World.named(String(value)) if typeof(value) == TYPE_NODE_PATH else _each(value, revived)


static func number(value: Variant) -> float:
	if not _is_numeric(value) or value == null or is_nan(float(value)):
		return 0.0
	return clampf(float(value), -LIMIT, LIMIT)


static func text(value: Variant) -> String:
	match typeof(value):
		TYPE_NIL:
			return ""
		TYPE_OBJECT:
			return value.kind if is_instance_valid(value) and World.is_entity(value) else ""
		TYPE_INT, TYPE_FLOAT:
			var hundredths: int = floori(absf(number(value)) * 100.0 + 0.5)
			@warning_ignore("integer_division")
			var digits: String = ("%d.%02d" % [hundredths / 100, hundredths % 100]).rstrip("0").rstrip(".")
			return "-" + digits if number(value) < 0.0 and hundredths > 0 else digits
	return str(value)


static func truthy(value: Variant) -> bool:
	if typeof(value) == TYPE_OBJECT:
		return is_instance_valid(value)
	return true if value else false


static func add(left: Variant, right: Variant) -> Variant:
	if _is_text(left) or _is_text(right):
		return (text(left) + text(right)).left(MAX_TEXT)
	return number(number(left) + number(right))


static func subtract(left: Variant, right: Variant) -> float:
	return number(number(left) - number(right))


static func multiply(left: Variant, right: Variant) -> float:
	return number(number(left) * number(right))


static func divide(left: Variant, right: Variant) -> float:
	return number(number(left) / number(right)) if number(right) != 0.0 else 0.0


static func modulo(left: Variant, right: Variant) -> float:
	return fposmod(number(left), number(right)) if number(right) != 0.0 else 0.0


## Values with an operator between each two, such as [1, "-", 2, "+", 3], worked out from the left.
static func calculate(terms: Array) -> Variant:
	var result: Variant = terms[0]
	for at: int in range(1, terms.size(), 2):
		match terms[at]:
			"+":
				result = add(result, terms[at + 1])
			"-":
				result = subtract(result, terms[at + 1])
			"*":
				result = multiply(result, terms[at + 1])
			"/":
				result = divide(result, terms[at + 1])
			"%":
				result = modulo(result, terms[at + 1])
	return result


static func negate(value: Variant) -> float:
	return -number(value)


static func equal(left: Variant, right: Variant) -> bool:
	var one: Variant = of(left)
	var other: Variant = of(right)
	if _is_numeric(one) and _is_numeric(other):
		return number(one) == number(other)
	return typeof(one) == typeof(other) and one == other


static func less(left: Variant, right: Variant) -> bool:
	if _is_text(left) and _is_text(right):
		return String(left) < String(right)
	return number(left) < number(right)


static func less_equal(left: Variant, right: Variant) -> bool:
	return not less(right, left)


static func greater(left: Variant, right: Variant) -> bool:
	return less(right, left)


static func greater_equal(left: Variant, right: Variant) -> bool:
	return not less(left, right)


## A value as a method's argument or a parameter of the given type.
static func to_type(value: Variant, type: Variant.Type) -> Variant:
	if typeof(value) == type or type == TYPE_NIL:
		return of(value) if type == TYPE_OBJECT else value
	match type:
		TYPE_BOOL:
			return truthy(value)
		TYPE_INT, TYPE_FLOAT:
			return type_convert(number(value), type)
		TYPE_STRING, TYPE_STRING_NAME:
			return text(value)
		TYPE_COLOR:
			return Color.from_string(text(value), Color.WHITE)
	return type_convert(null, type)


static func _each(value: Variant, change: Callable) -> Variant:
	if typeof(value) == TYPE_ARRAY:
		return value.map(change)
	if typeof(value) != TYPE_DICTIONARY:
		return value
	var changed: Dictionary = {}
	for key: Variant in value:
		changed[key] = change.call(value[key])
	return changed


static func _is_numeric(value: Variant) -> bool:
	return typeof(value) <= TYPE_FLOAT


static func _is_text(value: Variant) -> bool:
	return value is String or value is StringName if typeof(value) != TYPE_OBJECT else false
