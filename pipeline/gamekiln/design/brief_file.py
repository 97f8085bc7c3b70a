"""brief.json: a source, which the user edits like any other."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from gamekiln.design.origin import BRIEF, GRAPH, design_for
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error
from gamekiln.graph.locate import Locator
from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Finding, shown
from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.graph.text import Document, load_document
from gamekiln.graph.tidy import inline
from gamekiln.graph.versions import UPGRADE, VERSION, why_newer
from gamekiln.kits.design import Part, StoredBrief
from gamekiln.kits.registry import kits
from gamekiln.system.files import Files

MOST_BYTES = 2**18


def read_brief(files: Files) -> StoredBrief:
    return parse_brief(files.read(BRIEF, MOST_BYTES), files)


def parse_brief(data: bytes, files: Files) -> StoredBrief:
    document = load_document(data, BRIEF)
    if document.mistakes or not document.readable:
        raise DiagnosticError(document.diagnostics())
    if newer := why_newer(document.value, BRIEF):
        raise _located(document, files, [error("E_VERSION", "gamekiln", newer, UPGRADE)])
    kit = design_for(document.value)
    try:
        brief = kit.stored.model_validate(_respelled(document.value, kit.stored, kit.stored))
    except ValidationError as failure:
        raise _located(document, files, list(_explained(failure, kit.stored))) from None
    given = dict(brief)["genre"]
    if genre := match(given, kit.genres()):
        return brief.model_copy(update={"genre": genre})
    problem = error("E_SCHEMA", "genre", f"there is no genre {quote(given)}", did_you_mean(given, kit.genres()))
    if any(match(given, each.genres) for each in kits().values()):
        hint = f"write a {GRAPH}; `gamekiln new --list` shows examples to start from"
        problem = error("E_SCHEMA", "genre", f"a brief cannot make a game of the genre {quote(given)}", hint)
    raise _located(document, files, [problem])


def brief_bytes(brief: StoredBrief) -> bytes:
    """A value a line, and an item of its named list a line."""
    fields = {"gamekiln": VERSION} | brief.model_dump(mode="json", exclude_none=True)

    def written(key: str, value: Any) -> str:
        if key in (*brief.spread, "designed"):
            return "{\n" + ",\n".join(f"    {inline(name)}: {inline(each)}" for name, each in value.items()) + "\n  }"
        if key == brief.named.key and value:
            return "[\n" + ",\n".join(f"    {inline(each)}" for each in value) + "\n  ]"
        return inline(value)

    return (
        "{\n" + ",\n".join(f"  {inline(key)}: {written(key, value)}" for key, value in fields.items()) + "\n}\n"
    ).encode()


def _respelled(raw: Any, model: type[Part], top: type[StoredBrief]) -> Any:
    """Letter case and separators do not matter, in keys or in choices."""
    if isinstance(raw, list):
        return [_respelled(item, model, top) for item in raw]
    if isinstance(raw, str):
        return "_".join(unicodedata.normalize("NFKC", raw).lower().rstrip(".").replace("-", " ").split())
    if not isinstance(raw, dict):
        return raw
    named = {match(key, model.model_fields) or key: value for key, value in raw.items() if not is_remark(key)}
    return {
        key: value if key in (*top.free_text, "designed") else _respelled(value, top.parts.get(key, model), top)
        for key, value in named.items()
        if value is not None
    }


def _explained(failure: ValidationError, top: type[StoredBrief]) -> Iterator[Diagnostic]:
    for problem in failure.errors():
        path: Path = problem["loc"]
        name = next((step for step in reversed(path) if isinstance(step, str)), "the brief")
        if problem["type"] == "extra_forbidden":
            model = top.parts.get(str(path[0]), top) if len(path) > 1 else top
            yield error(
                "E_SCHEMA", spell(path), f"there is no key {quote(name)}", did_you_mean(name, model.model_fields)
            )
        elif problem["type"] == "missing":
            yield error("E_SCHEMA", spell(path), f"{quote(name)} is missing", "add it")
        else:
            wanted = {"model_type": "an object {...}", "tuple_type": "a list [...]"}.get(problem["type"])
            hint = f"use {wanted}" if wanted else problem["msg"].replace("Input", "it").replace("Tuple", "the list")
            yield error("E_SCHEMA", spell(path), f"{name} cannot be {shown(problem['input'])}", hint)


def _located(document: Document, files: Files, problems: list[Diagnostic]) -> DiagnosticError:
    return DiagnosticError(Locator(files, document).place(Finding(problem)) for problem in problems)
