extends RefCounted
## Values as JSON can hold them, with their types kept. An entity is found again by its name, or as a player.

## The name that each entity had when it was stored, with the entity that stands for it now.
var entities: Dictionary[String, Entity] = {}


## `value` has been through KilnValue.plain().
static func pack(value: Variant) -> Variant:
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_STRING:
			return value
		TYPE_FLOAT when is_finite(value):
			return value
		TYPE_ARRAY:
			return value.map(pack)
		TYPE_NODE_PATH:
			var entity: Entity = World.named(String(value))
			return {"=": "player", "is": entity.player_number} if entity in World.players else {"=": "entity", "is": str(value)}
		TYPE_DICTIONARY when value.keys().all(func(key: Variant) -> bool: return key is String and key != "="):
			var packed: Dictionary = {}
			for key: String in value:
				packed[key] = pack(value[key])
			return packed
	return {"=": "typed", "is": JSON.from_native(value)}


## What KilnValue.revived() takes.
func unpack(value: Variant) -> Variant:
	if value is Array:
		return value.map(unpack)
	if value is not Dictionary:
		return value
	match value.get("="):
		"typed":
			return JSON.to_native(value.get("is"))
		"player":
			return NodePath(World.players[clampi(int(KilnValue.number(value.get("is"))), 1, World.players.size()) - 1].name)
		"entity":
			return NodePath(entities[str(value.get("is"))].name) if entities.has(str(value.get("is"))) else null
	var plain: Dictionary = {}
	for key: String in value:
		plain[key] = unpack(value[key])
	return plain


## The member of a dictionary if it has the type of `otherwise`. A save may be from any version of the game.
static func part(of: Variant, key: String, otherwise: Variant) -> Variant:
	var found: Variant = of.get(key) if of is Dictionary else null
	return found if typeof(found) == typeof(otherwise) else otherwise
