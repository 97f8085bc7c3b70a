"""The vocabulary of sprite generators. This is a public interface.

Everything is in the sprite's own pixels. x runs right and y runs down, and sprites face right.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from gamekiln.generators.calls import caller, number, one_of, shown, text, whole
from gamekiln.generators.picture import MAX_SIDE, Picture, frame_data
from gamekiln.system.errors import GamekilnError

__all__ = ["Clip", "Picture", "Pose", "PoseClip", "Sprite", "Zone"]

_MOST_FRAMES = 256
_MOST_CLIPS = 64
_POSE_RANGES = {
    "x": (-256, 256),
    "y": (-256, 256),
    "rotation": (-3600, 3600),
    "scale_x": (0.05, 4),
    "scale_y": (0.05, 4),
    "lean": (-256, 256),
}


class Clip:
    """Frames of one size: Pictures, Pillow images or RGBA numpy arrays."""

    def __init__(self, frames: Iterable[Any], fps: float = 8, loop: bool = True) -> None:
        if isinstance(frames, Picture) or not isinstance(frames, Iterable):
            raise GamekilnError(f"a clip takes a list of frames, not {shown(frames)}", "write Clip([frame])")
        # Each is copied as it comes, so a script may draw on one picture again and again.
        drawn = [frame_data(frame) for _, frame in zip(range(_MOST_FRAMES + 1), frames, strict=False)]
        if not 0 < len(drawn) <= _MOST_FRAMES:
            raise GamekilnError(f"a clip has from 1 to {_MOST_FRAMES} frames", "change how many this one has")
        self._data = {"frames": drawn, "fps": number("fps", fps, 0.1, 120), "loop": bool(loop), "origin": caller()}


class Sprite:
    """Clips by name, among them `idle`. `scale` is screen pixels to a pixel; the default is `settings.pixel_size`."""

    def __init__(
        self, clips: Mapping[str, Clip], *, scale: float | None = None, anchor: Literal["bottom", "center"] = "bottom"
    ) -> None:
        if not isinstance(clips, Mapping) or "idle" not in clips:
            raise GamekilnError("a sprite needs a clip named 'idle'", 'write Sprite({"idle": Clip([frame])})')
        whole("the number of clips", len(clips), 1, _MOST_CLIPS)
        for name, clip in clips.items():
            if not isinstance(clip, Clip):
                raise GamekilnError(f"the clip {shown(name)} is {shown(clip)}", "write Clip([frame, ...])")
        self._data = {
            "clips": {text("a clip's name", name): clip._data for name, clip in clips.items()},
            "scale": None if scale is None else number("scale", scale, 0.05, 16),
            "anchor": one_of("anchor", anchor, ("bottom", "center")),
        }


@dataclass(frozen=True)
class Pose:
    """A change to a frame, about the sprite's anchor. The default changes nothing."""

    x: float = 0
    y: float = 0
    rotation: float = 0
    """Degrees, clockwise."""
    scale_x: float = 1
    scale_y: float = 1
    lean: float = 0
    """Pixels by which the body's top moves right of its bottom."""

    def __post_init__(self) -> None:
        for name, (low, high) in _POSE_RANGES.items():
            number(name, getattr(self, name), low, high)


class PoseClip:
    """`pose(t)`, for t from 0 to 1, added to the frames of a clip: `over`, or else the one of the same name.

    `seconds` and `loop` default to that clip's. A pose that loops must end as it starts.
    """

    def __init__(
        self,
        name: str,
        pose: Callable[[float], Pose],
        *,
        over: str | None = None,
        seconds: float | None = None,
        samples: int = 12,
        loop: bool | None = None,
    ) -> None:
        if not callable(pose):
            raise GamekilnError(f"pose must be a function of t, not {shown(pose)}", "pass it without calling it")
        samples = whole("samples", samples, 2, 120)
        poses = [pose(at / samples) for at in range(samples + 1)]
        for at, each in enumerate(poses):
            if not isinstance(each, Pose):
                raise GamekilnError(f"pose({at / samples:g}) gave {shown(each)}", "return a Pose for every t")
        self._data = {
            "name": text("name", name),
            "over": None if over is None else text("over", over),
            "seconds": None if seconds is None else number("seconds", seconds, 0.02, 60),
            "loop": None if loop is None else bool(loop),
            # Rounded, so that the last bit of a platform's sine never decides a pixel.
            "poses": [{f.name: round(float(getattr(each, f.name)), 4) + 0.0 for f in fields(Pose)} for each in poses],
            "origin": caller(),
        }


class Zone:
    """Pixels of the body where damage is multiplied by `factor`: 2 for a weak spot, 0 for armour."""

    def __init__(self, name: str, factor: float, pixels: Iterable[tuple[int, int]]) -> None:
        hint = "choose some from body.pixels()"
        if not isinstance(pixels, Iterable):
            raise GamekilnError(f"pixels cannot be {shown(pixels)}", hint)
        cells = set()
        for pixel in pixels:
            if not hasattr(pixel, "__len__") or len(pixel) != 2:
                raise GamekilnError(f"a pixel is an (x, y) pair, not {shown(pixel)}", hint)
            cells.add((whole("x", pixel[0], 0, MAX_SIDE), whole("y", pixel[1], 0, MAX_SIDE)))
        if not cells:
            raise GamekilnError(f"the zone {shown(name)} has no pixels", hint)
        self._data = {
            "name": text("name", name),
            "factor": number("factor", factor, 0, 100),
            "pixels": sorted(cells),
            "origin": caller(),
        }
