"""Paints the meshes that a view's sketcher lists, for the HUD to be painted over. It knows of no game."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image

from gamekiln.assets.models.model import Floats, Material, Surface, Texture, linear
from gamekiln.assets.models.posing import transformed
from gamekiln.assets.models.render import Eye, Lamp, Sky, render

_WHOLE = ("joints", "triangles")


class ScenePainter:
    def __init__(self) -> None:
        self._told: dict[int, Any] = {}
        self._surfaces: dict[int, list[Surface]] = {}
        self._materials: dict[int, Material] = {}

    def learn(self, meshes: Mapping[str, Any]) -> None:
        """Meshes, materials and their pictures, by the numbers that scenes know them by."""
        self._told |= {int(number): each for number, each in meshes.items()}

    def paint(self, scene: Mapping[str, Any], size: tuple[int, int], samples: int) -> Image.Image:
        camera, place = scene["camera"], np.array(scene["camera"]["place"])
        eye = Eye(place[:, 3], place[:, 3] - place[:, 2], camera["fov"], up=place[:, 1], near=camera["near"])
        surfaces = [surface for thing in scene["things"] for surface in self._placed(thing)]
        lamps = [Lamp(**each) for each in scene["lamps"]]
        return Image.fromarray(render(surfaces, eye, size, _sky(scene["sky"]), lamps, samples)).convert("RGB")

    def _placed(self, thing: Mapping[str, Any]) -> Iterator[Surface]:
        if thing["mesh"] not in self._surfaces:
            self._surfaces[thing["mesh"]] = [_surface(arrays) for arrays in self._told[thing["mesh"]]]
        place = _matrices([thing["place"]])
        for surface, material in zip(self._surfaces[thing["mesh"]], thing["materials"], strict=True):
            matrices = place
            if thing["bones"] and surface.joints is not None and surface.weights is not None:
                bones = place @ _matrices(thing["bones"])
                matrices = (bones[surface.joints] * surface.weights[:, :, None, None]).sum(axis=1)
            yield replace(transformed(surface, matrices), material=self._material(material))

    def _material(self, number: int) -> Material:
        if number not in self._materials:
            look = self._told[number]
            picture = None if look.get("picture") is None else base64.b64decode(self._told[look["picture"]])
            self._materials[number] = Material(
                color=tuple(look["color"]),
                emissive=tuple(look["glow"]),
                metallic=look.get("metal", 0),
                alpha="BLEND" if look["blend"] else "MASK" if look.get("cutoff") else "OPAQUE",
                cutoff=look.get("cutoff", 0),
                double_sided=look["two_sided"],
                unlit=look["unlit"],
                texture=Texture(picture) if picture else None,
            )
        return self._materials[number]


def _surface(arrays: Mapping[str, str]) -> Surface:
    read: dict[str, Any] = {
        kind: np.frombuffer(base64.b64decode(data), "<i4" if kind in _WHOLE else "<f4") for kind, data in arrays.items()
    }
    count = len(read["positions"]) // 3
    # The engine's triangles go round the other way.
    triangles = read.pop("triangles", np.arange(count)).reshape(-1, 3)[:, ::-1]
    return Surface(triangles=triangles, **{kind: values.reshape(count, -1) for kind, values in read.items()})


def _matrices(rows: Sequence[Any]) -> Floats:
    return np.array([[*each, (0, 0, 0, 1)] for each in rows], float)


def _sky(sky: Mapping[str, Any]) -> Sky:
    def color(part: str, energy: float = 1) -> tuple[float, ...]:
        return tuple(energy * each for each in linear(sky[part])[:3])

    sunlight, ambient = color("sunlight", sky["sun_energy"]), color("ambient", sky["ambient_energy"])
    return Sky(color("top"), color("horizon"), color("ground"), sky["sun"], sunlight, ambient, sky["fog"])
