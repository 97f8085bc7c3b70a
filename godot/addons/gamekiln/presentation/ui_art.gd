class_name KilnUi
extends RefCounted
## The colours, icons and panels that the build draws into assets/ui, and the built-in words.

const FOLDER := "res://assets/ui/"
const OWN_FONT := "res://addons/gamekiln/presentation/own_font.gd"
const PANEL_BORDER := 6

static var _table := {}
static var _loaded := {}
static var _own_font: RefCounted


## Where each letter is in the font's sheet: [x, y, width, height].
static func glyphs() -> Dictionary:
	return _own_font.glyphs() if own_font() else _atlas().glyphs


## Null in a game that keeps to the stock font and colours.
static func own_font() -> RefCounted:
	if _table.is_empty():
		_atlas()
	return _own_font


static func read_table(file: String) -> Dictionary:
	return (ResourceLoader.load(FOLDER + file, "", ResourceLoader.CACHE_MODE_IGNORE) as JSON).data


## The game's `title_picture`, `logo` or `window_icon`; or null.
static func picture(role: String) -> Texture2D:
	var path: String = Game.main.look.get(role, "")
	if path and not _loaded.has(path):
		_loaded[path] = load(path)
	return _loaded.get(path)


## One of ink, shadow, text, dim, dark, faint, accent, bad and good.
static func color(role: String, alpha: float = 1.0) -> Color:
	return Color(_atlas().colors[role], alpha)


static func sheet(name: String) -> Texture2D:
	if not _loaded.has(name):
		_loaded[name] = load(FOLDER + name + ".png")
	return _loaded[name]


## A built-in word in the game's language, with its {placeholders} filled in. Any other text stands for itself.
static func word(key: String, values := {}) -> String:
	return str(Game.main.look.get("words", {}).get(key, key)).format(values)


## What an action is called: its label in the graph, or else its built-in word, or else its name.
static func action_word(action: String) -> String:
	var built_in: String = Game.main.look.words.get("action_" + action, action.replace("_", " "))
	return Game.main.actions.get(action, {}).get("label", built_in)


static func has_icon(name: String) -> bool:
	return name != "" and (Game.main.look.icons.has(name) or _atlas().icons.has(name))


## A stock icon, or that of an entity which the graph's HUD or menus name.
static func icon(name: String) -> Texture2D:
	if Game.main.look.icons.has(name):
		var path: String = Game.main.look.icons[name]
		return _loaded[path] if _loaded.has(path) else _loaded.get_or_add(path, load(path))
	if not _loaded.has(name):
		var texture := AtlasTexture.new()
		texture.atlas = sheet("icons")
		texture.region = _region(name)
		_loaded[name] = texture
	return _loaded[name]


static func draw_centered(canvas: CanvasItem, texture: Texture2D, at: Vector2, tint := Color.WHITE) -> void:
	canvas.draw_texture(texture, (at - texture.get_size() / 2).round(), tint)


## Draws `panel`, `plate` or `selection` stretched over the rectangle.
static func draw_box(canvas: CanvasItem, name: String, rect: Rect2, alpha: float = 1.0) -> void:
	if not _loaded.has(name):
		var made := StyleBoxTexture.new()
		made.texture = sheet("icons")
		made.region_rect = _region(name)
		made.set_texture_margin_all(PANEL_BORDER)
		_loaded[name] = made
	var box: StyleBoxTexture = _loaded[name]
	box.modulate_color.a = alpha
	canvas.draw_style_box(box, Rect2(rect.position.round(), rect.size.round()))


## For when a new build has changed the art.
static func forget() -> void:
	_table = {}
	_loaded = {}
	KilnText.forget()


static func _atlas() -> Dictionary:
	if _table.is_empty():
		_table = read_table("atlas.json")
		_own_font = null if _table.has("glyphs") else load(OWN_FONT).new()
	return _table


static func _region(name: String) -> Rect2:
	var cell: Array = _atlas().icons[name]
	return Rect2(cell[0], cell[1], cell[2], cell[3])
