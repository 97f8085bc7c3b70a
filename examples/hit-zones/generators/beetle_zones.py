from gamekiln.generators.sprite import Picture, Zone


def generate(body: Picture) -> list[Zone]:
    # Sprites face right, and the zones turn round with them.
    neck = body.width * 2 / 3
    return [
        Zone("head", 3, [(x, y) for x, y in body.pixels() if x >= neck]),
        Zone("shell", 0, [(x, y) for x, y in body.pixels() if x < neck]),
    ]
