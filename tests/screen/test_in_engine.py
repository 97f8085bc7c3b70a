"""Runs the cases of godot/tests/screen in a built game."""

import re
from pathlib import Path

import pytest

from gamekiln.engine.addon import addon_files
from gamekiln.engine.pack import with_extras
from tests.screen.games import fair
from tests.support.packs import build

GODOT = Path(__file__).parents[2] / "godot"
SCRIPTS = sorted(GODOT.glob("tests/**/*.gd"))
CASES = [
    f"{script.stem}.{name}"
    for script in sorted(GODOT.glob("tests/screen/cases/*.gd"))
    for name in re.findall(r"^func (test_\w+)", script.read_text(encoding="utf-8"), re.MULTILINE)
]


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    game = build(fair(), tmp_path_factory.mktemp("fair"))
    scripts = {script.relative_to(GODOT).as_posix(): script.read_bytes() for script in SCRIPTS}
    # One case makes rooms of two of the levels.
    scripts |= {path: data for path, data in addon_files("action").items() if "/rooms/" in path}
    game.pack.write_bytes(with_extras(game.pack.read_bytes(), (), scripts))
    finished = game.run("res://tests/presentation/run.gd", "--present", "--cases=res://tests/screen/cases")
    return {name: log for name, _, log in (part.partition("\n") for part in finished.log.split("CASE "))}


@pytest.mark.parametrize("case", CASES)
def test_case(logs, case):
    assert logs[case] == ""
