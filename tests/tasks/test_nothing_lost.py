"""Only what is on record as ours is destroyed, and nothing of ours is set aside or left behind."""

import errno
import io
import json
import shutil
import wave
import zlib

import pytest

from gamekiln.design.scaffold import DODO, from_prompt, write_new
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.session import Session
from tests.support.games import doit, drawn_graph, small_graph, snapshot, write_files, write_game

READ_ONLY_DISK = b"""
import errno, os


def _refuse(path, *arguments, **options):
    raise OSError(errno.EROFS, os.strerror(errno.EROFS), str(path))


os.unlink = os.replace = os.rmdir = _refuse
"""


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("clean"), drawn_graph())
    build(folder)
    return folder


@pytest.fixture
def game(clean, tmp_path):
    return shutil.copytree(clean, tmp_path / "game")


def build(game, stage="web"):
    result = Session(game).run([stage])
    assert result.ok, result.diagnostics
    return "\n".join(Session(game).lines(result))


def set_aside(game):
    paths = (path for path in game.glob("set-aside/*/**/*") if path.is_file())
    return {"/".join(path.relative_to(game).parts[2:]): path.read_bytes() for path in paths}


def with_bat():
    graph = drawn_graph()
    graph["entities"]["Bat"] = {"sprite": "auto"}
    graph["entities"]["Coin"]["sprite"]["generate"]["color"] = "#123456"
    return graph


def test_the_users_own_files_stay_through_builds_and_clean(game):
    mine = {"web/extra.txt": b"1", "web/press/kit.txt": b"2", "assets/sprites/draft.png": b"3"}
    write_files(game / "build", mine)
    assert Session(game).run(["web"]).ran == []
    write_game(game, with_bat())
    build(game)
    doit(game, "clean")
    assert snapshot(game) == mine and set_aside(game) == {}


def test_an_edited_page_is_set_aside_with_a_word_on_where_changes_last(game, clean):
    (game / "build/web/index.html").write_bytes(b"my page")
    said = build(game)
    assert "Your changes in build/web (index.html) were moved to set-aside/" in said and "go in page/" in said
    assert set_aside(game) == {"web/index.html": b"my page"} and snapshot(game) == snapshot(clean)


def test_an_edited_output_that_is_no_longer_made_is_set_aside(game, clean):
    build(write_game(game, with_bat()))
    (game / "build/assets/sprites/Bat.png").write_bytes(b"retouched")
    build(write_game(game, drawn_graph()))
    assert set_aside(game) == {"assets/sprites/Bat.png": b"retouched"} and snapshot(game) == snapshot(clean)
    (game / "build/web/index.js").write_bytes(b"patched")
    assert "index.js" in doit(game, "clean")
    assert set_aside(game)["web/index.js"] == b"patched" and snapshot(game) == {}


def test_what_stands_where_an_output_goes_is_set_aside(tmp_path, clean):
    obstacles = {"web/index.html": b"1", "web/index.pck/notes.txt": b"2", "assets/sounds": b"3"}
    game = write_game(tmp_path, drawn_graph(), {f"build/{path}": data for path, data in obstacles.items()})
    write_files(game, {"mine.js": b"4"})
    (game / "build/web/index.js").symlink_to(game / "mine.js")
    (game / "build/assets/sprites").symlink_to(game / "nowhere")
    build(game)
    assert set_aside(game) == obstacles | {"web/index.js": b"4"} and (game / "mine.js").read_bytes() == b"4"
    assert snapshot(game) == snapshot(clean)


def test_sources_behind_a_link_are_safe(tmp_path):
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(range(200)))
    sources = {"assets/sounds/take2.wav": buffer.getvalue(), "assets/sprites/sketch.png": b"a sketch"}
    game = write_game(tmp_path, small_graph(sounds={"ding": "assets/sounds/take2.wav"}), sources)
    (game / "build").mkdir()
    (game / "build/assets").symlink_to(game / "assets", target_is_directory=True)
    build(game, "godot")
    write_game(game, small_graph(sounds={"take2": "assets/sounds/take2.wav"}))
    (problem,) = Session(game).run(["godot"]).diagnostics
    assert "the game's own assets/sounds/take2.wav" in problem.message and "link" in problem.hint
    doit(game, "clean")
    left = {path.relative_to(game).as_posix(): path.read_bytes() for path in game.glob("assets/**/*.*")}
    assert left == sources and set_aside(game) == {}


@pytest.mark.parametrize("lost", [".state", ".written"])
def test_either_the_records_or_the_lists_tell_which_files_are_ours(game, clean, lost):
    build(write_game(game, with_bat()))
    shutil.rmtree(game / "build" / lost)
    build(write_game(game, drawn_graph()))
    assert snapshot(game) == snapshot(clean) and set_aside(game) == {}


def test_records_in_the_released_form_tell_it_too(game, clean):
    build(write_game(game, with_bat()))
    shutil.rmtree(game / "build/.written")
    for path in (*game.glob("build/.state/*.task"), *game.glob("build/.state/*/*.part")):
        _, fields, rest = path.read_bytes().split(b"\n", 2)
        body = json.dumps(json.loads(fields) | {"half_written": {}}).encode() + b"\n" + rest
        path.write_bytes(b"gamekiln record 1 %08x\n%s" % (zlib.crc32(body), body))
    build(write_game(game, drawn_graph()))
    assert snapshot(game) == snapshot(clean) and set_aside(game) == {}


@pytest.mark.parametrize("task", [("sprites", "Bat"), ("sprites", "Coin"), ("godot", ""), ("web", "")])
def test_a_crash_before_a_record_is_saved_and_then_a_reverted_edit(game, clean, monkeypatch, task):
    def die(self, stage, part, record):
        if (stage, part) == task and not record.unfinished:
            raise OSError(errno.EIO, "Input/output error")
        save(self, stage, part, record)

    save = GameFolder.save_record
    with monkeypatch.context() as patch:
        patch.setattr(GameFolder, "save_record", die)
        assert not Session(write_game(game, with_bat())).run(["web"]).ok
    (game / "build/web/.0123.gamekiln-partial").write_bytes(b"half")
    build(write_game(game, drawn_graph()))
    assert snapshot(game) == snapshot(clean) and set_aside(game) == {}


def test_the_report_on_a_broken_game_is_ours_too(game):
    for text in ("{", "[]"):
        (game / "graph.json").write_text(text, encoding="utf-8")
        assert not Session(game).run(["playtest"]).ok
    assert (game / "build/playtest/report.md").exists()
    doit(game, "clean", "playtest")
    assert snapshot(game, "playtest") == set_aside(game) == {}


def test_the_gallery_removes_only_its_own_files(tmp_path, clean):
    top = write_files(tmp_path, {"dodo.py": DODO, "build/site/games/older/index.html": "mine"})
    for name in ("ant", "bee"):
        shutil.copytree(clean, top / "games" / name)
    doit(top, "site")
    write_files(top / "build/site", {"games/bee/manual.txt": "mine", "index.html": "restyled"})
    shutil.rmtree(top / "games/bee")
    assert "Your changes in build/site (index.html)" in doit(top, "site")
    others = [path for path in snapshot(top, "site/games") if "/ant/" not in path]
    assert sorted(others) == ["site/games/bee/manual.txt", "site/games/older/index.html"]
    assert set_aside(top) == {"site/index.html": b"restyled"}


def test_ci_removes_only_its_own_reports(tmp_path):
    game = write_game(tmp_path / "ant", files={"build/ci/coverage.xml": "mine"})
    doit(game, "ci")
    assert (game / "build/ci/ant.png").exists()
    (game / "graph.json").write_text("{", encoding="utf-8")
    doit(game, "ci", fails=True)
    assert snapshot(game, "ci").keys() == {"ci/coverage.xml", "ci/junit.xml", "ci/summary.md"}
    assert set_aside(game) == {}


@pytest.mark.parametrize("command", ["clean", "forget"])
def test_a_read_only_disk_is_told_once(game, command):
    (game / "dodo.py").write_bytes(DODO + READ_ONLY_DISK)
    output = doit(game, command, fails=True)
    assert output.count(f"error: cannot {command} ") == 1 and "Read-only file system" in output


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"", b"build/\n__pycache__/\n"),
        (b"*.bak", b"*.bak\nbuild/\n__pycache__/\n"),
        (b"__pycache__/\r\n# build/", b"__pycache__/\r\n# build/\r\nbuild/\r\n"),
        (b"\xef\xbb\xbf/build\r\n__pycache__", b"\xef\xbb\xbf/build\r\n__pycache__"),
    ],
)
def test_new_adds_what_an_ignore_file_lacks(tmp_path, before, after):
    write_new(write_files(tmp_path, {".gitignore": before}), from_prompt("a ninja platformer"))
    assert (tmp_path / ".gitignore").read_bytes() == after
