"""A level that the user has touched outlives every change to the brief."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
import soundfile
from PIL import Image

from gamekiln.design import owned
from gamekiln.design.eject import eject_graph
from gamekiln.design.folder import assembled_graph, validate_game
from gamekiln.design.scaffold import from_example
from gamekiln.design.tweaks.draft import Draft
from gamekiln.design.tweaks.history import undo
from gamekiln.design.tweaks.tweak import tweak
from gamekiln.graph import edit
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.tasks.session import Session
from tests.design.folders import brief_in, designed, edit_brief, game_in, sources_in
from tests.support.games import small_graph
from tests.support.packs import write_files

NINJA = "a ninja platformer where you collect stars"
RELEASED = Path(__file__).parents[1] / "released/v1"


def with_ledge(rows):
    return [*rows[:2], "...===" + rows[2][6:], *rows[3:]]


def override(folder, path, value):
    file = folder / "overrides.json"
    file.write_bytes(edit.set_value(file.read_bytes() if file.exists() else b"{}", path, value))


def paint_ledge(folder, level="main"):
    files = Files(folder)
    graph = assembled_graph(files)
    (folder / "overrides.json").write_bytes(owned.own_levels(files, graph, owned.overrides_in(files), [level]))
    rows = owned.levels_of(graph)["level1" if level == "main" else level]["map"]
    override(folder, ("level", "map") if level == "main" else ("levels", level, "map"), with_ledge(rows))


def layout(folder, at=0):
    level = game_in(folder).levels[at]
    return level.rows, level.placements


def counted(folder, at=0):
    return Counter(each.entity for each in game_in(folder).levels[at].placements)


def findings(folder):
    return [each.message for each in validate_game(Files(folder)).diagnostics]


def endings(folder):
    return [
        [x for rule in level.rules for x in rule.do if x in ("win()", "next_level()")]
        for level in game_in(folder).levels
    ]


@pytest.fixture
def ninja(tmp_path):
    designed(tmp_path, NINJA)
    paint_ledge(tmp_path)
    assert game_in(tmp_path).levels[0].rows[2][3:6] == "==="
    return tmp_path


@pytest.mark.parametrize(
    "prompt", [f"{NINJA} in the snow", "a slow heavy knight collects gems, 3 levels, a platformer"]
)
def test_a_new_prompt_keeps_the_level_and_says_what_it_does_not_get(ninja, prompt):
    before, said = layout(ninja), designed(ninja, prompt)
    assert layout(ninja) == before and findings(ninja) == []
    assert "Level 1 is yours and stays as it is" in said and "Flytrap" in said and "stay in the game" in said
    assert game_in(ninja).levels[0].theme == brief_in(ninja)["palette"]


def test_rows_that_the_release_stored_are_made_whole_when_a_change_would_break_them(tmp_path):
    folder = shutil.copytree(RELEASED / "games/ninja", tmp_path / "ninja")
    rows = json.loads((RELEASED / "assembled/ninja.json").read_bytes())["level"]["map"]
    override(folder, ("level", "map"), with_ledge(rows))
    before, stored = layout(folder), sources_in(folder)["overrides.json"]
    tweak(folder, "5 lives")
    designed(folder, NINJA)
    assert layout(folder) == before
    assert "Level 1 is yours" in designed(folder, f"{NINJA} in the snow")
    assert layout(folder) == before and sources_in(folder)["overrides.json"] != stored


def test_a_brief_that_is_edited_as_text_keeps_the_level_with_no_file_rewritten(ninja):
    before, stored = layout(ninja), sources_in(ninja)["overrides.json"]
    edit_brief(ninja, lambda brief: brief.update(levels=2, difficulty=4, enemies=[{"name": "Lizard"}]))
    assert layout(ninja) == before and findings(ninja) == [] and counted(ninja, 1)["Lizard"] == 4
    assert endings(ninja) == [["next_level()"], ["win()"]] and sources_in(ninja)["overrides.json"] == stored
    game = game_in(ninja)
    eject_graph(ninja)
    assert game_in(ninja) == game


def test_an_own_level_stays_when_the_brief_has_fewer(ninja):
    tweak(ninja, "2 levels")
    paint_ledge(ninja, "level2")
    second = layout(ninja, 1)
    with pytest.raises(GamekilnError, match="the levels are your own"):
        tweak(ninja, "1 level")
    edit_brief(ninja, lambda brief: brief.update(levels=3))
    assert "Level 2 is yours, so it stays" in " ".join(tweak(ninja, "1 level").notes)
    assert layout(ninja, 1) == second and endings(ninja) == [["next_level()"]] * 2


@pytest.mark.parametrize(
    "words", ["more stars", "no pits", "remove the bees", "new layout", "the goal is to reach the exit"]
)
def test_what_cannot_apply_is_said_and_not_listed_as_done(ninja, words):
    before = sources_in(ninja)
    with pytest.raises(GamekilnError, match=r"your.* so nothing changed"):
        tweak(ninja, words)
    assert sources_in(ninja) == before


def test_tweaks_that_can_apply_do_and_are_undone_whole(ninja):
    stored, before = sources_in(ninja), layout(ninja)
    done = tweak(ninja, "jump 20% higher, harder, no pits, add 2 slimes, 2 levels")
    assert [each.path for each in done.differences] == ["difficulty", "levels", "player.jump_tiles", "enemies.Slime"]
    assert any("left out" in note and "pits" in note for note in done.notes)
    assert "to have Slime in Level 1, paint it there" in done.notes and layout(ninja) == before
    stars = counted(ninja, 1)["Star"]
    assert "does not get the new number of stars" in tweak(ninja, "more stars").notes[0]
    assert layout(ninja) == before and counted(ninja, 1)["Star"] > stars
    undo(ninja), undo(ninja)
    assert sources_in(ninja) == stored


def test_an_own_level_is_not_said_to_be_laid_out_anew(ninja):
    before = layout(ninja)
    assert tweak(ninja, "jump 20% lower").notes == [] and layout(ninja) == before


def test_a_jump_that_could_not_win_the_level_is_refused(ninja):
    with pytest.raises(GamekilnError, match="a level that you made could no longer be won"):
        tweak(ninja, "jump 1.5 tiles high")


def test_a_new_design_that_could_not_win_the_level_moves_as_the_old_one_did(ninja, model):
    model.replies, before = (
        [{"title": "Ritter", "genre": "platformer", "palette": "snow", "player": {"jump_tiles": 1.5}}],
        layout(ninja),
    )
    assert "the player moves as before" in designed(ninja, "ein schwerer Ritter")
    assert layout(ninja) == before and findings(ninja) == [] and brief_in(ninja)["player"]["jump_tiles"] == 3.5


def test_a_new_goal_is_taken_by_a_level_that_has_what_it_needs(ninja):
    before = layout(ninja)
    tweak(ninja, "survive for 20 seconds")
    assert layout(ninja) == before and "time >= 20" in [rule.condition for rule in game_in(ninja).levels[0].rules]


def test_a_renamed_foe_takes_its_places_rules_and_values_along(ninja):
    override(ninja, ("+rules",), [{"on": "Bee.died", "if": "count('Bee') == 0", "do": "message('No Bee is left')"}])
    override(ninja, ("entities", "Bee", "components", "Health", "max_health"), 7)
    bees = [(each.column, each.components) for each in layout(ninja)[1] if each.entity == "Bee"]
    tweak(ninja, "turn the bees into owls, replace the stars with gems")
    game = game_in(ninja)
    assert [(each.column, each.components) for each in layout(ninja)[1] if each.entity == "Owl"] == bees
    assert not {"Bee", "Star"} & game.entities.keys() and game.entities["Owl"].components["Health"]["max_health"] == 7
    rule = game.rules[-1]
    assert (rule.on, rule.condition, rule.do) == ("Owl.died", "count('Owl') == 0", ("message('No Bee is left')",))
    assert "gems" in game.levels[0].rules[0].do[0] and findings(ninja) == []


def test_a_foe_that_stops_flying_loses_its_paths_and_nothing_else(ninja):
    assert "no FlyingAI now" in " ".join(tweak(ninja, "make the bees stop flying").notes)
    assert counted(ninja)["Bee"] == 3


def test_a_rule_keeps_the_foe_that_it_names(tmp_path):
    designed(tmp_path, NINJA)
    override(tmp_path, ("+rules",), [{"on": "Bee.died", "do": "add_score(1)"}])
    assert "no longer has Bee, which stays" in " ".join(tweak(tmp_path, "remove the bees").notes)
    assert game_in(tmp_path).rules[-1].on == "Bee.died" and "Bee" not in counted(tmp_path)


def test_imported_art_and_music_survive_where_nothing_is_painted(tmp_path):
    designed(tmp_path, NINJA)
    Image.new("RGBA", (16, 16), "red").save(tmp_path / "mine.png")
    soundfile.write(tmp_path / "mine.wav", [0.5, -0.5] * 4000, 22050)
    override(tmp_path, ("entities", "Bee", "sprite"), "mine.png")
    override(tmp_path, ("level", "music"), "mine.wav")
    picture = game_in(tmp_path).entities["Bee"].sprite
    tweak(tmp_path, "2 levels, turn the bees into crows")
    designed(tmp_path, f"{NINJA} in the snow")
    tweak(tmp_path, "1 level, remove the crows")
    game = game_in(tmp_path)
    assert game.entities["Crow"].sprite == picture and [each.music for each in game.levels] == ["mine.wav"]


def test_another_genre_sets_the_level_aside_and_says_where(ninja):
    before = sources_in(ninja)["overrides.json"]
    said = designed(ninja, "a top-down robot arena shooter")
    assert "Level 1 had to be made anew" in said and "overrides.previous.json" in said
    assert game_in(ninja).genre == "topdown" and sources_in(ninja)["overrides.previous.json"] == before


@pytest.mark.parametrize("key", ["levels", "+levels"])
def test_a_level_that_the_user_listed_keeps_the_legend_that_it_shared(ninja, key):
    made = owned.levels_of(assembled_graph(Files(ninja)))["level1"]
    level = {"name": "caves"} | {part: made[part] for part in ("map", "placements", "rules")}
    (ninja / "overrides.json").write_bytes(owned.in_a_list(owned.overrides_in(Files(ninja))))
    override(ninja, (key,), [level])
    before = layout(ninja, -1)
    assert "caves is yours" in designed(ninja, f"{NINJA} in the snow")
    assert layout(ninja, -1) == before and findings(ninja) == []


def test_overrides_as_an_editor_saves_them_and_rough_layers(ninja):
    before, file = layout(ninja), ninja / "overrides.json"
    file.write_bytes(file.read_text().replace("{", "{ // café", 1).replace("\n", "\r\n").encode("utf-16"))
    designed(ninja, f"{NINJA} in the snow")
    assert layout(ninja) == before and "// café" in file.read_text("utf-16")
    assert Session(ninja).run(["validate"], options={"layer": 0}).ok


def hand_written(folder, map_file=False):
    slime = {"components": {"PlatformerMovement": {"max_speed": 50}, "PatrolAI": {}, "Hitbox": {}, "Health": {}}}
    graph, rows = small_graph(), ["." * 24] * 3 + [".P.c....s....s....s...E.", "#" * 24]
    graph["entities"]["Slime"] = slime
    graph["level"] |= {"legend": graph["level"]["legend"] | {"s": "Slime"}, "map": "one.txt" if map_file else rows}
    return write_files(folder, {"graph.json": json.dumps(graph), "one.txt": "\n".join(rows)})


@pytest.mark.parametrize("kind", ["designed", "painted", "written", "text file"])
def test_words_about_the_selected_foe(tmp_path, kind):
    name = "Frog" if kind in ("designed", "painted") else "Slime"
    designed(tmp_path, NINJA) if name == "Frog" else hand_written(tmp_path, kind == "text file")
    if kind == "painted":
        paint_ledge(tmp_path)
    stored, terrain = sources_in(tmp_path), layout(tmp_path)[0]

    def after(words):
        assert tweak(tmp_path, words, name).differences, words
        foe = game_in(tmp_path).entities.get(name)
        return counted(tmp_path)[name], foe and foe.components["PlatformerMovement"]["max_speed"]

    speed = game_in(tmp_path).entities[name].components["PlatformerMovement"]["max_speed"]
    assert after("more of these") == (4, speed) and after("fewer") == (2, speed) and after("add another one")[0] == 3
    assert after("less dangerous")[1] == pytest.approx(speed * 0.8) and after("remove it")[0] == 0
    assert layout(tmp_path)[0] == terrain
    for _ in range(5):
        undo(tmp_path)
    assert sources_in(tmp_path) == stored


def test_a_map_from_an_editor_takes_more_and_says_that_it_cannot_give_up_its_own(tmp_path):
    folder = write_files(tmp_path, from_example("tiled-map"))
    assert tweak(folder, "2 more", "Coin").lines() == ["level.Coin.count: 5 -> 7"]
    with pytest.raises(GamekilnError, match="made by another program"):
        tweak(folder, "remove it", "Coin")
    assert tweak(folder, "2 fewer", "Coin").lines() == ["level.Coin.count: 7 -> 5"]


@pytest.mark.parametrize(
    "words, aspect, way",
    [
        *((words, "count", -1) for words in ("too many of these", "not so many", "remove one", "less of these")),
        *((words, "danger", -1) for words in ("easier", "too hard", "not so dangerous", "less aggressive")),
        *((words, "health", -1) for words in ("less tough", "easier to kill", "weaker")),
        ("stronger", "health", 1),
        ("scarier", "danger", 1),
    ],
)
def test_the_many_ways_to_say_it(tmp_path, words, aspect, way):
    draft = Draft.of(hand_written(tmp_path))
    (only,) = draft.tweaks.read(draft, words, "Slime")[0].edits
    assert (only.who, only.aspect) == ("Slime", aspect) and only.number * way > 0


def test_a_build_says_what_it_kept_and_rescues_rows_from_a_brief_edited_as_text(tmp_path):
    designed(tmp_path, NINJA)
    override(tmp_path, ("level", "map"), with_ledge(assembled_graph(Files(tmp_path))["level"]["map"]))
    before = layout(tmp_path)

    def build():
        result = Session(tmp_path).run(["validate"])
        assert result.ok and not result.diagnostics and layout(tmp_path) == before
        return " ".join(note for each in result.ran for note in each.notes)

    build()
    edit_brief(tmp_path, lambda brief: brief.update(levels=2, enemies=[]))
    assert "Level 1 is yours" in build()
    write_files(tmp_path, {"prompt.txt": f"{NINJA} in the snow"})
    assert "Level 1 is yours" in build() and build() == ""
