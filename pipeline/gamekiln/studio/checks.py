"""A game's checks and kept wins, as the QA desk shows them. Watch mode's keeper is what records them."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from gamekiln.graph import limits
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.text import load_document
from gamekiln.live.game import LiveGame
from gamekiln.studio import built
from gamekiln.studio.guard import Refusal
from gamekiln.studio.sources import Edit, Sources, Stored, Versions, member
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import RECORDINGS
from gamekiln.tasks.folder import CHECK, GameFolder, Record
from gamekiln.tasks.job import Job
from gamekiln.tasks.pipeline import STAGES

State = Literal["passed", "failed", "stale", "unrun", "ignored"]
_PICTURE, _REPLAY = ".png", ".replay.json"
_MOST_CLAIMS = 40


@dataclass(frozen=True)
class CheckView:
    name: str
    file: str
    state: State
    description: str = ""
    level: str = ""
    claims: list[str] = field(default_factory=list)
    """What it says must be so."""
    problems: list[Diagnostic] = field(default_factory=list)
    picture: str = ""
    """The version of the picture of where it went wrong, if there is one."""
    has_replay: bool = False


@dataclass(frozen=True)
class ChecksView:
    versions: Versions
    checks: list[CheckView]
    wins: list[str]


class Delete(Edit):
    file: str


def describe(sources: Sources, game: LiveGame) -> ChecksView:
    folder = GameFolder(game.folder)
    checks = [_check(sources, game, folder, name, file) for name, file in folder.check_files().items()]
    wins = _wins(sources)
    return ChecksView(sources.versions(*(each.file for each in checks), *wins), checks, wins)


def delete(sources: Sources, wish: Delete) -> Stored:
    if wish.file not in [*GameFolder(sources.files.root).check_files().values(), *_wins(sources)]:
        raise Refusal(404, "the game has no such check or kept win")
    if reason := sources.why_read_only(wish.file, "deleted", "this"):
        raise GamekilnError(reason)
    sources.open(wish.file)
    sources.label = f"Delete {wish.file}"
    return sources.write({wish.file: None})


def picture(game: LiveGame, name: str) -> bytes:
    return built.read(game.folder, _output(GameFolder(game.folder).record(CHECK, name), _PICTURE))


def pack_playing(game: LiveGame, name: str) -> bytes:
    return built.pack_playing(game.folder, game.build, _output(GameFolder(game.folder).record(CHECK, name), _REPLAY))


def _wins(sources: Sources) -> list[str]:
    paths = (f"{RECORDINGS}/{name}" for name in sources.files.names(RECORDINGS, ".json"))
    return [path for path in paths if sources.files.kind(path) == "file"]


def _output(record: Record | None, ending: str) -> str:
    return next((path for path in (record.outputs if record else ()) if path.endswith(ending)), "")


def _check(sources: Sources, game: LiveGame, folder: GameFolder, name: str, file: str) -> CheckView:
    written: Any = None
    with suppress(GamekilnError):  # Running it says why it cannot be read.
        written = load_document(sources.files.read(file, limits.GRAPH_BYTES), file).value
    record = folder.record(CHECK, name)
    state = _state(game, Job(folder, STAGES[CHECK], name))
    is_current = state not in ("stale", "unrun")
    warnings = [Diagnostic(**each) for each in record.warnings] if record else []
    return CheckView(
        name,
        file,
        state,
        description=str(member(written, "description") or ""),
        level=str(member(written, "level") or ""),
        claims=_claims(written)[:_MOST_CLAIMS],
        problems=game.check_failures.get(name, warnings) if is_current else [],
        picture=record.outputs.get(_output(record, _PICTURE), "")[:12] if record and is_current else "",
        # The page would play it on the game without the check's own changes.
        has_replay=is_current and bool(_output(record, _REPLAY)) and not member(written, "overrides"),
    )


def _state(game: LiveGame, job: Job) -> State:
    if not (record := job.record):
        return "unrun"
    changes = [each for each in job.differences() if not each.question.startswith(("option:", "state:"))]
    if changes or game.status == "broken":
        return "stale"
    if record.unfinished:
        return "failed"
    return "passed" if "library:bots" in record.inputs else "ignored"


def _claims(check: Any) -> list[str]:
    claims = []
    for each in _listed(member(check, "expect")):
        when = f"at tick {member(each, 'at')}" if isinstance(each, dict) else "at the end"
        claims += [f"{when}: `{that}`" for that in _listed(member(each, "that") if isinstance(each, dict) else each)]
    if seconds := member(check, "won_within"):
        claims.append(f"it can be won within {json.dumps(seconds)} s")
    if (winnable := member(check, "winnable")) is not None:
        claims.append("it can be won" if winnable else "it cannot be won")
    claims += [f"{each} can be reached" for each in _listed(member(check, "reachable"))]
    return claims + [f"{each} cannot be reached" for each in _listed(member(check, "unreachable"))]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
