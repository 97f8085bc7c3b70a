"""gamekiln dataset"""

import json
from pathlib import Path

import click

from gamekiln.system.errors import GamekilnError

_FILE = click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
_JSON = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@click.group()
def command() -> None:
    """The calls that GAMEKILN_DATASET recorded, and the scoring of designers."""


@command.command()
@_FILE
@_JSON
def stats(file: Path | None, as_json: bool) -> None:
    """Count the recorded calls, by kind."""
    from gamekiln.design.dataset.calls import read_calls, statistics

    calls, damaged = read_calls(file)
    found = statistics(calls)
    if as_json:
        click.echo(json.dumps({"calls": len(calls), "damaged_lines": damaged, "kinds": found}, indent=2))
        return
    for kind, counts in found.items():
        click.echo(f"{kind:<9} " + ", ".join(f"{key.replace('_', ' ')} {count}" for key, count in counts.items()))
    click.echo(f"calls in all: {len(calls)}" + f"; damaged lines, left out: {damaged}" * bool(damaged))


@command.command()
@_FILE
@click.option("--out", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write here, instead of printing.")
def export(file: Path | None, out: Path | None) -> None:
    """Write the accepted calls in the chat fine-tuning format."""
    from gamekiln.design.dataset.calls import dataset_file, fine_tuning_lines, read_calls
    from gamekiln.system.atomic import write_atomic

    calls, damaged = read_calls(file)
    lines = [f"{line}\n" for line in fine_tuning_lines(calls)]
    if out is None:
        click.echo("".join(lines), nl=False)
    elif out.exists() and out.samefile(file or dataset_file() or ""):
        raise GamekilnError(f"{out} is the record of calls itself", "export to another file")
    else:
        write_atomic(out, "".join(lines).encode())
    click.echo(f"examples: {len(lines)}" + f"; damaged lines, left out: {damaged}" * bool(damaged), err=True)


@command.command("eval")
@click.option("--designer", type=click.Choice(["built-in", "model"]), help="The default is the model, if one is set.")
@click.option("--limit", type=click.IntRange(1), help="Score only this many prompts, and as many tweaks.")
@click.option("--mistakes", is_flag=True, help="List what it got wrong.")
@_JSON
def evaluate(designer: str | None, limit: int | None, mistakes: bool, as_json: bool) -> None:
    """Score a designer on prompts and tweaks that a model wrote and labelled."""
    from gamekiln.design.dataset import evaluation
    from gamekiln.design.model.server import PREFIX, configured_server
    from gamekiln.system.terminal import progress_bar

    server = None if designer == "built-in" else configured_server()
    if designer == "model" and server is None:
        raise GamekilnError("no model server is set", f"set {PREFIX}BASE_URL and {PREFIX}MODEL")
    with progress_bar() as progress:
        scores = evaluation.evaluate(server, limit, progress)
    if as_json:
        click.echo(json.dumps(scores, indent=2))
        return
    prompts, tweaks = scores["prompts"], scores["tweaks"]
    click.echo(f"{scores['designer']}, on {prompts['cases']} prompts and {tweaks['cases']} tweaks (model-labelled)")
    for label, count, total in (
        ("stated fields right", prompts["right_fields"], prompts["stated_fields"]),
        ("briefs valid at the first try", prompts["first_try"], prompts["cases"]),
        ("tweaks that changed just what was asked", tweaks["exact"], tweaks["cases"]),
        ("tweaks that changed something else", tweaks["changed_something_else"], tweaks["cases"]),
        ("tweaks valid at the first try", tweaks["first_try"], tweaks["cases"]),
    ):
        click.echo(f"  {label:<40} {count}/{total} ({count / total:.1%})")
    click.echo(f"  {'repairs':<40} {prompts['repairs']} of briefs, {tweaks['repairs']} of tweaks")
    for text, wrong in (prompts["mistakes"] | tweaks["mistakes"]).items() if mistakes else ():
        click.echo(f"{text}\n    {'; '.join(wrong)}")
