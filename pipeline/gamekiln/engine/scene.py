"""Builds the text of a scene (.tscn) or a resource (.tres)."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from gamekiln.engine.text import Code, Value, assignments, quote

Properties = Mapping[str, Value]
"""Values by property name. `None` leaves a property at its default."""

ROOT = "."
_DEFAULTS: Properties = MappingProxyType({})
_TYPES = {".gd": "Script", ".tscn": "PackedScene", ".png": "Texture2D"}


class Document:
    """The resources that a file refers to, and those it holds. Equal ones are written once."""

    def __init__(self) -> None:
        self._external: dict[str, tuple[str, str]] = {}
        self._internal: dict[tuple[str, str], str] = {}
        self._numbers: Counter[str] = Counter()

    def load(self, path: str, type_name: str = "") -> Code:
        """A reference to another file of the project."""
        if path not in self._external:
            stem, suffix = posixpath.splitext(posixpath.basename(path))
            name = f"{len(self._external) + 1}_{re.sub(r'[^A-Za-z0-9]', '_', stem)}"
            self._external[path] = (type_name or _TYPES[suffix.lower()], name)
        return Code(f'ExtResource("{self._external[path][1]}")')

    def embed(self, type_name: str, properties: Properties) -> Code:
        """A resource kept inside this file."""
        key = (type_name, assignments(properties))
        if key not in self._internal:
            self._numbers[type_name] += 1
            self._internal[key] = f"{type_name}_{self._numbers[type_name]}"
        return Code(f'SubResource("{self._internal[key]}")')

    def _encode(self, heading: str, body: Sequence[str]) -> bytes:
        external = "".join(
            f'[ext_resource type="{type_name}" path={quote("res://" + path)} id="{name}"]\n'
            for path, (type_name, name) in self._external.items()
        )
        internal = [f'[sub_resource type="{key[0]}" id="{name}"]\n{key[1]}' for key, name in self._internal.items()]
        return "\n".join(filter(None, [heading + "\n", external, *internal, *body])).encode()


class Resource(Document):
    def encode(self, type_name: str, properties: Properties) -> bytes:
        return self._encode(f'[gd_resource type="{type_name}" format=3]', ["[resource]\n" + assignments(properties)])


class Scene(Document):
    """Nodes are added parents first. Each call returns the node's path, to be given as a later node's parent."""

    def __init__(self) -> None:
        super().__init__()
        self._nodes: list[str] = []

    def node(self, name: str, type_name: str, parent: str | None, properties: Properties = _DEFAULTS) -> str:
        """A new node. The one with no parent is the root."""
        return self._add(name, f' type="{type_name}"', parent, "", properties)

    def instance(self, name: str, path: str, parent: str | None, properties: Properties = _DEFAULTS) -> str:
        return self._add(name, "", parent, f" instance={self.load(path).text}", properties)

    def override(self, name: str, parent: str, properties: Properties) -> None:
        """Changes to a node inside an instance."""
        self._add(name, "", parent, "", properties)

    def _add(self, name: str, head: str, parent: str | None, tail: str, properties: Properties) -> str:
        under = "" if parent is None else f" parent={quote(parent)}"
        self._nodes.append(f"[node name={quote(name)}{head}{under}{tail}]\n{assignments(properties)}")
        return ROOT if parent is None else name if parent == ROOT else f"{parent}/{name}"

    def encode(self, editable: Sequence[str] = ()) -> bytes:
        """`editable` names the instances that have overrides, which the editor would otherwise drop on saving."""
        marks = "".join(f"[editable path={quote(path)}]\n" for path in editable)
        return self._encode("[gd_scene format=3]", [*self._nodes, marks])
