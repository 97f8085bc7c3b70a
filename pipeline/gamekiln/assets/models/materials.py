"""A glTF file's materials and textures, reduced to what the engine shows."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gamekiln.assets.art.importers.images import decode_image
from gamekiln.assets.art.png import encode_png
from gamekiln.assets.models import gltf
from gamekiln.assets.models.model import Floats, Material, ModelError, Texture
from gamekiln.assets.models.storage import Storage
from gamekiln.graph.suggest import quote

MAX_TEXTURE_SIDE = 4096
MAX_TEXTURE_PIXELS = 4 * MAX_TEXTURE_SIDE**2
"""In all of one model's textures."""
_NEAREST = 9728
_Mapping = tuple[int, tuple[float, ...]]
"""Which set of texture coordinates, and their offset, rotation and scale."""
_UNMOVED = (0.0, 0.0, 0.0, 1.0, 1.0)


class Materials:
    def __init__(self, storage: Storage, warn: Callable[[ModelError], None]) -> None:
        self._storage, self._warn = storage, warn
        self._read: dict[int | None, tuple[Material, _Mapping | None]] = {None: (Material(), None)}
        self._images: dict[int, bytes] = {}
        self._pixels = 0

    def material(self, index: int | None) -> Material:
        if index is not None and index not in self._read:
            self._read[index] = self._material(index)
        return self._read[index][0]

    def uvs(self, index: int | None, attributes: dict[str, int], what: str) -> Floats | None:
        """The coordinates that the material's textures use, with their transform worked in."""
        self.material(index)
        if (mapping := self._read[index][1]) is None:
            return None
        if (accessor := attributes.get(f"TEXCOORD_{mapping[0]}")) is None:
            message = f"{self._storage.path}: {what} has a texture but no texture coordinates, so it is one colour"
            self._warn(ModelError(message, "unwrap it, and export it with its UVs"))
            return None
        x, y, angle, width, height = mapping[1]
        u, v = (self._storage.floats(accessor, f"the texture coordinates of {what}", 2) * (width, height)).T
        sine, cosine = math.sin(angle), math.cos(angle)
        return np.stack([cosine * u + sine * v + x, cosine * v - sine * u + y], axis=1)

    def _material(self, index: int) -> tuple[Material, _Mapping | None]:
        source = self._storage.item(self._storage.document.materials, index, "material")
        pbr, more = source.pbr_metallic_roughness or gltf.MetalRough(), source.extensions or gltf.MaterialExtensions()
        color, color_texture = pbr.base_color_factor, pbr.base_color_texture
        metallic, roughness, alpha = pbr.metallic_factor, pbr.roughness_factor, source.alpha_mode
        if more.gloss:
            color, color_texture = more.gloss.diffuse_factor, more.gloss.diffuse_texture
            metallic, roughness = 0.0, 1 - more.gloss.glossiness_factor
        if more.transmission and more.transmission.transmission_factor > 0:
            color, alpha = (*color[:3], color[3] * (1 - 0.7 * _share(more.transmission.transmission_factor))), "BLEND"
        strength = more.strength.emissive_strength if more.strength else 1.0
        material = Material(
            name=source.name or f"material_{index}",
            color=tuple(map(_share, color)),
            metallic=_share(metallic),
            roughness=_share(roughness),
            emissive=tuple(_share(part) * min(max(strength, 0.0), 1000.0) for part in source.emissive_factor),
            alpha=alpha,
            cutoff=_share(source.alpha_cutoff),
            double_sided=source.double_sided,
            unlit=more.unlit is not None,
        )
        uses = (color_texture, source.emissive_texture, source.normal_texture, pbr.metallic_roughness_texture)
        mapping = next((_mapping(use) for use in uses if use), None)
        if any(use and _mapping(use) != mapping for use in uses):
            message = f"{self._storage.path}: the textures of {quote(material.name)} are not all mapped alike"
            self._warn(ModelError(message + ", so only those like the first are shown", "give them one UV map"))
        base, glow, normal, metal = (self._texture(use) if use and _mapping(use) == mapping else None for use in uses)
        return replace(
            material, texture=base, emissive_texture=glow, normal_texture=normal, metal_texture=metal
        ), mapping

    def _texture(self, use: gltf.TextureUse) -> Texture:
        storage = self._storage
        texture = storage.item(storage.document.textures, use.index, "texture")
        source = texture.source
        if source is None and texture.extensions and texture.extensions.webp:
            source = texture.extensions.webp.source
        if source is None:
            hint = "export it again with PNG or JPEG textures"
            raise ModelError(f"{storage.path}: texture {use.index} has no picture that Gamekiln can read", hint)
        if source not in self._images:
            self._images[source] = self._image(source)
        sampler = gltf.Sampler()
        if texture.sampler is not None:
            sampler = storage.item(storage.document.samplers, texture.sampler, "sampler")
        return Texture(self._images[source], sampler.mag_filter == _NEAREST, (sampler.wrap_s, sampler.wrap_t))

    def _image(self, index: int) -> bytes:
        storage = self._storage
        image = storage.item(storage.document.images, index, "image")
        if image.buffer_view is not None:
            data, name = storage.view(image.buffer_view), f"the texture {image.name or index} in {storage.path}"
        elif image.uri:
            data, name = storage.fetch(image.uri, "texture")
        else:
            raise storage.damaged(f"image {index} is neither inside it nor in a file that it names")
        pixels = decode_image(data, name)
        height, width = pixels.shape[:2]
        self._pixels += width * height
        if max(width, height) > MAX_TEXTURE_SIDE or self._pixels > MAX_TEXTURE_PIXELS:
            hint = f"a model may have four textures of {MAX_TEXTURE_SIDE}x{MAX_TEXTURE_SIDE}, or more smaller ones"
            raise ModelError(f"{name}, of {width}x{height} pixels, is over the limit", hint)
        return data if data.startswith((b"\x89PNG", b"\xff\xd8")) else encode_png(pixels)


def _mapping(use: gltf.TextureUse) -> _Mapping:
    if not (moved := use.extensions.transform if use.extensions else None):
        return use.tex_coord, _UNMOVED
    return use.tex_coord if moved.tex_coord is None else moved.tex_coord, (*moved.offset, moved.rotation, *moved.scale)


def _share(value: float) -> float:
    return min(max(float(value), 0.0), 1.0)
