"""A model as a GLB file. The same model always gives the same bytes."""

import json
import struct
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gamekiln.assets.models.model import CHANNELS, NO_OFFSET, Clip, Floats, Material, Model, Node, Surface, Texture
from gamekiln.assets.models.posing import flat_shaded

_COMPONENTS = {"<u1": 5121, "<u2": 5123, "<u4": 5125, "<f4": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_VERTICES, _INDICES = 34962, 34963
_NEAREST, _LINEAR, _NEAREST_MIPMAPS, _LINEAR_MIPMAPS = 9728, 9729, 9984, 9987


def write_glb(model: Model) -> bytes:
    """glTF has no additive clips, so those are left out."""
    writer = _Writer()
    for index, node in enumerate(model.nodes):
        writer.node(node)
        if node.parent >= 0:
            writer.lists["nodes"][node.parent].setdefault("children", []).append(index)
    for clip in model.clips:
        if clip.tracks and not clip.additive:
            writer.clip(clip)
    roots = [index for index, node in enumerate(model.nodes) if node.parent < 0]
    document: dict[str, Any] = {"asset": {"version": "2.0", "generator": "Gamekiln"}, "scene": 0}
    document |= {"scenes": [{"nodes": roots} if roots else {}], **writer.lists}
    if writer.binary:
        document["buffers"] = [{"byteLength": len(writer.binary)}]
    if writer.extensions:
        document["extensionsUsed"] = sorted(writer.extensions)
    return container(document, bytes(writer.binary))


def container(document: dict[str, Any], binary: bytes) -> bytes:
    text = json.dumps(document, separators=(",", ":")).encode()
    chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", binary + bytes(-len(binary) % 4))]
    body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks if data)
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


class _Writer:
    def __init__(self) -> None:
        self.lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.binary = bytearray()
        self.extensions: set[str] = set()
        self._written: dict[Material | Texture, int] = {}

    def node(self, node: Node) -> None:
        entry: dict[str, Any] = {"name": node.name}
        for channel in CHANNELS:
            if (values := _numbers(getattr(node, channel))) != list(NO_OFFSET[channel]):
                entry[channel] = values
        if primitives := [self._primitive(surface) for surface in node.surfaces if len(surface.triangles)]:
            entry["mesh"] = self._add("meshes", {"name": node.name, "primitives": primitives})
            if node.skin:
                binds = self._accessor(np.swapaxes(node.skin.inverse_binds, 1, 2).reshape(-1, 16))
                entry["skin"] = self._add("skins", {"joints": node.skin.joints, "inverseBindMatrices": binds})
        self._add("nodes", entry | ({"extras": node.extras} if node.extras else {}))

    def clip(self, clip: Clip) -> None:
        samplers, channels = [], []
        for index, track in enumerate(clip.tracks):
            times, values = self._accessor(track.times, bounded=True), self._accessor(track.values)
            samplers.append({"input": times, "output": values, "interpolation": track.interpolation})
            channels.append({"sampler": index, "target": {"node": track.node, "path": track.channel}})
        self._add("animations", {"name": clip.name, "samplers": samplers, "channels": channels})

    def _primitive(self, surface: Surface) -> dict[str, Any]:
        surface = flat_shaded(surface) if surface.normals is None else surface
        attributes = {"POSITION": self._accessor(surface.positions, target=_VERTICES, bounded=True)}
        for name, values in (("NORMAL", surface.normals), ("TEXCOORD_0", surface.uvs)):
            if values is not None:
                attributes[name] = self._accessor(values, target=_VERTICES)
        if surface.colors is not None:
            opaque = np.pad(surface.colors, ((0, 0), (0, 4 - surface.colors.shape[1])), constant_values=1)
            attributes["COLOR_0"] = self._shares(opaque, "<u2")
        if surface.joints is not None and surface.weights is not None:
            is_rigid = np.isin(surface.weights, (0, 1)).all()
            weights = (
                self._shares(surface.weights, "<u1") if is_rigid else self._accessor(surface.weights, target=_VERTICES)
            )
            joints = self._accessor(surface.joints, "<u1" if surface.joints.max() < 256 else "<u2", _VERTICES)
            attributes |= {"JOINTS_0": joints, "WEIGHTS_0": weights}
        width = "<u2" if len(surface.positions) < 0xFFFF else "<u4"
        indices = self._accessor(surface.triangles.ravel(), width, _INDICES)
        return {"attributes": attributes, "indices": indices, "material": self._material(surface.material)}

    def _material(self, material: Material) -> int:
        if material in self._written:
            return self._written[material]
        pbr: dict[str, Any] = {"baseColorFactor": _numbers((*material.color, 1.0)[:4])}
        pbr |= {"metallicFactor": float(material.metallic), "roughnessFactor": float(material.roughness)}
        entry: dict[str, Any] = {"name": material.name, "pbrMetallicRoughness": pbr}
        entry |= {"alphaMode": material.alpha, "doubleSided": material.double_sided}
        extensions: dict[str, Any] = {"KHR_materials_unlit": {}} if material.unlit else {}
        if material.alpha == "MASK":
            entry["alphaCutoff"] = material.cutoff
        if strength := float(max(material.emissive[:3])):
            entry["emissiveFactor"] = _numbers(np.array(material.emissive[:3]) / max(strength, 1.0))
            extensions |= {"KHR_materials_emissive_strength": {"emissiveStrength": strength}} if strength > 1 else {}
        for owner, key, texture in (
            (pbr, "baseColorTexture", material.texture),
            (pbr, "metallicRoughnessTexture", material.metal_texture),
            (entry, "emissiveTexture", material.emissive_texture),
            (entry, "normalTexture", material.normal_texture),
        ):
            if texture:
                owner[key] = {"index": self._texture(texture)}
        self.extensions |= extensions.keys()
        self._written[material] = self._add("materials", entry | ({"extensions": extensions} if extensions else {}))
        return self._written[material]

    def _texture(self, texture: Texture) -> int:
        if texture not in self._written:
            kind = "image/png" if texture.data.startswith(b"\x89PNG") else "image/jpeg"
            image = self._add("images", {"bufferView": self._view(texture.data), "mimeType": kind})
            near, far = (_NEAREST, _NEAREST_MIPMAPS) if texture.nearest else (_LINEAR, _LINEAR_MIPMAPS)
            sampler = {"magFilter": near, "minFilter": far, "wrapS": texture.wrap[0], "wrapT": texture.wrap[1]}
            self._written[texture] = self._add("textures", {"source": image, "sampler": self._add("samplers", sampler)})
        return self._written[texture]

    def _accessor(self, values: ArrayLike, kind: str = "<f4", target: int = 0, bounded: bool = False) -> int:
        array = np.asarray(values).astype(kind)
        array = array.reshape(len(array), -1)
        entry: dict[str, Any] = {"bufferView": self._view(array.tobytes(), target), "componentType": _COMPONENTS[kind]}
        entry |= {"count": len(array), "type": _TYPES[array.shape[1]]}
        if bounded:
            entry |= {"min": array.min(axis=0).tolist(), "max": array.max(axis=0).tolist()}
        return self._add("accessors", entry)

    def _shares(self, values: Floats, kind: str) -> int:
        """Numbers from 0 to 1, stored as whole ones."""
        index = self._accessor(np.rint(values.clip(0, 1) * np.iinfo(kind).max), kind, _VERTICES)
        self.lists["accessors"][index]["normalized"] = True
        return index

    def _view(self, data: bytes, target: int = 0) -> int:
        entry = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)}
        self.binary += data + bytes(-len(data) % 4)
        return self._add("bufferViews", entry | ({"target": target} if target else {}))

    def _add(self, kind: str, entry: dict[str, Any]) -> int:
        self.lists[kind].append(entry)
        return len(self.lists[kind]) - 1


def _numbers(values: ArrayLike) -> list[float]:
    return [round(float(value), 9) + 0.0 for value in np.asarray(values)]
