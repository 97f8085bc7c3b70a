"""The tools that a coding agent is offered. A method's name, arguments and docstring are what the agent reads."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from gamekiln.cli.commands.components import chosen, described
from gamekiln.design.origin import BRIEF, is_designed
from gamekiln.design.tweaks import history, tweak
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError
from gamekiln.graph.manifest.load import load_library
from gamekiln.graph.patches import OVERRIDES
from gamekiln.graph.suggest import did_you_mean, listing, quote
from gamekiln.playtest.replay import Carried, find_replay
from gamekiln.playtest.words import Inputs
from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import MAIN_SOURCES, Files, lies_inside, names_in, portable
from gamekiln.system.terminal import Progress, no_progress
from gamekiln.tasks.discovery import games_in, is_game
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.outcome import BuildResult
from gamekiln.tasks.pipeline import DEFAULT_STAGES, PLAYTEST
from gamekiln.tasks.running import GameRunner, Ran
from gamekiln.tasks.session import Session
from gamekiln.tasks.work import never
from gamekiln.tasks.workspace import has_main_source, workspace_of
from gamekiln.validation.validate import folder_kit

Game = Annotated[str, Field(description="A name from list_games. It can be left out where there is one game.")]
_MOST_PICTURES = 3


class Answer(NamedTuple):
    data: dict[str, Any]
    ok: bool = True
    pictures: Sequence[bytes] = ()


class Tools:
    def __init__(self, top: Path) -> None:
        self.top = top
        self.cancelled: Callable[[], bool] = never
        self.progress: Progress = no_progress
        self._runners: dict[Path, GameRunner] = {}
        self._played: dict[Path, Ran] = {}

    def all(self) -> list[Callable[..., Answer]]:
        lists: list[Callable[..., Answer]] = [self.list_games, self.list_components]
        return [*lists, self.validate, self.build, self.run, self.check, self.playtest, self.tweak]

    def list_games(self) -> Answer:
        """The games here, each with its folder, main source, checks and recorded wins. Paths in the answers of the
        other tools count from the game's folder."""
        games = [
            {
                "name": name,
                "folder": folder.relative_to(self.top).as_posix(),
                "source": next((each for each in MAIN_SOURCES if (folder / each).is_file()), None),
                "checks": GameFolder(folder).parts("check"),
                "replays": [f"replays/{each}" for each in names_in(f"{folder}/replays", (".json",))],
            }
            for name, folder in self._games().items()
        ]
        return Answer({"games": games})

    def list_components(self, game: Game = "", names: Sequence[str] = ()) -> Answer:
        """What the game's entities can be made of, its own components included, in a line each. With `names`, those
        components in full: parameters, signals and methods."""
        files = Files(self._folder(game) if game or len(self._games()) == 1 else self.top)
        library = load_library(folder_kit(files).kit, files)
        components = {each.name: described(each) if names else each.doc for each in chosen(library, names)}
        return Answer({"components": components, "diagnostics": _plain(library.problems)})

    def validate(self, game: Game = "") -> Answer:
        """Checks and audits the game's sources. Each diagnostic has its file, line and a hint at the fix."""
        return self._build(self._folder(game), ["validate"])[1]

    def build(self, game: Game = "") -> Answer:
        """What `doit` does: makes what is stale, through the web build and a smoke run that finds script errors."""
        return self._build(self._folder(game), DEFAULT_STAGES, products=True)[1]

    def run(
        self,
        game: Game = "",
        input: str | None = None,
        level: str | None = None,
        replay: str | None = None,
        resume: bool = False,
        screenshot: bool = False,
        record: str | None = None,
        components: bool = True,
    ) -> Answer:
        """Plays from the first tick of `level` (by default the first), and gives the whole state and the events.

        `input` is words and ticks, 60 to a second: "right:30 right+jump:12 wait:60". The words are left right up down
        jump dash fire interact wait, and the game's own actions. choose(0) answers a dialogue or menu, and click(4,7)
        clicks a cell. In a turn-based game a bare word is one move. `replay` is a file to play in its place.
        With `resume`, `input` goes on from where the last run stopped, and only the new events are told.
        `screenshot` adds what a player would see at the end. `record` saves all that was played as a new file in
        replays/, such as "win.json", where a win counts as proof. `components`: false leaves their values out, which
        makes the answer far shorter."""
        folder = self._folder(game)
        target = self._new_file(folder, record) if record else None
        if resume and (level or replay):
            raise GamekilnError("resume goes on from the last run", "leave out level and replay")
        level, earlier = self._last_run(folder) if resume else (level, ())
        runner, file = (
            self._runner(folder),
            self._inside(find_replay(replay, folder) or folder / replay) if replay else None,
        )
        try:
            ran = runner.run(level or None, input or None, file, screenshot, self.cancelled, earlier)
        except DiagnosticError as problem:
            return Answer({"diagnostics": _plain(problem.diagnostics)}, ok=False)
        if ran.problems:
            return Answer(ran.state | {"diagnostics": _plain(ran.problems), "printed": ran.printed}, ok=False)
        self._played[folder] = ran
        if target:
            write_atomic(target, runner.recording(ran))
        entities = [each if components else each | {"components": None} for each in ran.state["entities"]]
        state = ran.state | {"entities": entities, "printed": ran.printed}
        return Answer(state, pictures=[ran.png] if ran.png else [])

    def check(self, game: Game = "", name: str = "") -> Answer:
        """Runs the tests in checks/*.json, or the one of this name. A test is such as {"input": "right:60", "expect":
        ["score == 10"]}. A failure tells the values that it found, with a replay that `run` takes, and a picture."""
        folder = self._folder(game)
        names = GameFolder(folder).parts("check")
        if not names:
            raise GamekilnError("this game has no checks", 'write checks/NAME.json: {"input": TEXT, "expect": [...]}')
        if name and name not in names:
            raise GamekilnError(f"there is no check {quote(name)}", did_you_mean(name, names))
        result, answer = self._build(folder, [f"check:{name}" if name else "check"], options={"skip_others": False})
        if any(not each.ok and each.stage != "check" for each in result.ran) or result.cancelled:
            return answer
        failed = [each.part for each in result.ran if each.part and not each.ok]
        passed = [each for each in ([name] if name else names) if each not in failed]
        read = GameFolder(folder).read_built
        replays = {each: f"build/{path}" for each in failed if read(path := f"check/{each}.replay.json")}
        pictures = [png for each in failed[:_MOST_PICTURES] if (png := read(f"check/{each}.png"))]
        return Answer({"passed": passed, "failed": failed, "replays": replays} | answer.data, answer.ok, pictures)

    def playtest(self, game: Game = "", runs: int = 3, picture: bool = False) -> Answer:
        """Has three bots play each level `runs` times, and looks for proof that the game can be won. Gives the report,
        whose replays lie under build/playtest. `picture` adds a map of where the bots went and failed."""
        folder = self._folder(game)
        answer = self._build(folder, ["playtest"], options={"runs": runs})[1]
        if not answer.ok:
            return answer
        report = json.loads((folder / "build" / PLAYTEST / "report.json").read_bytes())
        del report["diagnostics"]  # The build's have their lines too.
        png = picture and report["heatmap"] and GameFolder(folder).read_built(PLAYTEST + report["heatmap"])
        return Answer({"report": report} | answer.data, pictures=[png] if png else [])

    def tweak(self, game: Game = "", text: str = "", entity: str | None = None, undo: bool = False) -> Answer:
        """Changes the game with words, such as "jump 20% higher and add a dash", or only that `entity`. It is saved in
        overrides.json or brief.json, and `undo` takes back the last."""
        folder = self._folder(game)
        if undo == bool(text.strip()):
            raise GamekilnError("a tweak needs either text or undo", 'say what to change, such as "jump 20% higher"')
        for name in (BRIEF, OVERRIDES, history.HISTORY):
            self._inside(folder / name)
        if undo:
            entry = history.undo(folder)
            return Answer({"undid": entry.request, "changes": [str(each.undone()) for each in entry.differences]})
        if is_designed(Files(folder)) and not (briefed := self._build(folder, ["brief"])[1]).ok:
            return briefed
        tweaked = tweak.tweak(folder, text, entity)
        return Answer({"changes": [str(each) for each in tweaked.differences], "notes": tweaked.notes})

    def _games(self) -> dict[str, Path]:
        if has_main_source(self.top):
            return {self.top.name: self.top}
        beside = {name: self.top / name for name in names_in(str(self.top), ()) if has_main_source(self.top / name)}
        games = beside | games_in(self.top) or ({self.top.name: self.top} if is_game(self.top) else {})
        return {name: folder for name, folder in games.items() if lies_inside(self.top, folder)}

    def _folder(self, game: str) -> Path:
        games = self._games()
        if not games:
            raise GamekilnError(f"there is no game in {self.top}", "make one with `gamekiln new`")
        if not game and len(games) > 1:
            raise GamekilnError("there are several games here", f"give one as `game`: {listing(list(games))}")
        for name, folder in games.items():
            if game == name or not game or self.top / game == folder:
                return folder
        raise GamekilnError(f"there is no game {quote(game)} here", did_you_mean(game, games))

    def _runner(self, folder: Path) -> GameRunner:
        if folder not in self._runners:
            self._runners[folder] = GameRunner(folder, progress=lambda *step: self.progress(*step))
        return self._runners[folder]

    def _inside(self, path: Path) -> Path:
        if not lies_inside(self.top, path):
            raise GamekilnError(f"{path} lies outside {self.top}", "use a file in the game's folder")
        return path

    def _new_file(self, folder: Path, name: str) -> Path:
        plain = re.fullmatch(r"(?:replays/)?(\w[\w -]*)(?:\.json)?", name)
        if not plain:
            raise GamekilnError(f"{quote(name)} cannot name a recording", "give a plain name, such as win.json")
        path = self._inside(folder / "replays" / f"{portable(plain[1])}.json")
        if path.exists():
            raise GamekilnError(f"replays/{path.name} exists already", "give another name")
        return path

    def _last_run(self, folder: Path) -> tuple[str | None, Inputs]:
        """Its level and input. A game is played again from its start, which also takes in any edit."""
        if (last := self._played.get(folder)) is None:
            return None, ()
        if last.replay.start not in (None, Carried()):
            raise GamekilnError("the last run was of a replay with a `start` of its own", "leave out resume")
        return last.replay.segments[0].level, last.inputs

    def _build(self, folder: Path, stages: Sequence[str], **how: Any) -> tuple[BuildResult, Answer]:
        session = Session(folder, workspace_of(folder))
        result = session.run(stages, cancelled=self.cancelled, progress=self.progress, **how)
        ran = [each for each in result.ran if each.status != "current" and not (each.idle and each.ok)]
        notes = list(dict.fromkeys(note for each in ran for note in each.notes))
        data = {"ok": result.ok, "ran": [each.task for each in ran], "notes": notes}
        return result, Answer(data | {"diagnostics": _plain(result.diagnostics)}, result.ok)


def _plain(diagnostics: Sequence[Diagnostic]) -> list[dict[str, Any]]:
    return [each.to_json() for each in dict.fromkeys(diagnostics)]
