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
    "--map",
    "map_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Start from a Tiled map or world, an LDtk project or a CSV file.",
)
@click.option("--genre", metavar="GENRE", help="With --map: the genre, in place of a guess.")
@click.option(
    "--list", is_flag=True, is_eager=True, expose_value=False, callback=_list_examples, help="List the examples."
)
def command(
    folder: Path, prompt: str | None, example: str | None, graph: Path | None, map_file: Path | None, genre: str | None
) -> None:
    """Write a new game's sources into DIR."""
    if sum(each is not None for each in (prompt, example, graph, map_file)) != 1:
        raise click.UsageError(
            "give one of --prompt, --example, --graph and --map; `gamekiln new --list` shows the examples"
        )
    if genre is not None and map_file is None:
        raise click.UsageError("--genre goes with --map")
    guesses: list[str] = []
    if map_file is not None:
        sources, guesses = scaffold.from_map(map_file, folder, genre)
    elif graph is not None:
        sources = scaffold.from_graph(graph)
    else:
        sources = scaffold.from_example(example) if example is not None else scaffold.from_prompt(prompt or "")
    if not (folder / AGENTS).exists():
        sources[AGENTS] = agents_page("game")
    scaffold.write_new(folder, sources)
    if guesses:
        click.echo("\n  ".join([f"These are guesses, which you can change in {folder / 'graph.json'}:", *guesses]))
    click.echo(f"Wrote {folder}. In that folder, `doit watch` plays it as you edit, and `doit` builds it.")
