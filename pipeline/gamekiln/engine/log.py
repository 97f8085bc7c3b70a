"""Reads Godot's log: the errors in it, and the reports that our runtime prints."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

_REPORT = "GAMEKILN "
_ERROR = re.compile(r"(?:USER )?(SCRIPT |SHADER )?ERROR: ?(.*)")
_FRAME = re.compile(r"\s+(?:at:|\[\d+\]) .*?\(res://(.+):(\d+)\)\s*$")
_RESOURCE_PLACE = re.compile(r"res://([^:]+):(\d+) - ")
_NOT_THE_GAMES = re.compile(rf"{_REPORT}|{_ERROR.pattern}|Godot Engine v|Fontconfig")
# What the engine says about the machine or about shutting down, and not about the game.
_NOISE = re.compile(r"at exit|leaked|were never freed|Pages in use|[Ff]ontconfig|ALSA|PulseAudio|V-Sync")


class Frame(NamedTuple):
    file: str
    """Relative to the project's top."""
    line: int


class ScriptError(NamedTuple):
    message: str
    frames: tuple[Frame, ...] = ()
    """The innermost first."""


def script_errors(log: str) -> list[ScriptError]:
    """Each different error once, in order."""
    found: list[tuple[str, list[Frame]]] = []
    frames: list[Frame] = []
    for line in log.split("\n"):
        if heading := _ERROR.match(line):
            place = _RESOURCE_PLACE.match(heading[2])
            frames = [Frame(place[1], int(place[2]))] if place else []
            if heading[1] or not _NOISE.search(heading[2]):
                found.append((heading[2].strip(), frames))
        elif frame := _FRAME.match(line):
            frames.append(Frame(frame[1], int(frame[2])))
        elif not line.startswith((" ", "\t")):
            frames = []
    return list(dict.fromkeys(ScriptError(message, tuple(dict.fromkeys(frames))) for message, frames in found))


def runtime_reports(log: str) -> list[dict[str, Any]]:
    """What `Game.report` printed. Each has a `type`."""
    reports = []
    for line in log.split("\n"):
        if line.startswith(_REPORT):
            try:
                report = json.loads(line.removeprefix(_REPORT))
            except ValueError:
                continue  # A run that is stopped can end in mid-line.
            if isinstance(report, dict) and "type" in report:
                reports.append(report)
    return reports


def has_problems(log: str) -> bool:
    """Whether a script failed, or a guard stopped the run."""
    return bool(script_errors(log)) or any(report["type"] == "diagnostic" for report in runtime_reports(log))


def game_output(log: Iterable[str]) -> list[str]:
    """The lines that the game's own scripts printed."""
    lines, is_ours = [], False
    for line in log:
        is_ours = bool(_NOT_THE_GAMES.match(line)) or (is_ours and line.startswith((" ", "\t")))
        if line and not is_ours:
            lines.append(line)
    return lines
