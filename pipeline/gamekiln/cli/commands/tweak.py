"""gamekiln tweak"""

from pathlib import Path

import click

from gamekiln.cli.briefing import make_brief


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--entity", metavar="NAME", help="Change this entity alone.")
@click.option("--creative", is_flag=True, help="Let the language model propose a small change; TEXT is a wish.")
@click.option("--undo", is_flag=True, help="Take back the last tweak.")
@click.option("--history", "show_history", is_flag=True, help="List the tweaks so far.")
def command(
    folder: Path, words: tuple[str, ...], entity: str | None, creative: bool, undo: bool, show_history: bool
) -> None:
    """Change the game in DIR with words, such as "jump 20% higher and add a dash"."""
    from gamekiln.design.tweaks import history, tweak

    text = " ".join(words)
    if sum((entity is not None, creative, undo, show_history)) > 1 or (text and (undo or show_history)):
        raise click.UsageError("use one of --entity, --creative, --undo and --history; the last two take no TEXT")
    if undo:
        entry = history.undo(folder)
        lines = [f"Undid: {entry.request}", *(str(each.undone()) for each in entry.differences)]
    elif show_history:
        lines = []
        for number, entry in enumerate(history.history(folder), 1):
            lines += [f"{number}. {f'{entry.entity}: ' if entry.entity else ''}{entry.request}"]
            lines += [f"     {each}" for each in entry.differences]
    elif creative:
        make_brief(folder)
        lines = tweak.creative_pass(folder, text).lines()
    elif text.strip():
        make_brief(folder)
        lines = tweak.tweak(folder, text, entity).lines()
    else:
        raise click.UsageError('say what to change, such as "jump 20% higher"')
    click.echo("\n".join(lines) or "There are no tweaks yet.")
