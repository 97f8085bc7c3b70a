"""`doit tune`, with real bots."""

import json
import shutil
import signal

import pytest

from gamekiln.tasks.session import Session
from tests.support.games import small_graph, start_doit, write_game
from tests.support.playtests import CountedGodot, edit_graph, read_report, run_stage, tasks_of

OPTIONS = {"seeds": 4, "rounds": 1}
OVERRIDES = '{"entities": {"Player": {"components": {"PlatformerMovement": {"jump_velocity": 620}}}}}'
BY_HAND = '{\n  // Mine.\n  "name": "Renamed"\n}\n'


def unfair_graph():
    """Wide pits, one life and no coyote time, in a game that is meant to be easy."""
    graph = small_graph(settings={"lives": 1, "difficulty": 1})
    graph["entities"]["Player"]["components"]["PlatformerMovement"] = {"coyote_time": 0}
    graph["level"]["map"] = ["." * 22] * 4 + [".P..................E.", "#####.....###.....####"]
    return graph


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuned")
    write_game(folder, unfair_graph(), {"overrides.json": OVERRIDES, "tuning.json": BY_HAND})
    result = run_stage(folder, "tune", **OPTIONS)
    assert any(note.startswith("Round 1 kept") for note in result.ran[-1].notes), result.ran[-1].notes
    return folder


def test_an_unfair_game_is_eased_with_reasons_and_stays_proved(tuned):
    text = (tuned / "tuning.json").read_text(encoding="utf-8")
    assert "// Mine." in text and "jump_velocity" not in text
    assert (tuned / "overrides.json").read_text(encoding="utf-8") == OVERRIDES
    reasons = json.loads(text.replace("// Mine.", ""))["reasons"]
    assert "after the ledge" in reasons["entities.Player.components.PlatformerMovement.coyote_time"]
    movement = json.loads((tuned / "build/graph.json").read_bytes())["entities"]["Player"]["components"]
    assert 0 < movement["PlatformerMovement"]["coyote_time"] <= 0.22
    assert (read_report(tuned)["game"], read_report(tuned)["winnable"]) == ("Renamed", True)


def test_a_second_tune_does_nothing_even_with_no_record_of_the_first(tuned, tmp_path, monkeypatch):
    game, engines = shutil.copytree(tuned, tmp_path / "game"), CountedGodot(tmp_path)
    monkeypatch.setenv("GODOT_BIN", engines.program)
    assert run_stage(game, "tune", **OPTIONS).ran == []
    (game / "build/.state/tune.task").unlink()
    edit_graph(game, lambda graph: graph["entities"]["Coin"]["shape"].update(color="#ff0000"))
    assert "already fits" in run_stage(game, "tune").ran[-1].notes[0]
    assert len(engines.starts) == 1  # The proof, on the new pack.
    assert (game / "tuning.json").read_bytes() == (tuned / "tuning.json").read_bytes()


def test_a_new_difficulty_tunes_again_and_cancelling_saves_nothing(tuned, tmp_path):
    game, steps = shutil.copytree(tuned, tmp_path / "game"), []
    edit_graph(game, lambda graph: graph["settings"].update(difficulty=5))
    result = Session(game).run(
        ["tune"],
        progress=lambda label, done, total: steps.append(label),
        cancelled=lambda: "bots are trying changes" in steps,
        options={"runs": 1},
    )
    assert tasks_of(result, "tune") == {"tune": "cancelled"}
    assert (game / "tuning.json").read_bytes() == (tuned / "tuning.json").read_bytes()

    with start_doit(game, "playtest", "--runs", "1", "tune") as process:
        next(line for line in process.stdout if "bots are trying changes" in line or "tune " in line)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[0].strip() == "Interrupted." and process.returncode != 0
    assert (game / "tuning.json").read_bytes() == (tuned / "tuning.json").read_bytes()
