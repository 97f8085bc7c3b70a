"""gamekiln components"""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from gamekiln.cli.reference import accepted, default_text, for_rules, requirements
from gamekiln.graph.manifest.load import Library, load_library
from gamekiln.graph.manifest.spec import ComponentSpec
from gamekiln.graph.render import render
from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.validation.validate import folder_kit


@click.command()
@click.argument("names", nargs=-1)
@click.option(
    "--game",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    help="The game whose own components to include.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, by component name.")
def command(names: tuple[str, ...], game: Path, as_json: bool) -> None:
    """List the components, with their parameters, signals and methods."""
    files = Files(game)
    library = load_library(folder_kit(files).kit, files)
    for problem in library.problems:
        click.echo(render(problem, files, color=True), err=True)
    specs = chosen(library, names)
    if as_json:
        click.echo(json.dumps({spec.name: described(spec) for spec in specs}, indent=2))
    else:
        click.echo("\n\n".join(map(_as_text, specs)))


def chosen(library: Library, names: Sequence[str]) -> list[ComponentSpec]:
    """All of them, if none is named."""
    specs, offered = [], library.offered
    for name in names or offered:
        if (known := match(name, offered)) is None:
            raise GamekilnError(f"there is no component {quote(name)}", did_you_mean(name, offered))
        specs.append(replace(offered[known], name=known))
    return specs


def described(spec: ComponentSpec) -> dict[str, Any]:
    public = {key: value for key, value in asdict(spec).items() if key not in ("audit", "roles", "tuned")}
    return public | {"traversals": [each._asdict() for each in spec.traversals]}


def _as_text(spec: ComponentSpec) -> str:
    rows = [
        (f"{each.name} = {default_text(each)}", f"{each.doc} ({accepted(each)})") for each in spec.parameters.values()
    ]
    rows += [(f"{kind} {usage}", doc) for kind, usage, doc in for_rules(spec)]
    width = max((len(left) for left, _ in rows), default=0)
    head = f"{click.style(spec.name, bold=True)}: {spec.doc} {requirements(spec)}"
    return "\n".join(line.rstrip() for line in [head, *(f"  {left:{width}}  {right.strip()}" for left, right in rows)])
