"""Many games in one folder."""

import re
import shutil
import subprocess

import pytest

from gamekiln.web.serve import serving
from tests.support import conda
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.games import doit, gamekiln, ran, small_graph, write_files, write_game


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    top = tmp_path_factory.mktemp("workspace")
    gamekiln(top, "init", ".")
    write_game(top / "games/ant", small_graph(name="Ant <b>& Co"))
    write_game(top / "games/bee #2", small_graph(name="Bee"))
    doit(top, "-n", "2")
    return top


@pytest.fixture
def top(built, tmp_path):
    return shutil.copytree(built, tmp_path / "top")


def test_the_workflow_passes_actionlint(built):
    done = subprocess.run(
        [conda.actionlint(), ".github/workflows/games.yml"], cwd=built, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "")


def test_the_workflow_uses_no_action_that_runs_on_node_20(built):
    first_on_node_24 = {"checkout": 5, "setup-python": 6, "cache": 5, "upload-artifact": 6}
    used = re.findall(r"uses: (?:actions/)?(.*)@v?(.*)", (built / ".github/workflows/games.yml").read_text("utf-8"))
    assert used and all(int(version) >= first_on_node_24[action] for action, version in used)


def test_init_keeps_what_is_there(tmp_path):
    (tmp_path / "dodo.py").write_bytes(b"mine")
    (tmp_path / ".gitignore").write_bytes(b"*.bak")
    assert "Kept your dodo.py" in gamekiln(tmp_path, "init", ".").stdout
    assert (tmp_path / "dodo.py").read_bytes() == b"mine"
    assert (tmp_path / ".gitignore").read_bytes().splitlines()[:2] == [b"*.bak", b"build/"]


def test_the_engine_is_stored_once(built):
    first, second = built.glob("games/*/build/web/index.wasm")
    assert first.samefile(second)


def test_the_top_and_a_games_folder_share_their_state(top):
    assert ran(top / "games/ant") == set()
    write_game(top / "games/ant", small_graph(name="Ant"))
    doit(top / "games/ant")
    assert doit(top) == "Everything is up to date.\n"


def test_an_edit_runs_that_games_tasks_only(top):
    write_game(top / "games/ant", small_graph(name="Ant"))
    assert {name for name in ran(top) if ":" in name} == {"validate:ant", "godot:ant", "web:ant", "smoke:ant"}


@pytest.mark.parametrize(
    ("path", "task"),
    [
        ("overrides.json", "validate:ant"),
        ("build/web/index.pck", "web:ant"),
        ("build/godot/addons/gamekiln/stray.gd", "godot:ant"),
        ("build/.state/sfx/coin.part", "sfx:ant:coin"),
    ],
)
def test_a_settled_game_notices_any_change(top, path, task):
    doit(top)
    assert (top / "games/ant/build/.state/settled").exists()
    (top / "games/ant" / path).write_bytes(b"{}")
    assert {name for name in ran(top) if ":" in name} == {task}


def test_one_game_one_stage_or_one_part_can_be_chosen(top):
    for game in (top / "games").glob("*/build"):
        shutil.rmtree(game)
    assert "sfx:ant:coin" in ran(top, "sfx:ant:coin")
    assert ran(top, "validate") >= {"validate:bee #2"}
    doit(top, "build:ant")
    assert [path.parts[-3] for path in top.glob("games/*/build/web")] == ["ant"]


def test_parallel_where_processes_start_afresh_as_on_windows_and_macos(top):
    with open(top / "dodo.py", "a", encoding="utf-8") as dodo:
        dodo.write("import multiprocessing\nmultiprocessing.set_start_method('spawn', force=True)\n")
    write_game(top / "games/ant", small_graph(name="Ant", settings={"scenery": "snow"}))
    assert doit(top, "-n", "2").splitlines()[-1] == "1 built, 1 up to date"


def test_a_broken_game_does_not_stop_the_rest(top):
    (top / "games/ant/graph.json").write_text("{", encoding="utf-8")
    write_game(top / "games/bee #2", small_graph(name="Bee 2"))
    output = doit(top, fails=True)
    assert "games/ant/graph.json:1:" in output
    assert output.splitlines()[-3].endswith("FAILED in validate")
    assert output.splitlines()[-1] == "1 built, 1 failed"
    assert "The gallery was not written" in doit(top, "site", fails=True)
    write_game(top / "games/ant", small_graph(name="Ant <b>& Co"))
    assert doit(top) == "Everything is up to date.\n"


def test_the_table_gives_a_playtest_s_verdict(top):
    assert doit(top, "playtest:ant", "web").splitlines()[-1] == "1 proved winnable, 1 up to date"
    write_game(top / "games/bee #2", small_graph(name="Bee 2"))
    assert doit(top, "playtest:ant", "web").splitlines()[-1] == "1 built, 1 proved winnable"
    write_game(top / "games/ant", small_graph(name="Ant 2"))
    assert doit(top, "web").splitlines()[-1] == "1 built, 1 up to date"


def test_files_that_are_written_are_named_from_the_working_folder(top):
    for folder, task, prefix in ((top, "share:ant", "games/ant/"), (top / "games/ant", "share", "")):
        assert f"Wrote {prefix}build/share/ant-b-co.zip" in doit(folder, task, "--unproved")
        assert (folder / f"{prefix}build/share/ant-b-co.zip").is_file()


def test_the_gallery_plays_with_one_engine(top, browser):  # noqa: F811
    write_files(top / "build/site", {"CNAME": "games.example", ".git/HEAD": "pages"})
    doit(top, "site")
    assert {path.name for path in (top / "build/site").iterdir()} == {".git", "CNAME", "engine", "games", "index.html"}
    assert len(list((top / "build/site").rglob("*.wasm"))) == 1
    with serving(top / "build/site") as url:
        page = browser.new_page()
        page.goto(url)
        assert page.locator("h2").all_inner_texts() == ["Ant <b>& Co", "Bee"]
        assert page.evaluate("document.images[0].decode().then(() => document.images[0].naturalWidth)") == 640
        game = GamePage.open(browser, page.locator("main a").last.evaluate("link => link.href"))
        assert game.state()["phase"] == "title"
