"""gamekiln init"""

import json
from importlib import metadata
from pathlib import Path

import click

from gamekiln import __version__
from gamekiln.cli.templates import AGENTS, agents_page, template
from gamekiln.design.scaffold import DODO, extend_ignore_file
from gamekiln.system.atomic import write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.workspace import GAMES, VERSION_FILE, has_main_source


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Make DIR a workspace: many games in one repository, with a CI workflow. Files that exist are kept."""
    if has_main_source(folder):
        raise GamekilnError(
            f"{folder} is a game's folder", f"make the workspace elsewhere and move the game into {GAMES}/"
        )
    requirement = _requirement()
    contents = {
        "dodo.py": DODO,
        f"{GAMES}/.gitkeep": b"",
        VERSION_FILE: f"{__version__}\n".encode(),
        "requirements.txt": f"# Where CI gets Gamekiln: a git URL or a wheel.\n{requirement}\n".encode(),
        ".github/workflows/games.yml": template("workflow.yml"),
        AGENTS: agents_page("workspace"),
    }
    for name, data in contents.items():
        if not (folder / name).exists():
            write_atomic(folder / name, data)
        elif (folder / name).read_bytes() != data:
            click.echo(f"Kept your {name}.")
    extend_ignore_file(folder / ".gitignore")
    click.echo(
        f"{folder} is a workspace. Next: gamekiln new {folder / GAMES / 'NAME'} --prompt '...', then doit in {folder}"
    )
    if not requirement.startswith(("gamekiln @ git+http", "gamekiln @ git+ssh", "gamekiln @ http")):
        click.echo("Before CI can run, put an address of Gamekiln that it can reach into requirements.txt.")


def _requirement() -> str:
    """The very copy that is installed. A bare name would fetch whatever package an index has under it."""
    origin = json.loads(metadata.distribution("gamekiln").read_text("direct_url.json") or "{}")
    if "vcs_info" in origin:
        return f"gamekiln @ {origin['vcs_info']['vcs']}+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return f"gamekiln @ {origin['url']}" if origin else f"gamekiln=={__version__}"
