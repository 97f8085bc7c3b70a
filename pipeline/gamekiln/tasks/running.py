"""Builds a game and plays it with given input, for `gamekiln run` and the MCP server.

The engine boots on the last build while the rest is imported and checked, so this module imports nearly all late.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gamekiln.engine.toolchain.godot import find_godot, present_godot
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error
from gamekiln.playtest.film_pack import sketcher
from gamekiln.playtest.run_server import dismiss_engines, stand_by
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import names_in
from gamekiln.system.terminal import Progress, no_progress
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.workspace import GAMES, has_main_source, has_own_code, is_workspace, workspace_of

if TYPE_CHECKING:
    from gamekiln.graph.model import Game
    from gamekiln.playtest.replay import Replay
    from gamekiln.playtest.scripted import Result, Script
    from gamekiln.playtest.words import Inputs

_ANOTHER_RUN = (
    "The picture is of a second run, which went differently. Does a script use the real clock, or random numbers "
    "from outside World.rng, or move things outside _tick?"
)


class Ran(NamedTuple):
    state: dict[str, Any]
    """What `gamekiln run --json` prints. Empty if the engine did not survive."""
    replay: Replay
    png: bytes | None
    notes: list[str]
    problems: list[Diagnostic]
    printed: list[str]
    inputs: Inputs
    """What was played, as one stream."""


class GameRunner:
    """Keeps an engine warm between runs, and replaces it when the pack changes. `say` gets the build's lines."""

    def __init__(
        self,
        folder: Path,
        say: Callable[[str], None] = lambda line: None,
        progress: Progress = no_progress,
    ) -> None:
        self.folder = Path(os.path.abspath(folder))
        self._top = workspace_of(self.folder)
        self._say, self._progress = say, progress
        self._pack, self._version = b"", ""

    def __enter__(self) -> GameRunner:
        return self

    def __exit__(self, *problem: object) -> None:
        self.close()

    def close(self) -> None:
        dismiss_engines(self._pack)

    def run(
        self,
        level: str | None = None,
        words: str | None = None,
        replay: Replay | Path | None = None,
        screenshot: bool = False,
        cancelled: Callable[[], bool] = lambda: False,
        earlier: Inputs = (),
    ) -> Ran:
        """A build that fails raises DiagnosticError. What goes wrong in the running game is among the `problems`.

        `earlier` is played before the words, and its events are not told.
        """
        game = self._build(cancelled, screenshot)

        from gamekiln.playtest.scripted import run_script
        from gamekiln.tasks.messages import located

        script, godot = self._script(game, level, words, replay, earlier), find_godot(self._progress).command
        if screenshot:
            stand_by(self._pack, godot, sketcher)
        result = run_script(script, game, self._pack, godot, cancelled)
        problems, notes, png = located(self.folder, result.problems), _notes(script, result), None
        if screenshot and result.state and not problems:
            from gamekiln.playtest.screenshot import screenshots
            from gamekiln.playtest.words import ticks_in

            moment = result.replay, ticks_in(result.inputs)
            [taken] = screenshots(game, self._pack, godot, [moment], cancelled)
            png, notes = taken.png, notes + [taken.note] * bool(taken.note)
            notes += [_ANOTHER_RUN] * (taken.digest != result.digest)
        more = {"unplayed": result.unplayed, "notes": notes, "diagnostics": [each.to_json() for each in problems]}
        return Ran(
            result.state and result.state | more, result.replay, png, notes, problems, result.printed, result.inputs
        )

    def recording(self, ran: Ran) -> bytes:
        """The last run as a file, with the trail by which a report says where it strays, or that it never did win."""
        from gamekiln.playtest.proof import verify

        is_traced = ran.replay.ticks and not ran.problems
        traced = verify(ran.replay, self._pack, find_godot().command).replay if is_traced else None
        return (traced or ran.replay).to_bytes()

    def _build(self, cancelled: Callable[[], bool], screenshot: bool) -> Game:
        self._refuse_what_is_no_game()
        if not self._pack:
            with suppress(GamekilnError, OSError):  # The build will say what is wrong, or mend it.
                self._boot_on_last_build(screenshot)

        from gamekiln.tasks.session import Session
        from gamekiln.tasks.work import Work

        session = Session(self.folder, self._top)
        built = session.run(["godot"], cancelled=cancelled, progress=self._progress)
        if not built.ok:
            failed = [each for each in built.diagnostics if each.severity == "error"]
            raise DiagnosticError(failed or [error("E_BUILD", "", "the build was cancelled")])
        for line in session.lines(built):
            self._say(line)
        folder = GameFolder(self.folder)
        self._read_pack(folder)
        return Work(folder, "godot").game()

    def _boot_on_last_build(self, screenshot: bool) -> None:
        """Only a guess: the engine is used if the pack that is made after the build has the very same bytes."""
        folder, godot = GameFolder(self.folder), present_godot(lambda note: None)
        web = folder.record("web")
        if web and web.inputs.get("made:godot") == folder.answer("made:godot"):
            self._pack = folder.read_built("web/index.pck") or b""
        if not self._pack and folder.outputs("godot"):
            self._read_pack(folder)
        if self._pack and godot:
            stand_by(self._pack, godot.command)
            if screenshot:
                stand_by(self._pack, godot.command, sketcher)

    def _read_pack(self, folder: GameFolder) -> None:
        from gamekiln.tasks.packs import game_pack
        from gamekiln.tasks.work import GameChangedError, Work

        work, version = Work(folder, "godot"), folder.answer("made:godot")
        if version != self._version:
            pack = game_pack(work)
            if work.inputs["made:godot"] != version:
                raise GameChangedError("build/godot was replaced")
            if pack != self._pack:
                self.close()
            self._pack, self._version = pack, version

    def _refuse_what_is_no_game(self) -> None:
        if is_workspace(self.folder):
            first = next(iter(names_in(f"{self.folder}/{GAMES}", ())), "NAME")
            raise GamekilnError(f"{self.folder} is a workspace", f"name one of its games, such as {GAMES}/{first}")
        if not (has_main_source(self.folder) or has_own_code(self.folder) or self._top):
            hint = "name a game's folder, or make one with `gamekiln new`"
            raise GamekilnError(f"{self.folder} has no graph.json or prompt.txt", hint)

    def _script(
        self, game: Game, level: str | None, words: str | None, replay: Replay | Path | None, earlier: Inputs
    ) -> Script:
        from gamekiln.graph.suggest import did_you_mean, match, quote
        from gamekiln.playtest.replay import load_replay
        from gamekiln.playtest.scripted import Script
        from gamekiln.playtest.words import MOST_TICKS, own_actions, read_words, ticks_in

        levels = [each.name for each in game.levels]
        name = "" if level is None else match(level, levels)
        if name is None:
            raise GamekilnError(f"there is no level {quote(level or '')}", did_you_mean(level or "", levels))
        if replay is not None and words is not None:
            raise GamekilnError("a run plays either input or a replay", "leave one of them out")
        if replay is not None:
            loaded = load_replay(str(replay), self.folder, game) if isinstance(replay, Path) else replay
            return Script(replay=_from_level(loaded, name, levels[0]))
        try:
            inputs = read_words(words or "", own_actions(game))
        except GamekilnError as problem:
            raise GamekilnError(f"in the input, {problem.message}", problem.hint) from None
        if ticks_in(earlier + inputs) > MOST_TICKS:
            raise GamekilnError(f"the input is longer than the limit of {MOST_TICKS} ticks", "shorten it")
        return Script(earlier + inputs, name, events_from=ticks_in(earlier) + bool(earlier))


def _from_level(replay: Replay, level: str, first_level: str) -> Replay:
    """With a level, the replay from where it first comes to it. Nothing is carried in from the levels left out."""
    from gamekiln.graph.suggest import listing, quote
    from gamekiln.playtest.replay import Carried, Replay

    levels = [segment.level for segment in replay.segments]
    if level and level not in levels:
        raise GamekilnError(f"the replay does not play the level {quote(level)}", f"it plays {listing(levels)}")
    if level and (levels[0] != level or (replay.start is None and level != first_level)):
        return Replay(segments=replay.segments[levels.index(level) :], start=Carried())
    if replay.start is None and levels[0] != first_level:
        raise GamekilnError(
            f"the replay begins in {quote(levels[0])}, but from the title screen, which leads to {quote(first_level)}",
            f'add --level {levels[0]}, or write "start": {{}} in it',
        )
    return replay


def _notes(script: Script, result: Result) -> list[str]:
    state, notes = result.state, []
    if not state or result.problems:
        return []
    left = f"{result.unplayed} tick{'s' * (result.unplayed != 1)} of {'the replay' if script.replay else 'input'} left"
    if result.unplayed and state["phase"] != "playing":
        notes.append(f"The game was {state['phase']} at tick {state['tick']}, with {left}.")
    elif result.unplayed and script.replay:
        here, planned = len(result.entered) - 1, script.replay.segments
        if planned[here].level == state["level"]:
            notes.append(f"The replay did not get from {state['level']} to {planned[here + 1].level}, with {left}.")
        else:
            notes.append(f"The replay came to {state['level']} in place of {planned[here].level}, with {left}.")
    if state["waiting"] and state["phase"] == "playing":
        notes.append("The game stands still until a conversation or a menu is answered, as with choose(0).")
    if state["events_left_out"]:
        notes.append(f"{state['events_left_out']} events from the middle of the run are left out.")
    return notes
