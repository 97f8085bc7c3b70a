"""A game's sources as they would be after a change. Nothing is written until the whole change is good."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gamekiln.design.brief_file import StoredBrief, parse_brief
from gamekiln.design.folder import Source, source_from
from gamekiln.design.origin import BRIEF, GRAPH, PROMPT, is_designed, traced
from gamekiln.design.redesign import read_prompt
from gamekiln.design.tweaks.edits import Cast
from gamekiln.graph import patches
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.model import Game, Validation
from gamekiln.graph.suggest import fold
from gamekiln.graph.text import decode, load_document, parse_json
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs
from gamekiln.validation.validate import patched_graph, validate

Steps = tuple[str, ...]


class Draft:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.manifest = load_manifest("action", files)
        names = [name for name in (BRIEF, patches.OVERRIDES) if files.kind(name) == "file"]
        self.before: Outputs = {name: files.read(name) for name in names if name != BRIEF or is_designed(files)}
        self.texts = dict(self.before)
        self.notes: list[str] = []
        self._checked: dict[tuple[bytes, ...], Validation] = {}

    @classmethod
    def of(cls, folder: Path) -> "Draft":
        files = Files(folder)
        if not is_designed(files) and files.kind(GRAPH) != "file":
            raise GamekilnError(f"{folder} is not a game", "name a folder that holds graph.json or prompt.txt")
        draft = cls(files)
        if is_designed(files) and files.kind(PROMPT) == "file":
            designed = draft.brief.designed if draft.brief else None
            if draft.brief is None or (designed and designed.prompt != read_prompt(files)):
                raise GamekilnError(f"{PROMPT} has not been made into a brief yet", "run `doit brief` first")
        return draft

    def copy(self) -> "Draft":
        other = Draft(self.files)
        other.texts, other._checked = dict(self.texts), self._checked
        return other

    @property
    def brief(self) -> StoredBrief | None:
        return parse_brief(self.texts[BRIEF], self.files) if BRIEF in self.texts else None

    @property
    def source(self) -> Source:
        return source_from(brief) if (brief := self.brief) else Source(GRAPH, None)

    def check(self, audited: bool = True) -> Validation:
        key = (bytes(audited), *self.texts.values())
        if key not in self._checked:
            name, text = self.source
            options: dict[str, Any] = {"patch_texts": self._patch_texts, "run_generators": True, "audited": audited}
            game, found = validate(self.files, name, graph_text=text, **options)
            self._checked[key] = Validation(game, traced(self.files, found))
        return self._checked[key]

    @property
    def game(self) -> Game:
        """Perhaps not yet winnable: a later edit may make it so."""
        game, found = self.check(audited=False)
        if game is None:
            raise DiagnosticError(found)
        return game

    @property
    def written(self) -> dict[str, Any]:
        """The graph on disk with its patches, and with no default filled in."""
        graph: dict[str, Any] = patched_graph(self.files, *self.source)
        return graph

    @property
    def cast(self) -> Cast:
        game, brief = self.game, self.brief
        entities = game.entities.items()
        foes = [
            name
            for name, each in entities
            if each.team == "enemy" and ("Health" in each.components or each.body == "character")
        ]
        items = [name for name, each in entities if each.components.get("Collectible", {"heal": 1})["heal"] == 0]
        bosses = [name for name in foes if "Boss" in game.entities[name].components]
        hero = brief.player.character if brief else game.player
        return Cast(game.player, hero, tuple(foes), tuple(bosses), tuple(items), tuple(game.entities))

    def is_patched(self, path: Steps) -> bool:
        """Whether overrides.json or tuning.json decides this value, so that a change to the brief would not show."""
        stored = [change.path for name in patches.IN_ORDER for change in patches.read_changes(self.files, name)]
        wanted = [fold(step) for step in path]
        return any([fold(step.lstrip("+")) for step in each][: len(wanted)] == wanted[: len(each)] for each in stored)

    def put(self, path: Steps, value: Any, *, creates: bool = False) -> None:
        """Into overrides.json. A `value` of None removes what is there."""
        data = self._patch_texts.get(patches.OVERRIDES)
        spelled = tuple(_as_spelled(path, parse_json(data, patches.OVERRIDES) if data else {}))
        is_ours = any(step.startswith("+") for step in spelled)
        if data and ((value is None and is_ours) or (creates and not is_ours)):
            data = patches.without_change(data, spelled)
        if value is not None or not is_ours:
            place = (*spelled[:-1], "+" + spelled[-1]) if creates and not is_ours else spelled
            graph = None if BRIEF in self.texts else load_document(self.files.read(GRAPH), GRAPH).value
            data = patches.with_changes(data, [patches.Change(place, value)], graph)
        self.texts[patches.OVERRIDES] = data or b""

    def add_rule(self, rule: dict[str, Any]) -> None:
        data = self._patch_texts.get(patches.OVERRIDES)
        rules = parse_json(data, patches.OVERRIDES).get("+rules", []) if data else []
        if rule not in rules:
            self.texts[patches.OVERRIDES] = patches.with_changes(data, [patches.Change(("+rules",), [*rules, rule])])

    @property
    def _patch_texts(self) -> Outputs:
        data = self.texts.get(patches.OVERRIDES, b"")
        return {patches.OVERRIDES: data} if decode(data).text.strip() else {}


def _as_spelled(path: Steps, patch: Any) -> Iterator[str]:
    """With a `+` wherever the patch itself creates the thing."""
    for step in path:
        key = "+" + step if isinstance(patch, dict) and "+" + step in patch else step
        patch = patch.get(key) if isinstance(patch, dict) else None
        yield key
