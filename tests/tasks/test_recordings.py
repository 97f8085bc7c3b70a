"""replays/ as a source of the playtest, and what share and site ask of a game."""

import json
import shutil

import pytest

from gamekiln.design import scaffold
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.support.games import DODO, doit, small_graph, snapshot, write_files, write_game
from tests.support.playtests import read_report, run_stage, sealed, tasks_of

WIN = json.dumps({"format": 2, "segments": [{"level": "main", "input": "right:200"}]})
LEAP = """extends Component
## @body area
{}

func _tick(_delta: float) -> void:
	World.player.position = host.position
"""


@pytest.fixture(scope="module")
def proved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("round up")
    scaffold.write_new(folder, scaffold.from_example("recorded-win"))
    run_stage(folder)
    return folder


@pytest.fixture
def game(proved, tmp_path):
    return shutil.copytree(proved, tmp_path / "game")


def codes(result):
    return [each.code for each in result.diagnostics if each.code != "W_OTHER_ENGINE"]


def test_the_report_says_who_proved_which_level(proved):
    report = read_report(proved)
    assert (report["winnable"], report["proof"]["recordings"]) == (True, [None, "replays/pasture.json"])
    assert [run["outcome"] for run in report["levels"][1]["runs"]].count("won") == 0
    assert report["diagnostics"] == []
    assert "replays/pasture.json proves the level pasture" in (proved / "build/playtest/report.md").read_text("utf-8")


def test_only_the_proof_follows_the_recordings_and_it_ends_as_a_clean_build_would(game):
    before, kept = snapshot(game, "playtest"), (game / "replays/pasture.json").read_bytes()
    write_files(game, {"replays/pasture.json": "{"})
    result = run_stage(game)
    assert tasks_of(result).keys() == {"playtest:win.proof", "playtest"}
    assert (read_report(game)["winnable"], codes(result)) == (None, ["W_RECORDING", "W_UNPROVED"])
    assert not (game / "build/playtest/replays/win.json").exists()

    write_files(game, {"replays/pasture.json": kept, "replays/notes.txt": "mine"})
    assert tasks_of(run_stage(game)).keys() == {"playtest:win.proof", "playtest"}
    assert snapshot(game, "playtest") == before
    doit(game, "clean", "--clean-all")
    assert (game / "replays/pasture.json").read_bytes() == kept


def test_a_new_game_from_a_graph_brings_its_recordings_and_checks(game):
    write_files(game, {"checks/a.json": '{"expect": ["score == 0"]}', "replays/notes.txt": ""})
    copied = scaffold.from_graph(game / "graph.json").keys()
    assert {name for name in copied if name.startswith(("replays", "checks"))} == {
        "checks/a.json",
        "replays/pasture.json",
    }


def test_a_recording_overrules_the_audit_and_one_that_does_not_win_leaves_its_verdict(tmp_path):
    graph = sealed(small_graph())
    graph["entities"]["Exit"]["components"]["Leap"] = {}
    write_game(tmp_path, graph, {"components/leap.gd": LEAP.format("")})
    assert codes(validate(Files(tmp_path))) == ["W_UNREACHABLE"]
    write_files(tmp_path, {"replays/win.json": WIN})
    assert codes(validate(Files(tmp_path))) == []

    write_files(tmp_path, {"components/leap.gd": LEAP.format("## @audit")})
    assert "E_UNREACHABLE" in codes(validate(Files(tmp_path), strict=True))
    result = run_stage(tmp_path)
    assert read_report(tmp_path)["winnable"] and result.diagnostics[0].message.startswith("unless a recording")

    write_game(tmp_path, sealed(small_graph()))
    result = run_stage(tmp_path, ok=False)
    assert read_report(tmp_path)["winnable"] is False and codes(result)[1:] == ["W_RECORDING", "E_UNREACHABLE"]
    notes = [note for outcome in result.ran for note in outcome.notes]
    assert any(note.startswith("replays/win.json parts from the last proof at tick 1 ") for note in notes)


def test_share_and_site_need_the_checks_to_pass_and_no_proof_waives_only_the_proof(tmp_path):
    making = "def task_made():\n    return {'actions': ['cp a.txt checks/a.json'], 'file_dep': ['a.txt'], 'targets': ['checks/a.json']}\n"  # noqa: E501
    files = {"a.txt": '{"expect": ["score == 7"]}', "checks/mine.json": "[1]", "dodo.py": DODO + making.encode()}
    write_game(tmp_path, small_graph(rules=[]), files)
    output = doit(tmp_path, "share", "--no-proof", fails=True)
    assert "not shared: the check a failed" in output and "doit share --unproved" in output
    assert "the check a failed" in doit(tmp_path, "site", fails=True)
    assert not (tmp_path / "build/share").exists() and not (tmp_path / "build/site").exists()

    write_files(tmp_path, {"a.txt": '{"expect": ["score == 0"]}'})
    assert "Sharing without a win proof" in doit(tmp_path, "share", "--no-proof")
    assert (tmp_path / "build/share/small.zip").is_file() and not (tmp_path / "build/playtest").exists()
