"""Sprites that a generator draws, and the clips and hit zones that generators add to any sprite."""

import base64
import math
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate, pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art.importers.clips import with_standard_names
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.pack import MAX_SHEET_SIDE, Packed, Reel, pack
from gamekiln.assets.art.sprites.sheet import Clip, Point, Sheet, Zone
from gamekiln.assets.art.sprites.trace import trace
from gamekiln.generators.order import GeneratorError
from gamekiln.generators.results import Additions, Frame, PixelZone, PosedClip, Sample, SpriteResult
from gamekiln.generators.runner import Runner
from gamekiln.graph.model import Generator
from gamekiln.graph.suggest import did_you_mean
from gamekiln.system.files import Files

_OPAQUE = 128
_MOST_ZONES = 16
_SEAM_TOLERANCE = 0.01
_MOST_FRAMES = 512
_DIGITS = 6

Matrix = NDArray[np.float64]
"""3x3, from a point of the frame to where the pose puts it."""


def scripted_sprite(name: str, generator: Generator, pixel_size: int, files: Files, runner: Runner) -> Packed:
    result = runner.run(generator, SpriteResult, files)
    idle = result.clips["idle"]
    width, height = idle.frames[0].size
    for clip_name, clip in result.clips.items():
        for number, frame in enumerate(clip.frames):
            if frame.size != (width, height):
                message = f"frame {number} of {clip_name!r} is {frame.size[0]}x{frame.size[1]} pixels"
                raise GeneratorError(message, f"draw every frame at the first one's {width}x{height}", clip.origin)
    reels = {key: Reel(list(map(_pixels, clip.frames)), clip.fps, clip.loop) for key, clip in result.clips.items()}
    if not (reels["idle"].frames[0][..., 3] >= _OPAQUE).any():
        hint = "draw the body in it: its opaque pixels are what collides"
        raise GeneratorError("the first frame of 'idle' is empty", hint, idle.origin)
    return pack(name, with_standard_names(reels), scale=result.scale or pixel_size, anchor=result.anchor)


def with_additions(packed: Packed, generators: tuple[Generator, ...], files: Files, runner: Runner) -> Packed:
    """Each script sees the sprite as it was drawn. Poses add up, in order."""
    left, top, width, height = (max(round(each), 0) for each in packed.sheet.box)
    body = packed.frames("idle")[0][top : top + height, left : left + width]
    picture = {"size": body.shape[1::-1], "rgba": base64.b64encode(body.tobytes()).decode()}
    results = [runner.run(generator, Additions, files, picture) for generator in generators]
    zones = list(packed.sheet.zones)
    for zone in (zone for result in results for zone in result.zones):
        if any(zone.name == other.name for other in zones):
            raise GeneratorError(f"there is already a zone named {zone.name!r}", "name each one apart", zone.origin)
        if len(zones) == _MOST_ZONES:
            raise GeneratorError(f"a sprite has at most {_MOST_ZONES} zones", "join some of them", zone.origin)
        zones.append(_traced(zone, body, left, top))
    packed = replace(packed, sheet=packed.sheet.model_copy(update={"zones": tuple(zones)}))
    for clip in (clip for result in results for clip in result.clips):
        packed = _posed(packed, clip)
    return packed


def _traced(zone: PixelZone, body: Pixels, left: int, top: int) -> Zone:
    height, width = body.shape[:2]
    mask = np.zeros((height, width), np.bool_)
    for x, y in zone.pixels:
        if x >= width or y >= height:
            message = f"the pixel ({x}, {y}) of {zone.name!r} is outside the body, which is {width}x{height}"
            raise GeneratorError(message, "choose from body.pixels()", zone.origin)
        mask[y, x] = body[y, x, 3] >= _OPAQUE
    if not mask.any():
        raise GeneratorError(f"the zone {zone.name!r} covers nothing drawn", "choose from body.pixels()", zone.origin)
    return Zone(name=zone.name, factor=zone.factor, polygon=tuple((x + left, y + top) for x, y in trace(mask)))


def _pixels(frame: Frame) -> Pixels:
    return np.frombuffer(base64.b64decode(frame.rgba), np.uint8).reshape(frame.size[1], frame.size[0], 4)


class _Step(NamedTuple):
    frame: int
    sample: int
    share: float
    """Of the whole clip's time."""


def _posed(packed: Packed, clip: PosedClip) -> Packed:
    """Bakes a sampled pose onto a clip. Frames grow to hold it; the collider and the hit zones stay where they are."""
    sheet = packed.sheet
    base_name = clip.over or clip.name
    if base_name not in sheet.animations:
        hint = did_you_mean(base_name, sheet.animations) + ' (for a new clip, add over="idle")'
        raise GeneratorError(f"the sprite has no clip {base_name!r} to add the pose to", hint, clip.origin)
    base = sheet.animations[base_name]
    loop = base.loop if clip.loop is None else clip.loop
    if loop:
        _check_seam(clip)
    # A loop's last sample is its first again. A clip that plays once ends on it.
    matrices = [_matrix(sample, sheet) for sample in (clip.poses[:-1] if loop else clip.poses)]
    base_seconds = sum(base.durations or [1.0] * len(base.frames)) / base.fps
    seconds = clip.seconds or base_seconds
    rounds = max(round(seconds / base_seconds), 1) if base.loop and len(base.frames) > 1 else 1
    steps = _timeline(base, rounds, len(matrices))
    frames = packed.frames(base_name)
    margin = _margin(frames, matrices)
    area = (sheet.frame_size[0] + 2 * margin[0]) * (sheet.frame_size[1] + 2 * margin[1])
    if len(steps) > _MOST_FRAMES or area * len(steps) > MAX_SHEET_SIDE**2:
        hint = "take fewer samples, shorten it, or move the sprite less"
        raise GeneratorError(f"the {len(steps)} frames of {clip.name!r} are too many for one sheet", hint, clip.origin)
    padding = (margin[1],) * 2, (margin[0],) * 2, (0, 0)
    reels = {
        name: Reel([np.pad(frame, padding) for frame in packed.frames(name)], each.fps, each.loop, each.durations)
        for name, each in sheet.animations.items()
    }
    durations = [round(step.share * len(steps), _DIGITS) for step in steps]
    reels[clip.name] = Reel(
        [_moved(frames[step.frame], matrices[step.sample], margin) for step in steps],
        round(len(steps) / seconds, _DIGITS),
        loop,
        durations if any(abs(each - 1) > 1e-3 for each in durations) else (),
    )
    repacked = pack(sheet.name, reels, scale=sheet.scale, anchor=sheet.anchor, color=sheet.color)
    return Packed(repacked.sheet.model_copy(update=_body_shifted(sheet, margin)), repacked.pixels)


def _check_seam(clip: PosedClip) -> None:
    for field in Sample.model_fields:
        first, last = getattr(clip.poses[0], field), getattr(clip.poses[-1], field)
        gap = (last - first + 180) % 360 - 180 if field == "rotation" else last - first
        if abs(gap) > _SEAM_TOLERANCE:
            message = f"{clip.name!r} jumps where it loops: {field} is {first:g} at t = 0 and {last:g} at t = 1"
            raise GeneratorError(message, "use whole waves, such as sin(tau * t), or add loop=False", clip.origin)


def _timeline(base: Clip, rounds: int, samples: int) -> list[_Step]:
    """A new frame whenever the pose or the picture changes. The base plays whole rounds, so it too meets its seam."""
    lengths = list(base.durations or [1.0] * len(base.frames)) * min(rounds, _MOST_FRAMES)
    total = sum(lengths)
    frame_ends = [round(end / total, _DIGITS) for end in accumulate(lengths)]
    sample_ends = [round(end / samples, _DIGITS) for end in range(1, samples + 1)]
    return [
        _Step(bisect_right(frame_ends, start) % len(base.frames), bisect_right(sample_ends, start), end - start)
        for start, end in pairwise(sorted({0.0, *frame_ends, *sample_ends}))
    ]


def _matrix(pose: Sample, sheet: Sheet) -> Matrix:
    left, top, width, height = sheet.box
    pivot = np.array([left + width / 2, top + (height if sheet.anchor == "bottom" else height / 2)])
    cos, sin = (round(each(math.radians(pose.rotation)), _DIGITS) for each in (math.cos, math.sin))
    stretch = np.array([[pose.scale_x, -pose.lean / height], [0, pose.scale_y]])
    matrix = np.eye(3)
    matrix[:2, :2] = np.array([[cos, -sin], [sin, cos]]) @ stretch
    matrix[:2, 2] = pivot + (pose.x, pose.y) - matrix[:2, :2] @ pivot  # noqa: RUF005
    return matrix


def _margin(frames: list[Pixels], matrices: list[Matrix]) -> tuple[int, int]:
    """How far anything drawn can leave the frame, sideways and vertically."""
    drawn = np.any([frame[..., 3] for frame in frames], axis=0)
    if not drawn.any():
        return 0, 0
    rows, columns = np.nonzero(drawn)
    corners = np.array([*product((columns.min(), columns.max() + 1), (rows.min(), rows.max() + 1), (1,))]).T
    moved = np.hstack([matrix @ corners for matrix in matrices])[:2].round(_DIGITS)
    beyond = np.maximum(-moved.min(axis=1), moved.max(axis=1) - drawn.shape[::-1]).clip(0)
    return math.ceil(beyond[0]), math.ceil(beyond[1])


def _moved(frame: Pixels, matrix: Matrix, margin: tuple[int, int]) -> Pixels:
    """Each pixel takes the nearest one's colour, so the picture stays sharp and keeps its palette."""
    height, width = frame.shape[:2]
    y, x = np.mgrid[-margin[1] : height + margin[1], -margin[0] : width + margin[0]] + 0.5
    back = np.linalg.inv(matrix)
    column, row = (np.floor((a * x + b * y + c).round(_DIGITS)).astype(int) for a, b, c in back[:2])
    moved: Pixels = np.pad(frame, ((1, 1), (1, 1), (0, 0)))[row.clip(-1, height) + 1, column.clip(-1, width) + 1]
    return moved


def _body_shifted(sheet: Sheet, margin: tuple[int, int]) -> dict[str, object]:
    def shifted(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple((x + margin[0], y + margin[1]) for x, y in points)

    left, top, width, height = sheet.box
    return {
        "bounds": (left + margin[0], top + margin[1], width, height),
        "polygon": shifted(sheet.polygon),
        "zones": tuple(zone.model_copy(update={"polygon": shifted(zone.polygon)}) for zone in sheet.zones),
    }
