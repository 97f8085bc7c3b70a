"""One entity's sprite, one tileset, one backdrop, one page of a map's art, or one part of the game's own look."""

import os
from typing import Any

from pydantic import TypeAdapter

from gamekiln.assets.art.emblems.request import EMBLEM_PART, Emblem
from gamekiln.assets.art.scenery.backdrop import backdrop_files
from gamekiln.assets.art.scenery.request import SceneryRequest
from gamekiln.assets.art.scenery.tileset import tileset_files
from gamekiln.assets.art.sprites.stage import Look, sprite_files
from gamekiln.assets.art.ui.skin import SKIN_PART, skin_files
from gamekiln.graph.map_art import Page
from gamekiln.graph.model import AiSprite, Entity
from gamekiln.system.files import Outputs
from gamekiln.tasks.generating import generator_runner
from gamekiln.tasks.work import Work, as_assets


def run(work: Work) -> Outputs:
    if not work.part:
        return {}
    given = work.slice()
    if f"entities.{work.part}" in given:
        sprite = Entity.model_validate(given[f"entities.{work.part}"]).sprite
        if isinstance(sprite, AiSprite):
            _order_picture(work, sprite, Look.model_validate(given["look"]))
    return as_assets(make(work, work.part, given))


def make(work: Work, part: str, given: dict[str, Any]) -> Outputs:
    """The assets that a slice asks for. It orders no picture, and so saves nothing."""
    if part.startswith(SKIN_PART):
        return skin_files(given, work.files)
    if part.startswith(EMBLEM_PART):
        from gamekiln.assets.art.emblems.stage import emblem_files

        return emblem_files(map(Emblem.model_validate, given["pictures"]), work.files)
    if "parallax" in given:  # Of the theme's backdrop, only its colour may show.
        painted = backdrop_files(SceneryRequest.model_validate(given["scenery"]))
        return {name: data for name, data in painted.items() if name.endswith(".json")}
    if part.startswith("map."):
        from gamekiln.assets.maps.art.painting import page_files

        return page_files(TypeAdapter(Page).validate_python(*given.values()), work.files)
    if "scenery" in given:
        request = SceneryRequest.model_validate(given["scenery"])
        return tileset_files(request, work.files) if part.startswith("tiles.") else backdrop_files(request)
    entity, look = Entity.model_validate(given[f"entities.{part}"]), Look.model_validate(given["look"])
    with generator_runner(work) as runner:
        return sprite_files(part, entity, look, work.files, runner)


def _order_picture(work: Work, request: AiSprite, look: Look) -> None:
    from gamekiln.assets.art.ai.stage import order_picture

    if delivery := order_picture(work.part, request, look, work.files, os.environ):
        if delivery.picture:
            work.save_source(delivery.path, delivery.picture)
        else:
            work.retry = "it has no AI picture yet"
        work.diagnostics += filter(None, [delivery.problem])
        work.notes += filter(None, [delivery.note])
