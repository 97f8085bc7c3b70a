"""The sources -> the resolved graph, and each later task's slice of it."""

import json
from typing import Any

from gamekiln.design.origin import ASSEMBLED, GRAPH, traced
from gamekiln.generators.runner import Runner
from gamekiln.graph.model import Validation
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs, digest
from gamekiln.tasks.folder import GENERATED, PLAN, SLICES, GameFolder, Plan
from gamekiln.tasks.generating import generator_runner
from gamekiln.tasks.slices import cut
from gamekiln.tasks.work import Work
from gamekiln.validation.validate import validate


def run(work: Work, run_generators: bool = True) -> Outputs:
    with generator_runner(work) as runner:
        result = validate_sources(work, runner, run_generators=run_generators)
    work.diagnostics += result.diagnostics
    if result.game is None or any(found.severity == "error" for found in result.diagnostics):
        return {}
    slices = cut(result.game, work.files)
    plan = {stage: {part: digest(_json(value)) for part, value in parts.items()} for stage, parts in slices.items()}
    outputs = {"graph.json": result.game.canonical_json(), PLAN: _json(plan), SLICES: _json(slices)}
    return outputs | ({GENERATED: generated} if (generated := runner.saved()) else {})


def read_sources(work: Work) -> None:
    with generator_runner(work) as runner:
        validate_sources(work, runner, audited=False)


def validate_sources(work: Work, runner: Runner, *, run_generators: bool = True, **options: Any) -> Validation:
    """`tune` and `review` come through here too, with more of `validate`'s options."""
    assembled = designed_graph(work)
    if assembled is None and work.files.kind(GRAPH) != "file":
        raise GamekilnError(
            "this folder has no graph.json, prompt.txt or games/",
            "write one of them, or start from an example: gamekiln new DIR --example NAME",
        )
    source = GRAPH if assembled is None else ASSEMBLED
    result = validate(work.files, source, run_generators=run_generators, graph_text=assembled, runner=runner, **options)
    work.depend_on(f"library:components:{result.game.kit}" if result.game else "library:kits")
    return result._replace(diagnostics=traced(work.files, result.diagnostics))


def designed_graph(work: Work) -> bytes | None:
    """The brief's graph, fitted around the user's own levels. None for a hand-written game."""
    if (assembled := work.built(ASSEMBLED)) is None:
        return None
    from gamekiln.design.owned import fitted_text, overrides_in

    return fitted_text(assembled, overrides_in(work.files))


def preview(folder: GameFolder) -> tuple[Plan, dict[str, Any]] | None:
    """What `run` would write now, if that can be told without running any of the game's code."""
    try:
        outputs = run(Work(folder, "validate"), run_generators=False)
    except GamekilnError:
        return None
    return (json.loads(outputs[PLAN]), json.loads(outputs[SLICES])) if outputs else None


def _json(value: Any) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()
