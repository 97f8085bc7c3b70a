"""The parts of an entity's scene that any kit can use: its look, and a node for each component."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from gamekiln.assets.art.sprites.sheet import Sheet, image_path, parse_sheet
from gamekiln.engine import layout
from gamekiln.engine.scene import ROOT, Properties, Resource, Scene
from gamekiln.engine.shape_look import add_shape
from gamekiln.engine.text import Value, construct, string_name, typed, vector
from gamekiln.graph.manifest.spec import ComponentSpec, Manifest
from gamekiln.graph.model import Entity, Game, Placement


class Picture(NamedTuple):
    """A look that some placements have in place of their entity's."""

    key: str
    drawn: Entity
    sheet: Sheet | None


def add_look(scene: Scene, game: Game, name: str, sheet: Sheet | None, look: Picture | None = None) -> None:
    """A node named Visual under the root, with the entity's Sprite or else its Shape."""
    name, entity, sheet = look or (name, game.entities[name], sheet)
    visual = scene.node("Visual", "Node2D", ROOT)
    if sheet:
        sprite: dict[str, Value] = {
            "position": vector(*sheet.offset),
            "scale": vector(sheet.scale, sheet.scale),
            "sprite_frames": scene.load(layout.sprite_frames(name), "SpriteFrames"),
            "animation": string_name("idle"),
            "autoplay": "idle",
        }
        scene.node("Sprite", "AnimatedSprite2D", visual, sprite)
    elif entity.shape.type != "none":
        add_shape(scene, visual, entity, game.settings.pixel_size)


def add_components(scene: Scene, game: Game, name: str, manifest: Manifest) -> None:
    for component, values in game.entities[name].components.items():
        spec = manifest[component]
        changed = {key: value for key, value in values.items() if not _is_default(value, spec.parameters[key].default)}
        script = scene.load(layout.builtin_component(game.kit, spec.file) if spec.builtin else spec.file)
        scene.node(component, "Node", ROOT, {"script": script, **parameters(spec, changed)})


def add_placement(
    scene: Scene, game: Game, placement: Placement, name: str, parent: str, place: Properties, manifest: Manifest
) -> list[str]:
    """An instance of its entity, with `place` saying where. Gives its node if it has parameters of its own."""
    own: dict[str, Value] = {
        "placement_name": placement.name or None,
        "starting_vars": {**game.entities[placement.entity].vars, **placement.vars} if placement.vars else None,
    }
    node = scene.instance(name, layout.entity_scene(placement.look or placement.entity), parent, {**place, **own})
    for component, values in placement.components.items():
        scene.override(component, node, parameters(manifest[component], values))
    return [node] if placement.components else []


def parameters(spec: ComponentSpec, values: Mapping[str, object]) -> dict[str, Value]:
    """The given parameters as node properties, in the order in which the script declares them."""
    return {name: typed(values[name], parameter.type) for name, parameter in spec.parameters.items() if name in values}


def _is_default(value: object, default: object) -> bool:
    if isinstance(value, list | tuple) and isinstance(default, list | tuple):
        return len(value) == len(default) and all(map(_is_default, value, default))
    return value == default


@lru_cache(maxsize=256)
def sprite_frames(name: str, sheet_data: bytes) -> tuple[Sheet, bytes]:
    """The sheet, and its SpriteFrames resource."""
    sheet = parse_sheet(sheet_data)
    resource = Resource()
    atlas = resource.load(layout.asset(image_path(name)))
    width, height = sheet.frame_size

    def frame(column: int, row: int, duration: float) -> Value:
        region = construct("Rect2", (column * width, row * height, width, height))
        return {"duration": duration, "texture": resource.embed("AtlasTexture", {"atlas": atlas, "region": region})}

    animations: list[Value] = []
    for clip_name, clip in sorted(sheet.animations.items()):
        durations = clip.durations or (1.0,) * len(clip.frames)
        frames = [frame(*cell, float(duration)) for cell, duration in zip(clip.frames, durations, strict=True)]
        animations.append(
            {"frames": frames, "loop": clip.loop, "name": string_name(clip_name), "speed": float(clip.fps)}
        )
    return sheet, resource.encode("SpriteFrames", {"animations": animations})
