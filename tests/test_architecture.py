"""Imports point one way: cli and live, then tasks, then the stages, then graph."""

import ast
from graphlib import TopologicalSorter

from gamekiln.system.bundled import PACKAGE

LAYERS = [
    {"__init__", "atomic", "bundled", "child_process", "errors", "files", "locks", "model_calls", "terminal", "tether"},
    {"graph"},
    {
        "art",
        "audio",
        "design",
        "engine",
        "generators",
        "inputs",
        "maps",
        "media",
        "playtest",
        "scaffold",
        "validate",
        "web",
    },
    {"tasks"},
    {"dodo", "live"},
    {"cli"},
]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "import") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module}.{alias.name}", "relative" if node.level else "from") for alias in node.names)


IMPORTS = [
    (path.relative_to(PACKAGE).parts[0].removesuffix(".py"), *found)
    for path in PACKAGE.rglob("*.py")
    for found in imported_by(path)
]
OURS = {
    (part, name.split(".")[1])
    for part, name, _ in IMPORTS
    if name.startswith("gamekiln.") and "__version__" not in name
}


def layer(part):
    return next(number for number, parts in enumerate(LAYERS) if part in parts)


def test_nothing_imports_from_a_layer_above():
    assert [(part, needed) for part, needed in OURS if layer(needed) > layer(part)] == []


def test_packages_do_not_import_in_a_circle():
    needs = {part: {needed for each, needed in OURS if each == part != needed} for part, _ in OURS}
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("graph") < order.index("tasks") < order.index("cli")


def test_only_tasks_knows_doit():
    assert {part for part, name, _ in IMPORTS if name.split(".")[0] == "doit"} == {"tasks"}


def test_imports_have_the_form_that_code_digests_follow():
    others = [
        (part, name) for part, name, form in IMPORTS if form == "relative" or (form == "import" and "gamekiln." in name)
    ]
    assert others == []
