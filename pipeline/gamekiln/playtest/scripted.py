"""Plays given input on a game's pack, and tells how it went: for `gamekiln run`, for checks and for agents."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from gamekiln.engine.addon import NOT_CODE
from gamekiln.engine.log import has_problems
from gamekiln.engine.pack import read_pack
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.model import Game
from gamekiln.playtest.engine_run import PATIENCE, Cancelled, cores
from gamekiln.playtest.replay import Carried, Replay, Segment
from gamekiln.playtest.run_server import Served, dismiss_engines, give_back, own_scripts, stand_by, take
from gamekiln.playtest.words import Inputs, cut_inputs
from gamekiln.system.errors import GamekilnError

__all__ = ["Probe", "Result", "Script", "Visit", "dismiss_engines", "is_reusable", "run_script"]

_OUTLIVES_A_RUN = re.compile(
    rb"""\bstatic\s+var\b|\b(_static_init|set_meta|set_script|take_over_path|load|preload
    |get_tree|get_window|get_viewport|get_script|instance_from_id
    |Engine|OS|Input|InputMap|ProjectSettings|FileAccess|DirAccess|ConfigFile|Resource(Loader|Saver)|Thread
    |WorkerThreadPool|Expression|ClassDB|\w+Server\w*|KilnBindings)\b
    |/root|\b(Game|World)\.(set\b|\w+\s*[-+*/|&]?=(?!=))""",
    re.VERBOSE,
)
"""The ways in which a script can keep something, or reach something, that a new level does not start afresh."""
_HARMLESS = re.compile(
    rb"""(?i)\b(?:pre)?load\(\s*["'][^"'\n]+\.(?:png|wav|ogg|mp3|gd)["']\s*\)|(?=["'])(%s)|#.*""" % NOT_CODE
)
"""Comments, and loading a picture or a sound, which hold nothing of play, or a script, which is searched in its turn.

Strings are matched only so that a # in one is not taken for a comment. They are put back."""


class Probe(NamedTuple):
    function: str
    tick: int | None = None
    """It is called after this tick, or at the end."""


@dataclass(frozen=True)
class Script:
    """What to play: `inputs`, which go on from one level to the next, or else a `replay`."""

    inputs: Inputs = ()
    level: str = ""
    start: Carried | None = None
    replay: Replay | None = None
    code: str = ""
    """GDScript that extends KilnRules, with a `func NAME(event: KilnEvent) -> Variant` for each probe."""
    probes: Sequence[Probe] = ()
    describe: bool = True
    """Without it, the state lists no entities and no events."""
    events_from: int = 0
    """The events of earlier ticks are not wanted."""


class Visit(NamedTuple):
    level: str
    tick: int
    carried: Carried


@dataclass
class Result:
    replay: Replay
    """What was played. If the engine did not survive, what was to be played."""
    state: dict[str, Any] = field(default_factory=dict)
    """Empty if the engine did not survive."""
    values: dict[Probe, Any] = field(default_factory=dict)
    """Without the probes whose tick was never reached."""
    entered: list[Visit] = field(default_factory=list)
    unplayed: int = 0
    """Ticks of input that were left when the run stopped."""
    inputs: Inputs = ()
    """What was played, as one stream."""
    digest: str = ""
    """Game.digest() at the end."""
    problems: list[Diagnostic] = field(default_factory=list)
    printed: list[str] = field(default_factory=list)


def run_script(
    script: Script,
    game: Game,
    pack: bytes,
    godot: Sequence[str],
    cancelled: Cancelled = None,
    patience: float = PATIENCE,
) -> Result:
    """The result is that of a fresh engine, though one that has played this pack before is used where that is safe."""
    planned = script.replay or _as_one_segment(script, game)
    reusable = is_reusable(game, pack)
    server = take(pack, godot, patience)
    try:
        if not reusable and cores() > 1:
            stand_by(pack, godot)
        served = server.serve(_orders(script, planned, game), patience, cancelled)
    except BaseException:
        server.close()
        raise
    is_sound = served.result is not None and not has_problems(served.finished.log)
    if is_sound and reusable:
        give_back(server)
    else:
        server.close()
    if served.finished.cancelled:
        raise GamekilnError("the run was cancelled")
    result = _result(served.result, script, planned) if served.result else Result(planned)
    result.printed = served.printed
    result.problems = [] if is_sound else _problems(served, game, pack, patience)
    return result


def _as_one_segment(script: Script, game: Game) -> Replay:
    level, start = script.level or game.levels[0].name, script.start or Carried()
    is_from_title = level == game.levels[0].name and start == Carried()
    return Replay(segments=(Segment(level=level, inputs=script.inputs),), start=None if is_from_title else start)


def is_reusable(game: Game, pack: bytes) -> bool:
    """Whether an engine that has played this pack can be trusted to play it again as a new one would."""
    return not game.scripts or not _outlives_a_run(pack)


@lru_cache(maxsize=8)
def _outlives_a_run(pack: bytes) -> bool:
    """Whether the game's own code might. Rules cannot."""
    return any(_OUTLIVES_A_RUN.search(_HARMLESS.sub(rb"\1", script)) for script in own_scripts(pack))


def _orders(script: Script, planned: Replay, game: Game) -> bytes:
    probes: dict[str, list[str]] = {}
    for probe in script.probes:
        probes.setdefault(_moment(probe), []).append(probe.function)
    orders = {
        "replay": json.loads(planned.for_engine()),
        "one_stream": script.replay is None,
        "code": script.code,
        "probes": probes,
        "describe": script.describe,
        "events_from": script.events_from,
        "members": _documented(game.kit) if script.describe else {},
        "reopen": bool(game.scripts),
    }
    return json.dumps(orders).encode()


def _moment(probe: Probe) -> str:
    return "end" if probe.tick is None else str(probe.tick)


@cache
def _documented(kit: str) -> dict[str, dict[str, list[str]]]:
    return {
        name: {"values": [*spec.parameters, *spec.readable], "signals": [*spec.signals]}
        for name, spec in load_manifest(kit).items()
    }


def _result(told: dict[str, Any], script: Script, planned: Replay) -> Result:
    entered = [Visit(level, tick, Carried.reported(carried)) for level, tick, carried in told["visits"]]
    ends = [*(visit.tick for visit in entered[1:]), told["ticks"]]
    segments, left = [], 0
    for index, (visit, end) in enumerate(zip(entered, ends, strict=True)):
        if script.replay is None:
            inputs, first, left = script.inputs, visit.tick, planned.ticks - end
        else:
            rest = planned.segments[index:]
            inputs, first = rest[0].inputs if rest and rest[0].level == visit.level else (), 0
            left = sum(each.ticks for each in rest) - (end - visit.tick)
        segments.append(Segment(level=visit.level, inputs=cut_inputs(inputs, end - visit.tick, first)))
    found = told["values"]
    values = {probe: found[_moment(probe)][probe.function] for probe in script.probes if _moment(probe) in found}
    stream = tuple(held for each in segments for held in each.inputs)
    # A level that a rule leaves at once plays no input, but a replay stops at a level that has none.
    segments[:-1] = [each if each.inputs else Segment(level=each.level, inputs=((0, 1),)) for each in segments[:-1]]
    played = Replay(segments=tuple(segments), start=planned.start) if segments else planned
    return Result(played, told["state"], values, entered, left, stream, told["digest"])


def _problems(served: Served, game: Game, pack: bytes, patience: float) -> list[Diagnostic]:
    from gamekiln.engine.blame import log_diagnostics, unfinished

    found = log_diagnostics(served.finished.log, game, read_pack(pack))
    return found or [unfinished(served.finished, game, f"two seconds of play had not ended after {patience:.0f} s")]
