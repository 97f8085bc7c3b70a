"""gamekiln mcp, through the mcp package's own client."""

import base64
import io
import json
import re
import sys
import threading

import psutil
import pytest
from click.testing import CliRunner
from PIL import Image

from gamekiln.cli.main import main
from gamekiln.design import scaffold
from tests.support.agent import agent_in
from tests.support.games import doit, gamekiln, small_graph, write_files, write_game

NOISY_DODO = """
from gamekiln.dodo import *
print("loading")
def task_name():
    return {"actions": ["echo noise", "cp source.json graph.json"], "file_dep": ["source.json"],
            "targets": ["graph.json"], "verbosity": 2}
"""


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = tmp_path_factory.mktemp("agent") / "my games"
    gamekiln(top.parent, "init", top)
    write_game(top.parent / "outside")
    (top / "games/linked").symlink_to(top.parent / "outside")
    return top


@pytest.fixture(scope="module")
def agent(top):
    with agent_in(top) as agent:
        yield agent


@pytest.fixture
def game(top, request):
    """A game of its own for each test, made while the server runs."""
    return write_game(top / "games" / re.sub(r"\W", "", request.node.name)[5:45])


def picture(result):
    return Image.open(io.BytesIO(base64.b64decode(result.content[1].data)))


def engines_of(folder):
    [server] = [each for each in psutil.Process().children() if each.is_running() and _works_in(each, folder)]
    return {each.pid for each in server.children() if "--main-pack" in each.cmdline()}


def _works_in(process, folder):
    return process.status() != psutil.STATUS_ZOMBIE and process.cwd() == str(folder)


def test_the_manual_names_every_tool_and_argument(agent, pytestconfig):
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)", (pytestconfig.rootpath / "docs/agents.md").read_text("utf-8"), re.M))
    tools = agent.portal.call(agent.client.list_tools).tools
    assert {tool.name for tool in tools} == rows.keys()
    for tool in tools:
        assert tool.input_schema["properties"].keys() - {"game"} <= set(re.findall(r"`(\w+)`", rows[tool.name]))


def test_games_and_their_own_components_are_listed(agent, game):
    script = "extends Component\n## Hums.\n\n## How loudly.\n@export var volume: float = 2.0\n"
    write_files(game, {"components/hum.gd": script, "checks/start.json": "{}"})
    games = {each["name"]: each for each in agent.call("list_games")["games"]}
    assert (games[game.name]["folder"], games[game.name]["checks"]) == (f"games/{game.name}", ["start"])
    assert agent.call("list_components", game=game.name)["components"]["Hum"] == "Hums."
    full = agent.call("list_components", game=game.name, names=["hum"])["components"]
    assert full["Hum"]["parameters"]["volume"]["default"] == 2


def test_a_mistake_comes_with_its_line_and_a_build_is_shared_with_doit(agent, game):
    good = (game / "graph.json").read_text("utf-8")
    write_files(game, {"graph.json": (bad := good.replace('"Health"', '"Helth"'))})
    line = bad[: bad.index("Helth")].count("\n") + 1
    for tool in ("validate", "build", "run", "playtest"):
        found = agent.call(tool, fails=True, game=game.name)["diagnostics"][0]
        assert (found["file"], found["line"]) == ("graph.json", line) and "Health" in found["hint"]
    write_files(game, {"graph.json": good})
    assert {"web", "smoke"} <= set(agent.call("build", game=game.name)["ran"])
    assert doit(game) == "Everything is up to date.\n"
    assert agent.call("build", game=game.name)["ran"] == []


def test_a_run_is_the_command_lines_and_one_engine_serves_many(agent, top, game):
    state = agent.call("run", game=game.name, input="right:45")
    assert state.pop("printed") == [] and state["score"] == 1
    assert state == json.loads(gamekiln(game, "run", ".", "--input", "right:45", "--json").stdout)
    engines = engines_of(top)
    assert agent.call("run", game=game.name, input="wait:5")["score"] == 0
    assert engines and engines_of(top) == engines
    result = agent.result("run", game=game.name, input="right:45", screenshot=True, components=False)
    assert picture(result).size == tuple(json.loads((game / "build/graph.json").read_bytes())["settings"]["viewport"])
    assert [each["components"] for each in result.structured_content["entities"]] == [None, None]


def test_play_goes_on_where_it_stopped_and_a_win_can_be_kept(agent, game):
    first = agent.call("run", game=game.name, input="right:45")
    second = agent.call("run", game=game.name, input="right:100", resume=True, record="win")
    whole = agent.call("run", game=game.name, input="right:145")
    assert (second["phase"], second["tick"]) == ("won", whole["tick"])
    assert first["events"] + second["events"] == whole["events"]
    assert agent.call("run", game=game.name, replay="win.json", input="", level="")["tick"] == whole["tick"]
    assert "at step 1," in agent.refusal("run", game=game.name, input="rihgt", resume=True)
    kept = (game / "replays/win.json").read_bytes()
    assert "exists already" in agent.refusal("run", game=game.name, input="left:5", record="win.json")
    assert (game / "replays/win.json").read_bytes() == kept


def test_a_tweak_shows_in_the_next_run_until_it_is_undone(agent, game):
    def height():
        return agent.call("run", game=game.name, input="wait:5 jump:4")["player"]["y"]

    before = height()
    assert "jump_velocity" in agent.call("tweak", game=game.name, text="jump 30% higher")["changes"][0]
    assert height() < before
    agent.call("tweak", game=game.name, undo=True)
    assert height() == before


def test_a_failed_check_comes_with_its_values_a_picture_and_a_replay(agent, top, game):
    example = re.search(r"```json\n(.*?)```", (top / "AGENTS.md").read_text("utf-8"), re.S)[1]
    write_files(
        game, {"checks/start.json": example, "checks/coin.json": '{"input": "right:45",\n"expect": ["score == 7"]}'}
    )
    result = agent.result("check", fails=True, game=game.name)
    told = result.structured_content
    assert (told["passed"], told["failed"]) == (["start"], ["coin"]) and picture(result).width > 0
    [found] = told["diagnostics"]
    assert (found["file"], found["line"]) == ("checks/coin.json", 2) and "score = 1" in found["message"]
    assert agent.call("run", game=game.name, replay=told["replays"]["coin"])["score"] == 1
    assert agent.call("check", game=game.name, name="start")["passed"] == ["start"]
    assert "'coin'" in agent.refusal("check", game=game.name, name="coins")


def test_a_playtest_tells_its_progress_and_can_be_cancelled(agent, game):
    playing = threading.Event()

    async def heard(step, total, message):
        if "bots are playing" in message:
            playing.set()

    call = agent.start("playtest", progress=heard, game=game.name, runs=1000)
    assert playing.wait(120)
    call.cancel()
    result = agent.result("playtest", game=game.name, runs=1, picture=True)
    report = result.structured_content["report"]
    assert report["winnable"] is True and report["profiles"]["expert"]["runs"] == 1 and picture(result).width > 0


def test_slips_are_refused_with_a_suggestion(agent, game):
    assert "'input'" in agent.refusal("run", game=game.name, inputs="right:5")
    assert "'right'" in agent.refusal("run", game=game.name, input="rihgt:5")
    assert f"'{game.name}'" in agent.refusal("build", game=game.name + "s")


def test_nothing_outside_the_workspace_is_reached(agent, top, game):
    outside = write_files(top.parent / "outside", {"win.json": "{}", "overrides.json": "{}"})
    before = {path: path.read_bytes() for path in outside.iterdir()}
    (game / "replays").symlink_to(outside)
    (game / "overrides.json").symlink_to(outside / "overrides.json")
    for name in ("linked", "../outside", str(outside)):
        assert "there is no game" in agent.refusal("build", game=name)
    for file in ("../../../outside/win.json", str(outside / "win.json"), "replays/win.json"):
        assert "lies outside" in agent.refusal("run", game=game.name, replay=file)
    assert "lies outside" in agent.refusal("run", game=game.name, record="new")
    assert "plain name" in agent.refusal("run", game=game.name, record="../graph.json")
    assert "lies outside" in agent.refusal("tweak", game=game.name, text="jump higher")
    assert {path: path.read_bytes() for path in outside.iterdir()} == before


def test_in_a_games_folder_its_own_noisy_tasks_take_part_and_no_engine_is_left(tmp_path):
    graph = small_graph(settings={"lives": 7})
    with agent_in(write_files(tmp_path, {"dodo.py": NOISY_DODO, "source.json": json.dumps(graph)})) as agent:
        assert agent.call("run")["lives"] == 7
        engines = [psutil.Process(pid) for pid in engines_of(tmp_path)]
    assert engines and psutil.wait_procs(engines, timeout=60)[1] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_a_server_that_is_terminated_leaves_no_temporary_files(tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with agent_in(write_game(tmp_path / "game")) as agent:
        agent.call("run")
        assert list(temporary.iterdir())
        server = psutil.Process(min(engines_of(tmp_path / "game"))).parent()
        server.terminate()
        server.wait(60)
    assert not list(temporary.iterdir())


def test_a_prompt_is_designed_before_it_is_tweaked(agent, top):
    scaffold.write_new(top / "games/ninja", scaffold.from_prompt("a ninja platformer where you collect stars"))
    assert agent.call("tweak", game="ninja", text="in the snow")["changes"]


def test_without_the_package_the_command_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("gamekiln.cli.commands.mcp.find_spec", lambda name: None)
    assert "gamekiln[mcp]" in CliRunner().invoke(main, ["mcp"]).output
