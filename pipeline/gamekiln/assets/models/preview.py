"""A contact sheet of a baked model: its hit zones from four sides, and a row of moments for each clip."""

import colorsys
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gamekiln.assets.art.png import encode_png
from gamekiln.assets.models.bake import Baked
from gamekiln.assets.models.clip_names import find_clip
from gamekiln.assets.models.model import Clip, Material, ModelError, Surface, linear
from gamekiln.assets.models.posing import posed
from gamekiln.assets.models.render import Eye, Sky, render
from gamekiln.assets.models.request import DEFAULT_ZONE
from gamekiln.graph.suggest import did_you_mean, quote

MOST_CLIPS = 16
_MOMENTS = 6
_CELL, _LABEL = 176, 24
_BACKGROUND = (54, 58, 70, 255)
_LIGHT = Sky(sun=(0.3, 0.7, 0.8), sunlight=(0.6, 0.57, 0.52), ambient=(0.55, 0.56, 0.6))


def contact_sheet(baked: Baked, only: Sequence[str] = ()) -> bytes:
    clips, more = _chosen(baked, only)
    rows = (1 + len(clips)) * (_CELL + _LABEL)
    sheet = Image.new("RGBA", (_MOMENTS * _CELL, rows + _LABEL * bool(more)), _BACKGROUND)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
    front = 180 * baked.stance.faces_back

    def row(number: int, title: str, pictures: list[tuple[list[Surface], float]]) -> None:
        top = number * (_CELL + _LABEL)
        pen.rectangle((0, top, sheet.width, top + _LABEL - 1), (34, 36, 46))
        pen.text((8, top + 4), title, "white", font)
        points = np.concatenate([surface.positions for surfaces, _ in pictures for surface in surfaces])
        for column, (surfaces, yaw) in enumerate(pictures):
            eye = Eye.around(points.min(axis=0), points.max(axis=0), 1.0, front + yaw, 12)
            pixels = render(surfaces, eye, (_CELL, _CELL), _LIGHT, samples=2, background=_BACKGROUND)
            sheet.paste(Image.fromarray(pixels), (column * _CELL, top + _LABEL))

    colors = [_color(name, place) for place, name in enumerate(baked.zone_names)]
    zoned = _zoned(baked, colors)
    row(
        0,
        "at rest; hit zones from the front, its left, behind and its right",
        [(posed(baked.rig.model), 25), *((zoned, yaw) for yaw in (0, 90, 180, 270))],
    )
    counts, left = baked.figures()["zones"], 5 * _CELL + 8
    for place, name in enumerate(baked.zone_names[: _CELL // 19]):
        pen.rectangle((left, _LABEL + 8 + 18 * place, left + 11, _LABEL + 19 + 18 * place), colors[place])
        pen.text((left + 18, _LABEL + 5 + 18 * place), f"{name}: {counts[name]}", "white", font)
    for number, clip in enumerate(clips):
        roles = "".join(f", as {role}" for role, name in baked.roles.items() if name == clip.name != role)
        times = np.linspace(0, clip.length, _MOMENTS)
        title = f"{clip.name}: {clip.length:.2f} s{roles}{', a layer' * clip.additive}"
        row(number + 1, title, [(posed(baked.rig.model, clip, float(time)), 35) for time in times])
    if more:
        pen.text((8, rows + 4), f"and {more} more clips: choose them with --clip NAME", "white", font)
    return encode_png(np.array(sheet))


def _chosen(baked: Baked, only: Sequence[str]) -> tuple[list[Clip], int]:
    """And how many are left out. Those that a game would play come first."""
    clips = {clip.name: clip for clip in baked.rig.model.clips}
    names = [*baked.roles.values(), *(layer.clip.name for layer in baked.layers), *clips] if not only else []
    for name in only:
        if not (found := find_clip(name, list(clips)) or baked.roles.get(name)):
            raise ModelError(f"the model has no clip {quote(name)}", did_you_mean(name, clips) or "it has none")
        names.append(found)
    names = list(dict.fromkeys(names))
    shown = names if only else names[:MOST_CLIPS]
    return [clips[name] for name in shown], len(names) - len(shown)


def _color(zone: str, place: int) -> str:
    rgb = (0.72, 0.74, 0.78) if zone == DEFAULT_ZONE else colorsys.hsv_to_rgb(place * 0.382 % 1, 0.8, 1)
    return "#" + bytes(round(part * 255) for part in rgb).hex()


def _zoned(baked: Baked, colors: list[str]) -> list[Surface]:
    whole = Surface(baked.rig.vertices(), baked.rig.triangles)
    return [
        replace(
            whole,
            triangles=whole.triangles[baked.zones == zone],
            material=Material(color=linear(color), double_sided=True),
        )
        for zone, color in enumerate(colors)
        if (baked.zones == zone).any()
    ]
