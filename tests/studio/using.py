"""What the tests of the desks do again and again."""

import json

from gamekiln.system.atomic import write_atomic


def visit(page, studio, desk, name, graph=None, files=None):
    folder = studio.add_game(name, graph, files)
    page.goto(f"{studio.url}#{desk}/{name}")
    return folder


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def save(folder, graph):
    """As a text editor does. `graph` is a value, or the file's text."""
    write_atomic(folder / "graph.json", (graph if isinstance(graph, str) else json.dumps(graph, indent=2)).encode())
