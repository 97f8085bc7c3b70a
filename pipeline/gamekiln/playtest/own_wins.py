"""A game's own recordings, replays/*.json. They are sources: nothing here or elsewhere changes one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from gamekiln.graph import jsonc
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, warning
from gamekiln.graph.model import Game
from gamekiln.graph.suggest import did_you_mean, quote
from gamekiln.graph.text import decode
from gamekiln.playtest.replay import Replay, read_replay
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, is_litter

FOLDER = "replays"
AGAIN = "record it again under `doit watch`, or remove it"


class Recording(NamedTuple):
    file: str
    replay: Replay
    data: bytes = b""

    def warning(self, segment: int, message: str, hint: str) -> Diagnostic:
        """At the segment's line."""
        text = decode(self.data).text
        root, offset = jsonc.parse(text)[0], 0
        with suppress(LookupError):
            offset = root.members["segments"].items[segment].start if root else 0
        return Diagnostic("warning", "W_RECORDING", "", message, hint, self.file, *jsonc.line_and_column(text, offset))


def recording_paths(files: Files) -> list[str]:
    paths = (f"{FOLDER}/{name}" for name in files.names(FOLDER, ".json") if not is_litter(name))
    return [path for path in paths if files.kind(path) == "file"]


def read_recordings(files: Files, game: Game) -> tuple[list[Recording], list[Diagnostic]]:
    """Those that can be read, by name, and warnings of the rest. One may still name a level that has gone."""
    found, problems = [], []
    for path in recording_paths(files):
        try:
            data = files.read(path)
            found.append(Recording(path, _replay(data, path, game), data))
        except GamekilnError as problem:
            problems.append(_unreadable(path, problem))
        else:
            problems += _unknown_names(found[-1], game)
    return found, problems


def _replay(data: bytes, path: str, game: Game) -> Replay:
    try:
        return read_replay(data, path, game)
    except GamekilnError:
        return read_replay(data, path)


def _unreadable(path: str, problem: GamekilnError) -> Diagnostic:
    hint = AGAIN if "doit playtest" in problem.hint else problem.hint or AGAIN
    found = replace(warning("W_RECORDING", "", f"{problem.message}, so it is not played", hint), file=path, line=1)
    if isinstance(problem, DiagnosticError):
        first = problem.diagnostics[0]
        message = f"{path} is damaged, so it is not played: {first.message}"
        return replace(found, message=message, hint=first.hint or AGAIN, line=first.line, column=first.column)
    return found


def _unknown_names(recording: Recording, game: Game) -> Iterator[Diagnostic]:
    """The rest of the recording may still be of use."""
    levels, actions = [each.name for each in game.levels], [each.name for each in game.controls.actions]
    for index, segment in enumerate(recording.replay.segments):
        frames = (frame for frame, _ in segment.inputs if not isinstance(frame, int))
        unknown = sorted({name for frame in frames for name in (*frame.actions, *frame.actions2)} - {*actions})
        if segment.level not in levels:
            message = f"{recording.file} plays the level {quote(segment.level)}, which this game does not have"
            yield recording.warning(index, message, did_you_mean(segment.level, levels))
        elif unknown:
            message = f"{recording.file} presses {quote(unknown[0])}, which is not an action of this game"
            yield recording.warning(index, message, did_you_mean(unknown[0], [*actions, "wait"]))
