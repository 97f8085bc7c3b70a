"""Makes replays of the levels that someone finished in a tab, as far as they finish them again in a fresh engine."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Literal

from pydantic import Field

from gamekiln.graph.model import Game
from gamekiln.live.builds import Build
from gamekiln.live.recorded import UNSTEADY, Draft, Drafts, Name, Play, Take, gist, seconds, tidied, tidyings
from gamekiln.playtest.proof import Verdict, verify
from gamekiln.playtest.replay import Carried, Replay, Segment, read_replay
from gamekiln.playtest.scripted import Script, run_script
from gamekiln.playtest.words import Inputs, write_words
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import RECORDINGS

_MOST_TAKES = 5000
_MOST_FAILURES = 5


class Win(Play):
    kind: Literal["win"]
    takes: tuple[Take, ...] = Field(min_length=1, max_length=_MOST_TAKES)
    then: Name | None
    """The level that the last of them led to. None if it won the game."""

    def all_takes(self) -> Sequence[Take]:
        return self.takes

    def drafts(self, build: Build, root: Path, godot: Sequence[str]) -> Drafts:
        """One file if all of it replays. Otherwise it goes on from each level that does not, as that one began."""
        visits = [list(tries) for _, tries in groupby(self.takes, key=lambda take: take.level)]
        files: list[Draft] = []
        faults: list[str] = []
        while visits and len(faults) < _MOST_FAILURES:
            try:
                replay = _finished(visits, self.then, build, godot)
            except GamekilnError as problem:
                faults.append(problem.message)
                del visits[0]
                continue
            del visits[: len(replay.segments)]
            is_whole = not (visits or replay.start or self.then)
            files.append(
                Draft(RECORDINGS, _stem(replay, is_whole), replay.to_bytes(), partial(_has_same_input, replay))
            )
        if not files:
            raise GamekilnError(faults[0], "play it again from the start of the level")
        if faults:
            return Drafts(files, f"The rest was not kept: {faults[0]}")
        if len(files) > 1:
            return Drafts(files, "They do not join up into one win yet, as happens if you tried again with full lives")
        return Drafts(files)


def _finished(visits: list[list[Take]], then: str | None, build: Build, godot: Sequence[str]) -> Replay:
    """As many of the levels as end as they did in the tab. A visit is all the tries that rules made of one level."""
    for take in visits[0]:
        take.insist_on_replayable(build.game)
    usable = visits[:1]
    with suppress(GamekilnError):
        for tries in visits[1:]:
            for take in tries:
                take.insist_on_replayable(build.game)
            usable.append(tries)
    led_to = [*(tries[0].level for tries in visits[1:]), then][: len(usable)]
    # A try that a rule undid is left out, unless the game depends on how long it took.
    last_tries = [_from_last_restart(tries) for tries in usable]
    for each in [last_tries] if last_tries == usable else [last_tries, usable]:
        verdict = verify(_replay(each, build, godot), build.pack, godot)
        reached = [*(entry.level for entry in verdict.entered[1:]), *[None] * verdict.won]
        count = next((at for at, level in enumerate(led_to) if reached[at : at + 1] != [level]), len(led_to))
        if count and verdict.replay:
            return Replay(segments=verdict.replay.segments[:count], start=verdict.replay.start)
    raise GamekilnError(_why_not(visits[0], verdict))


def _from_last_restart(tries: list[Take]) -> list[Take]:
    return tries[max(at for at, take in enumerate(tries) if take.start == tries[0].start) :]


def _replay(visits: list[list[Take]], build: Build, godot: Sequence[str]) -> Replay:
    def of(inputs: Sequence[Inputs]) -> Replay:
        pairs = zip(visits, inputs, strict=True)
        segments = tuple(Segment(level=tries[0].level, inputs=each) for tries, each in pairs)
        return Replay(segments=segments, start=_start(visits[0][0], build.game))

    def outcome(inputs: Sequence[Inputs]) -> object:
        return gist(run_script(Script(replay=of(inputs)), build.game, build.pack, godot).state)

    # A level that a rule leaves as it starts plays no input, but a replay with none left would stop there.
    played = [tuple(run for take in tries for run in take.inputs) or ((0, 1),) for tries in visits]
    return of(tidied(played, tidyings(build.game), outcome))


def _start(take: Take, game: Game) -> Carried | None:
    is_from_title = take.level == game.levels[0].name and take.start.model_copy(update={"lives": None}) == Carried()
    return None if is_from_title else take.carried(game)


def _why_not(tries: list[Take], verdict: Verdict) -> str:
    level = tries[0].level
    if verdict.broken:
        return f"playing {level} again failed: {verdict.detail}"
    if verdict.won or len(verdict.entered) > 1:
        how = "wins the game" if len(verdict.entered) == 1 else f"leads to {verdict.entered[1].level}"
    else:
        how = f"loses after {seconds(verdict.ticks)}" if " loses " in verdict.detail else "does not finish it"
    if any(take.swapped for take in tries):
        return f"the game has changed since you began {level}, and now the same input {how}"
    return f"in {level} the same input {how} when it is played again; {UNSTEADY}"


def _stem(replay: Replay, is_whole: bool) -> str:
    first, last = replay.segments[0].level, replay.segments[-1].level
    return "win" if is_whole else first if len(replay.segments) == 1 else f"{first}-to-{last}"


def _has_same_input(replay: Replay, data: bytes) -> bool:
    def played(each: Replay) -> object:
        return each.start, [(segment.level, write_words(segment.inputs)) for segment in each.segments]

    return played(read_replay(data, "")) == played(replay)
