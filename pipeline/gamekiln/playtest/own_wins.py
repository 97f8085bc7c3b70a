"""A game's own recordings, replays/*.json. They are sources: nothing here or elsewhere changes one."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from gamekiln.graph import jsonc
from gamekiln.graph.codes import doubts_the_win
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, warning
from gamekiln.graph.model import Game
from gamekiln.graph.suggest import did_you_mean, quote
from gamekiln.graph.text import decode
from gamekiln.playtest.replay import Replay, Segment, read_replay
from gamekiln.playtest.report import Astray
from gamekiln.playtest.trail import Mark, Trail, Value, first_step_aside
from gamekiln.playtest.words import write_words
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import RECORDINGS, Files, is_litter

AGAIN = "record it again under `doit watch`, or remove it"


class Ruler(NamedTuple):
    """Puts a trail's pixels into words. In a game with no map they are seen from above, with a tile to the metre."""

    tile_size: int
    has_map: bool

    def place(self, mark: Mark) -> str:
        if self.has_map:
            return f"in column {mark.x // self.tile_size}, row {mark.y // self.tile_size}"
        return f"at x {mark.x / self.tile_size:.1f}, z {mark.y / self.tile_size:.1f}"

    def offset(self, before: Mark, after: Mark) -> str:
        across, down = after.x - before.x, after.y - before.y
        ways = (
            ("left of", "right of", "above", "below")
            if self.has_map
            else ("west of", "east of", "north of", "south of")
        )
        length, way = (across, ways[across >= 0]) if abs(across) >= abs(down) else (down, ways[2 + (down >= 0)])
        return f"{abs(length)} px {way}" if self.has_map else f"{abs(length) / self.tile_size:.2f} m {way}"


class Recording(NamedTuple):
    file: str
    replay: Replay
    data: bytes
    ruler: Ruler

    def astray_warning(self, segment: int, found: Astray) -> Diagnostic:
        when = "" if found.tick is None else f" at tick {found.tick}"
        message = f"{self.file} goes astray in the level {found.level}{when}: {found.detail}"
        hint = f"watch it with `doit play --replay {shlex.quote(self.file)}`; then undo the edit, {AGAIN}"
        return self.warning(segment, message, hint)

    def warning(self, segment: int, message: str, hint: str) -> Diagnostic:
        """At the segment's line."""
        text = decode(self.data).text
        root, offset = jsonc.parse(text)[0], 0
        with suppress(LookupError):
            offset = root.members["segments"].items[segment].start if root else 0
        return Diagnostic("warning", "W_RECORDING", "", message, hint, self.file, *jsonc.line_and_column(text, offset))


def recording_paths(files: Files) -> list[str]:
    paths = (f"{RECORDINGS}/{name}" for name in files.names(RECORDINGS, ".json") if not is_litter(name))
    return [path for path in paths if files.kind(path) == "file"]


def read_recordings(files: Files, game: Game) -> tuple[list[Recording], list[Diagnostic]]:
    """Those that can be read, by name, and warnings of the rest. One may still name a level that has gone."""
    found, problems = [], []
    ruler = Ruler(game.settings.tile_size, any(level.rows for level in game.levels))
    for path in recording_paths(files):
        name = path.encode(errors="replace").decode()  # A report cannot hold a name that is not Unicode.
        try:
            data = files.read(path)
            found.append(Recording(name, _replay(data, name, game), data, ruler))
        except GamekilnError as problem:
            problems.append(_unreadable(name, problem))
        else:
            problems += _unknown_names(found[-1], game)
    return found, problems


def yielding_to_recordings(audited: list[Diagnostic], files: Files, game: Game) -> list[Diagnostic]:
    """The audit's findings, for a game whose recordings may prove it wrong. The playtest tells the rest if they do not.

    An error would keep them from being played, so it becomes a warning.
    """
    if not read_recordings(files, game)[0]:
        return audited
    return [
        replace(
            each,
            severity="warning",
            code="W" + each.code[1:],
            message=f"unless a recording in {RECORDINGS}/ wins it, {each.message}",
        )
        if doubts_the_win(each)
        else each
        for each in audited
        if each.severity == "error" or not doubts_the_win(each)
    ]


def how_astray(segment: Segment, now: Trail, ruler: Ruler) -> Astray | None:
    """`now` is a full trail of a play that did not finish the level. None if the recording never did either."""
    recorded, end = segment.trail, now[-1]
    if recorded and not ("level" in recorded[-1].changes or recorded[-1].changes.get("phase") == "won"):
        return None

    found: list[tuple[int, str]] = []
    if aside := first_step_aside(recorded, now):
        before, after = aside
        way = f"{ruler.offset(before, after)} where it was recorded, {ruler.place(after)}"
        found.append((after.tick, f"the player is {way}{_held(segment, after.tick)}"))
    found += [each for each in [_first_miss(recorded, now)] if each and each[0] <= end.tick]
    lost = _lives_lost(now)[len(_lives_lost(recorded)) :]
    if lost and lost[0].tick < end.tick:
        found.append((lost[0].tick, f"a life is lost {ruler.place(now[lost[0].tick - 1])}"))
    if end.changes.get("phase") == "lost":
        found.append((end.tick, f"the game is lost {ruler.place(end)}"))
    else:
        latest = next((mark for mark in reversed(now[1:]) if mark.changes and not recorded), None)
        since = f"; the last change was at tick {latest.tick}, to {_values(latest.changes)}" if latest else ""
        found.append((end.tick, f"its input runs out with the player {ruler.place(end)}{since}"))
    found.sort(key=lambda each: each[0])
    first, detail = found[0]
    for (earlier, _), (tick, text) in pairwise(found):
        detail += f", and {text}" if tick == earlier else f"; at tick {tick} {text}"
    if unlike := _unlike_start(recorded, now):
        had = {name: now[0].changes.get(name) for name in unlike}
        detail += f". It was recorded from a start with {_values(unlike)}, and now has {_values(had)}"
    return Astray(level=segment.level, tick=first, detail=detail)


def where_it_began(segments: Sequence[Segment], trails: Sequence[Trail]) -> str:
    """The rooms in which the values that the last segment began without were missed. A door is taken all the same."""
    unlike = [_unlike_start(each.trail, now) for each, now in zip(segments, trails, strict=False)]
    began: dict[str, list[str]] = {}
    for name in [*unlike[-1]][:5]:
        if alike := [each for each, values in zip(segments, unlike, strict=False) if each.trail and name not in values]:
            began.setdefault(alike[-1].level, []).append(name)
    return "".join(
        f". In the level {level}, {' and '.join(names)} first came out otherwise" for level, names in began.items()
    )


def _held(segment: Segment, tick: int) -> str:
    ends = accumulate(count for _, count in segment.inputs)
    frame = next((frame for (frame, _), end in zip(segment.inputs, ends, strict=True) if 0 < tick <= end), 0)
    return f", pressing {write_words(((frame, 1),)).rpartition(':')[0]}" if frame else ""


def _first_miss(recorded: Trail, now: Trail) -> tuple[int, str] | None:
    """The first recorded change that does not come at all. One that is only early or late is no news."""
    unlike = _unlike_start(recorded, now)

    def kind(name: str, value: Value) -> tuple[str, Value]:
        return name, None if name in unlike else value

    left = Counter(kind(*change) for mark in now[1:] for change in mark.changes.items())
    for mark in recorded[1:]:
        for name, value in mark.changes.items():
            left[kind(name, value)] -= 1
            if left[kind(name, value)] < 0 and name != "lives":
                ends = name in ("level", "phase")
                return mark.tick, "the level no longer ends" if ends else f"{name} no longer becomes {_shown(value)}"
    return None


def _lives_lost(trail: Trail) -> list[Mark]:
    counted = [(mark, lives) for mark in trail if isinstance(lives := mark.changes.get("lives"), int | float)]
    return [mark for (_, before), (mark, lives) in pairwise(counted) if lives < before]


def _unlike_start(recorded: Trail, now: Trail) -> dict[str, Value]:
    """The values that the recording began with, and this play did not."""
    start = recorded[0].changes if recorded else {}
    return {name: value for name, value in start.items() if (value or 0) != (now[0].changes.get(name) or 0)}


def _values(values: dict[str, Value]) -> str:
    return ", ".join(
        f"no {name}" if value is None else f"{name} {_shown(value)}" for name, value in [*values.items()][:5]
    )


def _shown(value: Value) -> str:
    return quote(value) if isinstance(value, str) else json.dumps(value)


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
