extends RefCounted
## The game's own font, as the build has drawn it at each of the three sizes. KilnText lays text out with it.

var _faces: Dictionary = KilnUi.read_table("own/font.json")


func glyphs() -> Dictionary:
	return _faces["1"].glyphs


## One of capital, line and space, in pixels.
func measure(what: String, size: int) -> int:
	return int(_faces[str(size)][what])


func advance(piece: String, size: int) -> int:
	var cell: Variant = _faces[str(size)].glyphs.get(piece)
	return int(cell[6]) if cell else 0


func kerning(first: String, second: String, size: int) -> int:
	return int(_faces[str(size)].kerning.get(first + second, 0))


## Draws letters, each with its capitals' top left. All outlines come first, so that none lies over a neighbour.
func draw(canvas: CanvasItem, letters: PackedStringArray, pens: PackedVector2Array, tint: Color, size: int) -> void:
	var face: Dictionary = _faces[str(size)]
	var sheet := KilnUi.sheet("own/font_%d" % size)
	for down: int in [face.outline, 0] if face.outline else [0]:
		var color := KilnUi.color("ink", tint.a) if down else tint
		for index in letters.size():
			var cell: Variant = face.glyphs.get(letters[index])
			if cell:
				var source := Rect2(cell[0], cell[1] + down, cell[2], cell[3])
				var target := Rect2(pens[index] + Vector2(cell[4], cell[5]), source.size)
				canvas.draw_texture_rect_region(sheet, target, source, color)
