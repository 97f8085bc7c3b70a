"""gamekiln changed"""

import json
from pathlib import Path

import click

from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.changed import changed_games
from gamekiln.tasks.workspace import is_workspace


@click.command()
@click.option("--since", metavar="REV", required=True, help="A git revision, such as origin/main.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list of {name, reasons}.")
def command(since: str, as_json: bool) -> None:
    """Name the games whose inputs differ from the merge base with REV, uncommitted and new files included."""
    top = next((folder for folder in (Path.cwd(), *Path.cwd().parents) if is_workspace(folder)), None)
    if top is None:
        raise GamekilnError("this folder is in no workspace", "run it in the folder that holds games/")
    changes = changed_games(top, since)
    if changes.notice:
        click.echo(changes.notice, err=True)
    if as_json:
        click.echo(json.dumps([{"name": name, "reasons": found} for name, found in changes.reasons.items()], indent=2))
    else:
        for name in changes.reasons:
            click.echo(name)
