from math import atan2, hypot, tau

from gamekiln.generators.sprite import Clip, Picture, Sprite

FRAMES = 8


def generate(blades: int, color: str, radius: int = 7) -> Sprite:
    frames = [draw(blades, color, radius, turn=frame / FRAMES) for frame in range(FRAMES)]
    return Sprite({"idle": Clip(frames, fps=16)}, anchor="center")


def draw(blades: int, color: str, radius: int, turn: float) -> Picture:
    """At a turn of 1, each blade stands where the next one stood at 0."""
    middle = radius + 1
    picture = Picture(2 * middle, 2 * middle)
    for y in range(picture.height):
        for x in range(picture.width):
            dx, dy = x + 0.5 - middle, y + 0.5 - middle
            across = (atan2(dy, dx) / tau * blades - turn) % 1
            if hypot(dx, dy) < radius * (1 - across**2):
                picture[x, y] = "#fff1e8" if across < 0.2 else color
    picture.ellipse(middle, middle, 1.5, 1.5, "#7e2553")
    picture.outline("#1d2b53")
    return picture
