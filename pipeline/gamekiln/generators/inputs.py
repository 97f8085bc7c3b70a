"""Finds all that a script is made of without running it: its text, its local imports and its declared files."""

import ast
import posixpath
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gamekiln.generators.order import GeneratorError
from gamekiln.graph import limits
from gamekiln.graph.suggest import quote
from gamekiln.graph.text import decode, with_lf
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside, is_relative, normalize

_MOST_FILES = 1000
_MOST_BYTES = 128 * 2**20
_CODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*?)coding[:=]")


class _Module(NamedTuple):
    text: bytes
    imports: tuple[tuple[int, str], ...]
    """Each dotted name, with the number of dots before it."""
    declared: tuple[tuple[str, int], ...]
    """Each path in FILES, with its line."""


def script_files(script: str, files: Files) -> dict[str, bytes]:
    """Contents by path from the game's folder, in the letter case that the script will ask for."""
    found: dict[str, bytes] = {}
    waiting, size = [(script, script)], 0
    while waiting:
        path, real = waiting.pop()
        if path in found:
            continue
        if path.lower().endswith(".py"):
            module = _parse(real, files.read(real, limits.SCRIPT_BYTES))
            found[path] = module.text
            for dots, name in module.imports:
                start = beside(path, "../" * (dots - 1) + ".") if dots else beside(script, ".")
                waiting += ((each, each) for each in _local_modules(start, name, files))
            for name, line in module.declared:
                waiting += _declared(name, real, line, files)
        else:
            found[path] = files.read(real)
        size += len(found[path])
        if len(found) > _MOST_FILES or size > _MOST_BYTES:
            message = f"the script declares more than {_MOST_FILES} files or {_MOST_BYTES // 2**20} MB"
            raise GeneratorError(message, "list only what it reads", (script, 1))
    return dict(sorted(found.items()))


def _local_modules(folder: str, name: str, files: Files) -> Iterator[str]:
    """Asking about a file that is not there also joins the key, so one that appears later is noticed."""
    for step in filter(None, name.split(".")):
        folder = normalize(f"{folder}/{step}")
        is_package = files.kind(folder) == "folder"
        candidates = [f"{folder}.py", *([f"{folder}/__init__.py"] if is_package else [])]
        yield from (each for each in candidates if files.kind(each) == "file")
        if not is_package:
            return


def _declared(name: str, module: str, line: int, files: Files) -> Iterator[tuple[str, str]]:
    """Each file's path as it is declared, and as it is on disk."""
    if not is_relative(name):
        hint = "copy the file into the game's folder, and write its path from this script"
        raise GeneratorError(f"{quote(name)} is not a relative path", hint, (module, line))
    declared = beside(module, name)
    path = files.find(declared, module)
    if files.kind(path) == "absent":
        hint = "paths in FILES start at this script's folder, and name a file or a whole folder"
        raise GeneratorError(f"there is no file {quote(path)}", hint, (module, line))
    waiting = [path]
    for at, each in enumerate(waiting):
        if files.kind(each) == "file":
            yield (each if path == declared else declared + each.removeprefix(path)), each
        elif at > 4 * _MOST_FILES or each == "build":
            raise GeneratorError(f"{quote(name)} holds too much", "declare a smaller folder", (module, line))
        else:
            waiting += (normalize(posixpath.join(each, child)) for child in files.names(each) if child != "__pycache__")


@lru_cache(maxsize=256)
def _parse(path: str, data: bytes) -> _Module:
    # Whatever it was saved as, the copy is UTF-8, so a line that names another encoding is disarmed.
    text = _CODING.sub(r"\1", with_lf(decode(data).text).rstrip("\x1a\x00"))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except SyntaxError as problem:
        raise GeneratorError(f"SyntaxError: {problem.msg}", "correct this line", (path, problem.lineno or 1)) from None
    except (ValueError, RecursionError, MemoryError):
        raise GamekilnError(f"{path} cannot be read as Python", "check that it is the right file") from None
    imports: list[tuple[int, str]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imports += ((node.level, f"{node.module or ''}.{alias.name.strip('*')}") for alias in node.names)
    return _Module(text.encode(), tuple(imports), tuple(_declarations(tree, path)))


def _declarations(tree: ast.Module, path: str) -> Iterator[tuple[str, int]]:
    for node in tree.body:
        if not isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) or node.value is None:
            continue
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        if any(isinstance(target, ast.Name) and target.id == "FILES" for target in targets):
            for item in node.value.elts if isinstance(node.value, ast.List | ast.Tuple) else [node.value]:
                if not (isinstance(item, ast.Constant) and isinstance(item.value, str)):
                    hint = 'it is read without running the script, so spell it out: FILES = ["rooms.csv", "pieces/"]'
                    raise GeneratorError("FILES must be a plain list of paths", hint, (path, item.lineno))
                yield item.value, item.lineno
