"""What validation needs to know of a model. It is remembered, so that a save does not read every model again."""

import json
from typing import Any

from gamekiln.assets.models.request import ModelRequest
from gamekiln.assets.models.scripts import run_generator
from gamekiln.generators.inputs import script_files
from gamekiln.generators.results import Result
from gamekiln.generators.runner import Runner
from gamekiln.graph.model import Generator
from gamekiln.system.files import Files, digest

_ONLY_LOOKS = (".png", ".jpg", ".jpeg", ".webp", ".bake.json")
"""The options stand for the last of these."""


class Facts(Result):
    size: tuple[float, float, float]
    faces_back: bool
    clips: tuple[str, ...]
    """Those that the game may play."""
    left_out: tuple[str, ...]
    """Those of the file that its author's list leaves out."""
    layers: tuple[str, ...] | None
    zones: tuple[str, ...] | None
    """These two are None if a generator was not run."""
    plays_as: str
    """A digest of all its sources that can change where a shot lands."""
    doubts: tuple[tuple[str, str], ...]
    generator: Generator | None
    body: dict[str, Any]
    has_zones: bool
    """By bone name, from its author."""
    seen: dict[str, str]
    """What was read to learn all this."""


def model_facts(request: ModelRequest, files: Files, runner: Runner, run_generators: bool) -> Facts:
    key = digest(request.model_dump_json().encode())
    facts = runner.recall(key, Facts, lambda known: files.still_holds(known.seen), lambda: _examine(request, files))
    if not facts.generator:
        return facts
    if not run_generators:
        script_files(facts.generator.script, files)
        return facts.model_copy(update={"layers": None, "zones": None})
    result = run_generator(facts.generator, facts.body, files, runner, facts.has_zones)
    added = result.model_dump_json(exclude={"zones": {"__all__": {"origin"}}, "layers": {"__all__": {"origin"}}})
    found = {
        "layers": tuple(layer.name for layer in result.layers),
        "zones": result.zones[0].names if result.zones else facts.zones,
        "plays_as": digest((facts.plays_as + added).encode())[:16],
    }
    return facts.model_copy(update=found)


def _examine(request: ModelRequest, files: Files) -> Facts:
    from gamekiln.assets.models.additions import body_of
    from gamekiln.assets.models.bake import Opened

    doubts: list[tuple[str, str]] = []
    with files.noting() as apart:
        opened = Opened(request, apart, lambda doubt: doubts.append((doubt.message, doubt.hint)))
    options = opened.settings.options
    read = {asked: found for asked, found in apart.seen.items() if asked.startswith("file:")}
    shape = [found for asked, found in read.items() if not asked.lower().endswith(_ONLY_LOOKS)]
    played = [request.kind, shape, options.model_dump(mode="json", exclude={"generator"})]
    return Facts(
        size=opened.stance.size,
        faces_back=opened.stance.faces_back,
        clips=tuple(opened.clips),
        left_out=tuple(name for name in opened.all_clips if name not in opened.clips),
        layers=(),
        zones=tuple(opened.zones[0]),
        plays_as=digest(json.dumps(played).encode())[:16],
        doubts=tuple(doubts),
        generator=options.generator,
        body=body_of(opened.rig, opened.all_clips) if options.generator else {},
        has_zones=bool(options.zones),
        seen=apart.seen,
    )
