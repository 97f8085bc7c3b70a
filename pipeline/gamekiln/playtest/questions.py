"""Checks that ask a bot or the audit. That a thing can be done is shown by a run; that it cannot, by a sure kit."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamekiln.graph.diagnostics import Diagnostic, error
from gamekiln.graph.model import Level
from gamekiln.graph.report import shown
from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.playtest.engine_run import Cancelled
from gamekiln.playtest.examiner import Evidence, Inquiry, Sighting, examine
from gamekiln.playtest.kit import Playtester, Ruling
from gamekiln.playtest.replay import TICKS_PER_SECOND, Carried, Replay, Segment
from gamekiln.playtest.runs import EXPERT, PROFILES, Attempt, Plan
from gamekiln.playtest.words import MOST_TICKS
from gamekiln.system.errors import GamekilnError

TRIES = 8
ENDLESS_TRIES = 2
"""Each lasts a minute of play, and may be a search."""
_SHOW_IT = "if it can be done, put a run that does it in replays/: win under `doit watch`, or `gamekiln run --record`"


class Claim(NamedTuple):
    path: str
    """Where it stands in the check."""
    can: bool
    name: str = ""
    """What is to be reached; empty for the end of the level."""
    seconds: float | None = None
    bot: str = ""
    """If one is named, only its runs count."""


class Answer(NamedTuple):
    holds: bool | None
    """None if it could not be decided."""
    claim: Claim
    message: str
    hint: str = ""
    replay: Replay | None = None
    tick: int = 0


def read_claims(check: Mapping[str, Any], tester: Playtester, level: Level) -> tuple[list[Claim], list[Diagnostic]]:
    """The diagnostics have paths in the check."""
    claims: list[Claim] = []
    problems: list[Diagnostic] = []

    def refuse(path: str, message: str, hint: str, code: str = "E_SCHEMA") -> None:
        problems.append(error(code, path, message, hint))

    if "won_within" in check:
        seconds = check["won_within"]
        if type(seconds) in (int, float) and 0 < seconds < math.inf:
            claims.append(Claim("won_within", True, seconds=seconds))
        else:
            refuse("won_within", f"expected a number of seconds, found {shown(seconds)}", 'write "won_within": 60')
    if isinstance(check.get("winnable"), bool):
        claims.append(Claim("winnable", check["winnable"]))
    elif "winnable" in check:
        refuse("winnable", f"expected true or false, found {shown(check['winnable'])}", 'write "winnable": false')
    game = tester.game
    for claim in claims if game.settings.endless and level.name == game.levels[-1].name else ():
        refuse(claim.path, "this game is endless, so there is no win to ask about", "use `input` and `expect`")
    names = [name for name in (*game.entities, *game.groups()) if name not in game.players]
    for key in (key for key in ("reachable", "unreachable") if key in check):
        is_list = isinstance(check[key], list) and check[key]
        for path, word in ((f"{key}[{at}]", x) for at, x in enumerate(check[key])) if is_list else [(key, check[key])]:
            if not isinstance(word, str):
                refuse(path, f"expected an entity's name, found {shown(word)}", did_you_mean("", names))
            elif not (name := match(word, names)):
                said = "is the player" if match(word, game.players) else "is no entity, tag or placement of this game"
                refuse(path, f"{quote(word)} {said}", did_you_mean(word, names), "E_REFERENCE")
            else:
                try:
                    tester.plan_to_reach(level, name)
                    claims.append(Claim(path, key == "reachable", name))
                except GamekilnError as problem:
                    refuse(path, problem.message, problem.hint, "E_REFERENCE")
    bot = match(check["bot"], PROFILES) if isinstance(check.get("bot"), str) else None
    if "bot" in check and not tester.has_win_rates:
        refuse("bot", f"a {game.genre} game has no bots to choose from", 'remove "bot"')
    elif "bot" in check and not bot:
        refuse("bot", f"{shown(check['bot'])} is not a bot", did_you_mean(str(check["bot"]), PROFILES))
    elif "bot" in check and not problems and not any(claim.can for claim in claims):
        hint = 'remove "bot", or add "won_within" or "reachable"'
        refuse("bot", "a bot can only show that something can be done, and this check asks no such thing", hint)
    return [claim._replace(bot=bot or "") if claim.can else claim for claim in claims], problems


@dataclass
class Asker:
    tester: Playtester
    level: Level
    start: Carried | None
    """None if the check does not say. A run then starts with nothing, and a ruling allows for the earlier levels."""
    recordings: Mapping[str, Replay]

    def answers(
        self, claims: Sequence[Claim], pack: bytes, godot: Sequence[str], cancelled: Cancelled = None
    ) -> list[Answer]:
        rulings = [self.tester.rule_out(self.level, claim.name, self.start, ()) for claim in claims]
        inquiries = [self._inquiry(*each) for each in zip(claims, rulings, strict=True)]
        found = examine(inquiries, pack, godot, cancelled)
        for at, (inquiry, evidence) in enumerate(zip(inquiries, found, strict=True)):
            if evidence.best and self.tester.game.scripts:  # A script may have kept something from an earlier run.
                alone = inquiry._replace(recordings=[(evidence.best.who, evidence.best.replay)], attempts=[])
                found[at] = examine([alone], pack, godot, cancelled)[0]._replace(runs=evidence.runs)
        return [self._answer(*each) for each in zip(claims, inquiries, rulings, found, strict=True)]

    def _inquiry(self, claim: Claim, ruling: Ruling) -> Inquiry:
        """Recordings are played even against a sure ruling, which rests on what the game's own scripts declare."""
        tester, level = self.tester, self.level
        attempts = [Attempt(level=level.name, carried=self.start or Carried())]
        if tester.has_win_rates:
            bot, tries = claim.bot or EXPERT, ENDLESS_TRIES if tester.game.settings.endless else TRIES
            attempts = [attempts[0].model_copy(update={"profile": bot, "seed": seed + 1}) for seed in range(tries)]
        plan: Plan = tester.plan_to_reach(level, claim.name) if claim.name else tester.plan()
        ticks = MOST_TICKS if claim.seconds is None else int(min(claim.seconds * TICKS_PER_SECOND + 1e-6, MOST_TICKS))
        if claim.seconds:  # In an endless game a bot would else stop at the playtest's limit.
            attempts = [each.model_copy(update={"limit": ticks // TICKS_PER_SECOND + 1}) for each in attempts]
        recorded = [] if claim.bot else list(self._recorded(plan.region_of(level.name)))
        return Inquiry(level.name, claim.name, ticks, plan, recorded, [] if ruling.is_sure else attempts)

    def _recorded(self, region: Sequence[str]) -> Iterator[tuple[str, Replay]]:
        """Each visit to the level, from the check's start. If it gives none, also by the way that led there."""
        onward = region if region[1:] else ()
        for file, replay in self.recordings.items():
            segments = [Segment(level=each.level, inputs=each.inputs) for each in replay.segments]
            is_whole = segments[0].level == self.tester.game.levels[0].name and replay.start in (None, Carried())
            for at in (at for at, each in enumerate(segments) if each.level == self.level.name):
                end = next((x for x in range(at + 1, len(segments)) if segments[x].level not in onward), len(segments))
                yield file, Replay(segments=tuple(segments[at:end]), start=self.start or Carried())
                if at and is_whole and self.start is None:
                    yield file, Replay(segments=tuple(segments[:end]))

    def _answer(self, claim: Claim, inquiry: Inquiry, ruling: Ruling, evidence: Evidence) -> Answer:
        subject = f"{claim.name} in the level {self.level.name}" if claim.name else f"the level {self.level.name}"
        done, best = "reached" if claim.name else "won", evidence.best
        within = f" within {claim.seconds:g} s" if claim.seconds else ""
        asked = f"it is undecided whether {subject} can be {done}{within}"
        if evidence.problem:
            return Answer(None, claim, f"{asked}: the engine failed: {evidence.problem}", "mend that first")
        if best and best.ticks <= inquiry.ticks:
            message = f"{subject} can be {done}: {self._told(best)}"
            hint = "" if claim.can else "watch the replay to see how"
            return Answer(claim.can, claim, message, hint, best.replay, best.tick)
        if best:
            slow = f"the fastest run is too slow: {self._told(best)}"
            message = f"{subject} is not {done}{within}: {slow}" if claim.bot else f"{asked}: {slow}"
            hint = "allow more time, or shorten the level" + ("" if claim.bot else f"; or, {_SHOW_IT}")
            return Answer(False if claim.bot else None, claim, message, hint, best.replay, best.tick)
        if evidence.runs:
            ruling = self.tester.rule_out(self.level, claim.name, self.start, evidence.runs)
        if ruling.is_sure:
            message = f"{subject} cannot be {done}: {ruling.reason}"
            return Answer(not claim.can, claim, message, ruling.hint * claim.can)
        reasons, hints = [ruling.reason], [ruling.hint]
        if self.tester.has_win_rates:
            reasons.insert(0, f"the {claim.bot or EXPERT} did not do it in {len(evidence.runs)} runs")
            hints = [_SHOW_IT if not claim.bot else 'make it easier, or remove "bot"'] if claim.can else hints
        if inquiry.recordings:
            reasons.insert(0, "no recording does it")
        if self._lacks_start():
            hints.append('"start" says what the player brings into the level')
        message = f"{subject} is not {done}: {reasons[0]}" if claim.bot else f"{asked}: {', and '.join(reasons)}"
        longest = max((run for run in evidence.runs if run.inputs and claim.can), key=lambda x: x.ticks, default=None)
        shown_run = (longest.replay(), longest.ticks) if longest else (None, 0)
        return Answer(False if claim.bot else None, claim, message, "; ".join(filter(None, hints)), *shown_run)

    def _told(self, seen: Sighting) -> str:
        is_bare = self._lacks_start() and seen.replay.start is not None
        seconds = math.ceil(seen.ticks * 10 / TICKS_PER_SECOND) / 10
        return f"{seen.who} did it in {seconds:g} s" + ", bringing nothing from earlier levels" * is_bare

    def _lacks_start(self) -> bool:
        return self.start is None and self.tester.may_need_carried(self.level)
