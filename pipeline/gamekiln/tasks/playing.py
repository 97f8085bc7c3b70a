"""What the tasks that run bots have in common: their inputs, their executor and their place under build/."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from gamekiln.assets.art.sprites.sheet import sheet_path
from gamekiln.engine.own_code import own_files
from gamekiln.graph.model import Game, Level
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.executors import Bots, open_executor
from gamekiln.playtest.kit import Playtester
from gamekiln.playtest.proof import Proof
from gamekiln.playtest.replay import Carried, Replay, read_replay
from gamekiln.playtest.report import WINNING_REPLAY
from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.pipeline import PLAYTEST, PROOF_PART
from gamekiln.tasks.tools import godot_for, scheduler_for
from gamekiln.tasks.work import ASSETS, Work

PROOF = f"{PLAYTEST}runs/{PROOF_PART}.json"
_COLLISION_FIELDS = ("bounds", "frame_size", "offset", "polygon", "scale", "zones")
"""Those of a sprite sheet that the engine's overlaps are made from."""


def playtester(work: Work, game: Game) -> Playtester:
    return kit_of(game).playtester(game, work.files)


def depend_on_play(work: Work, tester: Playtester, levels: Iterable[Level]) -> None:
    """Notes all that affects play beside the task's slice, so that the pack as a whole need not be an input."""
    game = tester.game
    if game.scripts:  # The game's own code can read anything, even a colour.
        work.depend_on("made:godot")
    work.depend_on(f"library:play:{game.kit}")
    own_files(game, work.files)
    for name in sorted({name for level in levels for name in tester.colliders(level) if game.entities[name].sprite}):
        sheet = ASSETS + sheet_path(name)
        collides = game.entities[name].traced or work.folder.built_fields(sheet, ["zones"]).get("zones")
        work.depend_on(f"fields:{','.join(_COLLISION_FIELDS) if collides else 'zones'}:{sheet}")


def in_range(work: Work, option: str, low: float, high: float, *, as_input: bool = True) -> float:
    value: float = work.option(option) if as_input else work.options[option]
    if not low <= value <= high:
        raise GamekilnError(f"--{option} {value:g} is out of range", f"give a number from {low:g} to {high:g}")
    return value


@contextmanager
def bots_for(work: Work, label: str) -> Iterator[Bots]:
    """Where the bots play and how long they may take changes no run, so neither is an input."""
    patience = in_range(work, "timeout", 1, 86400, as_input=False)
    try:
        with open_executor(godot_for(work), scheduler_for(work), patience) as executor:
            yield Bots(executor, patience, work.cancelled, lambda done, total: work.progress(label, done, total))
    except GamekilnError:
        work.stop_if_cancelled()
        raise


def read_proof(work: Work) -> Proof:
    return Proof.model_validate_json(work.require(PROOF))


def run_to_show(work: Work) -> Replay | None:
    """The proof, or the best run of an endless game."""
    if not work.game().settings.endless:
        return read_proof(work).replay
    best = json.loads(work.require(f"{PLAYTEST}report.json"))["endless"]["best"]
    return read_replay(work.require(PLAYTEST + best["replay"]), best["replay"]) if best else None


def previous_win(work: Work) -> Replay | None:
    """It is only a first guess, checked like any other, so it is no input."""
    with suppress(GamekilnError):
        return read_replay(work.folder.read_built(PLAYTEST + WINNING_REPLAY) or b"", WINNING_REPLAY)
    return None


def start_path(level: str) -> str:
    return f"{PLAYTEST}runs/{level}.start.json"


def level_start(work: Work, level: str, *, as_input: bool = True) -> Carried:
    """What the proof brought into the level, as far as the level can notice."""
    data = (work.built if as_input else work.folder.read_built)(start_path(level))
    return Carried.model_validate_json(data) if data else Carried()
