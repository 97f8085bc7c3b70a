"""However a file is saved, the tab ends up with it."""

import json
import os
import shutil
import time

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from gamekiln.engine.pack import read_pack
from tests.support.games import small_graph, write_game
from tests.support.packs import write_files
from tests.support.watching import PaperTab, Watching, eventually, fetch, socket_to

PLAYER = "entities/Player.tscn"
ENDLESS = """extends Component
## Never ends a tick.

func _tick(_delta: float) -> void:
	while true:
		OS.delay_msec(50)
"""


def graph_text(speed, **changes):
    graph = small_graph(**changes)
    graph["entities"]["Player"]["components"]["PlatformerMovement"]["max_speed"] = speed
    return json.dumps(graph, indent=2).encode()


def save_as_vim(path, data):
    backup = path.rename(f"{path}~")
    path.write_bytes(data)
    backup.unlink()


def save_as_jetbrains(path, data):
    temporary = path.with_name(path.name + "___jb_tmp___")
    temporary.write_bytes(data)
    old = path.rename(f"{path}___jb_old___")
    temporary.rename(path)
    old.unlink()


def save_as_vs_code(path, data):
    with path.open("r+b", buffering=0) as stream:
        stream.truncate(0)
        time.sleep(0.01)
        stream.write(data)


def save_in_a_burst(path, data):
    for speed in range(100, 130):
        path.write_bytes(graph_text(speed))
        time.sleep(0.005)
    path.write_bytes(data)


def save_keeping_the_time(path, data):
    before = path.stat()
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def switch_branch(path, data):
    path.unlink()
    write_files(path.parent, {f"notes/{number}.txt": "note" for number in range(50)})
    path.write_bytes(data)


def replace_the_folder(path, data):
    old = path.parent.rename(path.parent.with_name("old"))
    write_game(path.parent, json.loads(data))
    shutil.rmtree(old, ignore_errors=True)


SAVES = (save_as_vim, save_as_jetbrains, save_as_vs_code, save_in_a_burst, save_keeping_the_time, switch_branch)


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("saving") / "zoë's game")
    with Watching(folder) as watching, PaperTab.open(watching.url) as tab:
        tab.until(lambda: tab.files)
        yield folder, watching, tab


@pytest.mark.parametrize(("speed", "save"), list(enumerate([*SAVES, replace_the_folder, save_as_vim], 301)))
def test_the_last_save_wins_and_only_what_changed_is_sent(watched, speed, save):
    folder, _, tab = watched
    save(folder / "graph.json", graph_text(speed))
    tab.until_file_has(PLAYER, f"max_speed = {speed}")
    assert tab.patches[-1]["resources"] == [f"res://{PLAYER}"]


def test_a_file_that_the_graph_comes_to_name_is_followed_even_outside_the_folder(watched):
    folder, _, tab = watched
    level = small_graph()["level"]
    (folder / "graph.json").write_bytes(graph_text(200, level=level | {"map": "../maps/one.txt"}))
    tab.until(lambda: any("one.txt" in problem["message"] for problem in tab.problems))

    for row, coin in ((".Pc.......E.", "Coin_2_3"), (".P.c......E.", "Coin_3_3")):
        write_files(folder.parent, {"maps/one.txt": "\n".join([*level["map"][:3], row, level["map"][4]])})
        tab.until_file_has("levels/main.tscn", coin)
    tab.until(lambda: not tab.problems)


def test_a_removed_entity_leaves_the_tab_with_exactly_the_built_files(watched):
    folder, _, tab = watched
    graph = small_graph()
    del graph["entities"]["Coin"], graph["level"]["legend"]["c"]
    graph["level"]["map"][3] = ".P........E."
    write_game(folder, graph)
    tab.until(lambda: "entities/Coin.tscn" not in tab.files)
    built = read_pack((folder / "build/web/index.pck").read_bytes())
    differing = {path for path in {*built, *tab.files} if built.get(path) != tab.files.get(path)}
    assert {path for path in differing if "/live/" not in path} == {"project.godot"}


def test_a_smoke_run_gives_way_to_a_newer_save(watched):
    folder, watching, tab = watched
    graph = small_graph()
    graph["entities"]["Player"]["components"]["Endless"] = {}
    write_game(folder, graph, {"components/endless.gd": ENDLESS})
    tab.until_file_has(PLAYER, "Endless")
    since = len(watching.output)
    engines = eventually(psutil.Process(watching.process.pid).children)

    (folder / "graph.json").write_bytes(graph_text(333))
    tab.until_file_has(PLAYER, "max_speed = 333")
    assert psutil.wait_procs(engines, timeout=5)[1] == []
    watching.wait_for(r"smoke +[\d.]+ s\n", since)
    assert "FAILED" not in watching.output[since:]


def test_nothing_but_the_game_is_served_and_only_to_its_own_site(watched):
    _, watching, _ = watched
    for path in ("/graph.json", "/../graph.json", "/build/graph.json", "/games/..%2f/", "/games/other/"):
        assert fetch(watching.url, path)[0] == 404
    assert fetch(watching.url, Host="other.test")[0] == 403
    for path in ("live", "events"):
        with pytest.raises(InvalidStatus, match="403"), socket_to(watching.url + path, origin="http://other.test"):
            pass


def test_a_workspace_is_polled_for_new_games_and_a_broken_one_stops_no_other(tmp_path):
    write_game(tmp_path / "games/broken", files={"graph.json": "{"})
    shutil.copy(tmp_path / "games/broken/dodo.py", tmp_path)

    def statuses():
        return {game["name"]: game["status"] for game in json.loads(fetch(watching.url, "/games.json")[1])}

    with Watching(tmp_path, "--poll") as watching:
        eventually(lambda: statuses() == {"broken": "broken"}, statuses)
        folder = write_game(tmp_path / "games/new one")
        with PaperTab.open(watching.wait_for(r"\[new one\] (http\S+)")[1]) as tab:
            tab.until(lambda: tab.files)
            save_keeping_the_time(folder / "graph.json", graph_text(321))
            tab.until_file_has(PLAYER, "max_speed = 321")
        shutil.rmtree(tmp_path / "games/broken")
        eventually(lambda: statuses() == {"new one": "ready"}, statuses)
