"""The three kinds of task in the `playtest` stage."""

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.playtest.heatmap import draw_heatmap
from gamekiln.playtest.markdown import VERDICTS, report_markdown, win_rate
from gamekiln.playtest.plan import make_plan
from gamekiln.playtest.profiles import PROFILES
from gamekiln.playtest.replay import Carried
from gamekiln.playtest.report import HEATMAP, WINNING_REPLAY, make_report, replay_path
from gamekiln.playtest.results import LevelRuns, disproof, noticed_start
from gamekiln.playtest.runs import Attempt, Run
from gamekiln.playtest.tallies import is_broken
from gamekiln.system.files import Outputs, digest
from gamekiln.tasks.one_version import insist_on_one_version
from gamekiln.tasks.pipeline import PLAYTEST
from gamekiln.tasks.playing import (
    PROOF,
    bots_for,
    depend_on_play,
    in_range,
    level_start,
    previous_win,
    read_proof,
    start_path,
)
from gamekiln.tasks.tools import engine_warnings, godot_for
from gamekiln.tasks.work import Work
from gamekiln.tasks.workspace import shown_path

_MOST_RUNS = 1000


def play_level(work: Work, pack: bytes) -> Outputs:
    game = work.game(as_input=False)
    level = next(level for level in game.levels if level.name == work.part)
    depend_on_play(work, game, [level])
    count = int(in_range(work, "runs", 1, _MOST_RUNS))
    manifest = load_manifest(game.kit, work.files)
    carried = level_start(work, level.name) if work.slice().get("after") else Carried()
    insist_on_one_version(work)
    plan = make_plan(game, manifest)
    attempts = [
        Attempt(level=level.name, profile=profile, seed=seed, carried=carried)
        for profile in PROFILES
        for seed in range(1, count + 1)
    ]
    with bots_for(work, f"bots are playing {level.name}") as bots:
        runs = bots.play(plan, pack, attempts)
    if any(map(is_broken, runs)):
        work.retry = "the engine hung or failed last time"
    replays = {PLAYTEST + replay_path(each): each.replay().to_bytes() for each in runs if each.inputs}
    return replays | {_runs_path(level.name): LevelRuns(runs=runs).model_dump_json().encode()}


def prove_game(work: Work, pack: bytes) -> Outputs:
    game = work.game(as_input=False)
    depend_on_play(work, game, game.levels)
    manifest, played = load_manifest(game.kit, work.files), work.slice()["after"]
    work.depend_on("made:godot")  # A proof is of the pack that ships, whatever the edit seemed to touch.
    insist_on_one_version(work)
    plan, godot = make_plan(game, manifest), godot_for(work)
    runs = [each for name in played for each in _read_runs(work, name)]
    with bots_for(work, "the expert is looking for a proof") as bots:
        proof = bots.prove(plan, pack, godot.command, runs, previous_win(work))
    if proof.broken:
        work.retry = "the engine hung or failed last time"
    if proof.reused:
        work.notes.append("The last winning replay still wins.")
    stamped = proof.model_copy(update={"reused": False, "pack": digest(pack), "engine": godot.version})
    outputs = {PROOF: stamped.model_dump_json().encode()}
    if proof.replay:
        outputs[PLAYTEST + WINNING_REPLAY] = proof.replay.to_bytes()
    for level in game.levels:
        if level.name not in played and level.name in proof.starts:
            start = noticed_start(game, level, proof.starts[level.name], work.files)
            outputs[start_path(level.name)] = start.model_dump_json().encode()
    return outputs


def write_reports(work: Work) -> Outputs:
    game = work.game()
    runs = {level.name: _read_runs(work, level.name) for level in game.levels}
    proof, manifest = read_proof(work), load_manifest(game.kit, work.files)
    insist_on_one_version(work)
    report = make_report(game, runs, proof, disproof(game, manifest))
    # The report is about the game. Which runtime ships is a fact of this machine, so it stays out.
    work.diagnostics += report.diagnostics + (engine_warnings(work, proof.engine) if proof.replay else [])
    rates = ", ".join(f"{name} {win_rate(tally)}" for name, tally in report.profiles.items())
    where = shown_path(work.folder.root, f"build/{PLAYTEST}report.md")
    work.notes.append(f"{VERDICTS[report.winnable]}. Wins: {rates}. See {where}")
    return {
        f"{PLAYTEST}report.json": report.to_bytes(),
        f"{PLAYTEST}report.md": report_markdown(report),
        PLAYTEST + HEATMAP: draw_heatmap(game, work.assets(), runs, report),
    }


def _read_runs(work: Work, level: str) -> list[Run]:
    return LevelRuns.model_validate_json(work.require(_runs_path(level))).runs


def _runs_path(level: str) -> str:
    return f"{PLAYTEST}runs/{level}.json"
