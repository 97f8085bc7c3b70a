"""A short headless run."""

from gamekiln.engine.smoke import smoke
from gamekiln.system.files import Outputs
from gamekiln.tasks.packs import game_pack
from gamekiln.tasks.tools import godot_for
from gamekiln.tasks.work import Work


def run(work: Work) -> Outputs:
    # The graph only places what the run finds; the project is what runs.
    game, godot = work.game(as_input=False), godot_for(work)
    work.diagnostics += smoke(godot, game_pack(work), game, work.cancelled)
    return {}
