"""Tunes the game toward its difficulty, and saves the changes as tuning.json."""

from functools import partial

from gamekiln.design.origin import ASSEMBLED, GRAPH
from gamekiln.graph import edit
from gamekiln.graph.model import Game, Validation
from gamekiln.graph.patches import OVERRIDES, TUNED_FOR, TUNING, read_changes, with_changes, without_change
from gamekiln.graph.paths import spell
from gamekiln.graph.suggest import match
from gamekiln.graph.text import decode, parse_json
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.replay import Replay
from gamekiln.playtest.report import WINNING_REPLAY
from gamekiln.playtest.trials import GameTrials, fingerprint, valid_game
from gamekiln.playtest.tuner import TARGETS, Knobs, Tuned, tune
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs
from gamekiln.tasks.generating import generator_runner
from gamekiln.tasks.outputs import TaskWriter
from gamekiln.tasks.pipeline import ASSET_STAGES, PLAYTEST, PROOF_PART, STAGES
from gamekiln.tasks.playing import bots_for, in_range, level_start, playtester, previous_win
from gamekiln.tasks.stages.validate import designed_graph, validate_sources
from gamekiln.tasks.tools import godot_for
from gamekiln.tasks.work import ASSETS, Work
from gamekiln.validation.reading import read_graph


def run(work: Work) -> Outputs:
    existing = work.files.read(TUNING) if work.files.kind(TUNING) == "file" else b""
    blank = existing = existing if decode(existing).text.strip() else with_changes(None, [])
    for change in read_changes(work.files, TUNING):
        if change.reason:  # An entry with none was not written by the tuner, and stays.
            blank = without_change(blank, change.path)
    untuned = valid_game(_validate(work, blank))
    if untuned.settings.endless:
        work.notes.append("An endless game has no win rates, so nothing was tuned. Go by its scores: doit playtest")
        return {}
    tester = playtester(work, untuned)
    knobs = tester.knobs(_overridden(work))
    if knobs is None:
        work.notes.append(f"A {untuned.genre} game has no win rates, so there is nothing to tune.")
        return {}

    def stamp(text: bytes) -> str:
        return fingerprint(tester, playtester(work, valid_game(_validate(work, text))), work.files)

    if not work.option("again") and parse_json(existing, TUNING).get(TUNED_FOR) == stamp(existing):
        work.notes.append(f"{TUNING} already fits the game as it plays now. To tune it anyway: doit tune --again")
        return {}
    tuned, win = _tune(work, untuned, knobs, blank)
    text = with_changes(blank, tuned.tuning.values())
    text = edit.set_value(text, (TUNED_FOR,), stamp(text))
    work.stop_if_cancelled()
    if any(work.folder.answer(question) != answer for question, answer in work.files.seen.items()):
        raise GamekilnError("the game changed while it was being tuned, so nothing was saved", "run doit tune again")
    work.save_source(TUNING, text)
    work.notes += tuned.log
    work.notes += [f"  {spell(each.path)} = {each.value:g}: {each.reason}" for each in tuned.tuning.values()]
    work.notes.append(f"Saved {TUNING}: commit it with the game." if tuned.tuning else "The game stays as it is.")
    _bring_reports_up_to_date(work, win)
    return {}


def _overridden(work: Work) -> list[tuple[str, ...]]:
    """An override on a base also decides the value of each heir that gives none of its own."""
    paths, assembled = [change.path for change in read_changes(work.files, OVERRIDES)], designed_graph(work)
    reading = read_graph(work.files, GRAPH if assembled is None else ASSEMBLED, assembled, {TUNING: b""})
    of_heirs = [
        ("entities", heir, *(step.removeprefix("+") for step in path[2:]))
        for path in paths
        for heir, bases in reading.family.bases.items()
        if path[2:] and match(path[0], ["entities"]) and match(path[1], bases)
    ]
    return paths + [path for path in of_heirs if reading.locator.in_base(spell(path)) != spell(path)]


def _validate(work: Work, tuning: bytes) -> Validation:
    with generator_runner(work) as runner:
        return validate_sources(work, runner, patch_texts={TUNING: tuning})


def _tune(work: Work, untuned: Game, knobs: Knobs, blank: bytes) -> tuple[Tuned, Replay | None]:
    rounds, runs = int(in_range(work, "rounds", 1, 50)), int(in_range(work, "seeds", 1, 1000))
    made = (each for stage in ASSET_STAGES for each in work.made(stage, as_input=False).items())
    assets = {path.removeprefix(ASSETS): data for path, data in made if path.startswith(ASSETS)}
    # Lives are among the things being tuned, so each try starts with all of them.
    starts = {
        each.name: level_start(work, each.name, as_input=False).model_copy(update={"lives": None})
        for each in untuned.levels
    }
    kit = kit_of(untuned)
    with bots_for(work, "bots are trying changes") as bots:
        godot, validate = godot_for(work).command, partial(_validate, work)
        trials = GameTrials(
            validate, kit.playtester, blank, work.files, assets, kit.scenes(), starts, bots, godot, previous_win(work)
        )
        return tune(trials, knobs, TARGETS[untuned.settings.difficulty], rounds, runs), trials.win


def _bring_reports_up_to_date(work: Work, win: Replay | None) -> None:
    """The playtest starts from the replay that proved the tuning, so it cannot miss that proof."""
    if win:
        writer = TaskWriter(work.folder, STAGES["playtest"], PROOF_PART)
        writer.put(PLAYTEST + WINNING_REPLAY, win.to_bytes())
        work.notes += writer.notes()
    options = dict(work.options)
    for part in work.folder.parts("playtest"):  # With as many runs as it last had.
        if (record := work.folder.record("playtest", part)) and "option:runs" in record.inputs:
            options["runs"] = int(record.inputs["option:runs"])
    result = work.build(["playtest"], options=options, sources=False)
    work.notes += [note for outcome in result.ran if outcome.task == "playtest" for note in outcome.notes]
    work.diagnostics += [found for found in result.diagnostics if found.severity == "error"]
