"""Runs the cases of godot/tests/presentation in a built game."""

import re
from pathlib import Path

import pytest

from gamekiln.engine.pack import with_extras
from tests.presentation.games import keep
from tests.support.packs import build, reports

GODOT = Path(__file__).parents[2] / "godot"
SCRIPTS = [GODOT / "tests/case.gd", GODOT / "tests/scenes.gd", *sorted((GODOT / "tests/presentation").rglob("*.gd"))]
CASES = [
    f"{script.stem}.{name}"
    for script in SCRIPTS
    for name in re.findall(r"^func (test_\w+)", script.read_text(encoding="utf-8"), re.MULTILINE)
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    game = build(keep(), tmp_path_factory.mktemp("keep"), art=True)
    scripts = {script.relative_to(GODOT).as_posix(): script.read_bytes() for script in SCRIPTS}
    game.pack.write_bytes(with_extras(game.pack.read_bytes(), (), scripts))
    return game


@pytest.fixture(scope="module")
def logs(built):
    finished = built.run("res://tests/presentation/run.gd", "--present")
    return {name: log for name, _, log in (part.partition("\n") for part in finished.log.split("CASE "))}


@pytest.mark.parametrize("case", CASES)
def test_case(logs, case):
    assert logs[case] == ""


def test_a_run_is_the_same_with_and_without_effects(built):
    (plain,) = reports(built.run("res://tests/presentation/busy_run.gd"))
    (shown,) = reports(built.run("res://tests/presentation/busy_run.gd", "--present"))
    assert shown.pop("frames") > plain.pop("frames"), "hit-stop held some frames"
    assert any(name.startswith("Slime") for name in plain["gone"])
    assert shown == plain
