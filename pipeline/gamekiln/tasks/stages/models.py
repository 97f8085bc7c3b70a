"""One model: its mesh as the game draws it, and its skeleton, clips and hit mesh."""

from typing import Any

from gamekiln.graph.diagnostics import warning
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs
from gamekiln.tasks.generating import generator_runner
from gamekiln.tasks.work import Work, as_assets


def run(work: Work) -> Outputs:
    return as_assets(make(work, work.part, work.slice())) if work.part else {}


def make(work: Work, part: str, given: dict[str, Any]) -> Outputs:
    """The assets that a slice asks for."""
    from gamekiln.assets.models.bake import Opened, bake
    from gamekiln.assets.models.request import ModelRequest

    doubts: list[GamekilnError] = []
    opened = Opened(ModelRequest.model_validate(given["model"]), work.files, doubts.append)
    doubts.clear()  # Validation has come this far too, and said these.
    with generator_runner(work) as runner:
        baked = bake(opened, work.files, runner)
    work.diagnostics += [warning("W_ASSET", "", doubt.message, doubt.hint) for doubt in doubts]
    return baked.files(part)
