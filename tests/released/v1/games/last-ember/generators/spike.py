"""A spike that hangs from the ceiling, in three shades from light to dark, with a glint that runs down it."""

from gamekiln.generators.sprite import Clip, Picture, Sprite

WIDTH, HEIGHT = 10, 16
OUTLINE = "#1f1a33"


def generate(shades: list[str]) -> Sprite:
    light, middle, dark = shades
    return Sprite({"idle": Clip([draw(light, middle, dark, glint) for glint in range(0, 3 * HEIGHT, 3)], fps=12)})


def draw(light: str, middle: str, dark: str, glint: int) -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    for y in range(HEIGHT - 1):
        width = round((WIDTH - 2) * (1 - y / HEIGHT))
        left = (WIDTH - width) // 2
        picture.rect(left, y, width, 1, light if 0 <= y - glint < 2 else middle)
        picture.rect(left + width - width // 3, y, width // 3, 1, dark)
        picture[left, y] = light
    picture.outline(OUTLINE)
    return picture
