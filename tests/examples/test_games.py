"""The games in games/, and the page that shows them."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gamekiln.design import scaffold
from gamekiln.playtest.proof import prove
from gamekiln.tasks.discovery import games_in
from gamekiln.tasks.session import Session
from tests.examples.showing import plan_of, shown_to_the_end
from tests.support.packs import godot

TOP = Path(__file__).parents[2]
PAGE = (TOP / "docs/games.md").read_text(encoding="utf-8")
ADVENTURE = "evening-bell"


def test_the_page_lists_every_example_in_its_own_words():
    rows = re.findall(r"^\| \[(.+)\]\(\.\./examples/\1\) \| (.+) \|$", PAGE, re.M)
    assert sorted(rows) == sorted(scaffold.examples().items())


def test_the_page_shows_every_game():
    assert sorted(re.findall(r"^### .*\(\.\./games/(.+)\)$", PAGE, re.M)) == sorted(games_in(TOP))
    pictures = re.findall(r"\((images/.+?)\)", PAGE)
    assert {f"images/{game}.png" for game in games_in(TOP)} <= set(pictures)
    assert [each for each in pictures if not (TOP / "docs" / each).is_file()] == []


@pytest.mark.parametrize("name", sorted({path.parent.name for path in TOP.glob("games/*/checks")} - {ADVENTURE}))
def test_a_game_passes_its_checks(name, tmp_path):
    shutil.copytree(TOP / "games" / name, tmp_path, ignore=shutil.ignore_patterns("build"), dirs_exist_ok=True)
    result = Session(tmp_path).run(["check"])
    assert (result.ok, result.diagnostics) == (True, [])
    assert sum(outcome.task.startswith("check:") for outcome in result.ran) == len(list(tmp_path.glob("checks/*")))


def test_the_flagship_builds_cleanly_into_a_small_pack_and_is_won_from_title_to_credits(tmp_path):
    shutil.copytree(TOP / "games/last-ember", tmp_path, ignore=shutil.ignore_patterns("build"), dirs_exist_ok=True)
    built = Session(tmp_path).run(["web", "smoke"])
    assert (built.ok, built.diagnostics) == (True, [])
    pack = (tmp_path / "build/web/index.pck").read_bytes()
    assert len(pack) < 2_000_000
    proof = prove(plan_of(tmp_path), pack, godot())
    assert proof.replay, proof.detail
    ending = shown_to_the_end(pack, proof.replay.segments, tmp_path)
    assert (ending["phase"], ending["level"]) == ("won", "hearth")


def test_the_adventure_has_no_script_or_recording_and_is_won_through_every_room_to_the_credits(tmp_path):
    shutil.copytree(TOP / "games" / ADVENTURE, tmp_path, ignore=shutil.ignore_patterns("build"), dirs_exist_ok=True)
    assert [*tmp_path.rglob("*.gd"), *tmp_path.glob("replays")] == []
    built = Session(tmp_path).run(["web", "check"])
    assert (built.ok, built.diagnostics) == (True, [])
    pack, plan = (tmp_path / "build/web/index.pck").read_bytes(), plan_of(tmp_path)
    proof = prove(plan, pack, godot())
    assert proof.replay, proof.detail
    assert {each.level for each in proof.replay.segments} == set(plan.levels)
    ending = shown_to_the_end(pack, proof.replay.segments, tmp_path)
    assert (ending["phase"], ending["level"]) == ("won", "dusk")


def test_the_crab_that_is_kept_is_the_one_that_its_script_makes(tmp_path):
    game = TOP / "games/borrowed-light"
    subprocess.run([sys.executable, game / "tools/make_crab.py", tmp_path / "crab.glb"], check=True)
    assert (tmp_path / "crab.glb").read_bytes() == (game / "models/crab.glb").read_bytes()
