"""Games from sentences: the built-in designer's score, random briefs, and what designing adds to a first build."""

import random

from gamekiln.design.dataset.evaluation import evaluate
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.kits.action.playtest.plan import make_plan
from gamekiln.playtest.proof import prove
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.bench.builds import from_clean
from tests.bench.measure import Figure, at_least, at_most, medians, seconds
from tests.bench.subject import bench_graph
from tests.design.briefs import assemble, random_brief
from tests.support.games import gamekiln, write_game
from tests.support.packs import build, godot

PROMPT = "a ninja platformer where you collect stars"
VALIDATED, PROVED = 200, 50


def designer_score(folder, peer):
    prompts = evaluate(None)["prompts"]
    right, stated = prompts["right_fields"], prompts["stated_fields"]
    detail = f"{right} of {stated}, in {prompts['cases']} model-labelled prompts"
    yield at_least("stated fields that the built-in designer gets", 100 * right / stated, 90, detail, "%")


def random_briefs(folder, peer):
    graphs = [assemble(random_brief(random.Random(seed)), seed).graph for seed in range(VALIDATED)]
    clean = sum(not validate_data(graph, Files(folder)).diagnostics for graph in graphs)
    yield Figure("random briefs that validate with no warning", f"{clean} of {VALIDATED}", "all", clean == VALIDATED)
    unproved = [seed for seed in range(PROVED) if not is_proved(graphs[seed], folder / str(seed))]
    detail = f"{PROVED - len(unproved)} of the first {PROVED}" + f"; not {unproved}" * bool(unproved)
    yield at_least("of those, proved winnable", 100 * (1 - len(unproved) / PROVED), 98, detail, "%")


def is_proved(graph, folder):
    built = build(graph, folder, art=True)
    return prove(make_plan(built.game, load_manifest("action")), built.pack.read_bytes(), godot()).replay is not None


def sentence_to_web(folder, peer):
    """Against the same game as a graph, and against the smaller one that the other figures use."""
    for name in ("sentence", "ejected"):
        gamekiln(folder, "new", name, "--prompt", PROMPT)
    gamekiln(folder, "eject", "ejected", "--graph")
    usual = write_game(folder / "usual", bench_graph())

    def from_sentence():
        (folder / "sentence/brief.json").unlink(missing_ok=True)
        return from_clean(seconds, folder / "sentence")

    sentence, *graphs = medians(
        9, from_sentence, *(lambda game=game: from_clean(seconds, game) for game in (folder / "ejected", usual))
    )
    for name, graph in zip(("the same game's graph", "the benchmark graph"), graphs, strict=True):
        yield at_most(
            f"first build from a sentence, against {name}", sentence / graph, 1.3, f"{sentence:.2f} s, {graph:.2f} s"
        )
