"""Every example, from `gamekiln new --example` to a win: the audit and the bots understand each mechanic."""

import pytest

from gamekiln.design import scaffold
from gamekiln.playtest.jobs import make_jobs, run_job
from gamekiln.playtest.runs import EXPERT, Attempt
from gamekiln.tasks.session import Session
from tests.examples.showing import plan_of, shown_to_the_end
from tests.support.packs import godot


@pytest.fixture(scope="module", autouse=True)
def shared_cache(tmp_path_factory):
    """The examples have most of their sounds and scenery in common."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAMEKILN_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.mark.parametrize("name", scaffold.examples())
def test_an_example_builds_cleanly_and_is_won_with_its_effects_on(name, tmp_path):
    scaffold.write_new(tmp_path, scaffold.from_example(name))
    built = Session(tmp_path).run(["web", "smoke", "check"])
    assert (built.ok, built.diagnostics) == (True, [])

    pack = (tmp_path / "build/web/index.pck").read_bytes()
    plan = plan_of(tmp_path)
    if (tmp_path / "replays").is_dir():  # The bots cannot play it: tests/tasks/test_recordings.py wins it.
        return
    attempts = [Attempt(level=level, profile=EXPERT, seed=1, limit=5) for level in plan.levels]
    runs = run_job(*make_jobs(pack, plan, attempts, workers=1), pack, godot())
    assert [run.outcome for run in runs] == ["survived" if plan.endless else "won"] * len(plan.levels)
    shown = shown_to_the_end(pack, [each for run in runs for each in run.segments()], tmp_path)
    assert shown["score"] >= runs[0].score > 0 if plan.endless else shown["phase"] == "won"
