"""gamekiln studio"""

from pathlib import Path

import click


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8060, or the next free port.")
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
def command(port: int | None, no_open: bool) -> None:
    """Make, play, change and test the games of this folder in a browser."""
    from gamekiln.studio.app import studio

    studio(Path.cwd(), port, open_browser=not no_open)
