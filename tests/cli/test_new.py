"""gamekiln new"""

import json

import jsonschema
import pytest

from gamekiln.design import scaffold
from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.session import Session
from tests.support.games import gamekiln, small_graph, write_files
from tests.tasks.test_property import tone


def test_a_graph_comes_with_its_files_its_comments_and_a_schema(tmp_path):
    text = "// mine\n" + json.dumps(small_graph(sounds={"ding": "noise/ding.wav"}), indent=2)
    write_files(tmp_path, {"old/my game.json": text, "old/noise/ding.wav": tone(2), "old/unrelated.txt": ""})
    gamekiln(tmp_path, "new", "new", "--graph", "old/my game.json")
    game = tmp_path / "new"
    assert {path.name for path in game.iterdir()} == {
        ".gitignore",
        "AGENTS.md",
        "dodo.py",
        "graph.json",
        "graph.schema.json",
        "noise",
    }
    comment, _, body = (game / "graph.json").read_text(encoding="utf-8").partition("\n")
    assert comment == "// mine"
    graph = json.loads(body)
    jsonschema.validate(graph, json.loads((game / graph["$schema"]).read_bytes()))
    assert Session(game).run(["sfx"]).ok


def test_nothing_of_the_users_is_replaced(tmp_path):
    write_files(tmp_path, {"graph.json": "mine"})
    assert "exists already" in gamekiln(tmp_path, "new", ".", "--prompt", "a fox", fails=True).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["graph.json"]


def test_a_prompt_is_kept_as_typed(tmp_path):
    scaffold.write_new(tmp_path, scaffold.from_prompt('un renard "élégant" $HOME'))
    assert (tmp_path / "prompt.txt").read_text(encoding="utf-8") == 'un renard "élégant" $HOME\n'


def test_an_unknown_example_is_refused():
    with pytest.raises(GamekilnError, match="no example"):
        scaffold.from_example("../tests")


@pytest.mark.parametrize("command", [("new", ".", "--example", "puzzle"), ("init", ".")])
def test_the_users_own_agents_page_is_kept(tmp_path, command):
    gamekiln(write_files(tmp_path, {"AGENTS.md": "mine"}), *command)
    assert (tmp_path / "AGENTS.md").read_bytes() == b"mine"
    assert (tmp_path / "dodo.py").is_file()
