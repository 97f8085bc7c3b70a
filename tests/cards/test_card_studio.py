"""The studio's forms for a deckbuilder's tables and levels."""

import pytest

from tests.support.decks import duel
from tests.support.studio import RunningStudio, read_json

GRAPH = duel(
    {"deck": {"strike": 4, "strike+": 1, "guard": 5}},
    cards=[{"name": "poison", "do": ["apply('poison', target.poison + 1)", "add_card(poison)", "message('poison')"]}],
) | {"rules": [{"on": "Game.ready", "if": "vars.last_card == 'strike'", "do": "add_score(tables.cards.strike.cost)"}]}


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    top = tmp_path_factory.mktemp("studio")
    (top / "games").mkdir()
    with RunningStudio(top) as running:
        running.game = running.add_game("duel", GRAPH)
        yield running


def edit(studio, route, **body):
    answer = studio.edit("duel", route, "outline", **body)
    assert answer.status == 200, answer
    return read_json(studio.game / "graph.json")


def cell(studio, table, at, column, value):
    return edit(studio, "field", path=["tables", table, "rows", at, column], value=value)


def test_every_table_has_forms_with_help_and_what_each_row_does(studio):
    outline = studio.get("/api/games/duel/outline")
    assert ("potions" in outline["tables"], outline["has_maps"]) == (True, False)
    assert outline["tables"]["cards"]["summaries"][0] == "starter attack, 1 energy: Deal 6 damage."
    fields = {each["path"][-1]: each for each in outline["tables"]["cards"]["rows"][0]}
    assert (fields["do"]["value"], fields["cost"]["value"], fields["cost"]["parameter"]["doc"]) == (
        ["damage(6)"],
        1,
        "In energy.",
    )


def test_an_effect_is_stored_and_a_bad_one_is_refused(studio):
    assert cell(studio, "cards", 0, "do", ["damage(7)"])["tables"]["cards"]["rows"][0]["do"] == "damage(7)"
    refused = studio.edit("duel", "field", "outline", path=["tables", "cards", "rows", 0, "do"], value=["damge(7)"])
    assert "there is no action 'damge'" in refused.message


def test_a_new_row_of_every_table_is_valid_as_it_comes(studio):
    for table in ("cards", "statuses", "relics", "potions", "moves", "enemies", "encounters", "options", "events"):
        graph = edit(studio, "list", path=["tables", table, "rows"], action="add")
        assert graph["tables"][table]["rows"][-1]["name"].startswith("new_")
    graph = edit(studio, "list", path=["tables", "cards", "rows"], action="copy", at=1)
    assert graph["tables"]["cards"]["rows"][-1] == {"name": "guard2", "rarity": "starter", "do": "block(5)"}
    assert edit(studio, "field", path=["level", "deck", "guard2"], value=2)["level"]["deck"]["guard2"] == 2


def test_a_new_name_is_followed_only_where_that_row_is_meant(studio):
    rows = cell(studio, "statuses", 3, "name", "venom")["tables"]["cards"]["rows"]
    assert rows[2]["do"] == ["apply('venom', target.venom + 1)", "add_card(poison)", "message('poison')"]
    graph = cell(studio, "cards", 0, "name", "cut")
    assert list(graph["level"]["deck"])[:2] == ["cut", "cut+"]
    assert graph["rules"][0] == {
        "on": "Game.ready",
        "if": "vars.last_card == 'cut'",
        "do": "add_score(tables.cards.cut.cost)",
    }
    assert cell(studio, "moves", 0, "name", "nip")["tables"]["enemies"]["rows"][0]["moves"] == ["nip"]


def test_a_level_is_copied_renamed_and_deleted(studio):
    assert len(edit(studio, "add-level", name="hard", like="main", is_copy=True)["levels"]) == 2
    assert edit(studio, "rename-part", kind="level", name="hard", to="harder")["levels"][1]["name"] == "harder"
    assert len(edit(studio, "delete-part", kind="level", name="harder", confirmed=True)["levels"]) == 1
