"""report.md: the report for people."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from gamekiln.playtest.report import LevelReport, Report
from gamekiln.playtest.tallies import Place, Tally

_MOST_PLACES = 6
VERDICTS = {True: "Proved winnable", False: "Cannot be won", None: "Not proved winnable"}


def literal(text: str) -> str:
    """Text that Markdown shows as it is, on one line."""
    return re.sub(r"[\\`*_\[\]<>|&~#]", r"\\\g<0>", " ".join(text.split()))


def win_rate(tally: Tally) -> str:
    if tally.win_rate is None:
        return "no runs"
    low, high = tally.interval
    return f"{tally.wins}/{tally.runs} ({low * 100:.0f}-{high:.0%})"


def report_markdown(report: Report) -> bytes:
    blocks = [
        f"# Playtest of {literal(report.game)}" if report.game else "# Playtest",
        f"**{VERDICTS[report.winnable]}**: {literal(report.reason)}.",
    ]
    if report.proof:
        blocks.append(f"Watch it: `doit play --replay build/playtest/{report.proof.replay}`")
    if report.diagnostics:
        blocks.append(
            "\n".join(literal(f"- {each.severity} {each.code}: {each.message}") for each in report.diagnostics)
        )
    if report.levels:
        blocks += [_rates(report.profiles), "A run is one bot's try at one level, with all of the game's lives."]
    if report.heatmap:
        blocks.append(f"![Routes and deaths]({report.heatmap})")
    for level in report.levels:
        blocks += _level(level, alone=len(report.levels) == 1)
    return ("\n\n".join(blocks) + "\n").encode()


def _level(level: LevelReport, alone: bool) -> Iterator[str]:
    if not alone:
        yield f"## {literal(f'{level.title} ({level.name})' if level.title else level.name)}"
        yield _rates(level.profiles)
    heading = "##" if alone else "###"
    troubles = [
        *_places(level.deaths, "died: {}"),
        *_places(level.missed_jumps, "missed a jump: {}"),
        *_places(level.stuck, "got stuck: {}"),
        *_places(level.given_up, "gave up on {}"),
    ]
    yield f"{heading} Trouble"
    yield (
        _table(("What", "Column", "Row", "Times"), troubles) if troubles else "No bot died, got stuck or missed a jump."
    )
    for name, counts in (("Deaths by cause", level.death_causes), ("Picked up", level.pickups)):
        if counts:
            yield f"{name}: " + ", ".join(f"{literal(what)} {count}" for what, count in counts.items()) + "."
    yield f"{heading} Runs"
    yield _table(
        ("Bot", "Seed", "Outcome", "Seconds", "Score", "Deaths", "Replay"),
        (
            (
                run.profile,
                run.seed,
                literal(f"{run.outcome}: {run.detail}" if run.detail else run.outcome),
                f"{run.seconds:.1f}",
                run.score,
                len(run.deaths),
                f"`{run.replay}`" if run.replay else "",
            )
            for run in level.runs
        ),
    )


def _rates(profiles: Mapping[str, Tally]) -> str:
    rows = (
        (
            name,
            "-" if each.win_rate is None else f"{each.win_rate:.0%}",
            win_rate(each),
            each.deaths,
            each.seconds_to_win or "-",
        )
        for name, each in profiles.items()
    )
    return _table(("Bot", "Win rate", "Wins/runs (95% interval)", "Deaths", "Seconds to win"), rows)


def _places(found: Sequence[Place], wording: str) -> list[tuple[object, ...]]:
    return [(literal(wording.format(each.what)), each.column, each.row, each.count) for each in found[:_MOST_PLACES]]


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
