"""`doit ci` in a workspace with a good game, an endless one, a sealed one, and one that no bot can win."""

import json
import re
from xml.etree import ElementTree

import pytest

from tests.support.games import DODO, doit, small_graph, snapshot, write_files, write_game
from tests.support.playtests import sealed
from tests.tasks.test_changed import commit, git

POOR = '{"expect": ["score == 0"]}'


def too_hasty():
    """Over before anyone could reach the exit, which the audit cannot know."""
    graph = small_graph()
    graph["rules"].append({"on": "Game.ready", "do": ["wait(0.2)", "lose()"]})
    return graph


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    top = write_files(tmp_path_factory.mktemp("repo") / "studio", {"dodo.py": DODO, ".gitignore": "build/\n"})
    for name, graph in (("good", small_graph()), ("hasty", too_hasty()), ("sealed", sealed(small_graph()))):
        write_game(top / "games" / name, graph)
    write_game(top / "games/open", small_graph(rules=[], settings={"endless": True}))
    write_files(top / "games/hasty/checks", {"rich.json": '{"expect": [\n"score == 7"]}', "poor.json": POOR})
    for name in ("good", "sealed"):
        write_files(top / "games" / name, {"checks/poor.json": POOR})
    write_files(top / "games/good", {"checks/words.json": "[]"})  # No check, so it is counted as none.
    git(top.parent, "init", "-b", "main")
    commit(top)
    output = doit(top, "ci", fails=True, env={"GITHUB_STEP_SUMMARY": str(top.parent / "step.md")})
    reports = {path.removeprefix("ci/"): data for path, data in snapshot(top, "ci").items()}
    return top, output, reports


def test_every_game_is_checked_and_the_table_says_how_it_went(checked):
    _, output, _ = checked
    assert re.search(r"good +3/3 +3/3 +3/3 +proved winnable, 1 check passed", output)
    assert re.search(r"open +- +- +- +endless", output)
    assert re.search(r"hasty +0/3 +0/3 +0/3 +FAILED: the check rich failed; no bot won it", output)
    assert "2 of 4 games did not pass: hasty, sealed" in output


def test_an_annotation_points_at_the_graphs_line(checked):
    top, output, _ = checked
    line = int(re.search(r"^::error file=studio/games/sealed/graph\.json,line=(\d+),.*E_UNREACHABLE", output, re.M)[1])
    assert "#.E#" in (top / "games/sealed/graph.json").read_text(encoding="utf-8").splitlines()[line - 1]


def test_junit_names_the_step_that_failed(checked):
    suites = ElementTree.fromstring(checked[2]["junit.xml"])
    results = {suite.get("name"): [case[0].tag if len(case) else "ok" for case in suite] for suite in suites}
    assert results == {
        "good": ["ok"] * 4,
        "hasty": ["ok", "ok", "failure", "ok", "failure"],
        "open": ["ok"] * 3,
        "sealed": ["failure", "skipped", "skipped", "skipped"],
    }
    assert (suites.get("tests"), suites.get("failures")) == ("16", "3")


def test_a_failed_check_is_annotated_at_its_line_and_leaves_its_evidence_among_the_reports(checked):
    _, output, reports = checked
    assert re.search(r"^::error file=studio/games/hasty/checks/rich\.json,line=2,.*E_CHECK", output, re.M)
    failure = ElementTree.fromstring(reports["junit.xml"]).find(".//testcase[@name='check:rich']/failure")
    assert "hasty/checks/rich.json:2" in failure.text and "score" in failure.get("message")
    assert reports["checks/hasty/rich.png"].startswith(b"\x89PNG") and "checks/hasty/rich.replay.json" in reports


def test_the_summary_has_win_rates_and_heatmaps(checked):
    top, _, reports = checked
    summary = reports["summary.md"].decode()
    assert "| good | proved winnable, 1 check passed | 3/3 | 3/3 | 3/3 |" in summary
    assert re.findall(r"\]\((.*?\.png)\)", summary) == ["good.png", "checks/hasty/rich.png", "hasty.png", "open.png"]
    assert "Median score" in summary.partition("## open")[2]
    assert reports["hasty.png"] == (top / "games/hasty/build/playtest/heatmap.png").read_bytes()
    step = (top.parent / "step.md").read_text(encoding="utf-8")
    assert "| good |" in step and ".png)" not in step
    assert json.loads((top / "games/hasty/build/playtest/report.json").read_bytes())["winnable"] is None


def test_since_checks_only_the_games_that_changed(checked):
    top = checked[0]
    assert "No game to check" in doit(top, "ci", "--since", "main")
    write_game(top / "games/good", small_graph(name="Renamed"))
    assert re.findall(r"^== (.*)", doit(top, "ci", "--since", "main"), re.M) == ["good"]
