"""The same inputs give the same run: with effects or without, in a fresh or a used engine, native or in a browser."""

from tests.godot import crowds
from tests.support.browser import browser  # noqa: F401
from tests.support.packs import reports, run_pack

RECORD_AND_REPLAY = """
extends Node

const ScriptedRun = preload("res://addons/gamekiln/runtime/scripted_run.gd")

func play(input, random_seed = null):
	Game.input = input
	Game.new_run("", random_seed)
	var codes = PackedInt32Array()
	for tick in %d:
		Game.step()
		codes.append(Game.frame.encode())
	print("REPORT ", JSON.stringify({"digest": Game.digest()}))
	return codes

func _ready():
	var codes = play(ScriptedRun.Fidget.new(), 99)
	play(KilnReplayInput.new(codes))
	play(KilnReplayInput.new(codes.slice(1)))
	get_tree().quit()
"""
TICKS = 400


def played(make, folder):
    """A built game and the digest of its scripted run, with nothing shown."""
    built = crowds.build_crowd(make(50, TICKS), folder)
    (plain,) = reports(run_pack(built.pack))
    assert plain["state"]["tick"] == TICKS
    return built, plain["digest"]


def test_effects_and_a_replay_in_a_used_engine_change_nothing(tmp_path):
    built, digest = played(crowds.platformer, tmp_path)
    finished = built.run(RECORD_AND_REPLAY % TICKS, "--present")
    other_seed, replayed, other_input = (run["digest"] for run in reports(finished))
    assert replayed == digest
    assert digest not in (other_seed, other_input)


def test_a_browser_with_all_effects_repeats_the_run(tmp_path, browser):  # noqa: F811
    built, digest = played(crowds.arena, tmp_path)
    assert crowds.play_in_browser(browser, built)["digest"] == digest
