"""Renaming, copying and deleting games, and sharing them, with no browser."""

import json

import pytest

from tests.support.games import small_graph
from tests.support.studio import RunningStudio, read_json, sources
from tests.support.watching import eventually, fetch


def games(studio):
    return {game["name"]: game for game in studio.get("/api/workspace")["games"]}


def test_games_are_copied_renamed_and_deleted_and_come_back_after_a_restart(tmp_path):
    (tmp_path / "games").mkdir()
    with RunningStudio(tmp_path) as studio:
        first = sources(studio.add_game("one", files={"assets/build/notes.txt": "mine"}))
        assert studio.post("/api/games/one/copy", {}).value == "one-copy"
        assert sources(tmp_path / "games/one-copy") == first
        assert (tmp_path / "games/one-copy/assets/build/notes.txt").read_text() == "mine"
        for name, words in [("ONE-copy", "exists already"), ("../out", "cannot name"), ("", "cannot name")]:
            assert words in studio.post("/api/games/one/rename", {"name": name}).message
        assert studio.edit("one", "title", title="Première").status == 200
        assert studio.post("/api/games/one/rename", {"name": "two"}).value == "two"
        eventually(lambda: games(studio)["two"]["title"] == "Première")
        assert studio.post("/api/games/one-copy/delete", {}).status == 200
        assert list(games(studio)) == ["two"]
    with RunningStudio(tmp_path) as studio:
        assert studio.post("/api/games/two/rename", {"name": games(studio)["two"]["former_name"]}).value == "one"
        assert studio.post("/api/games/one/undo", {}).status == 200
        assert sources(tmp_path / "games/one") == first
        [deleted] = studio.get("/api/workspace")["deleted"]
        studio.add_game("one-copy", small_graph(name="A newcomer"))
        assert studio.post("/api/restore", {"id": "../games/one"}).status == 404
        assert studio.post("/api/restore", {"id": deleted["id"]}).value == "one-copy-2"
        assert sources(tmp_path / "games/one-copy-2") == first
        assert read_json(tmp_path / "games/one-copy/graph.json")["name"] == "A newcomer"
        assert studio.get("/api/workspace")["deleted"] == []


def test_a_game_whose_files_another_uses_stays_where_it_is(studio):
    studio.add_game("lender", files={"parts.json": json.dumps({"entities": {"Gem": {"body": "area"}}})})
    studio.add_game("borrower", small_graph(include=["../lender/parts.json"]))
    assert "Gem" in studio.get("/api/games/borrower/game")["entities"]
    assert studio.post("/api/games/lender/delete", {}).message == "borrower uses files of lender, and would break"


def test_a_cancelled_share_leaves_nothing_to_download(studio):
    slow = small_graph(rules=[{"on": "GameState.second_passed", "if": "time > 200", "do": "win()"}])
    folder = studio.add_game("slow", slow)
    assert studio.post("/api/games/slow/share", {}).status == 200
    studio.post("/api/games/slow/cancel", {})
    eventually(lambda: games(studio)["slow"]["job"]["state"] == "cancelled")
    assert not (folder / "build/share").exists()
    assert fetch(studio.url, "/api/games/slow/shared/small.zip")[0] == 404


@pytest.mark.parametrize("file", ["graph.json", "checks/../graph.json", "checks/none.json"])
def test_only_a_check_or_a_kept_win_is_deleted_as_one(studio, file):
    if "kept" not in games(studio):
        studio.add_game("kept")
    assert studio.edit("kept", "delete-check", file=file).status == 404
