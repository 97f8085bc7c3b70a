"""Cuts a rule's text into tokens."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from gamekiln.graph import limits
from gamekiln.graph.suggest import quote


class RuleError(Exception):
    """What is wrong, and at which character of the text."""

    def __init__(self, offset: int, message: str, hint: str) -> None:
        super().__init__(offset, message, hint)
        self.offset, self.message, self.hint = offset, message, hint


class Token(NamedTuple):
    kind: Literal["number", "string", "name", "symbol", "end"]
    text: str
    """A string's content, or a symbol's usual spelling."""
    start: int


_TOKEN = re.compile(
    r"""(?P<number>(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
      | (?P<name>[^\W\d]\w*)
      | (?P<symbol>==|!=|<=|>=|&&|\|\||[-+*/%<>!(),.\[\]])""",
    re.VERBOSE,
)
# Word processors and phones turn straight quotes into curly ones.
_CLOSERS = {"'": "'", '"': '"', "‘": "’'", "’": "’'", "“": '”"', "”": '”"', "„": '“”"'}
_ESCAPES = {"n": "\n", "t": "\t", "\\": "\\", "'": "'", '"': '"'}
_SPELLINGS = {"&&": "and", "||": "or", "!": "not", "and": "and", "or": "or", "not": "not"}
_HINTS = {
    "=": "compare with ==; change a value with set_var or set_param",
    ";": 'give several actions as a list: ["first()", "second()"]',
    "&": "write `and` or &&",
    "|": "write `or` or ||",
}


def tokenize(source: str, entities: Collection[str]) -> list[Token]:
    """`Not` is the operator, unless an entity is spelled so."""
    if len(source) > limits.EXPRESSION_CHARACTERS:
        message = f"this is {len(source)} characters long; the limit is {limits.EXPRESSION_CHARACTERS}"
        raise RuleError(0, message, "split it over several rules, keeping parts in vars")
    tokens: list[Token] = []
    at = 0
    while at < len(source):
        if source[at].isspace():
            at += 1
        elif source[at] in _CLOSERS:
            content, end = _string(source, at)
            tokens.append(Token("string", content, at))
            at = end
        elif found := _TOKEN.match(source, at):
            word = found.group()
            is_operator = word.lower() in _SPELLINGS and word not in entities and source[at - 1 : at] != "."
            if found.lastgroup == "symbol" or is_operator:
                tokens.append(Token("symbol", _SPELLINGS.get(word.lower(), word), at))
            else:
                tokens.append(Token("number" if found.lastgroup == "number" else "name", word, at))
            at = found.end()
        else:
            hint = _HINTS.get(source[at], "remove it, or put the text in quotes")
            raise RuleError(at, f"{quote(source[at])} has no meaning here", hint)
    return [*tokens, Token("end", "", len(source))]


def _string(source: str, start: int) -> tuple[str, int]:
    content: list[str] = []
    at = start + 1
    while at < len(source):
        character, following = source[at], source[at + 1 : at + 2]
        if character == "\\" and following in _ESCAPES:
            content.append(_ESCAPES[following])
            at += 2
            continue
        if character in _CLOSERS[source[start]]:
            if not (following.isalnum() and source[at - 1].isalnum()):
                return "".join(content), at + 1
            if source[start] in "'\"":
                hint = r"use a curly apostrophe (It’s), or double quotes around the text: message(\"It" + r"'s open\")"
                raise RuleError(at, f"this {character} ends the text too early", hint)
        content.append(character)
        at += 1
    raise RuleError(start, "this text is never closed", f"add {_CLOSERS[source[start]][0]} at its end")
