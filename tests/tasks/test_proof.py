"""A proof is of the pack that ships, and a report is about one version of the game."""

import hashlib
import json
import re
import shutil

import pytest

from gamekiln.engine.toolchain import find_godot
from gamekiln.playtest.proof import Proof
from gamekiln.playtest.report import Report
from gamekiln.tasks import tool_versions, tools
from gamekiln.tasks.session import Session
from gamekiln.tasks.work import Work
from tests.support.games import doit, small_graph, write_files, write_game
from tests.support.playtests import CountedGodot, edit_graph, read_report, run_stage, tasks_of, two_levels

QUIET = "extends Component\n## Does nothing.\n"


def corridor(threshold):
    """Won only by arriving at what the Animator takes for a run."""
    walker = {"PlayerInput": {}, "TopDownMovement": {"max_speed": 120}, "Animator": {"move_threshold": threshold}}
    return {
        "name": "Corridor",
        "genre": "topdown",
        "entities": {
            "Walker": {"sprite": "auto", "components": walker},
            "Gate": {"body": "area", "components": {"TriggerZone": {}}},
        },
        "level": {"map": ["#######", "#W...G#", "#######"], "legend": {"#": "solid", "W": "Walker", "G": "Gate"}},
        "rules": [{"on": "Gate.triggered", "if": "Walker.state == 'run'", "do": "win()"}],
    }


def prize_machine(score):
    """Won only by the score of an entity that no rule or parameter names outright."""
    graph = small_graph()
    graph["entities"] |= {
        "Prize": {"body": "area", "components": {"Collectible": {"score": score}}},
        "Machine": {"body": "area", "components": {"Spawner": {"entity": "Coin", "interval": 600}}},
    }
    graph["level"] = {
        "map": ["........", "........", ".P.m..E.", "########"],
        "legend": graph["level"]["legend"] | {"m": "Machine"},
    }
    stock = ["set_var('stock', 'Prize')", "set_param(Machine.entity, vars.stock)", "Machine.spawn_now()"]
    graph["rules"] = [{"on": "Game.ready", "do": stock}, {"on": "Exit.triggered", "if": "score >= 50", "do": "win()"}]
    return graph


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("played"), two_levels())
    assert Session(folder).run(["web", "smoke", "playtest"]).ok
    return folder


@pytest.fixture
def game(played, tmp_path):
    return shutil.copytree(played, tmp_path / "game")


def faster(graph):
    graph["entities"]["Player"]["components"]["PlatformerMovement"]["max_speed"] = 222


def recoloured(graph):
    graph["entities"]["Coin"]["sprite"]["generate"]["color"] = "#3060ff"


@pytest.mark.parametrize(("graph", "good", "bad"), [(corridor, 20, 190), (prize_machine, 50, 1)])
def test_an_edit_that_spoils_the_win_stops_share(tmp_path, graph, good, bad):
    assert Session(write_game(tmp_path, graph(good))).run(["share"]).ok
    proof, pack = read_report(tmp_path)["proof"], (tmp_path / "build/web/index.pck").read_bytes()
    assert (proof["pack"], proof["engine"]) == (hashlib.sha256(pack).hexdigest(), find_godot().version)
    refusal = doit(write_game(tmp_path, graph(bad)), "share", fails=True)
    assert "not shared: no bot won it" in refusal and "keep the win" in refusal and "share --no-proof" in refusal
    report = read_report(tmp_path)
    assert report["winnable"] is None and [tally["wins"] for tally in report["profiles"].values()] == [0, 0, 0]


def test_with_scripts_of_its_own_any_change_to_the_pack_has_the_bots_play_again(game):
    write_files(game, {"components/quiet.gd": QUIET})
    edit_graph(game, lambda graph: graph["entities"]["Coin"]["components"].update(Quiet={}))
    run_stage(game)
    edit_graph(game, recoloured)
    assert tasks_of(run_stage(game)).keys() == {"playtest:one", "playtest:two", "playtest:win.proof", "playtest"}


def test_another_engine_plays_the_proof_again(game, tmp_path, monkeypatch):
    program = tmp_path / "godot"
    CountedGodot(tmp_path)
    lines = program.read_text(encoding="utf-8").splitlines()
    lines.insert(1, '[ "$1" = --version ] && exec echo 4.9.1.stable.custom')
    program.write_text("\n".join(lines), encoding="utf-8")
    monkeypatch.setenv("GODOT_BIN", str(program))
    assert "playtest:win.proof" in tasks_of(run_stage(game))
    assert read_report(game)["proof"]["engine"] == "4.9.1.stable.custom"


@pytest.mark.parametrize("built_to", ["validate", "godot"])
@pytest.mark.parametrize("tasks_done", [1, 2, 3], ids=["between levels", "before the proof", "before the report"])
def test_an_edit_that_is_built_during_a_playtest_gives_no_mixed_report(game, monkeypatch, tasks_done, built_to):
    def edited_meanwhile(work, stages, **how):
        edit_graph(game, recoloured)
        return build(work, stages, **how)

    build = Work.build
    monkeypatch.setattr(Work, "build", edited_meanwhile)
    assert "the proof is of another pack" in Session(game).run(["share"]).diagnostics[0].message
    assert not (game / "build/share").exists()


def test_shipping_another_engine_than_the_proving_one_is_warned_of(game, monkeypatch):
    def warnings(stage, version):
        runtime = present(print)._replace(version=version) if version else None
        monkeypatch.setattr(tool_versions, "present_web_runtime", lambda notes: runtime)
        session = Session(game)
        result = session.run([stage])
        assert result.ok and not any(outcome.part for outcome in result.ran if outcome.stage == "playtest")
        return "\n".join(session.lines(result)).count(f"proved on Godot {proving}, but the web build ships Godot 4.5.9")

    present, proving = tool_versions.present_web_runtime, re.match(r"[\d.]*\d", find_godot().version)[0]
    assert [warnings("share", "4.5.9"), warnings("share", "4.5.9")] == [1, 1]
    assert read_report(game)["diagnostics"] == []
    assert tools.OTHER_ENGINE in [found.code for found in Session(game).run(["web", "playtest"]).diagnostics]
    for version in (proving, None):
        warnings("playtest", version)
        assert tools.OTHER_ENGINE not in [found.code for found in Session(game).run(["playtest"]).diagnostics]


def test_a_proof_and_a_report_that_name_no_pack_still_open(played):
    proof, report = json.loads((played / "build/playtest/runs/win.proof.json").read_bytes()), read_report(played)
    for holder in (proof, report["proof"]):
        del holder["pack"], holder["engine"]
    assert Proof.model_validate_json(json.dumps(proof)).replay and Report.model_validate_json(json.dumps(report)).proof
