"""From a model's file, or one of the built-in cast, to what the game loads."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gamekiln.assets.models.additions import Added, Layer, body_of, checked
from gamekiln.assets.models.cast.build import build
from gamekiln.assets.models.clip_names import find_clip, find_roles
from gamekiln.assets.models.keys import TICKS_A_SECOND, on_the_spot, straightened
from gamekiln.assets.models.model import Clip, Ints, Model, ModelError, Node, Surface, linear
from gamekiln.assets.models.posing import flat_shaded, posed
from gamekiln.assets.models.radius import bounding_radius
from gamekiln.assets.models.reader import Reader, Warn
from gamekiln.assets.models.request import ModelRequest, glb_path, read_settings, rig_path
from gamekiln.assets.models.rig import Rig, join
from gamekiln.assets.models.rig_file import rig_file
from gamekiln.assets.models.scripts import run_generator
from gamekiln.assets.models.standing import Stance, stance
from gamekiln.assets.models.writer import write_glb
from gamekiln.assets.models.zones import by_bones, matching
from gamekiln.generators.runner import Runner
from gamekiln.graph.suggest import did_you_mean, quote
from gamekiln.system.files import Files, Outputs

MAX_TRIANGLES = 100_000
MAX_BONES = 512
MAX_KEYS = 2_000_000


class Opened:
    """A model whose options have been checked against it. No clip has been read, and no generator run."""

    def __init__(self, request: ModelRequest, files: Files, warn: Warn) -> None:
        self.request, self.settings = request, read_settings(request, files)
        options = self.settings.options
        source, animated, self.all_clips, self._read = _source(request, files, warn)
        self.rig = join(source, animated, self._hidden(source), bool(options.zones or options.generator))
        self._check_size()
        self.clips = self.all_clips if options.clips is None else self._listed(options.clips)
        """Those that the game may play."""
        self.roles = find_roles(self.clips)
        self.zones = by_bones(self.rig, self.settings, request.label, warn)
        idle = self.clips_named([self.roles["idle"]])[0] if "idle" in self.roles else None
        self.stance = stance(self.rig, idle, is_animated=bool(self.clips), is_ours=request.file is None)

    def clips_named(self, names: Collection[str]) -> list[Clip]:
        return [straightened(self.rig.adopt(clip), self.rig, self.request.label) for clip in self._read(names)]

    def _hidden(self, source: Model) -> set[int]:
        names, hidden = [node.name for node in source.nodes], set()
        parts = [node.name for node in source.nodes if node.surfaces]
        for at, pattern in enumerate(self.settings.options.hide or ()):
            if not (found := matching(pattern, names)):
                message = f"{self.request.label} has no part named {quote(pattern)}"
                raise self.settings.fault(("hide", at), message, did_you_mean(pattern.strip("*"), parts))
            hidden.update(found)
        for index, node in enumerate(source.nodes):
            hidden |= {index} if node.parent in hidden else set()
        if not parts:
            raise ModelError(f"{self.request.label} has no triangles", "export it with its meshes selected and visible")
        if all(index in hidden for index, node in enumerate(source.nodes) if node.surfaces):
            raise self.settings.fault(("hide",), f"all of {self.request.label} is hidden", "hide fewer parts")
        return hidden

    def _check_size(self) -> None:
        label, triangles, bones = self.request.label, len(self.rig.triangles), len(self.rig.nodes) - 1
        if triangles > MAX_TRIANGLES:
            hint = "use a simpler model; Blender's Decimate modifier makes one"
            raise ModelError(f"{label} has {triangles:,} triangles; the limit is {MAX_TRIANGLES:,}", hint)
        if bones > MAX_BONES:
            hint = "export only its deforming bones, or join some of its parts"
            raise ModelError(f"{label} has {bones:,} bones; the limit is {MAX_BONES}", hint)

    def _listed(self, wanted: tuple[str, ...]) -> list[str]:
        found: dict[str, None] = {}
        for at, name in enumerate(wanted):
            exact = find_clip(name, self.all_clips)
            names = [exact] if exact else [self.all_clips[index] for index in matching(name, self.all_clips)]
            if not names:
                hint = did_you_mean(name, self.all_clips) or "it has no clips at all"
                raise self.settings.fault(("clips", at), f"{self.request.label} has no clip {quote(name)}", hint)
            found |= dict.fromkeys(names)
        return list(found)


@dataclass
class Baked:
    rig: Rig
    """With the clips that were kept, and the layers."""
    roles: dict[str, str]
    layers: list[Layer]
    zone_names: list[str]
    zones: Ints
    """For each triangle."""
    radius: float
    """About the origin of the model's file."""
    stance: Stance

    def figures(self) -> dict[str, Any]:
        counts = np.bincount(self.zones, minlength=len(self.zone_names))
        return {
            "bones": len(self.rig.bones),
            "triangles": len(self.zones),
            "clips": [clip.name for clip in self.rig.model.clips],
            "zones": dict(zip(self.zone_names, counts.tolist(), strict=True)),
            "radius": self.radius,
        }

    def files(self, key: str) -> Outputs:
        look = write_glb(self._shown())
        header = {
            "bones": len(self.rig.bones),
            "radius": self.radius + float(np.linalg.norm(self.stance.offset)),
            "lengths": {clip.name: round(clip.length * TICKS_A_SECOND, 3) for clip in self.rig.model.clips},
            "roles": self.roles,
            "layers": {each.clip.name: [each.loop, each.weight] for each in self.layers},
            "zones": self.zone_names,
        }
        return {glb_path(key): look, rig_path(key): rig_file(self.rig, header, self.stance.offset, self.zones, look)}

    def _shown(self) -> Model:
        """One surface for each material. The clips are in the .rig, and a model that has none needs no skin."""
        top, *nodes, mesh = self.rig.model.nodes
        model = Model([replace(top, translation=tuple(self.stance.offset)), *nodes, mesh])
        if not self.rig.model.clips:
            return Model([Node(mesh.name, surfaces=_by_material(posed(model)))])
        model.nodes[-1] = replace(mesh, surfaces=_by_material(mesh.surfaces))
        return model


def bake(opened: Opened, files: Files, runner: Runner) -> Baked:
    request, rig, roles, options = opened.request, opened.rig, opened.roles, opened.settings.options
    kept: Collection[str] = opened.clips
    if options.clips is None and request.plays is not None:
        kept = {*roles.values(), *filter(None, (find_clip(name, opened.clips) for name in request.plays))}
    clips = sorted(opened.clips_named(kept), key=lambda clip: opened.clips.index(clip.name))
    travelling = {roles.get("walk"), roles.get("run")}
    clips = [on_the_spot(clip, rig, opened.stance.size[1]) if clip.name in travelling else clip for clip in clips]
    added = Added([], None)
    if options.generator:
        body = body_of(rig, opened.all_clips)
        result = run_generator(options.generator, body, files, runner, bool(options.zones))
        added = checked(result, rig, request.label)
    rig.model.clips = clips + [layer.clip for layer in added.layers]
    if sum(len(track.times) for clip in rig.model.clips for track in clip.tracks) > MAX_KEYS:
        hint = 'list the ones that the game needs under "clips" in the model\'s .bake.json'
        raise ModelError(f"the clips of {request.label} have more than {MAX_KEYS:,} keys", hint)
    radius = float(f"{bounding_radius(rig) * 1.0001:.5g}")  # Rounding must not make it smaller.
    if not radius < 1e9:
        raise ModelError(f"{request.label} reaches more than 1e9 units from its origin", "check the scale of its nodes")
    return Baked(rig, roles, added.layers, *(added.zones or opened.zones), radius, opened.stance)


_Source = tuple[Model, Collection[int], list[str], Callable[[Collection[str]], list[Clip]]]


def _source(request: ModelRequest, files: Files, warn: Warn) -> _Source:
    """The model, the nodes that any clip moves, the clips' names, and what reads some of them."""
    if request.file is None:
        model = build(request.kind or "", request.color)
        clips = {clip.name: clip for clip in model.clips}
        animated = {track.node for clip in model.clips for track in clip.tracks}
        return model, animated, list(clips), lambda names: [clips[name] for name in names]
    reader = Reader(files, request.file, warn)
    for node in reader.model.nodes if request.color else ():
        node.surfaces = [_tinted(surface, linear(request.color or "")) for surface in node.surfaces]
    return reader.model, reader.animated(), reader.clip_names, reader.clips


def _tinted(surface: Surface, tint: tuple[float, ...]) -> Surface:
    color = tuple(own * by for own, by in zip(surface.material.color, tint, strict=True))
    alpha = "BLEND" if tint[3] < 1 else surface.material.alpha
    return replace(surface, material=replace(surface.material, color=color, alpha=alpha))


def _welded(surface: Surface) -> Surface:
    """With normals, and each vertex once: the triangles of a flat face can share theirs."""
    surface = flat_shaded(surface) if surface.normals is None else surface
    arrays = [surface.positions, surface.normals, surface.uvs, surface.colors, surface.joints, surface.weights]
    rows = np.hstack([array for array in arrays if array is not None]).round(7).astype("<f4", order="C") + np.float32(0)
    _, kept, places = np.unique(rows.view(f"V{rows.shape[1] * 4}").ravel(), return_index=True, return_inverse=True)
    return surface.of_vertices(kept, places[surface.triangles])


def _by_material(surfaces: list[Surface]) -> list[Surface]:
    names = ("normals", "uvs", "colors", "joints", "weights")
    groups: dict[tuple[Any, ...], list[Surface]] = {}
    for surface in map(_welded, surfaces):
        groups.setdefault((surface.material, *(getattr(surface, name) is None for name in names)), []).append(surface)
    joined = []
    for first, *others in groups.values():
        group = [first, *others]
        starts = np.cumsum([0, *(len(each.positions) for each in group)])
        arrays: dict[str, Any] = {
            name: np.concatenate([getattr(each, name) for each in group])
            for name in ("positions", *names)
            if getattr(first, name) is not None
        }
        triangles = np.concatenate([each.triangles + start for each, start in zip(group, starts, strict=False)])
        joined.append(replace(first, triangles=triangles, **arrays))
    return joined
