"""The workspace's games, and making a new one."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pydantic import Field

from gamekiln.design import scaffold
from gamekiln.design.model.server import configured_server
from gamekiln.design.origin import GRAPH, design_for
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.live.game import LiveGame, Status
from gamekiln.studio import folders, words
from gamekiln.studio.guard import Body, inside
from gamekiln.studio.jobs import Job, JobView, Step, task_step
from gamekiln.studio.sources import Sources
from gamekiln.studio.state import Studio, up_to_date
from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import portable
from gamekiln.tasks.pipeline import PLAYTEST
from gamekiln.tasks.workspace import GAMES

_NAME = re.compile(r"[^\W_][\w-]{0,47}")
_FILLER = {"a", "an", "the", "game", "where", "you", "with", "and", "in", "of", "about", "who", "that"}


@dataclass(frozen=True)
class Project:
    name: str
    title: str
    genre: str | None
    levels: int
    is_hand_written: bool
    status: Status
    build: str | None
    problems: list[Diagnostic]
    proved: bool
    """The last playtest found a win, and nothing that affects play has changed since."""
    job: JobView | None
    former_name: str
    """Of its folder, before the studio renamed it."""


@dataclass(frozen=True)
class WorkspaceView:
    name: str
    can_add_games: bool
    has_model: bool
    examples: dict[str, str]
    prompts: tuple[str, ...]
    layers: tuple[str, ...]
    games: list[Project]
    deleted: list[folders.Deleted]


class NewGame(Body):
    name: str = ""
    prompt: str = Field("", max_length=words.MOST_LETTERS)
    example: str = ""
    creative: bool = False
    playtest: bool = False


def describe(studio: Studio) -> WorkspaceView:
    hub, design = studio.hub, design_for()
    former, deleted = folders.former_names(hub.folder), folders.deleted(hub.folder)
    games = [_project(studio, game, former.get(name, "")) for name, game in sorted(hub.games.copy().items())]
    examples = scaffold.examples()
    return WorkspaceView(
        hub.folder.name, hub.is_workspace, _has_model(), examples, design.prompts, design.layers, games, deleted
    )


def create(studio: Studio, wish: NewGame) -> LiveGame:
    """Call it on the event loop, so that the watcher never sees half of a game."""
    hub = studio.hub
    if not hub.is_workspace:
        raise GamekilnError("this folder is one game", "start the studio in an empty folder or a workspace")
    if wish.creative and not _has_model():
        raise GamekilnError("the creative pass needs a language model", "set GAMEKILN_LLM_BASE_URL, or leave it out")
    sources = scaffold.from_example(wish.example) if wish.example else scaffold.from_prompt(wish.prompt)
    name = _free_name(hub.folder, wish)
    scaffold.write_new(inside(hub.folder, hub.folder / GAMES / name), sources)
    if not (hub.folder / "dodo.py").exists():
        write_atomic(hub.folder / "dodo.py", scaffold.DODO)
    hub.find_games()
    steps: dict[str, Step] = {"build": _first_build}
    if wish.creative:
        steps["creative"] = partial(_creative_pass, studio)
    if wish.playtest:
        steps["playtest"] = task_step("playtest")
    studio.jobs.start(hub.games[name], steps)
    return hub.games[name]


async def _first_build(job: Job) -> None:
    game = await up_to_date(job.game)
    notes = [note for outcome in game.ran if outcome.stage in ("brief", "assemble") for note in outcome.notes]
    job.add(notes, [each for each in game.diagnostics if each.severity == "error"])


async def _creative_pass(studio: Studio, job: Job) -> None:
    try:
        change = await studio.write(job.game, lambda: words.creative(Sources(job.game.folder, studio.hub.folder)))
    except GamekilnError as problem:  # The game is whole without it.
        job.add([f"The creative pass changed nothing: {problem.message}"])
    else:
        job.add([*map(str, change.differences), *change.notes])
        await up_to_date(job.game)


def _free_name(top: Path, wish: NewGame) -> str:
    if wish.name.strip():
        return folders.free_name(top, wish.name)
    telling = [word for word in re.findall(r"[a-z0-9]+", wish.prompt.lower()) if word not in _FILLER]
    stem = wish.example or "-".join(telling[:2])[:40]
    return folders.numbered_name(top, portable(stem) if _NAME.fullmatch(stem) else "game")


def _project(studio: Studio, live: LiveGame, former_name: str) -> Project:
    build = live.build
    return Project(
        name=live.name,
        title=build.game.name if build else live.name,
        genre=build.game.genre if build else None,
        levels=len(build.game.levels) if build else 0,
        is_hand_written=(live.folder / GRAPH).is_file(),
        status=live.status,
        build=build.id if build else None,
        problems=[*live.diagnostics, *live.browser_diagnostics],
        proved=_is_proved(live),
        job=studio.jobs.view(live),
        former_name=former_name,
    )


def _is_proved(live: LiveGame) -> bool:
    with suppress(OSError, ValueError, KeyError, TypeError):
        report = json.loads((live.folder / "build" / PLAYTEST / "report.json").read_bytes())
        return report["winnable"] is True and live.status != "broken" and not live.builder.session.is_stale("playtest")
    return False


def _has_model() -> bool:
    with suppress(GamekilnError):
        return configured_server() is not None
    return True  # It is set wrongly, which using it will explain.
