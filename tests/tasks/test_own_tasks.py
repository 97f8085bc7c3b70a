"""The user's own tasks join the build through their targets and file_dep, wherever the build is started."""

import json
import shutil
import zipfile

import pytest

from gamekiln.design import scaffold
from gamekiln.tasks.session import Session
from tests.support.games import doit, ran, small_graph, snapshot, write_files, write_game
from tests.support.own_tasks import MAKE_MAP, TWO_COINS, coins, copy_is_current, dodo, own_game, own_runs


@pytest.fixture
def game(tmp_path):
    write_files(tmp_path, {"dodo.py": dodo()})
    return own_game(tmp_path / "games/ant")


def by_session(game):
    assert Session(game).run(["web", "smoke"], products=True).ok


STARTS = {
    "doit": doit,
    "processes": lambda game: doit(game, "-n", "2"),
    "top": lambda game: doit(game.parents[1]),
    "top, processes": lambda game: doit(game.parents[1], "-n", "2", "build:ant"),
    "ci": lambda game: doit(game.parents[1], "ci"),
    "session": by_session,
}


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_sources_are_made_first_and_products_last_and_only_when_stale(game, start):
    start(game)
    assert own_runs(game) == ["map", "copy"] and coins(game) == 1 and copy_is_current(game)
    start(game)
    doit(game)
    assert own_runs(game) == []
    write_files(game, {"art/row.src": TWO_COINS})
    start(game)
    assert own_runs(game) == ["map", "copy"] and coins(game) == 2 and copy_is_current(game)
    (game / "maps/made.txt").unlink()
    start(game)
    assert own_runs(game) == ["map"]


def test_a_task_or_a_file_can_be_asked_for_by_name(game):
    doit(game, "build/web/index.pck")
    assert own_runs(game) == ["map"] and coins(game) == 1
    write_files(game, {"art/row.src": TWO_COINS})
    doit(game, "publish")
    assert own_runs(game) == ["map", "publish"] and coins(game) == 2
    doit(game, "publish")
    assert own_runs(game) == []
    doit(game.parents[1], "copy:ant", "games/ant/build/cover.png")
    assert own_runs(game) == ["copy"] and (game / "build/cover.png").is_file()
    assert "makes no build/web/nothing" in doit(game, "build/web/nothing", fails=True)


def test_looking_runs_nothing(game):
    assert "publish" in doit(game, "list")
    doit(game, "info", "map", fails=True)
    doit(game, "clean")
    assert own_runs(game) == []


@pytest.mark.parametrize("start", [doit, by_session])
def test_one_made_file_may_name_the_next(tmp_path, start):
    graph = small_graph()
    graph["level"]["map"] = "maps/made.txt"
    task = """
def task_graph():
    return {"file_dep": ["game.src"], "targets": ["graph.json"], "actions": ["cp game.src graph.json"]}
"""
    game = write_files(
        tmp_path, {"dodo.py": dodo(task, MAKE_MAP), "game.src": json.dumps(graph), "art/row.src": TWO_COINS}
    )
    start(game)
    assert coins(game) == 2


@pytest.mark.parametrize("dodo_folder", [".", "games/a"])
def test_a_made_graph_makes_a_game_of_a_workspaces_folder(tmp_path, dodo_folder):
    source, target = tmp_path / "game.src", str(tmp_path / "games/a/graph")
    task = (
        f'def task_graph():\n    return {{"targets": [{target!r} + ".json"], "actions": ["cp {source} %(targets)s"]}}\n'
    )
    write_files(tmp_path, {"dodo.py": dodo(), "games/a/dodo.py": dodo(), "game.src": json.dumps(small_graph())})
    write_files(tmp_path, {f"{dodo_folder}/dodo.py": dodo(task), "games/tools/dodo.py": dodo(MAKE_MAP)})
    for arguments in ([], ["ci"]):
        assert "tools" not in doit(tmp_path, *arguments) and coins(tmp_path / "games/a") == 1
        (tmp_path / "games/a/graph.json").unlink()
        shutil.rmtree(tmp_path / "games/a/build")


def test_a_file_that_a_component_preloads_may_be_made_from_an_earlier_stages_output(tmp_path):
    script = 'extends Component\n## Holds a file.\n\nconst NOTES: String = "res://assets/notes.txt"\n'
    task = """
def task_notes():
    copy = "mkdir -p assets && cp build/graph.json assets/notes.txt"
    return {"file_dep": ["build/graph.json"], "targets": ["assets/notes.txt"], "actions": [copy]}
"""
    graph = small_graph()
    graph["entities"]["Coin"]["components"]["Holder"] = {}
    game = write_game(tmp_path, graph, {"dodo.py": dodo(task), "components/holder.gd": script})
    doit(game, "godot")
    assert (game / "build/godot/assets/notes.txt").read_bytes() == (game / "build/graph.json").read_bytes()


@pytest.mark.parametrize("name", ["own-art", "sprite-generator", "pose-clip", "own-component"])
def test_only_stages_that_say_so_are_the_first_to_read_a_source(tmp_path, name):
    """Any other stage's sources would be read before the task that makes them had run."""
    scaffold.write_new(tmp_path, scaffold.from_example(name))
    asked = {True: set(), False: set()}
    for outcome in Session(tmp_path).run(["web", "cover"]).ran:
        files = {question for question in outcome.asked if question.startswith("file:")}
        asked[outcome.task in ("brief", "validate", "godot", "web")] |= files
    assert asked[False] and asked[False] <= asked[True]


def test_a_task_that_feeds_the_build_back_runs_only_by_name(tmp_path):
    task = """
def task_retune():
    return {"file_dep": ["build/web/index.pck"], "targets": ["overrides.json"], "actions": ["echo {} > overrides.json"]}
"""
    game = write_game(tmp_path, files={"dodo.py": dodo(task)})
    assert "your task retune, which itself waits for validate" in doit(game)
    assert not (game / "overrides.json").exists()
    assert "retune" in ran(game, "retune")


def test_a_task_is_stale_when_its_code_changes_or_its_source_did_while_it_ran(game):
    doit(game)
    write_files(game, {"dodo.py": (game / "dodo.py").read_text("utf-8").replace("read_text()", "read_text().strip()")})
    own_runs(game)
    doit(game)
    assert "map" in own_runs(game)

    saving = f'\n_make = make_map\ndef make_map():\n    _make()\n    Path("art/row.src").write_text("{TWO_COINS}")\n'
    own_game(game, saving)
    doit(game)
    assert coins(game) == 1
    doit(game)
    assert coins(game) == 2


def test_a_task_that_was_killed_half_way_runs_again(game):
    dying = """
import os
_make = make_map
def make_map():
    if os.environ.get("DIE"):
        Path("maps/made.txt").write_text("half")
        os._exit(1)
    _make()
"""
    own_game(game, dying)
    doit(game)
    (game / "maps/made.txt").unlink()
    doit(game, env={"DIE": "1"}, fails=True)
    doit(game)
    assert coins(game) == 1


def test_doits_list_of_changed_files_is_still_given(tmp_path):
    task = 'def task_t():\n    return {"file_dep": ["a", "b"], "targets": ["c"], "actions": ["echo %(changed)s > c"]}\n'
    game = write_game(tmp_path, files={"dodo.py": dodo(task), "a": "1", "b": "1"})
    doit(game, "t")
    assert sorted((game / "c").read_text("utf-8").split()) == ["a", "b"]
    write_files(game, {"b": "22"})
    doit(game, "t")
    assert (game / "c").read_text("utf-8").split() == ["b"]


def test_a_failure_in_another_process_names_its_line_and_stops_only_its_game(game):
    top = game.parents[1]
    write_game(top / "games/bee")
    own_game(game, "\ndef make_map():\n    return 1 / 0\n")
    line = len((game / "dodo.py").read_bytes().splitlines())
    output = doit(top, fails=True)
    assert f"games/ant/dodo.py:{line}:" in output and "task map failed: ZeroDivisionError" in output
    assert (top / "games/bee/build/web/index.pck").is_file() and not (game / "build/graph.json").exists()

    own_game(game, "import helper\n")
    write_files(game, {"helper.py": "\ndef broken(:\n"})
    (problem,) = Session(game).run(["web"]).diagnostics
    assert (problem.file, problem.line) == ("helper.py", 2) and "SyntaxError" in problem.message


@pytest.mark.parametrize("arguments", [[], ["ci"]])
def test_a_workspaces_own_tasks_join_its_games(game, arguments):
    top = game.parents[1]
    tasks = """
def task_row():
    return {"file_dep": ["row.src"], "targets": ["games/ant/art/row.src"], "actions": ["cp row.src games/ant/art/"]}

def task_keep():
    return {"file_dep": ["games/ant/build/web/index.pck"], "targets": ["kept"], "actions": ["cp %(dependencies)s kept"]}
"""
    write_files(top, {"dodo.py": dodo(tasks), "row.src": TWO_COINS})
    doit(top, *arguments)
    assert coins(game) == 2 and (top / "kept").read_bytes() == (game / "build/web/index.pck").read_bytes()


@pytest.mark.parametrize(
    "config",
    [
        {"verbosity": 1},
        {"backend": "json"},
        {"backend": "sqlite3", "dep_file": "state.db"},
        {"reporter": "console", "num_process": 2},
        {"default_tasks": ["build", "publish"]},
    ],
)
def test_the_users_config_is_laid_over_ours(game, config):
    own_game(game, f"DOIT_CONFIG = {config}\n")
    doit(game)
    assert sorted(own_runs(game)) == sorted(["copy", "map", *config.get("default_tasks", [])[1:]])
    assert ran(game) == set()
    doit(game, "forget", "smoke")
    assert ran(game) == {"smoke"}


def test_a_config_above_the_import_line_is_not_silently_lost(tmp_path):
    text = b'DOIT_CONFIG = {"default_tasks": ["validate"]}\n' + dodo()
    assert ran(write_game(tmp_path, files={"dodo.py": text})) <= {"brief", "assemble", "validate"}


def test_a_users_task_keeps_a_name_that_is_also_ours(tmp_path):
    tasks = "".join(
        f"def task_{name}():\n    return {{'actions': ['touch {name}.mine']}}\n" for name in ("web", "build")
    )
    game = write_game(tmp_path, files={"dodo.py": dodo(tasks)})
    doit(game)
    assert (game / "build/web/index.pck").is_file() and not list(game.glob("*.mine"))
    assert ran(game, "web", "gamekiln-web") == {"web"} and (game / "web.mine").exists()


def test_a_task_made_late_finds_the_pack_built(tmp_path):
    task = """
from doit import create_after

@create_after()
def task_late():
    return {"file_dep": ["build/web/index.pck"], "actions": ["test -s build/web/index.pck"]}
"""
    assert {"web", "late"} <= ran(write_game(tmp_path, files={"dodo.py": dodo(task)}), "late")


def test_the_page_folder_and_declared_targets_reach_the_zip_and_the_gallery(game):
    page = {"page/head.html": "<meta name=a content='$5 é'>".encode("utf-16"), "page/body.html": "<p>Mine</p>"}
    write_files(game, page | {"page/img/a.txt": "a", "page/.DS_Store": "", "build/web/loose.txt": "x"})
    output = doit(game, "share")
    assert "Left out of the zip, from build/web: loose.txt" in output
    with zipfile.ZipFile(game / "build/share/small.zip") as archive:
        added = {name for name in archive.namelist() if not name.startswith(("index.", "LICENSES"))}
        assert added == {"img/a.txt", "copy.bin"} and archive.read("copy.bin") == archive.read("index.pck")
        text = archive.read("index.html").decode()
    assert "content='$5 é'></head>" in text and "<p>Mine</p></body>" in text
    doit(game.parents[1], "site")
    assert (game.parents[1] / "build/site/games/ant/img/a.txt").read_bytes() == b"a"

    shutil.rmtree(game / "page")
    doit(game)
    assert b"Mine" not in snapshot(game, "web")["web/index.html"] and not (game / "build/web/img").exists()
    write_files(game, {"page/Index.html": "<p>"})
    assert "page/head.html" in doit(game, fails=True)


@pytest.mark.parametrize("start", [doit, by_session, STARTS["processes"]])
def test_an_edited_target_is_set_aside_and_no_other(game, start):
    start(game)
    write_files(game, {"art/row.src": TWO_COINS})
    start(game)
    assert not (game / "set-aside").exists()
    retouched = (game / "maps/made.txt").read_text("utf-8").replace("cc", "c.")
    write_files(game, {"maps/made.txt": retouched})
    start(game)
    assert coins(game) == 1 and not (game / "set-aside").exists()
    write_files(game, {"art/row.src": ".P..ccc...E."})
    start(game)
    assert coins(game) == 3 and [path.read_text("utf-8") for path in game.glob("set-aside/*/maps/made.txt")] == [
        retouched
    ]


def test_a_run_that_only_doit_knows_of_still_counts(game):
    """As after an upgrade from the first release."""
    doit(game)
    shutil.rmtree(game / "build/.state/own")
    own_runs(game)
    doit(game)
    assert own_runs(game) == []
    own_game(game, "# Edited\n")
    doit(game)
    assert "map" in own_runs(game)


@pytest.mark.parametrize("start", [doit, by_session])
def test_what_only_a_run_shows_a_task_to_read_is_followed(tmp_path, start):
    tasks = """
def task_deps():
    return {"actions": [lambda: {"file_dep": ["one.txt"]}]}

def write():
    import lazy
    open("page/x.txt", "w").write(lazy.X + open("one.txt").read())

def task_x():
    return {"calc_dep": ["deps"], "targets": ["page/x.txt"], "actions": ["mkdir -p page", write]}
"""
    game = write_game(tmp_path, files={"dodo.py": dodo(tasks), "lazy.py": "X = 'a'", "one.txt": "1"})
    start(game)
    write_files(game, {"lazy.py": "X = 'bb'"})
    start(game)
    assert (game / "build/web/x.txt").read_bytes() == b"bb1"
    assert {game / "lazy.py", game / "one.txt"} <= Session(game).run(["web"]).inputs


def test_share_runs_whatever_adds_to_the_web_build_with_the_variables_given(game):
    tasks = """
from doit import get_var
def task_mode():
    echo = f"echo {get_var('mode', 'dev')} > %(targets)s"
    return {"task_dep": ["build"], "targets": ["build/web/m"], "actions": [echo]}

def task_picture():
    copy = "cp %(dependencies)s %(targets)s"
    return {"file_dep": ["build/cover.png"], "targets": ["build/web/og.png"], "actions": [copy]}
"""
    own_game(game, tasks)
    doit(game, "mode=release", "share", "--unproved")
    with zipfile.ZipFile(game / "build/share/small.zip") as archive:
        assert archive.read("m") == b"release\n" and archive.read("og.png") == (game / "build/cover.png").read_bytes()
    doit(game.parents[1], "mode:ant", "mode=top")
    assert (game / "build/web/m").read_bytes() == b"top\n"


def test_a_task_may_itself_start_a_build(game):
    task = """
import sys
def task_project():
    eject = [sys.executable, "-c", "from gamekiln.cli.main import main; main()", "eject", ".", "--project", "out"]
    return {"file_dep": ["build/web/index.pck"], "targets": ["out/project.godot"], "actions": [eject]}
"""
    own_game(game, task)
    doit(game.parents[1])
    assert (game / "out/project.godot").is_file()


def test_a_task_that_would_write_one_of_the_web_builds_files_is_named(game):
    own_game(game, 'def task_html():\n    return {"targets": ["build/web/index.html"], "actions": ["false"]}\n')
    for _ in range(2):
        assert "your task html is not run, as web writes build/web/index.html too" in doit(game)


def test_a_page_folder_that_cannot_be_served_is_refused(tmp_path):
    game = write_game(tmp_path, files={"page/a.txt": ""})
    (game / "page/loop").symlink_to(".")
    assert "page/loop is a link to a folder that it is in" in doit(game, "web", fails=True)
    (game / "page/loop").unlink()
    (game / "page/caf\udce9.txt").touch()
    assert "is not UTF-8" in doit(game, "web", fails=True)
