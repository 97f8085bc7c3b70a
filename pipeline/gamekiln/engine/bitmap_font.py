"""A BMFont that a game's script loads, as the FontFile that the editor would import it as."""

from gamekiln.assets.art.ui.bmfont import read_bmfont
from gamekiln.assets.art.ui.lettering import letter_sheet
from gamekiln.assets.art.ui.typefaces import Glyph
from gamekiln.engine.scene import Resource
from gamekiln.engine.text import Value, construct, vector
from gamekiln.system.files import Files

_SCALES_FREELY = 2


def font_resource(path: str, files: Files) -> bytes:
    font, resource = read_bmfont(path, files), Resource()
    glyphs = {
        key: Glyph(each.pixels, each.left, each.top - font.base, each.advance) for key, each in font.characters.items()
    }
    sheet, cells = letter_sheet(glyphs, 0)
    pixels: dict[str, Value] = {"data": sheet.tobytes(), "format": "RGBA8", "mipmaps": False}
    image = resource.embed("Image", {"data": pixels | {"height": sheet.shape[0], "width": sheet.shape[1]}})
    sized = f"cache/0/{font.size}/0"
    properties: dict[str, Value] = {
        "fixed_size": font.size,
        "fixed_size_scale_mode": _SCALES_FREELY,
        "subpixel_positioning": 0,
        f"{sized}/ascent": float(font.base),
        f"{sized}/descent": float(font.line_height - font.base),
        f"{sized}/textures/0/image": image,
    }
    for letter, (x, y, width, height, left, top, advance) in cells.items():
        glyph = f"{sized}/glyphs/{ord(letter)}"
        properties |= {
            f"{glyph}/advance": vector(advance, 0),
            f"{glyph}/offset": vector(left, top),
            f"{glyph}/size": vector(width, height),
            f"{glyph}/uv_rect": construct("Rect2", (x, y, width, height)),
            f"{glyph}/texture_idx": 0,
        }
    for pair, amount in font.kerning.items():
        properties[f"{sized}/kerning_overrides/{ord(pair[0])}/{ord(pair[1])}"] = vector(amount, 0)
    return resource.encode("FontFile", properties)
