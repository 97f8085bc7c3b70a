"""The action kit's scenes: bodies with components, placed among tiles."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from gamekiln.assets.art.sprites.sheet import Sheet
from gamekiln.engine import layout
from gamekiln.engine.entities import Picture, add_components, add_look, add_placement
from gamekiln.engine.kit import COVER, Scenes
from gamekiln.engine.levels import add_tile_layers, start_level
from gamekiln.engine.scene import ROOT, Scene
from gamekiln.engine.shapes import polygon
from gamekiln.engine.text import Value, color, construct, points, vector
from gamekiln.graph.hud import Menu
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import PLAIN_TERRAIN, Action, Controls, Entity, Game, Level, Shape, Sound, TerrainKind
from gamekiln.graph.placing import anchor, position

if TYPE_CHECKING:
    from PIL.Image import Image


class ActionScenes(Scenes):
    def entity(
        self, game: Game, name: str, sheet: Sheet | None, manifest: Manifest, look: Picture | None = None
    ) -> bytes:
        entity, scene = game.entities[name], Scene()
        body: dict[str, Value] = {
            # The player is drawn over other characters, and they over what stands still.
            "z_index": 2 if name in game.players else 1 if entity.body == "character" else None,
            "script": scene.load(layout.kit_script(game.kit, "entity")),
            "kind": name,
            "body": entity.body,
            "team": entity.team,
            "shape": entity.shape.type,
            "size": vector(*entity.shape.size),
            "color": color((look.drawn if look else entity).shape.color),
            "anchor": anchor(game, name),
            "outline": _outline(entity, sheet),
            "zones": _zones(sheet) if sheet and sheet.zones else None,
            "starting_vars": entity.vars or None,
        }
        scene.node(name, "Node2D", None, body)
        add_look(scene, game, name, sheet, look)
        add_components(scene, game, name, manifest)
        return scene.encode()

    def level(self, game: Game, level: Level, assets: Mapping[str, bytes], manifest: Manifest) -> bytes:
        size = construct("Vector2i", (len(level.rows[0]), len(level.rows)))
        joins = [edge.model_dump() for edge in level.edges]
        own: dict[str, Value] = {"size": size, "cells": _cells(game, level), "joins": joins or None}
        scene = start_level(game, level, assets, layout.kit_script(game.kit, "level"), own)
        add_tile_layers(scene, game, level, assets)
        return scene.encode(editable=_add_placements(scene, game, level, manifest))

    def level_view(self, game: Game, level: Level) -> Game:
        # Anchors are left out, so every placement stands on its cell's floor. Stored replays were won that way.
        placed = {placement.entity for placement in level.placements}
        entities = {
            name: Entity(
                body=entity.body,
                shape=Shape(size=entity.shape.size) if name in placed else Shape(),
                components={component: {} for component in entity.components},
                tags=entity.tags if level.rules else (),
                vars=entity.vars,
            )
            for name, entity in game.entities.items()
            if name in placed or level.rules
        }
        # Rules may name any entity, placement, level, table, menu or sound.
        others = [
            Level(name=each.name, named=each.named) for each in game.levels if level.rules and each.name != level.name
        ]
        return Game(
            name="",
            kit=game.kit,
            genre=game.genre,
            side_view=game.side_view,
            settings=game.settings.model_copy(update={"lives": 1, "gravity": 0, "difficulty": 1, "juice": "none"}),
            controls=Controls(actions=tuple(Action(name=each.name) for each in game.controls.actions if level.rules)),
            entities=entities,
            terrain=game.terrain,
            levels=(level, *others),
            tables=game.tables if level.rules else {},
            menus=dict.fromkeys(game.menus if level.rules else (), Menu()),
            sounds={name: Sound() for name in game.sounds if level.rules},
        )

    def own(self, game: Game) -> Mapping[str, Value]:
        rows = {character: _row(kind) for character, kind in game.terrain.items()}
        return game.own | ({"terrain": rows} if game.terrain != PLAIN_TERRAIN else {})

    def cover(self, game: Game, assets: Mapping[str, bytes]) -> "Image":
        from gamekiln.assets.art.scenery.picture import draw_level

        level, tile, (width, height) = game.levels[0], game.settings.tile_size, COVER[2:]
        x, y = next(position(game, placement) for placement in level.placements if placement.entity == game.player)
        left = max(0, min(int(x) - width // 3, len(level.rows[0]) * tile - width))
        top = min(max(0, int(y) - height * 2 // 3), len(level.rows) * tile - height)
        return draw_level(game, level, assets, view=(left // 2 * 2, top // 2 * 2, width, height))


def _cells(game: Game, level: Level) -> Value:
    """With only the first three kinds the Terrain layer says it all, and may be edited in Godot."""
    return "".join(level.rows).encode() if game.terrain != PLAIN_TERRAIN else None


def _row(kind: TerrainKind) -> Value:
    return {key: vector(*value) if key in ("slope", "push") else value for key, value in kind.played().items()}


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


def _add_placements(scene: Scene, game: Game, level: Level, manifest: Manifest) -> list[str]:
    """Returns the nodes that have parameters of their own."""
    parent = scene.node("Entities", "Node2D", ROOT)
    customised: list[str] = []
    taken: Counter[str] = Counter()
    for placement in level.placements:
        # The name identifies a placement from one build to the next, so that `watch` can keep its state.
        name = f"{placement.entity}_{placement.column}_{placement.row}"
        taken[name] += 1
        name += f"-{taken[name]}" if taken[name] > 1 else ""
        place: dict[str, Value] = {"position": vector(*position(game, placement))}
        customised += add_placement(scene, game, placement, name, parent, place, manifest)
    return customised
