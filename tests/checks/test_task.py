"""`doit check`: what runs, what is left behind, and how it gets on with the rest of a build."""

import json
import shutil
import signal
import sys
import time

import psutil
import pytest

from gamekiln.tasks.session import Session
from tests.support.games import doit, gamekiln, ran, start_doit, write_game
from tests.support.own_tasks import dodo
from tests.support.packs import write_files
from tests.support.playtests import CountedGodot, edit_graph, run_stage, tasks_of

GOOD = json.dumps({"input": "right:50", "expect": ["items.coin == 1"]})
ALIVE = json.dumps({"expect": ["lives"]})
BAD = '{"input": "right:50", "description": "Two coins",\n "expect": ["items.coin == 2"]}'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("checks") / "game")
    assert Session(folder).run(["web", "smoke"]).ok
    return folder


@pytest.fixture
def game(built, tmp_path):
    return shutil.copytree(built, tmp_path / "a gamé")


def write_checks(folder, **checks):
    write_files(folder, {f"checks/{name}.json": text for name, text in checks.items()})


def check(folder, ok=True, stage="check"):
    """How each task went that had anything to do."""
    result = run_stage(folder, stage, ok)
    return {outcome.task: outcome.status for outcome in result.ran if not (outcome.idle and outcome.ok)}


def left(folder):
    return sorted(path.name for path in (folder / "build").glob("check/*"))


def test_only_what_an_edit_can_affect_runs_again(game):
    write_checks(game, a=GOOD, b=ALIVE)
    assert check(game) == {"check:a": "made", "check:b": "made"}
    assert check(game) == {}
    write_checks(game, b=ALIVE + "\n", c=ALIVE)
    assert check(game, stage="check:c") == {"check:c": "made"}
    assert check(game) == {"check:b": "made"}
    [found] = run_stage(game, "check:cc", ok=False).diagnostics
    assert found.message.endswith("did you mean 'check:c'?") and not found.hint

    edit_graph(game, lambda graph: graph["entities"]["Player"]["components"]["PlatformerMovement"].update(max_speed=50))
    after = tasks_of(run_stage(game, "check", ok=False), "check")
    assert after == {"check:a": "failed", "check:b": "made", "check:c": "made"}
    assert check(game, ok=False) == {"check:a": "failed"}


def test_a_failure_leaves_a_replay_and_a_picture_for_as_long_as_they_are_true(game):
    write_checks(game, a=BAD, b=BAD, c=BAD)
    check(game, ok=False)
    assert (game / "build/check/a.png").read_bytes().startswith(b"\x89PNG")
    state = json.loads(gamekiln(game, "run", ".", "--replay", "build/check/a.replay.json", "--json").stdout)
    assert (state["tick"], state["items"]) == (50, {"coin": 1})

    (game / "checks/a.json").rename(game / "checks/e=1.json")
    write_checks(game, b=GOOD, c="{")
    assert check(game, ok=False) == {"check:b": "made", "check:c": "failed", "check:e_1": "failed"}
    assert left(game) == ["e_1.png", "e_1.replay.json"]
    shutil.rmtree(game / "checks")
    check(game)
    assert left(game) == []


def test_a_failed_or_broken_check_hides_no_other_and_stops_what_follows(game):
    write_checks(game, a=BAD, b='{"expect": ', c=GOOD)
    write_files(game, {"dodo.py": dodo("def task_deploy():\n    return {'actions': ['echo DEPLOYED']}\n")})
    assert "check" not in doit(game)
    with start_doit(game, "check", "deploy") as process:
        output = process.communicate()[0]
    assert process.returncode == 1 and "DEPLOYED" not in output
    assert (
        "checks/a.json:2:13: error E_CHECK: expected items.coin == 2 at the end (tick 50), found items.coin = 1"
        in output
    )
    assert "Two coins; see build/check/a.png" in output and "checks/b.json:1:" in output
    assert output.endswith("2 of 3 checks failed: a, b\n")
    assert "DEPLOYED" not in doit(game, "check:b", "deploy", fails=True)
    assert doit(game, "check:b", "check:c", fails=True).endswith("1 of 2 checks failed: b\n")


def test_doits_own_commands_know_the_checks(game):
    assert "save this as checks/walk.json" in doit(game, "check")
    write_checks(game, walk=GOOD, wrong=BAD)
    write_files(game, dict.fromkeys(["checks/._walk.json", "checks/walk.json~", "checks/check.schema.json"], "{"))
    write_files(game, {"checks/boss/first.json": BAD})
    assert "first.json\n1 check passed." in doit(game, "check:walk")
    assert "did you mean 'check:walk'?" in doit(game, "check:wlak", fails=True)
    assert doit(game, "-n", "2", "check:*", fails=True).endswith("1 of 2 checks failed: wrong\n")
    listed = [line.split() for line in doit(game, "list", "--all", "--status", "check").splitlines()]
    assert [line[:2] for line in listed[1:]] == [["U", "check:walk"], ["R", "check:wrong"]]
    doit(game, "forget", "check:walk")
    write_checks(game, walk=GOOD + "\n")
    told = doit(game, "info", "check:walk", fails=True)
    assert "`doit forget` asked" in told and "checks/walk.json changed" in told
    doit(game, "clean", "check")
    assert left(game) == [] and (game / "checks/wrong.json").exists()


def test_checks_share_one_engine_and_a_pass_is_shared_through_the_cache(game, tmp_path):
    write_checks(game, **{f"n{number}": GOOD.replace("50", str(50 + number)) for number in range(8)})
    other, engine = shutil.copytree(game, tmp_path / "other"), CountedGodot(tmp_path)
    env = {"GODOT_BIN": engine.program, "GAMEKILN_CACHE": str(tmp_path / "cache")}
    assert doit(game, "check", env=env).endswith("8 checks passed.\n")
    assert "(from the cache)" in doit(other, "check", env=env)
    assert len(engine.starts) == 1


def test_a_workspace_checks_every_game(built, tmp_path):
    for name, text in (("one", BAD.replace("coin ", "coyn ")), ("two", GOOD)):
        write_checks(shutil.copytree(built, tmp_path / "games" / name), a=text)
    shutil.copytree(built, tmp_path / "games/none")
    write_files(tmp_path, {"dodo.py": dodo()})
    output = doit(tmp_path, "check", fails=True)
    assert "games/one/checks/a.json:2:" in output and output.endswith("1 of 2 checks failed: one:a\n")
    assert doit(tmp_path, "check:two:a").endswith("1 check passed.\n")


OWN_CHECK = """
def task_check():
    yield {"name": "spelling", "actions": ["echo MINE"]}
"""
ON_A_MADE_MAP = json.dumps({"overrides": {"level": {"map": "made.txt"}}, "expect": ["Player.column == 1"]})
WRITES_CHECK = f"""
from pathlib import Path

def write():
    Path("checks").mkdir(exist_ok=True)
    Path("checks/made.json").write_text({ON_A_MADE_MAP!r})

def task_write():
    return {{"targets": ["checks/made.json"], "actions": [write], "uptodate": [True]}}

def draw():
    Path("made.txt").write_text(Path("map.src").read_text())

def task_map():
    return {{"targets": ["made.txt"], "file_dep": ["map.src"], "actions": [draw]}}

def task_deploy():
    return {{"task_dep": ["check"], "actions": ["echo DEPLOYED"]}}
"""


def test_a_game_keeps_its_own_task_and_files_of_these_names(game):
    others = {"checks/list.json": '["spelling"]', "checks/spelling.py": "", "checks/old.json/x": ""}
    write_files(game, {"dodo.py": dodo(OWN_CHECK), **others})
    assert ran(game, "check") == {"check", "check:spelling"}
    [found] = run_stage(game, "check").diagnostics
    assert (found.severity, found.file) == ("warning", "checks/list.json")
    assert "checks/list.json:1:1: error E_CHECK: this file is not a check" in doit(game, "gamekiln-check", fails=True)


def test_own_tasks_may_write_checks_and_wait_for_them(game):
    write_files(game, {"dodo.py": dodo(WRITES_CHECK), "map.src": ".P..\n####"})
    output = doit(game, "deploy")
    assert "DEPLOYED" in output and "1 check passed." in output
    write_files(game, {"map.src": "..P.\n####"})
    assert "found Player.column = 2" in doit(game, "site", fails=True)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_no_engine_outlives_an_interrupted_run(game, tmp_path):
    write_checks(game, long=json.dumps({"input": "wait:800000", "expect": ["lives"]}))
    engine = CountedGodot(tmp_path)
    with start_doit(game, "check", env={"GODOT_BIN": engine.program}) as process:
        while not engine.starts:
            assert process.poll() is None
            time.sleep(0.05)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[0]
    assert children and psutil.wait_procs(children, timeout=30)[1] == []
    assert Session(game).is_stale("check")
