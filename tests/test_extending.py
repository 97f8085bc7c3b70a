"""The manual's new genre and new kit work as they are printed, in a copy of Gamekiln with no file of it changed."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.games import doit, gamekiln, write_game
from tests.support.packs import small_graph

TOP = Path(__file__).parent.parent
PAGE = (TOP / "docs/extending.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """The environment in which commands run from that copy."""
    top = tmp_path_factory.mktemp("checkout")
    for folder in ("pipeline", "godot/addons"):
        shutil.copytree(TOP / folder, top / folder)
    files = dict(re.findall(r"`((?:pipeline|godot)/\S+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL))
    assert len(files) == 5
    files |= {f"pipeline/gamekiln/kits/tally/{folder}__init__.py": "" for folder in ("", "genres/")}
    for path, text in files.items():
        assert not (top / path).exists()
        (top / path).parent.mkdir(parents=True, exist_ok=True)
        (top / path).write_text(text, encoding="utf-8")
    return {"PYTHONPATH": str(top / "pipeline")}


def built(folder, path):
    return json.loads((folder / "build" / path).read_bytes())


def test_one_module_gives_a_genre_that_is_built_and_proved(extended, tmp_path):
    write_game(tmp_path, small_graph(genre="moonwalk"))
    doit(tmp_path, "playtest", "--runs", "1", env=extended)
    game = built(tmp_path, "graph.json")
    assert (game["kit"], game["settings"]["gravity"], game["levels"][0]["theme"]) == ("action", 270, "space")
    assert built(tmp_path, "playtest/report.json")["winnable"] is True
    assert '"moonwalk"' in gamekiln(tmp_path, "schema", env=extended).stdout


def test_a_kit_with_no_avatar_map_or_audit_is_built_proved_and_shared(extended, tmp_path):
    write_game(tmp_path, json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1]))
    doit(tmp_path, "share", env=extended)
    assert built(tmp_path, "playtest/report.json")["diagnostics"] == []
    assert built(tmp_path, "playtest/report.json")["proof"]["levels"] == ["level1", "level2"]
    assert (tmp_path / "build/share/tap.zip").is_file()
    assert [path.name for path in (tmp_path / "build/godot/addons/gamekiln/kits").iterdir()] == ["tally"]
