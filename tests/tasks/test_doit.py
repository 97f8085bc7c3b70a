"""doit's own commands, in a game's folder."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.games import doit, drawn_graph, ran, write_game


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("built"), drawn_graph())
    return folder, doit(folder)


@pytest.fixture
def game(first_build, tmp_path):
    return shutil.copytree(first_build[0], tmp_path / "game")


def test_a_plain_line_for_each_stage(first_build):
    stages = re.findall(r"^(\w+) +\d+\.\d\d s", first_build[1], re.MULTILINE)
    assert sorted(stages) == ["godot", "sfx", "smoke", "sprites", "validate", "web"]
    assert "\x1b" not in first_build[1]


def test_nothing_to_do_loads_no_heavy_library(game):
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "doit"], cwd=game, capture_output=True, text=True)
    assert done.stdout == "Everything is up to date.\n"
    heavy = "pydantic|numpy|PIL|openai|rich|platformdirs|filelock|truststore|charset_normalizer"
    assert not re.findall(rf"\| +({heavy})$", done.stderr, re.MULTILINE)


def test_info_names_the_graph_path_before_anything_has_run(game):
    graph = drawn_graph()
    graph["entities"]["Coin"]["sprite"]["generate"]["color"] = "#112233"
    write_game(game, graph)
    reason = 'entities.Coin.sprite.color changed: "#e0a030" -> "#112233"'
    assert reason in doit(game, "info", "sprites:Coin", fails=True)
    assert f"sprites:Coin runs first: {reason}" in doit(game, "info", "web", fails=True)
    assert "up-to-date" in doit(game, "info", "sprites:Player")


def test_list_clean_and_a_subtask_work_on_a_fresh_tree(tmp_path):
    game = write_game(tmp_path, drawn_graph())
    assert "sprites:Coin" in doit(game, "list", "--all")
    doit(game, "clean")
    assert "sfx:coin" in ran(game, "sfx:coin")
    assert [path.name for path in (game / "build/assets/sounds").iterdir()] == ["coin.wav"]


def test_a_mistyped_subtask_fails(game):
    assert "sprites:Coin" in doit(game, "sprites:Con", fails=True)
    assert "sprites:Coin" in doit(game, "info", "sprites:Con", fails=True)


def test_forget(game):
    doit(game, "forget", "sprites:Coin")
    assert ran(game) == {"sprites:Coin"}


def test_a_users_own_task_keeps_its_state(game):
    with open(game / "dodo.py", "a", encoding="utf-8") as dodo:
        dodo.write("def task_mine():\n    return {'actions': [lambda: True], 'file_dep': ['build/graph.json']}\n")
    assert ran(game, "mine") == {"mine"}
    assert ran(game, "mine") == set()


def test_a_failure_shows_its_place(game):
    text = json.dumps(drawn_graph(), indent=2).replace('"Health": {}', '"Helth": {}')
    (game / "graph.json").write_text(text, encoding="utf-8")
    line = text[: text.index("Helth")].count("\n") + 1
    output = doit(game, fails=True)
    assert f"graph.json:{line}:" in output
    assert "E_UNKNOWN_COMPONENT" in output
