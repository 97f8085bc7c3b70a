"""Whenever an edit changes the bytes of a clean build, `changed` names the game, and `new --graph` copies enough."""

import io
import os
import random
import shutil
from functools import partial

import pytest
from PIL import Image

from gamekiln.assets.art.ai.stage import picture_path
from gamekiln.assets.art.sprites.look import sprite_look
from gamekiln.design import scaffold
from gamekiln.system.files import Files
from gamekiln.tasks.changed import changed_games
from gamekiln.tasks.session import Session
from gamekiln.validation.validate import validate
from tests.support.games import small_graph, snapshot, write_files, write_game
from tests.tasks.test_changed import commit, git
from tests.tasks.test_property import tone

GLOW = 'extends Component\n## Glows.\n\nconst LOOK := preload("res://assets/look.tres")\nconst LATER := "res://assets/new.txt"\n'
LOOK = '[gd_resource format=3]\n[ext_resource type="Texture2D" path="res://assets/fx/Halo.png" id="1"]\n'
YARD = """from pathlib import Path

from gamekiln.generators.level import Level

import sizes

FILES = ["rooms/"]


def generate():
    level = Level(sizes.WIDTH + sum(path.stat().st_size for path in Path("rooms").rglob("*.txt")), 6)
    level.floor()
    level.place("Player", 1, 1)
    level.place("Exit", 6, 1)
    return level
"""
LINKS = {
    "games/ant/assets/ding.wav": ("../../../pool/current.wav", "../../../library/two/ding.wav"),
    "pool/current.wav": ("../library/latest/ding.wav", "../library/two/ding.wav"),
    "library/latest": ("stable", "two"),
    "library/stable": ("one", "two"),
    "games/ant/assets/fx": ("../../../library/latest", "../../../library/two"),
}
"""Where each leads, and where else it could."""


def picture(shade):
    image, buffer = Image.new("RGBA", (16, 16)), io.BytesIO()
    image.paste((shade, 90, 200 - shade // 2, 255), (3, 3, 13, 14))
    image.save(buffer, "PNG")
    return buffer.getvalue()


def write_workspace(top, generated):
    graph = small_graph(sounds={"ding": "assets/ding.wav"}, settings={"music": "none", "scenery": "flat"})
    graph["entities"]["Coin"]["components"]["Glow"] = {}
    graph["entities"] |= {"Moth": {"sprite": "art/moth"}, "Toad": {"sprite": {"ai": {"prompt": "a toad"}}}}
    files = {"components/glow.gd": GLOW, "assets/look.tres": LOOK, "art/moth/idle/0.png": picture(10), "NOTES.txt": "x"}
    if generated:
        graph["level"] = {"map": {"generator": "generators/yard.py"}}
        files |= {
            "generators/yard.py": YARD,
            "generators/sizes.py": "WIDTH = 9\n",
            "generators/rooms/a/b/hall.txt": ".",
        }
    game = write_game(top / "games/ant", graph, files)
    for name, number in (("one", 1), ("two", 2)):
        write_files(top / "library" / name, {"ding.wav": tone(number), "halo.png": picture(number)})
    for link, (target, _) in LINKS.items():
        (top / link).parent.mkdir(exist_ok=True)
        (top / link).symlink_to(target)
    resolved = validate(Files(game), run_generators=True)
    assert resolved.game, resolved.diagnostics
    toad = picture_path(resolved.game.entities["Toad"].sprite, sprite_look(resolved.game, "Toad"))
    return write_files(game, {toad: picture(50)})


def clean_build(game):
    try:
        return Session(game).run(["godot"]).ok, snapshot(game, "godot")
    finally:
        shutil.rmtree(game / "build")


def rewrite(path):
    other = {".png": picture(200), ".wav": tone(7), ".py": path.read_bytes().replace(b"9", b"11")}
    path.write_bytes(other.get(path.suffix, path.read_bytes() + b"\n"))


def relink(path, target):
    path.unlink()
    path.symlink_to(target)


def add(folder, place):
    write_files(folder, {f"{place}new.txt": "..", f"{place}1.png": picture(120)})


def possible_edits(top):
    for folder, names, files in os.walk(top):
        names[:] = sorted(set(names) - {".git"})
        here = top / folder
        yield from (partial(add, here, place) for place in ("", "run/"))
        for path in (here / name for name in sorted(names + files) if name != "dodo.py"):
            if path.is_symlink():
                yield partial(relink, path, LINKS[path.relative_to(top).as_posix()][1])
            elif path.is_file():
                yield partial(rewrite, path)
            if path.name not in ("games", "ant", "graph.json"):
                yield partial(os.rename, path, top / f"moved-{path.name}")


@pytest.mark.parametrize("generated", [False, True], ids=["plain", "with a generator"])
def test_an_edit_that_changes_the_build_is_named(tmp_path, generated):
    game = write_workspace(tmp_path, generated)
    git(tmp_path, "init", "-b", "main")
    commit(tmp_path)
    before, edits = clean_build(game), list(possible_edits(tmp_path))
    assert before[0] and changed_games(tmp_path, "main").reasons == {}
    harmless = [edit for edit in edits if edit.func is add]
    chance = random.Random(1)
    trials = [[edit] for edit in edits] + [[*chance.sample(harmless, 2), chance.choice(edits)] for _ in range(10)]
    spared = 0
    for trial in trials:
        for edit in trial:
            edit()
        if "ant" not in changed_games(tmp_path, "main").reasons:
            spared += 1
            assert clean_build(game) == before, trial
        git(tmp_path, "reset", "--hard")
        git(tmp_path, "clean", "-fd")
    assert spared >= 20


@pytest.mark.parametrize("generated", [False, True], ids=["plain", "with a generator"])
def test_a_copy_made_from_the_graph_builds_the_same(tmp_path, generated):
    game = write_workspace(tmp_path / "old", generated)
    scaffold.write_new(tmp_path / "new", scaffold.from_graph(game / "graph.json"))
    built = clean_build(tmp_path / "new")
    assert built[0] and built == clean_build(game) and not (tmp_path / "new/NOTES.txt").exists()
    assert any("halo" in path for path in built[1])
