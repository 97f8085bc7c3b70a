"""gamekiln schema"""

from pathlib import Path

import click

from gamekiln.system.files import Files


@click.command()
@click.option(
    "--game",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    help="The game whose own components to include.",
)
@click.option(
    "--for",
    "part",
    type=click.Choice(["graph", "include", "level", "check"]),
    default="graph",
    help="The kind of file: the graph itself, one that it includes, a level's, or a check.",
)
def command(game: Path, part: str) -> None:
    """Print a JSON Schema, with which editors complete and check graphs."""
    from gamekiln.playtest.checks import check_schema
    from gamekiln.validation.validate import schema_bytes

    click.echo(check_schema() if part == "check" else schema_bytes(Files(game), part=part), nl=False)
