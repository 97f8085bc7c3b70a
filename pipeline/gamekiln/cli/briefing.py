"""For commands that work on a brief, and may be given a game that has never been built."""

from pathlib import Path

import click

from gamekiln.design.origin import is_designed
from gamekiln.system.files import Files


def make_brief(folder: Path) -> None:
    """Runs the `brief` task, if the game has a prompt."""
    if is_designed(Files(folder)):
        from gamekiln.tasks.session import Session

        session = Session(folder)
        result = session.run(["brief"])
        if not result.ok or any(outcome.notes for outcome in result.ran):
            click.echo("\n".join(session.lines(result)), err=True)
        if not result.ok:
            raise click.exceptions.Exit(1)
