"""Builds a graph and has the bots play it."""

from dataclasses import dataclass
from unittest import mock

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.model import Game
from gamekiln.kits.action.audit.audit import audit
from gamekiln.kits.action.playtest.plan import make_plan
from gamekiln.playtest.jobs import make_jobs, run_job
from gamekiln.playtest.proof import prove
from gamekiln.playtest.runs import Attempt, Plan
from gamekiln.system.files import Files
from tests.support.packs import build, godot


@dataclass
class Playable:
    game: Game
    findings: list
    plan: Plan
    pack: bytes

    def attempts(self, profiles=("expert",), seeds=1):
        levels = [name for name in self.plan.levels if name == self.plan.region_of(name)[0]]
        return [Attempt(level=x, profile=y, seed=z) for x in levels for y in profiles for z in range(seeds)]

    def play(self, profiles=("expert",), seeds=1):
        return self.run(self.attempts(profiles, seeds))

    def run(self, attempts):
        return run_job(make_jobs(self.pack, self.plan, attempts, 1)[0], self.pack, godot())

    def prove(self, **known):
        return prove(self.plan, self.pack, godot(), **known)


def playable(graph, folder, **options):
    """It is built whatever the audit says, so that the bots can be tried on games that it refuses."""
    with mock.patch("gamekiln.kits.action.format.audit_rules", return_value=[]):
        built = build(graph, folder, **options)
    manifest = load_manifest("action", Files(built.folder))
    return Playable(built.game, audit(built.game, manifest), make_plan(built.game, manifest), built.pack.read_bytes())
