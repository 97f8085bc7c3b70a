"""Joins all of a model's parts into one mesh on one skeleton, which is how the game draws it and shoots at it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gamekiln.assets.models.model import Clip, Floats, Ints, Model, Node, Skin, Surface
from gamekiln.assets.models.posing import posed, transformed, world_matrices
from gamekiln.assets.models.reader import distinct


@dataclass
class Rig:
    model: Model
    """The bones and the still nodes above them, and last a node that has every surface and the skin."""
    bones: list[int]
    places: dict[int, int]
    """Each node's index here, by its index in the model that was joined."""
    parts: list[str]
    """For each surface, the name of the node that it came from."""

    @property
    def nodes(self) -> list[Node]:
        return self.model.nodes[:-1]

    @property
    def surfaces(self) -> list[Surface]:
        return self.model.nodes[-1].surfaces

    @property
    def skin(self) -> Skin:
        assert self.model.nodes[-1].skin
        return self.model.nodes[-1].skin

    @cached_property
    def triangles(self) -> Ints:
        starts = np.cumsum([0, *(len(surface.positions) for surface in self.surfaces)])
        return np.concatenate([surface.triangles + at for surface, at in zip(self.surfaces, starts, strict=False)])

    @cached_property
    def positions(self) -> Floats:
        return np.concatenate([surface.positions for surface in self.surfaces])

    @cached_property
    def joints(self) -> Ints:
        return np.concatenate([surface.joints for surface in self.surfaces if surface.joints is not None])

    @cached_property
    def weights(self) -> Floats:
        return np.concatenate([surface.weights for surface in self.surfaces if surface.weights is not None])

    @cached_property
    def owners(self) -> Ints:
        """For each triangle, the node that weighs most on its three vertices together."""
        return self.heaviest(np.array(self.skin.joints)[self.joints])

    def heaviest(self, labels: Ints) -> Ints:
        """`labels` has one for each weight. A tie goes to the lowest."""
        named, weights = labels[self.triangles].reshape(-1, 12), self.weights[self.triangles].reshape(-1, 12)
        totals = np.stack([(weights * (named == named[:, [at]])).sum(axis=1) for at in range(12)], axis=1)
        is_best = totals >= totals.max(axis=1, keepdims=True) - 1e-6
        found: Ints = np.where(is_best, named, named.max(initial=0)).min(axis=1)
        return found

    def vertices(self, clip: Clip | None = None, time: float = 0.0) -> Floats:
        return np.concatenate([surface.positions for surface in posed(self.model, clip, time)])

    def adopt(self, clip: Clip) -> Clip:
        """A clip of the model that was joined."""
        tracks = [replace(track, node=self.places[track.node]) for track in clip.tracks if track.node in self.places]
        return replace(clip, tracks=tracks)


def join(source: Model, animated: Collection[int], hidden: Collection[int], is_posable: bool) -> Rig:
    """The bones are the skins' joints and the nodes that clips move. With no skin, every part can be one."""
    nodes = source.nodes
    shown = [index for index, node in enumerate(nodes) if node.surfaces and index not in hidden]
    bones = {joint for index in shown if (skin := nodes[index].skin) for joint in skin.joints}
    rigid = [index for index in shown if any(surface.joints is None for surface in nodes[index].surfaces)]
    carrying = _with_ancestors(nodes, [*rigid, *bones])
    if bones:
        bones |= carrying.intersection(animated)
    elif is_posable or animated:
        bones = carrying
    kept = sorted(_with_ancestors(nodes, bones))
    names = distinct([*(nodes[index].name for index in kept), "origin", "mesh"])
    places = {index: at + 1 for at, index in enumerate(kept)}
    model = Model([Node(names[-2])], zones=source.zones)
    for index, name in zip(kept, names, strict=False):
        parent = places.get(nodes[index].parent, 0)
        model.nodes.append(replace(nodes[index], name=name, parent=parent, surfaces=[], skin=None, extras={}))
    binds: dict[tuple[int, bytes], int] = {}

    def joint(node: int, bind: Floats) -> int:
        return binds.setdefault((node, (bind + 0.0).tobytes()), len(binds))

    world, surfaces, parts = world_matrices(source), [], []
    for index in shown:
        skin = nodes[index].skin
        for surface in nodes[index].surfaces:
            if skin and surface.joints is not None:
                table = [joint(places[bone], bind) for bone, bind in zip(skin.joints, skin.inverse_binds, strict=True)]
                surfaces.append(replace(surface, joints=np.array(table)[surface.joints]))
            else:
                moved, bone, bind = _on_bone(source, index, surface, places, world)
                joints, weights = np.zeros((len(moved.positions), 4), np.int64), np.zeros((len(moved.positions), 4))
                joints[:, 0], weights[:, 0] = joint(places.get(bone, 0), bind), 1.0
                surfaces.append(replace(moved, joints=joints, weights=weights))
            parts.append(nodes[index].name)
    matrices = np.array([np.frombuffer(bind).reshape(4, 4) for _, bind in binds])
    model.add(names[-1], surfaces=surfaces, skin=Skin([node for node, _ in binds], matrices))
    return Rig(model, [places[index] for index in sorted(bones)], places, parts)


def _on_bone(
    source: Model, index: int, surface: Surface, places: Collection[int], world: Floats
) -> tuple[Surface, int, Floats]:
    """A rigid part as the skin of the nearest kept node at or above it, with that node and its bind matrix."""
    bone, steps = index, []
    while bone >= 0 and bone not in places:
        steps.append(replace(source.nodes[bone], parent=-1))
        bone = source.nodes[bone].parent
    rest = world[bone] if bone >= 0 else np.eye(4)
    if np.linalg.matrix_rank(rest[:3, :3]) == 3:
        return transformed(surface, world[index]), bone, np.linalg.inv(rest)
    # It has no size until a clip gives it one.
    for step in steps:
        surface = transformed(surface, world_matrices(Model([step]))[0])
    return surface, bone, np.eye(4)


def _with_ancestors(nodes: list[Node], some: Collection[int]) -> set[int]:
    found = set(some)
    for index in reversed(range(len(nodes))):
        if index in found and nodes[index].parent >= 0:
            found.add(nodes[index].parent)
    return found
