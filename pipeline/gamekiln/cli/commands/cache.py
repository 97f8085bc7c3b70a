"""gamekiln cache"""

import os
import re

import click

from gamekiln.system.errors import GamekilnError
from gamekiln.tasks import cache

_SIZE = re.compile(r"(\d+(?:\.\d+)?) *(?:([kmgt])(i?))?b?", re.IGNORECASE)


@click.group()
def command() -> None:
    """Look after the shared cache that GAMEKILN_CACHE names."""


@command.command()
@click.option("--to", "size", metavar="SIZE", required=True, help="The most to keep, such as 500MB or 2GiB.")
def prune(size: str) -> None:
    """Remove the least recently used entries until the rest fit."""
    if not (typed := _SIZE.fullmatch(size.strip())):
        raise GamekilnError(f"{size!r} is not a size", "write it like 500MB or 2GiB")
    if not (address := os.environ.get("GAMEKILN_CACHE")):
        raise GamekilnError("no shared cache is set", "set GAMEKILN_CACHE to its folder or URL")
    if cache.is_read_only():
        raise GamekilnError("the cache is read-only here", "unset GAMEKILN_CACHE_READ_ONLY to prune it")
    unit = (1024 if typed[3] else 1000) ** " kmgt".index((typed[2] or " ").lower())
    removed, kept = cache.prune(address, int(float(typed[1]) * unit))
    click.echo(f"Removed {removed / 1e6:.1f} MB, kept {kept / 1e6:.1f} MB.")
