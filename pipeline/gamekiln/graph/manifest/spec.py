"""A component's parameters, signals and methods, as its GDScript declares them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Reference = Literal["entity", "sound", "level", "table"]
Words = dict[str, str]
"""What follows a tag: `a b=c` is {"a": "", "b": "c"}."""


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    default: Any = None
    doc: str = ""
    minimum: float | None = None
    maximum: float | None = None
    step: float | None = None
    choices: tuple[str, ...] = ()
    refers: Reference | None = None
    optional: bool = False
    """A reference that may be left empty."""
    line: int = 0
    columns: tuple[tuple[str, str, bool], ...] = ()
    """What the table that it names must have: each column's name, its type, and whether it may be left out."""
    groups: tuple[str, ...] | None = None
    """With `@entities`: the words that it takes besides kinds, tags and placements' names. A graph may give a list,
    which becomes one text with commas."""

    def names(self, value: Any) -> list[str]:
        """What a value of a reference names."""
        return listed(value) if self.groups is not None or isinstance(value, list) else [str(value)]


@dataclass(frozen=True)
class Argument:
    name: str
    type: str = "Variant"
    optional: bool = False


@dataclass(frozen=True)
class Member:
    """A signal or a method."""

    name: str
    arguments: tuple[Argument, ...] = ()
    doc: str = ""
    returns: str = "void"
    line: int = 0


class Traversal(NamedTuple):
    """A way in which the component changes where the player can go."""

    kind: str
    arguments: Words


@dataclass(frozen=True)
class ComponentSpec:
    name: str
    file: str
    """A built-in script's file name, or the path of a game's own."""
    builtin: bool = True
    doc: str = ""
    bodies: tuple[str, ...] = ()
    """Empty when any body will do."""
    needs: tuple[str, ...] = ()
    """`A|B` asks for either."""
    traversals: tuple[Traversal, ...] = ()
    tags: dict[str, str] = field(default_factory=dict)
    parameters: dict[str, Parameter] = field(default_factory=dict)
    signals: dict[str, Member] = field(default_factory=dict)
    methods: dict[str, Member] = field(default_factory=dict)
    readable: dict[str, Parameter] = field(default_factory=dict)
    audit: dict[str, Words] = field(default_factory=dict)
    """The words of each `@audit` tag, by the name of its member. Those of the class are under the empty name."""
    roles: dict[str, Words] = field(default_factory=dict)
    """By `@role`, the parameter that stands for each of its arguments."""
    tuned: dict[str, str] = field(default_factory=dict)
    """The kind of knob that each parameter with `@tune` is."""

    @property
    def summary(self) -> str:
        first, stop, _ = self.doc.partition(". ")
        return first + stop.strip()

    def declared(self, member: str = "") -> Words | None:
        """What the class or a member tells the audit; `None` if it tells it nothing."""
        return self.audit.get(member, {} if "cosmetic" in self.audit.get("", ()) else None)

    @property
    def is_understood(self) -> bool:
        """Whether the audit may rely on what it knows of the component."""
        return all(self.declared(member) is not None for member in ("", *self.parameters))


Manifest = dict[str, ComponentSpec]


def listed(value: Any) -> list[str]:
    """The names in a list, or in one text with commas."""
    parts = value if isinstance(value, list | tuple) else str(value).split(",")
    return [name for each in parts if (name := str(each).strip())]


def any_own(components: Iterable[str], manifest: Manifest) -> bool:
    """Whether one of them is the game's own, and so may do anything."""
    return any(not manifest[name].builtin for name in components)
