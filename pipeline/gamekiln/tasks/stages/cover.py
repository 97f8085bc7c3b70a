"""A picture of the game's first screen, for the gallery and the studio."""

import io

from gamekiln.kits.registry import kit_of
from gamekiln.system.files import Outputs
from gamekiln.tasks.work import Work


def run(work: Work) -> Outputs:
    game, buffer = work.game(), io.BytesIO()
    kit_of(game).scenes().cover(game, work.assets()).save(buffer, "PNG")
    return {"cover.png": buffer.getvalue()}
