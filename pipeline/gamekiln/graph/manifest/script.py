"""Reads the declarations of one GDScript file. Function bodies are the engine's business."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, get_args

from gamekiln.graph.diagnostics import Diagnostic, Severity
from gamekiln.graph.manifest import audit_tags, literals
from gamekiln.graph.manifest.spec import Argument, ComponentSpec, Member, Parameter, Reference, Traversal, Words
from gamekiln.graph.manifest.statements import Unbalanced, bracketed, split, statements
from gamekiln.graph.parameters import TYPES, BadValue, canonical
from gamekiln.graph.suggest import did_you_mean, quote

_BODIES = ("character", "static", "area")
_ANNOTATION = re.compile(r"@(\w+)\s*")
_DECLARATION = re.compile(r"(class_name|extends|signal|func|var|const)\s+(\w+|\"[^\"]*\")\s*(.*)", re.DOTALL)
_MEMBER_TAG = re.compile(r"\s*@(entity|sound|level|internal|optional)\b")
_TABLE_TAG = re.compile(r"\s*@table\b([^@]*)")
_ENTITIES_TAG = re.compile(r"\s*@entities\b([^@]*)")
_NEEDED_COLUMN = re.compile(r"(\w+)(\??)\s*:\s*(.+)")
_AUDIT_TAG = re.compile(r"\s*@audit\b([^@]*)")
_TUNE_TAG = re.compile(r"\s*@tune\b\s*(\w*)")
_GROUPING = ("export_group", "export_subgroup", "export_category", "export_storage")


@dataclass
class Script:
    spec: ComponentSpec
    extends: str = ""
    extends_line: int = 1
    name_line: int = 1
    has_class_name: bool = False
    tag_lines: dict[str, int] = field(default_factory=dict)
    problems: list[Diagnostic] = field(default_factory=list)

    def problem(self, line: int, message: str, hint: str, severity: Severity = "error") -> Diagnostic:
        code = "E_SCRIPT" if severity == "error" else "W_SCRIPT"
        return Diagnostic(severity, code, f"components.{self.spec.name}", message, hint, self.spec.file, line, 1)


@lru_cache(maxsize=512)
def read_script(source: str, file: str, builtin: bool) -> Script:
    """The result is shared between callers: do not change it."""
    stem = file.rpartition("/")[2].rpartition(".")[0]
    name = "".join(word[:1].upper() + word[1:] for word in re.split(r"[_\- ]+", stem))
    reader = _Reader(Script(ComponentSpec(name, file, builtin)))
    try:
        reader.read(source)
    except Unbalanced as failure:
        reader.complain(failure.line, failure.message, "match up the brackets")
    return reader.script


class _Reader:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.constants: dict[str, str] = {}
        self.has_members = False
        self.audit_lines: dict[str, int] = {}
        self.role_lines: dict[str, int] = {}

    def complain(self, line: int, message: str, hint: str, severity: Severity = "error") -> None:
        self.script.problems.append(self.script.problem(line, message, hint, severity))

    def read(self, source: str) -> None:
        doc: list[tuple[int, str]] = []
        annotations: dict[str, list[str]] = {}
        declarations = []
        for line, code, comment in statements(source):
            if comment is not None:
                doc.append((line, comment))
                if not code:
                    continue
            blank = not code
            while annotation := _ANNOTATION.match(code):
                annotations[annotation[1]], code = bracketed(code[annotation.end() :])
            if not code and not blank:
                continue
            found = _DECLARATION.match(code)
            keyword, name, rest = found.groups() if found else ("", "", "")
            if keyword in ("class_name", "extends") or (blank and not self.has_members):
                self._class_doc(doc)
                self._header(keyword, name, rest, line)
            elif keyword == "const":
                self.constants[name] = split(rest, "=", ":=")[-1]
            elif keyword:
                # A block of class tags may sit right above the first member.
                cut = max((at + 1 for at, (_, text) in enumerate(doc) if _is_class_tag(text)), default=0)
                self._class_doc(doc[:cut])
                declarations.append((keyword, name, rest, line, " ".join(text for _, text in doc[cut:]), annotations))
                self.has_members = True
            doc, annotations = [], {}
        for declaration in declarations:  # Afterwards, since a default may name a constant from further down.
            self._member(*declaration)
        spec = self.script.spec
        for role, line in self.role_lines.items():
            if self._refuses("role", line, audit_tags.role_mistakes(spec, role)):
                del spec.roles[role]
                self.audit_lines.pop("", None)  # The audit would rely on half of what it does.
                spec.audit.pop("", None)
        for member, line in self.audit_lines.items():
            if self._refuses("audit", line, audit_tags.mistakes(spec, member, self.script.extends)):
                del spec.audit[member]

    def _refuses(self, tag: str, line: int, mistakes: Iterator[tuple[str, str]]) -> bool:
        if mistake := next(mistakes, None):
            self.complain(line, f"this @{tag} is ignored: {mistake[0]}", mistake[1], "warning")
        return mistake is not None

    def _header(self, keyword: str, name: str, rest: str, line: int) -> None:
        if keyword == "class_name":
            self.script.spec, self.script.name_line = replace(self.script.spec, name=name), line
            self.script.has_class_name = True
            keyword, name, *_ = (*rest.split(), "", "")
        if keyword == "extends":
            self.script.extends, self.script.extends_line = name.strip('"'), line

    def _class_doc(self, doc: list[tuple[int, str]]) -> None:
        spec = self.script.spec
        for line, text in doc:
            if not text.startswith("@"):
                spec = replace(spec, doc=f"{spec.doc} {text}".strip())
                continue
            tag, _, value = text[1:].partition("#")[0].strip().partition(" ")
            words = tuple(re.sub(r"\s*\|\s*", "|", value).replace(",", " ").split())
            self.script.tag_lines[tag] = line
            if tag == "body":
                for body in (word for word in words if word not in _BODIES):
                    self.complain(line, f"there is no body {quote(body)}", did_you_mean(body, _BODIES))
                spec = replace(spec, bodies=tuple(word for word in words if word in _BODIES))
            elif tag == "needs":
                spec = replace(spec, needs=spec.needs + words)
            elif tag == "traversal" and words:
                spec = replace(spec, traversals=(*spec.traversals, Traversal(words[0], _words(words[1:]))))
            elif tag == "role" and words:
                spec.roles[words[0]], self.role_lines[words[0]] = _words(words[1:]), line
            elif tag == "audit":
                spec.audit[""], self.audit_lines[""] = _words(words), line
            else:
                spec.tags[tag] = value.strip()
        self.script.spec = spec

    def _member(
        self, keyword: str, name: str, rest: str, line: int, doc: str, annotations: dict[str, list[str]]
    ) -> None:
        tags, doc = set(_MEMBER_TAG.findall(doc)), _MEMBER_TAG.sub("", doc).strip()
        if name.startswith("_") or "internal" in tags:
            return
        spec = self.script.spec
        if declared := _AUDIT_TAG.search(doc):
            self.audit_lines[name] = line
            spec.audit[name], doc = _words(declared[1].split()), _AUDIT_TAG.sub("", doc)
        knob, doc = _TUNE_TAG.search(doc), _TUNE_TAG.sub("", doc)
        if keyword != "var":
            arguments, after = bracketed(rest)
            returns = split(after, ":")[0].removeprefix("->").strip() or "void"
            members = spec.signals if keyword == "signal" else spec.methods
            members[name] = Member(name, tuple(map(_argument, arguments)), doc, returns, line)
        else:
            self._variable(name, rest, line, doc, annotations, tags)
        if knob and not self._refuses("tune", line, audit_tags.knob_mistakes(spec, name, knob[1])):
            spec.tuned[name] = knob[1]

    def _variable(
        self, name: str, rest: str, line: int, doc: str, annotations: dict[str, list[str]], tags: set[str]
    ) -> None:
        kind, code = _type_and_value(rest)
        refers = next((each for each in get_args(Reference) if each in tags), None)
        parameter = self._with_columns(Parameter(name, kind, doc=doc, refers=refers, line=line))
        if (words := _ENTITIES_TAG.search(parameter.doc)) and kind in ("", "String"):
            doc = _ENTITIES_TAG.sub("", parameter.doc)
            parameter = replace(parameter, doc=doc, refers="entity", groups=tuple(words[1].split()))
        if any(each.startswith("export") and each not in _GROUPING for each in annotations):
            self._export(parameter, code, annotations, "optional" in tags)
        else:
            self.script.spec.readable[name] = replace(parameter, type=kind or "Variant")

    def _with_columns(self, parameter: Parameter) -> Parameter:
        """From `@table enemy: entity, count: int, delay?: number`."""
        tag = _TABLE_TAG.search(parameter.doc)
        if tag is None or parameter.type not in ("", "String"):
            return parameter
        from gamekiln.graph.tables import column_type, type_hint  # It loads pydantic.

        columns = []
        for written in filter(str.strip, tag[1].strip().removesuffix(".").split(",")):
            found = _NEEDED_COLUMN.fullmatch(written.strip())
            if not found or not (column := column_type(found[3])):
                message = f"this @table is ignored: {quote(written.strip())} is not a column and its type"
                self.complain(parameter.line, message, type_hint(found[3]) if found else "write NAME: TYPE", "warning")
                return parameter
            columns.append((found[1], str(column), bool(found[2])))
        return replace(parameter, doc=_TABLE_TAG.sub("", parameter.doc).strip(), refers="table", columns=tuple(columns))

    def _export(self, parameter: Parameter, code: str, annotations: dict[str, list[str]], optional: bool) -> None:
        name, line = parameter.name, parameter.line
        if parameter.type and parameter.type not in TYPES:
            hint = f"graphs can set {', '.join(TYPES)}; mark it `## @internal` if that is as you meant"
            self.complain(line, f"a graph cannot set {name}, which is a {parameter.type}", hint, "warning")
            return
        try:
            default = literals.constant(code, self.constants) if code else literals.EMPTY.get(parameter.type, [])
            parameter = replace(parameter, type=parameter.type or literals.type_of(code, default))
            parameter = self._limited(parameter, annotations)
            if parameter.type not in TYPES:
                raise literals.NotConstant
            if not code and parameter.choices and parameter.type == "String":
                default = parameter.choices[0]
            default = canonical(parameter, default)
            optional = optional or (parameter.refers is not None and (default == "" or parameter.refers == "sound"))
            self.script.spec.parameters[name] = replace(parameter, default=default, optional=optional)
        except literals.NotConstant:
            hint = f'give it a type and plain values, as in `var {name}: float = 1.5` or `Color("#ff8800")`'
            self.complain(line, f"the default or the range of {name} cannot be worked out without running it", hint)
        except BadValue as failure:
            self.complain(line, f"its own default is refused: {failure.message}", failure.hint)

    def _limited(self, parameter: Parameter, annotations: dict[str, list[str]]) -> Parameter:
        def given(annotation: str) -> list[Any]:
            return [literals.constant(each, self.constants) for each in annotations.get(annotation, [])]

        if choices := tuple(str(each) for each in given("export_enum")):
            if parameter.type == "int":
                return parameter
            return replace(parameter, choices=choices)
        limits = given("export_range")
        numbers = [float(each) for each in limits if isinstance(each, int | float) and abs(each) < 1e300]
        if limits and len(numbers) < 2:
            raise literals.NotConstant
        if limits:
            low, high = None if "or_less" in limits else numbers[0], None if "or_greater" in limits else numbers[1]
            return replace(parameter, minimum=low, maximum=high, step=numbers[2] if len(numbers) > 2 else None)
        return parameter


def _words(words: Iterable[str]) -> Words:
    return {key: given for key, _, given in (word.partition("=") for word in words)}


def _is_class_tag(text: str) -> bool:
    return text.startswith(
        ("@body", "@needs", "@traversal", "@role", "@team", "@centred", "@hanging", "@audit cosmetic")
    )


def _type_and_value(rest: str) -> tuple[str, str]:
    """Of what follows a variable's name, such as `: int = 3`. A setter may come after a second colon."""
    declared, value, *_ = (*split(rest, "=", ":="), "")
    return (*split(declared, ":"), "")[1], split(value, ":")[0]


def _argument(code: str) -> Argument:
    name = re.split(r"\W", code, maxsplit=1)[0]
    kind, default = _type_and_value(code[len(name) :])
    return Argument(name.lstrip("_"), kind or "Variant", bool(default))
