class_name KilnTraits
extends RefCounted
## Finds an entity's components by what their scripts declare with @traversal and @role.

## By kind, the arguments of each component that has it.
static var _declared: Dictionary[StringName, Dictionary] = {}


static func learn(traits: Dictionary) -> void:
	for kind: StringName in traits:
		_declared[kind] = Dictionary(traits[kind], TYPE_STRING_NAME, &"", null, TYPE_DICTIONARY, &"", null)


## The component by which an entity has that kind, or null.
static func part(entity: Node, kind: StringName) -> Node:
	for component_name: StringName in _declared.get(kind, []):
		if entity.component(component_name):
			return entity.component(component_name)
	return null


static func has_any(entity: Node, kinds: Array[StringName]) -> bool:
	return kinds.any(func(kind: StringName) -> bool: return part(entity, kind) != null)


## All the components by which it has that kind.
static func parts(entity: Node, kind: StringName) -> Array:
	return entity.components.filter(func(each: Node) -> bool: return _declared.get(kind, {}).has(each.name))


## The value of one of the tag's arguments, or null if the entity has no such part.
static func argument(entity: Node, kind: StringName, key: String) -> Variant:
	var component: Node = part(entity, kind)
	if not component:
		return null
	var word: String = _declared[kind][component.name].get(key, key)
	var value: Variant = component.get(word)
	return word if value == null and word != key else value
