"""What a kit brings to making and changing games with words. `design/` does the rest, and no kit imports it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Protocol

from pydantic import BaseModel, ConfigDict, Field

from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Entity, Game, Validation
from gamekiln.graph.versions import VERSION
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs

FINISHED = 2
"""A game's last layer. Those before it are rough versions, which are shown while the rest is made."""

Fields = dict[str, Any]
Steps = tuple[str, ...]
Check = Callable[[Fields, Files], Validation]
"""Validates a graph."""


class UnsupportedError(GamekilnError):
    """The prompt asks for a kind of game that no recipe makes."""


class CannotError(GamekilnError):
    """One edit does not fit this game. The others may."""


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


class Designed(Part):
    prompt: str
    by: str
    fingerprints: tuple[str, ...] = ()
    """One for each value that the designer gave, to tell the user's edits from them. If edits were laid over
    them, one more for the result, to tell whether it was edited again."""


class NamedList(NamedTuple):
    """A brief's list of objects that go by their `name`, so that an edit follows one to a new place in the list."""

    key: str = ""
    noun: str = ""
    most: int = 0
    label: str = ""
    """What the studio calls one."""
    new_names: tuple[str, ...] = ()


class StoredBrief(Part):
    """What brief.json holds after the kit's own fields, one of which is `genre`."""

    gamekiln: int = VERSION
    seed: int = Field(0, ge=0, le=2**63 - 1, description="Another seed gives other levels.")
    layout: Any = None
    """What the levels were made from, to keep them while the brief changes."""
    designed: Designed | None = None

    parts: ClassVar[Mapping[str, type[Part]]] = {}
    """The models of the objects in it, by key."""
    free_text: ClassVar[tuple[str, ...]] = ()
    spread: ClassVar[tuple[str, ...]] = ()
    """Objects that are written a value a line."""
    named: ClassVar[NamedList] = NamedList()
    moving: ClassVar[tuple[Steps, ...]] = ()
    """The fields that decide where the player can get to."""

    @abstractmethod
    def summary(self) -> str: ...

    @classmethod
    @abstractmethod
    def field_behind(cls, path: str, written: Fields) -> str:
        """The field that a place in the assembled graph came from. `written` may not be a valid brief."""


def fields_of(brief: Part) -> Fields:
    """As JSON, and without whatever a stored brief adds."""
    return brief.model_dump(mode="json", exclude=set(StoredBrief.model_fields))


class Design(NamedTuple):
    """What a designer hands back."""

    brief: Part
    repairs: list[str]
    notes: list[str]
    calls: int = 1


class Assembly(NamedTuple):
    graph: Fields
    layout: Any
    notes: list[str]


class BriefChange(NamedTuple):
    """What a change to the brief means for a level that is the user's own."""

    renamed: dict[str, str]
    """Entities' new names."""
    of_levels: list[str]
    """What only a level that is made again gets, such as `the new hazards`."""
    has_new_goal: bool = False
    follows_goal: bool = False
    """That goal was asked for, and does not just follow from what the brief's levels hold."""


class Question(NamedTuple):
    """What a language model is shown, and the shape of its answer."""

    instructions: str
    examples: list[tuple[str, Any]]
    answer: type[Part]
    choices: Mapping[str, Sequence[str]]
    """Narrows the text fields of these names."""
    not_asked: tuple[str, ...] = ()


class Draft(Protocol):
    """A game in the middle of a tweak, as `design/tweaks/draft.py` keeps it."""

    notes: list[str]
    texts: Outputs

    @property
    def brief(self) -> Any: ...
    @property
    def game(self) -> Game: ...
    @property
    def manifest(self) -> Manifest: ...
    @property
    def written(self) -> Fields: ...
    def assemble(self, brief: StoredBrief) -> Assembly: ...
    def set_in_brief(self, path: tuple[str | int, ...], value: Any) -> None: ...
    def heirs_first(self, entities: Iterable[str]) -> list[str]: ...
    def is_patched(self, path: Steps) -> bool: ...
    def put(self, path: Steps, value: Any, *, creates: bool = False) -> None: ...
    def put_list(self, path: Steps, items: list[Any]) -> None: ...
    def add_rule(self, rule: Fields) -> None: ...
    def rows_in_file(self, level_path: str, source: Any) -> list[str] | None: ...
    def own_levels(self) -> list[str]: ...
    def take_over(self, levels: list[str]) -> None: ...
    def keep_work(self, old: StoredBrief) -> bool: ...


class Tweaks(NamedTuple):
    """A patch is a model whose fields are lists of changes. The entity is "" for the whole game."""

    entity_named: Callable[[Draft, str], str | None]
    read: Callable[[Draft, str, str], tuple[Part, list[str]]]
    """Given a request and the entity: a patch, and the clauses that were not understood."""
    apply: Callable[[Draft, Any, str], list[CannotError]]
    """Given a patch and the entity: the changes that did not fit."""
    remakes_levels: Callable[[Any], bool]
    question: Callable[[Draft, str], Question]
    """Its instructions have places for `{components}` and `{actions}`."""


class Scoring(NamedTuple):
    """For `gamekiln dataset eval`."""

    folder: Path
    """Holds prompts.jsonl and tweaks.jsonl."""
    games: Callable[[Check], Iterable[tuple[str, bool, Fields]]]
    """Those that the tweaks are tried on: a name, whether it is a brief or a graph, and its content."""
    is_named: Callable[[str, str], bool]
    """Whether a name in a brief is that of a noun."""
    measures: Callable[[Game], Fields]


class KitDesign(ABC):
    kit: str
    stored: type[StoredBrief]
    layers: tuple[str, str, str]
    prompts: tuple[str, ...]
    requests: tuple[str, ...]
    """Examples to show the user, as are `prompts`."""

    @abstractmethod
    def genres(self) -> list[str]:
        """Those that have a recipe."""

    @abstractmethod
    def design(self, prompt: str) -> Design:
        """With no language model."""

    @abstractmethod
    def question(self) -> Question:
        """Asks a language model for a brief."""

    @abstractmethod
    def repaired(self, answer: Fields) -> tuple[Part, Fields, list[str]] | None:
        """The brief, the answer as it should have been, and the repairs. None if the answer is no brief at all."""

    @abstractmethod
    def assemble(self, brief: Any, layer: int, check: Check) -> Assembly: ...

    def compare(self, old: Any, new: Any) -> BriefChange:
        """Given two briefs."""
        return BriefChange({}, [])

    def level_rules_start(self, graph: Fields) -> int:
        """Where, among the rules of an assembled graph with one level, that level's own begin."""
        return len(graph["rules"])

    @abstractmethod
    def request_for(self, entity: Entity) -> str:
        """An example of a tweak to it."""

    @abstractmethod
    def tweaks(self) -> Tweaks: ...

    @abstractmethod
    def scoring(self) -> Scoring: ...
