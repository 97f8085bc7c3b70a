"""A genre is one module."""

import sys

import pytest

from gamekiln.kits.action import genres
from gamekiln.kits.action.kit import KIT
from gamekiln.validation.validate import schema_bytes
from tests.support.packs import build, reports, small_graph

MOONWALK = """from gamekiln.graph.genre import Genre
GENRE = Genre("moonwalk", "Low gravity.", "space", True, 270, True, "PlatformerMovement")
"""
DRIVER = """extends Node
func _ready() -> void:
	print("REPORT ", JSON.stringify([Game.main.gravity, Game.main.side_view, Game.main.bottom_is_wall]))
	get_tree().quit()
"""


@pytest.fixture
def moonwalk(tmp_path, monkeypatch):
    (tmp_path / "moonwalk.py").write_text(MOONWALK, encoding="utf-8")
    monkeypatch.setattr(genres, "__path__", [*genres.__path__, str(tmp_path)])
    vars(KIT).pop("genres", None)
    yield
    vars(KIT).pop("genres", None)
    del sys.modules[f"{genres.__name__}.moonwalk"]


@pytest.mark.usefixtures("moonwalk")
def test_one_new_module_gives_a_genre_that_validates_builds_and_runs(tmp_path):
    assert b'"moonwalk"' in schema_bytes()
    built = build(small_graph(genre="moonwalk"), tmp_path / "game")
    assert reports(built.run(DRIVER)) == [[270, True, True]]
