"""`doit ci` in a workspace with a good game, a sealed one, and one that no bot can win."""

import json
import re
from xml.etree import ElementTree

import pytest

from tests.support.games import DODO, doit, small_graph, write_files, write_game
from tests.support.playtests import sealed
from tests.tasks.test_changed import commit, git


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
    git(top.parent, "init", "-b", "main")
    commit(top)
    output = doit(top, "ci", fails=True, env={"GITHUB_STEP_SUMMARY": str(top.parent / "step.md")})
    reports = {path.name: path.read_bytes() for path in (top / "build/ci").iterdir()}
    return top, output, reports


def test_every_game_is_checked_and_the_table_says_how_it_went(checked):
    _, output, _ = checked
    assert re.search(r"good +3/3 +3/3 +3/3 +proved winnable", output)
    assert re.search(r"hasty +0/3 +0/3 +0/3 +FAILED: no bot won it", output)
    assert "2 of 3 games did not pass: hasty, sealed" in output


def test_an_annotation_points_at_the_graphs_line(checked):
    top, output, _ = checked
    line = int(re.search(r"^::error file=studio/games/sealed/graph\.json,line=(\d+),.*E_UNREACHABLE", output, re.M)[1])
    assert "#.E#" in (top / "games/sealed/graph.json").read_text(encoding="utf-8").splitlines()[line - 1]


def test_junit_names_the_step_that_failed(checked):
    suites = ElementTree.fromstring(checked[2]["junit.xml"])
    results = {suite.get("name"): [case[0].tag if len(case) else "ok" for case in suite] for suite in suites}
    assert results == {
        "good": ["ok"] * 3,
        "hasty": ["ok", "ok", "failure"],
        "sealed": ["failure", "skipped", "skipped"],
    }
    assert (suites.get("tests"), suites.get("failures")) == ("9", "2")


def test_the_summary_has_win_rates_and_heatmaps(checked):
    top, _, reports = checked
    summary = reports["summary.md"].decode()
    assert "| good | proved winnable | 3/3 | 3/3 | 3/3 |" in summary
    assert re.findall(r"\]\((.*)\)", summary) == ["good.png", "hasty.png"]
    assert reports["hasty.png"] == (top / "games/hasty/build/playtest/heatmap.png").read_bytes()
    step = (top.parent / "step.md").read_text(encoding="utf-8")
    assert "| good |" in step and ".png)" not in step
    assert json.loads((top / "games/hasty/build/playtest/report.json").read_bytes())["winnable"] is None


def test_since_checks_only_the_games_that_changed(checked):
    top = checked[0]
    assert "No game to check" in doit(top, "ci", "--since", "main")
    write_game(top / "games/good", small_graph(name="Renamed"))
    assert re.findall(r"^== (.*)", doit(top, "ci", "--since", "main"), re.M) == ["good"]
