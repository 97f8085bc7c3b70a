"""Names become files, tasks, scene nodes and words in rules, so they must be safe as all of those, on any system."""

import re
import unicodedata
from collections.abc import Iterable

from gamekiln.graph.paths import Path
from gamekiln.graph.report import Report
from gamekiln.graph.rules.vocabulary import FIRST_WORDS
from gamekiln.graph.suggest import fold, match, quote
from gamekiln.system.files import portable

PATTERNS = {
    "entity": r"^[A-Za-z][A-Za-z0-9_]{0,63}$",
    "level": r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$",
    "sound": r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$",
}
_RULE_WORDS = (FIRST_WORDS - {"Timer"}) | {"solid", "oneway", "empty"}
_WORD = re.compile(r"[^\W\d]\w{0,63}")


def check_names(kind: str, named: Iterable[tuple[str, Path]], report: Report) -> None:
    seen: dict[str, str] = {}
    on_key = kind != "level"
    for name, path in named:
        lower = name.lower()
        if not re.fullmatch(PATTERNS[kind], name):
            hint = f"use up to 64 English letters, digits and _, such as {quote(_safe(name, kind))}"
            report.error("E_NAME", path, f"{quote(name)} is not a usable {kind} name", hint, key=on_key)
        elif kind != "entity" and portable(name) != name:
            report.error("E_NAME", path, f"no file can be named {quote(name)} on Windows", "rename it", key=on_key)
        elif kind == "entity" and name in _RULE_WORDS:
            message = f"{quote(name)} already has a meaning in rules or legends"
            report.error("E_NAME", path, message, "rename the entity", key=on_key)
        elif lower in seen:
            message = f"{quote(name)} and {quote(seen[lower])} would be the same file on Windows and macOS"
            message = f"there is already a {kind} {quote(name)}" if name == seen[lower] else message
            report.error("E_NAME", path, message, "rename one of them", key=on_key)
        seen.setdefault(lower, name)


def why_not_a_word(name: str, kind: str, starts_a_name: bool = False) -> tuple[str, str] | None:
    """The problem and its fix, if rules could not use it as a part of a dotted name, or as the first part."""
    if not _WORD.fullmatch(name):
        return f"{quote(name)} is not a usable {kind} name", "use up to 64 letters, digits and _, with no digit first"
    if starts_a_name and match(name, FIRST_WORDS):
        return f"{quote(name)} already has a meaning in rules", f"rename the {kind}"
    return None


def check_words(kind: str, named: Iterable[tuple[str, Path]], report: Report, any_case: bool = True) -> None:
    """For keys that rules name, and that become no file."""
    seen: dict[str, str] = {}
    for name, path in named:
        if problem := why_not_a_word(name, kind):
            report.error("E_NAME", path, *problem, key=True)
        elif any_case and (other := seen.setdefault(fold(name), name)) != name:
            report.error("E_NAME", path, f"rules cannot tell {quote(name)} from {quote(other)}", "rename one", key=True)


def _safe(name: str, kind: str) -> str:
    words = re.findall(r"[A-Za-z0-9]+", unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode())
    if kind != "entity":
        return "_".join(words).lower()[:32] or f"my_{kind}"
    return "".join(word[0].upper() + word[1:] for word in words).lstrip("0123456789")[:32] or "Thing"
