"""gamekiln mcp"""

from importlib.util import find_spec
from pathlib import Path

import click

from gamekiln.system.errors import GamekilnError


@click.command()
def command() -> None:
    """Offer the games of this folder to a coding agent, as an MCP server on standard input and output."""
    if not find_spec("mcp"):
        raise GamekilnError("the MCP server needs the mcp package", 'pip install "gamekiln[mcp]"')
    from gamekiln.cli.mcp_server import Server

    Server(Path.cwd()).serve()
