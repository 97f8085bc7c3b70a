"""Gathers the built-in components and a game's own into one manifest."""

import os
import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from gamekiln.graph import limits
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.manifest.script import Script, read_script
from gamekiln.graph.manifest.spec import ComponentSpec, Manifest
from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.graph.text import read_text
from gamekiln.system.bundled import ADDON, kit_file, kit_folders
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, names_in

FOLDER = "components"
_BASE = "Component"
_TAKEN = re.compile(r"Component|Entity|Game|GameState|World|Visual|Kiln.*")


@dataclass
class Library:
    manifest: Manifest = field(default_factory=dict)
    own: dict[str, Script] = field(default_factory=dict)
    """The game's scripts by class name, whether they are components or helpers."""
    problems: list[Diagnostic] = field(default_factory=list)
    replaced: dict[str, str] = field(default_factory=dict)
    """For a built-in whose name one of the game's own components has, the name of that one in the manifest.

    It ends in _, so that nothing which knows the built-in by name takes the one for the other. Graphs, patches and
    rules still spell it without, since names match loosely.
    """

    @property
    def offered(self) -> Manifest:
        """The components that a graph can name, by the names that it knows them by."""
        hidden = self.replaced.keys()
        return {self.plain(name): spec for name, spec in self.manifest.items() if name not in hidden}

    def plain(self, text: str) -> str:
        """The text with the game's own components under their own names."""
        for name in self.replaced.values():
            text = re.sub(rf"\b{name}\b", name[:-1], text)
        return text


def load_manifest(kit: str, files: Files | None = None) -> Manifest:
    return load_library(kit, files).manifest


def load_library(kit: str, files: Files | None = None) -> Library:
    folders = [os.path.join(ADDON, top, FOLDER) for top in kit_folders(kit)]
    bundled = (_bundled(folder, name) for folder in folders for name in names_in(folder, (".gd",)))
    scripts = {each.spec.name: each for each in bundled}
    library, builtins = Library(), dict(scripts)
    for name in files.names(FOLDER, ".gd") if files else ():
        assert files
        _add_own(f"{FOLDER}/{name}", files, builtins, library)
    scripts |= library.own
    if not (base_file := kit_file(kit, "component.gd")):  # The kit has no components.
        return library
    base = _bundled(*os.path.split(os.path.join(ADDON, base_file)))
    for name in sorted(scripts):
        spec = _inherited(scripts[name], scripts, base.spec, ())
        if spec and "internal" not in spec.tags:
            library.manifest[name] = spec
    twins = ((match(name, builtins), name) for name in library.own.keys() & library.manifest.keys())
    library.replaced = {builtin: name for builtin, name in twins if builtin}
    for name, script in library.own.items():
        library.problems += [each for each in script.problems if name in library.manifest or "bracket" in each.hint]
        if name in library.manifest:
            library.problems += _tag_problems(script, library.offered | library.manifest)
    return library


def _bundled(folder: str, name: str) -> Script:
    path = os.path.join(folder, name)
    status = os.stat(path)
    return _read_bundled(path, name, status.st_mtime_ns, status.st_ctime_ns, status.st_size)


@lru_cache(maxsize=256)
def _read_bundled(path: str, name: str, *stamp: int) -> Script:
    with open(path, encoding="utf-8") as stream:
        return read_script(stream.read(), name, True)


def _add_own(path: str, files: Files, builtins: dict[str, Script], library: Library) -> None:
    try:
        script = read_script(read_text(files, path, limits.SCRIPT_BYTES), path, False)
    except GamekilnError as failure:
        library.problems.append(Diagnostic("error", "E_SCRIPT", FOLDER, failure.message, failure.hint, path, 1, 1))
        return
    name = script.spec.name
    hint = "give it a name of its own with `class_name`, in English letters and digits"
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        library.problems.append(script.problem(script.name_line, f"{quote(name)} cannot name a component", hint))
    elif _TAKEN.fullmatch(name) or match(name, library.own):
        twin = library.own.get(match(name, library.own) or "")
        owner = twin.spec.file if twin else "Gamekiln"
        library.problems.append(script.problem(script.name_line, f"the name {name} is taken by {owner}", hint))
    else:
        name += "_" * bool(match(name, builtins))
        library.own[name] = replace(script, spec=replace(script.spec, name=name))


def _inherited(
    script: Script, scripts: dict[str, Script], base: ComponentSpec, below: tuple[str, ...]
) -> ComponentSpec | None:
    """The script's members with its ancestors', or None if it does not descend from Component."""
    spec = script.spec
    if script.extends == _BASE or script.extends.endswith("/component.gd"):
        if not (base.methods.keys() & spec.methods.keys()):
            return spec
        return replace(spec, methods={name: each for name, each in spec.methods.items() if name not in base.methods})
    parent_script = _parent(script, scripts)
    if parent_script is None or spec.name in below:
        return None
    parent = _inherited(parent_script, scripts, base, (*below, spec.name))
    if parent is None:
        return None
    # What a script adds or writes anew, it has to declare anew.
    anew = {"", *spec.parameters, *spec.methods}
    vouched = {member: words for member, words in parent.audit.items() if spec.builtin and member not in anew}
    return replace(
        spec,
        bodies=spec.bodies or parent.bodies,
        needs=tuple(dict.fromkeys(parent.needs + spec.needs)),
        traversals=parent.traversals + spec.traversals,
        tags={tag: text for tag, text in parent.tags.items() if tag != "internal"} | spec.tags,
        parameters=parent.parameters | spec.parameters,
        signals=parent.signals | spec.signals,
        methods=parent.methods | {name: each for name, each in spec.methods.items() if name not in base.methods},
        readable=parent.readable | spec.readable,
        audit=vouched | spec.audit,
        roles=(parent.roles if spec.builtin else {}) | spec.roles,
        tuned=(parent.tuned if spec.builtin else {}) | spec.tuned,
    )


def _parent(script: Script, scripts: dict[str, Script]) -> Script | None:
    """A name or a file that both have means the game's own script, but never to a built-in."""
    twin = None if script.spec.builtin else scripts.get(f"{script.extends}_")
    if named := twin if twin and twin.has_class_name else scripts.get(script.extends):
        return named
    file, is_builtin = script.extends.rpartition("/")[2].lower(), script.spec.builtin or "addons/" in script.extends
    alike = [each for each in scripts.values() if each.spec.file.rpartition("/")[2].lower() == file]
    return min(alike, key=lambda each: each.spec.builtin != is_builtin, default=None)


def _tag_problems(script: Script, manifest: Manifest) -> list[Diagnostic]:
    needed = [name for need in script.spec.needs for name in need.split("|")]
    return [
        script.problem(script.tag_lines["needs"], f"there is no component {quote(name)}", did_you_mean(name, manifest))
        for name in needed
        if name not in manifest
    ]
