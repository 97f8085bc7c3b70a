"""A kit with no design, avatar, map or audit."""

from types import SimpleNamespace

import pytest

from gamekiln.design.folder import validate_game
from gamekiln.design.tweaks.tweak import tweak
from gamekiln.graph.genre import Genre
from gamekiln.kits.kit import Kit
from gamekiln.kits.registry import kits
from gamekiln.studio import maps
from gamekiln.studio.sources import Sources
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from tests.design.folders import designed, game_in, sources_in
from tests.support.packs import write_files

QUIZ = '{"name": "Quiz", "genre": "quiz", "entities": {"Card": {}}, "level": {"name": "round"}}'


@pytest.fixture(autouse=True)
def bare_kit(monkeypatch):
    """It comes first, so nothing can pass by taking the first kit."""
    kit, others = Kit("bare"), dict(kits())
    kit.genres = {"quiz": Genre("quiz", "Questions.", "forest")}
    for name in others:
        monkeypatch.delitem(kits(), name)
    for name, each in {"bare": kit, **others}.items():
        monkeypatch.setitem(kits(), name, each)
    yield
    kits.cache_clear()


def test_a_tweak_says_that_it_does_not_apply(tmp_path):
    write_files(tmp_path, {"graph.json": QUIZ})
    before = sources_in(tmp_path)
    with pytest.raises(GamekilnError, match=r"words cannot change a game of the genre .quiz."):
        tweak(tmp_path, "night colors")
    assert sources_in(tmp_path) == before


def test_a_brief_of_its_genre_is_told_to_be_a_graph(tmp_path):
    write_files(tmp_path, {"brief.json": '{"genre": "quiz"}'})
    (found,) = validate_game(Files(tmp_path)).diagnostics
    assert (found.path, found.file) == ("genre", "brief.json") and "graph.json" in found.hint


def test_a_prompt_goes_to_the_kit_that_can_design(tmp_path):
    designed(tmp_path)
    assert game_in(tmp_path).kit == "action"


def test_the_studio_says_that_there_is_no_map(tmp_path):
    write_files(tmp_path, {"graph.json": QUIZ})
    with pytest.raises(GamekilnError, match="no map to paint"):
        maps.describe(Sources(tmp_path, tmp_path), SimpleNamespace(game=game_in(tmp_path)), "")
