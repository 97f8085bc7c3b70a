"""In a puzzle, all that is drawn on the floor should matter."""

import json
from collections.abc import Mapping

from gamekiln.assets.art.scenery.formats import tileset_path
from gamekiln.assets.art.scenery.request import scenery_request
from gamekiln.graph.model import Game, Level


def with_plain_floor(game: Game, level: Level, assets: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """Without the theme's patches, which look like ice, water or holes."""
    path = tileset_path(scenery_request(game, level).key)
    if path not in assets:
        return assets
    return {**assets, path: json.dumps(json.loads(assets[path]) | {"patch_cover": 0}).encode()}
