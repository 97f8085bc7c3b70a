"""Adding, copying, renaming, reordering and deleting the parts of a game, as the studio's routes do it."""

import json
import shutil
from pathlib import Path

import pytest

from gamekiln.design.folder import validate_game
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.studio import forms, maps, trying
from gamekiln.studio.owning import Question
from gamekiln.studio.sources import Sources
from gamekiln.studio.structure import EDITS
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from tests.support.packs import write_files
from tests.support.studio import sources

EXAMPLES = Path(__file__).parents[2] / "examples"
FILES = {
    "graph.json": """\
// My game
{
  "name": "Bog", "genre": "platformer", "include": ["parts/cast.json"],
  "legend": {"#": "solid", "P": "Player", "s": "Slime", "E": "Exit", "r": {"entity": "Racer"}},
  "tables": {"foes": {"columns": {"who": "entity", "home": "level", "note": "text"}, "rows": [
    {"name": "a", "who": "slime", "home": "cave", "note": "Slime"},
    {"name": "b", "who": "Racer", "home": "level1", "note": ""}
  ]}},
  "hud": [{"value": "count('Slime')", "icon": "Slime"}, {"value": "len(tables.foes)"}],
  "levels": [
    // The way in.
    {"map": [
      "............", // sky
      ".P..s..r..E.",
      "############"
    ], "placements": [{"at": [4, 1], "components": {"Health": {"max_health": 3}}}]},
    "levels/cave.json" // dark
  ],
  "rules": [
    {"on": "slime.died", "do": "message('Slime')"},
    {"on": "Exit.triggered", "if": "level != 'cave'", "do": ["spawn(pick('Slime', 'Racer'))", "goto_level('cave')"]},
    {"on": "Exit.triggered", "do": "next_level()"}
  ]
}
""",
    "parts/cast.json": """\
{"entities": {
  "Player": {"components": {"PlatformerMovement": {}, "PlayerInput": {}, "Weapon": {}}},
  "Bullet": {"body": "area", "components": {"Projectile": {}, "Hitbox": {}}},
  // It oozes.
  Slime: {"sprite": "auto", "components": {"PlatformerMovement": {}, "PatrolAI": {}, "Health": {}, "Hurtbox": {}}},
  "Racer": {"extends": "Slime"},
  "Exit": {"body": "area", "components": {"TriggerZone": {}}}
}}
""",
    "levels/cave.json": '{"name": "cave", "map": "cave.txt"} // deep\n',
    "levels/cave.txt": "\r\n P s  E\r\n########\r\n",
    "overrides.json": json.dumps(
        {
            "entities": {"Slime": {"components": {"Health": {"max_health": 2}}}},
            "levels": {"cave": {"theme": "lava"}},
            "reasons": {"entities.Slime.components.Health.max_health": "Too easy."},
        }
    ),
    "tuning.json": '{"entities": {"Slime": {"components": {"PlatformerMovement": {"max_speed": 33}}}}}',
    "checks/foes.json": '{"level": "cave", "expect": ["count(\'Slime\') == 1"]}',
    "replays/cave.json": '{"format": 2, "segments": [{"level": "cave", "input": "right:60"}]}',
}


class Project:
    def __init__(self, folder):
        self.folder = folder

    def sources(self):
        return Sources(
            self.folder, self.folder, Sources(self.folder, self.folder).versions(*self.files(), "overrides.json")
        )

    def files(self):
        return sources(self.folder)

    def text(self, name):
        return self.files()[name].decode()

    def __call__(self, route, **body):
        model, edit = EDITS[route]
        return edit(self.sources(), model(seen={}, **body))

    def asks(self, route, **body):
        """Nothing is written until the answer is yes."""
        before = self.files()
        with pytest.raises(Question) as asked:
            self(route, **body)
        assert self.files() == before
        self(route, confirmed=True, **body)
        return asked.value.message

    @property
    def game(self):
        game, found = validate_game(Files(self.folder))
        assert game and not [each for each in found if each.code == "W_PATCH_TARGET"], found
        return game

    @property
    def levels(self):
        return {level.name: level for level in self.game.levels}

    def placed(self, level):
        return {(each.column, each.row): each for each in self.levels[level].placements}

    def symbol(self, level, entity):
        return next(key for key, each in maps.describe(self.sources(), None, level).legend if each.entity == entity)


@pytest.fixture
def bog(tmp_path):
    write_files(tmp_path, {name: text.encode() for name, text in FILES.items()})
    return Project(tmp_path)


@pytest.fixture
def example(tmp_path):
    return lambda name: Project(
        shutil.copytree(EXAMPLES / name, tmp_path / name, ignore=shutil.ignore_patterns("build"))
    )


@pytest.fixture
def prompted(tmp_path):
    (tmp_path / "prompt.txt").write_text("a ninja platformer where you collect stars")
    return Project(tmp_path)


def test_a_renamed_entity_is_followed_everywhere_and_keeps_its_look(bog):
    before = bog.game.entities["Slime"]
    bog("rename-part", kind="entity", name="Slime", to="Wolf")
    bog("rename-part", kind="entity", name="Bullet", to="Dart")
    game = bog.game
    assert game.entities["Wolf"] == before and game.entities["Player"].components["Weapon"]["projectile"] == "Dart"
    expected = FILES["graph.json"].replace("Slime", "Wolf").replace("slime", "Wolf")
    assert bog.text("graph.json") == expected.replace("e('Wolf')", "e('Slime')").replace('e": "Wolf"}', 'e": "Slime"}')
    assert '// It oozes.\n  "Wolf":' in bog.text("parts/cast.json")
    for name in ("overrides.json", "tuning.json", "checks/foes.json"):
        assert bog.text(name) == FILES[name].replace("Slime", "Wolf")


def test_renamed_levels_and_tables_are_followed(bog):
    bog("rename-part", kind="level", name="cave", to="pit")
    bog("rename-part", kind="level", name="level1", to="gate")
    bog("rename-part", kind="table", name="foes", to="beasts")
    assert list(bog.levels) == ["gate", "pit"] and bog.levels["pit"].theme == "lava"
    assert bog.game.tables["beasts"].values("home") == ["pit", "gate"]
    assert "'cave'" not in bog.text("graph.json")
    for name in ("checks/foes.json", "replays/cave.json"):
        assert bog.text(name) == FILES[name].replace("cave", "pit")


def test_rooms_stay_joined_through_a_rename_a_resize_and_a_delete(example):
    rooms = example("rooms")
    rooms("rename-part", kind="level", name="orchard", to="grove")
    assert "orchard" not in rooms.text("graph.json")
    rooms("resize", level="grove", by={"up": 2})
    assert '"right": {"to": "grove", "offset": -2}' in rooms.text("graph.json")
    rooms("add-level", name="attic", like="cellar", is_copy=True)
    with pytest.raises(DiagnosticError, match="too few keys"):
        rooms("delete-part", kind="level", name="cellar", confirmed=True)
    column, row = next(at for at, each in rooms.placed("yard").items() if each.entity == "Player")
    rooms("map", level="yard", runs=[{"column": column + 1, "row": row, "symbol": "k"}])
    assert "what leads to it from grove" in rooms.asks("delete-part", kind="level", name="cellar")
    assert list(rooms.levels) == ["yard", "grove", "shrine", "attic"]


def test_an_editors_map_still_places_a_renamed_entity(example):
    game = example("tiled-map")
    before = {at: each.entity.replace("Exit", "Door") for at, each in game.placed("main").items()}
    game("rename-part", kind="entity", name="Exit", to="Door")
    assert {at: each.entity for at, each in game.placed("main").items()} == before


def test_what_needs_a_deleted_entity_goes_too(example):
    said = example("topdown").asks("delete-part", kind="entity", name="Bullet")
    assert "the Weapon of Player" in said and "the Aim of Player" in said


def test_a_delete_says_what_goes_with_it(bog):
    said = bog.asks("delete-part", kind="entity", name="Slime")
    for words in ("1 on the map of cave", "the rule on slime.died", "the row a of foes", "the check foes", "HUD"):
        assert words in said
    game = bog.game
    assert "Slime" not in game.entities and game.entities["Racer"].components["Health"]["max_health"] == 2
    assert game.rules[0].all_actions == ("goto_level('cave')",)
    assert bog.text("levels/cave.txt") == "\r\n P    E\r\n########\r\n" and "checks/foes.json" not in bog.files()
    assert "the recording cave" in bog.asks("delete-part", kind="level", name="cave")
    assert list(bog.levels) == ["level1"] and not [name for name in bog.files() if name.startswith("levels/")]
    with pytest.raises(GamekilnError, match="needs a level"):
        bog("delete-part", kind="level", name="level1")


def test_levels_are_added_copied_and_reordered_with_their_comments(bog):
    bog("add-level", name="hill", like="cave")
    bog("add-level", name="den", like="cave", is_copy=True)
    bog("move-level", name="cave", by=-1)
    assert list(bog.levels) == ["cave", "level1", "hill", "den"] and bog.levels["den"].theme == "lava"
    assert {each.entity for each in bog.levels["hill"].placements} == {"Player", "Exit"}
    assert bog.text("levels/den.txt") == FILES["levels/cave.txt"] and "// deep" in bog.text("levels/den.json")
    assert '"levels/cave.json", // dark\n    // The way in.\n    {"map"' in bog.text("graph.json")
    with pytest.raises(GamekilnError, match="already"):
        bog("add-level", name="Cave", like="cave")


def test_a_lone_level_comes_to_lead_to_the_second(example):
    game = example("platformer")
    (game.folder / "overrides.json").write_text('{"level": {"theme": "snow"}}')
    assert game("add-level", name="two", like="main").notes
    assert list(game.levels) == ["main", "two"] and game.levels["main"].theme == "snow"
    assert game.game.rules[-1].all_actions == ("next_level()",)


@pytest.mark.parametrize("name", ["platformer", "topdown", "puzzle"])
def test_every_template_can_be_added_and_is_in_the_palette(example, name):
    game = example(name)
    if forms.describe(game.sources()).has_pack:
        game.asks("unpack")
    for at, template in enumerate(forms.describe(game.sources()).templates):
        game("add-entity", name=f"New{at}", template=template["title"])
        assert game.symbol("", f"New{at}")
    assert f"New{at}" in game.game.entities


def test_entities_and_components_are_copied_reordered_and_removed(bog):
    bog("add-entity", name="Twin", copy_of="Slime")
    assert bog.game.entities["Twin"] == bog.game.entities["Slime"]
    bog("move-entity", name="Slime", by=-1)
    assert list(forms.describe(bog.sources()).entities)[:3] == ["Player", "Slime", "Bullet"]
    assert bog("component", entity="Player", component="Hurtbox", action="add").notes
    bog("component", entity="Racer", component="PatrolAI", action="remove")
    assert "PatrolAI" not in bog.game.entities["Racer"].components
    bog("component", entity="Racer", component="PatrolAI", action="add", copy_of="Slime")
    said = bog.asks("component", entity="Slime", component="Health", action="remove")
    assert "Hurtbox of Slime" in said and "slime.died" in said and "Health of a placement" in said
    assert "PatrolAI" in bog.game.entities["Racer"].components and "Health" in bog.game.entities["Twin"].components


def test_a_resize_moves_placements_and_keeps_comments_with_their_rows(bog):
    bog("resize", level="level1", by={"left": 2, "up": 2, "down": 1, "right": -1})
    assert bog.placed("level1")[6, 3].components == {"Health": {"max_health": 3}}
    assert '".............", // sky\n      "...P..s..r..E",' in bog.text("graph.json")
    bog("resize", level="level1", by={"left": -2, "up": -2, "down": -1, "right": 1})
    assert bog.text("graph.json") == FILES["graph.json"].replace("############", "###########.")
    bog("resize", level="cave", by={"up": 1})
    assert bog.levels["cave"].placements[0].row == 2


def test_a_placement_has_values_of_its_own_that_move_and_go_with_it(bog):
    path = ["components", "Health", "max_health"]
    bog("placement", level="cave", cell=[3, 1], path=path, value=7)
    bog("map", level="cave", runs=[{"column": 3, "row": 1, "symbol": "."}, {"column": 4, "row": 1, "symbol": "s"}])
    assert bog.placed("cave")[4, 1].components == {"Health": {"max_health": 7}}
    bog("placement", level="cave", cell=[4, 1], path=path, value=None)
    bog("placement", level="cave", symbol="s", path=path, value=5)
    assert bog.placed("cave")[4, 1].components == {"Health": {"max_health": 5}}
    assert "went with it" in bog("map", level="level1", runs=[{"column": 4, "row": 1, "symbol": "."}]).notes[0]


def test_the_legend_and_kinds_of_terrain(bog):
    bog("add-named", kind="terrain", name="mud", extends="solid")
    bog("field", path=["terrain", "mud", "speed"], value=0.5)
    shown = {each.path[-1]: each.value for each in forms.describe(bog.sources()).terrain["mud"]}
    assert (shown["solid"], shown["speed"], shown["grip"]) == (True, 0.5, 1)
    bog("legend", level="cave", symbol="~", words=["mud"], is_new=True)
    bog("map", level="cave", runs=[{"column": 2, "row": 2, "symbol": "~"}])
    bog("rename-part", kind="terrain", name="mud", to="tar")
    kind = bog.game.terrain[bog.levels["cave"].rows[2][2]]
    assert (kind.name, kind.speed) == ("tar", 0.5)
    assert "1 in level1" in bog.asks("legend", level="cave", symbol="r", words=[])
    assert (7, 1) not in bog.placed("level1")
    assert "1 on the map of cave" in bog.asks("delete-part", kind="terrain", name="tar")


def test_tables(bog):
    rows = ["tables", "foes", "rows"]
    (bog.folder / "tuning.json").write_text('{"tables": {"foes": {"rows": {"1": {"who": "Exit"}}}}}')
    with pytest.raises(GamekilnError, match="by its number"):
        bog("list", path=rows, action="delete", at=0)
    (bog.folder / "tuning.json").write_text('{"tables": {"foes": {"rows": {"a": {"who": "Exit"}}}}}')
    bog("add-named", kind="table", name="waves")
    bog("column", table="waves", name="foe", type="row of foes")
    bog("list", path=rows, action="add")
    bog("field", path=[*rows, 2, "who"], value="Racer")
    bog("list", path=rows, action="up", at=2)
    bog("field", path=[*rows, 0, "name"], value="first")
    bog.asks("column", table="foes", name="note")
    assert bog.game.tables["foes"].keys() == ["first", 1, "b"] and bog.game.tables["waves"].values("foe") == ["first"]
    with pytest.raises(DiagnosticError):
        bog("field", path=[*rows, 0, "who"], value="Nobody")
    with pytest.raises(GamekilnError, match="no longer has"):
        bog("field", path=["levels", 0, "map"], value={"generator": "evil.py"})


def test_reach_is_that_of_strokes_which_cannot_be_stored(bog):
    wall = [trying.Run(column=3, row=row, symbol="#") for row in range(2)]
    walled = trying.reach(bog.sources(), trying.Unsaved(level="level1", runs=wall))
    assert walled != trying.reach(bog.sources(), trying.Unsaved(level="level1", runs=[]))
    assert bog.text("graph.json") == FILES["graph.json"]


def test_a_puzzle_gets_the_same_operations(tmp_path):
    graph = {
        "name": "Yard",
        "genre": "puzzle",
        "entities": {"Player": {}, "Crate": {}, "Goal": {"layer": "floor"}},
        "patterns": [{"find": "moving Player | Crate", "replace": "moving Player | moving Crate", "message": "Crate"}],
        "win": "every Goal has a Crate",
        "legend": {"@": "Player", "$": "Crate", ".": "Goal"},
        "levels": ["pack.xsb"],
    }
    pack = b"; One\n#######\n#@$ .*#\n#######\n\n; Two\n######\n#@ $.#\n######\n"
    write_files(tmp_path, {"graph.json": json.dumps(graph, indent=2).encode(), "pack.xsb": pack})
    yard = Project(tmp_path)
    before = [(each.name, each.title, each.rows, each.placements) for each in yard.game.levels]
    yard.asks("unpack")
    assert [(each.name, each.title, each.rows, each.placements) for each in yard.game.levels] == before
    yard("rename-part", kind="entity", name="Crate", to="Box")
    yard("add-level", name="new", like="level1")
    yard("resize", level="new", by={"left": 1})
    yard("map", level="new", runs=[{"column": 3, "row": 1, "symbol": yard.symbol("new", "Goal")}])
    yard("map", level="new", runs=[{"column": 7, "row": 3, "symbol": "."}])
    assert {at: each.entity for at, each in yard.placed("new").items()} == {
        (3, 3): "Player",
        (5, 3): "Box",
        (3, 1): "Goal",
    }
    yard("list", path=["patterns"], action="add")
    yard("field", path=["patterns", 1, "find"], value=["moving Player | Goal"])
    yard("field", path=["lose"], value=["no Box"])
    written = json.loads(yard.text("graph.json"))
    assert (written["win"], written["lose"]) == ("every Goal has a Box", "no Box")
    assert written["patterns"][0]["message"] == "Crate" and written["patterns"][1]["find"] == "moving Player | Goal"


def test_a_game_from_a_prompt_is_built_up_in_its_overrides(prompted):
    game = prompted
    game("add-entity", name="Ogre", template="Walking enemy")
    game("add-level", name="attic", like="main")
    game("map", level="attic", runs=[{"column": 9, "row": 14, "symbol": game.symbol("attic", "Ogre")}])
    game("add-named", kind="table", name="waves")
    game("list", path=["tables", "waves", "rows"], action="add")
    game("component", entity="Bee", component="Drops", action="add")
    (game.folder / "prompt.txt").write_text("a ninja platformer where you collect stars, in the snow, with 2 levels")
    assert list(game.levels) == ["level1", "level2", "attic"] and game.placed("attic")[9, 14].entity == "Ogre"
    game("rename-part", kind="entity", name="Star", to="Jewel")
    game.asks("delete-part", kind="entity", name="Bee")
    game("move-level", name="attic", by=-1)
    game("rename-part", kind="level", name="level1", to="roof")
    game("delete-part", kind="level", name="level2")
    game("resize", level="roof", by={"left": 3})
    (game.folder / "prompt.txt").write_text("a ninja platformer with bees where you collect stars, with 3 levels")
    assert list(game.levels) == ["roof", "attic"] and not {"Star", "Bee"} & game.game.entities.keys()
    assert set(game.files()) == {"prompt.txt", "overrides.json"}
