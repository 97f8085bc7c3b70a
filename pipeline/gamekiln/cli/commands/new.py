"""gamekiln new"""

from pathlib import Path

import click

from gamekiln.cli.templates import AGENTS, agents_page
from gamekiln.design import scaffold


def _list_examples(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    if wanted:
        for name, about in scaffold.examples().items():
            click.echo(f"{name:<20} {about}")
        context.exit()


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--prompt", metavar="TEXT", help="Start from a sentence.")
@click.option("--example", metavar="NAME", help="Start from an example.")
@click.option("--graph", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Start from a graph file.")
@click.option(
    "--list", is_flag=True, is_eager=True, expose_value=False, callback=_list_examples, help="List the examples."
)
def command(folder: Path, prompt: str | None, example: str | None, graph: Path | None) -> None:
    """Write a new game's sources into DIR."""
    if prompt is not None and example is None and graph is None:
        sources = scaffold.from_prompt(prompt)
    elif example is not None and prompt is None and graph is None:
        sources = scaffold.from_example(example)
    elif graph is not None and prompt is None and example is None:
        sources = scaffold.from_graph(graph)
    else:
        raise click.UsageError("give one of --prompt, --example and --graph; `gamekiln new --list` shows the examples")
    if not (folder / AGENTS).exists():
        sources[AGENTS] = agents_page("game")
    scaffold.write_new(folder, sources)
    click.echo(f"Wrote {folder}. In that folder, `doit watch` plays it as you edit, and `doit` builds it.")
