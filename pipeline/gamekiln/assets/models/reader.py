"""Reads a GLB or glTF 2.0 file into a Model."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from gamekiln.assets.models import gltf
from gamekiln.assets.models.materials import Materials
from gamekiln.assets.models.model import (
    CHANNELS,
    NO_OFFSET,
    Clip,
    Floats,
    Ints,
    Model,
    ModelError,
    Skin,
    Surface,
    Track,
)
from gamekiln.assets.models.posing import compose, decompose, transformed, unit
from gamekiln.assets.models.storage import Storage
from gamekiln.graph.suggest import quote
from gamekiln.graph.text import composed
from gamekiln.system.files import Files

MAX_TRIANGLES = 300_000
MAX_NODES = 20_000
Warn = Callable[[ModelError], None]

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_WEIGHT_SLACK = 0.02
_MEND_WEIGHTS = "in Blender's weight paint mode, paint every vertex and use Weights > Normalize All; then export it"


def read_model(files: Files, path: str, warn: Warn = lambda _: None) -> Model:
    """Its default scene, with every clip."""
    reader = Reader(files, path, warn)
    return replace(reader.model, clips=reader.clips(reader.clip_names))


def model_of(glb: bytes, name: str) -> Model:
    """From a GLB that Gamekiln wrote, which names no other file."""
    files = Files(Path())
    files.note_saved(name, glb)
    return read_model(files, name)


class Reader:
    """`model` has no clips. They are most of a file, so only those that are asked for are read."""

    def __init__(self, files: Files, path: str, warn: Warn) -> None:
        self._storage, self._warn = Storage(files, path), warn
        self._document = self._storage.document
        self._materials = Materials(self._storage, warn)
        self._places: dict[int, int] = {}
        """Each node's index in the model, by its index in the file."""
        self._meshes: dict[tuple[int, int | None, tuple[float, ...]], list[Surface]] = {}
        self._triangles = 0
        self.model = Model()
        self._read_nodes()
        names = (_name(each.name, f"clip_{index}") for index, each in enumerate(self._document.animations))
        self.clip_names = distinct(names)

    def clips(self, names: Collection[str]) -> list[Clip]:
        pairs = zip(self.clip_names, self._document.animations, strict=True)
        return [self._clip(name, animation) for name, animation in pairs if name in names]

    def animated(self) -> set[int]:
        """The nodes that some clip moves."""
        targets = (channel.target for animation in self._document.animations for channel in animation.channels)
        return {self._places[each.node] for each in targets if each.node in self._places and each.path in CHANNELS}

    def _read_nodes(self) -> None:
        storage, nodes = self._storage, self._document.nodes
        if len(nodes) > MAX_NODES:
            raise ModelError(f"{storage.path} has more than {MAX_NODES:,} nodes", "join some of its objects")
        parents: dict[int, int] = {}
        for index, node in enumerate(nodes):
            for child in node.children:
                storage.item(nodes, child, "node")
                if parents.setdefault(child, index) != index:
                    raise storage.damaged(f"node {child} has two parents")
        roots = [index for index in range(len(nodes)) if index not in parents]
        if len(self._below(roots)) < len(nodes):
            raise storage.damaged("one of its nodes is its own ancestor")
        listed = (
            storage.item(self._document.scenes, self._document.scene, "scene").nodes if self._document.scenes else roots
        )
        for index in listed:
            storage.item(nodes, index, "node")
        shown = set(self._below(listed))
        needed = set(shown)
        for skin in {nodes[index].skin for index in shown}:  # A skeleton may lie outside the scene.
            for joint in [] if skin is None else storage.item(self._document.skins, skin, "skin").joints:
                storage.item(nodes, joint, "node")
                needed.add(joint)
        for index in reversed(order := self._below(roots)):
            needed |= {parents[index]} if index in needed and index in parents else set()
        for index in order:
            if index in needed:
                self._places[index] = self._add_node(index, self._places.get(parents.get(index, -1), -1))
        hidden = [at for at, node in enumerate(nodes) if node.extensions and _is_hidden(node.extensions)]
        for index in sorted(shown - set(self._below(hidden))):
            self._add_mesh(index)

    def _below(self, tops: list[int]) -> list[int]:
        """These and their descendants, each parent before its children."""
        found: dict[int, None] = {}
        waiting = tops[::-1]
        while waiting:
            if (index := waiting.pop()) not in found:
                found[index] = None
                waiting += self._document.nodes[index].children[::-1]
        return list(found)

    def _add_node(self, index: int, parent: int) -> int:
        node = self._document.nodes[index]
        name = _name(node.name, f"node_{index}")
        place: Iterable[Floats] = (np.array(node.translation), unit(np.array(node.rotation)), np.array(node.scale))
        if node.matrix:
            place = decompose(np.array(node.matrix).reshape(4, 4).T)
        fields = {channel: tuple(map(float, values)) for channel, values in zip(CHANNELS, place, strict=True)}
        if not any(fields["rotation"]):
            raise self._storage.damaged(f"the rotation of {quote(name)} is all zeros")
        return self.model.add(name, parent, extras=node.extras if isinstance(node.extras, dict) else {}, **fields)

    def _add_mesh(self, index: int) -> None:
        source, node = self._document.nodes[index], self.model.nodes[self._places[index]]
        if source.mesh is None:
            return
        mesh, what = self._storage.item(self._document.meshes, source.mesh, "mesh"), quote(node.name)
        if source.skin is not None:
            node.skin = self._skin(self._document.skins[source.skin], what)
        key = source.mesh, source.skin, tuple(source.weights or mesh.weights)
        if key not in self._meshes:
            read = (self._surface(primitive, key[2], node.skin, what) for primitive in mesh.primitives)
            self._meshes[key] = [surface for surface in read if surface]
        node.surfaces = list(self._meshes[key])
        copies = self._instances(source.extensions.instances, what) if source.extensions else None
        self._triangles += sum(len(each.triangles) for each in node.surfaces) * (1 if copies is None else len(copies))
        self._check_triangles(self._triangles)
        if copies is not None:
            node.surfaces = [transformed(surface, matrix) for surface in node.surfaces for matrix in copies]

    def _check_triangles(self, count: int) -> None:
        if count > MAX_TRIANGLES:
            hint = "use a simpler model; Blender's Decimate modifier makes one"
            raise ModelError(f"{self._storage.path} has more than {MAX_TRIANGLES:,} triangles", hint)

    def _instances(self, instances: gltf.Instances | None, what: str) -> Floats | None:
        given = {name: instances.attributes.get(name.upper()) for name in CHANNELS} if instances else {}
        arrays = {
            name: self._storage.floats(index, f"the copies of {what}", len(NO_OFFSET[name]))
            for name, index in given.items()
            if index is not None
        }
        if not arrays:
            return None
        if len(counts := set(map(len, arrays.values()))) > 1 or max(counts) > MAX_NODES:
            raise self._storage.damaged(f"the copies of {what} are too many, or their arrays differ in length")
        translation, rotation, scale = (arrays.get(name, np.tile(NO_OFFSET[name], (*counts, 1))) for name in CHANNELS)
        return compose(translation, unit(rotation), scale)

    def _skin(self, skin: gltf.Skin, what: str) -> Skin:
        binds: Floats = np.tile(np.eye(4), (len(skin.joints), 1, 1))
        if skin.inverse_bind_matrices is not None:
            binds = self._storage.floats(skin.inverse_bind_matrices, f"the bind matrices of {what}", 16)
            if len(binds) < len(skin.joints):
                raise self._storage.damaged(f"{what} has {len(skin.joints)} bones but {len(binds)} bind matrices")
            binds = binds[: len(skin.joints)].reshape(-1, 4, 4).swapaxes(1, 2)
        return Skin([self._places[joint] for joint in skin.joints], binds)

    def _surface(
        self, source: gltf.Primitive, shape: tuple[float, ...], skin: Skin | None, what: str
    ) -> Surface | None:
        storage, attributes = self._storage, source.attributes
        if "POSITION" not in attributes or source.mode not in (_TRIANGLES, _STRIP, _FAN):
            message = f"{storage.path}: part of {what} is points or lines, which are left out"
            self._warn(ModelError(message, "give it faces, or export it without loose edges and points"))
            return None
        positions = storage.floats(attributes["POSITION"], f"the positions of {what}", 3)
        surface = Surface(
            positions, self._corners(source, len(positions), what), self._materials.material(source.material)
        )
        if not len(surface.triangles):
            return None
        surface.uvs = self._materials.uvs(source.material, attributes, what)
        if "NORMAL" in attributes:
            surface.normals = storage.floats(attributes["NORMAL"], f"the normals of {what}", 3)
        if "COLOR_0" in attributes:
            colors = storage.floats(attributes["COLOR_0"], f"the colours of {what}", 3, 4).clip(0, 1)
            surface.colors = np.pad(colors, ((0, 0), (0, 4 - colors.shape[1])), constant_values=1)
        self._same_lengths(what, positions, surface.uvs, surface.normals, surface.colors)
        for weight, target in zip(shape, source.targets, strict=False):  # Shape keys stay as they were saved.
            for name, array in (("POSITION", surface.positions), ("NORMAL", surface.normals)):
                if weight and name in target and array is not None:
                    self._same_lengths(what, array, change := storage.floats(target[name], f"the shapes of {what}", 3))
                    array += weight * change
        if surface.normals is not None:
            surface.normals = unit(surface.normals)
        if skin and any(name.startswith(("JOINTS_", "WEIGHTS_")) for name in attributes):
            surface.joints, surface.weights = self._weights(attributes, surface, len(skin.joints), what)
        # Many primitives may share one large array.
        kept, triangles = np.unique(surface.triangles.ravel(), return_inverse=True)
        return surface.of_vertices(kept, triangles)

    def _same_lengths(self, what: str, *arrays: Floats | Ints | None) -> None:
        if len({len(array) for array in arrays if array is not None}) > 1:
            raise self._storage.damaged(f"the arrays of {what} differ in length")

    def _corners(self, source: gltf.Primitive, vertices: int, what: str) -> Ints:
        order: Ints = np.arange(vertices)
        if source.indices is not None:
            order = self._storage.integers(source.indices, f"the indices of {what}", 1).ravel()
            if len(order) and order.max() >= vertices:
                raise self._storage.damaged(f"{what} has {vertices} vertices, and a triangle uses number {order.max()}")
        self._check_triangles(len(order) // 3 if source.mode == _TRIANGLES else len(order) - 2)
        if source.mode == _TRIANGLES:
            if len(order) % 3:
                raise self._storage.damaged(f"{what} has {len(order)} corners, which is no whole number of triangles")
            return order
        at = np.arange(max(len(order) - 2, 0))
        corners = (at + 1, at + 2, at * 0) if source.mode == _FAN else (at, at + 1 + at % 2, at + 2 - at % 2)
        return order[np.stack(corners, axis=1)]

    def _weights(self, attributes: dict[str, int], surface: Surface, bones: int, what: str) -> tuple[Ints, Floats]:
        """Of more than four bones on a vertex, the heaviest four."""
        storage = self._storage
        sets = [n for n in range(4) if not n or f"JOINTS_{n}" in attributes or f"WEIGHTS_{n}" in attributes]
        if any(f"{kind}_{n}" not in attributes for n in sets for kind in ("JOINTS", "WEIGHTS")):
            raise storage.damaged(f"{what} has bones without weights, or weights without bones")
        named = [storage.integers(attributes[f"JOINTS_{n}"], f"the bone numbers of {what}", 4) for n in sets]
        weighed = [storage.floats(attributes[f"WEIGHTS_{n}"], f"the weights of {what}", 4) for n in sets]
        self._same_lengths(what, surface.positions, *named, *weighed)
        joints, weights, used = np.hstack(named), np.hstack(weighed), np.unique(surface.triangles)
        totals = weights.sum(axis=1)

        def first_of(faulty: Ints, fault: str) -> str:
            more = f" and {len(faulty) - 1} more" if len(faulty) > 1 else ""
            return f"{storage.path} has bad weights: vertex {faulty[0]}{more} of {what} {fault}"

        for is_faulty, fault in (
            ((weights < -1e-6).any(axis=1), "has a negative weight"),
            (totals < 1e-6, "has weights that are all zero, so no bone moves it"),
            (((joints >= bones) & (weights > 0)).any(axis=1), f"has weight on a bone beyond the {bones} of its skin"),
        ):
            if len(faulty := np.intersect1d(used, np.flatnonzero(is_faulty))):
                raise ModelError(first_of(faulty, fault), _MEND_WEIGHTS)
        if len(faulty := used[np.abs(totals[used] - 1) > _WEIGHT_SLACK]):
            fault = f"has weights that add up to {totals[faulty[0]]:.3g}; they are scaled to add up to 1"
            self._warn(ModelError(first_of(faulty, fault), _MEND_WEIGHTS))
        heaviest = np.argsort(-weights, axis=1, kind="stable")[:, :4]
        weights = np.take_along_axis(weights, heaviest, axis=1).clip(0)
        joints = np.where(weights > 0, np.take_along_axis(joints, heaviest, axis=1), 0)
        return joints, weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)

    def _clip(self, name: str, animation: gltf.Animation) -> Clip:
        storage, tracks = self._storage, {}
        for channel in animation.channels:
            target = channel.target
            if target.node is not None:
                storage.item(self._document.nodes, target.node, "node")
            if target.node is None or target.path not in CHANNELS or target.node not in self._places:
                continue
            keys, node = storage.item(animation.samplers, channel.sampler, "sampler"), self._places[target.node]
            what = f"{target.path} keys of {quote(self.model.nodes[node].name)} in the clip {quote(name)}"
            times = storage.floats(keys.input, f"the times of the {what}", 1).ravel()
            values = storage.floats(keys.output, f"the {what}", len(NO_OFFSET[target.path]))
            rows = 3 if keys.interpolation == "CUBICSPLINE" else 1
            if not len(times) or len(values) != rows * len(times):
                raise storage.damaged(f"the {what} have {len(times)} times and {len(values)} values")
            if (times[1:] < times[:-1]).any():
                raise storage.damaged(f"the {what} go back in time")
            if target.path == "rotation" and not values[rows // 2 :: rows].any(axis=1).all():
                raise storage.damaged(f"the {what} hold a rotation that is all zeros")
            tracks[node, target.path] = Track(node, target.path, times, values, keys.interpolation)
        if any(channel.target.path not in CHANNELS for channel in animation.channels):
            message = f"{storage.path}: the clip {quote(name)} animates shape keys or materials, which stay still"
            self._warn(ModelError(message, "move, turn or scale bones instead"))
        return Clip(name, list(tracks.values()))


def distinct(names: Iterable[str]) -> list[str]:
    """A name that comes again gets `.2`, `.3` and so on."""
    found: dict[str, int] = {}
    for name in names:
        fresh = name
        while fresh in found:
            found[name] += 1
            fresh = f"{name}.{found[name]}"
        found[fresh] = 1
    return list(found)


def _name(written: str | None, otherwise: str) -> str:
    return "".join(filter(str.isprintable, composed(written or ""))).strip()[:200] or otherwise


def _is_hidden(extensions: gltf.NodeExtensions) -> bool:
    return bool(extensions.visibility and not extensions.visibility.visible)
