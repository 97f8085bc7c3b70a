"""Finds each command by its module's name, and turns errors into a message and an exit code."""

import importlib
import pkgutil
from typing import Any

import click

from gamekiln import __version__
from gamekiln.cli import commands
from gamekiln.system.errors import GamekilnError
from gamekiln.system.terminal import tolerate_any_text


class LazyGroup(click.Group):
    """Imports only the command that was asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"gamekiln.cli.commands.{cmd_name}").command
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> Any:
        tolerate_any_text()
        try:
            return super().invoke(ctx)
        except GamekilnError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gamekiln")
def main() -> None:
    """Make and change a game's sources. To build them, run `doit` in the game's folder."""
