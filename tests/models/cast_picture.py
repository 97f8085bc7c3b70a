"""Redraws docs/images/cast.png: python -m tests.models.cast_picture"""

from pathlib import Path

import numpy as np
from PIL import Image

from gamekiln.assets.models.cast.build import build
from gamekiln.assets.models.cast.catalog import KINDS
from gamekiln.assets.models.posing import posed
from gamekiln.assets.models.render import Eye, Sky, render
from gamekiln.playtest.poster import lettering

PAPER, INK = (226, 236, 246), (40, 44, 66)
LIGHT = Sky(sun=(0.2, 0.7, 0.8), sunlight=(0.65, 0.6, 0.52), ambient=(0.5, 0.52, 0.58))
WIDTH, CHARACTERS = 1200, 12


def tile(kind, side):
    surfaces = posed(build(kind))
    points = np.concatenate([each.positions for each in surfaces])
    eye = Eye.around(points.min(0), points.max(0), 1, 22, 14, 20)
    picture, name = Image.new("RGB", (side, side + 30), PAPER), lettering(kind, INK, 2)
    picture.paste(Image.fromarray(render(surfaces, eye, (side, side), LIGHT, samples=3, background=(*PAPER, 255))))
    picture.paste(name, ((side - name.width) // 2, side), name)
    return np.asarray(picture)


if __name__ == "__main__":
    rows = []
    for kinds, across in ((list(KINDS)[:CHARACTERS], 6), (list(KINDS)[CHARACTERS:], 8)):
        tiles = [tile(kind, WIDTH // across) for kind in kinds]
        tiles += [np.full_like(tiles[0], PAPER)] * (-len(tiles) % across)
        rows += [np.hstack(tiles[at : at + across]) for at in range(0, len(tiles), across)]
    Image.fromarray(np.vstack(rows)).save(Path(__file__).parents[2] / "docs/images/cast.png", optimize=True)
