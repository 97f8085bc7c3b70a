"""gamekiln run"""

import atexit
import gc
import json
import os
import sys
from dataclasses import replace
from pathlib import Path

import click

from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError
from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.system.terminal import progress_bar, tolerate_interruption

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--level", metavar="NAME", help="Start in this level, and not in the first.")
@click.option("--input", "words", metavar="TEXT", help='Words and ticks, such as "right:30 right+jump:12 wait:60".')
@click.option("--replay", metavar="FILE", type=_FILE, help="Play this replay.")
@click.option("--screenshot", metavar="PNG", type=_FILE, help="Save what a player would see at the end.")
@click.option("--record", metavar="FILE", type=_FILE, help="Save what was played as a replay.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    folder: Path,
    level: str | None,
    words: str | None,
    replay: Path | None,
    screenshot: Path | None,
    record: Path | None,
    as_json: bool,
) -> None:
    """Build the game in DIR, play it with given input, and print its state."""
    # Most of this command is imports, in which collecting garbage finds none.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    tolerate_interruption()

    from gamekiln.tasks.running import GameRunner

    if words is not None and replay:
        raise click.UsageError("use one of --input and --replay")
    _keep_other_files(screenshot, record)
    try:
        with progress_bar() as progress, GameRunner(folder, say=_tell, progress=progress) as runner:
            ran = runner.run(level, words, replay, screenshot is not None)
            if record:
                write_atomic(record, runner.recording(ran))
    except DiagnosticError as problem:
        _show(problem.diagnostics, folder)
        sys.exit(1)
    if screenshot and ran.png:
        write_atomic(screenshot, ran.png)
    for line in ran.printed:
        _tell(line)
    if ran.state and as_json:
        click.echo(json.dumps(ran.state, allow_nan=False))
    elif ran.state:
        from gamekiln.playtest.state_text import state_text

        click.echo(state_text(ran.state))
    _show(ran.problems, folder)
    if screenshot and not ran.png:
        _tell("No screenshot was taken, since the run failed.")
    sys.exit(1 if ran.problems else 0)


def _tell(line: str) -> None:
    click.echo(line, err=True)


def _keep_other_files(screenshot: Path | None, record: Path | None) -> None:
    """A slip in a name must not cost a source."""
    if screenshot and record and os.path.realpath(screenshot) == os.path.realpath(record):
        raise click.UsageError("--screenshot and --record name the same file")
    if screenshot and (old := _content(screenshot)) and not old.startswith(b"\x89PNG"):
        raise GamekilnError(f"{screenshot} exists, and is not a PNG", "give --screenshot another name")
    if record and (old := _content(record)):
        from gamekiln.playtest.replay import read_replay

        try:
            read_replay(old, str(record))
        except GamekilnError:
            message = f"{record} exists, and is not a replay that this Gamekiln can read"
            raise GamekilnError(message, "give --record another name") from None


def _content(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise GamekilnError(f"{path} is not an ordinary file", "give the name of a file")
    return path.read_bytes() if path.exists() else b""


def _show(diagnostics: list[Diagnostic], folder: Path) -> None:
    """Paths from where the command was typed are the ones that a terminal or an editor can open."""
    for each in diagnostics:
        from gamekiln.graph.render import render

        shown = replace(each, file=Path(os.path.normpath(folder / each.file)).as_posix()) if each.file else each
        _tell(render(shown, Files(Path()), color=True))
