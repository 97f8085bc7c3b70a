"""Small resolved games for looking at scenery, without a graph file."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from gamekiln.assets.art.scenery.backdrop import backdrop_files
from gamekiln.assets.art.scenery.request import scenery_request
from gamekiln.assets.art.scenery.tileset import tileset_files
from gamekiln.graph.model import Game, Level, Settings
from gamekiln.system.files import Files


def scene(rows, theme="forest", genre="platformer", *, tileset=None, placements=(), entities=None, **settings):
    level = Level(name="main", theme=theme, tileset=tileset, rows=tuple(rows), placements=placements)
    return Game(
        name="Scene",
        kit="action",
        genre=genre,
        side_view=genre == "platformer",
        settings=Settings(**settings),
        entities=entities or {},
        levels=(level,),
    ), level


def scenery_of(game, level, folder=Path()):
    request = scenery_request(game, level)
    return tileset_files(request, Files(folder)) | backdrop_files(request)


def rough_rows(columns, rows, seed=0):
    """Blocks, platforms and gaps in every arrangement."""
    chance = np.random.default_rng(seed).random((rows // 2 + 1, columns // 3 + 1)).repeat(2, 0).repeat(3, 1)
    cells = np.select([chance < 0.4, chance < 0.45], ["#", "="], ".")[:rows, :columns]
    return ["".join(row) for row in cells]


def pixels_of(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))


def luminances(pixels):
    shares = np.asarray(pixels)[..., :3] / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722]
