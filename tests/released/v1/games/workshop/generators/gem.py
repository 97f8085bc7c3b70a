from gamekiln.generators.sprite import Clip, Picture, Sprite


def generate(color="#29adff"):
    frames = []
    for radius in (3, 4, 5, 4):
        picture = Picture(12, 12)
        picture.ellipse(6, 6, radius, radius, color)
        picture.line(4, 4, 6, 4, "#ffffff")
        picture.outline("#1d2b53")
        frames.append(picture)
    return Sprite({"idle": Clip(frames, fps=6)}, anchor="center")
