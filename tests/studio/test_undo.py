"""The one history, through the routes."""

import json
import shutil

import pytest

from gamekiln.design.tweaks import history
from gamekiln.design.tweaks.tweak import tweak
from gamekiln.playtest.words import read_words
from gamekiln.studio import journal, undo
from gamekiln.studio.sources import Sources
from tests.studio.moves import MOVES, PROMPTS
from tests.studio.walking import Walk
from tests.support.games import small_graph, write_game
from tests.support.studio import read_json, sources


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "game")


def edit(folder, written, label="An edit", gesture=""):
    files = Sources(folder, folder)
    files.label = label
    undo.recorded(files, lambda: files.write({name: text and text.encode() for name, text in written.items()}), gesture)


def say(folder, text):
    undo.recorded(Sources(folder, folder), lambda: tweak(folder, text, None))


def go(folder, way="undo", **wish):
    return undo.travel(Sources(folder, folder), undo.Travel(**wish), way == "undo")


def labels(folder):
    view = undo.describe(folder)
    return [step.label for step in view.done], [step.label for step in view.undone]


def lives(number):
    return {"overrides.json": json.dumps({"settings": {"lives": number}})}


@pytest.mark.parametrize("origin", [{"prompt": PROMPTS[0]}, {"example": "levels"}])
def test_a_random_walk_always_builds_and_is_undone_byte_for_byte(studio, origin):
    walk = Walk(studio, studio.post("/api/games", origin).value, seed=1)
    for at, move in enumerate(walk.random.sample(MOVES, len(MOVES))):
        walk.edit(move)
        if at % 3 == 2:
            walk.step()
    assert len(+walk.stored) > len(MOVES) / 2, walk.told(walk.stored)
    walk.undo_everything()


def test_a_painted_level_s_rules_can_be_edited_and_one_that_is_deleted_comes_back_with_its_comment(studio):
    name = studio.post("/api/games", {"prompt": PROMPTS[0]}).value
    game, path = f"/api/games/{name}", studio.folder / "games" / name / "overrides.json"
    assert studio.edit(name, "map", "map", level="main", runs=[{"row": 0, "column": 0, "symbol": "#"}]).status == 200
    rules = studio.get(f"{game}/rules")["rules"]
    index = next(at for at, rule in enumerate(rules) if rule["path"][:2] == ["level", "rules"])
    goal = {"on": rules[index]["on"], "condition": "", "do": ["add_score(7)", "next_level()"]}
    assert studio.edit(name, "rules", "rules", index=index, rule=goal).status == 200
    path.write_bytes(mine := path.read_bytes().replace(b'"add_score(7)"', b'/* luck */ "add_score(7)"'))
    assert studio.edit(name, "rules", "rules", index=index, rule=None).status == 200
    assert b"luck" not in path.read_bytes()
    assert studio.post(f"{game}/undo", {}).value["label"] == f"Delete the rule on {goal['on']}"
    assert path.read_bytes() == mine and b"luck" in mine


def test_a_win_that_is_kept_from_the_page_is_a_step(studio):
    folder = studio.add_game("won")
    take = {"level": "main", "start": {}, "inputs": read_words("right:300")}
    win = {"kind": "win", "takes": [take], "then": None}
    studio.get("/api/games/won/history")
    (kept,) = studio.post("/games/won/keep", win, Origin=studio.url.rstrip("/")).value["files"]
    assert studio.post("/api/games/won/undo", {}).value["label"] == f"Keep {kept}"
    assert not (folder / "replays").exists()


def test_a_drag_is_one_step_unless_somebody_saves_in_the_middle(game):
    for number in (2, 3, 4):
        edit(game, lives(number), f"to {number}", "drag")
    assert labels(game) == (["to 4"], [])
    (game / "overrides.json").write_text(mine := '{"settings": {"lives": 4}} // mine', encoding="utf-8")
    edit(game, lives(5), "to 5", "drag")
    go(game)
    assert (game / "overrides.json").read_text(encoding="utf-8") == mine and labels(game) == (["to 4"], ["to 5"])


def test_a_step_that_an_editor_has_overwritten_is_named_and_can_be_skipped(game):
    edit(game, {"assets/hero/a.txt": "first"}, "import")
    edit(game, lives(2), "lives")
    (game / "overrides.json").write_text(lives(7)["overrides.json"], encoding="utf-8")
    saved = sources(game)
    assert "settings.lives in overrides.json has been changed" in go(game).obstacles[0].message
    go(game, how="skip")
    assert sources(game) == saved and labels(game) == (["import"], [])
    go(game)
    assert not (game / "assets").exists() and read_json(game / "overrides.json") == {"settings": {"lives": 7}}


def test_a_file_that_the_step_made_stays_if_it_was_changed_and_is_asked_about_if_it_is_used(game):
    graph = small_graph()
    edit(game, {"a.txt": "\n".join(graph["level"]["map"])})
    edit(game, {"b.txt": "made"})
    (game / "b.txt").write_text("mine", encoding="utf-8")
    assert go(game).notes == ["b.txt has been changed since, so it stays"] and (game / "b.txt").exists()
    graph["level"]["map"] = "a.txt"
    write_game(game, graph)
    assert go(game).can_force and (game / "a.txt").exists()
    go(game, how="anyway")
    assert not (game / "a.txt").exists()


def test_tweaks_from_the_page_and_from_a_terminal_share_the_history_and_history_json(game):
    first = sources(game)
    tweak(game, "jump 20% higher", None)
    one = sources(game)
    say(game, "give the player 7 lives")
    both = sources(game)
    assert labels(game) == (["“jump 20% higher”", "“give the player 7 lives”"], [])
    history.undo(game)
    assert labels(game) == (["“jump 20% higher”"], ["“give the player 7 lives”"])
    for way, files in (("undo", first), ("redo", one), ("redo", both)):
        go(game, way)
        assert sources(game) == files

    edit(game, {"overrides.json": both["overrides.json"].decode().replace('"lives": 7', '"lives": 7, "zoom": 2')})
    go(game)
    assert history.undo(game).request == "give the player 7 lives"
    edit(game, {"notes.txt": "later"})
    history.undo(game)
    assert labels(game) == (["An edit"], [])


def test_a_full_or_deleted_history_json_takes_no_step_away(game, monkeypatch):
    monkeypatch.setattr(history, "MOST_ENTRIES", 2)
    first = sources(game)
    for number in (4, 5, 6):
        say(game, f"give the player {number} lives")
    (game / "history.json").unlink()
    assert len(labels(game)[0]) == 3
    for _ in range(3):
        go(game)
    assert sources(game) == first


def test_the_history_is_bounded_and_may_be_deleted(game, monkeypatch):
    monkeypatch.setattr(journal, "MOST_STEPS", 3)
    for number in range(1, 7):
        edit(game, lives(number), str(number))
    assert labels(game)[0] == ["4", "5", "6"] and len(list((game / journal.FOLDER).iterdir())) == 4 + 1
    monkeypatch.setattr(journal, "MOST_BYTES", 1)
    edit(game, lives(7), "7")
    assert labels(game)[0] == ["7"]
    shutil.rmtree(game / "build")
    assert labels(game) == ([], [])
