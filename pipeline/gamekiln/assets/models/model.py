"""A model in memory, by glTF's conventions: y is up, it faces +z, quaternions are xyzw and colours are linear."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gamekiln.system.errors import GamekilnError

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Channel = Literal["translation", "rotation", "scale"]
CHANNELS: tuple[Channel, ...] = ("translation", "rotation", "scale")
Offsets = Mapping[str, Mapping[str, ArrayLike]]
"""By node name and then by channel: how far that node is from its rest pose."""
NO_OFFSET = {"translation": (0.0, 0.0, 0.0), "rotation": (0.0, 0.0, 0.0, 1.0), "scale": (1.0, 1.0, 1.0)}
REPEAT, CLAMP, MIRROR = 10497, 33071, 33648


class ModelError(GamekilnError):
    """A model's file, or what its author asks of it, is at fault."""


@dataclass(frozen=True)
class Texture:
    data: bytes = field(repr=False)
    """A PNG or JPEG file."""
    nearest: bool = False
    wrap: tuple[int, int] = (REPEAT, REPEAT)


@dataclass(frozen=True)
class Material:
    name: str = "default"
    color: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    metallic: float = 0.0
    roughness: float = 0.9
    emissive: tuple[float, ...] = (0.0, 0.0, 0.0)
    """May be brighter than 1."""
    alpha: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    cutoff: float = 0.5
    double_sided: bool = False
    unlit: bool = False
    texture: Texture | None = None
    emissive_texture: Texture | None = None
    normal_texture: Texture | None = None
    metal_texture: Texture | None = None
    """Roughness in green and metalness in blue."""


@dataclass
class Surface:
    """Triangles of one material, anticlockwise from the front. Lists will do for the arrays."""

    positions: Floats
    triangles: Ints
    material: Material = Material()
    normals: Floats | None = None
    """Without them it is shaded flat."""
    uvs: Floats | None = None
    colors: Floats | None = None
    joints: Ints | None = None
    """Four for each vertex, counting through the joints of the node's skin."""
    weights: Floats | None = None

    def __post_init__(self) -> None:
        self.positions = np.asarray(self.positions, np.float64).reshape(-1, 3)
        self.triangles = np.asarray(self.triangles, np.int64).reshape(-1, 3)
        for name in ("normals", "uvs", "colors", "joints", "weights"):
            if getattr(self, name) is not None:
                setattr(self, name, np.asarray(getattr(self, name), np.int64 if name == "joints" else np.float64))

    def of_vertices(self, kept: Ints, triangles: Ints) -> "Surface":
        """The same with only these vertices, which the new triangles count through."""
        arrays: list[Any] = [self.normals, self.uvs, self.colors, self.joints, self.weights]
        rest: list[Any] = [None if array is None else array[kept] for array in arrays]
        return Surface(self.positions[kept], triangles, self.material, *rest)


@dataclass
class Skin:
    joints: list[int]
    inverse_binds: Floats


@dataclass
class Node:
    name: str
    parent: int = -1
    translation: Sequence[float] = (0.0, 0.0, 0.0)
    rotation: Sequence[float] = (0.0, 0.0, 0.0, 1.0)
    scale: Sequence[float] = (1.0, 1.0, 1.0)
    surfaces: list[Surface] = field(default_factory=list)
    skin: Skin | None = None
    extras: dict[str, Any] = field(default_factory=dict)


@dataclass
class Track:
    node: int
    channel: Channel
    times: Floats
    values: Floats
    """A row for each time; for CUBICSPLINE three rows: the tangent in, the value and the tangent out."""
    interpolation: Literal["LINEAR", "STEP", "CUBICSPLINE"] = "LINEAR"


@dataclass
class Clip:
    name: str
    tracks: list[Track]
    additive: bool = False
    """Its values are offsets, laid over whatever else is playing."""

    @property
    def length(self) -> float:
        return max((float(track.times[-1]) for track in self.tracks), default=0.0)


@dataclass
class Model:
    nodes: list[Node] = field(default_factory=list)
    """A parent comes before its children."""
    clips: list[Clip] = field(default_factory=list)
    zones: dict[str, list[str]] = field(default_factory=dict)
    """Hit zones, each with patterns of bone names."""

    def add(self, name: str, parent: int = -1, **fields: Any) -> int:
        """Adds a node, and gives its index."""
        self.nodes.append(Node(name, parent, **fields))
        return len(self.nodes) - 1

    def index(self, name: str) -> int:
        return [node.name for node in self.nodes].index(name)

    def clip(self, name: str) -> Clip:
        return {clip.name: clip for clip in self.clips}[name]

    def animate(
        self, name: str, seconds: float, pose: Callable[[float], Offsets], fps: int = 30, additive: bool = False
    ) -> Clip:
        """Adds a clip by asking `pose` at each time from 0 to `seconds`, both included."""
        times = np.linspace(0.0, seconds, max(1, math.ceil(seconds * fps - 1e-9)) + 1)
        poses = [pose(float(time)) for time in times]
        tracks: list[Track] = []
        for bone in dict.fromkeys(bone for each in poses for bone in each):
            index, node = self.index(bone), self.nodes[self.index(bone)]
            for channel in CHANNELS:
                if any(channel in each.get(bone, {}) for each in poses):
                    rows = [each.get(bone, {}).get(channel, NO_OFFSET[channel]) for each in poses]
                    values: Floats = np.array(rows, np.float64)
                    if not additive:
                        values = offset(channel, np.array(getattr(node, channel), np.float64), values)
                    tracks.append(Track(index, channel, times, values))
        self.clips.append(Clip(name, tracks, additive))
        return self.clips[-1]


def offset(channel: Channel, base: Floats, by: Floats) -> Floats:
    """A rotation is about the node's own axes, and a translation is along its parent's."""
    return multiply(base, by) if channel == "rotation" else base * by if channel == "scale" else base + by


def turned(axis: ArrayLike, degrees: float) -> Floats:
    direction = np.array(axis, np.float64)
    half = math.radians(degrees) / 2
    return np.append(direction / np.linalg.norm(direction) * math.sin(half), math.cos(half))


def multiply(first: ArrayLike, second: ArrayLike) -> Floats:
    """Of quaternions, or of arrays of them. The second rotation is done first."""
    x, y, z, w = np.moveaxis(np.asarray(first, np.float64), -1, 0)
    a, b, c, d = np.moveaxis(np.asarray(second, np.float64), -1, 0)
    parts = [w * a + x * d + y * c - z * b, w * b - x * c + y * d + z * a, w * c + x * b - y * a + z * d]
    return np.stack([*parts, w * d - x * a - y * b - z * c], axis=-1)


def linear(color: str) -> tuple[float, ...]:
    """`#rrggbb` or `#rrggbbaa` as a material's colour."""
    *rgb, alpha = (byte / 255 for byte in bytes.fromhex(color.lstrip("#").ljust(8, "f")))
    return (*(round(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4, 6) for c in rgb), alpha)
