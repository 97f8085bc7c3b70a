"""`./do llama`. The model is too small to design well: this tests the protocol, and the repair of weak answers."""

import json
import os
import subprocess
import sys

import pytest

from tests.design.llama.serving import llama_server
from tests.support.games import doit, gamekiln

KEY = "a-key-for-the-test-server"
pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("llama")
    with llama_server(folder / "server.log", KEY) as url:
        yield {
            "GAMEKILN_LLM_BASE_URL": url,
            "GAMEKILN_LLM_MODEL": "smollm2",
            "GAMEKILN_LLM_API_KEY": KEY,
            "GAMEKILN_LLM_TIMEOUT": "600",
        }


def calls_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_a_sentence_becomes_a_valid_game_and_a_patch_is_used_whole_or_not_at_all(settings, tmp_path):
    game, record = tmp_path / "game", tmp_path / "calls.jsonl"
    settings = settings | {"GAMEKILN_DATASET": str(record)}
    gamekiln(tmp_path, "new", game, "--prompt", "a platformer in the desert where a cowboy collects 9 coins")
    assert "designed by smollm2" in doit(game, "validate", env=settings)
    (call,) = calls_in(record)
    brief = (game / "brief.json").read_bytes()
    assert call["accepted"] and json.loads(call["answer"]).keys() == call["target"].keys()
    assert json.loads(brief)["player"]["character"] == call["target"]["player"]["character"]
    assert json.loads((game / "build/graph.json").read_bytes())["name"] == json.loads(brief)["title"]

    command = [sys.executable, "-c", "from gamekiln.cli.main import main; main()", "tweak", game, "salta 20% más alto"]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, encoding="utf-8")
    patches = calls_in(record)[1:]
    assert 1 <= len(patches) <= 3 and all(each["answer"].lstrip().startswith("{") for each in patches)
    assert (done.returncode == 0) == patches[-1]["accepted"] == (game / "history.json").exists(), done.stderr
    if done.returncode:
        assert "nothing changed" in done.stderr and not (game / "overrides.json").exists()
        assert (game / "brief.json").read_bytes() == brief
    gamekiln(tmp_path, "validate", game)
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]


def test_a_wrong_key_is_named_as_such(settings, tmp_path):
    gamekiln(tmp_path, "new", "game", "--prompt", "a fox")
    output = doit(tmp_path / "game", "brief", env=settings | {"GAMEKILN_LLM_API_KEY": "another-key"}, fails=True)
    assert "does not accept the key" in output and not (tmp_path / "game/brief.json").exists()


def test_a_small_context_is_named_as_such(settings, tmp_path):
    gamekiln(tmp_path, "new", "game", "--prompt", "a fox")
    with llama_server(tmp_path / "server.log", KEY, context=256) as url:
        output = doit(tmp_path / "game", "brief", env=settings | {"GAMEKILN_LLM_BASE_URL": url}, fails=True)
    assert "context of at least" in output
