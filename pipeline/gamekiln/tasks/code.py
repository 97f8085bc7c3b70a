"""Digests of Gamekiln's own code, so that a stage reruns when, and only when, code that it runs has changed."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache, partial

from gamekiln.system.bundled import ADDON, EDITOR_SIDECARS, PACKAGE, kit_parts
from gamekiln.system.files import digest
from gamekiln.tasks.stamps import Stamps, joint_stamp

_IMPORT = re.compile(rb"from gamekiln([.\w]*) import (\([^)]*|[^\n]*)")
_NOT_CODE = ("__pycache__", "_bundled", "py.typed")
_COMPONENTS = ("/components", "/component.gd")
_LEFT_OUT = {"game": ("bots", "live"), "play": ("live", "presentation", "view", "web")}
_ROOT = str(PACKAGE)


def stage_digest(stage: str, stamps: Stamps) -> str:
    """Covers the stage's module, all that it imports from Gamekiln, lazily or not, and those packages' data files."""
    return stamps.remembered(_package_stamp(), f"code:{stage}", partial(_read_stage_digest, stage))


@cache  # A process runs the code that it started with, whatever is saved later.
def _package_stamp() -> str | None:
    return joint_stamp(_ROOT, _files_under(_ROOT, ""))


@cache
def _read_stage_digest(stage: str) -> str:
    modules = modules_behind(f"tasks/stages/{stage}.py")
    folders = {os.path.dirname(module) for module in modules}
    parts = [f"{module} {_scan(module)[0]}" for module in modules] + [_data_digest(folder) for folder in folders]
    return digest("\n".join(sorted(parts)).encode())


def modules_behind(module: str) -> set[str]:
    found, waiting = {module}, [module]
    while waiting:
        fresh = _scan(waiting.pop())[1] - found
        found |= fresh
        waiting += fresh
    return found


def addon_digest(subject: str, stamps: Stamps) -> str:
    """Of a folder of the Godot library, or of what a kit needs of it for one use.

    `game:KIT` is what an exported game holds, `play:KIT` what bots run, and `components:KIT` what the manifest reads.
    """
    top, (use, _, kit) = str(ADDON), subject.partition(":")
    if not kit:
        return _tree_digest(top, [subject], stamps)
    if use == "components":
        return _tree_digest(top, [part for part in kit_parts(kit) if part.endswith(_COMPONENTS)], stamps)
    names = [name for name in os.listdir(top) if name not in ("kits", *_LEFT_OUT[use])]
    names += [part for part in kit_parts(kit) if os.path.basename(part) not in _LEFT_OUT[use]]
    return _tree_digest(top, names, stamps)


@cache
def _scan(module: str) -> tuple[str, frozenset[str]]:
    with open(f"{_ROOT}/{module}", "rb") as stream:
        text = stream.read().replace(b"\r\n", b"\n")
    imports: set[str] = set()
    for package, names in _IMPORT.findall(text):
        base = package.decode().lstrip(".").replace(".", "/")
        if _is_module(f"{base}.py"):
            imports.add(f"{base}.py")
        else:
            members = [f"{base}/{name.decode()}".lstrip("/") for name in [b"__init__", *re.findall(rb"\w+", names)]]
            imports.update(filter(_is_module, (member + end for member in members for end in (".py", "/__init__.py"))))
    if b"\nimport pkgutil" in text:  # A registry imports its members by name.
        imports.update(name for name in _files_under(_ROOT, os.path.dirname(module)) if name.endswith(".py"))
    return digest(text), frozenset(imports)


@cache
def _is_module(module: str) -> bool:
    return os.path.isfile(f"{_ROOT}/{module}")


@cache
def _data_digest(package: str) -> str:
    top = f"{_ROOT}/{package}"
    names = [name for name in os.listdir(top) if not name.endswith(".py")]
    return _tree_digest(top, [name for name in names if not os.path.exists(f"{top}/{name}/__init__.py")], Stamps())


def _tree_digest(top: str, names: Iterable[str], stamps: Stamps) -> str:
    files = sorted(file for name in names for file in _files_under(top, name))
    return digest("\n".join(f"{file} {stamps.digest(f'{top}/{file}')}" for file in files).encode())


def _files_under(top: str, path: str) -> Iterator[str]:
    if not _is_code(os.path.basename(path)):
        return
    try:
        with os.scandir(f"{top}/{path}") as listing:
            entries = [(entry.name, entry.is_dir()) for entry in listing if _is_code(entry.name)]
    except (NotADirectoryError, FileNotFoundError):
        yield path
        return
    for name, is_folder in entries:
        child = f"{path}/{name}" if path else name
        if is_folder:
            yield from _files_under(top, child)
        else:
            yield child


def _is_code(name: str) -> bool:
    return not (name.startswith(".") or name in _NOT_CODE or name.endswith(EDITOR_SIDECARS))
