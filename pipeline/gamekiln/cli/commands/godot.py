"""gamekiln godot"""

import os
import subprocess
import sys

import click

from gamekiln.engine.toolchain.godot import find_godot
from gamekiln.system.terminal import progress_bar


class _Verbatim(click.Command):
    """Click would drop the `--` that parts Godot's own arguments from the game's."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if args == ["--help"] else ["--", *args])


@click.command(cls=_Verbatim)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Start the Godot that builds use, with these arguments. `gamekiln godot -h` lists Godot's own.

    For example: gamekiln godot --editor --path build/godot
    """
    with progress_bar() as progress:
        argv = [*find_godot(progress).command, *arguments]
    if sys.platform == "win32":  # There, exec would return to the prompt at once.
        sys.exit(subprocess.call(argv))
    os.execv(argv[0], argv)
