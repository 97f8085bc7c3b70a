"""What the solver found in each level, as report.json, report.md and diagnostics tell it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import ClassVar, Literal, Self

from gamekiln.graph.diagnostics import Diagnostic, error, warning
from gamekiln.graph.model import Game, Level, Resolved
from gamekiln.kits.board.format import rules_end
from gamekiln.playtest.kit import Disproof, Runs
from gamekiln.playtest.report import LevelReport, RunSummary, literal, replay_path, table
from gamekiln.playtest.runs import Plan, Run

_MEND = "change the map or the patterns; `doit watch` keeps your moves while you do"
_MOST_MOVES_SHOWN = 60


class Route(Resolved):
    entity: str
    cells: tuple[tuple[int, int], ...]


class Search(Run):
    """Its outcome is `won`, `unsolvable`, `unproved`, `fault`, or `overruled` if event rules foiled the solution."""

    expansions: int = 0
    states: int = 0
    moves: tuple[str, ...] = ()
    shortest: bool = False
    routes: tuple[Route, ...] = ()
    fault: dict[str, str] | None = None


class SearchPlan(Plan):
    run_type: ClassVar[type[Run]] = Search

    budget: int
    seeks: str = ""
    """What to reach, in place of a solution."""


class CarryingPlan(SearchPlan):
    """For a game with levels that are searched only once the proof knows what is brought into them."""

    retries: ClassVar[tuple[int, ...]] = (1,)


class PuzzleReport(LevelReport):
    result: Literal["solved", "unsolvable", "unproved"]
    winnable: bool | None
    reason: str
    solution: str | None
    """As input words: one for each move."""
    solution_length: int | None
    shortest: bool
    expansions: int
    states: int
    budget: int
    replay: str | None

    def finished_by(self, file: str) -> Self:
        solved = {"result": "solved", "winnable": True, "reason": f"by {file}, though not by the solver"}
        return self if self.winnable else self.model_copy(update=solved)

    def markdown(self, alone: bool) -> Iterator[str]:
        yield f"## {literal(self.label)}"
        effort = f"The search expanded {counted(self.expansions, 'position')} and saw {self.states:,}"
        yield f"**{self.result.title()}**: {literal(self.reason)}. {effort}; its budget is {self.budget:,}."
        if self.solution:
            yield f"`{self.solution}`"
            yield f"Watch it: `doit play --replay build/playtest/{self.replay}`"


class EndlessReport(LevelReport):
    runs: list[RunSummary]

    def markdown(self, alone: bool) -> Iterator[str]:
        yield f"## {'Runs' if alone else literal(self.label)}"
        rows = ((x.profile, x.seed, x.outcome, x.seconds, x.score, f"`{x.replay}`" * bool(x.replay)) for x in self.runs)
        yield table(("Bot", "Seed", "Outcome", "Seconds", "Score", "Replay"), rows)


def endless_report(level: Level, runs: Sequence[Run]) -> EndlessReport:
    summaries = [
        RunSummary(
            **run.model_dump(include=set(RunSummary.model_fields)),
            seconds=round(run.seconds, 2),
            replay=replay_path(run) if run.inputs else None,
        )
        for run in runs
    ]
    return EndlessReport(name=level.name, title=level.title, runs=summaries)


def level_report(game: Game, level: Level, run: Search) -> PuzzleReport:
    winnable = True if run.won else False if _is_hopeless(game, level, run) else None
    return PuzzleReport(
        name=level.name,
        title=level.title,
        result="solved" if winnable else "unproved" if winnable is None else "unsolvable",
        winnable=winnable,
        reason=_reason(game, level, run),
        solution=" ".join(run.moves) if run.won else None,
        solution_length=len(run.moves) if run.won else None,
        shortest=run.won and run.shortest and not _has_other_ends(game, level),
        expansions=run.expansions,
        states=run.states,
        budget=game.own["budget"],
        replay=replay_path(run) if run.won else None,
    )


def disproof(game: Game, runs: Runs) -> Disproof | None:
    """Every level must be solved, unless a rule might skip one."""
    for level in game.levels:
        if _has_other_ends(game, level):
            break
        if _is_hopeless(game, level, runs[level.name][0]):
            return Disproof(_sentence(game, level, runs[level.name][0]), level.path, _MEND, *_place(level))
    return None


def findings(game: Game, runs: Runs) -> list[Diagnostic]:
    told = disproof(game, runs)
    found: dict[str, Diagnostic] = {}
    for level in game.levels:
        run: Search = runs[level.name][0]
        if run.fault:
            message = f"{run.detail}, in {_label(level)} {_when(run.moves)}"
            found.setdefault(run.fault["path"], error("E_PATTERN", run.fault["path"], message, run.fault["hint"]))
        elif not ((run.won and run.moves) or run.is_broken or (told and told.path == level.path)):
            file, line = _place(level)
            found[level.path] = replace(_doubt(game, level, run), file=file, line=line, column=line and 1)
    return list(found.values())


def unplayed(game: Game, runs: Runs) -> list[Diagnostic]:
    """Of an endless puzzle."""
    every = [run for each in runs.values() for run in each]
    if any(run.score > run.carried.score or run.is_broken for run in every):
        return []
    hint = "either scoring takes a plan of several moves, or no rule calls add_score()"
    return [warning("W_UNPLAYED", game.levels[0].path, "no bot scored anything", hint)]


def counted(count: int, what: str) -> str:
    return f"{count:,} {what}{'s' * (count != 1)}"


def _doubt(game: Game, level: Level, run: Search) -> Diagnostic:
    if run.won:
        hint = "place what the win conditions name: `every X` and `no X` hold where there is no X"
        return warning("W_NO_EFFECT", level.path, f"{_label(level)} is solved before any move is made", hint)
    sentence = _sentence(game, level, run)
    if _is_hopeless(game, level, run):
        return warning("W_UNWINNABLE", level.path, sentence, _MEND)
    more = f', or raise "search_budget" above {game.own["budget"]}'
    hints = {
        "unproved": "keep your own solution under `doit watch`, make the level smaller"
        + more * (run.expansions >= game.own["budget"]),
        "unsolvable": "the solver cannot follow a rule or a script that ends the level: keep your own solution under "
        "`doit watch`, or change the map or the patterns",
    }
    hint = hints.get(run.outcome, "look for a rule that loses, restarts or goes back a level")
    return warning("W_UNPROVED", level.path, sentence, hint)


def _is_hopeless(game: Game, level: Level, run: Search) -> bool:
    return run.outcome == "unsolvable" and not _has_other_ends(game, level)


def _has_other_ends(game: Game, level: Level) -> bool:
    return bool(game.scripts) or rules_end(game, level)


def _sentence(game: Game, level: Level, run: Search) -> str:
    verdict = "has no solution" if _is_hopeless(game, level, run) else "is not proved solvable"
    return f"{_label(level)} {verdict}: {_reason(game, level, run)}"


def _reason(game: Game, level: Level, run: Search) -> str:
    moves = counted(len(run.moves), "move")
    match run.outcome:
        case "won" if run.shortest and _has_other_ends(game, level):
            return f"in {moves}; only a rule or a script could end it sooner"
        case "won":
            return f"in {moves}, " + ("the fewest possible" if run.shortest else "though there may be a shorter way")
        case "unsolvable":
            doubt = "" if _is_hopeless(game, level, run) else ", though a rule or a script may end it another way"
            if not run.expansions:
                return f"it is failed before any move is made{doubt}"
            return f"{counted(run.states, 'position')} can be reached, and none meets the win conditions{doubt}"
        case "unproved":
            spent = run.expansions >= game.own["budget"]
            limit = "the budget of" if spent else "the search's memory, which was full after"
            return f"no solution was found within {limit} {run.expansions:,} expansions"
        case "overruled":
            return f"the patterns allow a solution of {moves}, but it did not end the level when it was played"
    return run.detail


def _label(level: Level) -> str:
    return f"the level {level.name}" + (f" ({level.title})" if level.title else "")


def _place(level: Level) -> tuple[str | None, int | None]:
    return level.own.get("file"), level.own.get("line")


def _when(moves: Sequence[str]) -> str:
    if not moves:
        return "as it starts"
    runs = [(move, len(list(same))) for move, same in groupby(moves)]
    words = [move if count == 1 else f"{move} x{count}" for move, count in runs]
    return "after the moves " + ", ".join(words[:_MOST_MOVES_SHOWN]) + " ..." * (len(words) > _MOST_MOVES_SHOWN)
