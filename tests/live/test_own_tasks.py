"""Watch and the studio follow the user's own tasks and page."""

import shutil

from tests.support.games import write_files, write_game
from tests.support.own_tasks import TWO_COINS, coins, copy_is_current, dodo, own_game, own_runs
from tests.support.studio import RunningStudio
from tests.support.watching import PaperTab, Watching, eventually, fetch


def test_watch_follows_file_dep_and_dodo_py(tmp_path):
    game = own_game(tmp_path)
    with Watching(game) as watch, PaperTab.open(watch.url) as tab:
        tab.until(lambda: tab.files)
        eventually(lambda: copy_is_current(game), lambda: watch.output)
        assert own_runs(game) == ["map", "copy"]

        write_files(game, {"art/row.src": TWO_COINS})
        tab.until(lambda: tab.patches)
        assert coins(game) == 2
        eventually(lambda: copy_is_current(game), lambda: watch.output)

        own_game(game, "import helper\n")
        tab.until(lambda: "No module named 'helper'" in str(tab.problems))
        helper = "import dodo\ndodo.make_map = lambda: open('maps/made.txt', 'w').write('.P%s.E\\n' + '#' * 8) and None"
        for row in ("cccc", "ccc."):
            write_files(game, {"helper.py": helper % row})
            eventually(lambda row=row: coins(game) == row.count("c"), lambda: watch.output)


def test_a_task_that_always_runs_does_not_set_watch_off(tmp_path):
    always = 'def task_map():\n    return {"targets": ["maps/made.txt"], "actions": [make_map]}\n'
    game = own_game(tmp_path, always)
    with Watching(game) as watch:
        eventually(lambda: b'"ready"' in fetch(watch.url, "/games.json")[1], lambda: watch.output)
        assert copy_is_current(game)


def test_watch_builds_again_when_build_is_deleted(tmp_path):
    game = write_game(tmp_path / "game")
    with Watching(game) as watch:
        eventually(lambda: b'"ready"' in fetch(watch.url, "/games.json")[1], lambda: watch.output)
        shutil.rmtree(game / "build")
        eventually((game / "build/web/index.pck").exists, lambda: watch.output)


def test_the_page_under_watch_is_the_users_and_reloads_when_that_changes(tmp_path):
    game = write_game(tmp_path, files={"page/body.html": "<p>First</p>", "page/img/a.txt": "a"})
    with Watching(game) as watch:
        eventually(lambda: fetch(watch.url, "/img/a.txt") == (200, b"a"), lambda: watch.output)
        assert b"<p>First</p></body>" in fetch(watch.url)[1]
        assert fetch(watch.url, "/img/../../graph.json")[0] == fetch(watch.url, "/LICENSES.txt")[0] == 404
        with PaperTab.open(watch.url) as tab:
            tab.until(lambda: tab.files)
            write_files(game, {"page/body.html": "<p>Second</p>"})
            watch.wait_for("page/ has changed")
        assert b"<p>Second</p></body>" in fetch(watch.url)[1]


def test_the_studio_runs_and_shows_them(tmp_path):
    top = write_files(tmp_path, {"dodo.py": dodo()})
    game = own_game(top / "games/ant")
    with RunningStudio(top) as studio:
        eventually(lambda: copy_is_current(game), lambda: studio.output)
        write_files(game, {"art/row.src": TWO_COINS})
        eventually(lambda: coins(game) == 2 and copy_is_current(game), lambda: studio.output)
        own = [stage for stage in studio.get("/api/games/ant/tasks") if stage["name"] == "dodo.py"]
        assert "dodo.py:map" in [task["name"] for task in own[0]["tasks"]]
        assert "Your task map makes maps/made.txt" in studio.get("/api/games/ant/map")["locked"]
