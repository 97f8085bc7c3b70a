"""Builds and plays a game as it would be with some tuning, all in memory."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from gamekiln.engine.kit import Scenes
from gamekiln.engine.own_code import own_files
from gamekiln.engine.pack import write_pack
from gamekiln.engine.project import project_files
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.model import Game, Validation
from gamekiln.graph.patches import with_changes
from gamekiln.playtest.executors import Bots
from gamekiln.playtest.kit import Playtester
from gamekiln.playtest.own_wins import read_recordings
from gamekiln.playtest.replay import Carried, Replay
from gamekiln.playtest.runs import PROFILES, Attempt, Plan, Run
from gamekiln.playtest.tuner import Tuning
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, digest


@dataclass
class GameTrials:
    validate: Callable[[bytes], Validation]
    """Validates the game with these bytes as its tuning.json."""
    playtester: Callable[[Game, Files], Playtester]
    untuned: bytes
    files: Files
    assets: Mapping[str, bytes]
    scenes: Scenes
    starts: Mapping[str, Carried]
    bots: Bots
    godot: Sequence[str]
    win: Replay | None
    """The proof of the last tuning that was proved."""
    _validated: dict[bytes, Validation] = field(default_factory=dict)

    def allows(self, tuning: Tuning) -> bool:
        before, after = ({(each.code, each.path) for each in self._checked(it).diagnostics} for it in ({}, tuning))
        return after <= before

    def play(self, tuning: Tuning, seeds: range) -> list[Run]:
        plan, pack = self._built(tuning)
        attempts = [
            Attempt(level=level, profile=profile, seed=seed, carried=self.starts.get(level, Carried()))
            for level in plan.levels
            if level == plan.region_of(level)[0]
            for profile in PROFILES
            for seed in seeds
        ]
        runs = self.bots.play(plan, pack, attempts)
        if broken := next((run for run in runs if run.is_broken), None):
            message = f"nothing was tuned, as the engine failed in the level {broken.level}: {broken.detail}"
            raise GamekilnError(message, "mend that first; `doit playtest --runs 20` may show it again")
        return runs

    def proves(self, tuning: Tuning, runs: Sequence[Run]) -> bool:
        recordings, _ = read_recordings(self.files, valid_game(self._checked(tuning)))
        proof = self.bots.prove(*self._built(tuning), self.godot, runs, self.win, recordings)
        self.win = proof.replay or self.win
        return proof.replay is not None

    def _checked(self, tuning: Tuning) -> Validation:
        text = with_changes(self.untuned, tuning.values())
        if text not in self._validated:
            self._validated[text] = self.validate(text)
        return self._validated[text]

    def _built(self, tuning: Tuning) -> tuple[Plan, bytes]:
        game = valid_game(self._checked(tuning))
        pack = write_pack(project_files(game, self.assets, self.files, self.scenes))
        return self.playtester(game, self.files).plan(), pack


def valid_game(validation: Validation) -> Game:
    if validation.game is None:
        raise DiagnosticError(validation.diagnostics)
    return validation.game


def fingerprint(untuned: Playtester, tuned: Playtester, files: Files) -> str:
    """Of how the game plays without and with its tuning. While this holds, there is nothing to tune."""
    slices = [each.play_slice(level) for each in (untuned, tuned) for level in each.game.levels]
    scripts = {path: digest(data) for path, data in own_files(tuned.game, files).items()}
    return digest(json.dumps([tuned.game.settings.difficulty, slices, scripts], sort_keys=True).encode())[:16]
