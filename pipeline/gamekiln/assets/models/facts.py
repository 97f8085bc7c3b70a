"""What validation needs to know of a model. A process remembers it, so that a save does not read every model again."""

import json
import threading
from typing import Any, NamedTuple

from gamekiln.assets.models.additions import Generate, body_of, run_generator
from gamekiln.assets.models.bake import Opened
from gamekiln.assets.models.request import ModelRequest
from gamekiln.generators.inputs import script_files
from gamekiln.graph.model import Generator
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, digest

_REMEMBERED = 256
_PICTURES = (".png", ".jpg", ".jpeg", ".webp")


class Facts(NamedTuple):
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
    generator: Generator | None
    doubts: tuple[GamekilnError, ...]


class _Known(NamedTuple):
    facts: Facts
    body: dict[str, Any]
    has_zones: bool
    seen: dict[str, str]


_memory: dict[tuple[str, str], _Known] = {}
_memory_lock = threading.Lock()


def model_facts(request: ModelRequest, files: Files, generate: Generate | None) -> Facts:
    key = str(files.root), request.model_dump_json()
    known = _memory.get(key)
    if known is None or not files.still_holds(known.seen):
        with files.noting() as apart:
            known = _examine(request, apart)
    with _memory_lock:
        _memory.pop(key, None)
        _memory[key] = known
        if len(_memory) > _REMEMBERED:
            del _memory[next(iter(_memory))]
    facts = known.facts
    if not facts.generator:
        return facts
    if generate is None:
        script_files(facts.generator.script, files)
        return facts._replace(layers=None, zones=None)
    result = run_generator(facts.generator, known.body, files, generate, known.has_zones)
    added = result.model_dump_json(exclude={"zones": {"__all__": {"origin"}}, "layers": {"__all__": {"origin"}}})
    return facts._replace(
        layers=tuple(layer.name for layer in result.layers),
        zones=result.zones[0].names if result.zones else facts.zones,
        plays_as=digest((facts.plays_as + added).encode())[:16],
    )


def _examine(request: ModelRequest, files: Files) -> _Known:
    doubts: list[GamekilnError] = []
    opened = Opened(request, files, doubts.append)
    options, stance = opened.settings.options, opened.stance
    read = [found for asked, found in files.seen.items() if asked.startswith("file:") and not _is_looks(asked)]
    shape = [request.kind, read, options.model_dump(mode="json", exclude={"generator"})]
    facts = Facts(
        size=stance.size,
        faces_back=stance.faces_back,
        clips=tuple(opened.clips),
        left_out=tuple(name for name in opened.all_clips if name not in opened.clips),
        layers=(),
        zones=tuple(opened.zones[0]),
        plays_as=digest(json.dumps(shape).encode())[:16],
        generator=options.generator,
        doubts=tuple(doubts),
    )
    body = body_of(opened.rig, opened.all_clips) if options.generator else {}
    return _Known(facts, body, bool(options.zones), dict(files.seen))


def _is_looks(question: str) -> bool:
    """A texture; or the .bake.json, for which the options in it stand."""
    return question.lower().endswith((*_PICTURES, ".bake.json"))
