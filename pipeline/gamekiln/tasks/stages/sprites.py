"""One entity's sprite, one tileset or one backdrop."""

import os

from gamekiln.assets.art.scenery.backdrop import backdrop_files
from gamekiln.assets.art.scenery.request import SceneryRequest
from gamekiln.assets.art.scenery.tileset import tileset_files
from gamekiln.assets.art.sprites.stage import Look, sprite_files
from gamekiln.graph.model import AiSprite, Entity
from gamekiln.system.files import Outputs
from gamekiln.tasks.generating import generator_runner
from gamekiln.tasks.work import Work, as_assets


def run(work: Work) -> Outputs:
    if not work.part:
        return {}
    given = work.slice()
    if "scenery" in given:
        request = SceneryRequest.model_validate(given["scenery"])
        return as_assets(
            tileset_files(request, work.files) if work.part.startswith("tiles.") else backdrop_files(request)
        )
    entity = Entity.model_validate(given[f"entities.{work.part}"])
    look = Look.model_validate(given["look"])
    if isinstance(entity.sprite, AiSprite):
        _order_picture(work, entity.sprite, look)
    with generator_runner(work) as runner:
        return as_assets(sprite_files(work.part, entity, look, work.files, runner))


def _order_picture(work: Work, request: AiSprite, look: Look) -> None:
    from gamekiln.assets.art.ai.stage import order_picture

    if delivery := order_picture(work.part, request, look, work.files, os.environ):
        if delivery.picture:
            work.save_source(delivery.path, delivery.picture)
        else:
            work.retry = "it has no AI picture yet"
        work.diagnostics += filter(None, [delivery.problem])
        work.notes += filter(None, [delivery.note])
