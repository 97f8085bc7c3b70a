"""The manual's links lead somewhere, and it names every command and task."""

import re
from pathlib import Path

import click

from gamekiln.cli.main import main
from gamekiln.tasks.pipeline import COMMANDS, STAGES

TOP = Path(__file__).parent.parent
PAGES = {page: page.read_text(encoding="utf-8") for page in (TOP / "README.md", *TOP.glob("docs/*.md"))}


def links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[page], flags=re.DOTALL)
    for target in re.findall(r"\]\(([^):]+)\)", prose):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    found = [(page.name, *link) for page in PAGES for link in links(page)]
    assert [each for each in found if not each[1].exists() or (each[2] and each[2] not in anchors(each[1]))] == []


def test_the_readme_leads_to_every_page():
    assert PAGES.keys() - {target for target, _ in links(TOP / "README.md")} == {TOP / "README.md"}


def test_every_command_and_task_is_listed():
    names = {*STAGES, *COMMANDS, *main.list_commands(click.Context(main))}
    assert names - set(re.findall(r"`(\w+)", PAGES[TOP / "docs/commands.md"])) == set()
