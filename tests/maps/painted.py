"""Maps with art, and three pictures of them: Tiled's own, the engine's, and the one painted with no display."""

import io
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from gamekiln.playtest.filming import Take, photographed, sketched
from gamekiln.playtest.replay import Carried, Replay, Segment
from gamekiln.playtest.words import read_words
from tests.support import debian
from tests.support.packs import build, godot

COLUMNS, ROWS = 20, 12
FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLIPS = [each << 29 for each in range(8)]
BEHIND = (16, 32, 48)
_QUIET = "extends Component\n\nfunc _ready() -> void:\n\tGame.presentation.notices.modulate.a = 0\n"


def noise(width, height, seed, holes=0.0):
    """No two pixels are alike, so any shift or flip shows."""
    dice = np.random.default_rng(seed)
    pixels = dice.integers(0, 256, (height, width, 4), np.uint8)
    pixels[..., 3] = np.where(dice.random((height, width)) < holes, 0, 255)
    return pixels


def png(pixels):
    buffer = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(buffer, "PNG")
    return buffer.getvalue()


def strip(*colors, side=16):
    """A plain tile of each colour."""
    return png(np.repeat(np.tile([(*each, 255) for each in colors], (side, 1, 1)), side, axis=1))


def scattered(gids, seed, share=1.0, flips=(0,)):
    dice = np.random.default_rng(seed)
    cells = dice.choice(list(gids), (ROWS, COLUMNS)) | dice.choice(flips, (ROWS, COLUMNS))
    return cells * (dice.random((ROWS, COLUMNS)) < share)


def only(cells):
    """From {(column, row): gid}."""
    grid = np.zeros((ROWS, COLUMNS), np.int64)
    for (column, row), gid in cells.items():
        grid[row, column] = gid
    return grid


def csv(cells):
    return ",\n".join(",".join(map(str, row)) for row in cells)


def layer(name, cells, attributes=""):
    data = f'<data encoding="csv">\n{csv(cells)}\n</data>'
    return f'<layer name="{name}" width="{COLUMNS}" height="{ROWS}" {attributes}>{data}</layer>'


def tileset(first, image, size=(16, 16), attributes="", inside="", key=""):
    picture = f'<image source="{image}" {key and f"trans={key!r}"}/>' if image else ""
    sizes = f'tilewidth="{size[0]}" tileheight="{size[1]}"'
    return f'<tileset firstgid="{first}" name="set{first}" {sizes} {attributes}>{picture}{inside}</tileset>'


def start(column=1, row=1, side=16):
    at = f'x="{(column + 0.5) * side}" y="{(row + 0.5) * side}"'
    return f'<objectgroup name="Start"><object name="Player" {at} visible="0"><point/></object></objectgroup>'


def tmx(*parts, attributes="", side=16):
    """Each part is on a line of its own, from line 2, if those before it have no cells."""
    size = f'width="{COLUMNS}" height="{ROWS}" tilewidth="{side}" tileheight="{side}"'
    color = "#{:02x}{:02x}{:02x}".format(*BEHIND)
    head = f'<map version="1.8" orientation="orthogonal" {size} backgroundcolor="{color}" {attributes}>'
    return "\n".join([head, *parts, "</map>"])


def bare_graph(maps, size=(COLUMNS * 32, ROWS * 32), **changes):
    """A game that shows each of its maps whole, and nothing else."""
    hero = {"shape": {"type": "none", "size": [8, 8]}, "sprite": "none"}
    return {
        "name": "Gallery",
        "genre": "topdown",
        "settings": {"viewport": list(size), "juice": "none", "music": "none"},
        "hud": [],
        "entities": {"Player": hero | {"components": {"PlayerInput": {}, "TopDownMovement": {}}}},
        "mapping": {"look": "map"},
        "levels": [{"name": name, "map": source} for name, source in maps.items()],
        "rules": [{"on": "GameState.second_passed", "if": "time > 60", "do": "win()"}],
    } | changes


def gallery(graph, folder, files, art=False):
    """Built without the card that names each level."""
    graph["entities"]["Player"]["components"]["Quiet"] = {}
    return build(graph, folder, art=art, files=files | {"components/quiet.gd": _QUIET})


def by_tiled(file, *options, behind=BEHIND):
    """It leaves the background out, and makes room for layers' offsets."""
    made = file.with_suffix(".rasterized.png")
    command = [debian.tmxrasterizer(), "--no-smoothing", *options, file, made]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    drawn = Image.open(made).convert("RGBA")
    return np.asarray(Image.alpha_composite(Image.new("RGBA", drawn.size, behind), drawn), int)[..., :3]


def take(level, ticks=(0,), words=""):
    replay = Replay(segments=(Segment(level=level, inputs=read_words(words, None)),), start=Carried())
    return Take(replay, list(ticks), still=True)


def by_sketch(built, takes):
    return _canvases(sketched(built.game, built.pack.read_bytes(), godot(), takes))


def by_engine(built, takes, patch):
    patch.setenv("PATH", str(Path(debian.xvfb()).parent) + os.pathsep + os.environ["PATH"])
    return _canvases(photographed(built.game, built.pack.read_bytes(), godot(), takes))


def _canvases(film):
    assert [each for shot in film.shots for each in shot.missing] == []
    return [np.asarray(film.picture(shot._replace(scale=1, window=shot.canvas)), int) for shot in film.shots]
