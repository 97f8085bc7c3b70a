"""`gamekiln run`, and the runner that it shares with the MCP server."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.playtest.state_text import state_text
from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.running import GameRunner
from tests.support.games import doit, gamekiln, small_graph, write_game

EXAMPLES = Path(__file__).parents[2] / "examples"
MAKES_THE_MAP = """from pathlib import Path
from gamekiln.dodo import *

def task_map():
    source, target = Path("row.txt"), Path("games/hop/levels/main.txt")
    def write():
        target.parent.mkdir(exist_ok=True)
        target.write_text("......\\n" + source.read_text() + "\\n######\\n")
    return {"actions": [write], "file_dep": [source], "targets": [target]}
"""


def two_levels():
    graph = small_graph(rules=[{"on": "Exit.triggered", "do": "next_level()"}])
    graph["entities"]["Coin"]["components"]["Collectible"]["score"] = 10
    level = graph.pop("level")
    return graph | {"levels": [level | {"name": "meadow"}, level | {"name": "cave"}]}


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    with GameRunner(write_game(tmp_path_factory.mktemp("run") / "mon jeu é", two_levels())) as runner:
        yield runner


def replay_file(folder, *segments, **more):
    stored = {"format": 2, "segments": [{"level": level, "input": words} for level, words in segments]} | more
    (folder / "replay.json").write_text(json.dumps(stored), encoding="utf-8")
    return folder / "replay.json"


def test_it_builds_plays_records_and_plays_the_recording(tmp_path):
    write_game(tmp_path / "game", two_levels())
    first = gamekiln(tmp_path, "run", "game", "--input", "right:400", "--json", "--record", "game/replays/win.json")
    state = json.loads(first.stdout)
    assert "validate" in first.stderr
    assert [state[name] for name in ("phase", "level", "score", "lives")] == ["won", "cave", 20, 3]
    assert (state["vars"], state["items"]) == ({}, {"coin": 2})
    assert state["notes"] == [
        f"The game was won at tick {state['tick']}, with {state['unplayed']} ticks of input left."
    ]

    again = gamekiln(tmp_path, "run", "game", "--replay", "win.json", "--screenshot", "out/end.png")
    assert again.stderr == ""
    assert f"Tick {state['tick']} in cave: won\n  score=20 lives=3\n  items: coin=2\n" in again.stdout
    assert "Coin#2 collected kind=coin score=10 by=Player#1" in again.stdout
    with Image.open(tmp_path / "out/end.png") as picture:
        assert len(picture.convert("RGB").getcolors(2**24)) > 3

    # Or the playtest would take a run that never won for a win that has gone astray.
    gamekiln(tmp_path, "run", "game", "--input", "right:9", "--record", "start.json")
    assert json.loads((tmp_path / "start.json").read_bytes())["segments"][0]["trail"][-1][0] == 9


@pytest.mark.parametrize("option", ["--record", "--screenshot"])
def test_a_file_of_another_kind_is_not_written_over(runner, option):
    before = (runner.folder / "graph.json").read_bytes()
    assert (
        "graph.json exists, and is not a"
        in gamekiln(runner.folder, "run", ".", option, "graph.json", fails=True).stderr
    )
    assert (runner.folder / "graph.json").read_bytes() == before


def test_a_picture_that_is_not_of_the_same_run_says_so(tmp_path):
    graph = small_graph()
    graph["entities"]["Coin"]["components"]["Jitter"] = {}
    script = """extends Component
func _tick(_delta: float) -> void:
	if Game.frame.held("left"):
		randomize()
	GameState.set_var("luck", randi())
"""
    with GameRunner(write_game(tmp_path, graph, {"components/jitter.gd": script})) as runner:
        assert runner.run(words="right:3", screenshot=True).notes == []
        assert "went differently" in runner.run(words="left:3", screenshot=True).notes[0]


def test_a_script_error_fails_the_command_at_its_line_and_still_gives_the_state(tmp_path):
    graph = small_graph()
    graph["entities"]["Coin"]["components"]["Faulty"] = {}
    script = (
        "extends Component\n\nfunc _tick(_delta: float) -> void:\n\tif World.ticks == 7:\n\t\thost.get_child(0).no()\n"
    )
    write_game(tmp_path / "game", graph, {"components/faulty.gd": script})
    done = gamekiln(tmp_path, "run", "game", "--input", "wait:60", "--json", fails=True)
    state = json.loads(done.stdout)
    assert (state["tick"], [each["line"] for each in state["diagnostics"]]) == (7, [5])
    assert "game/components/faulty.gd:5:3: error E_RUNTIME" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message", "hint"),
    [
        ({"words": "right:3 jmup"}, "at step 2, 'jmup'", "did you mean 'jump'?"),
        ({"level": "caev"}, "there is no level 'caev'", "did you mean 'cave'?"),
        ({"words": "wait:864000 wait"}, "longer than the limit", "shorten it"),
        ({"replay": Path("none.json")}, "there is no replay none.json", "write replays"),
    ],
)
def test_a_mistake_is_named_with_its_fix(runner, arguments, message, hint):
    with pytest.raises(GamekilnError, match=message) as raised:
        runner.run(**arguments)
    assert hint in raised.value.hint


def test_replays_of_both_formats_play_and_a_newer_one_is_refused(runner, tmp_path):
    expected = runner.run(words="right:50").state
    assert runner.run(replay=replay_file(tmp_path, ("meadow", "right:50"))).state == expected
    (tmp_path / "old.json").write_text('{"segments": [{"level": "meadow", "inputs": [[8, 50]]}]}', encoding="utf-16")
    assert runner.run(replay=tmp_path / "old.json").state == expected
    with pytest.raises(GamekilnError, match="newer"):
        runner.run(replay=replay_file(tmp_path, ("meadow", "right:50"), format=3))


def test_a_level_picks_where_a_replay_begins(runner, tmp_path):
    both = replay_file(tmp_path, ("meadow", "right:200"), ("cave", "right:50"))
    assert runner.run(replay=both).state["score"] == 20
    assert runner.run("cave", replay=both).state == runner.run("Cave", "right:50").state
    later = replay_file(tmp_path, ("cave", "right:50"))
    with pytest.raises(GamekilnError, match="does not play the level 'meadow'"):
        runner.run("meadow", replay=later)
    with pytest.raises(GamekilnError, match="from the title screen"):
        runner.run(replay=later)


def test_a_replay_that_goes_astray_says_so(runner, tmp_path):
    short = runner.run(replay=replay_file(tmp_path, ("meadow", "right:5"), ("cave", "right:50")))
    assert short.notes == ["The replay did not get from meadow to cave, with 50 ticks of the replay left."]
    other = runner.run(replay=replay_file(tmp_path, ("meadow", "right:200"), ("meadow", "right:9")))
    assert other.notes == ["The replay came to cave in place of meadow, with 9 ticks of the replay left."]


def test_a_warm_runner_follows_edits_through_a_workspaces_own_tasks(tmp_path):
    graph = small_graph()
    graph["level"]["map"] = "levels/main.txt"
    game = write_game(tmp_path / "games/hop", graph)
    (tmp_path / "dodo.py").write_text(MAKES_THE_MAP, encoding="utf-8")
    with GameRunner(game) as runner:
        for row, score in ((".Pc..E", 1), (".PcccE", 3)):
            (tmp_path / "row.txt").write_text(row, encoding="utf-8")
            assert runner.run(words="right:100").state["score"] == score
        (game / "graph.json").write_text("{", encoding="utf-8")
        with pytest.raises(DiagnosticError) as raised:
            runner.run()
    assert raised.value.diagnostics[0].file == "graph.json"
    with pytest.raises(GamekilnError, match="is a workspace"):
        GameRunner(tmp_path).run()


def test_an_engine_that_was_started_on_the_last_build_is_not_trusted(tmp_path):
    game = write_game(tmp_path)
    doit(game, "web")
    (game / "build/web/index.pck").write_bytes(b"damaged")
    with GameRunner(game) as runner:
        assert runner.run().state["lives"] == 3
    write_game(tmp_path, small_graph(settings={"lives": 7}))
    with GameRunner(game) as runner:
        assert runner.run().state["lives"] == 7


def test_in_a_puzzle_a_word_is_a_move_and_things_are_entities(tmp_path):
    with GameRunner(shutil.copytree(EXAMPLES / "puzzle", tmp_path / "puzzle", ignore=lambda *_: ["build"])) as runner:
        before, after, undone = (runner.run(words=words).state for words in ("", "right right", "right right undo"))

    def columns(state):
        return [
            next(each["column"] for each in state["entities"] if each["kind"] == kind) for kind in ("Player", "Crate")
        ]

    assert [columns(each) for each in (before, after, undone)] == [[2, 3], [4, 5], [3, 4]]
    assert (after["board"]["moves"], [each["event"] for each in after["events"]].count("moved")) == (2, 4)
    assert "board: moves=2" in state_text(after)
