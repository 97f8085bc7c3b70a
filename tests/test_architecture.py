"""Imports point one way, and the core knows no kit."""

import ast
import re
from fnmatch import fnmatch
from graphlib import TopologicalSorter

import pytest

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.kits.registry import kits
from gamekiln.system.bundled import ADDON, PACKAGE, kit_folders

LAYERS = "system graph generators assets engine web playtest kits validation design tasks live dodo studio cli".split()  # noqa: SIM905
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
NODES = {name: list(ast.walk(ast.parse(path.read_bytes()))) for name, path in MODULES.items()}


def imported_by(node):
    """Also what is imported late, for types alone, or by a name that is put together."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        members = [f"{node.module}.{alias.name}" for alias in node.names]
        return [member if member in MODULES else node.module for member in members]
    if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "__import__")):
        pattern = re.sub(r"\{.*?\}", "*", ast.unparse(node.args[0]).lstrip("f").strip("'"))
        found = [name for name in MODULES if fnmatch(name, pattern) and name.count(".") == pattern.count(".")]
        assert found, f"{pattern} cannot be followed: begin it with gamekiln."
        return found
    return []


IMPORTS = {name: {each for node in nodes for each in imported_by(node)} for name, nodes in NODES.items()}
OURS = {name: {each for each in needed if each.startswith("gamekiln.")} for name, needed in IMPORTS.items()}
EDGES = [(name, each) for name, needed in OURS.items() for each in needed]


def kit_of(parts):
    return parts[1] if parts[0] == "kits" and len(parts) > 1 and parts[1] in kits() else None


def test_nothing_imports_from_a_layer_above():
    def layer(name):
        return LAYERS.index(name.split(".")[1])

    assert [(name, needed) for name, needed in EDGES if layer(needed) > layer(name)] == []


def test_no_files_import_in_a_circle():
    order = list(TopologicalSorter(OURS).static_order())
    assert order.index("gamekiln.tasks.stages.share") < order.index("gamekiln.tasks.session")


def test_only_the_registry_leads_into_a_kit():
    doors = {name for name, needed in EDGES if kit_of(needed.split(".")[1:]) not in (None, kit_of(name.split(".")[1:]))}
    assert doors == {"gamekiln.kits.kit", "gamekiln.kits.registry"}


def test_only_tasks_knows_doit():
    users = {name for name, needed in IMPORTS.items() if any(each.split(".")[0] == "doit" for each in needed)}
    assert {name.split(".")[1] for name in users} == {"tasks"}


def test_imports_have_the_form_that_code_digests_follow():
    for name, nodes in NODES.items():
        assert not any(isinstance(node, ast.ImportFrom) and node.level for node in nodes), name
        assert not any(isinstance(node, ast.Import) and "gamekiln." in ast.unparse(node) for node in nodes), name


def core_files(top, suffixes):
    files = (path for path in sorted(top.rglob("*")) if path.suffix in suffixes)
    of_kits = {ADDON / folder for kit in kits() for folder in kit_folders(kit)}
    of_kits |= {PACKAGE / folder.relative_to(ADDON) for folder in of_kits}
    return [path for path in files if of_kits.isdisjoint((path.with_suffix(""), *path.parents))]


def code_of(path):
    """Without comments and docstrings, whose sentences may use a word such as "Spring" in its ordinary sense."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return re.sub(r'(?ms)^\s*""".*?"""$', "", ast.unparse(ast.parse(text)))
    return re.sub(r"(?m)(^|\s)(#|//|/?\*).*$", "", text)


@pytest.mark.parametrize(("top", "suffixes"), [(PACKAGE, (".py", ".js")), (ADDON, (".gd",))], ids=["python", "godot"])
def test_the_core_names_no_component_genre_or_kit(top, suffixes):
    scripts = "\n".join(path.read_text(encoding="utf-8") for path in (ADDON / "kits").rglob("*.gd"))
    names = {name for kit in kits() for name in load_manifest(kit)}
    names |= {genre for kit in kits().values() for genre in kit.genres}
    if top == ADDON:
        names |= set(re.findall(r"(?m)^class_name (\w+)", scripts))
    assert {"Health", "platformer"} <= names
    # The core has classes of its own with these two names, so only the name as a text is a component's.
    names = names - {"Camera", "Door"} | {"(?<=['\"])(?:Camera|Door)(?=['\"])"}
    named = re.compile(rf"(?<!threading\.)(?<!asyncio\.)\b({'|'.join(names)}|kits[/.]({'|'.join(kits())}))\b")
    found = {str(path.relative_to(top)): set(named.findall(code_of(path))) for path in core_files(top, suffixes)}
    assert {path: sorted(each[0] for each in words) for path, words in found.items() if words} == {}
