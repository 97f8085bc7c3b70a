import pytest

from gamekiln.design.brief_file import read_brief
from gamekiln.design.eject import eject_graph
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from tests.design.folders import FOX, brief_in, designed, edit_brief, game_in, sources_in


def test_the_same_prompt_however_it_is_saved_calls_no_designer_and_leaves_edits(fox, model):
    edit_brief(fox, lambda brief: brief.update(palette="lava"))
    before = (fox / "brief.json").read_bytes()
    for saved in (FOX.encode("utf-16"), b"\xef\xbb\xbf" + FOX.replace(", ", ",\r\n").encode() + b" \r\n\r\n"):
        assert designed(fox, saved) == ""
    assert (fox / "brief.json").read_bytes() == before and not model.requests
    assert game_in(fox).levels[0].theme == "lava"


def test_a_changed_prompt_keeps_edits_and_names_those_that_have_no_place(fox):
    def change(brief):
        brief.update(title="Mine", palette="lava")
        brief["enemies"][0]["count"], brief["enemies"][1]["count"] = 6, 5
        brief["enemies"].append({"name": "Snail", "count": 2})

    edit_brief(fox, change)
    before = (fox / "brief.json").read_bytes()
    notes = designed(fox, "a knight avoids 2 ghosts and 3 slimes in the snow")
    brief = brief_in(fox)
    assert (brief["title"], brief["palette"], brief["player"]["character"]) == ("Mine", "lava", "Knight")
    assert [(each["name"], each["count"]) for each in brief["enemies"]] == [("Ghost", 2), ("Slime", 6), ("Snail", 2)]
    assert (
        'palette = "lava" (the new design has "snow")' in notes and "dropped your edit enemies.Bat.count = 5" in notes
    )
    assert (fox / "brief.previous.json").read_bytes() == before
    designed(fox, "a witch in the desert")
    assert brief_in(fox)["title"] == "Mine"


def copies_in(folder):
    return {name: data for name, data in sources_in(folder).items() if name.startswith("brief.previous")}


def test_every_edited_brief_is_kept_however_often_the_prompt_changes(fox):
    brief, kept = fox / "brief.json", {}
    changes = {
        "brief.previous.json": lambda data: b"// first thoughts\n" + data.replace(b'"forest"', b'"lava"'),
        "brief.previous-2.json": lambda data: (b"// second thoughts\n" + data).decode().encode("utf-16"),
        "brief.previous-3.json": lambda data: data.replace(b'"lava"', b'"neon"'),
    }
    for name, change in changes.items():
        kept[name] = change(brief.read_bytes())
        brief.write_bytes(kept[name])
        assert f"is in {name}" in designed(fox, f"{FOX}, {len(kept) + 1} lives")
        designed(fox, FOX)
        designed(fox, FOX + ", hard")
        assert copies_in(fox) == kept
    assert brief_in(fox)["palette"] == "neon"
    eject_graph(fox)
    assert copies_in(fox / "before-eject") == kept and not copies_in(fox)


def test_an_edit_that_one_design_agrees_with_outlives_the_next(fox):
    edit_brief(fox, lambda brief: brief.update(palette="snow"))
    designed(fox, "a fox in the snow")
    assert 'kept your edit palette = "snow"' in designed(fox, "a fox in the desert")


def test_a_foe_that_was_taken_out_stays_out_and_an_unedited_brief_is_simply_replaced(fox):
    assert "edit" not in designed(fox, FOX + ", hard") and not (fox / "brief.previous.json").exists()
    edit_brief(fox, lambda brief: brief["enemies"].pop())
    assert "Bat stays out" in designed(fox, FOX + ", easy")
    assert [each["name"] for each in brief_in(fox)["enemies"]] == ["Slime"]


def test_a_brief_written_by_hand_stands_with_its_comments_and_any_spelling(tmp_path):
    (tmp_path / "brief.json").write_text(
        '{\n  // mine\n  "Genre": "Top-Down", "goal": "Collect All",\n}', encoding="utf-16"
    )
    assert "written by hand" in designed(tmp_path)
    assert "// mine" in (tmp_path / "brief.json").read_text(encoding="utf-16") and game_in(tmp_path).genre == "topdown"


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        ('{\n"palette": "nite"}', "E_SCHEMA", 2, "night"),
        ('{\n"player": {\n"jump_tile": 3}}', "E_SCHEMA", 3, "jump_tiles"),
        ('{"enemies": [\n{"name": "Bat", "count": 900}]}', "E_SCHEMA", 2, "40"),
        ('{"genre": "racing"}', "E_SCHEMA", 1, "topdown"),
        ('{"gamekiln": 2}', "E_VERSION", 1, "upgrade"),
        ("[]", "E_SCHEMA", 1, "object"),
        ('{"title": ', "E_JSON", 1, ""),
    ],
)
def test_a_mistake_in_the_brief_is_located(tmp_path, text, code, line, words):
    (tmp_path / "brief.json").write_text(text, encoding="utf-8")
    with pytest.raises(DiagnosticError) as caught:
        read_brief(Files(tmp_path))
    found = caught.value.diagnostics[0]
    assert (found.code, found.file, found.line) == (code, "brief.json", line) and words in found.hint


@pytest.mark.parametrize("prompt", [" \n", "x " * 3000, "a game of chess"])
def test_a_prompt_that_gives_no_game_leaves_the_old_brief(fox, prompt):
    before = sources_in(fox)["brief.json"]
    with pytest.raises(GamekilnError):
        designed(fox, prompt)
    assert sources_in(fox)["brief.json"] == before
