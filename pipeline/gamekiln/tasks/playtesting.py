"""The three kinds of task in the `playtest` stage."""

from pydantic_core import from_json, to_json

from gamekiln.kits.registry import kit_of
from gamekiln.playtest.kit import Playtester
from gamekiln.playtest.own_wins import read_recordings, recording_paths
from gamekiln.playtest.replay import Carried
from gamekiln.playtest.report import (
    HEATMAP,
    WINNING_REPLAY,
    replay_path,
    report_markdown,
    survival_in_brief,
    win_rate,
)
from gamekiln.playtest.runs import LIMIT, PROFILES, Attempt, Plan, Run, region_of
from gamekiln.playtest.verdict import make_report
from gamekiln.system.files import Outputs, digest
from gamekiln.tasks.packs import insist_on_one_version
from gamekiln.tasks.pipeline import PLAYTEST
from gamekiln.tasks.playing import (
    PROOF,
    bots_for,
    depend_on_play,
    in_range,
    level_start,
    playtester,
    previous_win,
    read_proof,
    start_path,
)
from gamekiln.tasks.tools import engine_warnings, godot_for
from gamekiln.tasks.work import Work
from gamekiln.tasks.workspace import shown_path

_MOST_RUNS = 1000
_MOST_SECONDS = 3600


def play_level(work: Work, pack: bytes) -> Outputs:
    game = work.game(as_input=False)
    level = next(level for level in game.levels if level.name == work.part)
    tester = playtester(work, game)
    region = region_of(level.name, tester.regions)
    depend_on_play(work, tester, [each for each in game.levels if each.name in region])
    carried = level_start(work, level.name) if work.slice().get("after") else Carried()
    attempts = [Attempt(level=level.name, carried=carried)]
    if tester.has_win_rates or game.settings.endless:
        limit = int(in_range(work, "limit", 1, _MOST_SECONDS)) if game.settings.endless else LIMIT
        seeds = range(1, int(in_range(work, "runs", 1, _MOST_RUNS)) + 1)
        attempts = [
            Attempt(level=level.name, profile=each, seed=seed, carried=carried, limit=limit)
            for each in PROFILES
            for seed in seeds
        ]
    attempts += [each.model_copy(update={"carried": carried}) for each in tester.experiments(level)]
    plan = _plan(work, tester)
    with bots_for(work, f"bots are playing {f'{len(region)} rooms from ' * bool(region[1:])}{level.name}") as bots:
        runs = bots.play(plan, pack, attempts)
    if any(each.is_broken for each in runs):
        work.retry = "the engine hung or failed last time"
    replays = {PLAYTEST + replay_path(each): each.replay().to_bytes() for each in runs if each.inputs}
    return replays | {_runs_path(level.name): to_json({"format": 1, "runs": runs})}


def prove_game(work: Work, pack: bytes) -> Outputs:
    game = work.game(as_input=False)
    tester, played = playtester(work, game), work.slice()["after"]
    depend_on_play(work, tester, game.levels)
    work.depend_on("made:godot")  # A proof is of the pack that ships, whatever the edit seemed to touch.
    plan, godot = _plan(work, tester), godot_for(work)
    runs = [each for name in played for each in _read_runs(work, plan, name)]
    recordings, unread = ([], []) if plan.endless else read_recordings(work.files, game)
    with bots_for(work, "the expert is looking for a proof") as bots:
        proof = bots.prove(plan, pack, godot.command, runs, previous_win(work), recordings)
    if proof.broken or proof.may_differ:
        work.retry = "the engine hung or failed last time"
    if proof.reused:
        work.notes.append("The last winning replay still wins.")
    work.notes += proof.hindsight
    told = {(each.file, each.line, each.column) for each in unread}  # A wrong word is why that level goes astray.
    astray = [each for each in proof.warnings if (each.file, each.line, each.column) not in told]
    facts = {"pack": digest(pack), "engine": godot.version, "warnings": unread + astray}
    stamped = proof.model_copy(update={"reused": False, **facts})
    outputs = {PROOF: stamped.model_dump_json().encode()}
    if proof.replay:
        outputs[PLAYTEST + WINNING_REPLAY] = proof.replay.to_bytes()
    for level in game.levels:
        first, *others = plan.region_of(level.name)
        if level.name == first and first not in played and first in proof.starts:
            start = proof.starts[first] if others else tester.noticed_start(level, proof.starts[first])
            outputs[start_path(level.name)] = start.model_dump_json().encode()
    return outputs


def write_reports(work: Work) -> Outputs:
    tester = playtester(work, work.game())
    proof, plan = read_proof(work), _plan(work, tester)
    firsts = {name: plan.region_of(name)[0] for name in plan.levels}
    played = {first: _read_runs(work, plan, first) for first in dict.fromkeys(firsts.values())}
    runs = {name: played[first] for name, first in firsts.items()}
    insist_on_one_version(work)
    # The stage's own record must show that it reads them, for a user's task that makes one.
    recording_paths(work.files)
    is_open = proof.recordings and not proof.replay  # Then the audit's word, which validate held back, stands.
    audited = kit_of(tester.game).format().audit(tester.game, tester.manifest, work.files) if is_open else []
    report = make_report(tester, runs, proof, audited)
    picture = tester.picture(work.assets(), runs, report)
    report = report if picture else report.model_copy(update={"heatmap": None})
    # The report is about the game. Which runtime ships is a fact of this machine, so it stays out.
    work.diagnostics += report.diagnostics + (engine_warnings(work, proof.engine) if proof.replay else [])
    rates = ", ".join(f"{name} {win_rate(tally)}" for name, tally in report.profiles.items())
    where = shown_path(work.folder.root, f"build/{PLAYTEST}report.md")
    won = {name for name, each in runs.items() if any(run.won for run in each)} | dict(proof.route).keys()
    finished = f"{len(won)} of {len(runs)} levels"
    figures = f"Wins: {rates or finished}"
    if report.endless:
        scores = (f"{name} {survival_in_brief(each)}" for name, each in report.endless.profiles.items())
        figures = f"Median scores: {', '.join(scores) or 'none'}"
    work.notes.append(f"{report.verdict}. {figures}. See {where}")
    work.notes += report.notes
    outputs = {f"{PLAYTEST}report.json": report.to_bytes(), f"{PLAYTEST}report.md": report_markdown(report)}
    return outputs | ({PLAYTEST + HEATMAP: picture} if picture else {})


def _plan(work: Work, tester: Playtester) -> Plan:
    try:
        return tester.plan()
    finally:  # If the game has changed meanwhile, that is the cause of any failure.
        insist_on_one_version(work)


def _read_runs(work: Work, plan: Plan, level: str) -> list[Run]:
    return [plan.run_type.model_validate(each) for each in from_json(work.require(_runs_path(level)))["runs"]]


def _runs_path(level: str) -> str:
    return f"{PLAYTEST}runs/{level}.json"
