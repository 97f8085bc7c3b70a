"""`gamekiln doctor`: what the toolchain is, and where it came from."""

import shutil
import sys
from collections.abc import Callable

import click

from gamekiln import __version__
from gamekiln.engine.toolchain import godot, home, web_runtime
from gamekiln.engine.toolchain.home import Notes
from gamekiln.system.errors import GamekilnError
from gamekiln.system.terminal import progress_bar


@click.command()
@click.option("--fetch/--no-fetch", default=True, help="Fetch what is missing, as a build would (the default).")
def command(fetch: bool) -> None:
    """Say which Godot and web runtime builds use, and where they came from."""
    _row("Gamekiln", [f"{__version__}, on Python {sys.version.split()[0]}"])
    _row("Home", [str(home.home())])
    _row("Sources", [", ".join(home.allowed_sources(*home.SOURCES))])
    healthy = [_check("Godot", "godot", _godot, fetch), _check("Web runtime", "web", _web_runtime, fetch)]
    _row("butler", [shutil.which("butler") or "not installed (only uploading to itch.io needs it)"])
    if not all(healthy):
        sys.exit(1)


def _check(title: str, tool: str, describe: Callable[[bool, Notes], list[str]], fetch: bool) -> bool:
    notes: list[str] = []
    if fetch:
        home.forget_failure(tool)
    try:
        lines = describe(fetch, notes.append)
    except GamekilnError as error:
        _row(title, str(error).splitlines())
        return False
    if failure := home.official_failure(tool):
        notes.append(f"the official source failed when last tried: {failure}")
    _row(title, [*(lines or ["not found; the first build fetches it"]), *notes])
    return bool(lines)


def _godot(fetch: bool, notes: Notes) -> list[str]:
    with progress_bar() as progress:
        found = godot.find_godot(progress, notes) if fetch else godot.present_godot(notes)
    return [f"{found.version}, from {found.origin}", found.program, "start it with `gamekiln godot`"] if found else []


def _web_runtime(fetch: bool, notes: Notes) -> list[str]:
    with progress_bar() as progress:
        found = web_runtime.find_web_runtime(progress, notes) if fetch else web_runtime.present_web_runtime(notes)
    return [f"from {found.origin}", str(found.files["index.wasm"].parent), found.notice] if found else []


def _row(title: str, lines: list[str]) -> None:
    for number, line in enumerate(filter(None, lines)):
        click.echo(f"{'' if number else title:<13}{line}")
