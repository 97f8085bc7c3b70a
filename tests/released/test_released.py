"""What users stored with the first release still builds, opens and wins.

The files under v1/ were written by that release. They are never edited: when a test here fails, mend Gamekiln.
"""

import json
import shutil
from pathlib import Path

import pytest

from gamekiln.engine.pack import with_extras
from gamekiln.playtest.proof import verify
from gamekiln.playtest.replay import read_replay
from gamekiln.system.files import digest
from tests.support.games import doit, gamekiln
from tests.support.packs import godot, reports, run_pack

V1 = Path(__file__).parent / "v1"
SCORES = json.loads((V1 / "scores.json").read_bytes())

CONTINUE = """extends Node
func _ready() -> void:
	var save := KilnSaveFile.new(Game.options["save"])
	Game.input = KilnReplayInput.new(PackedInt32Array(JSON.parse_string(Game.options["inputs"])))
	KilnSnapshot.resume(save.progress)
	var found := {"notice": save.notice, "settings": [save.sound_volume, save.calm, save.best_score]}
	found.merge({"level": GameState.level, "carried": GameState.carried().duplicate(true)})
	while GameState.phase == "playing" and not Game.input.is_finished():
		Game.step()
	print("REPORT ", JSON.stringify(found.merged({"end": Game.state()})))
	get_tree().quit()
"""


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    found = {path.relative_to(folder).as_posix(): digest(path.read_bytes()) for path in paths}
    return {path: each for path, each in found.items() if not {"build", "__pycache__"} & set(path.split("/"))}


def copy(name, tmp_path):
    return shutil.copytree(V1 / "games" / name, tmp_path / name)


def win_of(name):
    return read_replay((V1 / "wins" / f"{name}.json").read_bytes(), name)


def test_the_files_are_as_the_release_wrote_them():
    lines = V1.with_suffix(".sha256").read_text(encoding="utf-8").splitlines()
    assert files_in(V1) == {path: found for found, path in map(str.split, lines)}


@pytest.mark.parametrize("name", SCORES)
def test_a_game_builds_and_its_replay_wins_with_the_same_score(name, tmp_path):
    game = copy(name, tmp_path)
    doit(game, "web")
    verdict = verify(win_of(name), (game / "build/web/index.pck").read_bytes(), godot())
    assert verdict.won, verdict.detail
    assert (verdict.score, verdict.ticks) == (SCORES[name]["score"], SCORES[name]["ticks"])
    assert files_in(game) == files_in(V1 / "games" / name)


@pytest.mark.parametrize("name", ["ninja", "robot"])
def test_a_brief_gives_the_same_game(name, tmp_path):
    game = copy(name, tmp_path)
    doit(game, "assemble")
    released = json.loads((V1 / "assembled" / f"{name}.json").read_bytes())
    assert json.loads((game / "build/assembled.json").read_bytes()) == released


def test_overrides_and_tuning_apply_and_the_history_undoes_every_tweak(tmp_path):
    def frog_and_bee():
        doit(game, "validate")
        entities = json.loads((game / "build/graph.json").read_bytes())["entities"]
        frog, bee = entities["Frog"]["components"], entities["Bee"]["components"]
        return frog["PlatformerMovement"]["max_speed"], bee["FlyingAI"]["speed"]

    game = copy("ninja", tmp_path)
    assert frog_and_bee() == (32, 121.8)
    assert "night colors" in gamekiln(game, "tweak", ".", "--history").stdout
    for _ in range(4):
        gamekiln(game, "tweak", ".", "--undo")
    brief = json.loads((game / "brief.json").read_bytes())
    assert (brief["palette"], brief["difficulty"], brief["player"]["jump_tiles"]) == ("forest", 2, 3.5)
    assert frog_and_bee()[0] == 40


def test_a_save_goes_on_to_the_same_ending(tmp_path):
    game, save = copy("workshop", tmp_path), shutil.copy(V1 / "workshop.save.json", tmp_path)
    doit(game, "web")
    pack = tmp_path / "continued.pck"
    pack.write_bytes(with_extras((game / "build/web/index.pck").read_bytes(), (), {"go_on.gd": CONTINUE.encode()}))
    inputs = [code for code, ticks in win_of("workshop").segments[-1].inputs for _ in range(ticks)]
    [found] = reports(
        run_pack(pack, "--driver=res://go_on.gd", f"--save={save}", f"--inputs={inputs}".replace(" ", ""))
    )
    assert (found["notice"], found["settings"], found["level"]) == ("", [3, True, 12345], "yard")
    assert found["carried"] == {"score": 9157, "lives": 3, "items": {"gem": 3}, "vars": {"paid": True}}
    assert (found["end"]["phase"], found["end"]["score"]) == ("won", SCORES["workshop"]["score"])


def test_recorded_calls_are_counted_and_exported_as_they_were(tmp_path):
    assert "calls 2, accepted 1" in gamekiln(tmp_path, "dataset", "stats", V1 / "calls.jsonl").stdout
    gamekiln(tmp_path, "dataset", "export", V1 / "calls.jsonl", "-o", "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_bytes()) == json.loads((V1 / "calls.exported.jsonl").read_bytes())
