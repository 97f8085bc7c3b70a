"""Things of several parts. Each stands on its pen; what has a direction runs along -z."""

import math
import random
import unicodedata
from collections.abc import Sequence

from gamekiln.generators.calls import shown
from gamekiln.generators.level3d.materials import INVISIBLE
from gamekiln.generators.level3d.plan import Pen, color, length
from gamekiln.generators.level3d.shapes import block, box, lathe, lump, prism, slope
from gamekiln.system.errors import GamekilnError

FINISH = 0.02
"""How far a floor's covering is drawn above the floor, so that it hides the ground on which a room stands."""
_RISER = 0.2
_TRIM, _PROUD = 0.14, 0.04
_LUMPS = 12
_SIGN_LETTERS, _SIGN_LINES = 60, 8


def chance_at(pen: Pen) -> random.Random:
    """The same for the same place, so that one edit reshapes nothing else."""
    return random.Random(repr(pen.at))


def stairs(pen: Pen, run: float, rise: float, width: float, material: str) -> None:
    """The steps are only seen. Feet go on a ramp through the middle of each."""
    pen.part("stairs", slope(-width / 2, width / 2, (0, 0, 0), (-run, 0, rise)), INVISIBLE, True)
    count = max(1, round(rise / _RISER))
    for step in range(count):
        front, back = -run * (step + 0.5) / count, -run * min(step + 1.5, count) / count
        pen.part("step", block(-width / 2, width / 2, 0, rise * (step + 1) / count, back, front), material, False)


def rail(pen: Pen, run: float, rise: float, height: float, material: str, solid: bool) -> None:
    if solid:
        pen.part("rail", slope(-0.05, 0.05, (0, 0, height), (-run, rise, rise + height)), INVISIBLE, True)
    for top, half in ((height - 0.06, 0.04), (height * 0.5, 0.025)):
        bar = slope(-half, half, (0, top - 2 * half, top), (-run, rise + top - 2 * half, rise + top))
        pen.part("bar", bar, material, False)
    spans = math.ceil(run / 1.6)
    for post in range(spans + 1):
        y, z = rise * post / spans, -run * post / spans
        # Set on the diagonal, it can share no face with a step.
        outline = (0, z + 0.08), (0.08, z), (0, z - 0.08), (-0.08, z)
        pen.part("post", prism(outline, y - 0.1, y + height), material, False, bevel=True)


def roof(pen: Pen, size: Sequence[float], material: str, gable: str, eaves: float, solid: bool) -> None:
    """The ridge runs the longer way."""
    width, height, depth = size
    if depth > width:
        pen, width, depth = pen.to((0, 0, 0), 90), depth, width
    drop, board = eaves * height / (depth / 2), 0.16 * math.hypot(1, height / (depth / 2))
    for half in (pen, pen.to((0, 0, 0), 180)):
        half.part("gable", slope(-width / 2, width / 2, (depth / 2, 0, 0), (0, 0, height)), gable, solid)
        edge, ridge = (depth / 2 + eaves, -drop, board - drop), (0, height, height + board)
        half.part("roof", slope(-width / 2 - eaves, width / 2 + eaves, edge, ridge), material, solid)


def rock(pen: Pen, name: str, size: Sequence[float], material: str, solid: bool) -> None:
    pen.part(name, lump(chance_at(pen).randrange(_LUMPS)).scaled(*size), material, solid)


def tree(pen: Pen, height: float, kind: str, leaves: str, solid: bool) -> None:
    """Only its trunk is ever solid."""
    chance = chance_at(pen)
    pen = pen.to((0, 0, 0), chance.randrange(360))
    pen.part("trunk", lathe([(height * 0.065, 0), (height * 0.04, height * 0.55)], 6), "timber", solid)
    if kind == "pine":
        for radius, bottom, top in ((0.3, 0.22, 0.62), (0.24, 0.42, 0.82), (0.17, 0.63, 1)):
            pen.part("crown", lathe([(radius * height, bottom * height), (0, top * height)], 7), leaves, False)
        return
    for x, y, z, across, high in (
        (0, 0.5, 0, 0.66, 0.5),
        (0.2, 0.41, 0.08, 0.44, 0.3),
        (-0.17, 0.44, -0.12, 0.42, 0.3),
    ):
        size = across * height, high * height, across * height
        rock(pen.to((x * height, y * height, z * height)), "crown", size, leaves, False)


def casing(pen: Pen, size: Sequence[float], material: str) -> None:
    """It laps over the opening's edges, so none of its faces lies in one of the wall's."""
    inner, top, depth = size[0] / 2 - FINISH, size[1] - FINISH, size[2] / 2 + _PROUD
    for left in (-inner - _TRIM, inner):
        pen.part("casing", block(left, left + _TRIM, 0, top, -depth, depth), material, False)
    pen.part("casing", box(2 * (inner + _TRIM), _TRIM, 2 * depth, top), material, False)
    pen.part("casing", box(2 * inner, 2 * FINISH, 2 * depth), material, False)


def window(pen: Pen, size: Sequence[float], material: str) -> None:
    width, height, depth = size
    pen.part("pane", box(width, height, min(0.04, depth / 2)), material, True)
    casing(pen, size, "timber")
    pen.part("glazing bar", box(0.05, height, 0.08), "timber", False)
    pen.part("glazing bar", box(width, 0.05, 0.08, height / 2), "timber", False)


def door_leaf(pen: Pen, size: Sequence[float], material: str, door: int, sliding: bool, locked: bool) -> None:
    width, height, depth = size
    pen.part("leaf", box(width, height, depth), material, False, door=door)
    for share in (0.18, 0.78):
        band = box(width * 0.94, height * 0.05, depth + 0.03, height * share)
        pen.part("band", band, "iron", False, door=door)
    grip = pen.to((0 if sliding else width * 0.3, height * 0.42, 0))
    shape = box(width * 0.17, height * 0.14, depth + 0.12) if locked else box(0.06, height * 0.1, depth + 0.14)
    grip.part("lock" if locked else "handle", shape, "gold" if locked else "iron", False, door=door, bevel=True)


def sign(pen: Pen, words: object, size: float, ink: str, material: str | None) -> None:
    lines = words.split("\n") if isinstance(words, str) and words.strip() else []
    if not 0 < len(lines) <= _SIGN_LINES or not all(
        len(each) <= _SIGN_LETTERS and each.isprintable() for each in lines
    ):
        hint = f"use text of up to {_SIGN_LINES} lines, with up to {_SIGN_LETTERS} characters in each"
        raise GamekilnError(f"a sign cannot say {shown(words)}", hint)
    board = "" if material is None else pen.plan.material(material)
    pen.plan.add(
        "signs",
        text=unicodedata.normalize("NFC", "\n".join(lines)),
        at=pen.at,
        yaw=pen.yaw,
        size=length("size", size),
        color=color(ink),
        board=board,
    )
