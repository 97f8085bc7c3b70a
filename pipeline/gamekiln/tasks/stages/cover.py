"""A picture of the game's first screen, for the gallery and the studio."""

import io

from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.graph.placing import position
from gamekiln.system.files import Outputs
from gamekiln.tasks.work import Work

_WIDTH, _HEIGHT = 640, 360


def run(work: Work) -> Outputs:
    game = work.game()
    level, tile = game.levels[0], game.settings.tile_size
    x, y = next(position(game, placement) for placement in level.placements if placement.entity == game.player)
    left = max(0, min(int(x) - _WIDTH // 3, len(level.rows[0]) * tile - _WIDTH))
    top = min(max(0, int(y) - _HEIGHT * 2 // 3), len(level.rows) * tile - _HEIGHT)
    buffer = io.BytesIO()
    draw_level(game, level, work.assets(), view=(left // 2 * 2, top // 2 * 2, _WIDTH, _HEIGHT)).save(buffer, "PNG")
    return {"cover.png": buffer.getvalue()}
