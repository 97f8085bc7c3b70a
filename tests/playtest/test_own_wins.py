"""Recordings as proof. The games are played with the pointer, which the bots do not have."""

import json

import pytest

from gamekiln.playtest.own_wins import read_recordings
from gamekiln.playtest.proof import verify
from gamekiln.playtest.replay import Replay, Segment, read_replay
from gamekiln.playtest.runs import Run
from gamekiln.playtest.trail import Mark, first_step_aside, thinned
from gamekiln.playtest.words import read_words
from gamekiln.system.files import Files
from tests.playtest.cast import game
from tests.playtest.play import playable
from tests.support.packs import godot, write_files

ROOM = ["..........", "..........", ".P........", "##########"]
KEY, LEAVE, SIDE, POINT, LOOP = (f"click({column},0)" for column in range(5))


def on_click(column, do, condition="true"):
    return {"on": "Pointer.clicked", "if": f"event.column == {column} and {condition}", "do": do}


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    """The attic opens with the key, which lies in the hall and in the cellar, or with two points."""
    rules = [
        on_click(0, "add_item('key', 1)", "(level == 'hall' or level == 'cellar')"),
        on_click(1, "next_level()", "(level == 'hall' or level == 'stairs')"),
        on_click(1, "win()", "level == 'attic' and (items.key > 0 or score >= 2)"),
        on_click(2, "goto_level('cellar')", "level == 'stairs'"),
        on_click(1, "goto_level('stairs')", "level == 'cellar'"),
        on_click(3, "add_score(1)"),
        on_click(4, "set_var('n', 1)"),
        {"on": "GameState.var_changed", "if": "vars.n > 0", "do": "add_var('n', 1)"},
    ]
    levels = dict.fromkeys(["hall", "stairs", "attic", "cellar"], ROOM)
    return playable(game(levels, rules), tmp_path_factory.mktemp("house"))


def recording(start=None, **inputs):
    segments = [{"level": level, "input": words} for level, words in inputs.items()]
    return json.dumps({"format": 2, "start": start, "segments": segments})


def bots_win(level, words):
    return Run(level=level, outcome="won", inputs=read_words(words), ticks=len(words))


def proved(built, folder, runs=(), previous=None, **recordings):
    write_files(folder, {f"replays/{name}.json": text for name, text in recordings.items()})
    found, _ = read_recordings(Files(folder), built.game)
    return built.prove(recordings=found, runs=runs, previous=previous, play_more=lambda attempts: [])


def sources(proof):
    return [file and file.removeprefix("replays/").removesuffix(".json") for _, file in proof.route]


def test_recordings_and_bots_wins_are_joined_and_the_one_that_leaves_the_key_is_found(house, tmp_path):
    proof = proved(
        house,
        tmp_path,
        [bots_win("stairs", LEAVE)],
        a=recording(hall="wait:9"),
        b=recording(hall=LEAVE),
        c=recording(hall=f"{KEY} {LEAVE} wait:99"),
        d=recording({"items": {"key": 1}}, attic=LEAVE),
    )
    assert sources(proof) == ["c", None, "d"] and proof.replay.start is None and proof.replay.ticks == 6
    assert [(each.file, each.line) for each in proof.warnings] == [("replays/a.json", 1)]
    assert "in the level hall at tick 9: its input runs out" in proof.warnings[0].message

    for name in "abcd":
        (tmp_path / f"replays/{name}.json").unlink()
    assert proved(house, tmp_path, previous=proof.replay).replay is None


def test_a_doctored_start_proves_nothing_and_the_report_says_what_is_missing(house, tmp_path):
    runs = [bots_win("hall", LEAVE), bots_win("stairs", LEAVE)]
    proof = proved(house, tmp_path, runs, d=recording({"items": {"key": 1}}, attic=LEAVE))
    assert (proof.replay, proof.detail) == (None, "no recording or bot finished the level attic")
    assert "from a start with items.key 1, and now has no items.key" in proof.recordings[0].astray[0].detail

    proof = proved(house, tmp_path, [*runs, bots_win("hall", f"{KEY} {LEAVE}")])
    assert sources(proof) == [None, None, "d"] and proof.warnings == []


def test_a_level_is_visited_twice_for_what_lies_on_a_detour(house, tmp_path):
    parts = {"a": recording(hall=LEAVE, stairs=LEAVE, attic=LEAVE), "b": recording(stairs=SIDE)}
    proof = proved(house, tmp_path, c=recording(cellar=f"{KEY} {LEAVE}"), **parts)
    assert [level for level, _ in proof.route] == ["hall", "stairs", "cellar", "stairs", "attic"]
    assert sources(proof) == ["a", "b", "c", "a", "a"] and proof.warnings == []


def test_going_round_in_circles_is_not_told_as_a_level_that_nobody_finished(house, tmp_path):
    proof = proved(house, tmp_path, a=recording(hall=LEAVE, stairs=SIDE, cellar=LEAVE))
    assert proof.detail == "no recording or bot found a way to a win from the level cellar"


def test_points_are_gathered_from_the_better_recording_of_each_level(house, tmp_path):
    poor, rich = recording(hall=LEAVE, stairs=LEAVE, attic=LEAVE), f"{POINT} {LEAVE}"
    proof = proved(house, tmp_path, a=poor, b=recording(hall=rich), c=recording(stairs=rich))
    assert sources(proof) == ["b", "c", "a"]


def test_a_recording_that_breaks_the_engine_or_names_what_has_gone_is_set_aside(house, tmp_path):
    old = recording(porch="right:9", hall=f"{KEY} {LEAVE}", stairs=LEAVE, attic=LEAVE)
    proof = proved(house, tmp_path, a=recording(hall=f"{LOOP} {LEAVE}"), b=old)
    assert sources(proof) == ["b"] * 3 and not proof.broken
    assert [(each.level, each.tick) for each in proof.recordings[0].astray] == [("hall", None)]


def test_a_trail_names_the_tick_at_which_an_edit_first_matters(tmp_path):
    floor = ["............"] * 2
    before = playable(game([*floor, ".P..K.....E.", "############"]), tmp_path / "before")
    kept = verify(Replay(segments=(Segment(level="main", inputs=read_words("right:200")),)), before.pack, godot())
    assert kept.won and read_replay(kept.replay.to_bytes(), "win.json") == kept.replay
    walled = playable(game([*floor, ".P..K..#..E.", "############"]), tmp_path / "after")
    (astray,) = proved(walled, tmp_path, win=kept.replay.to_bytes()).recordings[0].astray
    at_wall = next(mark.tick for mark in kept.trails[0] if mark.x + 10 > 7 * 32)
    assert at_wall <= astray.tick <= at_wall + 2
    assert "left of where it was recorded, in column 6, row 2, pressing right" in astray.detail
    assert f"at tick {kept.ticks} the level no longer ends" in astray.detail


def test_a_thinned_trail_is_short_and_still_fits_the_path_that_it_came_from():
    full = tuple(Mark(tick, tick * 4 + 500 * (tick > 300), round((tick % 50 - 25) ** 2 / 4)) for tick in range(600))
    assert len(thinned(full)) < 120 and first_step_aside(thinned(full), full) is None
    nudged = tuple(mark._replace(x=mark.x + 6 * (mark.tick >= 411)) for mark in full)
    assert first_step_aside(thinned(full), nudged)[1].tick == 411


def test_what_cannot_be_played_is_a_warning_at_its_place(house, tmp_path):
    files = {
        "cut.json": '{"format": 2,\n "segments": [',
        "gone.json": '{"format": "2", "segments": [\n{"level": "hall", "input": ""},\n{"level": "atic", "input": ""}]}',
        "newer.json": '{"format": 3}',
        "scores.json": "[1, 2]",
        "word.json": recording(hall="rihgt:3"),
        "wide.JSON": recording(hall="Right:3").encode("utf-16"),
        "folder.json/inner.json": "",
        "._win.json": b"\0\5",
        "notes.txt": "",
    }
    write_files(tmp_path / "replays", files)
    found, problems = read_recordings(Files(tmp_path), house.game)
    assert [each.file for each in found] == ["replays/gone.json", "replays/wide.JSON", "replays/word.json"]
    assert {(each.severity, each.code) for each in problems} == {("warning", "W_RECORDING")}
    places = {each.file.removeprefix("replays/"): each.line for each in problems}
    assert places == {"cut.json": 2, "gone.json": 3, "newer.json": 1, "scores.json": 1, "word.json": 1}
    assert [each.hint for each in problems if "mean" in each.hint] == ["did you mean 'attic'?", "did you mean 'right'?"]
