"""One scene for each entity: its body, its look, and a node for each component."""

from collections.abc import Mapping
from functools import lru_cache

from gamekiln.assets.art.sprites.paths import image_path, sheet_path
from gamekiln.assets.art.sprites.sheet import Sheet, parse_sheet
from gamekiln.engine import layout
from gamekiln.engine.scene import ROOT, Resource, Scene
from gamekiln.engine.shape_look import add_shape
from gamekiln.engine.shapes import polygon
from gamekiln.engine.text import Value, color, construct, points, string_name, typed, vector
from gamekiln.graph.manifest.spec import ComponentSpec, Manifest
from gamekiln.graph.model import Entity, Game
from gamekiln.graph.placing import perch
from gamekiln.system.files import Outputs


def entity_files(game: Game, name: str, assets: Mapping[str, bytes], manifest: Manifest) -> Outputs:
    entity = game.entities[name]
    sheet_data = assets.get(sheet_path(name)) if entity.sprite else None
    sheet, frames = _sprite(name, sheet_data) if sheet_data else (None, b"")
    scene = Scene()
    body: dict[str, Value] = {
        # The player is drawn over other characters, and they over what stands still.
        "z_index": 2 if "PlayerInput" in entity.components else 1 if entity.body == "character" else None,
        "script": scene.load(layout.kit_script("action", "entity")),
        "kind": name,
        "body": entity.body,
        "team": entity.team,
        "shape": entity.shape.type,
        "size": vector(*entity.shape.size),
        "color": color(entity.shape.color),
        "perch": perch(game, name),
        "outline": _outline(entity, sheet),
        "zones": _zones(sheet) if sheet and sheet.zones else None,
    }
    scene.node(name, "Node2D", None, body)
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
    for component, values in entity.components.items():
        spec = manifest[component]
        changed = {key: value for key, value in values.items() if not _is_default(value, spec.parameters[key].default)}
        script = scene.load(layout.builtin_component(spec.file) if spec.builtin else spec.file)
        scene.node(component, "Node", ROOT, {"script": script, **parameters(spec, changed)})
    return {layout.entity_scene(name): scene.encode()} | ({layout.sprite_frames(name): frames} if sheet else {})


def parameters(spec: ComponentSpec, values: Mapping[str, object]) -> dict[str, Value]:
    """The given parameters as node properties, in the order in which the script declares them."""
    return {name: typed(values[name], parameter.type) for name, parameter in spec.parameters.items() if name in values}


def _outline(entity: Entity, sheet: Sheet | None) -> Value:
    """What overlaps are tested against, where the shape's name and size do not say it all."""
    if sheet and entity.traced:
        return points(sheet.outline())
    return points(polygon(entity.shape)) if entity.shape.type == "spikes" else None


def _zones(sheet: Sheet) -> list[Value]:
    return [
        {"factor": float(zone.factor), "name": zone.name, "polygon": points(sheet.placed(zone.polygon))}
        for zone in sheet.zones
    ]


def _is_default(value: object, default: object) -> bool:
    if isinstance(value, list | tuple) and isinstance(default, list | tuple):
        return len(value) == len(default) and all(map(_is_default, value, default))
    return value == default


@lru_cache(maxsize=256)
def _sprite(name: str, sheet_data: bytes) -> tuple[Sheet, bytes]:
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
