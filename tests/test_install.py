"""The wheel, installed away from the checkout, in an awkward path and under an ASCII locale."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.games import doit, gamekiln

TOP = Path(__file__).parent.parent


def test_the_wheel_alone_makes_a_game(tmp_path):
    site, home = tmp_path / "site é", tmp_path / "mes jeux à moi"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([*pip, "--target", site, TOP], check=True)
    env = {"PYTHONPATH": str(site), "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    where = "import os, sys; from gamekiln.system.bundled import ADDON; sys.stdout.buffer.write(os.fsencode(ADDON))"
    addon = subprocess.run([sys.executable, "-c", where], env=os.environ | env, capture_output=True, check=True).stdout
    assert Path(os.fsdecode(addon)).is_relative_to(site)

    gamekiln(tmp_path, "new", home / "première", "--example", "platformer", env=env)
    gamekiln(tmp_path, "new", home / "second", "--prompt", "a fox who collects crêpes", env=env)
    for game in ("première", "second"):
        assert "smoke" in doit(home / game, env=env)
        assert (home / game / "build/web/index.pck").read_bytes().startswith(b"GDPC")
