"""What the tasks made, for the page to show: pictures, sounds, the playtest's report and its replays."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from gamekiln.engine.toolchain import find_web_runtime
from gamekiln.graph.model import Game, Level
from gamekiln.kits.registry import kit_of
from gamekiln.live.builds import Build
from gamekiln.live.game import LiveGame
from gamekiln.playtest.replay import read_replay, replay_pack
from gamekiln.playtest.report import Report
from gamekiln.studio.guard import Refusal, inside
from gamekiln.system.files import Files, digest
from gamekiln.tasks.outcome import Outcome
from gamekiln.tasks.pipeline import DODO, PLAYTEST, STAGES
from gamekiln.web.export import PACK, START_FROM_SITE, engine_config, render_page

_MEDIA_TYPES = {".png": "image/png", ".wav": "audio/wav", ".ogg": "audio/ogg", ".mp3": "audio/mpeg"}
_MEDIA = re.compile(r"((assets/(sprites|sounds|music)|playtest)/)?\w[\w.-]*\.(png|wav|ogg|mp3)")
_REPLAY = re.compile(r"\w[\w.-]*\.json")
_MOST_PICTURED_PIXELS = 2**24
_SCENERY = ("tiles", "maps", "backdrops")


@dataclass(frozen=True)
class ReportView:
    report: Report | None
    version: str = ""
    is_stale: bool = False
    """Something that affects play has changed since, or the game no longer builds."""


@dataclass(frozen=True)
class TaskView:
    name: str
    status: str
    """How it went in the latest build, or `earlier` if that had no need of it."""
    seconds: float
    why: list[str]


@dataclass(frozen=True)
class StageView:
    name: str
    doc: str
    after: tuple[str, ...]
    tasks: list[TaskView]


def media(folder: Path, path: str) -> tuple[bytes, str]:
    """A picture or a sound under build/, and its type. Nothing else is served from disk."""
    return read(folder, path if _MEDIA.fullmatch(path) else ""), _MEDIA_TYPES[Path(path).suffix]


def report(game: LiveGame) -> ReportView:
    with suppress(Refusal, ValidationError):  # A damaged one is as good as none: the next playtest replaces it.
        data = read(game.folder, f"{PLAYTEST}report.json")
        stale = game.status == "broken" or game.builder.session.is_stale("playtest")
        return ReportView(Report.model_validate_json(data), digest(data)[:12], stale)
    return ReportView(None)


def stages(game: LiveGame) -> list[StageView]:
    latest = {each.task: each for each in game.ran if not each.idle}
    known = {each.task: each for each in game.builder.session.history() if not each.idle} | latest

    def view(outcome: Outcome) -> TaskView:
        status = outcome.status if outcome.task in latest else "earlier"
        return TaskView(outcome.task, status, outcome.seconds, outcome.why)

    def tasks(stage: str) -> list[TaskView]:
        return [view(each) for each in known.values() if each.stage == stage]

    own = [StageView(DODO, "your own tasks", (), ran)] if (ran := tasks(DODO)) else []
    used = {name: stage for name, stage in STAGES.items() if not stage.optional or tasks(name)}
    after = {name: tuple(earlier for earlier in stage.after if earlier in used) for name, stage in used.items()}
    return [*(StageView(name, stage.doc, after[name], tasks(name)) for name, stage in used.items()), *own]


def can_picture(game: Game, level: Level) -> bool:
    return 0 < sum(map(len, level.rows)) * game.settings.tile_size**2 <= _MOST_PICTURED_PIXELS


def scenery_checksums(build: Build) -> list[str]:
    """They change when one of the game's own pictures is saved, which the graph does not."""
    return [each for path, each in build.manifest.items() if any(f"assets/{kind}/" in path for kind in _SCENERY)]


def level_picture(folder: Path, build: Build | None, name: str) -> bytes:
    """The scenery and terrain alone. The page draws the entities."""
    from gamekiln.assets.art.scenery.picture import draw_level

    game, level = _level(build, name)
    if not can_picture(game, level):
        raise Refusal(404, "the level has no map, or is too large for one picture")
    root = folder / "build/assets"
    paths = [path for kind in _SCENERY for path in (root / kind).rglob("*.*")]
    assets = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths if path.is_file()}
    buffer = io.BytesIO()
    picture = draw_level(game, level, assets, entities=False).reduce(game.settings.pixel_size)
    picture.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def reach(folder: Path, build: Build | None, name: str) -> tuple[str, ...]:
    game, level = _level(build, name)
    return kit_of(game).playtester(game, Files(folder)).reachable_area(level)


def replay_page(title: str) -> bytes:
    return render_page(
        title, engine_config(find_web_runtime(), "/") | {"build": "replay", "pack": PACK}, START_FROM_SITE
    )


def playtest_replay(name: str) -> str:
    return f"{PLAYTEST}replays/{name}" if _REPLAY.fullmatch(name) else ""


def pack_playing(folder: Path, build: Build | None, path: str) -> bytes:
    """`path` is of a replay under build/."""
    data = read(folder, path)
    if build is None:
        raise Refusal(404, "the game has not been built yet")
    return replay_pack(build.pack, read_replay(data, Path(path).name))


def _level(build: Build | None, name: str) -> tuple[Game, Level]:
    for level in build.game.levels if build else ():
        if build and level.name == name:
            return build.game, level
    raise Refusal(404, "no such level has been built")


def read(folder: Path, path: str) -> bytes:
    with suppress(OSError):
        return inside(folder / "build", folder / "build" / path).read_bytes()
    raise Refusal(404, "the build has no such file")
