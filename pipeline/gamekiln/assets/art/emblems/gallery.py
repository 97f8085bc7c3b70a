"""Every drawing on one sheet, with its name."""

from PIL import Image

from gamekiln.assets.art.emblems.drawings import figures, things
from gamekiln.assets.art.emblems.shading import paint
from gamekiln.assets.art.ui import font

_WIDTH, _THING, _GROUND = 840, 42, "#39406a"


def gallery() -> Image.Image:
    drawn = [*sorted(figures().values(), key=lambda each: each.height), *things().values()]
    rows: list[list[tuple[str, Image.Image]]] = [[]]
    for each in drawn:
        image = Image.fromarray(paint(each, each.height or _THING)[0])
        if sum(other.width for _, other in rows[-1]) + image.width > _WIDTH or each is drawn[len(figures())]:
            rows.append([])
        rows[-1].append((each.name, image))
    heights = [max(image.height for _, image in row) + font.HEIGHT - 4 for row in rows]
    sheet, foot = Image.new("RGB", (_WIDTH, sum(heights) + 4), _GROUND), 0
    for row, height in zip(rows, heights, strict=True):
        left, foot = 0, foot + height
        for name, image in row:
            letters = Image.fromarray(font.written(name, 1))
            sheet.paste(image, (left, foot - font.HEIGHT + 4 - image.height), image)
            sheet.paste("white", (left + (image.width - letters.width) // 2, foot - font.HEIGHT), letters)
            left += image.width
    return sheet
