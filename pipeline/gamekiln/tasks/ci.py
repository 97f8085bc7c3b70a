"""`doit ci`: builds, smokes, checks and proves the games that changed, and reports as CI systems like it."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from xml.etree import ElementTree

from gamekiln.graph.diagnostics import Diagnostic, error
from gamekiln.playtest.report import Endless, literal, survival_table
from gamekiln.playtest.runs import PROFILES
from gamekiln.system.errors import GamekilnError
from gamekiln.system.terminal import WorkflowCommand, guard_log, progress_bar
from gamekiln.tasks.changed import changed_games
from gamekiln.tasks.discovery import games_in
from gamekiln.tasks.folder import CHECK, GameFolder, task_id
from gamekiln.tasks.proving import PROOF_STAGE, STAGES_TO_PASS, Verdict, failed_checks, other_files, verdict_on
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
    checks: dict[str, str]
    """Each one's file, by its name."""
    evidence: dict[str, list[str]]
    """What each failed check left, by paths from the folder of the reports."""

    @property
    def diagnostics(self) -> list[Diagnostic]:
        unproved = self.verdict.report and self.verdict.problems.get(PROOF_STAGE)
        return self.verdict.result.diagnostics + ([error("E_BUILD", "", unproved)] if unproved else [])

    @property
    def wins(self) -> list[str]:
        report = self.verdict.report
        profiles = report["profiles"] if report and not report["endless"] else {}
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
        result = session.run(STAGES_TO_PASS, progress=progress, products=True)
        if failed_checks(result):  # That stopped the build, but says nothing of the proof.
            rest = session.run([PROOF_STAGE], progress=progress)
            result.ran += rest.ran
            result.diagnostics = list(dict.fromkeys(result.diagnostics + rest.diagnostics))
    verdict, built = verdict_on(folder, result), GameFolder(folder)
    evidence = {check: list(_copy_evidence(built, check, name, writer)) for check in failed_checks(result)}
    heatmap = folder / "build/playtest/heatmap.png"
    has_heatmap = verdict.report is not None and heatmap.is_file()
    if has_heatmap:
        writer.put(f"ci/{name}.png", heatmap.read_bytes())
    # GitHub wants paths from the top of the repository.
    repository = next((parent for parent in (top, *top.parents) if (parent / ".git").exists()), top)
    checks = {check: file for check, file in built.check_files().items() if file not in other_files(result)}
    checked = Checked(name, folder.relative_to(repository).as_posix(), verdict, has_heatmap, checks, evidence)
    for line in (*verdict.lines, *_annotations(checked)):
        print(line, flush=True)
    return checked


def _copy_evidence(built: GameFolder, check: str, game: str, writer: Writer) -> Iterator[str]:
    """The workflow uploads the folder of the reports, and nothing else."""
    record = built.record(CHECK, check)
    for path in sorted(record.outputs if record else ()):
        if (data := built.read_built(path)) is not None:
            copy = f"checks/{game}/{path.partition('/')[2]}"
            writer.put(f"ci/{copy}", data)
            yield copy


def _annotations(game: Checked) -> Iterator[WorkflowCommand]:
    for found in game.diagnostics:
        properties = {"file": found.file and game.place(found), "line": found.line, "col": found.column}
        properties["title"] = f"{game.name}: {found.code}"
        listed = ",".join(f"{key}={_escaped(str(value), ':,')}" for key, value in properties.items() if value)
        yield WorkflowCommand(f"::{found.severity} {listed}::{_escaped(_sentence(found))}")


def _junit(games: Sequence[Checked]) -> bytes:
    suites = ElementTree.Element("testsuites", name="gamekiln")
    for game in games:
        ElementTree.SubElement(suites, "testsuite", name=game.name).extend(list(_cases(game)))
    for element in (*suites, suites):
        for total, tag in (("tests", "testcase"), ("failures", "failure"), ("skipped", "skipped")):
            element.set(total, str(len(list(element.iter(tag)))))
    ElementTree.indent(suites)
    return _NOT_IN_XML.sub("?", ElementTree.tostring(suites, "unicode")).encode() + b"\n"


def _cases(game: Checked) -> Iterator[ElementTree.Element]:
    ran, problems = game.verdict.result.ran, {_case_of(stage): why for stage, why in game.verdict.problems.items()}
    for stage, part in [*((each, "") for each in _CASES), *((CHECK, name) for name in game.checks)]:
        own = [each for each in ran if _case_of(each.stage) == stage and part in ("", each.part)]
        name, seconds = task_id(stage, part), f"{sum(each.seconds for each in own):.3f}"
        case = ElementTree.Element("testcase", classname=game.name, name=name, time=seconds)
        earlier = ("build", "smoke")[: _CASES.index(stage) if stage in _CASES else None]
        if part:
            case.set("file", posixpath.normpath(posixpath.join(game.folder, game.checks[part])))
        if part in game.evidence:
            found = [found for each in own for found in each.diagnostics]
            message = next(each.message for each in found if each.severity == "error")
            ElementTree.SubElement(case, "failure", message=message).text = _details(game, found)
            attached = (f"[[ATTACHMENT|{REPORTS}/{path}]]" for path in game.evidence[part])
            ElementTree.SubElement(case, "system-out").text = "\n".join(attached)
        elif not part and stage in problems:
            found = [each for each in game.diagnostics if each.file not in game.checks.values()]
            ElementTree.SubElement(case, "failure", message=problems[stage]).text = _details(game, found)
        elif why := next((problems[each] for each in earlier if each in problems), ""):
            ElementTree.SubElement(case, "skipped", message=why)
        yield case


def _details(game: Checked, diagnostics: Sequence[Diagnostic]) -> str:
    return "\n".join(_described(game, found) for found in diagnostics)


def _markdown(games: Sequence[Checked], since: str, *, pictures: bool = True) -> str:
    """GitHub's job summary cannot show files, so there the heatmaps are left to the uploaded reports."""
    lines = ["# Games", ""]
    if not games:
        return "\n".join([*lines, f"No game changed since {literal(since)}." if since else "There are no games.", ""])
    lines += ["| Game | Result | Novice wins | Average wins | Expert wins |", "|---|---|---|---|---|"]
    lines += [f"| {literal(game.name)} | {literal(_result(game))} | {' | '.join(game.wins)} |" for game in games]
    for game in games:
        details = [f"- {literal(_described(game, found))}" for found in game.diagnostics]
        if endless := (game.verdict.report or {}).get("endless"):
            details += ["", survival_table(Endless.model_validate(endless).profiles)]
        for check, paths in game.evidence.items() if pictures else ():
            links = (
                f"{'!' * path.endswith('.png')}[{literal(posixpath.basename(path))}]({quote(path)})" for path in paths
            )
            details += ["", f"The check {literal(check)}: {' '.join(links)}"] if paths else []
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
    return stage if stage in (*_CASES, CHECK) else "build"


def _result(game: Checked) -> str:
    if game.verdict.problem or not game.verdict.report:
        return f"FAILED: {game.verdict.problem}"
    report, count = game.verdict.report, len(game.checks)
    result = "endless" if report["endless"] else "proved winnable"
    result += " by a recording" * bool(report["proof"] and any(report["proof"]["recordings"]))
    return result + f", {count} check{'s' * (count != 1)} passed" * bool(count)


def _sentence(found: Diagnostic) -> str:
    return f"{found.message} ({found.hint})" if found.hint else found.message


def _described(game: Checked, found: Diagnostic) -> str:
    line = f":{found.line}" if found.line else ""
    return f"{game.place(found)}{line}: {found.severity} {found.code}: {_sentence(found)}"


def _escaped(text: str, also: str = "") -> str:
    return re.sub(f"[%\r\n{also}]", lambda found: f"%{ord(found[0]):02X}", text)
