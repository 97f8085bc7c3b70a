"""A user's text starts no workflow command in a CI log. Gamekiln's annotations and the user's own tasks do."""

import json
import re

import pytest

from gamekiln.system.terminal import defused
from tests.generators.scripts import ROWS, level_game
from tests.support.games import DODO, doit, gamekiln, small_graph, write_files, write_game
from tests.support.playtests import sealed
from tests.tasks.test_changed import commit, git

NAMES = ("::notice::folder", "old ##[notice]folder")
TALKER = f"""
import os, sys
def generate():
    print("::notice::printed\\n  ::notice::indented\\r::notice::returned and ##[notice]older", flush=True)
    os.write(2, b"::notice::raw\\n")
    return {ROWS}
"""
FAULTY = """extends Component
## Fails in play.


func _tick(_delta: float) -> void:
	push_error("##[notice]engine\\n::notice::engine")
"""


def commands_in(log):
    """The lines that GitHub's runner would act on."""
    return [line for line in re.split("[\r\n]", log) if line.lstrip().startswith("::") or re.search(r"##\[\w", line)]


@pytest.mark.parametrize("before", ["", " ", "\t", "\xa0\u3000", "text\n", "text\r", "text\r\n\n  "])
@pytest.mark.parametrize("command", ["::error::x", ":::error::x", "a ##[error]x", "###[Error]x ##[error]y"])
def test_no_form_of_command_is_left(before, command):
    assert commands_in(before + command) and not commands_in(defused(before + command))
    assert json.loads(defused(json.dumps([before + command]))) == [before + command]


@pytest.mark.parametrize("text", ["http://[::1]:8060/", "a::b\n: c", "12 | ###[==]###"])
def test_other_text_is_untouched(text):
    assert defused(text) == text


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = write_files(tmp_path_factory.mktemp("workspace"), {"dodo.py": DODO, ".gitignore": "build/\n"})
    git(top, "init", "-b", "main")
    commit(top)
    level_game(top / "games" / NAMES[0], TALKER)
    write_game(top / "games" / NAMES[1], sealed(small_graph(name="##[notice]title")))
    graph = small_graph()
    graph["entities"]["Coin"]["components"]["Faulty"] = {}
    write_game(top / "games/faulty", graph, {"components/faulty.gd": FAULTY})
    return top


def test_in_doit_ci_only_the_annotations_are_commands(top):
    log = doit(top, "ci", fails=True)
    assert all(word in log for word in ("notice::printed", "notice]older", "notice]engine", "notice::folder"))
    ours = re.findall(r"(?m)^::(?:error|warning) [^:]*title=[^:]*%3A [EW]_\w+::.*", log)
    assert commands_in(log) == ours and any(f"file=games/{NAMES[1]}/graph.json," in line for line in ours)


@pytest.mark.parametrize("arguments", [["-a"], ["-a", "-n", "2"], ["-a", "-r", "console"]])
def test_a_build_prints_no_command(top, arguments):
    log = doit(top, *arguments, fails=True)
    assert "notice]folder" in log and commands_in(log) == []


def test_listings_print_no_command_and_json_stays_exact(top):
    plain, exact = (gamekiln(top, "changed", "--since", "main", *more).stdout for more in ([], ["--json"]))
    refusal = gamekiln(top, "validate", f"games/{NAMES[1]}", fails=True)
    for log in (plain, exact, doit(top, "list", "--all"), refusal.stdout + refusal.stderr):
        assert "notice]folder" in log and commands_in(log) == []
    assert {game["name"] for game in json.loads(exact)} == {*NAMES, "faulty"}


@pytest.mark.parametrize("arguments", [[], ["-n", "2"], ["ci"]])
def test_a_users_own_task_can_give_commands(tmp_path, arguments):
    task = "def task_mine():\n    return {'actions': ['echo ::add-mask::a', lambda: print('::add-mask::b')]}\n"
    write_game(tmp_path, files={"dodo.py": DODO + task.encode()})
    commands = commands_in(doit(tmp_path, *arguments, "mine"))
    assert [each for each in commands if "W_OTHER_ENGINE" not in each] == ["::add-mask::a", "::add-mask::b"]
