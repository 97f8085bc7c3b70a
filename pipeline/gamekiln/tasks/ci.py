"""`doit ci`: builds, smokes and proves the games that changed, and reports as CI systems like it."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from xml.etree import ElementTree

from gamekiln.graph.diagnostics import Diagnostic, error
from gamekiln.playtest.report import literal
from gamekiln.playtest.runs import PROFILES
from gamekiln.system.errors import GamekilnError
from gamekiln.system.terminal import WorkflowCommand, guard_log, progress_bar
from gamekiln.tasks.changed import changed_games
from gamekiln.tasks.discovery import games_in
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.proving import STAGES_TO_PASS, Verdict, verdict_on
from gamekiln.tasks.session import Session
from gamekiln.tasks.workspace import is_workspace
from gamekiln.tasks.written import Writer

REPORTS = "build/ci"
_CASES = ("build", "smoke", "playtest")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Checked(NamedTuple):
    name: str
    folder: str
    """From the top of the repository."""
    verdict: Verdict
    has_heatmap: bool

    @property
    def diagnostics(self) -> list[Diagnostic]:
        unproved = self.verdict.problem and self.verdict.result.ok
        return self.verdict.result.diagnostics + ([error("E_BUILD", "", self.verdict.problem)] if unproved else [])

    @property
    def wins(self) -> list[str]:
        profiles = (self.verdict.report or {}).get("profiles", {})
        return [f"{profiles[name]['wins']}/{profiles[name]['runs']}" if name in profiles else "-" for name in PROFILES]

    def place(self, found: Diagnostic) -> str:
        return posixpath.normpath(posixpath.join(self.folder, found.file or ""))


def run_ci(top: Path, since: str) -> None:
    writer = Writer(GameFolder(top), "ci")
    with guard_log():
        try:
            _run_ci(top, since, writer)
        finally:
            for note in writer.notes():
                print(note)


def _run_ci(top: Path, since: str, writer: Writer) -> None:
    games = _chosen_games(top, since)
    writer.remove_all_but({}, "ci/")
    checked = [_check(top, name, folder, writer) for name, folder in games.items()]
    summary = _markdown(checked, since)
    writer.put("ci/summary.md", summary.encode())
    writer.put("ci/junit.xml", _junit(checked))
    if step_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(step_summary, "a", encoding="utf-8") as stream:
            stream.write(_markdown(checked, since, pictures=False))
    print(f"{_table(checked)}\nReports are in {REPORTS}/")
    if failed := [game.name for game in checked if game.verdict.problem]:
        raise GamekilnError(f"{len(failed)} of {len(checked)} games did not pass: {', '.join(failed)}")


def _chosen_games(top: Path, since: str) -> dict[str, Path]:
    if not is_workspace(top):
        if since:
            raise GamekilnError("--since chooses among a workspace's games", "run it in the folder that holds games/")
        return {top.name: top}
    games = games_in(top)
    if not since:
        return games
    changes = changed_games(top, since)
    if changes.notice:
        print(changes.notice)
    return {name: games[name] for name in changes.reasons}


def _check(top: Path, name: str, folder: Path, writer: Writer) -> Checked:
    print(f"== {name}", flush=True)
    with progress_bar() as progress:
        session = Session(folder, top if folder != top else None)
        verdict = verdict_on(folder, session.run(STAGES_TO_PASS, progress=progress, products=True))
    heatmap = folder / "build/playtest/heatmap.png"
    has_heatmap = verdict.report is not None and heatmap.is_file()
    if has_heatmap:
        writer.put(f"ci/{name}.png", heatmap.read_bytes())
    # GitHub wants paths from the top of the repository.
    repository = next((parent for parent in (top, *top.parents) if (parent / ".git").exists()), top)
    checked = Checked(name, folder.relative_to(repository).as_posix(), verdict, has_heatmap)
    for line in (*verdict.lines, *_annotations(checked)):
        print(line, flush=True)
    return checked


def _annotations(game: Checked) -> Iterator[WorkflowCommand]:
    for found in game.diagnostics:
        properties = {"file": found.file and game.place(found), "line": found.line, "col": found.column}
        properties["title"] = f"{game.name}: {found.code}"
        listed = ",".join(f"{key}={_escaped(str(value), ':,')}" for key, value in properties.items() if value)
        yield WorkflowCommand(f"::{found.severity} {listed}::{_escaped(_sentence(found))}")


def _junit(games: Sequence[Checked]) -> bytes:
    suites = ElementTree.Element("testsuites", name="gamekiln")
    for game in games:
        suite = ElementTree.SubElement(suites, "testsuite", name=game.name)
        ran = game.verdict.result.ran
        failed = next((_case_of(outcome.stage) for outcome in ran if not outcome.ok), "playtest")
        for name in _CASES:
            seconds = sum(outcome.seconds for outcome in ran if _case_of(outcome.stage) == name)
            case = ElementTree.SubElement(suite, "testcase", classname=game.name, name=name, time=f"{seconds:.3f}")
            if game.verdict.problem and name == failed:
                failure = ElementTree.SubElement(case, "failure", message=game.verdict.problem)
                failure.text = "\n".join(_described(game, found) for found in game.diagnostics)
            elif game.verdict.problem and _CASES.index(name) > _CASES.index(failed):
                ElementTree.SubElement(case, "skipped", message=game.verdict.problem)
    for element in (*suites, suites):
        for total, tag in (("tests", "testcase"), ("failures", "failure"), ("skipped", "skipped")):
            element.set(total, str(len(list(element.iter(tag)))))
    ElementTree.indent(suites)
    return _NOT_IN_XML.sub("?", ElementTree.tostring(suites, "unicode")).encode() + b"\n"


def _markdown(games: Sequence[Checked], since: str, *, pictures: bool = True) -> str:
    """GitHub's job summary cannot show files, so there the heatmaps are left to the uploaded reports."""
    lines = ["# Games", ""]
    if not games:
        return "\n".join([*lines, f"No game changed since {literal(since)}." if since else "There are no games.", ""])
    lines += ["| Game | Result | Novice wins | Average wins | Expert wins |", "|---|---|---|---|---|"]
    lines += [f"| {literal(game.name)} | {literal(_result(game))} | {' | '.join(game.wins)} |" for game in games]
    for game in games:
        details = [f"- {literal(_described(game, found))}" for found in game.diagnostics]
        if pictures and game.has_heatmap:
            details += ["", f"![Routes and deaths]({quote(game.name)}.png)"]
        lines += ["", f"## {literal(game.name)}", "", *details] if details else []
    return "\n".join([*lines, ""])


def _table(games: Sequence[Checked]) -> str:
    if not games:
        return "No game to check."
    rows = [["game", *PROFILES, "result"], *([game.name, *game.wins, _result(game)] for game in games)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(["", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)])


def _case_of(stage: str) -> str:
    return stage if stage in _CASES else "build"


def _result(game: Checked) -> str:
    return f"FAILED: {game.verdict.problem}" if game.verdict.problem else "proved winnable"


def _sentence(found: Diagnostic) -> str:
    return f"{found.message} ({found.hint})" if found.hint else found.message


def _described(game: Checked, found: Diagnostic) -> str:
    line = f":{found.line}" if found.line else ""
    return f"{game.place(found)}{line}: {found.severity} {found.code}: {_sentence(found)}"


def _escaped(text: str, also: str = "") -> str:
    return re.sub(f"[%\r\n{also}]", lambda found: f"%{ord(found[0]):02X}", text)
