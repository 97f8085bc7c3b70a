"""The files of Gamekiln's Godot addon, and the table of class names that only the editor would otherwise write."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from gamekiln.engine.text import Value, literal, string_name
from gamekiln.system.bundled import ADDON, EDITOR_SIDECARS, kit_parts
from gamekiln.system.files import Outputs

FOLDER = "addons/gamekiln"
EXTRAS = ("bots", "live")
"""Folders of tools. They are in no project and no export, and join a pack only on request."""
CLASS_CACHE = ".godot/global_script_class_cache.cfg"

_CLASS_NAME = re.compile(rb"^(@abstract\s+)?(?:@\w+\s+|extends\s+\S+\s+)?class_name[ \t]+(\w+)", re.MULTILINE)
_INNER_TYPE = re.compile(rb"^\t*(?:class|enum|const(?= \w+[^=\n]*= preload)) (\w+)", re.MULTILINE)
_MOVED = b"KilnBuiltIn"
NOT_CODE = rb"""#[^\n]*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*["]"""
_EXTENDS = re.compile(rb"^(?:@\w+ +)*(?:class_name +\w+ +)?extends[ \t]+(\w+)", re.MULTILINE)


def addon_files(kit: str, rooms: bool = True) -> Outputs:
    """What a game of this kit needs. The kit's rooms/ is only for a game that has some."""
    skip, parts = EXTRAS if rooms else (*EXTRAS, "rooms"), kit_parts(kit)
    found = _read("", skip=(*EXTRAS, "kits"))
    for top in sorted({os.path.dirname(part) for part in parts}):
        found |= _read(f"/{top}", skip, only=[os.path.basename(part) for part in parts if os.path.dirname(part) == top])
    return found


def extra_files(extras: Sequence[str], beside: Mapping[str, bytes] | None = None) -> Outputs:
    """The core's tools, and those of the kit that is among the files `beside`."""
    beside = beside or {}
    worlds = (path for path in beside if path.startswith(f"{FOLDER}/kits/") and path.endswith("/world.gd"))
    tops = {"", *(os.path.dirname(path).removeprefix(FOLDER) for path in worlds)}
    tools = {path: data for top in tops for extra in extras for path, data in _read(f"{top}/{extra}").items()}
    own = {path: data for path, data in beside.items() if not path.startswith(FOLDER)}
    wanted = _class_names(own)
    if not (tools and wanted):
        return tools
    addon = {path: data for path, data in beside.items() if path not in own}
    return _renamed(tools, wanted & {name.removeprefix(_MOVED) for name in _type_names(addon | tools)})


def making_way(addon: Outputs, own: Mapping[str, bytes]) -> Outputs:
    """Godot has one table of class names, so the addon gives up any that a script of the game's declares.

    That goes for its inner classes and enums too, which would not compile beside a class of the same name.
    """
    wanted = _class_names(own)
    return _renamed(addon, wanted & _type_names(addon)) if wanted else addon


def _class_names(files: Mapping[str, bytes]) -> set[bytes]:
    declared = (_CLASS_NAME.search(data) for path, data in files.items() if path.lower().endswith(".gd"))
    return {found[2] for found in declared if found}


def _type_names(files: Mapping[str, bytes]) -> set[bytes]:
    scripts = (data for path, data in files.items() if path.endswith(".gd"))
    return _class_names(files).union(*map(_INNER_TYPE.findall, scripts))


def _renamed(files: Outputs, names: set[bytes]) -> Outputs:
    if not names:
        return files
    word = re.compile(rb"%s|\b(%s)\b" % (NOT_CODE, b"|".join(sorted(names))))
    return {
        path: word.sub(lambda found: _MOVED * bool(found[1]) + found[0], data) if path.endswith(".gd") else data
        for path, data in files.items()
    }


def _read(folder: str, skip: tuple[str, ...] = (), only: Sequence[str] | None = None) -> Outputs:
    found: Outputs = {}
    if not os.path.isdir(f"{ADDON}{folder}"):
        return found
    with os.scandir(f"{ADDON}{folder}") as entries:
        for entry in entries:
            if entry.name.startswith(".") or entry.name.endswith(EDITOR_SIDECARS) or entry.name in skip:
                continue
            if only is not None and entry.name not in only:
                continue
            if entry.is_dir():
                found |= _read(f"{folder}/{entry.name}", skip)
            else:
                with open(entry.path, "rb", buffering=0) as stream:
                    found[f"{FOLDER}{folder}/{entry.name}"] = stream.readall()
    return found


def class_cache(files: Mapping[str, bytes]) -> bytes:
    entries = (_class_entry(path, files[path]) for path in sorted(files) if path.lower().endswith(".gd"))
    return f"list=[{', '.join(filter(None, entries))}]\n".encode()


@lru_cache(maxsize=512)
def _class_entry(path: str, source: bytes) -> str:
    declared = _CLASS_NAME.search(source)
    if not declared:
        return ""
    base = _EXTENDS.search(source)
    entry: dict[str, Value] = {
        "base": string_name(base[1].decode() if base else "RefCounted"),
        "class": string_name(declared[2].decode()),
        "icon": "",
        "is_abstract": bool(declared[1]),
        "is_tool": False,
        "language": string_name("GDScript"),
        "path": f"res://{path}",
    }
    return literal(entry)
