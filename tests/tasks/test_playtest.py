"""`doit playtest`, and what is made from its replays: `play --replay`, `review` and `gif`."""

import re
import shutil

import numpy as np
import pytest
from PIL import Image

from gamekiln.tasks.session import Session
from tests.support.browser import QUICK_START, GamePage, launch
from tests.support.games import doit, small_graph, snapshot, start_doit, write_game
from tests.support.playtests import CountedGodot, edit_graph, read_report, run_stage, sealed, tasks_of, two_levels

HANGS = """extends Component
## Never returns.


func _tick(_delta: float) -> void:
	while World.ticks > 20:
		OS.delay_msec(50)
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("played") / "game", two_levels())
    output = doit(folder, "playtest", "--runs", "1", env={"GAMEKILN_CACHE": str(folder.parent / "cache")})
    assert "Proved winnable" in output
    return folder


@pytest.fixture
def game(played, tmp_path):
    return shutil.copytree(played, tmp_path / "a copy")


@pytest.fixture
def engines(tmp_path, monkeypatch):
    counted = CountedGodot(tmp_path)
    monkeypatch.setenv("GODOT_BIN", counted.program)
    return counted


def test_the_report_holds_the_proof_the_rates_and_every_replay(played):
    report, folder = read_report(played), played / "build/playtest"
    assert report["winnable"] is True and report["proof"]["levels"] == ["one", "two"]
    for tally in report["profiles"].values():
        assert (tally["runs"], tally["wins"], tally["deaths"], tally["interval"]) == (2, 2, 0, [0.342, 1])
    replays = [run["replay"] for level in report["levels"] for run in level["runs"]]
    assert len(set(replays)) == 6 and all((folder / path).is_file() for path in [*replays, report["proof"]["replay"]])
    assert "2/2 (34-100%)" in (folder / "report.md").read_text(encoding="utf-8")
    assert Image.open(folder / report["heatmap"]).height > 2 * 5 * 32


def test_a_new_colour_and_theme_redraw_the_heatmap_and_only_check_the_proof_again(game, engines):
    assert tasks_of(run_stage(game)) == {}
    before = snapshot(game, "playtest")
    edit_graph(game, lambda graph: graph["entities"]["Player"]["sprite"]["generate"].update(color="#3060ff"))
    edit_graph(game, lambda graph: graph["levels"][0].update(theme="lava", music="none"))
    assert tasks_of(run_stage(game)) == {"playtest:win.proof": "made", "playtest": "made"} and len(engines.starts) == 1
    changed = {path for path, data in snapshot(game, "playtest").items() if data != before[path]}
    assert changed == {"playtest/heatmap.png", "playtest/report.json", "playtest/runs/win.proof.json"}


def test_editing_one_level_replays_only_that_level_and_tries_the_old_proof_first(game):
    edit_graph(game, lambda graph: graph["levels"][1]["map"].__setitem__(0, "#..........."))
    result = run_stage(game)
    assert tasks_of(result).keys() == {"playtest:two", "playtest:win.proof", "playtest"}
    assert "The last winning replay still wins." in Session(game).lines(result)


def test_info_compares_the_runs_that_were_played_with_the_default(game):
    assert "playtest:one runs first: --runs changed: 1 -> 3" in doit(game, "info", "gif", fails=True)
    doit(game, "playtest")
    assert "up-to-date" in doit(game, "info", "playtest")


def test_a_new_outline_makes_the_runs_stale(game):
    sheet = game / "build/assets/sprites/Coin.sprite.json"
    sheet.write_bytes(re.sub(rb'"polygon": .*', b'"polygon": [[0, 0], [4, 0], [4, 4]],', sheet.read_bytes()))
    assert "what it uses of build/assets/sprites/Coin.sprite.json" in doit(game, "info", "playtest:one", fails=True)


def test_a_clone_is_restored_from_the_shared_cache_with_no_engine(played, tmp_path, engines, monkeypatch):
    monkeypatch.setenv("GAMEKILN_CACHE", str(played.parent / "cache"))
    clone = write_game(tmp_path / "clone", two_levels())
    assert set(tasks_of(run_stage(clone)).values()) == {"restored"} and engines.starts == []
    assert snapshot(clone, "playtest") == snapshot(played, "playtest")


def test_an_old_verdict_never_outlives_its_game(game, engines):
    edit_graph(game, sealed)
    assert "build/review/map.png" in doit(game, "review", fails=True)
    report = read_report(game)
    assert report["winnable"] is False and "Exit at column 10" in report["reason"] and report["proof"] is None
    assert not (game / "build/playtest/heatmap.png").exists()
    ring = (np.asarray(Image.open(game / "build/review/map.png"))[-200:, 24 + 9 * 32 :] == (255, 84, 96)).all(axis=2)
    assert ring.sum() > 200

    (game / "graph.json").write_text("{", encoding="utf-8")
    run_stage(game, ok=False)
    assert read_report(game)["winnable"] is None

    write_game(game, two_levels())
    run_stage(game)
    assert read_report(game)["winnable"] is True and engines.starts == []


def test_a_level_that_needs_what_was_carried_in_starts_with_it(game):
    def with_a_password(graph):
        graph["rules"] = []
        graph["levels"][0]["rules"] = [{"on": "Exit.triggered", "do": ["set_var('told', true)", "next_level()"]}]
        graph["levels"][1]["rules"] = [{"on": "Exit.triggered", "if": "vars.told", "do": "win()"}]

    edit_graph(game, with_a_password)
    assert [*tasks_of(run_stage(game))] == ["playtest:one", "playtest:win.proof", "playtest:two", "playtest"]
    assert read_report(game)["levels"][1]["profiles"]["expert"]["wins"] == 1


def test_a_game_with_no_winning_rule_fails_with_that_reason(tmp_path):
    game = write_game(tmp_path, small_graph(rules=[{"on": "Coin.collected", "do": "lose()"}]))
    assert "E_UNWINNABLE" in [found.code for found in run_stage(game, ok=False).diagnostics]
    assert (read_report(game)["winnable"], read_report(game)["reason"]) == (False, "no rule wins the game")


def test_a_hung_engine_is_reported_and_nothing_of_it_is_cached(tmp_path, monkeypatch):
    graph = small_graph()
    graph["entities"]["Coin"]["components"]["Hangs"] = {}
    game = write_game(tmp_path / "game", graph, {"components/hangs.gd": HANGS})
    run_stage(game, "godot")
    monkeypatch.setenv("GAMEKILN_CACHE", str(tmp_path / "cache"))
    result = run_stage(game, ok=False, timeout=2.0)
    assert "the engine hung in 3 of 3 runs" in result.diagnostics[0].message
    assert read_report(game)["winnable"] is None and not list(tmp_path.glob("cache/traces/*/*"))
    assert "the engine hung or failed last time" in doit(game, "info", "playtest:main", fails=True)


@pytest.mark.parametrize(
    ("stage", "options", "said"),
    [
        ("playtest", {"runs": 0}, "--runs 0 is out of range"),
        ("gif", {"fps": 500}, "--fps 500 is out of range"),
        ("gif", {"start": 99.0}, "past the end of the winning run"),
        ("play", {"replay": "wim.json"}, "there is no replay wim.json"),
        ("play", {"replay": "graph.json"}, "graph.json is not a replay"),
    ],
)
def test_a_bad_option_is_explained(game, stage, options, said):
    assert said in run_stage(game, stage, ok=False, **options).diagnostics[0].message


def test_a_replay_wins_by_itself_in_the_browser(game):
    with start_doit(game, "play", "--no-open", "--replay", "build/playtest/replays/two.novice.1.json") as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            with launch(*QUICK_START) as browser:
                page = GamePage.open(browser, url)
                page.wait("s.phase == 'won' && s.level == 'two'")
                assert page.errors == []
        finally:
            server.terminate()


def frames_of(path):
    with Image.open(path) as gif:
        for index in range(gif.n_frames):
            gif.seek(index)
            yield np.asarray(gif.convert("RGB"), int), gif.info["duration"]


def test_a_gif_and_a_review_show_the_winning_run(game):
    options = {"seconds": 0.5, "fps": 6, "width": 240, "start": 0.7}
    (note,) = run_stage(game, "gif", **options).ran[-1].notes
    assert "seconds 0.7 to 1.2 of a" in note
    frames = list(frames_of(game / "build/game.gif"))
    assert [frame.shape for frame, _ in frames] == [(135, 240, 3)] * 3 and sum(delay for _, delay in frames) == 500
    assert len({frame.tobytes() for frame, _ in frames}) == 3
    assert tasks_of(run_stage(game, "gif", **options), "gif") == {}

    run_stage(game, "review")
    sheet = np.asarray(Image.open(game / "build/review/frames.png"))
    cells = [sheet[top : top + 200, 24 + 488 * at : 504 + 488 * at] for top in (120, 430) for at in range(4)]
    assert len({cell.tobytes() for cell in cells}) == 8
