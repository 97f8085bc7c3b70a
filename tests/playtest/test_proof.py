"""Replays, and what it takes for one to count as a proof."""

import json

import pytest

from gamekiln.engine.pack import read_pack, with_extras
from gamekiln.kits.action.playtest.tester import BotPlaytester
from gamekiln.playtest.proof import verify
from gamekiln.playtest.replay import Replay, Segment, read_replay, replay_pack
from gamekiln.system.errors import GamekilnError
from tests.playtest.cast import game
from tests.playtest.play import playable
from tests.support.packs import godot, run_pack

SKY = ["............"] * 3
LEVELS = {
    "one": [*SKY, ".P..K....E..", "#####..#####"],
    "two": [*SKY, ".P...w....E.", "############"],
    "three": ["......#.....", "......#.....", "............", ".P....L...E.", "############"],
}
RULES = [{"on": "Exit.triggered", "do": "next_level()"}]


@pytest.fixture(scope="module")
def journey(tmp_path_factory):
    return playable(game(LEVELS, RULES), tmp_path_factory.mktemp("journey"))


@pytest.fixture(scope="module")
def proof(journey):
    return journey.prove(runs=journey.play()[:2])


def test_a_proof_runs_from_the_title_and_carries_the_key(journey, proof):
    assert proof.replay.start is None and [each.level for each in proof.replay.segments] == list(LEVELS)
    assert proof.starts["three"].items == {"key": 1}
    assert list(map(BotPlaytester(journey.game).may_need_carried, journey.game.levels)) == [False, False, True]
    assert not any("/bots/" in path for path in read_pack(replay_pack(journey.pack, proof.replay)))


def test_a_replay_that_stops_short_proves_nothing(journey, proof):
    last = proof.replay.segments[-1]
    short = Replay(segments=(*proof.replay.segments[:-1], Segment(level=last.level, inputs=((last.inputs[0][0], 1),))))
    verdict = verify(short, journey.pack, godot())
    assert (verdict.won, verdict.levels_finished, verdict.detail) == (False, 2, "the replay runs out in three")


def test_after_an_edit_only_the_changed_level_is_played_again(journey, proof, tmp_path):
    assert journey.prove(previous=proof.replay).reused
    edited = playable(game(LEVELS | {"two": [*SKY, ".E...w....P.", "############"]}, RULES), tmp_path)
    again = edited.prove(previous=proof.replay)
    same = [new == old for new, old in zip(again.replay.segments, proof.replay.segments, strict=True)]
    assert same == [True, False, True] and not again.reused


def test_a_replay_wins_in_real_time_with_every_effect_on(tmp_path):
    shown = playable(game(LEVELS["two"]), tmp_path, art=True)
    replay = Replay(segments=shown.play()[0].segments())
    watcher = 'extends Node\nfunc _ready() -> void:\n\tGame.manual = false\n\tGameState.game_won.connect(func() -> void: print("WON ", Game.tick))\n'  # noqa: E501
    (tmp_path / "shown.pck").write_bytes(with_extras(replay_pack(shown.pack, replay), (), {"w.gd": watcher.encode()}))
    log = run_pack(tmp_path / "shown.pck", "--present", "--quit-at-end", "--driver=res://w.gd").log
    assert f"WON {replay.ticks}\n" in log


def test_a_game_that_the_audit_passes_and_nobody_can_win_gets_no_proof(tmp_path):
    graph = game(["#" * 16, ".P." + "^" * 10 + ".E.", "#" * 16], settings={"lives": 1})
    deadly = playable(graph, tmp_path)
    proof = deadly.prove()
    assert deadly.findings == [] and proof.replay is None and "no bot finished" in proof.detail


def test_a_stored_replay_reads_back_and_a_bad_one_is_refused(proof):
    stored = proof.replay.to_bytes()
    assert read_replay(stored, "win.json") == read_replay(b"\xef\xbb\xbf" + stored, "win.json") == proof.replay
    good = json.loads(stored)
    for change, words in [
        ({"format": 3}, "newer Gamekiln"),
        ({"segments": []}, "at segments"),
        ({"format": 1, "segments": [{"level": "one", "inputs": [[1, -5]]}]}, "segments.0.inputs.0.1"),
        ({"format": 1, "segments": [{"level": "one", "inputs": [[1, 800_000]] * 2}]}, "longer than"),
        ({"segments": [{"level": "one", "input": "wait:800000 left:800000"}]}, "longer than"),
        ({"segments": [{"level": "one", "input": "left:3 left:x"}]}, "level one, at step 2, 'left:x'"),
    ]:
        with pytest.raises(GamekilnError, match=words):
            read_replay(json.dumps(good | change).encode(), "win.json")
    with pytest.raises(GamekilnError):
        read_replay(stored[:-9], "win.json")
