"""Kills, damage, full disks, second processes and the user's own edits all end in a correct build."""

import errno
import random
import re
import shutil
import time

import psutil
import pytest

from gamekiln.system import atomic
from gamekiln.tasks.session import Session
from tests.support.games import doit, drawn_graph, snapshot, start_doit, write_files, write_game

HANG = "extends Component\n## Never returns.\n\n\nfunc _ready() -> void:\n\twhile true:\n\t\tOS.delay_msec(20)\n"


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("clean"), drawn_graph())
    assert Session(folder).run(["web"]).ok
    return folder


@pytest.fixture
def game(clean, tmp_path):
    return shutil.copytree(clean, tmp_path / "game")


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.001)
    return found


def test_kills_all_through_a_build(tmp_path, clean):
    game = write_game(tmp_path, drawn_graph())
    for sign in ("graph.json", "assets/sounds/coin.wav", "assets/sprites", "godot/addons", "godot/entities", "web"):
        with start_doit(game, "web") as process:
            wait_for((game / "build" / sign).exists)
            process.kill()
    assert "sfx" not in doit(game, "web")  # Finished tasks are remembered.
    assert snapshot(game) == snapshot(clean)
    assert not (game / "set-aside").exists()


def test_godot_dies_with_a_killed_doit(tmp_path):
    graph = drawn_graph()
    graph["entities"]["Coin"]["components"]["Hang"] = {}
    with start_doit(write_game(tmp_path, graph, {"components/hang.gd": HANG}), "smoke") as process:
        family = psutil.Process(process.pid).children
        children = wait_for(lambda: [child for child in family(recursive=True) if "--main-pack" in child.cmdline()])
        process.kill()

    def alive(child):
        try:
            return child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert wait_for(lambda: not any(map(alive, children)))


def test_garbage_in_every_state_file(game, clean):
    (game / "build/.state/doit.json").touch()
    for path in (game / "build/.state").rglob("*"):
        if path.is_file():
            path.write_bytes(random.Random(path.name).randbytes(200))
    doit(game, "web")
    assert snapshot(game) == snapshot(clean)
    assert not (game / "set-aside").exists()


@pytest.mark.parametrize("room", [0, 3_000, 200_000, 900_000])
def test_a_full_disk_is_told_and_needs_no_clean_up(tmp_path, clean, monkeypatch, room):
    write = atomic._write

    def write_what_fits(path, data):
        nonlocal room
        write(path, data[:room])
        room, fitted = max(0, room - len(data)), len(data) <= room
        if not fitted:
            raise OSError(errno.ENOSPC, "No space left on device", str(path))

    game = write_game(tmp_path, drawn_graph())
    with monkeypatch.context() as patch:
        patch.setattr(atomic, "_write", write_what_fits)
        result = Session(game).run(["web"])
    assert not result.ok
    assert "No space left on device" in result.diagnostics[0].message
    assert Session(game).run(["web"]).ok
    assert snapshot(game) == snapshot(clean)
    assert not (game / "set-aside").exists()


def test_two_at_once_share_the_work(tmp_path, clean):
    game = write_game(tmp_path, drawn_graph())
    processes = [start_doit(game, "web"), start_doit(game, "-n", "2", "web")]
    outputs = [process.communicate()[0] for process in processes]
    assert [process.returncode for process in processes] == [0, 0], outputs
    assert len(re.findall(r"^validate ", "".join(outputs), re.MULTILINE)) == 1
    assert snapshot(game) == snapshot(clean)
    assert Session(game).run(["web"]).ran == []


def test_the_users_changes_in_the_project_are_set_aside(game, clean):
    (game / "build/godot/main.tscn").write_bytes(b"my scene")
    (game / "build/godot/entities/mine.gd").write_bytes(b"my script")
    output = doit(game, "web")
    (kept,) = (game / "set-aside").iterdir()
    assert (kept / "main.tscn").read_bytes() == b"my scene"
    assert (kept / "entities/mine.gd").read_bytes() == b"my script"
    assert f"set-aside/{kept.name}" in output
    assert "gamekiln eject" in output
    assert snapshot(game) == snapshot(clean)


def test_clean_keeps_the_users_changes_too(game):
    (game / "build/godot/main.tscn").write_bytes(b"my scene")
    doit(game, "clean")
    assert snapshot(game) == {}
    assert [path.read_bytes() for path in game.glob("set-aside/*/main.tscn")] == [b"my scene"]


def test_what_the_editor_writes_makes_nothing_stale(game):
    (game / "build/godot/.godot").mkdir(exist_ok=True)
    for name in (".godot/uid_cache.bin", "rules.gd.uid", "assets/sprites/Coin.png.import"):
        (game / "build/godot" / name).write_bytes(b"from the editor")
    assert Session(game).run(["web"]).ran == []


def test_a_web_folder_linked_to_the_users_site_keeps_their_pages(game, tmp_path):
    site = write_files(tmp_path / "site", {"about.html": "Mine"})
    shutil.rmtree(game / "build/web")
    (game / "build/web").symlink_to(site, target_is_directory=True)
    assert Session(game).run(["web"]).ok
    assert (site / "index.pck").is_file()
    assert (site / "about.html").read_text(encoding="utf-8") == "Mine"


def test_a_file_named_build(tmp_path):
    (problem,) = Session(write_game(tmp_path, files={"build": "a script"})).run(["web"]).diagnostics
    assert "rename" in problem.hint


def test_a_build_goes_on_when_nobody_reads_its_output(tmp_path):
    with start_doit(write_game(tmp_path), "sfx") as process:
        process.stdout.close()
    assert process.returncode == 0
    assert (tmp_path / "build/assets/sounds/coin.wav").is_file()
