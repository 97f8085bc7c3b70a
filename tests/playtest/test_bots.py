"""The bots in the real engine."""

import pickle
from pathlib import Path

import pytest

from gamekiln.playtest.bots.runs import ROUTE_INTERVAL, BotRun
from gamekiln.playtest.executors import LocalExecutor
from gamekiln.playtest.jobs import make_jobs, run_job
from gamekiln.playtest.runs import Attempt
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.playtest import corpus, obstacles
from tests.playtest.cast import EXIT_WINS, area, game, runner
from tests.playtest.chases import LEVELS, chases
from tests.playtest.play import playable
from tests.support.packs import godot

NEXT = obstacles.NEXT
GAUNTLET = [
    "..............................",
    "..............................",
    "..............................",
    "..............................",
    ".P.C.......^^.......w.......E.",
    "#####.....#######.####.....###",
]


@pytest.fixture(scope="module")
def gauntlet(tmp_path_factory):
    player = runner(movement={"max_speed": 215}, Health={"max_health": 1})
    return playable(game(GAUNTLET, player=player, settings={"lives": 1}), tmp_path_factory.mktemp("gauntlet"))


@pytest.fixture(scope="module")
def gauntlet_runs(gauntlet):
    return gauntlet.play(("expert", "average", "novice"), 10)


def test_the_expert_gets_past_every_obstacle_and_the_wins_join_into_a_proof(tmp_path):
    course = playable(obstacles.course(), tmp_path)
    runs = course.play()
    assert [(run.level, run.outcome, run.detail) for run in runs if not run.won or run.deaths or run.given_up] == []
    assert [segment.level for segment in course.prove(runs=runs).replay.segments] == list(obstacles.SIDE_VIEW)


def test_the_expert_wins_top_down_levels_for_every_goal(tmp_path):
    arenas = [corpus.winnable(seed) for seed in range(1, 12, 2)]
    graph = game(
        {goal: arena["level"]["map"] for goal, arena in zip(corpus.GOALS, arenas, strict=True)}, [], genre="topdown"
    )
    for level, arena in zip(graph["levels"], arenas, strict=True):
        level["rules"] = arena["rules"]
    assert [(run.level, run.outcome) for run in playable(graph, tmp_path).play()] == [(x, "won") for x in corpus.GOALS]


def test_an_unarmed_expert_gets_past_chasers_and_takes_a_hit_only_where_it_must(tmp_path):
    """The player is exactly as tall as the doorways."""
    runs = {run.level: run for run in playable(chases(size=(16, 32), dash_speed=600), tmp_path).play()}
    assert [name for name, run in runs.items() if run.won and run.seconds < 20] == list(LEVELS)
    assert (len(runs["guarded_doorway"].hits), len(runs["no_room_to_pass"].hits)) == (0, 1)


def test_better_players_win_more(gauntlet_runs):
    wins = {
        name: sum(run.won for run in gauntlet_runs if run.profile == name) for name in ("expert", "average", "novice")
    }
    assert 10 == wins["expert"] > wins["average"] > wins["novice"]


def test_a_run_says_what_happened_where(gauntlet_runs):
    for run in gauntlet_runs:
        assert run.ticks == sum(count for _, count in run.inputs)
        assert len(run.route) == -(-run.ticks // ROUTE_INTERVAL)
        assert [(each.entity, each.x // 32, each.y // 32) for each in run.pickups] == [("Coin", 3, 4)]
        assert len(run.deaths) == (run.outcome == "lost")
        assert BotRun.model_validate_json(run.model_dump_json()) == run
    deaths = [death for run in gauntlet_runs for death in run.deaths]
    assert {"fall", "Spikes"} <= {death.cause for death in deaths} <= {"fall", "Spikes", "Walker"}
    assert all(GAUNTLET[5][death.x // 32] == "." for death in deaths if death.cause == "fall")
    missed = [jump for run in gauntlet_runs for jump in run.missed_jumps]
    assert {jump.late for jump in missed} == {True, False}
    assert all(any(run.missed_jumps) for run in gauntlet_runs if run.deaths and run.deaths[0].cause == "fall")


def test_a_run_does_not_depend_on_its_job(gauntlet, gauntlet_runs):
    attempts = gauntlet.attempts(("expert", "average", "novice"), 10)[::-7]
    job = pickle.loads(pickle.dumps(make_jobs(gauntlet.pack, gauntlet.plan, attempts, 1)[0]))
    assert run_job(job, gauntlet.pack, godot()) == gauntlet_runs[::-7]
    with pytest.raises(GamekilnError, match="not the one"):
        run_job(job, gauntlet.pack + b"\0", godot())


def test_progress_is_told_run_by_run_and_not_only_as_a_job_ends(gauntlet):
    job = make_jobs(gauntlet.pack, gauntlet.plan, gauntlet.attempts(seeds=2), 1)[0]
    *meanwhile, runs, played = LocalExecutor(godot()).run([job], gauntlet.pack, lambda: False)
    assert len(runs) == played == 2 and meanwhile == sorted(meanwhile)


def test_the_audit_calls_no_level_unwinnable_that_a_bot_wins(tmp_path):
    maps = {f"level{seed}": corpus.scattered(seed) for seed in (*range(4), 25, 82, 106)}
    runs = playable(game(maps, [NEXT]), tmp_path).play()
    doubted = {name for name, rows in maps.items() if _doubts(validate_data(game(rows), Files(tmp_path)))}
    won = {run.level for run in runs if run.won}
    assert len(won) >= 3 and len(doubted) >= 3 and not won & doubted
    for run in runs:
        assert run.won or (run.outcome == "stuck" and run.stuck and "Exit" in {each.entity for each in run.given_up})


def _doubts(validation):
    return any("cannot be won" in each.message or "unwinnable" in each.message for each in validation.diagnostics)


def test_a_hung_engine_is_reported_and_the_other_levels_are_still_played(tmp_path):
    rows = ["......", ".P..E.", "######"]
    graph = game({"hangs": ["......", ".PC.E.", "######"], "fine": rows}, [NEXT])
    graph["entities"]["Coin"] = area((14, 14), Snare={})
    snare = (
        "extends Component\n## Hangs.\n\n\nfunc _touch(_other: Entity) -> void:\n\twhile true:\n\t\tOS.delay_msec(50)\n"
    )
    built = playable(graph, tmp_path, files={"components/snare.gd": snare})
    attempts = [Attempt(level=name, profile="expert", seed=0) for name in ("fine", "hangs", "hangs", "fine")]
    job = make_jobs(built.pack, built.plan, attempts, 1)[0].model_copy(update={"timeout": 4})
    runs = run_job(job, built.pack, godot())
    assert [run.outcome for run in runs] == ["won", "hung", "hung", "won"]
    assert "no sign of life for 4 s" in runs[1].detail


def test_the_bot_uses_a_games_own_components(tmp_path):
    """The fan is the one in the manual."""
    manual = (Path(__file__).parents[2] / "docs/playtest.md").read_text(encoding="utf-8")
    fan = manual.split("```gdscript\n")[1].split("```")[0]
    bell = "extends Component\nsignal rung\nfunc _touch(_other: Entity) -> void:\n\trung.emit()\n"
    rows = ["........"] * 3 + [".C......"] + ["###....."] * 8 + ["###.JP.K", "########"]
    graph = game(rows, [{"on": "Coin.rung", "do": "add_var('rings', 1)"}])
    graph["entities"] |= {"Coin": area((14, 14), Bell={}), "Pad": area((28, 12), Fan={})}
    graph["rules"].append(EXIT_WINS | {"on": "GameState.second_passed", "if": "vars.rings > 0"})
    built = playable(graph, tmp_path, files={"components/bell.gd": bell, "components/fan.gd": fan})
    (run,) = built.play()
    assert run.won and not run.pickups and built.findings == []
